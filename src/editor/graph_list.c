// The graph editor's list of channels. It is painted, since a whole rig has hundreds of rows.
#include "document/names.h"
#include "editor/graph_parts.h"
#include "editor/input.h"
#include "editor/widgets.h"

enum {
    ROW_HEIGHT = 18
};

typedef struct List {
    RgsGraph *graph;
    GtkWidget *area;
    GtkAdjustment *scroll;
    uint32_t anchor; // Where a range starts.
    uint32_t end;
    bool adds;
} List;

static void paint_row(const RgsPainter *painter, const RgsGraphRow *row, double top, int width)
{
    cairo_t *cairo = painter->cairo;
    const RgsDocument *document = painter->graph->session->document;
    const double middle = top + ROW_HEIGHT / 2.0;
    const int indent = row->is_heading ? 8 : 34;
    pango_layout_set_width(painter->layout, MAX(width - indent - 4, 1) * PANGO_SCALE);
    if (row->is_heading) {
        g_autofree char *name = rgs_names_label(document, row->channel.object);
        cairo_set_source_rgb(cairo, 1, 1, 1);
        rgs_paint_text(painter, name, indent, middle, 0);
        return;
    }
    if (row->is_chosen) {
        cairo_set_source_rgba(cairo, 0.24, 0.45, 0.74, 0.4);
        cairo_rectangle(cairo, 0, top, width, ROW_HEIGHT);
        cairo_fill(cairo);
    }
    const RgsChannelInfo info = rgs_channel_describe(document, row->channel);
    rgs_paint_style(painter, row->channel, info.is_locked ? 0.4 : 1);
    cairo_move_to(cairo, 12, middle);
    cairo_line_to(cairo, indent - 5, middle);
    cairo_stroke(cairo);
    cairo_set_source_rgba(cairo, 0.82, 0.83, 0.86, info.is_locked ? 0.4 : 1);
    rgs_paint_text(painter, info.title, indent, middle, 0);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data)
{
    const List *list = data;
    rgs_graph_prepare(list->graph);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(area), NULL);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    const double offset = round(gtk_adjustment_get_value(list->scroll));
    for (uint32_t i = (uint32_t)(offset / ROW_HEIGHT);
         i < list->graph->rows->len && i * ROW_HEIGHT < offset + height; i++)
        paint_row(&(RgsPainter){cairo, layout, list->graph}, rgs_graph_row(list->graph, i),
                  i * ROW_HEIGHT - offset, width);
}

static void fit_scroll(List *list)
{
    rgs_graph_prepare(list->graph);
    const double page = gtk_widget_get_height(list->area);
    gtk_adjustment_configure(list->scroll, gtk_adjustment_get_value(list->scroll), 0,
                             MAX(list->graph->rows->len * ROW_HEIGHT, page), ROW_HEIGHT, page, page);
    gtk_widget_set_opacity(gtk_widget_get_next_sibling(list->area),
                           list->graph->rows->len * ROW_HEIGHT > page);
    gtk_widget_queue_draw(list->area);
}

static void update(void *data, G_GNUC_UNUSED RgsChange changes)
{
    List *list = data;
    if (gtk_widget_get_mapped(list->area))
        fit_scroll(list);
}

static uint32_t row_at(const List *list, double y)
{
    return (uint32_t)(MAX(y + gtk_adjustment_get_value(list->scroll), 0) / ROW_HEIGHT);
}

static void press(GtkEventController *gesture, G_GNUC_UNUSED double x, double y, List *list)
{
    RgsGraph *graph = list->graph;
    const GdkModifierType state = gtk_event_controller_get_current_event_state(gesture);
    rgs_graph_prepare(graph);
    list->end = row_at(list, y);
    list->anchor = state & GDK_SHIFT_MASK ? list->anchor : list->end;
    const bool is_alone =
        list->end < graph->rows->len && rgs_graph_row(graph, list->end)->is_chosen && graph->chosen->len == 1;
    list->adds = state & GDK_CONTROL_MASK;
    const bool toggles = list->adds || (is_alone && list->anchor == list->end);
    rgs_graph_choose(graph, list->anchor, list->end, toggles ? RGS_SELECT_TOGGLE : RGS_SELECT_REPLACE);
}

static void sweep(GtkGestureDrag *gesture, G_GNUC_UNUSED double across, double down, List *list)
{
    double y = 0;
    gtk_gesture_drag_get_start_point(gesture, NULL, &y);
    if (row_at(list, y + down) == list->end)
        return;
    list->end = row_at(list, y + down);
    rgs_graph_choose(list->graph, list->anchor, list->end, list->adds ? RGS_SELECT_ADD : RGS_SELECT_REPLACE);
}

GtkWidget *rgs_graph_list_new(RgsEditor *editor)
{
    GtkWidget *area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "name", "graph-list", "hexpand", TRUE, "content-width", 60,
                     "tooltip-text", "Click a channel to see it alone, and again to see all", NULL);
    List *list = rgs_widget_new_state(area, sizeof *list);
    *list = (List){editor->graph, area, .scroll = gtk_adjustment_new(0, 0, 0, 0, 0, 0)};
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "graph-channels", area,
                                 gtk_scrollbar_new(GTK_ORIENTATION_VERTICAL, list->scroll), NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, list, NULL);
    rgs_input_scroll_with(area, list->scroll, 3 * ROW_HEIGHT);
    g_signal_connect_swapped(area, "resize", G_CALLBACK(fit_scroll), list);
    g_signal_connect_swapped(area, "map", G_CALLBACK(fit_scroll), list);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect(drag, "drag-begin", G_CALLBACK(press), list);
    g_signal_connect(drag, "drag-update", G_CALLBACK(sweep), list);
    gtk_widget_add_controller(area, GTK_EVENT_CONTROLLER(drag));
    rgs_editor_follow(editor, area, (RGS_CHANGED_SHOWN & ~RGS_CHANGED_PREVIEW) | RGS_CHANGED_GRAPH, update,
                      list);
    return box;
}
