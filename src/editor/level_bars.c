// The Level workspace's tools, across the window, and the strip above its viewport.
#include "editor/bar.h"
#include "editor/panels.h"

static const RgsBarItem tools[] = {
    {"select-tool", .label = "Select"},
    {"move-tool", .label = "Move"},
    {"rotate-tool", .label = "Rotate"},
    {"scale-tool", .label = "Scale"},
    {0},
    {"undo", .label = "Undo"},
    {"redo", .label = "Redo"},
};

static const RgsBarItem views[] = {
    {"snap-to-grid", .label = "Snap"},
    {"grid-menu", "Grid",
     (const char *const[]){"grid-25", "grid-50", "grid-100", "grid-200", "grid-400", NULL}},
    {0},
    {"perspective-view", .label = "3D"},
    {"top-view", .label = "Top"},
    {"frame", .label = "Frame"},
};

GtkWidget *rgs_level_tool_bar_new(G_GNUC_UNUSED RgsEditor *editor)
{
    return rgs_bar_scroller_new(rgs_bar_new("level-tools", tools, G_N_ELEMENTS(tools)));
}

GtkWidget *rgs_level_view_bar_new(G_GNUC_UNUSED RgsEditor *editor)
{
    return rgs_bar_scroller_new(rgs_bar_new("view-bar", views, G_N_ELEMENTS(views)));
}
