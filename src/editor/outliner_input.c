// The outliner's mouse, keys, menu and renaming.
#include "document/names.h"
#include "editor/outliner.h"
#include "editor/panel_keys.h"
#include "editor/popup.h"
#include "tools/node_jobs.h"
#include "tools/selection.h"

static bool accept_name(void *data, RgsGesture gesture, const char *text, GError **error)
{
    const RgsOutliner *outliner = data;
    return rgs_job_rename_node(outliner->session, gesture, text, error);
}

static void start_renaming(const RgsOutliner *outliner)
{
    const RgsId lead = rgs_selection_lead(outliner->session);
    const int row = rgs_outline_find(outliner->outline, lead);
    if (row < 0)
        return;
    gtk_adjustment_clamp_page(outliner->scroll, row * RGS_OUTLINER_ROW_HEIGHT,
                              (row + 1) * RGS_OUTLINER_ROW_HEIGHT);
    const RgsOutlinerView view = rgs_outliner_view(outliner);
    const char *name = rgs_node_get(outliner->session->document, lead)->object.name;
    rgs_inline_entry_open(outliner->entry, rgs_outliner_name_place(&view, (uint32_t)row), name ? name : "");
}

static void pick_rename(void *data, G_GNUC_UNUSED GVariant *text)
{
    start_renaming(data);
}

// The row under the pointer becomes the lead; if it was selected, the others stay so.
static void show_menu(const RgsOutliner *outliner, G_GNUC_UNUSED int count, double x, double y)
{
    const RgsOutlinerView view = rgs_outliner_view(outliner);
    const uint32_t index = rgs_outliner_row_at(&view, y);
    const GArray *rows = view.rows;
    const RgsOutlineRow row =
        index < rows->len ? g_array_index(rows, RgsOutlineRow, index) : (RgsOutlineRow){0};
    rgs_selection_change(outliner->session, &row.node, 1,
                         row.is_selected ? RGS_SELECT_ADD : RGS_SELECT_REPLACE);
    g_autoptr(GMenu) menu = g_menu_new();
    if (row.node)
        rgs_popup_append(menu, "Rename", "rename.pick", "");
    static const char *const actions[] = {"select-hierarchy", "add-node", "duplicate-nodes", "delete-nodes"};
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
        rgs_popup_append_action(menu, actions[i]);
    rgs_popup_show(gtk_widget_get_parent(outliner->overlay), (GdkRectangle){(int)x, (int)y, 1, 1},
                   G_MENU_MODEL(menu));
}

static void press(GtkGestureSingle *click, int count, double x, double y, RgsOutliner *outliner)
{
    gtk_widget_grab_focus(outliner->area);
    const GdkModifierType held = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(click));
    const RgsOutlinerView view = rgs_outliner_view(outliner);
    const uint32_t row = rgs_outliner_row_at(&view, y);
    const bool is_plain = !(held & (GDK_SHIFT_MASK | GDK_CONTROL_MASK));
    const bool is_again = count == 2 && row == outliner->dragged[0];
    outliner->dragged[0] = outliner->dragged[1] = row;
    outliner->drag_selects = false;
    if (rgs_outliner_is_on_arrow(&view, x, y)) {
        rgs_outline_toggle_fold(outliner->outline, row, held & GDK_SHIFT_MASK);
    } else {
        rgs_outline_click(outliner->outline, row, held & GDK_SHIFT_MASK, held & GDK_CONTROL_MASK);
        outliner->drag_selects = is_plain && !is_again;
        if (is_plain && is_again)
            start_renaming(outliner);
    }
    rgs_outliner_refresh(outliner);
}

static void drag_over(GtkGestureDrag *drag, G_GNUC_UNUSED double across, double down, RgsOutliner *outliner)
{
    double start = 0;
    gtk_gesture_drag_get_start_point(drag, NULL, &start);
    const RgsOutlinerView view = rgs_outliner_view(outliner);
    const uint32_t row = rgs_outliner_row_at(&view, start + down);
    if (!outliner->drag_selects || row == outliner->dragged[1] || fabs(down) < 4)
        return;
    outliner->dragged[1] = row;
    rgs_outline_select_range(outliner->outline, outliner->dragged[0], row);
}

static gboolean press_key(const RgsOutliner *outliner, guint key)
{
    // With nothing selected there is no row to step from.
    if ((key == GDK_KEY_Up || key == GDK_KEY_Down) && rgs_selection_lead(outliner->session))
        rgs_outline_step(outliner->outline, key == GDK_KEY_Up ? -1 : 1);
    else if (key == GDK_KEY_F2)
        start_renaming(outliner);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

static void select_all(void *data)
{
    rgs_outline_select_listed(data);
}

void rgs_outliner_add_input(RgsOutliner *outliner, RgsEditor *editor)
{
    static const RgsPanelKeys panel_keys = {.select_all = select_all};
    rgs_panel_take_keys(editor, outliner->area, &panel_keys, outliner->outline);
    outliner->entry =
        rgs_inline_entry_new(editor, (RgsInlineEntryOwner){"outliner-entry", GTK_OVERLAY(outliner->overlay),
                                                           outliner->area, accept_name, .data = outliner});
    // The entry would stay behind when its row moves.
    g_signal_connect_swapped(outliner->scroll, "value-changed", G_CALLBACK(rgs_inline_entry_leave),
                             outliner->entry);
    rgs_popup_add_pick(gtk_widget_get_parent(outliner->overlay), "rename", pick_rename, outliner);
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect(click, "pressed", G_CALLBACK(press), outliner);
    gtk_widget_add_controller(outliner->area, GTK_EVENT_CONTROLLER(click));
    GtkEventController *right = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);
    g_signal_connect_swapped(right, "released", G_CALLBACK(show_menu), outliner);
    gtk_widget_add_controller(outliner->area, right);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect(drag, "drag-update", G_CALLBACK(drag_over), outliner);
    gtk_widget_add_controller(outliner->area, GTK_EVENT_CONTROLLER(drag));
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(press_key), outliner);
    gtk_widget_add_controller(outliner->area, keys);
}
