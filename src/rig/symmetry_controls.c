// Controls take no part in finding the symmetry. Each mirrors so that its joint does.
#include "rig/symmetry_private.h"

#include "rig/drive.h"

static mat4s seen_through(mat4s own_space, mat4s matrix, mat4s source_space)
{
    return glms_mat4_mul(glms_mat4_mul(glms_mat4_inv(own_space), matrix), source_space);
}

// The reflection in the space of a joint's parent, from one control's channels to another's. A root that no
// clip moves has none, but the control's X is across the body.
static mat4s level_reflection(const RgsNodeSymmetry *joint, const RgsControl *own, const RgsControl *source)
{
    return joint->source ? seen_through(own->space, joint->before, source->space)
                         : glms_scale_make((vec3s){{-1, 1, 1}});
}

static void correct_ik(const RgsSymmetry *symmetry, const RgsPose *rest, RgsId control)
{
    RgsNodeSymmetry *entry = &symmetry->nodes[rgs_id_slot(control)];
    const RgsDriveNode *own = rgs_drive_of(rest, control);
    entry->before = level_reflection(rgs_symmetry_of(symmetry, own->hips), own->control,
                                     rgs_drive_of(rest, entry->source)->control);
    // Where only the rig's own asymmetry parts them, each side keeps its rest place, as joints keep their
    // lengths.
    const RgsSymmetricRig *rig = rgs_symmetry_rig(symmetry, entry->rig);
    if (glms_vec3_norm(glms_vec3(entry->before.col[3])) < 2 * rig->asymmetry + 1e-5F * rig->size)
        entry->before.col[3] = (vec4s){{0, 0, 0, 1}};
    entry->after = glms_mat3_inv(glms_mat4_pick3(entry->before));
    const RgsIkLimb *limb = rgs_drive_limb_of(rest, control),
                    *source = rgs_drive_limb_of(rest, entry->source);
    const RgsNodeSymmetry *held = rgs_symmetry_of(symmetry, limb->held);
    if (control != limb->handle || held->source != source->held)
        return;
    const mat3s exact =
        glms_mat3_mul(glms_mat3_mul(source->grip, rgs_axes_of(rgs_matrix_of_axes(held->after))),
                      glms_mat3_transpose(limb->grip));
    const mat3s left = glms_mat3_mul(glms_mat4_pick3(entry->before), exact);
    if (glms_mat3_trace(left) < 3 - 1e-4F)
        entry->after = exact;
}

static void correct_fk(const RgsSymmetry *symmetry, const RgsPose *rest, RgsId control)
{
    RgsNodeSymmetry *entry = &symmetry->nodes[rgs_id_slot(control)];
    const RgsNodeSymmetry *joint = rgs_symmetry_of(symmetry, rgs_pose_parent(rest, control));
    const RgsControl *own = rgs_drive_of(rest, control)->control;
    if (own->role == RGS_CONTROL_BODY) {
        const mat4s reflection = level_reflection(joint, own, rgs_drive_of(rest, entry->source)->control);
        entry->after = glms_mat3_inv(glms_mat4_pick3(reflection));
    } else if (joint->source) {
        entry->after = joint->after;
    } else {
        entry->source = RGS_NONE;
        return;
    }
    entry->before = rgs_matrix_of_axes(glms_mat3_inv(entry->after));
}

// The control of the same role on the joint whose motion this one's joint takes.
static RgsId counterpart(const RgsDocument *document, const RgsPose *rest, RgsId joint, RgsControlRole role)
{
    const GArray *children = rgs_node_get(document, joint)->children;
    for (uint32_t i = 0; i < children->len; i++) {
        const RgsControl *control = rgs_drive_of(rest, rgs_ids_at(children, i))->control;
        if (control && control->role == role)
            return rgs_ids_at(children, i);
    }
    return RGS_NONE;
}

void rgs_correct_controls(const RgsDocument *document, const RgsSymmetry *symmetry)
{
    g_autoptr(RgsPose) rest = rgs_pose_new(document);
    for (uint32_t i = 0; rest->drive && i < rest->order->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(rest->order, i));
        const RgsId id = node->object.id;
        if (!node->control || !node->parent)
            continue;
        const RgsNodeSymmetry *joint = rgs_symmetry_of(symmetry, node->parent);
        RgsNodeSymmetry *entry = &symmetry->nodes[rgs_id_slot(id)];
        *entry = (RgsNodeSymmetry){joint->rig, .skeleton = joint->skeleton, .place = joint->place,
                                   .side = joint->side};
        const bool is_carrier = node->control->role == RGS_CONTROL_BODY && !joint->partner;
        const RgsId other = joint->source ? joint->source : is_carrier ? node->parent : joint->partner;
        if (joint->rig == RGS_NO_RIG || !other || !rgs_drive_of(rest, id)->control)
            continue;
        entry->partner = entry->source = counterpart(document, rest, other, node->control->role);
        if (entry->source)
            (rgs_drive_of(rest, id)->hips ? correct_ik : correct_fk)(symmetry, rest, id);
    }
}
