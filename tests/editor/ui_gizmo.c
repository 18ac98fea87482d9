#include "ui_gizmo.h"

#include "ui_private.h"

graphene_point_t ui_in_viewport(vec2s pixel)
{
    const graphene_point_t corner = ui_bounds("viewport").origin;
    return (graphene_point_t){roundf(corner.x + pixel.x), roundf(corner.y + pixel.y)};
}

void ui_start_lifting(float pixels)
{
    const RgsGizmo gizmo = rgs_stage_gizmo(ui_editor()->stage);
    const graphene_point_t from =
        ui_in_viewport(rgs_gizmo_pixel(&gizmo, glms_vec3_scale(gizmo.axes[1], 0.8F)));
    ui_move(from);
    ui_hold(1);
    ui_move((graphene_point_t){from.x, from.y - pixels / 2});
    ui_move((graphene_point_t){from.x, from.y - pixels});
}
