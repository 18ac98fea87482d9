// Pushing and pulling with the pointer.
#include "tools/building_site.h"

// How near to a wall's end or top it is grabbed there, in metres.
static const float edge_reach = 0.35F;

static bool is_free_end(const RgsSite *site, float place)
{
    g_autoptr(GArray) others = g_array_copy(site->layout);
    rgs_layout_at(others, site->grabbed.index)->is_erased = true;
    return rgs_layout_wall_at(others,
                              glms_mat4_mulv3(site->grabbed.surface->world, (vec3s){{place, 0, 0}}, 1)) < 0;
}

static RgsSurfaceSide side_of_wall(const RgsSite *site)
{
    const vec3s point = site->grabbed.point, size = site->grabbed.surface->size;
    if (point.x < edge_reach && is_free_end(site, 0))
        return RGS_SURFACE_LEFT;
    if (point.x > size.x - edge_reach && is_free_end(site, size.x))
        return RGS_SURFACE_RIGHT;
    // From straight above, the top is all there is to grab, and height cannot be seen.
    const bool is_top =
        point.y > size.y - edge_reach && !site->grabbed.is_lowered && site->start.lens.camera.pitch < 75;
    return is_top ? RGS_SURFACE_TOP : RGS_SURFACE_FACE;
}

static RgsSurfaceSide grabbed_side(const RgsSite *site)
{
    if (site->grabbed.surface->kind == RGS_SURFACE_WALL)
        return side_of_wall(site);
    const vec3s point = site->grabbed.point, rest = glms_vec3_sub(site->grabbed.surface->size, point);
    if (fminf(point.x, rest.x) < fminf(point.z, rest.z))
        return point.x < rest.x ? RGS_SURFACE_LEFT : RGS_SURFACE_RIGHT;
    return point.z < rest.z ? RGS_SURFACE_BACK : RGS_SURFACE_FRONT;
}

// How far along `way` from the grabbed point the pointer has gone.
static float measure_drag(const RgsSite *site, vec3s way)
{
    const mat4s world = site->grabbed.surface->world;
    const RgsRay ray = rgs_lens_ray(&site->aim.lens, site->aim.pixel);
    const vec3s along = glms_mat4_mulv3(world, way, 0),
                grabbed = glms_mat4_mulv3(world, site->grabbed.point, 1);
    vec3s level;
    if (way.y == 0 && fabsf(ray.direction.y) > 0.2F && rgs_aim_at_height(&site->aim, grabbed.y, &level))
        return glms_vec3_dot(glms_vec3_sub(level, grabbed), along) / glms_vec3_norm2(along);
    const vec3s across = glms_vec3_muladds(ray.direction, -glms_vec3_dot(along, ray.direction), along);
    return glms_vec3_dot(glms_vec3_sub(ray.origin, grabbed), across) / fmaxf(glms_vec3_norm2(across), 0.01F);
}

// Only what reaches the way of the side has a say, and in a large level that is little. The grabbed
// surface comes first.
static GArray *gather_near(const RgsSite *site, RgsExtent edge, vec3s way, float distance)
{
    const mat4s world = site->grabbed.surface->world;
    const vec3s normal = glms_mat4_mulv3(world, way, 0), origin = glms_mat4_mulv3(world, edge.low, 1);
    GArray *near =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(RgsSurface)), site->grabbed.surface, 1);
    for (uint32_t i = 0; i < site->layout->len; i++) {
        const RgsSurface *surface = rgs_layout_at(site->layout, i);
        const float first = glms_vec3_dot(glms_vec3_sub(glms_vec3(surface->world.col[3]), origin), normal);
        const float second = first + glms_vec3_dot(glms_mat4_mulv3(surface->world, surface->size, 0), normal);
        if (i != site->grabbed.index && fminf(first, second) < fmaxf(distance, 0) + edge_reach &&
            fmaxf(first, second) > fminf(distance, 0) - edge_reach)
            g_array_append_vals(near, surface, 1);
    }
    return near;
}

// The layout after as many of `*count` steps as are possible, which it sets.
static GArray *push_far(GArray *layout, RgsSurfaceSide side, float step, int *count)
{
    GArray *best = g_array_copy(layout);
    int possible = 0;
    for (int tried = *count, impossible = *count; tried != possible;
         tried = possible + (impossible - possible) / 2) {
        g_autoptr(GArray) pushed = g_array_copy(layout);
        if (rgs_layout_push(pushed, 0, side, (float)tried * step, NULL)) {
            possible = tried;
            g_array_unref(best);
            best = g_steal_pointer(&pushed);
        } else {
            impossible = tried;
        }
    }
    *count = possible;
    return best;
}

static void propose_drag(const RgsSite *site, RgsProposal *proposal, RgsSurfaceSide side, RgsExtent edge,
                         vec3s way)
{
    const float step = way.y != 0 ? fminf(rgs_site_step(site), 0.5F) : rgs_site_step(site);
    const float wanted = glm_clamp(measure_drag(site, way), -RGS_SURFACE_LARGEST, RGS_SURFACE_LARGEST);
    int count = (int)lroundf(wanted / step);
    g_autoptr(GArray) near = gather_near(site, edge, way, (float)count * step);
    g_autoptr(GArray) pushed = push_far(near, side, step, &count);
    if (count == 0)
        return;
    bool is_measured = false;
    for (uint32_t i = pushed->len; i-- > 0;) {
        const RgsSurface *surface = rgs_layout_at(pushed, i);
        if (!surface->is_changed || surface->is_erased || (i > 0 && surface->kind == RGS_SURFACE_CEILING))
            continue;
        const bool measures = surface->kind == RGS_SURFACE_FLOOR || (i == 0 && !is_measured);
        rgs_proposal_show(proposal, surface, (RgsExtent){.high = surface->size}, measures);
        is_measured |= measures;
    }
    const float distance = rgs_surface_round((float)count * step);
    RgsCall *call = rgs_proposal_call(proposal, "push");
    rgs_call_put_object(call, "node", site->session->document, site->grabbed.surface->node);
    rgs_call_put(call, "side", rgs_surface_side_names[side]);
    rgs_call_put_number(call, "by", distance);
    g_autofree char *size = rgs_size_text((vec3s){{fabsf(distance), 0, 0}});
    g_free(proposal->words);
    proposal->words = g_strdup_printf("Let go to move it by %s", size);
}

void rgs_propose_push(RgsSite *site, RgsProposal *proposal)
{
    const RgsSurface *surface = site->grabbed.surface;
    if (!surface)
        return;
    const RgsSurfaceSide side = grabbed_side(site);
    const vec3s way = rgs_surface_side_direction(surface->kind, side);
    const RgsExtent edge = {
        glms_vec3_mul(surface->size, glms_vec3_maxv(way, glms_vec3_zero())),
        glms_vec3_muladd(surface->size, glms_vec3_minv(way, glms_vec3_zero()), surface->size)};
    proposal->words =
        g_strdup(side == RGS_SURFACE_FACE            ? "Drag to move this wall. Its room stretches with it"
                 : side == RGS_SURFACE_TOP           ? "Drag up or down to change the height"
                 : surface->kind == RGS_SURFACE_WALL ? "Drag to make this wall longer or shorter"
                                                     : "Drag to move the marked edge");
    if (site->has_moved)
        propose_drag(site, proposal, side, edge, way);
    if (proposal->calls->len > 0)
        return;
    const vec3s inward = glms_vec3_scale(way, side == RGS_SURFACE_FACE ? 0 : -edge_reach);
    rgs_proposal_show(proposal, surface,
                      (RgsExtent){glms_vec3_minv(edge.low, glms_vec3_add(edge.low, inward)),
                                  glms_vec3_maxv(edge.high, glms_vec3_add(edge.high, inward))},
                      false);
}
