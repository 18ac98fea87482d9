// The dope sheet: its buttons, its scrollbar and its shortcuts.
#include "editor/dope_sheet.h"

#include "editor/actions.h"
#include "editor/panel_keys.h"
#include "editor/panels.h"
#include "editor/widgets.h"
#include "tools/key_clipboard.h"
#include "tools/key_drag.h"

static void follow_scrollbar(RgsDopeSheet *panel)
{
    rgs_sheet_scroll_to(panel->sheet, gtk_adjustment_get_value(panel->scroll));
    gtk_widget_queue_draw(panel->area);
}

// The scrollbar keeps its room when it is not needed, so that keys do not shift as rows come and go.
void rgs_dope_sheet_refresh(RgsDopeSheet *panel)
{
    RgsSheet *sheet = panel->sheet;
    const double page = fmax(sheet->height - RGS_SHEET_ROWS_TOP, 1);
    const double length = fmax((double)rgs_sheet_row_count(sheet) * RGS_SHEET_ROW_HEIGHT, page);
    gtk_adjustment_configure(panel->scroll, sheet->scroll, 0, length, RGS_SHEET_ROW_HEIGHT, page, page);
    gtk_widget_set_opacity(panel->scrollbar, length > page);
    gtk_widget_queue_draw(panel->area);
}

static void resize(RgsDopeSheet *panel, int width, int height)
{
    rgs_sheet_resize(panel->sheet, width, height);
    rgs_dope_sheet_refresh(panel);
}

static void update(void *data, RgsChange changes)
{
    RgsDopeSheet *panel = data;
    if (changes & RGS_CHANGED_SHOWN & ~(RgsChange)RGS_CHANGED_PREVIEW && gtk_widget_get_mapped(panel->area))
        rgs_dope_sheet_refresh(panel);
    gtk_widget_queue_draw(panel->area);
}

static GArray *selected_keys(const RgsDopeSheet *panel)
{
    rgs_gesture_cancel(panel->sheet->session);
    return rgs_keys_selected(panel->sheet->session, RGS_VIEW_TIMELINE);
}

static void erase(void *data)
{
    const RgsDopeSheet *panel = data;
    g_autoptr(GArray) set = selected_keys(panel);
    rgs_keys_edit(panel->sheet->session, set, (RgsKeyEdit){.kind = RGS_KEYS_DELETE});
}

static void copy(void *data)
{
    const RgsDopeSheet *panel = data;
    g_autoptr(GArray) set = selected_keys(panel);
    rgs_keys_copy(panel->sheet->session, set);
}

static void paste(void *panel)
{
    rgs_keys_paste(((RgsDopeSheet *)panel)->sheet->session);
}

static void select_all(void *panel)
{
    rgs_keys_select_all(((RgsDopeSheet *)panel)->sheet->session, RGS_VIEW_TIMELINE);
}

static void fit(void *panel)
{
    rgs_sheet_fit(((RgsDopeSheet *)panel)->sheet);
    rgs_dope_sheet_refresh(panel);
}

static GtkWidget *new_button(const char *action, const char *name, const char *label, const char *tooltip)
{
    GtkWidget *button = rgs_action_button_new(action, NULL);
    g_object_set(button, "name", name, "label", label, "tooltip-text", tooltip, NULL);
    return button;
}

static GtkWidget *new_heading(RgsDopeSheet *panel)
{
    GtkWidget *title = rgs_label_new("Dope Sheet", "caption-heading");
    g_object_set(title, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    GtkWidget *fit_button =
        g_object_new(GTK_TYPE_BUTTON, "name", "sheet-fit", "label", "Fit", "can-focus", FALSE, "valign",
                     GTK_ALIGN_CENTER, "tooltip-text", "Show the selected keys, or else all (F)", NULL);
    g_signal_connect_swapped(fit_button, "clicked", G_CALLBACK(fit), panel);
    GtkWidget *heading = rgs_box_new(
        GTK_ORIENTATION_HORIZONTAL, "sheet-heading", title,
        new_button("copy-keys", "sheet-copy", "Copy", "Copy the selected keys (Ctrl+C)"),
        new_button("paste-keys", "sheet-paste", "Paste", "Paste keys at the playhead (Ctrl+V)"),
        new_button("delete-keys", "sheet-delete", "Delete", "Delete the selected keys (Delete)"), fit_button,
        new_button("sync-timeline", "sheet-sync", "Sync", "Show only the channel box's highlighted rows"),
        NULL);
    gtk_widget_add_css_class(heading, "strip");
    return heading;
}

static void end_panel(RgsDopeSheet *panel)
{
    g_clear_pointer(&panel->drag, rgs_sheet_drag_cancel);
}

GtkWidget *rgs_dope_sheet_new(RgsEditor *editor)
{
    static const RgsPanelKeys keys = {erase, copy, paste, select_all, fit};
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "dope-sheet", NULL);
    RgsDopeSheet *panel = rgs_widget_new_state(box, sizeof *panel);
    panel->sheet = rgs_sheet_new(editor->session);
    panel->area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "name", "sheet", "focusable", TRUE, "has-tooltip", TRUE,
                     "hexpand", TRUE, "vexpand", TRUE, "content-width", 2 * RGS_SHEET_NAMES_WIDTH, NULL);
    g_object_set_data_full(G_OBJECT(box), "sheet", panel->sheet, (GDestroyNotify)rgs_sheet_free);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(panel->area), rgs_dope_sheet_draw, panel, NULL);
    g_signal_connect_swapped(panel->area, "resize", G_CALLBACK(resize), panel);
    g_signal_connect_swapped(panel->area, "unmap", G_CALLBACK(end_panel), panel);
    panel->scroll = gtk_adjustment_new(0, 0, 0, 0, 0, 0);
    panel->scrollbar = gtk_scrollbar_new(GTK_ORIENTATION_VERTICAL, panel->scroll);
    gtk_widget_set_margin_top(panel->scrollbar, RGS_SHEET_ROWS_TOP);
    g_signal_connect_swapped(panel->scroll, "value-changed", G_CALLBACK(follow_scrollbar), panel);
    panel->body = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "sheet-body", panel->area, panel->scrollbar, NULL);
    gtk_box_append(GTK_BOX(box), new_heading(panel));
    gtk_box_append(GTK_BOX(box), panel->body);
    rgs_dope_sheet_add_pointer(panel);
    rgs_panel_take_keys(editor, box, &keys, panel);
    rgs_editor_follow(editor, box, RGS_CHANGED_SHOWN | RGS_CHANGED_KEYS | RGS_CHANGED_POSE, update, panel);
    return box;
}
