// Selecting through the outliner, whose rows are drawn and so cannot be found as widgets.
#include "ui_private.h"

#include "document/names.h"
#include "editor/outliner_rows.h"

graphene_point_t ui_outliner_row(int row)
{
    graphene_point_t point = ui_point("outliner-rows", 0.8F, 0);
    point.y += ((float)row + 0.5F) * RGS_OUTLINER_ROW_HEIGHT;
    return point;
}

void ui_select(const char *name, bool adds)
{
    RgsSession *session = ui_editor()->session;
    g_autoptr(RgsOutline) outline = rgs_outline_new(session);
    rgs_outline_set_filter(outline, name);
    const int row = rgs_outline_find(outline, rgs_names_first(session->document, RGS_KIND_NODE, name));
    g_assert_cmpint(row, >=, 0);
    ui_fill("outliner-filter", name);
    ui_click_at(ui_outliner_row(row), Button1, adds ? "ctrl" : NULL);
}
