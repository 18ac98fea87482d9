// The library's items. Only the tiles in view are drawn, so only their files are read.
#include "editor/library_parts.h"

#include "editor/input.h"
#include "editor/widgets.h"

enum {
    DEAD_PIXELS = 6 // A click may slip this far.
};

typedef struct Grid {
    RgsLibraryPanel *panel;
    GtkAdjustment *scroll;
    GtkWidget *hint;
    GtkWidget *bar;    // It keeps its room while there is nothing to scroll.
    bool may_blend;    // A press on a tile has not yet become a drag.
    bool seeks_chosen; // It is to be brought into view once the grid has a size.
} Grid;

static Grid *grid_of(const RgsLibraryPanel *panel)
{
    return rgs_widget_state(panel->grid);
}

static int columns_of(const Grid *grid)
{
    return MAX(gtk_widget_get_width(grid->panel->grid) / RGS_TILE_WIDTH, 1);
}

static int top_of(const Grid *grid, int index)
{
    return index / columns_of(grid) * RGS_TILE_HEIGHT;
}

static void draw(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cairo, G_GNUC_UNUSED int width, int height,
                 void *data)
{
    const Grid *grid = data;
    const RgsShelf *shelf = grid->panel->shelf;
    const int top = (int)gtk_adjustment_get_value(grid->scroll);
    const int chosen = rgs_shelf_chosen_index(shelf);
    for (int i = top / RGS_TILE_HEIGHT * columns_of(grid);
         i < (int)shelf->shown->len && top_of(grid, i) < top + height; i++) {
        cairo_save(cairo);
        cairo_translate(cairo, i % columns_of(grid) * RGS_TILE_WIDTH, top_of(grid, i) - top);
        rgs_library_tile_draw(grid->panel, cairo, shelf->shown->pdata[i], i == chosen);
        cairo_restore(cairo);
    }
}

static void fit_scroll(Grid *grid)
{
    const int height = gtk_widget_get_height(grid->panel->grid);
    const int length = top_of(grid, (int)grid->panel->shelf->shown->len + columns_of(grid) - 1);
    gtk_adjustment_configure(grid->scroll, gtk_adjustment_get_value(grid->scroll), 0, MAX(length, height),
                             RGS_TILE_HEIGHT / 2.0, height, height);
    gtk_widget_set_opacity(grid->bar, length > height);
    const int top = top_of(grid, MAX(rgs_shelf_chosen_index(grid->panel->shelf), 0));
    if (grid->seeks_chosen && height > 0)
        gtk_adjustment_clamp_page(grid->scroll, top, top + RGS_TILE_HEIGHT);
    grid->seeks_chosen &= height == 0;
}

void rgs_library_grid_scroll_to_chosen(const RgsLibraryPanel *panel)
{
    grid_of(panel)->seeks_chosen = true;
    fit_scroll(grid_of(panel));
}

static const char *hint_for(const RgsShelf *shelf)
{
    if (shelf->failure)
        return shelf->failure;
    if (shelf->search[0])
        return "No item here matches the search.";
    return rgs_library_is_trashed(shelf->folder)
               ? "The trash is empty."
               : "Nothing is stored here yet. Pose the character, and press Store Pose.";
}

void rgs_library_grid_show(const RgsLibraryPanel *panel)
{
    Grid *grid = grid_of(panel);
    g_object_set(grid->hint, "label", hint_for(panel->shelf), "visible", panel->shelf->shown->len == 0, NULL);
    fit_scroll(grid);
    gtk_widget_queue_draw(panel->grid);
}

static const RgsEntry *entry_at(const Grid *grid, double x, double y)
{
    const GPtrArray *shown = grid->panel->shelf->shown;
    const int column = (int)x / RGS_TILE_WIDTH;
    const guint index =
        (guint)((int)(y + gtk_adjustment_get_value(grid->scroll)) / RGS_TILE_HEIGHT * columns_of(grid) +
                column);
    return column < columns_of(grid) && index < shown->len ? shown->pdata[index] : NULL;
}

static void press(GtkGestureSingle *click, int count, double x, double y, Grid *grid)
{
    RgsLibraryPanel *panel = grid->panel;
    const RgsEntry *entry = entry_at(grid, x, y);
    const bool was_chosen = entry == rgs_shelf_chosen(panel->shelf);
    const guint button = gtk_gesture_single_get_current_button(click);
    if (panel->applying)
        return;
    gtk_widget_grab_focus(panel->grid);
    rgs_shelf_choose(panel->shelf, entry ? entry->file : NULL);
    rgs_library_panel_show(panel);
    grid->may_blend = entry && button != GDK_BUTTON_SECONDARY;
    if (button == GDK_BUTTON_SECONDARY)
        (entry ? rgs_library_item_menu_show : rgs_library_folder_menu_show)(panel, panel->grid, x, y);
    else if (entry && was_chosen && count == 2)
        rgs_library_apply(panel);
}

static void drag(Grid *grid, double across)
{
    if (grid->may_blend && across > DEAD_PIXELS) {
        grid->may_blend = false;
        rgs_library_blend_begin(grid->panel);
    }
    rgs_library_blend_to(grid->panel, (int)round(across * 100 / RGS_BLEND_PIXELS));
}

static gboolean tell(const Grid *grid, int x, int y, G_GNUC_UNUSED gboolean by_keyboard, GtkTooltip *tooltip)
{
    const RgsEntry *entry = grid->panel->applying ? NULL : entry_at(grid, x, y);
    g_autofree char *text =
        entry ? g_strconcat(entry->name, "\nDouble-click to apply it, or drag to the right to blend it in.",
                            NULL)
              : NULL;
    gtk_tooltip_set_text(tooltip, text);
    return entry != NULL;
}

static void take_input(Grid *grid, GtkWidget *area)
{
    GtkEventController *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", 0, NULL);
    GtkEventController *dragging = g_object_new(GTK_TYPE_GESTURE_DRAG, "button", 0, NULL);
    g_signal_connect(click, "pressed", G_CALLBACK(press), grid);
    g_signal_connect_swapped(dragging, "drag-update", G_CALLBACK(drag), grid);
    g_signal_connect_swapped(dragging, "drag-end", G_CALLBACK(rgs_library_blend_end), grid->panel);
    g_signal_connect_swapped(dragging, "cancel", G_CALLBACK(rgs_library_blend_cancel), grid->panel);
    g_signal_connect_swapped(area, "query-tooltip", G_CALLBACK(tell), grid);
    gtk_widget_add_controller(area, click);
    gtk_widget_add_controller(area, dragging);
}

GtkWidget *rgs_library_grid_new(RgsLibraryPanel *panel)
{
    GtkWidget *area = panel->grid =
        g_object_new(GTK_TYPE_DRAWING_AREA, "name", "library-grid", "hexpand", TRUE, "focusable", TRUE,
                     "has-tooltip", TRUE, "content-width", RGS_TILE_WIDTH, NULL);
    Grid *grid = rgs_widget_new_state(area, sizeof *grid);
    *grid =
        (Grid){panel, gtk_adjustment_new(0, 0, 0, 0, 0, 0), .hint = rgs_paragraph_new(NULL, "dim-label", 70)};
    g_object_set(grid->hint, "name", "library-hint", "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER,
                 "can-target", FALSE, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, grid, NULL);
    g_signal_connect_swapped(area, "resize", G_CALLBACK(fit_scroll), grid);
    rgs_input_scroll_with(area, grid->scroll, RGS_TILE_HEIGHT / 2);
    take_input(grid, area);
    grid->bar = gtk_scrollbar_new(GTK_ORIENTATION_VERTICAL, grid->scroll);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", area, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), grid->hint);
    return rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "library-items", overlay, grid->bar, NULL);
}
