// Finds a profile, and lays it over the one that it extends.
#include "surface/profile_private.h"

#include "default.json.h"
#include "document/error.h"
#include "formats/disk.h"
#include "linear.json.h"
#include "strict.json.h"
#include "substance.json.h"
#include "unity.json.h"

#include <glib/gstdio.h>
#include <string.h>

const char *const rgs_profile_names[] = {"default", "linear", "strict", "unity", "substance", NULL};
static const char *const built_in[] = {default_json, linear_json, strict_json, unity_json, substance_json};

static const char *const headings[] = {"version", "about", "extends", NULL};

static bool load(RgsProfile *profile, const char *text, const char *folder, int depth, GError **error);

// Cut between characters.
static void copy_text(char *to, size_t size, const char *text)
{
    g_strlcpy(to, text, size);
    const char *end = NULL;
    g_utf8_validate(to, -1, &end);
    to[end - to] = '\0';
}

static bool read_member(RgsProfile *profile, const char *key, json_t *value, GError **error)
{
    if (g_strv_contains(headings, key) || g_str_equal(key, "$schema"))
        return true;
    RgsSuggestion suggestion = {.typed = key};
    for (const char *const *heading = headings; *heading; heading++)
        rgs_suggestion_offer(&suggestion, *heading);
    for (RgsRule rule = 0; rule < RGS_RULE_COUNT; rule++) {
        if (g_str_equal(key, rgs_rules[rule].name))
            return rgs_profile_read_rule(profile, rule, value, error);
        rgs_suggestion_offer(&suggestion, rgs_rules[rule].name);
    }
    return rgs_profile_read_setting(profile, &suggestion, value, error);
}

static bool check_headings(const json_t *root, GError **error)
{
    const json_t *version = json_object_get(root, "version");
    if (json_is_string(version))
        return rgs_fail(error, RGS_ERROR_INVALID, "'version' must be a number, without quotes");
    if (json_number_value(version) > RGS_PROFILE_VERSION)
        return rgs_fail(error, RGS_ERROR_INVALID, "it is a profile of version %g, from a later Rigstep",
                        json_number_value(version));
    if (json_number_value(version) != RGS_PROFILE_VERSION)
        return rgs_fail(error, RGS_ERROR_INVALID, "a profile is a JSON object with \"version\": %d",
                        RGS_PROFILE_VERSION);
    for (const char *const *key = headings + 1; *key; key++) {
        const json_t *value = json_object_get(root, *key);
        if (value && !json_is_string(value))
            return rgs_fail(error, RGS_ERROR_INVALID, "'%s' must be text, in quotes", *key);
    }
    return true;
}

// Our parser lets the later of two equal keys win, as glTF's readers do. Here that would hide a limit.
static bool check_repeats(const char *text, GError **error)
{
    json_error_t fault = {0};
    g_autoptr(json_t) root = json_loads(strchr(text, '{'), JSON_REJECT_DUPLICATES, &fault);
    return root || json_error_code(&fault) != json_error_duplicate_key ||
           rgs_fail(error, RGS_ERROR_INVALID, "%s: keep one", fault.text);
}

static bool read_profile(RgsProfile *profile, const char *text, size_t length, const char *folder, int depth,
                         GError **error)
{
    g_autoptr(json_t) root = rgs_json_parse(text, length, error);
    if (!root || !check_headings(root, error) || !check_repeats(text, error))
        return false;
    *profile = (RgsProfile){0};
    const char *base = json_string_value(json_object_get(root, "extends"));
    if (text != default_json && !load(profile, base, folder, depth + 1, error))
        return false;
    const char *about = json_string_value(json_object_get(root, "about"));
    copy_text(profile->about, sizeof profile->about, about ? about : "");
    for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at)) {
        if (!read_member(profile, json_object_iter_key(at), json_object_iter_value(at), error))
            return false;
    }
    return rgs_profile_check_ranges(profile, error);
}

static bool load_file(RgsProfile *profile, const char *path, int depth, GError **error)
{
    g_autofree char *shown = g_filename_display_name(path);
    GStatBuf status;
    if (g_stat(path, &status) == 0 && status.st_size > RGS_PROFILE_LARGEST)
        return rgs_fail(error, RGS_ERROR_LIMIT, "%s: a profile may be 1 MB at most", shown);
    if (depth == RGS_PROFILE_DEEPEST)
        return rgs_fail(error, RGS_ERROR_LIMIT,
                        "profiles extend one another in a circle, or more than %d deep", RGS_PROFILE_DEEPEST);
    g_autoptr(GBytes) bytes = rgs_disk_read(path, error);
    if (!bytes)
        return false;
    g_autofree char *folder = g_path_get_dirname(path);
    if (!read_profile(profile, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), folder, depth,
                      error)) {
        if (!error || !g_str_has_prefix((*error)->message, shown))
            g_prefix_error(error, "%s: ", shown);
        return false;
    }
    g_autofree char *stem = rgs_disk_stem(shown);
    copy_text(profile->name, sizeof profile->name, stem);
    return true;
}

// A path is taken from `folder`, if there is one.
static bool load(RgsProfile *profile, const char *text, const char *folder, int depth, GError **error)
{
    RgsSuggestion suggestion = {.typed = text ? text : rgs_profile_names[0]};
    const char *name = suggestion.typed;
    g_autofree char *path =
        folder && !g_path_is_absolute(name) ? g_build_filename(folder, name, NULL) : g_strdup(name);
    const bool is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autofree char *plain = g_strstrip(g_ascii_strdown(name, -1));
    for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++) {
        rgs_suggestion_offer(&suggestion, rgs_profile_names[i]);
        if (!g_str_equal(is_file ? name : plain, rgs_profile_names[i]))
            continue;
        const bool is_read = read_profile(profile, built_in[i], strlen(built_in[i]), NULL, depth, error);
        copy_text(profile->name, sizeof profile->name, rgs_profile_names[i]);
        return is_read;
    }
    if (strpbrk(name, "./") || is_file)
        return load_file(profile, path, depth, error);
    g_autofree char *hint = rgs_suggestion_text(&suggestion);
    return rgs_fail(
        error, RGS_ERROR_USAGE,
        "no profile '%s': there are default, linear, strict, unity and substance, or name a file%s", name,
        hint);
}

bool rgs_profile_load(RgsProfile *profile, const char *text, GError **error)
{
    RgsProfile loaded = {0};
    if (!load(&loaded, text, NULL, 0, error))
        return false;
    *profile = loaded;
    return true;
}
