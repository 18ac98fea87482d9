// The mouse in the dope sheet.
#include "editor/dope_sheet.h"
#include "editor/input.h"
#include "editor/popup.h"

#define ZOOM_A_NOTCH 1.25
#define ZOOM_A_PIXEL 1.006

enum {
    PIXELS_A_NOTCH = 2 * RGS_SHEET_ROW_HEIGHT
};

static GdkModifierType held_keys(void *controller)
{
    return gtk_event_controller_get_current_event_state(controller);
}

static vec2s point_of(GtkGestureDrag *gesture, double across, double down)
{
    double x = 0;
    double y = 0;
    gtk_gesture_drag_get_start_point(gesture, &x, &y);
    return (vec2s){{(float)(x + across), (float)(y + down)}};
}

// The key under the pointer is what the menu is meant for.
static void show_menu(RgsDopeSheet *panel)
{
    const RgsSheetHit hit = rgs_sheet_hit(panel->sheet, panel->pointer);
    if ((hit.part == RGS_SHEET_ON_KEY && hit.mark.state == RGS_MARK_PLAIN) || hit.part == RGS_SHEET_ON_NAME)
        rgs_sheet_drag_finish(rgs_sheet_drag_begin(panel->sheet, panel->pointer, RGS_SELECT_REPLACE));
    rgs_popup_show_actions(panel->body, (GdkRectangle){(int)panel->pointer.x, (int)panel->pointer.y, 1, 1},
                           "Keys");
}

static void begin(GtkGestureDrag *gesture, double x, double y, RgsDopeSheet *panel)
{
    const GdkModifierType held = held_keys(gesture);
    const guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture));
    panel->pointer = (vec2s){{(float)x, (float)y}};
    gtk_widget_grab_focus(panel->area);
    g_clear_pointer(&panel->drag, rgs_sheet_drag_cancel);
    if (held & GDK_ALT_MASK)
        return;
    if (button == GDK_BUTTON_PRIMARY) {
        panel->drag =
            rgs_sheet_drag_begin(panel->sheet, panel->pointer,
                                 rgs_select_mode_for(held & GDK_SHIFT_MASK, held & GDK_CONTROL_MASK));
    } else if (button == GDK_BUTTON_SECONDARY) {
        gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_DENIED);
        show_menu(panel);
    }
}

static void move(GtkGestureDrag *gesture, double across, double down, RgsDopeSheet *panel)
{
    const vec2s point = point_of(gesture, across, down);
    const vec2s step = glms_vec2_sub(point, panel->pointer);
    panel->pointer = point;
    if (panel->drag) {
        rgs_sheet_drag_move(panel->drag, point);
    } else if (gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture)) == GDK_BUTTON_SECONDARY) {
        rgs_sheet_zoom(panel->sheet, point.x - across, pow(ZOOM_A_PIXEL, step.x));
    } else {
        rgs_sheet_pan(panel->sheet, step.x);
        rgs_sheet_scroll_to(panel->sheet, panel->sheet->scroll - step.y);
    }
    rgs_dope_sheet_refresh(panel);
}

static void end(RgsDopeSheet *panel)
{
    g_clear_pointer(&panel->drag, rgs_sheet_drag_finish);
    rgs_dope_sheet_refresh(panel);
}

static void cancel(RgsDopeSheet *panel)
{
    g_clear_pointer(&panel->drag, rgs_sheet_drag_cancel);
}

static void hover(GtkEventController *motion, double x, double y, RgsDopeSheet *panel)
{
    if (held_keys(motion) & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK))
        return;
    panel->pointer = (vec2s){{(float)x, (float)y}};
    const RgsSheetHit hit = rgs_sheet_hit(panel->sheet, panel->pointer);
    const bool moves =
        hit.part == RGS_SHEET_ON_BAR || (hit.part == RGS_SHEET_ON_KEY && hit.mark.state != RGS_MARK_PLAIN);
    const char *cursor = moves ? "move" : NULL;
    gtk_widget_set_cursor_from_name(panel->area, hit.part > RGS_SHEET_ON_BAR ? "col-resize" : cursor);
}

static gboolean roll(GtkEventController *wheel, double across, double down, RgsDopeSheet *panel)
{
    const GdkModifierType held = held_keys(wheel);
    const double pixels = rgs_input_scroll_pixels(
        gtk_event_controller_scroll_get_unit(GTK_EVENT_CONTROLLER_SCROLL(wheel)), PIXELS_A_NOTCH);
    rgs_sheet_pan(panel->sheet, -across * pixels);
    if (held & GDK_SHIFT_MASK)
        rgs_sheet_pan(panel->sheet, -down * pixels);
    else if (held & GDK_CONTROL_MASK || panel->pointer.y < RGS_SHEET_ROWS_TOP)
        rgs_sheet_zoom(panel->sheet, panel->pointer.x, pow(ZOOM_A_NOTCH, -down * pixels / PIXELS_A_NOTCH));
    else
        rgs_sheet_scroll_to(panel->sheet, panel->sheet->scroll + down * pixels);
    rgs_dope_sheet_refresh(panel);
    return GDK_EVENT_STOP;
}

static gboolean explain(const RgsDopeSheet *panel, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    static const char *const texts[] = {
        [RGS_SHEET_ON_NUMBERS] = "Drag to scrub. The wheel zooms, and the middle button pans.",
        [RGS_SHEET_ON_BAR] = "Drag to move the selected keys",
        [RGS_SHEET_ON_START_GRIP] = "Drag to scale the selected keys",
        [RGS_SHEET_ON_END_GRIP] = "Drag to scale the selected keys",
    };
    if (by_keyboard || panel->drag)
        return FALSE;
    const RgsSheetHit hit = rgs_sheet_hit(panel->sheet, (vec2s){{(float)x, (float)y}});
    const RgsSheetRow *row =
        hit.part == RGS_SHEET_ON_NAME ? rgs_sheet_row(panel->sheet, (uint32_t)hit.row) : NULL;
    g_autofree char *text = row && row->kind != RGS_SHEET_SUMMARY ? rgs_sheet_row_title(panel->sheet, row)
                                                                  : g_strdup(texts[hit.part]);
    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

void rgs_dope_sheet_add_pointer(RgsDopeSheet *panel)
{
    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(begin), panel);
    g_signal_connect(drag, "drag-update", G_CALLBACK(move), panel);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(end), panel);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(cancel), panel);
    gtk_widget_add_controller(panel->area, GTK_EVENT_CONTROLLER(drag));
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect(motion, "enter", G_CALLBACK(hover), panel);
    g_signal_connect(motion, "motion", G_CALLBACK(hover), panel);
    gtk_widget_add_controller(panel->area, motion);
    GtkEventController *wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    g_signal_connect(wheel, "scroll", G_CALLBACK(roll), panel);
    gtk_widget_add_controller(panel->area, wheel);
    g_signal_connect_swapped(panel->area, "query-tooltip", G_CALLBACK(explain), panel);
}
