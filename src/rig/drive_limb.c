// Two-bone IK that starts from the FK pose, and gives exactly that pose while the handle and pole agree with
// it. The runtime's solver takes the hinge from the pose alone, which a straight or overstretched limb gets
// wrong.
#include "rig/drive.h"

// Between these sines of half its bend, a limb's own plane takes over from the one that it was rigged with.
#define STRAIGHT_SINE 0.09F
#define BENT_SINE 0.25F

enum {
    MOST_PASSES = 8 // More than one is needed only where bones are scaled unevenly.
};

// A limb in the world.
typedef struct Shape {
    vec3s start;
    vec3s axis;    // Towards its end.
    vec3s forward; // Square to the axis.
    vec3s offset;  // From the axis to the middle joint.
    float along;   // How far along the axis that is.
    float span;
} Shape;

static vec3s square_to(vec3s vector, vec3s axis)
{
    return glms_vec3_muladds(axis, -glms_vec3_dot(vector, axis), vector);
}

static vec3s unit_or(vec3s vector, vec3s fallback)
{
    const float length = glms_vec3_norm(vector);
    return length > 1e-12F ? glms_vec3_divs(vector, length) : fallback;
}

// Twice, since what is left of a vector along the axis is mostly rounding.
static vec3s unit_square_to(vec3s vector, vec3s axis, vec3s fallback)
{
    const vec3s across = square_to(unit_or(vector, axis), axis);
    return glms_vec3_norm(across) > 1e-4F ? glms_vec3_normalize(square_to(across, axis)) : fallback;
}

static vec3s any_square_to(vec3s axis)
{
    return glms_vec3_normalize(square_to(glms_mat3_identity().col[fabsf(axis.z) < 0.8F ? 2 : 1], axis));
}

static Shape measure(const RgsPose *pose, const RgsIkLimb *limb)
{
    Shape shape = {.start = rgs_pose_position(pose, limb->upper)};
    const vec3s middle = glms_vec3_sub(rgs_pose_position(pose, limb->middle), shape.start);
    const vec3s end = glms_vec3_sub(rgs_pose_position(pose, limb->end), shape.start);
    shape.span = glms_vec3_norm(end);
    shape.axis = unit_or(end, (vec3s){{0, -1, 0}});
    shape.along = glms_vec3_dot(middle, shape.axis);
    shape.offset = square_to(middle, shape.axis);
    const vec3s bend = glms_mat4_mulv3(rgs_pose_world(pose, limb->upper),
                                       rgs_drive_of(pose, limb->handle)->control->bend, 0);
    const vec3s rigged = unit_square_to(bend, shape.axis, any_square_to(shape.axis));
    const vec3s own = unit_square_to(shape.offset, shape.axis, rigged);
    const float sine = glms_vec3_norm(shape.offset) / fmaxf(glms_vec3_norm(middle), FLT_MIN);
    shape.forward = unit_square_to(
        glms_vec3_lerp(rigged, own, glm_smoothstep(STRAIGHT_SINE, BENT_SINE, sine)), shape.axis, own);
    return shape;
}

vec3s rgs_drive_pole_place(const RgsPose *pose, const RgsIkLimb *limb)
{
    const Shape shape = measure(pose, limb);
    const float bulge = glms_vec3_norm(shape.offset);
    const float length = hypotf(shape.along, bulge) + hypotf(shape.span - shape.along, bulge);
    return glms_vec3_muladds(shape.forward, bulge + 0.6F * length,
                             glms_vec3_muladds(shape.axis, shape.along, shape.start));
}

static mat3s basis_of(const Shape *shape)
{
    return (mat3s){.col = {shape->axis, shape->forward, glms_vec3_cross(shape->axis, shape->forward)}};
}

// A nearly straight knee moves a thousand times as far as its foot, so rounding must not change the span.
static float span_for(const Shape *now, float wanted)
{
    const float noise = 2e-5F * now->span + 1e-6F * glms_vec3_norm(now->start);
    const float change = wanted - now->span;
    return now->span + copysignf(fmaxf(fabsf(change) - noise, 0), change);
}

static Shape plan(const RgsPose *pose, const RgsIkLimb *limb, const Shape *now)
{
    const vec3s target = glms_vec3_sub(rgs_pose_position(pose, limb->handle), now->start);
    Shape shape = {now->start, .axis = unit_or(target, now->axis)};
    const vec3s kept = unit_square_to(now->forward, shape.axis, any_square_to(shape.axis));
    shape.forward =
        limb->pole
            ? unit_square_to(glms_vec3_sub(rgs_pose_position(pose, limb->pole), now->start), shape.axis, kept)
            : kept;
    const double bulge = glms_vec3_norm(now->offset);
    const double upper = hypot(now->along, bulge), lower = hypot((double)now->span - now->along, bulge);
    const double span =
        fmin(fmax(span_for(now, glms_vec3_norm(target)), fabs(upper - lower) + 1e-3 * upper), upper + lower);
    const double along = (upper * upper - lower * lower + span * span) / (2 * span);
    const float radius = (float)sqrt(fmax(upper * upper - along * along, 0));
    // What a nearly straight limb has off its plane stays with it, and counts for less the more it bends.
    vec3s aside = glms_mat3_mulv(glms_mat3_transpose(basis_of(now)), now->offset);
    aside.x = 0;
    aside.y += radius - (float)bulge;
    shape.offset = glms_vec3_scale(unit_or(glms_mat3_mulv(basis_of(&shape), aside), shape.forward), radius);
    shape.along = (float)along;
    shape.span = (float)span;
    return shape;
}

static versors rotation_of(mat3s axes, vec3s signs)
{
    return rgs_transform_from_matrix(rgs_matrix_of_axes(axes), signs).rotation;
}

static void orient(RgsPose *pose, RgsId joint, mat3s axes)
{
    RgsTransform *driven = &rgs_drive_of(pose, joint)->driven;
    const mat3s parent = rgs_drive_axes(pose, rgs_pose_parent(pose, joint));
    driven->rotation = rotation_of(glms_mat3_mul(glms_mat3_transpose(parent), axes), driven->scale);
    rgs_drive_place(pose, joint);
}

// The shortest turn of `joint` that puts `child` in line with `place`.
static void aim(RgsPose *pose, RgsId joint, RgsId child, vec3s place)
{
    const mat3s to_parent = glms_mat3_inv(glms_mat4_pick3(rgs_pose_frame(pose, joint)));
    const vec3s start = rgs_pose_position(pose, joint);
    const vec3s from = glms_mat3_mulv(to_parent, glms_vec3_sub(rgs_pose_position(pose, child), start));
    const vec3s to = glms_mat3_mulv(to_parent, glms_vec3_sub(place, start));
    const vec3s cross = glms_vec3_cross(from, to);
    const float rest = glms_vec3_norm(from) * glms_vec3_norm(to) + glms_vec3_dot(from, to);
    if (!glms_vec3_isvalid(cross) || !isfinite(rest))
        return;
    versors *rotation = &rgs_drive_of(pose, joint)->driven.rotation;
    *rotation = rgs_rotation_normalize(
        glms_quat_mul(rgs_rotation_normalize((versors){{cross.x, cross.y, cross.z, rest}}), *rotation));
    rgs_drive_place(pose, joint);
}

// False if the end did not arrive where it was planned.
static bool solve(RgsPose *pose, const RgsIkLimb *limb)
{
    const Shape now = measure(pose, limb);
    const Shape wanted = plan(pose, limb, &now);
    const mat3s turn = glms_mat3_mul(basis_of(&wanted), glms_mat3_transpose(basis_of(&now)));
    const vec3s middle =
        glms_vec3_muladds(wanted.axis, wanted.along, glms_vec3_add(now.start, wanted.offset));
    const vec3s end = glms_vec3_muladds(wanted.axis, wanted.span, now.start);
    if (!glms_vec3_isvalid(middle) || !glms_vec3_isvalid(end))
        return true;
    orient(pose, limb->upper, glms_mat3_mul(turn, rgs_drive_axes(pose, limb->upper)));
    aim(pose, limb->upper, limb->middle, middle);
    aim(pose, limb->middle, limb->end, end);
    return glms_vec3_distance(rgs_pose_position(pose, limb->end), end) < 1e-4F * wanted.span;
}

static mat3s handle_axes(const RgsPose *pose, const RgsIkLimb *limb)
{
    return glms_mat3_mul(rgs_drive_axes(pose, rgs_pose_parent(pose, limb->hips)),
                         rgs_axes_of(rgs_drive_of(pose, limb->handle)->control->space));
}

void rgs_drive_reach(RgsPose *pose, const RgsIkLimb *limb)
{
    const RgsId joints[] = {limb->upper, limb->middle, limb->held};
    versors before[G_N_ELEMENTS(joints)];
    for (size_t i = 0; i < G_N_ELEMENTS(joints); i++)
        before[i] = rgs_drive_of(pose, joints[i])->driven.rotation;
    for (int pass = 1; !solve(pose, limb) && pass < MOST_PASSES;)
        pass++;
    const mat3s turn =
        glms_quat_mat3(rgs_rotation_normalize(rgs_drive_of(pose, limb->handle)->driven.rotation));
    orient(pose, limb->held, glms_mat3_mul(glms_mat3_mul(handle_axes(pose, limb), turn), limb->grip));
    const float weight = rgs_drive_weight(pose, limb);
    if (weight == 1)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(joints); i++) {
        versors *rotation = &rgs_drive_of(pose, joints[i])->driven.rotation;
        *rotation = rgs_rotation_slerp(before[i], *rotation, weight);
    }
    rgs_drive_place(pose, limb->upper);
}

RgsTransform rgs_drive_match_handle(const RgsPose *pose, const RgsIkLimb *limb)
{
    const mat3s axes = glms_mat3_mul(rgs_drive_axes(pose, limb->held), glms_mat3_transpose(limb->grip));
    const mat4s to_frame = glms_mat4_inv(rgs_pose_frame(pose, limb->handle));
    return (RgsTransform){
        glms_mat4_mulv3(to_frame, rgs_pose_position(pose, limb->end), 1),
        rotation_of(glms_mat3_mul(glms_mat3_transpose(handle_axes(pose, limb)), axes), glms_vec3_one()),
        glms_vec3_one()};
}
