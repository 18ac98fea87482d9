#include "tools/mounting.h"

// Between a ceiling's node, which is at the height of the next floor, and its underside.
static const float ceiling_depth = 0.2F;

// 1 if the eye is in front of the wall, and -1 if behind.
static float side_of_eye(const RgsSite *site, const RgsSurface *wall)
{
    const vec3s eye = rgs_camera_eye(&site->aim.lens.camera);
    return glms_mat4_mulv3(glms_mat4_inv(wall->world), eye, 1).z < 0 ? -1 : 1;
}

// `own` is in the wall's space. The piece's +Z, or its top if it is tipped over, points out of that side.
static RgsMounting fixed_to(const RgsSurface *wall, vec3s own, float side, float tip)
{
    const vec3s out = glms_vec3_scale(glms_vec3(wall->world.col[2]), side);
    const float turn = fmodf(rgs_snap(glm_deg(atan2f(out.x, out.z)), 0.125F) + 360, 360);
    return (RgsMounting){glms_mat4_mulv3(wall->world, own, 1), {{tip, turn, 0}}, .is_on_wall = true};
}

// The nearest place that keeps `margin` from both ends, or else the middle.
static float keep_within(float place, float start, float end, float margin)
{
    return end - start > 2 * margin ? glm_clamp(place, start + margin, end - margin) : (start + end) / 2;
}

static float on_grid(const RgsSite *site, float place)
{
    return rgs_snap(place, fminf(rgs_site_step(site), 1));
}

// The wall under the pointer, or else the one that the piece would stand in.
static RgsSiteHit find_wall(RgsSite *site, vec3s loose)
{
    site->tool = RGS_BUILD_DOORWAY;
    const RgsSiteHit hit = rgs_site_hit(site, &site->aim);
    if (hit.surface && hit.surface->kind == RGS_SURFACE_WALL)
        return hit;
    const int index = rgs_layout_wall_at(site->layout, loose);
    const RgsSurface *wall = index >= 0 ? rgs_layout_at(site->layout, (uint32_t)index) : NULL;
    return (RgsSiteHit){wall, .point = wall ? glms_mat4_mulv3(glms_mat4_inv(wall->world), loose, 1) : loose};
}

static RgsMounting in_doorway(RgsSite *site, RgsMounting loose)
{
    const float half = RGS_DOORWAY_WIDTH / 2.0F;
    const RgsSiteHit hit = find_wall(site, loose.spot);
    const RgsSurface *wall = hit.surface;
    if (!wall)
        return loose;
    const float place = keep_within(on_grid(site, hit.point.x), 0, wall->size.x, half);
    // One that a new doorway would run into is what is meant.
    int met = rgs_surface_doorway_at(wall, hit.point.x);
    for (uint32_t i = 0; met < 0 && i < wall->doorway_count; i++) {
        if (wall->doorways[i].start < place + half && wall->doorways[i].end > place - half)
            met = (int)i;
    }
    const float along =
        met < 0 ? place : keep_within(place, wall->doorways[met].start, wall->doorways[met].end, half);
    RgsMounting mounting = fixed_to(wall, (vec3s){{along, 0, 0}}, side_of_eye(site, wall), 0);
    mounting.needs_doorway = met < 0;
    return mounting;
}

static RgsMounting on_wall(const RgsSite *site, RgsBounds bounds, RgsMounting loose)
{
    const RgsSiteHit hit = rgs_site_hit(site, &site->aim);
    const RgsSurface *wall = hit.surface;
    if (!wall || wall->kind != RGS_SURFACE_WALL || hit.is_lowered)
        return loose;
    const float side = side_of_eye(site, wall), step = fminf(rgs_site_step(site), 0.5F);
    const vec3s half = glms_vec3_scale(glms_vec3_sub(bounds.high, bounds.low), 0.5F);
    const vec3s own = {{keep_within(on_grid(site, hit.point.x), 0, wall->size.x, half.x),
                        keep_within(rgs_snap(hit.point.y, step), 0, wall->size.y - ceiling_depth, half.z),
                        side * (RGS_WALL_THICKNESS / 2 - bounds.low.y)}};
    return fixed_to(wall, own, side, 90);
}

// The cutaway hides ceilings, so the pointer is aimed at the floor. With none above, it hangs as high as one.
static RgsMounting under_ceiling(const RgsSite *site, RgsBounds bounds, RgsMounting loose)
{
    const float floor = rgs_stage_workplane(site->stage).height;
    float lowest = INFINITY;
    for (uint32_t i = 0; i < site->layout->len; i++) {
        const RgsSurface *surface = rgs_layout_at(site->layout, i);
        if (surface->kind != RGS_SURFACE_CEILING || surface->world.col[3].y < floor + ceiling_depth)
            continue;
        const vec3s own = glms_mat4_mulv3(glms_mat4_inv(surface->world), loose.spot, 1);
        if (own.x >= 0 && own.x <= surface->size.x && own.z >= 0 && own.z <= surface->size.z)
            lowest = fminf(lowest, surface->world.col[3].y);
    }
    if (loose.spot.y + bounds.low.y < floor + RGS_SURFACE_SMALLEST)
        loose.spot.y =
            (isfinite(lowest) ? lowest : floor + RGS_STOREY_HEIGHT) - ceiling_depth - bounds.high.y;
    return loose;
}

RgsMounting rgs_mounting_find(RgsSite site, RgsMount mount, RgsBounds bounds, RgsMounting loose)
{
    switch (mount) {
    case RGS_MOUNT_DOORWAY:
        return in_doorway(&site, loose);
    case RGS_MOUNT_WALL:
        return on_wall(&site, bounds, loose);
    case RGS_MOUNT_CEILING:
        return under_ceiling(&site, bounds, loose);
    default:
        return loose;
    }
}
