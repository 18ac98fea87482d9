#include "tools/pointer_picks.h"

#include "tools/level_picking.h"
#include "tools/picking.h"

RgsGizmo rgs_grab_gizmo(const RgsStage *stage, RgsGrab grab)
{
    return grab.point < 0 ? rgs_stage_gizmo(stage) : rgs_stage_point_gizmo(stage, grab.point);
}

// Points are drawn last, so they come first.
RgsGrab rgs_grab_at(const RgsStage *stage, vec2s pixel)
{
    RgsGizmo gizmo;
    for (int point = 0; (gizmo = rgs_stage_point_gizmo(stage, point)).point.object; point++) {
        const RgsHandle handle = rgs_gizmo_handle_at(&gizmo, pixel);
        if (handle)
            return (RgsGrab){handle, point};
    }
    gizmo = rgs_stage_gizmo(stage);
    return (RgsGrab){rgs_gizmo_handle_at(&gizmo, pixel), -1};
}

RgsGrab rgs_grab_piece_at(const RgsSession *session, RgsStage *stage, vec2s pixel)
{
    const RgsGizmo gizmo = rgs_stage_gizmo(stage);
    if (!gizmo.is_in_level || gizmo.tool != RGS_TOOL_MOVE)
        return (RgsGrab){RGS_HANDLE_NONE, -1};
    const RgsDrawList *list = rgs_stage_shown(stage);
    const RgsNode *node = rgs_node_get(session->document, rgs_pick_at(list, &gizmo.lens, pixel));
    while (node && rgs_ids_find(session->selection, node->object.id) < 0)
        node = rgs_node_get(session->document, node->parent);
    return (RgsGrab){node ? RGS_HANDLE_VIEW : RGS_HANDLE_NONE, -1};
}

void rgs_grabs_draw(const RgsStage *stage, RgsDrawList *list, RgsGrab lit)
{
    RgsGizmo gizmo = rgs_stage_gizmo(stage);
    rgs_gizmo_draw(&gizmo, list, lit.point < 0 ? lit.handle : RGS_HANDLE_NONE);
    for (int point = 0; (gizmo = rgs_stage_point_gizmo(stage, point)).point.object; point++)
        rgs_gizmo_draw(&gizmo, list, lit.point == point ? lit.handle : RGS_HANDLE_NONE);
}

// A click goes through a gizmo to a bone, since the next joint often lies under an arrow; but a handle that
// was clicked does not lose the selection to the mesh or the void behind it.
void rgs_select_at(RgsSession *session, RgsStage *stage, vec2s pixel, RgsHandle handle, RgsSelectMode mode)
{
    const RgsLens lens = rgs_stage_lens(stage);
    const bool is_on_handle = handle && handle != RGS_HANDLE_BALL;
    g_autoptr(GArray) no_items = g_array_new(FALSE, FALSE, sizeof(RgsDrawItem));
    RgsDrawList list = *rgs_stage_shown(stage);
    list.items = is_on_handle ? no_items : list.items;
    RgsId node = rgs_pick_at(&list, &lens, pixel);
    if (session->toggles[RGS_TOGGLE_LEVEL])
        node = rgs_level_selectable(session, rgs_level_piece_of(session->document, node),
                                    mode == RGS_SELECT_REPLACE);
    if (node || !is_on_handle)
        rgs_selection_change(session, &node, 1, mode);
}

void rgs_select_within(RgsSession *session, RgsStage *stage, vec2s from, vec2s to, RgsSelectMode mode)
{
    const RgsLens lens = rgs_stage_lens(stage);
    const RgsDrawList *list = rgs_stage_shown(stage);
    g_autoptr(GArray) nodes = session->toggles[RGS_TOGGLE_LEVEL]
                                  ? rgs_level_pick_within(session, list, &lens, from, to)
                                  : rgs_pick_within(list, &lens, from, to);
    rgs_selection_change(session, (const RgsId *)nodes->data, nodes->len, mode);
}
