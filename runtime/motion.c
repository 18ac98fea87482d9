// Root motion. An animation's path gives a frame M(t) = translate(position) · turn · translate(−home). The
// object moves as M does, and the pose is carried by the inverse of M, so the two together are the clip.
#include "runtime/grid.h"
#include "runtime/pose.h"

// In doubles, since a step is a small difference of places that may be far away.
typedef struct Frame {
    double position[3];
    double turn;
} Frame;

static void turn_vector(double vector[3], uint32_t axis, double angle)
{
    if (angle == 0)
        return;
    double *first = &vector[(axis + 1) % 3], *second = &vector[(axis + 2) % 3];
    const double cosine = cos(angle), sine = sin(angle), held = *first;
    *first = cosine * held - sine * *second;
    *second = sine * held + cosine * *second;
}

// A reflection reverses a turn, unless the plane lies across its axis, or there is no plane.
static double sense_of_turn(const RgsAnimation *animation, uint32_t flags)
{
    if (!(flags & RGS_MOTION_TURN))
        return 0;
    const float *normal = animation->rig->header.plane, along = normal[animation->file->turn_axis];
    const float whole = rgs_vector_dot(rgs_vector_at(normal), rgs_vector_at(normal));
    return (flags & RGS_MIRRORED) && 2 * along * along < whole ? -1 : 1;
}

static void reflect(const float plane[4], double point[3])
{
    const double distance = plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2] - plane[3];
    for (int axis = 0; axis < 3; axis++)
        point[axis] -= 2 * distance * plane[axis];
}

static void keep_flagged_axes(const RgsAnimation *animation, uint32_t flags, double offset[3])
{
    const uint32_t turn_axis = animation->file->turn_axis;
    const uint32_t across = 7U & ~(1U << turn_axis);
    const bool depends_on_heading = (flags & across) != 0 && (flags & across) != across;
    const double heading =
        depends_on_heading ? sense_of_turn(animation, flags) * animation->waypoints[0].turn : 0;
    turn_vector(offset, turn_axis, -heading);
    for (uint32_t axis = 0; axis < 3; axis++)
        offset[axis] = flags & 1U << axis ? offset[axis] : 0;
    turn_vector(offset, turn_axis, heading);
}

// The position is measured from home.
static Frame frame_at(const RgsAnimation *animation, RgsMoment moment, uint32_t flags)
{
    const RgsFileWaypoint *from = &animation->waypoints[moment.frame], *to = from + 1;
    const double share = moment.share;
    Frame frame = {.turn = sense_of_turn(animation, flags) * ((1 - share) * from->turn + share * to->turn)};
    for (int axis = 0; axis < 3; axis++)
        frame.position[axis] = (1 - share) * from->position[axis] + share * to->position[axis];
    if (flags & RGS_MIRRORED)
        reflect(animation->rig->header.plane, frame.position);
    for (int axis = 0; axis < 3; axis++)
        frame.position[axis] -= animation->file->home[axis];
    keep_flagged_axes(animation, flags, frame.position);
    return frame;
}

// The duration is the last waypoint itself, whatever the rate's rounding says, so that loops join exactly.
static Frame frame_at_time(const RgsAnimation *animation, float time, uint32_t flags)
{
    const RgsMoment last = {animation->path.file.frame_count - 2, 1};
    const bool has_ended = time >= animation->file->duration;
    return frame_at(animation, has_ended ? last : rgs_grid_find(&animation->path, time), flags);
}

// Where `frame` is after `loops` whole cycles. A cycle is a screw motion, whose powers have a closed form.
static Frame after_loops(const RgsAnimation *animation, Frame frame, double loops, uint32_t flags)
{
    const uint32_t axis = animation->file->turn_axis;
    const Frame start = frame_at_time(animation, 0, flags);
    const Frame end = frame_at_time(animation, animation->file->duration, flags);
    const double turn = remainder(end.turn - start.turn, RGS_WHOLE_TURN);
    const double chord = turn == 0 ? loops : sin(loops * turn / 2) / sin(turn / 2);
    double stride[3];
    for (uint32_t i = 0; i < 3; i++) {
        stride[i] = (end.position[i] - start.position[i]) * (i == axis ? loops : chord);
        frame.position[i] -= start.position[i];
    }
    turn_vector(stride, axis, (loops - 1) * turn / 2);
    turn_vector(frame.position, axis, loops * turn);
    for (uint32_t i = 0; i < 3; i++)
        frame.position[i] += start.position[i] + stride[i];
    frame.turn += loops * (end.turn - start.turn);
    return frame;
}

RgsStatus rgs_animation_motion(const RgsAnimation *animation, float from, float to, int64_t loops,
                               uint32_t flags, RgsMotion *motion)
{
    const RgsStatus status = isfinite(to) ? rgs_check_playing(animation, from, flags) : RGS_NOT_FINITE;
    if (status != RGS_OK)
        return status;
    *motion = (RgsMotion){0};
    if (!animation->waypoints)
        return RGS_OK;
    const RgsFileAnimation *file = animation->file;
    const Frame before = frame_at_time(animation, from, flags);
    Frame after = frame_at_time(animation, to, flags);
    if (loops != 0)
        after = after_loops(animation, after, (double)loops, flags);
    // The character turns about home, and the object about its origin.
    double swung[3] = {file->home[0], file->home[1], file->home[2]};
    turn_vector(swung, file->turn_axis, after.turn - before.turn);
    for (int axis = 0; axis < 3; axis++)
        after.position[axis] -= before.position[axis];
    turn_vector(after.position, file->turn_axis, -before.turn);
    for (int axis = 0; axis < 3; axis++)
        motion->translation[axis] = (float)(after.position[axis] + (file->home[axis] - swung[axis]));
    motion->turn[file->turn_axis] = (float)(after.turn - before.turn);
    return RGS_OK;
}

RgsAnchorSpace rgs_anchor_space(const RgsAnimation *animation, const RgsLocalPose *pose)
{
    const RgsFileAnimation *file = animation->file;
    const RgsMatrix parent = rgs_joint_model(pose, pose->rig->parents[animation->anchors[0]]);
    const RgsInverse inverse = rgs_matrix_invert(&parent);
    const RgsVector home = rgs_vector_subtract(rgs_vector_at(file->home), rgs_vector_at(parent.columns[3]));
    const RgsVector axis =
        rgs_inverse_direction(&inverse, rgs_vector_at(rgs_identity.columns[file->turn_axis]));
    return (RgsAnchorSpace){inverse, rgs_inverse_direction(&inverse, home),
                            rgs_vector_scale(rgs_vector_normalize(axis), inverse.handedness)};
}

void rgs_motion_remove(const RgsAnimation *animation, float time, uint32_t flags, RgsLocalPose *pose)
{
    if (!animation->waypoints)
        return;
    const RgsFileAnimation *file = animation->file;
    const Frame frame = frame_at_time(animation, time, flags);
    RgsAnchorSpace moving;
    const RgsAnchorSpace *space = &moving;
    if (animation->spaces)
        space = &animation->spaces[(flags & RGS_MIRRORED) != 0];
    else
        moving = rgs_anchor_space(animation, pose);
    const RgsVector offset = {(float)frame.position[0], (float)frame.position[1], (float)frame.position[2]};
    const RgsVector pivot = rgs_vector_add(space->home, rgs_inverse_direction(&space->inverse, offset));
    float back[4] = {0, 0, 0, 1};
    if (frame.turn != 0 && space->inverse.handedness != 0)
        rgs_quaternion_about(space->axis, (float)-frame.turn, back);
    for (uint32_t i = 0; i < file->anchor_count; i++) {
        float *first = pose->floats + rgs_place_of(animation->anchors[i], RGS_TRANSLATION_ROW);
        float joint[RGS_SCALE_ROW], *rotation = joint + RGS_ROTATION_ROW;
        rgs_gather(first, RGS_SCALE_ROW, joint);
        const RgsVector arm = rgs_vector_subtract(rgs_vector_at(joint), pivot);
        rgs_vector_store(rgs_vector_add(space->home, rgs_vector_rotate(arm, back)), joint);
        rgs_quaternion_multiply(back, rotation, rotation);
        rgs_scatter(joint, RGS_SCALE_ROW, first);
    }
}

static void turn_to_rotation(RgsVector turn, float rotation[4])
{
    rgs_quaternion_about(rgs_vector_wide_normalize(turn), (float)rgs_vector_wide_length(turn), rotation);
}

RgsMatrix rgs_motion_to_matrix(const RgsMotion *motion)
{
    RgsJointTransform transform = {.scale = {1, 1, 1}};
    rgs_vector_store(rgs_vector_at(motion->translation), transform.translation);
    turn_to_rotation(rgs_vector_at(motion->turn), transform.rotation);
    return rgs_joint_transform_to_matrix(&transform);
}

void rgs_motion_apply(const RgsMotion *motion, RgsJointTransform *object)
{
    const float *scale = object->scale;
    float step[3], turn[3], rotation[4];
    for (int axis = 0; axis < 3; axis++) {
        step[axis] = motion->translation[axis] * scale[axis];
        // An object that is reflected across a turn's axis turns the other way.
        turn[axis] = motion->turn[axis] * copysignf(1, scale[(axis + 1) % 3] * scale[(axis + 2) % 3]);
    }
    const RgsVector moved = rgs_vector_rotate(rgs_vector_at(step), object->rotation);
    rgs_vector_store(rgs_vector_add(rgs_vector_at(object->translation), moved), object->translation);
    turn_to_rotation(rgs_vector_at(turn), rotation);
    rgs_quaternion_multiply(object->rotation, rotation, object->rotation);
    rgs_quaternion_normalize(object->rotation);
}
