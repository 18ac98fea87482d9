#include "editor/channel_list.h"

#include "editor/actions.h"
#include "editor/popup.h"
#include "editor/widgets.h"
#include "tools/typing.h"

static RgsRowView *view_at(const RgsChannelList *list, uint32_t row)
{
    return &g_array_index(list->views, RgsRowView, row);
}

uint32_t rgs_channel_list_row_at(const RgsChannelList *list, double y)
{
    for (uint32_t row = 0; row < list->views->len; row++) {
        const GdkRectangle bounds = rgs_widget_place(view_at(list, row)->box, list->box);
        if (y <= bounds.y + bounds.height)
            return row;
    }
    return list->views->len;
}

const GtkWidget *rgs_channel_list_part_at(const RgsChannelList *list, uint32_t row, double x)
{
    const RgsRowView *view = view_at(list, row);
    const GdkRectangle field = rgs_widget_place(view->field, list->box);
    if (x < field.x)
        return view->title;
    return x < field.x + field.width ? view->field : view->key;
}

static RgsProperty group_of(const GArray *rows, uint32_t row)
{
    return MIN(rgs_rows_at(rows, row)->channel.property, RGS_PROPERTY_CUSTOM);
}

static void update(void *data, G_GNUC_UNUSED RgsChange changes)
{
    RgsChannelList *list = data;
    // It is out of sight there, and thousands of pieces may be selected.
    if (list->session->toggles[RGS_TOGGLE_LEVEL])
        return;
    g_array_unref(list->rows);
    list->rows = rgs_rows_new(list->session);
    for (uint32_t row = list->rows->len; row < list->views->len; row++)
        gtk_box_remove(GTK_BOX(list->box), view_at(list, row)->box);
    for (uint32_t row = list->views->len; row < list->rows->len; row++) {
        const RgsRowView view = rgs_row_view_new();
        gtk_box_append(GTK_BOX(list->box), view.box);
        g_array_append_val(list->views, view);
    }
    g_array_set_size(list->views, list->rows->len);
    for (uint32_t row = 0; row < list->rows->len; row++)
        rgs_row_view_show(view_at(list, row), rgs_rows_at(list->rows, row),
                          row > 0 && group_of(list->rows, row) != group_of(list->rows, row - 1));
}

static bool accept_text(void *data, RgsGesture gesture, const char *text, GError **error)
{
    const RgsChannelList *list = data;
    return rgs_typing_finish(list->session, gesture, list->edited, text, error);
}

static void set_edited(RgsChannelList *list, const char *text)
{
    g_autoptr(GError) error = NULL;
    if (accept_text(list, rgs_gesture_begin(list->session), text, &error))
        return;
    rgs_gesture_cancel(list->session);
    rgs_session_tell(list->session, RGS_NOTICE_ERROR, error->message);
}

static void pick_choice(void *data, GVariant *choice)
{
    set_edited(data, g_variant_get_string(choice, NULL));
}

static void open_entry(RgsChannelList *list, uint32_t row)
{
    list->edited = rgs_rows_at(list->rows, row)->info.name;
    const GdkRectangle place = rgs_widget_place(view_at(list, row)->field, list->box);
    gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(list->scroller)),
                              place.y, place.y + place.height);
    g_autofree char *text = rgs_row_text(rgs_rows_at(list->rows, row));
    rgs_inline_entry_open(list->entry, place, text);
}

// To the next row that is not locked.
static void step_entry(void *data, int direction)
{
    RgsChannelList *list = data;
    int row = rgs_rows_find(list->rows, list->edited) + direction;
    for (; row >= 0 && row < (int)list->rows->len; row += direction) {
        if (!rgs_rows_at(list->rows, (uint32_t)row)->info.is_locked) {
            open_entry(list, (uint32_t)row);
            return;
        }
    }
}

static void show_choices(const RgsChannelList *list, uint32_t row)
{
    g_auto(GStrv) choices = rgs_value_choices(&rgs_rows_at(list->rows, row)->info.range);
    g_autoptr(GMenu) menu = g_menu_new();
    for (char **choice = choices; *choice; choice++)
        rgs_popup_append(menu, *choice, "choice.pick", *choice);
    rgs_popup_show(list->box, rgs_widget_place(view_at(list, row)->field, list->box), G_MENU_MODEL(menu));
}

void rgs_channel_list_edit(RgsChannelList *list, uint32_t row)
{
    if (list->session->is_playing)
        rgs_session_set_playing(list->session, false);
    const RgsRow shown = *rgs_rows_at(list->rows, row);
    list->edited = shown.info.name;
    if (shown.info.is_locked)
        rgs_session_tell(list->session, RGS_NOTICE_PASSING, RGS_LOCKED_NOTICE);
    else if (shown.info.range.type == RGS_VALUE_BOOL)
        set_edited(list, shown.value != 0 ? "off" : "on");
    else if (shown.info.range.type == RGS_VALUE_CHOICE)
        show_choices(list, row);
    else
        open_entry(list, row);
}

// The Channels menu, without its toggles, which have buttons.
void rgs_channel_list_show_menu(const RgsChannelList *list, double x, double y)
{
    rgs_popup_show_actions(list->box, (GdkRectangle){(int)x, (int)y, 1, 1}, "Channels");
}

static gboolean explain(const RgsChannelList *list, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    const uint32_t row = rgs_channel_list_row_at(list, y);
    // Not during a drag or typing, when it would cover the rows.
    if (by_keyboard || row == list->rows->len || rgs_gesture_is_active(list->session, list->session->gesture))
        return FALSE;
    g_autofree char *text = rgs_row_view_explain(view_at(list, row), rgs_channel_list_part_at(list, row, x));
    const GdkRectangle area = rgs_widget_place(view_at(list, row)->box, list->box);
    gtk_tooltip_set_text(tooltip, text);
    gtk_tooltip_set_tip_area(tooltip, &area);
    return TRUE;
}

static void free_list(void *data)
{
    RgsChannelList *list = data;
    g_array_unref(list->rows);
    g_array_unref(list->views);
    g_free(list);
}

GtkWidget *rgs_channel_list_new(RgsEditor *editor)
{
    RgsChannelList *list = g_new0(RgsChannelList, 1);
    list->session = editor->session;
    list->rows = g_array_new(FALSE, FALSE, sizeof(RgsRow));
    list->views = g_array_new(FALSE, FALSE, sizeof(RgsRowView));
    list->box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "channel-rows", NULL);
    g_object_set(list->box, "focusable", TRUE, "has-tooltip", TRUE, NULL);
    g_object_set_data_full(G_OBJECT(list->box), "list", list, free_list);
    g_signal_connect_swapped(list->box, "query-tooltip", G_CALLBACK(explain), list);
    list->overlay = g_object_new(GTK_TYPE_OVERLAY, "child", list->box, NULL);
    GtkWidget *viewport =
        g_object_new(GTK_TYPE_VIEWPORT, "child", list->overlay, "scroll-to-focus", FALSE, NULL);
    list->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy",
                                  GTK_POLICY_NEVER, "overlay-scrolling", FALSE, "vexpand", TRUE, NULL);
    list->entry =
        rgs_inline_entry_new(editor, (RgsInlineEntryOwner){"channel-entry", GTK_OVERLAY(list->overlay),
                                                           list->box, accept_text, step_entry, list});
    rgs_popup_add_pick(list->box, "choice", pick_choice, list);
    rgs_channel_list_add_pointer(list);
    rgs_editor_follow(editor, list->box,
                      RGS_CHANGED_POSE | RGS_CHANGED_SELECTION | RGS_CHANGED_HIGHLIGHTS | RGS_CHANGED_TOGGLES,
                      update, list);
    return list->scroller;
}
