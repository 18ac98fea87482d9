// A material's factors: drag a field sideways, or click it and type.
#include "editor/channel_row.h"
#include "editor/inline_entry.h"
#include "editor/material_parts.h"
#include "editor/popup.h"
#include "editor/widgets.h"
#include "tools/materials.h"

enum {
    SLACK = 4 // Pixels that a click may move.
};

typedef struct Factors {
    RgsSession *session;
    GtkWidget *box;
    GArray *views; // RgsRowView
    RgsInlineEntry *entry;
    RgsRow held; // The row in hand, as it was when it was pressed.
    bool is_pressed;
    RgsGesture drag;
} Factors;

static RgsRowView *view_at(const Factors *factors, uint32_t index)
{
    return &g_array_index(factors->views, RgsRowView, index);
}

static void take_color(GtkWidget *swatch, const Factors *factors)
{
    g_autoptr(GdkRGBA) color = NULL;
    g_object_get(swatch, "rgba", &color, NULL);
    const RgsChannel *red = g_object_get_data(G_OBJECT(swatch), "channel");
    rgs_materials_set_color(factors->session, *red, (vec3s){{color->red, color->green, color->blue}});
}

// The first row of a colour starts with a swatch, named `swatch-base-color.r` and so on.
static void show_swatch(const Factors *factors, const RgsRowView *view)
{
    GtkWidget *swatch = gtk_widget_get_prev_sibling(view->title);
    if (!g_str_has_suffix(view->shown.info.name, ".r")) {
        if (swatch)
            gtk_widget_set_visible(swatch, FALSE);
        return;
    }
    if (!swatch) {
        swatch = g_object_new(GTK_TYPE_COLOR_BUTTON, "show-editor", TRUE, "can-focus", FALSE, "tooltip-text",
                              "Pick the colour", NULL);
        g_signal_connect(swatch, "color-set", G_CALLBACK(take_color), (Factors *)factors);
        gtk_box_prepend(GTK_BOX(view->box), swatch);
    }
    const vec3s color = rgs_materials_color(factors->session, view->shown.channel);
    g_autofree char *name = g_strconcat("swatch-", view->shown.info.name, NULL);
    g_object_set(swatch, "name", name, "visible", TRUE, "rgba", &(GdkRGBA){color.r, color.g, color.b, 1},
                 NULL);
    g_object_set_data_full(G_OBJECT(swatch), "channel", g_memdup2(&view->shown.channel, sizeof(RgsChannel)),
                           g_free);
}

void rgs_material_factors_show(GtkWidget *widget, RgsId material)
{
    const Factors *factors = rgs_material_part_state(widget);
    g_autoptr(GArray) rows = rgs_materials_rows(factors->session, material);
    for (uint32_t i = rows->len; i < factors->views->len; i++)
        gtk_box_remove(GTK_BOX(factors->box), view_at(factors, i)->box);
    for (uint32_t i = factors->views->len; i < rows->len; i++) {
        const RgsRowView view = rgs_row_view_new();
        gtk_widget_set_visible(view.key, FALSE);
        gtk_box_append(GTK_BOX(factors->box), view.box);
        g_array_append_val(factors->views, view);
    }
    g_array_set_size(factors->views, rows->len);
    for (uint32_t i = 0; i < rows->len; i++) {
        rgs_row_view_show(view_at(factors, i), rgs_rows_at(rows, i), false);
        show_swatch(factors, view_at(factors, i));
    }
}

static int held_index(const Factors *factors)
{
    for (uint32_t i = 0; i < factors->views->len; i++) {
        if (rgs_channel_equal(view_at(factors, i)->shown.channel, factors->held.channel))
            return (int)i;
    }
    return -1;
}

static bool accept_text(void *data, RgsGesture gesture, const char *text, GError **error)
{
    const Factors *factors = data;
    return rgs_materials_type(factors->session, gesture, &factors->held, text, error);
}

static void set_held(Factors *factors, const char *text)
{
    if (!accept_text(factors, rgs_gesture_begin(factors->session), text, NULL))
        rgs_gesture_cancel(factors->session);
}

static void pick_choice(void *data, GVariant *choice)
{
    set_held(data, g_variant_get_string(choice, NULL));
}

static void open_entry(Factors *factors, const RgsRowView *view)
{
    factors->held = view->shown;
    g_autofree char *text = rgs_row_text(&view->shown);
    rgs_inline_entry_open(factors->entry, rgs_widget_place(view->field, factors->box), text);
}

static void step_entry(void *data, int direction)
{
    Factors *factors = data;
    const int index = held_index(factors) + direction;
    if (index >= 0 && index < (int)factors->views->len)
        open_entry(factors, view_at(factors, (uint32_t)index));
}

static void click(Factors *factors, const RgsRowView *view)
{
    const RgsValueRange *range = &view->shown.info.range;
    if (range->type == RGS_VALUE_NUMBER) {
        open_entry(factors, view);
    } else if (range->type == RGS_VALUE_BOOL) {
        set_held(factors, view->shown.value != 0 ? "off" : "on");
    } else {
        g_auto(GStrv) choices = rgs_value_choices(range);
        g_autoptr(GMenu) menu = g_menu_new();
        for (char **choice = choices; *choice; choice++)
            rgs_popup_append(menu, *choice, "factor.pick", *choice);
        rgs_popup_show(factors->box, rgs_widget_place(view->field, factors->box), G_MENU_MODEL(menu));
    }
}

static void press(Factors *factors, double x, double y)
{
    gtk_widget_grab_focus(factors->box);
    factors->is_pressed = false;
    factors->drag = 0;
    for (uint32_t i = 0; i < factors->views->len && !factors->is_pressed; i++) {
        const GdkRectangle field = rgs_widget_place(view_at(factors, i)->field, factors->box);
        factors->is_pressed = gdk_rectangle_contains_point(&field, (int)x, (int)y);
        factors->held = view_at(factors, i)->shown;
    }
}

static void move(GtkEventController *drag, double across, G_GNUC_UNUSED double down, Factors *factors)
{
    if (factors->is_pressed && !factors->drag && fabs(across) > SLACK &&
        factors->held.info.range.type == RGS_VALUE_NUMBER)
        factors->drag = rgs_gesture_begin(factors->session);
    const bool is_fine = gtk_event_controller_get_current_event_state(drag) & GDK_CONTROL_MASK;
    rgs_materials_drag(factors->session, factors->drag, &factors->held, is_fine ? across / 10 : across);
}

static void release(Factors *factors)
{
    if (factors->drag)
        rgs_materials_end_drag(factors->session, factors->drag, &factors->held);
    else if (factors->is_pressed && held_index(factors) >= 0)
        click(factors, view_at(factors, (uint32_t)held_index(factors)));
    factors->is_pressed = false;
}

static void abandon(Factors *factors)
{
    factors->is_pressed = false;
    rgs_gesture_abandon(factors->session, factors->drag);
}

GtkWidget *rgs_material_factors_new(RgsEditor *editor)
{
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "material-factors", NULL);
    gtk_widget_set_focusable(box, TRUE);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", box, NULL);
    Factors *factors = rgs_widget_new_state(overlay, sizeof *factors);
    *factors = (Factors){editor->session, box, .views = g_array_new(FALSE, FALSE, sizeof(RgsRowView))};
    g_object_set_data_full(G_OBJECT(overlay), "views", factors->views, (GDestroyNotify)g_array_unref);
    factors->entry =
        rgs_inline_entry_new(editor, (RgsInlineEntryOwner){"factor-entry", GTK_OVERLAY(overlay), box,
                                                           accept_text, step_entry, factors});
    rgs_popup_add_pick(box, "factor", pick_choice, factors);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(press), factors);
    g_signal_connect(drag, "drag-update", G_CALLBACK(move), factors);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(release), factors);
    g_signal_connect_swapped(drag, "cancel", G_CALLBACK(abandon), factors);
    gtk_widget_add_controller(box, GTK_EVENT_CONTROLLER(drag));
    return overlay;
}
