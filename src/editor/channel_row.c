#include "editor/channel_row.h"

#include "editor/widgets.h"

enum {
    FIELD_WIDTH = 92 // Pixels.
};

static const struct {
    const char *style;
    const char *meaning;
} states[] = {
    [RGS_CHANNEL_PLAIN] = {"plain", "Not animated"},
    [RGS_CHANNEL_ANIMATED] = {"animated", "Animated, with no key at this frame"},
    [RGS_CHANNEL_KEYED_HERE] = {"keyed", "Keyed at this frame"},
    [RGS_CHANNEL_UNKEYED] = {"unkeyed", "Changed but not keyed: lost when the time changes"},
    [RGS_CHANNEL_LOCKED] = {"locked", "Locked"},
};

RgsRowView rgs_row_view_new(void)
{
    RgsRowView view = {
        .title = g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "hexpand", TRUE, "ellipsize",
                              PANGO_ELLIPSIZE_MIDDLE, "single-line-mode", TRUE, NULL),
        .value = g_object_new(GTK_TYPE_INSCRIPTION, "hexpand", TRUE, "text-overflow",
                              GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL),
        .mark = gtk_label_new(NULL),
        .key = g_object_new(GTK_TYPE_BOX, "valign", GTK_ALIGN_CENTER, NULL),
    };
    view.field = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, NULL, view.value, view.mark, NULL);
    g_object_set(view.field, "width-request", FIELD_WIDTH, "hexpand", FALSE, NULL);
    view.box = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, NULL, view.title, view.field, view.key, NULL);
    gtk_widget_add_css_class(view.box, "channel");
    gtk_widget_add_css_class(view.title, "channel-title");
    gtk_widget_add_css_class(view.field, "field");
    gtk_widget_add_css_class(view.key, "key");
    return view;
}

static void name_part(GtkWidget *part, const char *prefix, const RgsRow *row)
{
    g_autofree char *name = g_strconcat(prefix, row->info.name, NULL);
    gtk_widget_set_name(part, name);
}

static void show_channel(const RgsRowView *view, const RgsRow *row)
{
    gtk_label_set_text(GTK_LABEL(view->title), row->info.title);
    name_part(view->title, "title-", row);
    name_part(view->value, "value-", row);
    name_part(view->key, "key-", row);
    gtk_widget_set_cursor_from_name(view->field,
                                    row->info.range.type == RGS_VALUE_NUMBER ? "ew-resize" : NULL);
}

void rgs_row_view_show(RgsRowView *view, const RgsRow *row, bool starts_group)
{
    if (row->info.name != view->shown.info.name || row->info.range.type != view->shown.info.range.type)
        show_channel(view, row);
    g_autofree char *text = rgs_row_text(row);
    gtk_inscription_set_text(GTK_INSCRIPTION(view->value), text);
    const char *mark = row->info.range.type == RGS_VALUE_CHOICE ? "▾" : "";
    mark = row->is_mixed ? "≠" : mark;
    if (!g_str_equal(gtk_label_get_text(GTK_LABEL(view->mark)), mark))
        gtk_label_set_text(GTK_LABEL(view->mark), mark);
    for (size_t state = 0; state < G_N_ELEMENTS(states); state++)
        rgs_widget_set_style(view->box, states[state].style, state == row->state);
    rgs_widget_set_style(view->box, "mixed", row->is_mixed);
    rgs_widget_set_style(view->box, "highlighted", row->is_highlighted);
    rgs_widget_set_style(view->box, "starts-group", starts_group);
    view->shown = *row;
}

char *rgs_row_view_explain(const RgsRowView *view, const GtkWidget *part)
{
    static const char *const uses[] = {
        [RGS_VALUE_NUMBER] =
            "Drag sideways (Shift: coarse, Ctrl: fine), or click and type 5, =5, +=1 or 90/4",
        [RGS_VALUE_BOOL] = "Click to switch",
        [RGS_VALUE_CHOICE] = "Click to choose",
        [RGS_VALUE_TEXT] = "Click to type",
    };
    const RgsRow *row = &view->shown;
    const char *use = part == view->title ? "Click or drag to highlight, then middle-drag in the viewport"
                      : part == view->key ? "Click to set or delete the key at this frame"
                                          : uses[row->info.range.type];
    g_autofree char *value = rgs_value_text(&row->info.range, row->value);
    return g_strdup_printf("%s: %s%s\n%s\n%s", row->info.title, value,
                           row->is_mixed ? " (other selected objects differ)" : "",
                           states[row->state].meaning, row->info.is_locked ? "Right-click to unlock" : use);
}
