// Cutting doorways, painting and erasing with the pointer.
#include "tools/building_site.h"

// A click gives the usual width, and a drag any.
static RgsDoorway aim_doorway(const RgsSite *site)
{
    const float length = site->grabbed.surface->size.x, step = fminf(rgs_site_step(site), 1);
    const float from = glm_clamp(rgs_snap(site->grabbed.point.x, step), 0, length);
    const float to = glm_clamp(rgs_snap(rgs_site_point_on_grabbed(site).x, step), 0, length);
    if (site->has_moved && fabsf(to - from) >= RGS_SURFACE_SMALLEST)
        return (RgsDoorway){fminf(from, to), fmaxf(from, to), (float)RGS_DOORWAY_HEIGHT};
    const float half = fminf(RGS_DOORWAY_WIDTH, length) / 2, middle = glm_clamp(from, half, length - half);
    return (RgsDoorway){middle - half, middle + half, (float)RGS_DOORWAY_HEIGHT};
}

void rgs_propose_doorway(RgsSite *site, RgsProposal *proposal)
{
    const RgsSurface *wall = site->grabbed.surface;
    if (!wall || wall->kind != RGS_SURFACE_WALL || wall->size.x < RGS_SURFACE_SMALLEST)
        return;
    const int met = site->has_moved ? -1 : rgs_surface_doorway_at(wall, site->grabbed.point.x);
    const RgsDoorway doorway = met >= 0 ? wall->doorways[met] : aim_doorway(site);
    const float width = rgs_surface_round(doorway.end - doorway.start);
    rgs_proposal_show(proposal, wall,
                      (RgsExtent){{{doorway.start, 0, 0}}, {{doorway.end, doorway.height, 0}}}, met < 0);
    RgsCall *call = rgs_proposal_call(proposal, "doorway");
    rgs_proposal_put_point(call, "at",
                           glms_mat4_mulv3(wall->world, (vec3s){{doorway.start + width / 2, 0, 0}}, 1));
    if (met >= 0) {
        rgs_call_put(call, "fill", NULL);
        proposal->words = g_strdup("Click to fill this doorway in");
        proposal->is_removal = true;
        return;
    }
    rgs_call_put_number(call, "width", fmaxf(width, 0.11F));
    g_autofree char *size = rgs_size_text((vec3s){{width, 0, 0}});
    proposal->words = site->has_moved ? g_strdup_printf("Let go to cut a doorway %s wide", size) : NULL;
}

enum {
    FRONT,
    BACK,
    BOTH
};

// Of a lowered wall, the side that counts is the one that faces away.
static RgsStroke stroke_at(const RgsSiteHit *hit)
{
    const bool is_on_face = fabsf(hit->point.z) > RGS_WALL_THICKNESS / 2 - RGS_SURFACE_TOLERANCE;
    const bool is_one_side = hit->surface->kind == RGS_SURFACE_WALL && is_on_face && !hit->is_lowered;
    return (RgsStroke){hit->index, !is_one_side ? BOTH : hit->point.z > 0 ? FRONT : BACK};
}

static void add_stroke(GArray *strokes, RgsStroke stroke)
{
    for (uint32_t i = 0; i < strokes->len; i++) {
        if (g_array_index(strokes, RgsStroke, i).index == stroke.index &&
            g_array_index(strokes, RgsStroke, i).side == stroke.side)
            return;
    }
    g_array_append_val(strokes, stroke);
}

void rgs_propose_paint(RgsSite *site, RgsProposal *proposal)
{
    const RgsSiteHit hit = site->has_moved ? rgs_site_hit(site, &site->aim) : site->grabbed;
    // A drag from wall to wall crosses the floor, which it should leave alone.
    if (hit.surface &&
        (site->strokes->len == 0 ||
         hit.surface->kind ==
             rgs_layout_at(site->layout, g_array_index(site->strokes, RgsStroke, 0).index)->kind))
        add_stroke(site->strokes, stroke_at(&hit));
    const char *material = rgs_building_paint(site->session);
    RgsCall *calls[BOTH + 1] = {NULL};
    for (uint32_t i = 0; i < site->strokes->len; i++) {
        const RgsStroke stroke = g_array_index(site->strokes, RgsStroke, i);
        const RgsSurface *surface = rgs_layout_at(site->layout, stroke.index);
        rgs_proposal_show(proposal, surface, (RgsExtent){.high = surface->size}, false);
        if (!calls[stroke.side]) {
            RgsCall *call = calls[stroke.side] = rgs_proposal_call(proposal, "paint");
            rgs_call_put(call, "material", material);
            rgs_call_put(call, "side", rgs_call_argument(call, "side", NULL)->choices[stroke.side]);
        }
        rgs_call_put_object(calls[stroke.side], "node", site->session->document, surface->node);
        if (rgs_stage_cut_of(site->stage, surface->node) == RGS_CUT_HIDDEN)
            proposal->remark = "The ceiling is painted. Switch Cutaway off to see it from above.";
    }
    if (site->has_moved && site->strokes->len > 0)
        proposal->words = g_strdup_printf("Let go to paint with %s", material);
}

// The cells of the grid that the drag has touched; on a wall, from its foot to its top.
static RgsExtent dragged_cells(const RgsSite *site)
{
    const RgsSurface *surface = site->grabbed.surface;
    const float step = rgs_site_step(site);
    RgsExtent cells = rgs_extent_between(site->grabbed.point, rgs_site_point_on_grabbed(site));
    for (int axis = 0; axis < 3; axis++) {
        const bool is_dragged = axis == 0 || (axis == 2 && surface->kind != RGS_SURFACE_WALL);
        cells.low.raw[axis] = is_dragged ? floorf(cells.low.raw[axis] / step) * step : 0;
        cells.high.raw[axis] =
            is_dragged ? ceilf(cells.high.raw[axis] / step) * step : surface->size.raw[axis];
    }
    return cells;
}

void rgs_propose_erasure(RgsSite *site, RgsProposal *proposal)
{
    const RgsSurface *surface = site->grabbed.surface;
    if (!surface)
        return;
    const RgsExtent extent = site->has_moved ? dragged_cells(site) : (RgsExtent){.high = surface->size};
    proposal->is_removal = true;
    rgs_proposal_show(proposal, surface, extent, site->has_moved);
    RgsCall *call = rgs_proposal_call(proposal, "erase");
    rgs_call_put_object(call, "node", site->session->document, surface->node);
    if (!site->has_moved)
        return;
    rgs_proposal_put_point(call, "from", glms_mat4_mulv3(surface->world, extent.low, 1));
    rgs_proposal_put_point(call, "to", glms_mat4_mulv3(surface->world, extent.high, 1));
    g_autofree char *size = rgs_size_text(glms_vec3_sub(extent.high, extent.low));
    proposal->words =
        g_strdup_printf("Let go to erase %s of %s", size, rgs_surface_kind_names[surface->kind]);
}
