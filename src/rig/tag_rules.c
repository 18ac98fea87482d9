#include "rig/tag_rules.h"

#include "document/error.h"
#include "document/labels.h"
#include "document/names.h"
#include "formats/disk.h"
#include "formats/json.h"
#include "tags.json.h"

#include <string.h>

enum {
    VERSION = 1,
    LARGEST_FILE = 1 << 20,
};

// In lower case. A word ends before a capital that follows a small letter or leads one: `LHip`, `handIK`.
static GPtrArray *split_words(const char *name)
{
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *normal = g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);
    const char *start = NULL;
    gunichar before = 0;
    for (const char *at = normal; at; at = *at ? g_utf8_next_char(at) : NULL) {
        const gunichar letter = g_utf8_get_char(at);
        const bool leads =
            g_unichar_isupper(letter) &&
            (g_unichar_islower(before) || g_unichar_islower(g_utf8_get_char(g_utf8_next_char(at))));
        if (start && (leads || !g_unichar_isalpha(letter))) {
            g_ptr_array_add(words, g_utf8_strdown(start, at - start));
            start = NULL;
        }
        start = !start && g_unichar_isalpha(letter) ? at : start;
        before = letter;
    }
    return words;
}

static bool check_keys(const json_t *object, const char *what, const char *const *keys, GError **error)
{
    if (!json_is_object(object))
        return rgs_fail(error, RGS_ERROR_INVALID, "%s must be an object, in { }", what);
    for (void *at = json_object_iter((json_t *)object); at;
         at = json_object_iter_next((json_t *)object, at)) {
        RgsSuggestion suggestion = {.typed = json_object_iter_key(at)};
        if (g_strv_contains(keys, suggestion.typed))
            continue;
        for (size_t i = 0; keys[i]; i++)
            rgs_suggestion_offer(&suggestion, keys[i]);
        g_autofree char *hint = rgs_suggestion_text(&suggestion);
        return rgs_fail(error, RGS_ERROR_INVALID, "%s has an unknown member \"%s\"%s", what, suggestion.typed,
                        hint);
    }
    return true;
}

static bool check_texts(const json_t *list, const char *key, GError **error)
{
    bool is_sound = !list || json_is_array(list);
    for (size_t i = 0; i < json_array_size(list); i++)
        is_sound = is_sound && json_is_string(json_array_get(list, i));
    return is_sound || rgs_fail(error, RGS_ERROR_INVALID, "\"%s\" must be a list of texts, in [ ]", key);
}

static bool read_hints(const RgsTagRules *rules, const char *tag, const json_t *list, GError **error)
{
    if (!rgs_tag_check_name(tag, error) || !check_texts(list, tag, error))
        return false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *text = json_string_value(json_array_get(list, i));
        g_autoptr(GPtrArray) words = split_words(text);
        if (words->len < 1 || words->len > 2 || strpbrk(text, "0123456789*?"))
            return rgs_fail(error, RGS_ERROR_INVALID, "the hint \"%s\" must be one or two words of letters",
                            text);
        char *word = g_strconcat(words->pdata[0], words->len > 1 ? words->pdata[1] : NULL, NULL);
        const char *tags = rgs_list_with(g_hash_table_lookup(rules->hints, word), tag);
        g_hash_table_insert(rules->hints, word, (char *)tags);
    }
    return true;
}

static bool read_correction(const RgsTagRules *rules, const json_t *json, GError **error)
{
    static const char *const keys[] = {"negate", "keep", "select", NULL};
    if (!check_keys(json, "a rule in \"mirror\"", keys, error))
        return false;
    const char *query = json_string_value(json_object_get(json, "select"));
    if (!query)
        return rgs_fail(error, RGS_ERROR_INVALID, "a rule in \"mirror\" needs a query as its \"select\"");
    for (int is_kept = 0; is_kept < 2; is_kept++) {
        const json_t *list = json_object_get(json, keys[is_kept]);
        if (!check_texts(list, keys[is_kept], error))
            return false;
        for (size_t i = 0; i < json_array_size(list); i++) {
            const RgsMirrorCorrection correction = {
                g_intern_string(query), g_intern_string(json_string_value(json_array_get(list, i))), is_kept};
            g_array_append_val(rules->corrections, correction);
        }
    }
    return true;
}

static bool read_rules(const RgsTagRules *rules, const char *text, size_t length, GError **error)
{
    if (length > LARGEST_FILE)
        return rgs_fail(error, RGS_ERROR_LIMIT, "it is larger than the limit of 1 MiB");
    g_autoptr(json_t) root = rgs_json_parse(text, length, error);
    if (!root)
        return false;
    const double version = json_number_value(json_object_get(root, "version"));
    if (version > VERSION)
        return rgs_fail(error, RGS_ERROR_INVALID,
                        "it is of version %g and needs a newer Rigstep; this one reads %d", version, VERSION);
    if (!check_keys(root, "the file", (const char *const[]){"version", "hints", "mirror", NULL}, error))
        return false;
    if (version != VERSION)
        return rgs_fail(error, RGS_ERROR_INVALID, "this Rigstep reads only \"version\": %d", VERSION);
    json_t *hints = json_object_get(root, "hints");
    const json_t *mirror = json_object_get(root, "mirror");
    if ((hints && !json_is_object(hints)) || (mirror && !json_is_array(mirror)))
        return rgs_fail(error, RGS_ERROR_INVALID, "\"hints\" must be an object, and \"mirror\" a list");
    for (void *at = json_object_iter(hints); at; at = json_object_iter_next(hints, at)) {
        if (!read_hints(rules, json_object_iter_key(at), json_object_iter_value(at), error))
            return false;
    }
    for (size_t i = 0; i < json_array_size(mirror); i++) {
        if (!read_correction(rules, json_array_get(mirror, i), error))
            return false;
    }
    return true;
}

RgsTagRules *rgs_tag_rules_new(void)
{
    RgsTagRules *rules = g_new(RgsTagRules, 1);
    *rules = (RgsTagRules){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           g_array_new(FALSE, FALSE, sizeof(RgsMirrorCorrection)),
                           g_build_filename(g_get_user_config_dir(), "rigstep", "tags.json", NULL), NULL};
    read_rules(rules, tags_json, sizeof tags_json - 1, &rules->error);
    g_assert(!rules->error);
    g_autoptr(GBytes) own =
        g_file_test(rules->path, G_FILE_TEST_EXISTS) ? rgs_disk_read(rules->path, &rules->error) : NULL;
    if (own && !read_rules(rules, g_bytes_get_data(own, NULL), g_bytes_get_size(own), &rules->error))
        g_prefix_error(&rules->error, "%s: ", rules->path);
    return rules;
}

void rgs_tag_rules_free(RgsTagRules *rules)
{
    if (!rules)
        return;
    g_hash_table_unref(rules->hints);
    g_array_unref(rules->corrections);
    g_free(rules->path);
    g_clear_error(&rules->error);
    g_free(rules);
}

bool rgs_tag_rules_check(const RgsTagRules *rules, GError **error)
{
    if (rules->error)
        g_propagate_error(error, g_error_copy(rules->error));
    return !rules->error;
}

// Also as a plural, and with a side run into it: `toes`, `Lefthand`.
static const char *look_up(const RgsTagRules *rules, const char *word)
{
    const char *tags = g_hash_table_lookup(rules->hints, word);
    if (tags)
        return tags;
    word += g_str_has_prefix(word, "left") ? 4 : g_str_has_prefix(word, "right") ? 5 : 0;
    g_autofree char *single = g_strndup(word, strlen(word) - (g_str_has_suffix(word, "s") ? 1 : 0));
    return g_hash_table_lookup(rules->hints, single);
}

// Two words that are a hint together are none by themselves: `front_leg`, `EyeBrow`.
RgsTagSet rgs_tag_rules_hints(const RgsTagRules *rules, const char *name, const char **invented)
{
    const char *colon = name ? strrchr(name, ':') : NULL;
    g_autoptr(GPtrArray) words = split_words(colon ? colon + 1 : name ? name : "");
    RgsTagSet set = 0;
    for (uint32_t i = 0; i < words->len; i++) {
        g_autofree char *both =
            i + 1 < words->len ? g_strconcat(words->pdata[i], words->pdata[i + 1], NULL) : NULL;
        const char *list = both ? look_up(rules, both) : NULL;
        i += list != NULL;
        g_auto(GStrv) tags = rgs_list_split(list ? list : look_up(rules, words->pdata[i]));
        for (size_t k = 0; tags[k]; k++) {
            set |= rgs_tag_find(tags[k]);
            if (!rgs_tag_find(tags[k]))
                *invented = rgs_list_with(*invented, tags[k]);
        }
    }
    return set;
}
