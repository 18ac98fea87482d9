#include "rig/retarget/skeleton.h"

#include "document/error.h"

#include <string.h>

void rgs_mapping_link(RgsMapping *mapping, uint32_t source, uint32_t target)
{
    mapping->sources[mapping->targets[source]] = 0;
    mapping->targets[mapping->sources[target]] = 0;
    mapping->targets[source] = source ? target : 0;
    mapping->sources[target] = target ? source : 0;
}

// A node that is a joint in one file may be a plain node in the other: a file has a skin or it has not.
static void pair_by_name(RgsMapping *mapping)
{
    uint32_t count = 0;
    for (uint32_t i = 1; i < mapping->source->count; i++) {
        const uint32_t namesake = mapping->namesakes[i];
        if (namesake && (mapping->source->nodes[i].is_joint || mapping->target->nodes[namesake].is_joint)) {
            rgs_mapping_link(mapping, i, namesake);
            count++;
        }
    }
    mapping->is_by_name =
        count > 0 && count * 2 >= MIN(mapping->source->joints->len, mapping->target->joints->len);
}

RgsMapping *rgs_mapping_new(const RgsSkeleton *source, const RgsSkeleton *target)
{
    RgsMapping *mapping = g_new(RgsMapping, 1);
    *mapping = (RgsMapping){source, target, g_new0(uint32_t, source->count), g_new0(uint32_t, target->count),
                            .namesakes = rgs_skeleton_namesakes(source, target)};
    pair_by_name(mapping);
    if (rgs_mapping_is_binding(mapping))
        return mapping;
    mapping->is_by_name = false;
    memset(mapping->targets, 0, source->count * sizeof *mapping->targets);
    memset(mapping->sources, 0, target->count * sizeof *mapping->sources);
    rgs_mapping_pair_by_roles(mapping);
    return mapping;
}

void rgs_mapping_free(RgsMapping *mapping)
{
    if (!mapping)
        return;
    g_free(mapping->targets);
    g_free(mapping->sources);
    g_free(mapping->namesakes);
    g_free(mapping);
}

static const char *first_name(const RgsSkeleton *skeleton)
{
    return rgs_skeleton_name(skeleton, rgs_ids_at(skeleton->joints, 0));
}

bool rgs_mapping_check(const RgsMapping *mapping, GError **error)
{
    g_autoptr(GArray) pairs = rgs_mapping_pairs(mapping);
    if (pairs->len > 0)
        return true;
    if (mapping->source->joints->len == 0 || mapping->target->joints->len == 0)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "no joint matches: the %s has none",
                        mapping->source->joints->len == 0 ? "source" : "target");
    return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                    "no joint matches: the source ('%s' and so on) and the target ('%s' and so on) have no "
                    "name and no limb in common; pair them in a mapping file",
                    first_name(mapping->source), first_name(mapping->target));
}

GArray *rgs_mapping_pairs(const RgsMapping *mapping)
{
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(RgsJointPair));
    for (uint32_t i = 1; i < mapping->source->count; i++) {
        const RgsJointPair pair = {mapping->source->nodes[i].id,
                                   mapping->target->nodes[mapping->targets[i]].id};
        if (pair.target)
            g_array_append_val(pairs, pair);
    }
    return pairs;
}

RgsId rgs_mapping_target_of(const RgsMapping *mapping, RgsId source)
{
    return mapping->target->nodes[mapping->targets[rgs_skeleton_index(mapping->source, source)]].id;
}

static GArray *unmatched(const RgsSkeleton *skeleton, const uint32_t *partners)
{
    GArray *joints = rgs_ids_new();
    for (uint32_t i = 1; i < skeleton->count; i++) {
        if (skeleton->nodes[i].is_joint && !partners[i])
            g_array_append_val(joints, skeleton->nodes[i].id);
    }
    return joints;
}

GArray *rgs_mapping_unmatched_sources(const RgsMapping *mapping)
{
    return unmatched(mapping->source, mapping->targets);
}

GArray *rgs_mapping_unmatched_targets(const RgsMapping *mapping)
{
    return unmatched(mapping->target, mapping->sources);
}

static uint32_t named_index(const RgsSkeleton *skeleton, RgsId node)
{
    return rgs_skeleton_name(skeleton, node) ? rgs_skeleton_index(skeleton, node) : 0;
}

void rgs_mapping_set(RgsMapping *mapping, RgsId source, RgsId target)
{
    rgs_mapping_link(mapping, named_index(mapping->source, source), named_index(mapping->target, target));
}
