// Where a skeleton's floor is. A file of motion does not say, nor how its feet lie when they are flat, but
// its standing feet show both.
#include "rig/retarget/stance.h"

#include "document/floats.h"

// Shares of a leg's length.
#define HIGHEST_ANKLE 0.25F
#define USUAL_ANKLE 0.09F
#define UNEVEN_FLOOR 0.04F
#define STANDING_SPEED 0.3F // A second.
// Even a sprinter has a foot on the ground for this share of the time.
#define GROUNDED_SHARE 0.15F
// Markers put a flat foot out by up to this. A steeper one is on tiptoe.
#define MOST_PITCH_DEGREES 30.0F

enum {
    FEWEST_STANDING = 3
};

typedef struct FootSeen {
    float time;
    vec3s ankle;
    versors rotation;
    versors toe_rotation;
} FootSeen;

static GArray *floats_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(float));
}

static FootSeen see_foot(const RgsLimbJoints *leg, const RgsTransform *world, float time)
{
    return (FootSeen){time, world[leg->tip].translation, world[leg->end].rotation, world[leg->toe].rotation};
}

static vec3s to_toe(const RgsStance *stance, const RgsLimbJoints *leg, const FootSeen *seen)
{
    return rgs_turn_vector(glms_quat_mul(seen->rotation, stance->grips[leg->end]), leg->foot);
}

// The height that the lower foot's ankle would have if that foot were flat.
static float lower_ankle(const RgsStance *stance, const FootSeen feet[2])
{
    float height = FLT_MAX;
    for (uint32_t side = 0; side < 2; side++) {
        const RgsLimbJoints *leg = rgs_stance_leg(stance, side);
        height =
            fminf(height, feet[side].ankle.y + fminf(to_toe(stance, leg, &feet[side]).y - leg->foot.y, 0));
    }
    return height;
}

static bool stands_still(const RgsStance *stance, const RgsLimbJoints *leg, const FootSeen *now,
                         const FootSeen *before)
{
    return glms_vec3_distance(now->ankle, before->ankle) +
               glms_vec3_distance(to_toe(stance, leg, now), to_toe(stance, leg, before)) <
           STANDING_SPEED * stance->leg * (now->time - before->time);
}

static void note_pitch(GArray *pitches, versors rotation, versors grip)
{
    const vec3s ahead = rgs_turn_vector(glms_quat_mul(rotation, grip), GLMS_ZUP);
    g_array_append_vals(pitches, &(float){90 - rgs_degrees_between(ahead, GLMS_YUP)}, 1);
}

static void level_grip(versors *grip, GArray *pitches)
{
    const float pitch = pitches->len >= FEWEST_STANDING ? rgs_floats_quantile(pitches, 0.5F) : 0;
    if (fabsf(pitch) < MOST_PITCH_DEGREES)
        *grip = glms_quat_mul(*grip, glms_quatv(glm_rad(pitch), GLMS_XUP));
}

// `seen` has both feet for each look. One that never comes as low as the other may be on tiptoe throughout,
// and is left alone. A toe has its own markers, and so its own error.
static void level_foot(RgsStance *stance, uint32_t side, const FootSeen *seen, uint32_t looks)
{
    const RgsLimbJoints *leg = rgs_stance_leg(stance, side);
    g_autoptr(GArray) heights = floats_new();
    for (size_t i = 0; i < looks; i++)
        g_array_append_vals(heights, &(float){fminf(seen[2 * i].ankle.y, seen[2 * i + 1].ankle.y)}, 1);
    const float highest = rgs_floats_quantile(heights, GROUNDED_SHARE) + UNEVEN_FLOOR * stance->leg;
    g_autoptr(GArray) foot_pitches = floats_new();
    g_autoptr(GArray) toe_pitches = floats_new();
    for (size_t i = 1; i < looks && leg->toe; i++) {
        const FootSeen *now = &seen[2 * i + side];
        if (now->ankle.y < highest && stands_still(stance, leg, now, now - 2)) {
            note_pitch(foot_pitches, now->rotation, stance->grips[leg->end]);
            note_pitch(toe_pitches, now->toe_rotation, stance->grips[leg->toe]);
        }
    }
    level_grip(&stance->grips[leg->end], foot_pitches);
    level_grip(&stance->grips[leg->toe], toe_pitches);
}

// Captured floors slope, so this is the middle of the heights at which a foot stands. Feet on a treadmill
// never do, and then the lowest count. A clip that never comes down, such as a swim, keeps its height over
// the origin.
static float floor_seen(const RgsStance *stance, const FootSeen *seen, uint32_t looks)
{
    g_autoptr(GArray) heights = floats_new();
    for (size_t i = 0; i < looks; i++)
        g_array_append_vals(heights, &(float){lower_ankle(stance, &seen[2 * i])}, 1);
    const float low = rgs_floats_quantile(heights, GROUNDED_SHARE);
    g_array_set_size(heights, 0);
    for (size_t i = 1; i < looks; i++) {
        const FootSeen *now = &seen[2 * i];
        const float height = lower_ankle(stance, now);
        if (height < low + 2 * UNEVEN_FLOOR * stance->leg &&
            (stands_still(stance, rgs_stance_leg(stance, 0), now, now - 2) ||
             stands_still(stance, rgs_stance_leg(stance, 1), now + 1, now - 1)))
            g_array_append_val(heights, height);
    }
    const float height = heights->len >= FEWEST_STANDING ? rgs_floats_quantile(heights, 0.5F) : low;
    return height < HIGHEST_ANKLE * stance->leg ? height : USUAL_ANKLE * stance->leg;
}

static void watch_floor(RgsStance *stance, const RgsSourceMotion *motion, bool levels_feet)
{
    const uint32_t stride = rgs_source_motion_stride(motion);
    const uint32_t looks = (motion->times->len - 1) / stride + 1;
    g_autofree RgsTransform *world = g_memdup2(stance->world, stance->skeleton->count * sizeof *world);
    g_autofree FootSeen *seen = g_new0(FootSeen, 2 * (size_t)looks);
    for (uint32_t i = 0; i < looks; i++) {
        const uint32_t frame = i * stride;
        rgs_source_motion_pose(motion, frame, world);
        for (uint32_t side = 0; side < 2; side++)
            seen[2 * i + side] =
                see_foot(rgs_stance_leg(stance, side), world, g_array_index(motion->times, float, frame));
    }
    for (uint32_t side = 0; side < 2 && levels_feet; side++)
        level_foot(stance, side, seen, looks);
    rgs_stance_measure_feet(stance);
    stance->level = floor_seen(stance, seen, looks);
}

void rgs_stance_find_floor(RgsStance *stance, const RgsSourceMotion *motion, bool levels_feet)
{
    stance->level = 0;
    if (!rgs_stance_has_legs(stance))
        return;
    const FootSeen feet[] = {see_foot(rgs_stance_leg(stance, 0), stance->world, 0),
                             see_foot(rgs_stance_leg(stance, 1), stance->world, 0)};
    stance->level = lower_ankle(stance, feet);
    const bool stands = stance->skeleton->is_bound || (!stance->is_posed && stance->level >= 0 &&
                                                       stance->level < HIGHEST_ANKLE * stance->leg);
    stance->is_floor_seen = !stands && motion;
    if (stance->is_floor_seen)
        watch_floor(stance, motion, levels_feet);
    else if (!stands)
        stance->level = USUAL_ANKLE * stance->leg;
}
