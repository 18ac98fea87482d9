// An edit can overflow a float, or nest nodes too deep. Saved, that would replace a good file with one that
// no reader opens.
#include "formats/gltf/writer.h"

#include "document/clip.h"
#include "document/error.h"
#include "document/names.h"
#include "document/node.h"

static bool are_finite(const float *values, size_t count)
{
    bool all = true;
    for (size_t i = 0; i < count; i++)
        all &= isfinite(values[i]) != 0;
    return all;
}

// What was read from the file has been checked.
static bool is_finite_data(const RgsGltfOrigin *origin, GBytes *floats)
{
    return g_hash_table_contains(origin->accessor_of, floats) ||
           are_finite(g_bytes_get_data(floats, NULL), g_bytes_get_size(floats) / sizeof(float));
}

static bool is_finite_object(const RgsDocument *document, const RgsGltfOrigin *origin, RgsId id)
{
    if (rgs_id_kind(id) == RGS_KIND_NODE) {
        const RgsNode *node = rgs_node_get(document, id);
        return are_finite(node->rest.translation.raw, 3) && are_finite(node->rest.rotation.raw, 4) &&
               are_finite(node->rest.scale.raw, 3);
    }
    const RgsClip *clip = rgs_clip_get(document, id);
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        if (!is_finite_data(origin, track->times) || !is_finite_data(origin, track->values))
            return false;
    }
    return true;
}

static bool check_numbers(const RgsDocument *document, const RgsGltfOrigin *origin, const char *path,
                          GError **error)
{
    static const RgsKind kinds[] = {RGS_KIND_NODE, RGS_KIND_CLIP};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        for (uint32_t slot = 0; slot < rgs_document_slots(document, kinds[i]); slot++) {
            const RgsId id = rgs_id_make(kinds[i], slot);
            const RgsObject *object = rgs_document_get(document, id);
            if (!object || object == rgs_gltf_origin_object(origin, id) ||
                is_finite_object(document, origin, id))
                continue;
            g_autofree char *label = rgs_names_label(document, id);
            return rgs_fail(
                error, RGS_ERROR_LIMIT,
                "%s: cannot be written: %s '%s' has a value past the limit of 3.4e38, or no number", path,
                rgs_kind_name(kinds[i]), label);
        }
    }
    return true;
}

static bool check_depth(const RgsDocument *document, const char *path, GError **error)
{
    const uint32_t slots = rgs_document_slots(document, RGS_KIND_NODE);
    if (slots <= RGS_GLTF_DEEPEST_NODE)
        return true;
    g_autoptr(GArray) order = rgs_nodes_in_order(document);
    g_autofree uint32_t *depths = g_new0(uint32_t, slots);
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(order, i));
        uint32_t *depth = &depths[rgs_id_slot(node->object.id)];
        *depth = 1 + (node->parent ? depths[rgs_id_slot(node->parent)] : 0);
        if (*depth > RGS_GLTF_DEEPEST_NODE)
            return rgs_fail(error, RGS_ERROR_LIMIT,
                            "%s: cannot be written: its nodes nest deeper than the limit of 10,000", path);
    }
    return true;
}

bool rgs_gltf_check_limits(const RgsDocument *document, const RgsGltfOrigin *origin, const char *path,
                           GError **error)
{
    return check_numbers(document, origin, path, error) && check_depth(document, path, error);
}
