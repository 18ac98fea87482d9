#include "rig/facing.h"

#include "document/control.h"
#include "rig/pose.h"
#include "rig/symmetry.h"

static bool has_sided_names(const RgsDocument *document, const GArray *nodes)
{
    for (uint32_t i = 0; i < nodes->len; i++) {
        if (rgs_side_of_name(rgs_document_get(document, rgs_ids_at(nodes, i))->name) != RGS_SIDE_CENTRE)
            return true;
    }
    return false;
}

// The sum of the bones that end lowest.
static vec3s toes_of(const RgsDocument *document, const GArray *nodes, float size)
{
    g_autoptr(RgsPose) rest = rgs_pose_new(document);
    float lowest = FLT_MAX;
    for (uint32_t i = 1; i < nodes->len; i++)
        lowest = fminf(lowest, rgs_pose_position(rest, rgs_ids_at(nodes, i)).y);
    vec3s sum = {0};
    for (uint32_t i = 1; i < nodes->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(nodes, i));
        const vec3s end = rgs_pose_position(rest, node->object.id);
        if (!rgs_node_has_plain_children(document, node) && end.y < lowest + 0.1F * size)
            sum = glms_vec3_add(sum, glms_vec3_sub(end, rgs_pose_position(rest, node->parent)));
    }
    return sum;
}

vec3s rgs_body_facing(const RgsDocument *document, const RgsBody *body)
{
    g_autoptr(RgsSymmetry) symmetry = rgs_symmetry_new(document, RGS_ANY_AXIS);
    const uint32_t rig = rgs_symmetry_of(symmetry, body->hips)->rig;
    const vec3s left = rig == RGS_NO_RIG ? glms_vec3_zero() : rgs_symmetry_rig(symmetry, rig)->plane.normal;
    if (hypotf(left.x, left.z) < 0.2F)
        return (vec3s){{0, 0, 1}};
    const vec3s front = glms_vec3_normalize((vec3s){{-left.z, 0, left.x}});
    g_autoptr(GArray) nodes = rgs_nodes_drop_controls(document, rgs_nodes_under(document, body->hips));
    const bool is_back = !has_sided_names(document, nodes) &&
                         glms_vec3_dot(toes_of(document, nodes, body->size), front) < -0.03F * body->size;
    return is_back ? glms_vec3_negate(front) : front;
}
