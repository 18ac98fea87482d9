// The mouse on the channel box's rows.
#include "editor/channel_list.h"
#include "editor/widgets.h"
#include "tools/row_jobs.h"
#include "tools/scrub.h"
#include "tools/selection.h"

enum {
    SLACK = 4,              // Pixels that a click may move.
    EDGE_MILLISECONDS = 30, // Between the steps of a drag that rests on the window's edge,
    EDGE_WAIT = 10,         // of which so many pass before
    EDGE_PIXELS = 3         // each adds so much.
};

typedef enum Task {
    TASK_NONE,
    TASK_HIGHLIGHT,
    TASK_FIELD,       // A click, unless it moves.
    TASK_FIELD_RANGE, // Highlights, and then types, as a drag down the fields does in Maya.
    TASK_SCRUB,
    TASK_MENU, // Opens when the button comes up: GTK 4.8 loses track of one that comes up over a new menu.
} Task;

typedef struct Pointer {
    RgsChannelList *list;
    Task task;
    const char *pressed; // Rows, by name.
    const char *anchor;  // Where a range starts.
    bool keeps_others;
    RgsScrub *scrub;
    RgsScrubPace pace;
    double pixels;
    double edge_pixels;
    int edge_steps;
    guint edge_timer;
} Pointer;

static GdkModifierType held_in(GtkGestureDrag *drag)
{
    return gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(drag));
}

static void highlight_to(const Pointer *pointer, uint32_t row)
{
    g_autoptr(GArray) rows = g_array_ref(pointer->list->rows);
    const int anchor = rgs_rows_find(rows, pointer->anchor);
    rgs_rows_highlight(pointer->list->session, rows, anchor < 0 ? row : (uint32_t)anchor, row,
                       pointer->keeps_others);
}

static Task press_title(Pointer *pointer, uint32_t row, GdkModifierType held)
{
    RgsSession *session = pointer->list->session;
    if (!(held & GDK_SHIFT_MASK) || !pointer->anchor)
        pointer->anchor = pointer->pressed;
    pointer->keeps_others = held & GDK_CONTROL_MASK;
    if (pointer->keeps_others && !(held & GDK_SHIFT_MASK) && rgs_highlights_have(session, pointer->pressed)) {
        rgs_rows_toggle_highlight(session, pointer->pressed);
        return TASK_NONE;
    }
    highlight_to(pointer, row);
    return TASK_HIGHLIGHT;
}

static Task begin_scrub(Pointer *pointer, const char *row)
{
    pointer->scrub = rgs_scrub_begin(pointer->list->session, row);
    pointer->edge_pixels = 0;
    if (!pointer->scrub && row)
        rgs_session_tell(pointer->list->session, RGS_NOTICE_PASSING, RGS_LOCKED_NOTICE);
    return pointer->scrub ? TASK_SCRUB : TASK_NONE;
}

static Task press_left(Pointer *pointer, uint32_t row, double x, GdkModifierType held)
{
    const RgsChannelList *list = pointer->list;
    if (!pointer->pressed) {
        rgs_highlights_set(list->session, NULL, 0);
        return TASK_NONE;
    }
    const RgsRowView *view = &g_array_index(list->views, RgsRowView, row);
    const GtkWidget *part = rgs_channel_list_part_at(list, row, x);
    if (part == view->title)
        return press_title(pointer, row, held);
    if (part == view->field)
        return TASK_FIELD;
    rgs_rows_toggle_key(list->session, pointer->pressed);
    return TASK_NONE;
}

static void press(GtkGestureDrag *drag, double x, double y, Pointer *pointer)
{
    const RgsChannelList *list = pointer->list;
    gtk_widget_grab_focus(list->box);
    const uint32_t row = rgs_channel_list_row_at(list, y);
    pointer->pressed = row < list->rows->len ? rgs_rows_at(list->rows, row)->info.name : NULL;
    const guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag));
    if (button == GDK_BUTTON_PRIMARY) {
        pointer->task = press_left(pointer, row, x, held_in(drag));
    } else if (button == GDK_BUTTON_MIDDLE) {
        pointer->task =
            begin_scrub(pointer, rgs_rows_are_highlighted(list->session) ? NULL : pointer->pressed);
    } else if (button == GDK_BUTTON_SECONDARY) {
        if (pointer->pressed && !rgs_highlights_have(list->session, pointer->pressed))
            press_title(pointer, row, 0);
        pointer->task = TASK_MENU;
    }
}

static gboolean push_on_edge(void *data)
{
    Pointer *pointer = data;
    if (++pointer->edge_steps > EDGE_WAIT) {
        pointer->edge_pixels += EDGE_PIXELS;
        rgs_scrub_move(pointer->scrub, pointer->pixels + pointer->edge_pixels, pointer->pace);
    }
    return G_SOURCE_CONTINUE;
}

// In a window that fills the screen, the pointer has little room to the right of the fields.
static void watch_edge(Pointer *pointer, double x)
{
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(pointer->list->box));
    graphene_point_t point;
    if (!gtk_widget_compute_point(pointer->list->box, window, &(graphene_point_t){(float)x, 0}, &point) ||
        fabs(gtk_widget_get_width(window) - 1 - (double)point.x) > 1) {
        g_clear_handle_id(&pointer->edge_timer, g_source_remove);
    } else if (!pointer->edge_timer) {
        pointer->edge_steps = 0;
        pointer->edge_timer = g_timeout_add(EDGE_MILLISECONDS, push_on_edge, pointer);
    }
}

static Task leave_field(Pointer *pointer, double across, double down)
{
    if (fabs(down) <= 2 * fabs(across))
        return begin_scrub(pointer, pointer->pressed);
    pointer->anchor = pointer->pressed;
    pointer->keeps_others = false;
    return TASK_FIELD_RANGE;
}

static void move(GtkGestureDrag *drag, double across, double down, Pointer *pointer)
{
    const RgsChannelList *list = pointer->list;
    double start[2] = {0};
    gtk_gesture_drag_get_start_point(drag, &start[0], &start[1]);
    if (pointer->task == TASK_FIELD && (fabs(across) > SLACK || fabs(down) > 3 * SLACK))
        pointer->task = leave_field(pointer, across, down);
    if (pointer->task == TASK_SCRUB) {
        pointer->pixels = across;
        pointer->pace = rgs_scrub_pace_for(held_in(drag) & GDK_SHIFT_MASK, held_in(drag) & GDK_CONTROL_MASK);
        rgs_scrub_move(pointer->scrub, across + pointer->edge_pixels, pointer->pace);
        watch_edge(pointer, start[0] + across);
    } else if (pointer->task == TASK_HIGHLIGHT || pointer->task == TASK_FIELD_RANGE) {
        highlight_to(pointer, rgs_channel_list_row_at(list, start[1] + down));
    }
}

static void abandon(Pointer *pointer)
{
    pointer->task = TASK_NONE;
    g_clear_handle_id(&pointer->edge_timer, g_source_remove);
    g_clear_pointer(&pointer->scrub, rgs_scrub_cancel);
}

static void release(GtkGestureDrag *drag, double across, double down, Pointer *pointer)
{
    const Task task = pointer->task;
    g_clear_pointer(&pointer->scrub, rgs_scrub_finish);
    abandon(pointer);
    double start[2] = {0};
    gtk_gesture_drag_get_start_point(drag, &start[0], &start[1]);
    if (task == TASK_MENU)
        rgs_channel_list_show_menu(pointer->list, start[0] + across, start[1] + down);
    const int row = rgs_rows_find(pointer->list->rows, pointer->pressed);
    if (row < 0)
        return;
    const bool is_number =
        rgs_rows_at(pointer->list->rows, (uint32_t)row)->info.range.type == RGS_VALUE_NUMBER;
    if (task == TASK_FIELD || (task == TASK_FIELD_RANGE && is_number))
        rgs_channel_list_edit(pointer->list, (uint32_t)row);
}

void rgs_channel_list_add_pointer(RgsChannelList *list)
{
    Pointer *pointer = rgs_widget_new_state(list->box, sizeof *pointer);
    pointer->list = list;
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(press), pointer);
    g_signal_connect(drag, "drag-update", G_CALLBACK(move), pointer);
    g_signal_connect(drag, "drag-end", G_CALLBACK(release), pointer);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(abandon), pointer);
    gtk_widget_add_controller(list->box, GTK_EVENT_CONTROLLER(drag));
}
