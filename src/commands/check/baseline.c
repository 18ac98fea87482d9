#include "commands/check/baseline.h"

#include "commands/check/result.h"
#include "document/error.h"
#include "formats/disk.h"
#include "formats/json.h"
#include "formats/uri.h"

#include <glib/gstdio.h>
#include <string.h>

struct RgsBaseline {
    char *path;
    char *folder;
    bool is_updated;
    GHashTable *files; // A file's key to its entries: an object from a finding's key to an entry.
    uint64_t outdated;
};

void rgs_baseline_free(RgsBaseline *baseline)
{
    if (!baseline)
        return;
    g_free(baseline->path);
    g_free(baseline->folder);
    g_hash_table_unref(baseline->files);
    g_free(baseline);
}

// The same on every system, however it spells slashes and accents.
static char *file_key(const char *file)
{
    char *key = g_utf8_normalize(file, -1, G_NORMALIZE_NFC);
    g_strdelimit(g_strstrip(key), "\\", '/');
    if (g_str_has_prefix(key, "./"))
        memmove(key, key + 2, strlen(key) - 1);
    return key;
}

// An entry may have been pasted from a report, with other blanks in it or around it.
static char *finding_key(const json_t *finding)
{
    g_autofree char *subject = g_utf8_normalize(rgs_result_text(finding, "subject"), -1, G_NORMALIZE_NFKC);
    g_autofree char *rule = g_strdup(rgs_result_text(finding, "rule"));
    return g_strconcat(g_strstrip(subject), "\n", g_strstrip(rule), NULL);
}

// An entry without one accepts any.
static double share_of(const json_t *entry)
{
    const json_t *share = json_object_get(entry, "share");
    return json_is_number(share) ? json_number_value(share) : 1;
}

// Of two materials with one name, the larger share is kept.
static void add_entry(const RgsBaseline *baseline, const char *file, const json_t *finding)
{
    if (!g_hash_table_contains(baseline->files, file))
        g_hash_table_insert(baseline->files, g_strdup(file), json_object());
    json_t *entries = g_hash_table_lookup(baseline->files, file), *share = json_object_get(finding, "share");
    g_autofree char *key = finding_key(finding);
    const json_t *known = json_object_get(entries, key);
    if (!known || share_of(known) < share_of(finding))
        json_object_set_new(entries, key,
                            json_pack("{s:s,s:s,s:s,s:O*}", "file", file, "subject",
                                      rgs_result_text(finding, "subject"), "rule",
                                      rgs_result_text(finding, "rule"), "share",
                                      json_is_number(share) ? share : NULL));
}

static bool read_entry(const RgsBaseline *baseline, json_t *entry, size_t index, GError **error)
{
    const char *file = NULL, *text = NULL;
    json_t *share = NULL;
    json_error_t fault;
    if (json_unpack_ex(entry, &fault, JSON_STRICT, "{s:s,s:s,s:s,s?o,s?s}", "file", &file, "subject", &text,
                       "rule", &text, "share", &share, "note", &text) != 0)
        return rgs_fail(
            error, RGS_ERROR_INVALID,
            "entry %zu must have the texts \"file\", \"subject\" and \"rule\", and may have \"share\" and \"note\" (%s)",
            index + 1, fault.text);
    if (share && !(json_is_number(share) && share_of(entry) >= 0 && share_of(entry) <= 1))
        return rgs_fail(error, RGS_ERROR_INVALID, "in entry %zu, \"share\" must be a number from 0 to 1",
                        index + 1);
    g_autofree char *key = file_key(file);
    add_entry(baseline, key, entry);
    g_autofree char *finding = finding_key(entry);
    if (json_object_get(entry, "note"))
        json_object_set(json_object_get(g_hash_table_lookup(baseline->files, key), finding), "note",
                        json_object_get(entry, "note"));
    return true;
}

static bool read_entries(const RgsBaseline *baseline, GBytes *bytes, GError **error)
{
    const size_t size = g_bytes_get_size(bytes);
    g_autoptr(json_t) root = rgs_json_parse(size ? g_bytes_get_data(bytes, NULL) : "", size, error);
    if (!root)
        return false;
    const json_t *version = json_object_get(root, "version"), *accepted = json_object_get(root, "accepted");
    if (json_is_string(version))
        return rgs_fail(error, RGS_ERROR_INVALID, "\"version\" must be a number, without quotes");
    if (json_number_value(version) > RGS_BASELINE_VERSION)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "it is of version %g, and this Rigstep knows %d: update Rigstep",
                        json_number_value(version), RGS_BASELINE_VERSION);
    if (json_number_value(version) != RGS_BASELINE_VERSION || !json_is_array(accepted))
        return rgs_fail(error, RGS_ERROR_INVALID,
                        "it is no baseline, which has \"version\": %d and a list \"accepted\"",
                        RGS_BASELINE_VERSION);
    for (size_t i = 0; i < json_array_size(accepted); i++) {
        if (!read_entry(baseline, json_array_get(accepted, i), i, error))
            return false;
    }
    return true;
}

static bool read_file(const RgsBaseline *baseline, GError **error)
{
    GStatBuf status = {0};
    if (g_stat(baseline->path, &status) != 0)
        return baseline->is_updated ||
               rgs_fail(error, RGS_ERROR_FILE, "%s: there is no such baseline; --update-baseline makes it",
                        baseline->path);
    if (status.st_size > RGS_BASELINE_LARGEST)
        return rgs_fail(error, RGS_ERROR_LIMIT, "%s: a baseline may have at most %d MiB", baseline->path,
                        RGS_BASELINE_LARGEST >> 20);
    g_autoptr(GBytes) bytes = rgs_disk_read(baseline->path, error);
    if (!bytes)
        return false;
    if (read_entries(baseline, bytes, error))
        return true;
    g_prefix_error(error, "%s: ", baseline->path);
    return false;
}

static void free_json(void *json)
{
    json_decref(json);
}

RgsBaseline *rgs_baseline_open(const char *path, bool is_updated, GError **error)
{
    g_autoptr(RgsBaseline) baseline = g_new(RgsBaseline, 1);
    *baseline = (RgsBaseline){g_strdup(path), rgs_disk_folder(path), is_updated,
                              .files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_json)};
    return read_file(baseline, error) ? g_steal_pointer(&baseline) : NULL;
}

// A link to a file keeps its own name.
static char *key_of_path(const RgsBaseline *baseline, const char *path)
{
    g_autofree char *folder = rgs_disk_folder(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *whole = g_build_filename(folder, name, NULL);
    g_autofree char *uri = rgs_uri_relative(whole, baseline->folder);
    g_autofree char *relative = g_uri_unescape_string(uri, NULL);
    g_autofree char *shown = g_filename_display_name(relative ? relative : uri);
    return file_key(shown);
}

static void renew(const RgsBaseline *baseline, const char *file, const json_t *findings)
{
    g_autoptr(json_t) old = json_incref(g_hash_table_lookup(baseline->files, file));
    g_hash_table_remove(baseline->files, file);
    for (size_t i = 0; i < json_array_size(findings); i++)
        add_entry(baseline, file, json_array_get(findings, i));
    json_t *entries = g_hash_table_lookup(baseline->files, file);
    for (void *at = json_object_iter(entries); at; at = json_object_iter_next(entries, at)) {
        json_t *note = json_object_get(json_object_get(old, json_object_iter_key(at)), "note");
        if (note)
            json_object_set(json_object_iter_value(at), "note", note);
    }
}

void rgs_baseline_apply(RgsBaseline *baseline, const char *path, json_t *result)
{
    const json_t *findings = json_object_get(result, "findings");
    if (g_str_equal(rgs_result_text(json_array_get(findings, 0), "rule"), RGS_RULE_UNREADABLE_FILE))
        return;
    g_autofree char *file = key_of_path(baseline, path);
    if (baseline->is_updated)
        renew(baseline, file, findings);
    const json_t *entries = g_hash_table_lookup(baseline->files, file);
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *finding = json_array_get(findings, i);
        g_autofree char *key = finding_key(finding);
        json_t *entry = json_object_get(entries, key);
        if (!entry)
            continue;
        g_hash_table_add(met, entry);
        if (json_number_value(json_object_get(finding, "share")) <= share_of(entry) + RGS_BASELINE_GROWTH)
            json_object_set_new(finding, "accepted", json_true());
    }
    baseline->outdated += json_object_size(entries) - g_hash_table_size(met);
}

uint64_t rgs_baseline_outdated(const RgsBaseline *baseline)
{
    return baseline->outdated;
}

// A line for each, in a fixed order, so that version control shows and merges changes well.
static void write_entries(GString *text, json_t *entries)
{
    g_autoptr(GList) keys = NULL;
    for (void *at = json_object_iter(entries); at; at = json_object_iter_next(entries, at))
        keys = g_list_prepend(keys, (char *)json_object_iter_key(at));
    keys = g_list_sort(keys, (GCompareFunc)strcmp);
    for (const GList *key = keys; key; key = key->next) {
        g_string_append(text, text->str[text->len - 1] == '[' ? "\n    " : ",\n    ");
        rgs_json_write(text, json_object_get(entries, key->data), 0);
    }
}

bool rgs_baseline_save(const RgsBaseline *baseline, GError **error)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "{\n  \"version\": %d,\n  \"accepted\": [", RGS_BASELINE_VERSION);
    g_autoptr(GList) files = g_list_sort(g_hash_table_get_keys(baseline->files), (GCompareFunc)strcmp);
    for (const GList *file = files; file; file = file->next) {
        g_autofree char *path = g_canonicalize_filename(file->data, baseline->folder);
        g_autofree char *decomposed = g_utf8_normalize(path, -1, G_NORMALIZE_NFD);
        if (g_file_test(path, G_FILE_TEST_EXISTS) ||
            (decomposed && g_file_test(decomposed, G_FILE_TEST_EXISTS)))
            write_entries(text, g_hash_table_lookup(baseline->files, file->data));
    }
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_string_append(text, "\n  ]\n}\n"));
    return rgs_disk_write(baseline->path, bytes, error);
}
