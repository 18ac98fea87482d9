// The strip above the viewport: its tools, its views and what it shows.
#include "editor/bar.h"
#include "editor/panels.h"

static const RgsBarItem items[] = {
    {"select-tool", .label = "Select"},
    {"move-tool", .label = "Move"},
    {"rotate-tool", .label = "Rotate"},
    {"scale-tool", .label = "Scale"},
    {0},
    {"world-space", .label = "World"},
    {"snap", .label = "Snap"},
    {"key-all", .label = "Key"},
    {0},
    {"perspective-view", .label = "Persp"},
    {"front-view", .label = "Front"},
    {"side-view", .label = "Side"},
    {"top-view", .label = "Top"},
    {"frame", .label = "Frame"},
    {0},
    {"bones", .label = "Bones"},
    {"trail", .label = "Trail"},
    {"show-menu", "Show", (const char *const[]){"root-path", "grid", "follow", "frame-all", NULL}},
    {"shading-menu", "Shading",
     (const char *const[]){"pbr-shading", "blinn-phong-shading", "unlit-shading", "toon-shading",
                           "file-shading", "choose-shader", "show-calibration", NULL}},
    {"node-menu", "Nodes", (const char *const[]){"add-node", "duplicate-nodes", "delete-nodes", NULL}},
};

GtkWidget *rgs_view_bar_new(void)
{
    return rgs_bar_scroller_new(rgs_bar_new("view-bar", items, G_N_ELEMENTS(items)));
}
