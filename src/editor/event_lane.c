// The open clip's events, in a strip over the ruler.
#include "editor/inline_entry.h"
#include "editor/panel_keys.h"
#include "editor/panels.h"
#include "editor/popup.h"
#include "editor/time_canvas.h"
#include "editor/widgets.h"
#include "tools/event_marks.h"

// Pixels.
enum {
    HEIGHT = 18,
    PADDING = 5,
    CLICK_REACH = 3,
    ENTRY_WIDTH = 130,
};

static const GdkRGBA tag_color = {0.17F, 0.42F, 0.34F, 1};
static const GdkRGBA stem_color = {0.45F, 0.88F, 0.68F, 1};
static const GdkRGBA name_color = {0.93F, 0.97F, 0.95F, 1};
static const GdkRGBA hint_color = {0.47F, 0.48F, 0.52F, 1};

typedef struct Lane {
    RgsSession *session;
    GtkWidget *box;
    GtkWidget *area;
    RgsInlineEntry *entry;
    double pointer;     // On the axis.
    RgsClipEvent held;  // Under the latest press; its name is NULL if there was none.
    RgsClipEvent named; // The entry is for it.
    RgsGesture drag;
    int frame; // Of the press, and then of the drag.
} Lane;

static RgsTimeAxis axis_of(const Lane *lane)
{
    return rgs_ruler_axis(lane->session, lane->area);
}

static double measure(void *layout, const char *name)
{
    int width = 0;
    pango_layout_set_text(layout, name, -1);
    pango_layout_get_pixel_size(layout, &width, NULL);
    return width + 2 * PADDING;
}

static GArray *tags_of(const Lane *lane)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(lane->area, NULL);
    const RgsTimeAxis axis = axis_of(lane);
    return rgs_event_tags_new(lane->session, &axis, RGS_RULER_MARGIN, measure, layout);
}

static RgsClipEvent event_under_pointer(const Lane *lane)
{
    g_autoptr(GArray) tags = tags_of(lane);
    const RgsEventTag *tag = rgs_event_tags_find(tags, lane->pointer);
    return tag ? tag->event : (RgsClipEvent){0};
}

static void draw_tag(const RgsTimeCanvas *canvas, const RgsEventTag *tag, double shift)
{
    const double left = canvas->left + round(tag->left) + shift, width = fmax(round(tag->width) - 1, 1);
    cairo_save(canvas->cairo);
    cairo_rectangle(canvas->cairo, left, 0, width, HEIGHT);
    cairo_clip(canvas->cairo);
    rgs_canvas_fill(canvas, &tag_color, left, 2, width, HEIGHT - 4);
    rgs_canvas_write(canvas, tag->event.name, left + PADDING, HEIGHT / 2.0, RGS_ANCHOR_LEFT, &name_color,
                     NULL);
    cairo_restore(canvas->cairo);
    rgs_canvas_fill(canvas, &stem_color, canvas->left + tag->position + shift, 2, 1, HEIGHT);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, G_GNUC_UNUSED int height, void *data)
{
    const Lane *lane = data;
    const RgsTimeAxis axis = axis_of(lane);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(area), NULL);
    const RgsTimeCanvas canvas = {cairo, layout, lane->session, &axis, RGS_RULER_MARGIN, width};
    g_autoptr(GArray) tags = tags_of(lane);
    if (lane->session->clip && tags->len == 0)
        rgs_canvas_write(&canvas, "Events: double-click to add one", RGS_RULER_MARGIN, HEIGHT / 2.0,
                         RGS_ANCHOR_LEFT, &hint_color, NULL);
    const RgsEventTag *dragged = NULL;
    for (uint32_t i = 0; i < tags->len; i++) {
        const RgsEventTag *tag = &g_array_index(tags, RgsEventTag, i);
        if (rgs_gesture_is_active(lane->session, lane->drag) && tag->event.name == lane->held.name &&
            tag->event.time == lane->held.time)
            dragged = tag;
        else
            draw_tag(&canvas, tag, 0);
    }
    const double goal = round(rgs_axis_position(&axis, rgs_frames_time(&lane->session->frames, lane->frame)));
    if (dragged)
        draw_tag(&canvas, dragged, goal - dragged->position);
}

static void rename_event(Lane *lane, RgsClipEvent event)
{
    if (!event.name)
        return;
    const RgsTimeAxis axis = axis_of(lane);
    const int left = MIN(RGS_RULER_MARGIN + (int)round(rgs_axis_position(&axis, event.time)),
                         gtk_widget_get_width(lane->area) - ENTRY_WIDTH);
    lane->named = event;
    rgs_inline_entry_open(lane->entry, (GdkRectangle){left, 0, ENTRY_WIDTH, HEIGHT}, event.name);
}

static bool accept(void *data, G_GNUC_UNUSED RgsGesture gesture, const char *text, GError **error)
{
    const Lane *lane = data;
    return rgs_events_rename(lane->session, lane->named, text, error);
}

static void pick(void *data, GVariant *text)
{
    Lane *lane = data;
    const char *choice = g_variant_get_string(text, NULL);
    if (g_str_equal(choice, "delete"))
        rgs_events_delete(lane->session, lane->held);
    else
        rename_event(lane,
                     g_str_equal(choice, "add") ? rgs_events_add(lane->session, lane->frame) : lane->held);
}

static void show_menu(const Lane *lane, double x)
{
    g_autoptr(GMenu) menu = g_menu_new();
    rgs_popup_append(menu, "Add Event", "event.pick", "add");
    if (lane->held.name) {
        rgs_popup_append(menu, "Rename Event", "event.pick", "rename");
        rgs_popup_append(menu, "Delete Event", "event.pick", "delete");
    }
    rgs_popup_show(lane->box, (GdkRectangle){(int)x, 0, 1, HEIGHT}, G_MENU_MODEL(menu));
}

static void hover(Lane *lane, double x)
{
    lane->pointer = x - RGS_RULER_MARGIN;
}

static void begin_drag(Lane *lane, double x)
{
    hover(lane, x);
    const RgsTimeAxis axis = axis_of(lane);
    lane->held = event_under_pointer(lane);
    lane->frame = rgs_frames_at_time(&lane->session->frames, rgs_axis_time(&axis, lane->pointer));
    lane->drag = 0;
}

static void update_drag(Lane *lane, double offset, G_GNUC_UNUSED double down, GtkGestureSingle *gesture)
{
    if (!lane->held.name || gtk_gesture_single_get_current_button(gesture) != GDK_BUTTON_PRIMARY ||
        (!lane->drag && fabs(offset) <= CLICK_REACH))
        return;
    if (!lane->drag)
        lane->drag = rgs_gesture_begin(lane->session);
    const RgsTimeAxis axis = axis_of(lane);
    const double position = rgs_axis_position(&axis, lane->held.time) + offset;
    lane->frame = rgs_frames_at_time(&lane->session->frames, rgs_axis_time(&axis, position));
    gtk_widget_queue_draw(lane->area);
}

static void end_drag(const Lane *lane)
{
    rgs_events_move(lane->session, lane->drag, lane->held, lane->frame);
}

static void cancel_drag(const Lane *lane)
{
    rgs_gesture_abandon(lane->session, lane->drag);
}

static void click(GtkGestureSingle *gesture, int count, double x, G_GNUC_UNUSED double y, Lane *lane)
{
    RgsSession *session = lane->session;
    const guint button = gtk_gesture_single_get_current_button(gesture);
    if (!session->clip || lane->drag)
        return;
    if (button == GDK_BUTTON_SECONDARY)
        show_menu(lane, x);
    else if (button == GDK_BUTTON_PRIMARY && count == 2)
        rename_event(lane, lane->held.name ? lane->held : rgs_events_add(session, lane->frame));
    else if (button == GDK_BUTTON_PRIMARY && count == 1 && lane->held.name)
        rgs_session_go_to_frame(session, rgs_frames_at_time(&session->frames, lane->held.time));
}

// Delete acts on the tag under the pointer alone: none is ever selected.
static void erase(void *data)
{
    const Lane *lane = data;
    const RgsClipEvent event = event_under_pointer(lane);
    if (event.name)
        rgs_events_delete(lane->session, event);
}

static gboolean describe(Lane *lane, int x, G_GNUC_UNUSED int y, G_GNUC_UNUSED gboolean by_keyboard,
                         GtkTooltip *tooltip)
{
    hover(lane, x);
    const RgsClipEvent event = event_under_pointer(lane);
    if (!event.name || lane->session->unkeyed_at_start)
        return FALSE;
    g_autofree char *text =
        g_strdup_printf("%s at %.3f s\nDrag to move, double-click to rename, Delete to delete", event.name,
                        (double)event.time);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void update(void *data, G_GNUC_UNUSED RgsChange changes)
{
    const Lane *lane = data;
    if (!lane->session->is_playing || changes != RGS_CHANGED_POSE)
        gtk_widget_queue_draw(lane->area);
}

static void add_pointer(Lane *lane)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(begin_drag), lane);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(update_drag), lane);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(end_drag), lane);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(cancel_drag), lane);
    GtkGesture *clicks = gtk_gesture_click_new();
    g_signal_connect(clicks, "released", G_CALLBACK(click), lane);
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(clicks), 0);
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(hover), lane);
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(hover), lane);
    gtk_widget_add_controller(lane->area, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(lane->area, GTK_EVENT_CONTROLLER(clicks));
    gtk_widget_add_controller(lane->area, motion);
    g_signal_connect_swapped(lane->area, "query-tooltip", G_CALLBACK(describe), lane);
}

GtkWidget *rgs_event_lane_new(RgsEditor *editor, GtkWidget *ruler)
{
    static const RgsPanelKeys keys = {.erase = erase};
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "name", "event-lane", "content-height", HEIGHT,
                                   "has-tooltip", TRUE, NULL);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", area, NULL);
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "events", overlay, ruler, NULL);
    Lane *lane = rgs_widget_new_state(box, sizeof *lane);
    *lane = (Lane){editor->session, box, .area = area};
    lane->entry = rgs_inline_entry_new(
        editor, (RgsInlineEntryOwner){"event-name", GTK_OVERLAY(overlay), ruler, accept, NULL, lane});
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw, lane, NULL);
    add_pointer(lane);
    rgs_popup_add_pick(box, "event", pick, lane);
    rgs_panel_take_keys(editor, area, &keys, lane);
    rgs_editor_follow(editor, area, RGS_CHANGED_POSE | RGS_CHANGED_CLIP, update, lane);
    return box;
}
