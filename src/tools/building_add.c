// Dragging out a room, a floor, a wall or a ceiling.
#include "tools/building_site.h"

static bool find_corner(const RgsSite *site, const RgsAim *aim, vec3s *corner)
{
    if (!rgs_aim_at_height(aim, rgs_stage_workplane(site->stage).height, corner))
        return false;
    corner->x = rgs_snap(corner->x, rgs_site_step(site));
    corner->z = rgs_snap(corner->z, rgs_site_step(site));
    return true;
}

// The cutaway hides them, and whoever builds ceilings needs to know where there are some.
static void outline_ceilings(const RgsSite *site, RgsProposal *proposal)
{
    for (uint32_t i = 0; i < site->layout->len; i++) {
        const RgsSurface *surface = rgs_layout_at(site->layout, i);
        const RgsPatch patch = {surface->world, {.high = surface->size}, .is_faint = true};
        if (rgs_site_has_ceiling(site, surface))
            g_array_append_val(proposal->patches, patch);
    }
}

static bool plan(RgsBuildTool tool, const RgsBuilding *building, GArray *planned)
{
    static const RgsSurfaceKind kinds[] = {[RGS_BUILD_FLOOR] = RGS_SURFACE_FLOOR,
                                           [RGS_BUILD_WALL] = RGS_SURFACE_WALL,
                                           [RGS_BUILD_CEILING] = RGS_SURFACE_CEILING};
    return tool == RGS_BUILD_ROOM ? rgs_layout_add_room(planned, building, NULL)
                                  : rgs_layout_add(planned, kinds[tool], building, NULL);
}

static void propose_drag(const RgsSite *site, RgsProposal *proposal, vec3s from, vec3s to)
{
    const RgsSurface world = {.world = GLMS_MAT4_IDENTITY_INIT};
    const vec3s rise = {{0, site->tool == RGS_BUILD_CEILING ? RGS_STOREY_HEIGHT : 0, 0}};
    const RgsBuilding building = {glms_vec3_add(from, rise), glms_vec3_add(to, rise), RGS_STOREY_HEIGHT,
                                  .is_open = true};
    g_autoptr(GArray) planned = g_array_new(FALSE, FALSE, sizeof(RgsSurface));
    const bool is_possible = plan(site->tool, &building, planned);
    if (!is_possible || site->tool == RGS_BUILD_CEILING)
        rgs_proposal_show(proposal, &world, rgs_extent_between(from, to), !is_possible);
    if (!is_possible) {
        proposal->remark = site->tool == RGS_BUILD_WALL
                               ? "Hold the button down, and drag to the other end."
                               : "Hold the button down, and drag across the grid to the opposite corner.";
        return;
    }
    for (uint32_t i = 0; i < planned->len; i++)
        rgs_proposal_show(proposal, rgs_layout_at(planned, i),
                          (RgsExtent){.high = rgs_layout_at(planned, i)->size}, i == 0);
    const char *name =
        site->tool == RGS_BUILD_ROOM ? "room" : rgs_surface_kind_names[rgs_layout_at(planned, 0)->kind];
    RgsCall *call = rgs_proposal_call(proposal, name);
    rgs_proposal_put_point(call, "from", building.from);
    rgs_proposal_put_point(call, "to", building.to);
    g_autofree char *size = rgs_size_text(rgs_layout_at(planned, 0)->size);
    proposal->words = g_strdup_printf("Let go to build a %s of %s", name, size);
    if (site->tool == RGS_BUILD_CEILING && site->session->toggles[RGS_TOGGLE_CUTAWAY])
        proposal->remark = "The ceiling is built. Switch Cutaway off to see it from above.";
}

void rgs_propose_building(RgsSite *site, RgsProposal *proposal)
{
    vec3s from, to;
    if (site->tool == RGS_BUILD_CEILING)
        outline_ceilings(site, proposal);
    if (!find_corner(site, &site->start, &from) || !find_corner(site, &site->aim, &to))
        return;
    if (site->tool == RGS_BUILD_WALL && !site->aim.modifiers.shift) {
        const int lesser = fabsf(to.x - from.x) < fabsf(to.z - from.z) ? 0 : 2;
        to.raw[lesser] = from.raw[lesser];
    }
    proposal->has_spot = true;
    proposal->spot = to;
    if (site->is_pressed)
        propose_drag(site, proposal, from, to);
}
