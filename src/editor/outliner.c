#include "editor/outliner.h"

#include "document/names.h"
#include "editor/input.h"
#include "editor/panels.h"
#include "editor/widgets.h"
#include "tools/selection.h"

#include <math.h>

RgsOutlinerView rgs_outliner_view(const RgsOutliner *outliner)
{
    return (RgsOutlinerView){outliner->session, rgs_outline_rows(outliner->outline), outliner->area,
                             gtk_adjustment_get_value(outliner->scroll)};
}

static void reveal_lead(const RgsOutliner *outliner)
{
    const int row = rgs_outline_find(outliner->outline, rgs_selection_lead(outliner->session));
    if (row < 0)
        return;
    const double page = gtk_adjustment_get_page_size(outliner->scroll);
    const double centred = (row + 0.5) * RGS_OUTLINER_ROW_HEIGHT - page / 2;
    // A row from far off comes to the middle, among its parents and children. A near one only comes in sight.
    if (fabs(centred - gtk_adjustment_get_value(outliner->scroll)) > page / 2 + 2 * RGS_OUTLINER_ROW_HEIGHT)
        gtk_adjustment_set_value(outliner->scroll, centred);
    else
        gtk_adjustment_clamp_page(outliner->scroll, row * RGS_OUTLINER_ROW_HEIGHT,
                                  (row + 1) * RGS_OUTLINER_ROW_HEIGHT);
}

static gboolean update(GtkWidget *area, G_GNUC_UNUSED GdkFrameClock *clock, void *data)
{
    RgsOutliner *outliner = data;
    const double page = gtk_widget_get_height(area);
    const double height = rgs_outline_rows(outliner->outline)->len * RGS_OUTLINER_ROW_HEIGHT;
    gtk_adjustment_configure(outliner->scroll, gtk_adjustment_get_value(outliner->scroll), 0,
                             MAX(height, page), RGS_OUTLINER_ROW_HEIGHT, page, page);
    gtk_widget_set_visible(outliner->scrollbar, height > page);
    if (outliner->must_reveal)
        reveal_lead(outliner);
    outliner->must_reveal = outliner->is_due = false;
    gtk_widget_queue_draw(area);
    return G_SOURCE_REMOVE;
}

void rgs_outliner_refresh(RgsOutliner *outliner)
{
    if (outliner->is_due || !gtk_widget_get_mapped(outliner->area))
        return;
    outliner->is_due = true;
    gtk_widget_add_tick_callback(outliner->area, update, outliner, NULL);
}

static void follow(void *data, RgsChange changes)
{
    RgsOutliner *outliner = data;
    if (changes & RGS_CHANGED_DOCUMENT) {
        gtk_editable_set_text(GTK_EDITABLE(outliner->filter), "");
        gtk_adjustment_set_value(outliner->scroll, 0);
    }
    outliner->must_reveal |= (changes & RGS_CHANGED_SELECTION) != 0;
    rgs_outliner_refresh(outliner);
}

static void draw(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cairo, G_GNUC_UNUSED int width,
                 G_GNUC_UNUSED int height, void *data)
{
    const RgsOutlinerView view = rgs_outliner_view(data);
    rgs_outliner_draw(&view, cairo);
}

static gboolean show_name(const RgsOutliner *outliner, G_GNUC_UNUSED int x, int y,
                          G_GNUC_UNUSED gboolean by_keyboard, GtkTooltip *tooltip)
{
    static const char *const kinds[] = {
        [RGS_NODE_EMPTY] = "empty", [RGS_NODE_MESH] = "mesh", [RGS_NODE_JOINT] = "joint"};
    const RgsOutlinerView view = rgs_outliner_view(outliner);
    const uint32_t index = rgs_outliner_row_at(&view, y);
    if (index >= view.rows->len)
        return FALSE;
    const RgsOutlineRow *row = &g_array_index(view.rows, RgsOutlineRow, index);
    g_autofree char *name = rgs_names_label(outliner->session->document, row->node);
    g_autofree char *text = g_strdup_printf("%s (%s)", name, kinds[row->kind]);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void take_filter(RgsOutliner *outliner)
{
    rgs_outline_set_filter(outliner->outline, gtk_editable_get_text(GTK_EDITABLE(outliner->filter)));
    gtk_adjustment_set_value(outliner->scroll, 0);
    outliner->must_reveal = true;
    rgs_outliner_refresh(outliner);
}

static void select_matches(const RgsOutliner *outliner)
{
    if (*gtk_editable_get_text(GTK_EDITABLE(outliner->filter)))
        rgs_outline_select_listed(outliner->outline);
    gtk_widget_grab_focus(outliner->area);
}

static void stop_filtering(const RgsOutliner *outliner)
{
    gtk_editable_set_text(GTK_EDITABLE(outliner->filter), "");
    gtk_widget_grab_focus(outliner->area);
}

static GtkWidget *new_filter(RgsOutliner *outliner)
{
    GtkWidget *filter =
        g_object_new(GTK_TYPE_SEARCH_ENTRY, "name", "outliner-filter", "placeholder-text", "Filter",
                     "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, "width-chars", 4, "tooltip-text",
                     "Lists the nodes with these words; Enter selects them", NULL);
    g_signal_connect_swapped(filter, "changed", G_CALLBACK(take_filter), outliner);
    g_signal_connect_swapped(filter, "activate", G_CALLBACK(select_matches), outliner);
    g_signal_connect_swapped(filter, "stop-search", G_CALLBACK(stop_filtering), outliner);
    return filter;
}

static GtkWidget *new_area(RgsOutliner *outliner)
{
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "name", "outliner-rows", "focusable", TRUE,
                                   "has-tooltip", TRUE, "hexpand", TRUE, "vexpand", TRUE, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, outliner, NULL);
    g_signal_connect_data(area, "map", G_CALLBACK(rgs_outliner_refresh), outliner, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_swapped(area, "resize", G_CALLBACK(rgs_outliner_refresh), outliner);
    g_signal_connect_swapped(area, "query-tooltip", G_CALLBACK(show_name), outliner);
    return area;
}

// The rows take the keyboard at the start, so that shortcuts do not go into the filter.
static void lay_out(GtkWidget *panel, const RgsOutliner *outliner)
{
    GtkWidget *heading = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "outliner-heading",
                                     rgs_label_new("Outliner", "caption-heading"), outliner->filter, NULL);
    gtk_widget_add_css_class(heading, "strip");
    gtk_box_append(GTK_BOX(panel), heading);
    gtk_box_append(GTK_BOX(panel), rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "outliner-body", outliner->overlay,
                                               outliner->scrollbar, NULL));
}

GtkWidget *rgs_outliner_new(RgsEditor *editor)
{
    GtkWidget *panel = rgs_box_new(GTK_ORIENTATION_VERTICAL, "outliner", NULL);
    RgsOutliner *outliner = rgs_widget_new_state(panel, sizeof *outliner);
    outliner->session = editor->session;
    outliner->outline = rgs_outline_new(editor->session);
    g_object_set_data_full(G_OBJECT(panel), "outline", outliner->outline, (GDestroyNotify)rgs_outline_free);
    outliner->area = new_area(outliner);
    outliner->overlay = g_object_new(GTK_TYPE_OVERLAY, "child", outliner->area, NULL);
    outliner->filter = new_filter(outliner);
    outliner->scroll = gtk_adjustment_new(0, 0, 0, 0, 0, 0);
    outliner->scrollbar = gtk_scrollbar_new(GTK_ORIENTATION_VERTICAL, outliner->scroll);
    rgs_input_scroll_with(outliner->area, outliner->scroll, 3 * RGS_OUTLINER_ROW_HEIGHT);
    lay_out(panel, outliner);
    rgs_outliner_add_input(outliner, editor);
    rgs_editor_follow(editor, panel,
                      RGS_CHANGED_DOCUMENT | RGS_CHANGED_CONTENT | RGS_CHANGED_SELECTION | RGS_CHANGED_CLIP,
                      follow, outliner);
    return panel;
}
