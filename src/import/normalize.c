// Brings nodes and clips to metres with Y up. Only the topmost nodes turn, so joints keep their own axes.
// A scale that merely converts units is taken off its node, and goes into every length below.
#include "import/import.h"

#include "document/clip.h"

#include <math.h>

// What becomes of a node's transform.
typedef struct Change {
    versors turn;
    float length; // For its translation.
    float scale;
} Change;

mat4s rgs_import_world(const RgsImport *import)
{
    return glms_scale_uni(import->axes, import->unit);
}

static float stray_scale(const RgsNode *node, float file_unit)
{
    static const float ratios[] = {100, 0.01F, 1000, 0.001F, 2.54F, 1 / 2.54F, 0.0254F, 1 / 0.0254F};
    const vec3s scale = glms_vec3_abs(node->rest.scale);
    for (size_t i = 0; i < G_N_ELEMENTS(ratios); i++) {
        if (glms_vec3_distance(scale, glms_vec3_broadcast(ratios[i])) < 1e-4F * ratios[i])
            return ratios[i];
    }
    // Blender multiplies the scale of each topmost object by the inverse of the file's unit.
    const float size = cbrtf(scale.x * scale.y * scale.z);
    return !node->parent && fabsf(logf(size * file_unit)) < fabsf(logf(size)) ? 1 / file_unit : 1;
}

static void change_value(const Change *change, RgsProperty property, float *value)
{
    if (property == RGS_PROPERTY_TRANSLATION) {
        glm_quat_rotatev((float *)change->turn.raw, value, value);
        glm_vec3_scale(value, change->length, value);
    } else if (property == RGS_PROPERTY_ROTATION) {
        glm_vec4_copy(glms_quat_mul(change->turn, rgs_rotation_at(value)).raw, value);
    } else if (property == RGS_PROPERTY_SCALE) {
        // A scale that is 1 but for rounding would make engines take their slower path.
        for (int i = 0; i < 3; i++)
            value[i] = fabsf(value[i] * change->scale - 1) < 1e-5F ? 1 : value[i] * change->scale;
    }
}

static void change_track(const Change *change, RgsTrack *track)
{
    const size_t size = g_bytes_get_size(track->values);
    float *values = g_memdup2(g_bytes_get_data(track->values, NULL), size);
    for (size_t key = 0; key < track->key_count; key++)
        change_value(change, track->property, values + key * track->width);
    rgs_track_replace_values(track, g_bytes_new_take(values, size));
}

static Change change_node(const RgsImport *import, RgsNode *node, float file_unit)
{
    const float stray = stray_scale(node, file_unit);
    Change change = {glms_quat_identity(),
                     node->parent ? rgs_import_node(import, node->parent)->factor : import->unit, 1 / stray};
    rgs_import_node(import, node->object.id)->factor = change.length * stray;
    if (!node->parent) {
        // Axes of the other hand are a turn and a scale of -1.
        const float hand = glms_mat4_det(import->axes) < 0 ? -1 : 1;
        change = (Change){glms_mat4_quat(glms_scale_uni(import->axes, hand)), change.length * hand,
                          change.scale * hand};
    }
    change_value(&change, RGS_PROPERTY_TRANSLATION, node->rest.translation.raw);
    change_value(&change, RGS_PROPERTY_ROTATION, node->rest.rotation.raw);
    change_value(&change, RGS_PROPERTY_SCALE, node->rest.scale.raw);
    return change;
}

void rgs_import_normalize(RgsImport *import)
{
    static const mat4s from_z_up = {.m00 = 1, .m12 = -1, .m21 = 1, .m33 = 1};
    const float file_unit = import->unit;
    if (import->options.up != RGS_UP_UNSTATED)
        import->axes = import->options.up == RGS_UP_Z ? from_z_up : glms_mat4_identity();
    import->unit *= import->options.scale > 0 ? import->options.scale : 1;
    g_autoptr(GArray) order = rgs_nodes_in_order(import->document);
    g_autofree Change *changes = g_new(Change, order->len);
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsId id = rgs_ids_at(order, i);
        changes[rgs_id_slot(id)] = change_node(import, rgs_node_edit(import->document, id), file_unit);
    }
    for (uint32_t slot = 0; slot < rgs_document_slots(import->document, RGS_KIND_CLIP); slot++) {
        GArray *tracks = rgs_clip_edit(import->document, rgs_id_make(RGS_KIND_CLIP, slot))->tracks;
        for (uint32_t i = 0; i < tracks->len; i++) {
            RgsTrack *track = &g_array_index(tracks, RgsTrack, i);
            change_track(&changes[rgs_id_slot(track->object)], track);
        }
    }
}
