// What the source's feet stand on. It moves, in a clip that walks on the spot, and it rises and falls in a
// capture whose floor was not level.
#include "rig/retarget/footprints.h"

#include "document/floats.h"
#include "rig/retarget/squares.h"

// In lengths of a leg, and seconds. A foot is on the floor below the first height, and on something else
// above the second.
#define GROUNDED_HEIGHT 0.06F
#define RAISED_HEIGHT 0.1F
#define STANDING_SPEED 0.15F
#define STEPPING_SPEED 0.5F
#define JITTER_TIME 0.03F // A speed is taken over at least this, as captures tremble.
// Any point of a foot that goes faster than this frees all of it, by a share of the excess.
#define FLURRY_SPEED 6.0F
#define FLURRY_SHARE 0.3F
#define SETTLING_TIME 0.1F // Over which the floor's height is averaged.
#define LEVEL_SAY 0.003F   // Of a level floor, against a standing foot's 1.

static RgsContact *contact_at(const RgsFootprints *prints, uint32_t contact, uint32_t frame)
{
    return &rgs_footprint(prints, contact / RGS_CONTACTS, frame)->contacts[contact % RGS_CONTACTS];
}

// The lowest heel or ball, counted through all legs.
static uint32_t support_on(const RgsFootprints *prints, uint32_t frame)
{
    uint32_t lowest = 0;
    for (uint32_t i = 1; i < prints->legs * RGS_CONTACTS; i++) {
        if (i % RGS_CONTACTS != RGS_EDGE &&
            contact_at(prints, i, frame)->height < contact_at(prints, lowest, frame)->height)
            lowest = i;
    }
    return lowest;
}

static vec3s velocity_to(const RgsFootprints *prints, uint32_t contact, uint32_t frame)
{
    uint32_t from = frame - 1;
    uint32_t to = frame;
    float time = rgs_footprints_time_to(prints, frame);
    while (time < JITTER_TIME && from > 0 && to + 1 < prints->frames)
        time += rgs_footprints_time_to(prints, from--) + rgs_footprints_time_to(prints, ++to);
    return glms_vec3_divs(
        glms_vec3_sub(contact_at(prints, contact, to)->mark, contact_at(prints, contact, from)->mark), time);
}

static vec3s find_treadmill(const RgsFootprints *prints)
{
    g_autoptr(GArray) lefts = g_array_new(FALSE, FALSE, sizeof(float));
    g_autoptr(GArray) aheads = g_array_new(FALSE, FALSE, sizeof(float));
    for (uint32_t frame = 1; frame < prints->frames; frame++) {
        const uint32_t support = support_on(prints, frame);
        const vec3s velocity = velocity_to(prints, support, frame);
        if (contact_at(prints, support, frame)->height < GROUNDED_HEIGHT) {
            g_array_append_val(lefts, velocity.x);
            g_array_append_val(aheads, velocity.z);
        }
    }
    return lefts->len ? (vec3s){{rgs_floats_quantile(lefts, 0.5F), 0, rgs_floats_quantile(aheads, 0.5F)}}
                      : GLMS_VEC3_ZERO;
}

// A marker that flips throws a foot to and fro. It gets nowhere, but holding it would throw the body about.
static float flurry_on(const RgsFootprints *prints, uint32_t leg, uint32_t frame)
{
    const float time = rgs_footprints_time_to(prints, frame);
    float way = 0;
    for (uint32_t i = leg * RGS_CONTACTS; i < (leg + 1) * RGS_CONTACTS; i++)
        way = fmaxf(way, glms_vec3_distance(contact_at(prints, i, frame - 1)->mark,
                                            contact_at(prints, i, frame)->mark));
    return time > RGS_BRIEFEST_TIME ? FLURRY_SHARE * (way / time - FLURRY_SPEED) : 0;
}

// A clip may walk on the spot for only a part of it, so the lesser speed counts.
static void find_speeds(const RgsFootprints *prints)
{
    const vec3s treadmill = find_treadmill(prints);
    for (uint32_t frame = 1; frame < prints->frames; frame++) {
        for (uint32_t i = 0; i < prints->legs * RGS_CONTACTS; i++) {
            const vec3s velocity = velocity_to(prints, i, frame);
            const float speed = fminf(glms_vec3_norm(velocity), glms_vec3_distance(velocity, treadmill));
            contact_at(prints, i, frame)->speed = fmaxf(speed, flurry_on(prints, i / RGS_CONTACTS, frame));
        }
    }
}

static void lower_marks(const RgsFootprints *prints, uint32_t frame, float height)
{
    for (uint32_t i = 0; i < prints->legs * RGS_CONTACTS; i++) {
        contact_at(prints, i, frame)->mark.y -= height;
        contact_at(prints, i, frame)->height -= height;
    }
}

// The floor is a smooth line through the heights at which the lowest foot stands.
static void level_floor(const RgsFootprints *prints)
{
    g_auto(RgsSquares) floor = rgs_squares_make(prints->frames, 1);
    for (uint32_t frame = 1; frame < prints->frames; frame++) {
        const RgsContact *support = contact_at(prints, support_on(prints, frame), frame);
        const float time = rgs_footprints_time_to(prints, frame);
        const float say = (1 - glm_smoothstep(GROUNDED_HEIGHT, RAISED_HEIGHT, support->height)) *
                          (1 - glm_smoothstep(STANDING_SPEED, STEPPING_SPEED, support->speed));
        rgs_squares_wish(&floor, &(RgsTerm){frame, 1}, 1, support->height, say * time);
        rgs_squares_wish(&floor, &(RgsTerm){frame, 1}, 1, 0, LEVEL_SAY * time);
        rgs_squares_wish(&floor, (RgsTerm[]){{frame - 1, -1}, {frame, 1}}, 2, 0,
                         glm_pow2(SETTLING_TIME) / time);
    }
    if (!rgs_squares_solve(&floor))
        return;
    for (uint32_t frame = 0; frame < prints->frames; frame++)
        lower_marks(prints, frame, (float)floor.values[frame]);
}

void rgs_footprints_find_ground(const RgsFootprints *prints, bool is_uneven)
{
    find_speeds(prints);
    if (is_uneven && prints->frames > 1)
        level_floor(prints);
}
