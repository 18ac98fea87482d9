#include "commands/merge_corrections.h"

#include "document/error.h"
#include "document/names.h"

#include <string.h>

typedef struct Correction {
    const char *text;     // A path, or SOURCE=TARGET.
    RgsMappingFile *file; // NULL for a pair.
    int has_fitted;
} Correction;

struct RgsMergeCorrections {
    GArray *list;
};

static void clear_correction(void *correction)
{
    g_clear_pointer(&((Correction *)correction)->file, rgs_mapping_file_free);
}

void rgs_merge_corrections_free(RgsMergeCorrections *corrections)
{
    if (corrections)
        g_array_unref(corrections->list);
    g_free(corrections);
}

static bool add_all(GArray *list, const RgsCall *call, GError **error)
{
    g_autoptr(GPtrArray) paths = rgs_call_texts(call, "map");
    for (uint32_t i = 0; i < paths->len; i++) {
        const Correction correction = {paths->pdata[i],
                                       .file = rgs_mapping_file_read(paths->pdata[i], error)};
        if (!correction.file)
            return false;
        g_array_append_val(list, correction);
    }
    g_autoptr(GPtrArray) pairs = rgs_call_texts(call, "pair");
    for (uint32_t i = 0; i < pairs->len; i++) {
        const Correction correction = {.text = pairs->pdata[i]};
        if (!strchr(correction.text, '='))
            return rgs_fail(error, RGS_ERROR_USAGE, "--pair takes two joints, as in Chest=spine_03; not '%s'",
                            correction.text);
        g_array_append_val(list, correction);
    }
    return true;
}

RgsMergeCorrections *rgs_merge_corrections_new(const RgsCall *call, GError **error)
{
    g_autoptr(RgsMergeCorrections) corrections = g_new(RgsMergeCorrections, 1);
    corrections->list = g_array_new(FALSE, FALSE, sizeof(Correction));
    g_array_set_clear_func(corrections->list, clear_correction);
    return add_all(corrections->list, call, error) ? g_steal_pointer(&corrections) : NULL;
}

// An empty name is no joint. A namespace in front may be typed or left out.
static bool find_joint(const RgsSkeleton *skeleton, const char *typed, const char *owner, RgsId *joint,
                       GError **error)
{
    const GArray *joints = rgs_skeleton_joints(skeleton);
    const char *colon = strrchr(typed, ':');
    RgsSuggestion suggestion = {.typed = typed};
    *joint = RGS_NONE;
    for (uint32_t i = 0; typed[0] && i < joints->len && !*joint; i++) {
        const char *name = rgs_skeleton_name(skeleton, rgs_ids_at(joints, i));
        if (g_str_equal(name, typed) || (colon && g_str_equal(name, colon + 1)))
            *joint = rgs_ids_at(joints, i);
        rgs_suggestion_offer(&suggestion, name);
    }
    g_autofree char *hint = rgs_suggestion_text(&suggestion);
    return *joint || !typed[0] ||
           rgs_fail(error, RGS_ERROR_USAGE, "the %s has no joint '%s'%s", owner, typed, hint);
}

static bool fits(const Correction *correction, const RgsSkeleton *source)
{
    if (correction->file)
        return rgs_mapping_file_is_for(correction->file, source);
    g_autofree char *name = g_strndup(correction->text, strcspn(correction->text, "="));
    RgsId joint = RGS_NONE;
    return find_joint(source, g_strstrip(name), "source", &joint, NULL);
}

bool rgs_merge_pair(RgsMappingEnds ends, const char *text, GError **error)
{
    g_auto(GStrv) names = g_strsplit(text, "=", 2);
    RgsJointPair pair = {0};
    if (!find_joint(ends.source, g_strstrip(names[0]), "source", &pair.source, error) ||
        !find_joint(ends.target, g_strstrip(names[1]), "character", &pair.target, error)) {
        g_prefix_error(error, "--pair %s: ", text);
        return false;
    }
    if (pair.source || pair.target)
        rgs_mapping_set(ends.mapping, pair.source, pair.target);
    return true;
}

static bool apply(const Correction *correction, RgsMappingEnds ends, GError **error)
{
    return correction->file ? rgs_mapping_correct(ends.mapping, correction->file, error)
                            : rgs_merge_pair(ends, correction->text, error);
}

bool rgs_merge_corrections_apply(RgsMergeCorrections *corrections, RgsMappingEnds ends, GError **error)
{
    for (uint32_t i = 0; i < corrections->list->len; i++) {
        Correction *correction = &g_array_index(corrections->list, Correction, i);
        if (!fits(correction, ends.source))
            continue;
        g_atomic_int_set(&correction->has_fitted, true);
        if (!apply(correction, ends, error))
            return false;
    }
    return true;
}

bool rgs_merge_corrections_check(const RgsMergeCorrections *corrections, RgsMappingEnds ends, GError **error)
{
    for (uint32_t i = 0; i < corrections->list->len; i++) {
        const Correction *correction = &g_array_index(corrections->list, Correction, i);
        if (!correction->has_fitted)
            return apply(correction, ends, error) &&
                   rgs_fail(error, RGS_ERROR_USAGE, "%s fits none of the files", correction->text);
    }
    return true;
}
