// FK offsets, and where controls stand.
#include "rig/drive.h"

mat3s rgs_axes_of(mat4s matrix)
{
    mat3s axes = glms_mat4_pick3(matrix);
    for (int i = 0; i < 3; i++)
        axes.col[i] = glms_vec3_divs(axes.col[i], fmaxf(glms_vec3_norm(axes.col[i]), FLT_MIN));
    return axes;
}

mat4s rgs_matrix_of_axes(mat3s axes)
{
    return (mat4s){
        .col = {
            glms_vec4(axes.col[0], 0), glms_vec4(axes.col[1], 0), glms_vec4(axes.col[2], 0), {{0, 0, 0, 1}}}};
}

RgsTransform rgs_drive_values_for(const RgsPose *pose, RgsId control, mat4s world)
{
    const mat4s local = glms_mat4_mul(glms_mat4_inv(rgs_pose_frame(pose, control)), world);
    return isnormal(glms_mat4_det(local)) ? rgs_transform_from_matrix(local, glms_vec3_one())
                                          : RGS_TRANSFORM_IDENTITY;
}

static mat3s local_axes(const RgsTransform *local)
{
    mat3s axes = glms_quat_mat3(rgs_rotation_normalize(local->rotation));
    for (int i = 0; i < 3; i++)
        axes.col[i] = glms_vec3_scale(axes.col[i], local->scale.raw[i] < 0 ? -1 : 1);
    return axes;
}

mat3s rgs_drive_axes(const RgsPose *pose, RgsId node)
{
    mat3s axes = glms_mat3_identity();
    for (; node; node = rgs_pose_parent(pose, node))
        axes = glms_mat3_mul(local_axes(&rgs_drive_of(pose, node)->driven), axes);
    return axes;
}

// The same turn, seen from the space that `axes` lead to.
static versors carry_turn(mat3s axes, versors turn)
{
    turn.imag = glms_vec3_scale(glms_mat3_mulv(axes, turn.imag), glms_mat3_det(axes) < 0 ? -1 : 1);
    return rgs_rotation_normalize(turn);
}

// From the channels of a joint's FK control to the joint's parent.
static mat4s fk_space(const RgsPose *pose, RgsId joint)
{
    const RgsControl *control = rgs_drive_of(pose, rgs_drive_of(pose, joint)->fk)->control;
    return control->role == RGS_CONTROL_BODY ? control->space
                                             : rgs_transform_to_matrix(&pose->local[rgs_id_slot(joint)]);
}

static mat3s fk_axes(const RgsPose *pose, RgsId joint)
{
    const RgsControl *control = rgs_drive_of(pose, rgs_drive_of(pose, joint)->fk)->control;
    return control->role == RGS_CONTROL_BODY ? rgs_axes_of(control->space)
                                             : local_axes(&pose->local[rgs_id_slot(joint)]);
}

static RgsTransform offset_joint(const RgsPose *pose, RgsId joint)
{
    RgsTransform local = pose->local[rgs_id_slot(joint)];
    const RgsTransform *offset = &pose->local[rgs_id_slot(rgs_drive_of(pose, joint)->fk)];
    if (glms_vec3_norm2(offset->translation) > 0)
        local.translation =
            glms_vec3_add(local.translation, glms_mat4_mulv3(fk_space(pose, joint), offset->translation, 0));
    if (glms_vec3_norm2(offset->rotation.imag) > 0)
        local.rotation = glms_quat_mul(carry_turn(fk_axes(pose, joint), offset->rotation),
                                       rgs_rotation_normalize(local.rotation));
    return local;
}

versors rgs_drive_match_fk(const RgsPose *pose, RgsId joint)
{
    const versors own = rgs_rotation_normalize(pose->local[rgs_id_slot(joint)].rotation);
    return carry_turn(glms_mat3_transpose(fk_axes(pose, joint)),
                      glms_quat_mul(rgs_drive_of(pose, joint)->driven.rotation, glms_quat_conjugate(own)));
}

static mat4s frame_of(const RgsPose *pose, RgsId control)
{
    const RgsDriveNode *entry = rgs_drive_of(pose, control);
    if (entry->hips)
        return glms_mat4_mul(rgs_pose_world(pose, rgs_pose_parent(pose, entry->hips)), entry->control->space);
    const RgsId joint = rgs_pose_parent(pose, control);
    mat4s space = fk_space(pose, joint);
    const vec3s moved = glms_mat4_mulv3(space, entry->driven.translation, 0);
    space.col[3] = glms_vec4(glms_vec3_sub(rgs_drive_of(pose, joint)->driven.translation, moved), 1);
    return glms_mat4_mul(rgs_pose_world(pose, rgs_pose_parent(pose, joint)), space);
}

static void place_node(RgsPose *pose, RgsId node)
{
    RgsDriveNode *entry = rgs_drive_of(pose, node);
    if (entry->control)
        entry->frame = frame_of(pose, node);
    pose->world[rgs_id_slot(node)] =
        glms_mat4_mul(rgs_pose_frame(pose, node), rgs_transform_to_matrix(&entry->driven));
}

void rgs_drive_place(RgsPose *pose, RgsId node)
{
    for (uint32_t i = rgs_drive_of(pose, node)->place; i < rgs_drive_of(pose, node)->after; i++)
        place_node(pose, rgs_ids_at(pose->order, i));
}

// Where the limb's tip is with no control, as the parent of its loose foot sees it.
static vec3s own_tip(const RgsPose *pose, const RgsIkLimb *limb)
{
    vec3s tip = glms_vec3_zero();
    for (RgsId node = limb->end; node != rgs_pose_parent(pose, limb->held);
         node = rgs_pose_parent(pose, node))
        tip = glms_mat4_mulv3(rgs_transform_to_matrix(&pose->local[rgs_id_slot(node)]), tip, 1);
    return tip;
}

static void carry_loose_end(RgsPose *pose, const RgsIkLimb *limb)
{
    const vec3s tip = glms_mat4_mulv3(glms_mat4_inv(rgs_pose_frame(pose, limb->held)),
                                      rgs_pose_position(pose, limb->end), 1);
    vec3s *translation = &rgs_drive_of(pose, limb->held)->driven.translation;
    if (glms_vec3_isvalid(tip))
        *translation = glms_vec3_add(*translation, glms_vec3_sub(tip, own_tip(pose, limb)));
    rgs_drive_place(pose, limb->held);
}

float rgs_drive_weight(const RgsPose *pose, const RgsIkLimb *limb)
{
    return CLAMP(rgs_drive_of(pose, limb->handle)->ik, 0, 1);
}

void rgs_drive_update(RgsPose *pose, bool is_on)
{
    for (uint32_t i = 0; i < pose->order->len; i++) {
        const RgsId node = rgs_ids_at(pose->order, i);
        RgsDriveNode *entry = rgs_drive_of(pose, node);
        entry->driven = is_on && entry->fk         ? offset_joint(pose, node)
                        : !is_on && entry->control ? RGS_TRANSFORM_IDENTITY
                                                   : pose->local[rgs_id_slot(node)];
        place_node(pose, node);
    }
    for (uint32_t i = 0; is_on && i < rgs_drive_limb_count(pose); i++) {
        const RgsIkLimb *limb = rgs_drive_limb(pose, i);
        if (rgs_drive_weight(pose, limb) > 0)
            rgs_drive_reach(pose, limb);
        if (limb->held != limb->end)
            carry_loose_end(pose, limb);
    }
}
