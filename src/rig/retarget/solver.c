#include "rig/retarget/solver.h"

#include "rig/retarget/footprints.h"

#include <string.h>

#define SAME_SCALE 1e-3F

float rgs_stance_scale(const RgsStance *source, const RgsStance *target)
{
    const float scale = target->leg / source->leg;
    return fabsf(scale - 1) < SAME_SCALE || rgs_stance_has_legs(source) != rgs_stance_has_legs(target)
               ? 1
               : scale;
}

vec3s rgs_solver_point(const RgsSolver *solver, vec3s point)
{
    point.y -= solver->source->level;
    point = glms_vec3_scale(point, solver->scale);
    point.y += solver->target->level;
    return point;
}

static versors twist_bearing(const RgsSolver *solver, uint32_t node)
{
    const RgsLed *led = &solver->leds[node];
    const versors roll =
        rgs_turn_about(rgs_turn_within(solver->bearings[led->from], solver->bearings[led->to]),
                       rgs_limb_axis(solver->target->roles[node].limb));
    return glms_quat_mul(solver->bearings[led->from], rgs_rotation_slerp(RGS_NO_TURN, roll, led->share));
}

void rgs_solver_turn(const RgsSolver *solver, uint32_t top)
{
    const RgsStance *target = solver->target;
    const RgsSkeletonNode *nodes = target->skeleton->nodes;
    for (uint32_t i = MAX(top, 1); i < nodes[top].after; i++) {
        solver->world[i] = rgs_place_under(&solver->world[nodes[i].parent], &target->local[i]);
        if (solver->leds[i].lead == RGS_LEAD_TWIST)
            solver->bearings[i] = twist_bearing(solver, i);
        if (solver->leds[i].lead)
            solver->world[i].rotation =
                glms_quat_mul(solver->bearings[i], glms_quat_conjugate(target->grips[i]));
    }
}

void rgs_solver_shift(const RgsSolver *solver, uint32_t top, vec3s offset)
{
    for (uint32_t i = top; i < solver->target->skeleton->nodes[top].after; i++)
        solver->world[i].translation = glms_vec3_add(solver->world[i].translation, offset);
}

static void move_to(const RgsSolver *solver, uint32_t node, vec3s from, vec3s to)
{
    if (solver->leds[node].is_placed)
        rgs_solver_shift(solver, node, glms_vec3_sub(to, from));
}

static vec3s travel_of(const RgsSolver *solver, uint32_t node)
{
    const uint32_t partner = solver->mapping->sources[node];
    const vec3s home = solver->source->is_posed ? GLMS_VEC3_ZERO : solver->source->world[partner].translation;
    return glms_vec3_muladds(glms_vec3_sub(solver->seen[partner].translation, home), solver->scale,
                             solver->target->world[node].translation);
}

static void place_body(const RgsSolver *solver)
{
    const RgsStance *target = solver->target;
    move_to(solver, target->root, solver->world[target->root].translation, travel_of(solver, target->root));
    if (rgs_stance_has_legs(solver->source) && rgs_stance_has_legs(target))
        move_to(solver, target->hips, rgs_stance_pelvis(target, solver->world),
                rgs_solver_point(solver, rgs_stance_pelvis(solver->source, solver->seen)));
    else
        move_to(solver, target->hips, solver->world[target->hips].translation,
                travel_of(solver, target->hips));
}

static void place_loose_ends(const RgsSolver *solver)
{
    const RgsStance *target = solver->target;
    for (const RgsLimbJoints *limb = target->limbs; limb < target->limbs + RGS_MOST_LIMBS; limb++) {
        if (limb->tip == limb->end)
            continue;
        const versors turn = glms_quat_mul(solver->world[limb->end].rotation,
                                           glms_quat_conjugate(target->world[limb->end].rotation));
        move_to(solver, limb->end, solver->world[limb->end].translation,
                glms_vec3_add(solver->world[limb->tip].translation,
                              rgs_turn_vector(turn, rgs_place_step(target->world, limb->tip, limb->end))));
    }
}

static void follow(const RgsSolver *solver, const RgsSourceMotion *motion, uint32_t frame)
{
    rgs_source_motion_pose(motion, frame, solver->seen);
    rgs_solver_find_bearings(solver);
    rgs_solver_turn(solver, 0);
    place_body(solver);
}

static RgsFootprints trace_feet(const RgsSolver *solver, const RgsSourceMotion *motion, bool turns_hips)
{
    RgsFootprints prints = rgs_footprints_make(solver, motion->times, turns_hips);
    if (prints.legs == 0)
        return prints;
    for (uint32_t frame = 0; frame < prints.frames; frame++) {
        follow(solver, motion, frame);
        rgs_footprints_note(&prints, solver, frame);
    }
    rgs_footprints_find_ground(&prints, solver->source->is_floor_seen);
    rgs_footprints_find_tweaks(&prints);
    return prints;
}

// By node; NULL for what gets no keys.
typedef struct Frames {
    float *translations;
    float *rotations;
} Frames;

static void record(const RgsSolver *solver, const Frames *frames, size_t frame)
{
    const RgsSkeleton *skeleton = solver->target->skeleton;
    for (uint32_t i = 1; i < skeleton->count; i++) {
        if (!frames[i].rotations)
            continue;
        const RgsTransform local =
            rgs_place_within(&solver->world[skeleton->nodes[i].parent], &solver->world[i]);
        memcpy(frames[i].rotations + frame * 4, local.rotation.raw, sizeof local.rotation.raw);
        if (frames[i].translations)
            memcpy(frames[i].translations + frame * 3, local.translation.raw, sizeof local.translation.raw);
    }
}

// A joint that rests in a pose is keyed back to the stance, which the others were worked out from.
static void add_tracks(const RgsSolver *solver, const Frames *frames, const RgsSourceMotion *motion,
                       GArray *tracks)
{
    g_autoptr(GBytes) times = g_bytes_new(motion->times->data, motion->times->len * sizeof(float));
    const RgsTimeRange range = rgs_clip_range(motion->clip);
    for (uint32_t i = 1; i < solver->target->skeleton->count; i++) {
        const RgsSkeletonNode *node = &solver->target->skeleton->nodes[i];
        const RgsTransform *stood = &solver->target->local[i];
        if (frames[i].translations)
            rgs_tracks_add_frames(tracks, node->id, RGS_PROPERTY_TRANSLATION, times, frames[i].translations);
        else if (glms_vec3_distance(stood->translation, node->rest.translation) >
                 1e-3F * glms_vec3_norm(node->rest.translation) + 1e-5F)
            rgs_tracks_add_still(tracks, node->id, RGS_PROPERTY_TRANSLATION, range, 3,
                                 stood->translation.raw);
        if (frames[i].rotations)
            rgs_tracks_add_frames(tracks, node->id, RGS_PROPERTY_ROTATION, times, frames[i].rotations);
        else if (rgs_rotation_angle(stood->rotation, node->rest.rotation) > 0.01F)
            rgs_tracks_add_still(tracks, node->id, RGS_PROPERTY_ROTATION, range, 4, stood->rotation.raw);
    }
}

void rgs_solve(const RgsMapping *mapping, const RgsStance *source, const RgsStance *target,
               const RgsSourceMotion *motion, bool turns_hips, GArray *tracks)
{
    const uint32_t count = target->skeleton->count;
    g_autofree RgsLed *leds = g_new0(RgsLed, count);
    g_autofree RgsTransform *seen = g_memdup2(source->world, source->skeleton->count * sizeof *seen);
    g_autofree RgsTransform *world = g_memdup2(target->world, count * sizeof *world);
    g_autofree versors *bearings = g_new0(versors, count);
    const RgsSolver solver = {mapping, source, target, rgs_stance_scale(source, target),
                              leds,    seen,   world,  bearings};
    rgs_solver_find_leads(&solver);
    g_auto(RgsFootprints) prints = trace_feet(&solver, motion, turns_hips);
    g_autofree Frames *frames = g_new0(Frames, count);
    const size_t length = motion->times->len;
    for (uint32_t i = 1; i < count; i++)
        frames[i] = (Frames){leds[i].is_placed ? g_new(float, length * 3) : NULL,
                             leds[i].lead || leds[i].is_placed ? g_new(float, length * 4) : NULL};
    for (uint32_t frame = 0; frame < length; frame++) {
        follow(&solver, motion, frame);
        rgs_footprints_apply(&prints, &solver, frame);
        place_loose_ends(&solver);
        record(&solver, frames, frame);
    }
    add_tracks(&solver, frames, motion, tracks);
}
