// Whether a clip's travel is on the root or on the hips.
#include "rig/body_private.h"

#include "rig/root_keys.h"

#define ROCKING_TURN 30.0F // Degrees.

static float net_distance(const RgsDocument *document, const RgsClip *clip, RgsId node)
{
    g_autoptr(GArray) chain = rgs_node_keys_chain(document, clip, node);
    return glms_vec4_distance(rgs_node_keys_world(chain, 0, -INFINITY).col[3],
                              rgs_node_keys_world(chain, 0, INFINITY).col[3]);
}

// Some roots bob or rock on the spot while the hips walk off.
static bool is_left_behind(const RgsDocument *document, const RgsBody *body, const RgsClip *clip,
                           RgsStir stir)
{
    return stir.angle < ROCKING_TURN &&
           net_distance(document, clip, body->root) < RGS_SHIFT_SHARE * body->size &&
           net_distance(document, clip, body->hips) > body->size / 2;
}

RgsId rgs_body_carrier(const RgsDocument *document, const RgsBody *body, const RgsClip *clip)
{
    if (!body->root)
        return body->hips;
    RgsStir stir = {0};
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        if (rgs_clip_track(clip, i)->object == body->root)
            rgs_stir_add_track(&stir, rgs_clip_track(clip, i));
    }
    for (const RgsNode *node = rgs_node_get(document, body->root); node->parent;) {
        node = rgs_node_get(document, node->parent);
        stir.shift *= glms_vec3_max(glms_vec3_abs(node->rest.scale));
    }
    const bool root_moves = stir.shift > RGS_SHIFT_SHARE * body->size || stir.angle > RGS_LEAST_TURN;
    return root_moves && !is_left_behind(document, body, clip, stir) ? body->root : body->hips;
}
