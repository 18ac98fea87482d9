#include "formats/bvh/choose.h"

#include "document/node.h"

#define USUAL_RATE 30

typedef struct Role {
    bool is_joint;
    bool is_keyed;
    bool leads_to_joint;
    bool is_chosen;
} Role;

static bool mark_joints(const RgsDocument *document, Role *roles)
{
    bool has_joints = false;
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_SKIN); slot++) {
        const RgsSkin *skin = rgs_skin_at(document, slot);
        for (uint32_t i = 0; skin && i < skin->joints->len; i++)
            has_joints = roles[rgs_id_slot(rgs_ids_at(skin->joints, i))].is_joint = true;
    }
    return has_joints;
}

GArray *rgs_bvh_choose_nodes(const RgsDocument *document, const RgsClip *clip)
{
    g_autoptr(GArray) order = rgs_nodes_in_order(document);
    g_autofree Role *roles = g_new0(Role, rgs_document_slots(document, RGS_KIND_NODE) + 1);
    const bool has_joints = mark_joints(document, roles);
    for (uint32_t i = 0; clip && i < clip->tracks->len; i++) {
        if (rgs_clip_track(clip, i)->property <= RGS_PROPERTY_SCALE)
            roles[rgs_id_slot(rgs_clip_track(clip, i)->object)].is_keyed = true;
    }
    for (uint32_t i = order->len; i-- > 0;) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(order, i));
        Role *role = &roles[rgs_id_slot(node->object.id)];
        role->is_joint |= !has_joints && !node->control;
        role->leads_to_joint |= role->is_joint;
        if (node->parent)
            roles[rgs_id_slot(node->parent)].leads_to_joint |= role->leads_to_joint;
    }
    GArray *chosen = rgs_ids_new();
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(order, i));
        Role *role = &roles[rgs_id_slot(node->object.id)];
        const bool is_inside = node->parent && roles[rgs_id_slot(node->parent)].is_chosen;
        role->is_chosen = role->leads_to_joint && (role->is_joint || role->is_keyed || is_inside);
        if (role->is_chosen)
            g_array_append_val(chosen, node->object.id);
    }
    return chosen;
}

static bool has_keys_on_frames(const RgsClip *clip, double rate)
{
    const double start = rgs_clip_range(clip).start;
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        for (uint32_t key = 0; key < track->key_count; key++) {
            const double frame = (rgs_track_times(track)[key] - start) * rate;
            if (fabs(frame - round(frame)) > 0.02)
                return false;
        }
    }
    return true;
}

double rgs_bvh_choose_rate(const RgsClip *clip)
{
    static const double usual[] = {USUAL_RATE, 24, 25, 60, 48, 50, 100, 120, 240};
    if (!clip || clip->frame_rate > 0)
        return clip ? clip->frame_rate : USUAL_RATE;
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++) {
        if (has_keys_on_frames(clip, usual[i]))
            return usual[i];
    }
    return USUAL_RATE;
}
