// The mappings of a merge, for people, for scripts and as files.
#include "commands/merging.h"

#include "commands/files.h"
#include "document/error.h"
#include "formats/disk.h"
#include "formats/json.h"

#include <string.h>

#define FILES "mapping_files"

enum {
    LINE_WIDTH = 100
};

// A list that wraps between its items.
static void append_item(GString *text, uint32_t index, const char *item)
{
    const char *line =
        g_strrstr_len(text->str + text->len - MIN(text->len, (size_t)4 * LINE_WIDTH), -1, "\n");
    const bool is_full = line && g_utf8_strlen(line, -1) + g_utf8_strlen(item, -1) + 2 > LINE_WIDTH;
    g_string_append_printf(text, "%s%s%s", index ? "," : "", index && is_full ? "\n    " : " ", item);
}

static void tell_unmatched(GString *text, const char *owner, const RgsSkeleton *skeleton, GArray *taken)
{
    g_autoptr(GArray) joints = taken;
    if (joints->len > 0)
        g_string_append_printf(text, "\n  Unmatched in the %s (%u):", owner, joints->len);
    for (uint32_t i = 0; i < joints->len; i++)
        append_item(text, i, rgs_skeleton_name(skeleton, rgs_ids_at(joints, i)));
}

static void tell_group(const RgsMerging *merging, const GPtrArray *group, GString *text)
{
    const RgsMergeSource *first = group->pdata[0];
    g_autoptr(GArray) pairs = rgs_mapping_pairs(first->mapping);
    const bool is_binding = rgs_mapping_is_binding(first->mapping);
    g_string_append(text, first->path);
    if (group->len > 1)
        g_string_append_printf(text, " and %u more", group->len - 1);
    g_string_append_printf(text,
                           is_binding ? ": the same skeleton, bound by name (%u joints)."
                                      : ": another skeleton, retargeted (%u joints).",
                           pairs->len);
    g_string_append(text, is_binding ? "" : "\n  Pairs:");
    for (uint32_t i = 0; !is_binding && i < pairs->len; i++) {
        const RgsJointPair pair = g_array_index(pairs, RgsJointPair, i);
        g_autofree char *item = g_strconcat(rgs_skeleton_name(first->skeleton, pair.source), "=",
                                            rgs_skeleton_name(merging->target, pair.target), NULL);
        append_item(text, i, item);
    }
    tell_unmatched(text, "source", first->skeleton, rgs_mapping_unmatched_sources(first->mapping));
    tell_unmatched(text, "character", merging->target, rgs_mapping_unmatched_targets(first->mapping));
    g_string_append_c(text, '\n');
}

void rgs_merging_tell_mappings(const RgsMerging *merging, RgsReport *report)
{
    g_autoptr(GPtrArray) groups = rgs_merging_groups(merging);
    for (uint32_t i = 0; i < groups->len; i++)
        tell_group(merging, groups->pdata[i], report->text);
}

static json_t *names_json(const RgsSkeleton *skeleton, GArray *taken)
{
    g_autoptr(GArray) joints = taken;
    json_t *names = json_array();
    for (uint32_t i = 0; i < joints->len; i++)
        json_array_append_new(names, json_string(rgs_skeleton_name(skeleton, rgs_ids_at(joints, i))));
    return names;
}

json_t *rgs_merging_mapping_json(const RgsMerging *merging, const RgsMergeSource *source)
{
    if (!source->mapping)
        return json_null();
    g_autoptr(GArray) pairs = rgs_mapping_pairs(source->mapping);
    json_t *list = json_array();
    for (uint32_t i = 0; i < pairs->len; i++) {
        const RgsJointPair pair = g_array_index(pairs, RgsJointPair, i);
        json_array_append_new(list, json_pack("{s:s,s:s}", "source",
                                              rgs_skeleton_name(source->skeleton, pair.source), "target",
                                              rgs_skeleton_name(merging->target, pair.target)));
    }
    return json_pack(
        "{s:s,s:o,s:o,s:o}", "method", rgs_mapping_is_binding(source->mapping) ? "bind" : "retarget", "pairs",
        list, "unmatched_source",
        names_json(source->skeleton, rgs_mapping_unmatched_sources(source->mapping)), "unmatched_target",
        names_json(merging->target, rgs_mapping_unmatched_targets(source->mapping)));
}

static char *numbered(const char *path, uint32_t number)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *stem = rgs_disk_stem(path);
    const size_t length = strlen(path) - (strlen(name) - strlen(stem));
    return number == 1 ? g_strdup(path)
                       : g_strdup_printf("%.*s-%u%s", (int)length, path, number, path + length);
}

static bool check_name(const char *path, GError **error)
{
    return (rgs_model_format(path) == RGS_MODEL_GLTF && !rgs_file_check_format(path, NULL)) ||
           rgs_fail(error, RGS_ERROR_USAGE, "%s: a mapping is text, so it needs a name such as cmu.map",
                    path);
}

static bool write_text(const char *path, const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return rgs_disk_write(path, bytes, error);
}

bool rgs_merging_save_mapping(const RgsMergeSource *source, const char *path, GError **error)
{
    g_autofree char *text = rgs_mapping_text(source->mapping);
    return check_name(path, error) && write_text(path, text, error);
}

// A recipe from elsewhere must not be able to write over any file that it likes.
static bool check_place(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return rgs_fail(error, RGS_ERROR_FILE, "%s: there is no such folder", path);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(GBytes) old = rgs_disk_read(path, error);
    g_autoptr(RgsMappingFile) mapping = old ? rgs_mapping_file_read(path, NULL) : NULL;
    return old && (mapping || g_bytes_get_size(old) == 0 ||
                   rgs_fail(error, RGS_ERROR_USAGE, "%s: it is no mapping, so it is not replaced", path));
}

bool rgs_merging_prepare_files(const RgsMerging *merging, const char *path, RgsReport *report, GError **error)
{
    g_autoptr(GPtrArray) groups = rgs_merging_groups(merging);
    for (uint32_t i = 0; i < groups->len; i++) {
        const RgsMergeSource *first = ((const GPtrArray *)groups->pdata[i])->pdata[0];
        g_autofree char *file = numbered(path, i + 1);
        if (!check_name(file, error) || !check_place(file, error))
            return false;
        g_autofree char *text = rgs_mapping_text(first->mapping);
        json_array_append_new(rgs_json_own_array(report->json, FILES),
                              json_pack("{s:s,s:s,s:s}", "path", file, "source", first->path, "text", text));
    }
    return true;
}

static bool write_listed(const json_t *result, RgsReport *report, GError **error)
{
    const json_t *files = json_object_get(result, FILES);
    for (size_t i = 0; i < json_array_size(files); i++) {
        const json_t *file = json_array_get(files, i);
        const char *path = json_string_value(json_object_get(file, "path"));
        if (!write_text(path, json_string_value(json_object_get(file, "text")), error))
            return false;
        rgs_report_say(report, "Wrote the mapping of %s to %s",
                       json_string_value(json_object_get(file, "source")), path);
    }
    return true;
}

bool rgs_merging_write_files(RgsReport *report, GError **error)
{
    const json_t *lines = json_object_get(report->json, "commands");
    for (size_t i = 0; i < json_array_size(lines); i++) {
        if (!write_listed(json_object_get(json_array_get(lines, i), "result"), report, error))
            return false;
    }
    return write_listed(report->json, report, error);
}
