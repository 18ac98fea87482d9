// The Level workspace's tools, across the window, and the strip above its viewport.
#include "editor/bar.h"
#include "editor/build_bar.h"
#include "editor/panels.h"

static const RgsBarItem tools[] = {
    {"select-tool", .label = "Select"},
    {"move-tool", .label = "Move"},
    {"rotate-tool", .label = "Rotate"},
    {"scale-tool", .label = "Scale"},
    {0},
    {"room-tool", .label = "Room"},
    {"floor-tool", .label = "Floor"},
    {"wall-tool", .label = "Wall"},
    {"ceiling-tool", .label = "Ceiling"},
    {0},
    {"push-tool", .label = "Push/Pull"},
    {"doorway-tool", .label = "Doorway"},
    {"erase-tool", .label = "Erase"},
    {"paint-tool", .label = "Paint"},
};

static const RgsBarItem jobs[] = {
    {0}, {"link-tool", .label = "Link"}, {"test-tool", .label = "Test"},
    {0}, {"undo", .label = "Undo"},      {"redo", .label = "Redo"},
    {0}, {"save", .label = "Save"},      {"share", .label = "Share…"},
};

static const RgsBarItem views[] = {
    {"snap-to-grid", .label = "Snap"},
    {"grid-menu", "Grid",
     (const char *const[]){"grid-25", "grid-50", "grid-100", "grid-200", "grid-400", NULL}},
    {"on-surfaces", .label = "On Surfaces"},
    {"turn-left", .label = "Turn"},
    {0},
    {"perspective-view", .label = "3D"},
    {"top-view", .label = "Top"},
    {"fly", .label = "Fly"},
    {"frame", .label = "Frame"},
};

static const RgsBarItem piece_jobs[] = {
    {"duplicate-pieces", .label = "Duplicate"},
    {"group-pieces", .label = "Group"},
    {"ungroup-pieces", .label = "Ungroup"},
    {"delete-pieces", .label = "Delete"},
};

GtkWidget *rgs_piece_bar_new(void)
{
    GtkWidget *bar = rgs_bar_new("piece-bar", piece_jobs, G_N_ELEMENTS(piece_jobs));
    gtk_box_set_homogeneous(GTK_BOX(bar), TRUE);
    return bar;
}

GtkWidget *rgs_level_tool_bar_new(RgsEditor *editor)
{
    GtkWidget *bar = rgs_bar_new("level-tools", tools, G_N_ELEMENTS(tools));
    gtk_box_append(GTK_BOX(bar), rgs_paint_button_new(editor));
    rgs_bar_append(bar, jobs, G_N_ELEMENTS(jobs));
    return rgs_bar_scroller_new(bar);
}

GtkWidget *rgs_level_view_bar_new(RgsEditor *editor)
{
    GtkWidget *bar = rgs_bar_new("view-bar", views, G_N_ELEMENTS(views));
    rgs_bar_append(bar, (const RgsBarItem[]){{0}, {"cutaway", .label = "Cutaway"}}, 2);
    gtk_box_append(GTK_BOX(bar), rgs_storey_control_new(editor));
    return rgs_bar_scroller_new(bar);
}
