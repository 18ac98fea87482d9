// A control for each kind of property.
#include "editor/property_parts.h"

#include "editor/popup.h"
#include "editor/widgets.h"
#include "surface/rules.h"
#include "tools/properties.h"
#include "tools/values.h"

enum {
    MOST_SIDE_BY_SIDE = 24 // Characters of all choices together. Longer ones go into a menu.
};

// What a widget sets: the field, to `value` or in that direction.
typedef struct Setter {
    RgsSession *session;
    const RgsField *field;
    GtkWidget *widget;
    float value;
} Setter;

static Setter *make_setter(GtkWidget *widget, const RgsPropertyPanel *panel, const RgsField *field,
                           const char *part, float value)
{
    g_autofree char *name = g_strjoin("-", "property", field->name, part, NULL);
    g_object_set(widget, "name", name, "can-focus", FALSE, NULL);
    Setter *setter = rgs_widget_new_state(widget, sizeof *setter);
    *setter = (Setter){panel->editor->session, field, widget, value};
    return setter;
}

static Setter *setter_of(GtkWidget *widget)
{
    return rgs_widget_state(widget);
}

static void set(const Setter *setter)
{
    rgs_properties_set(setter->session, setter->field, &setter->value);
}

static void nudge(const Setter *setter)
{
    rgs_properties_nudge(setter->session, setter->field, (int)setter->value);
}

static GtkWidget *new_button(const RgsPropertyPanel *panel, const RgsField *field, const char *label,
                             const char *part, float value, void (*clicked)(const Setter *))
{
    GtkWidget *button = gtk_button_new_with_label(label);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(clicked),
                             make_setter(button, panel, field, part, value));
    return button;
}

static GtkWidget *new_row(void)
{
    return rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "property-row", NULL);
}

static void show_choice(GtkWidget *button, const RgsSession *session, RgsChannel channel)
{
    const bool is_current = rgs_values_get(session, channel) == setter_of(button)->value;
    gtk_widget_set_css_classes(button, (const char *[]){is_current ? "current" : NULL, NULL});
}

static void show_menu_choice(GtkWidget *button, const RgsSession *session, RgsChannel channel)
{
    g_autofree char *text =
        rgs_value_text(&setter_of(button)->field->range, rgs_values_get(session, channel));
    g_autofree char *label = g_strconcat(text, " ▾", NULL);
    gtk_button_set_label(GTK_BUTTON(button), label);
    gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), PANGO_ELLIPSIZE_MIDDLE);
}

static void pick(void *data, GVariant *choice)
{
    Setter *setter = data;
    if (rgs_value_parse(&setter->field->range, g_variant_get_string(choice, NULL), &setter->value, NULL))
        set(setter);
}

static void offer_choices(const Setter *setter)
{
    g_auto(GStrv) choices = rgs_value_choices(&setter->field->range);
    g_autoptr(GMenu) menu = g_menu_new();
    for (char **choice = choices; *choice; choice++)
        rgs_popup_append(menu, *choice, "choice.pick", *choice);
    GtkWidget *row = gtk_widget_get_parent(setter->widget);
    rgs_popup_show(row, rgs_widget_place(setter->widget, row), G_MENU_MODEL(menu));
}

static void add_control(RgsPropertyPanel *panel, GtkWidget *row, RgsPropertyControl control)
{
    gtk_widget_set_hexpand(control.widget, TRUE);
    gtk_box_append(GTK_BOX(row), control.widget);
    g_array_append_val(panel->controls, control);
}

// A switch is a choice of off and on.
static GtkWidget *new_choices(RgsPropertyPanel *panel, const RgsField *field, RgsChannel channel)
{
    GtkWidget *row = new_row();
    g_auto(GStrv) choices = rgs_value_choices(&field->range);
    if (field->range.choices && g_utf8_strlen(field->range.choices, -1) > MOST_SIDE_BY_SIDE) {
        GtkWidget *button = new_button(panel, field, "", NULL, 0, offer_choices);
        rgs_popup_add_pick(row, "choice", pick, setter_of(button));
        add_control(panel, row, (RgsPropertyControl){button, channel, show_menu_choice});
        return row;
    }
    for (int i = 0; choices[i]; i++)
        add_control(panel, row,
                    (RgsPropertyControl){new_button(panel, field, choices[i], choices[i], (float)i, set),
                                         channel, show_choice});
    return row;
}

static void show_color(GtkWidget *swatch, const RgsSession *session, RgsChannel channel)
{
    float color[3];
    for (int i = 0; i < 3; i++, channel.component++)
        color[i] = rgs_linear_to_srgb(glm_clamp_zo(rgs_values_get(session, channel)));
    g_object_set(swatch, "rgba", &(GdkRGBA){color[0], color[1], color[2], 1}, NULL);
}

static void take_color(const Setter *setter)
{
    g_autoptr(GdkRGBA) picked = NULL;
    g_object_get(setter->widget, "rgba", &picked, NULL);
    float color[] = {picked->red, picked->green, picked->blue};
    for (int i = 0; i < 3; i++)
        color[i] = roundf(rgs_srgb_to_linear(color[i]) * 1e4F) / 1e4F;
    rgs_properties_set(setter->session, setter->field, color);
}

static GtkWidget *new_color(RgsPropertyPanel *panel, const RgsField *field, RgsChannel channel)
{
    GtkWidget *row = new_row();
    GtkWidget *swatch = g_object_new(GTK_TYPE_COLOR_BUTTON, "title", field->title, "modal", TRUE, NULL);
    g_signal_connect_swapped(swatch, "color-set", G_CALLBACK(take_color),
                             make_setter(swatch, panel, field, NULL, 0));
    add_control(panel, row, (RgsPropertyControl){swatch, channel, show_color});
    return row;
}

static GtkWidget *new_point(RgsPropertyPanel *panel, RgsChannel channel)
{
    GtkWidget *row = new_row();
    for (int axis = 0; axis < 3; axis++, channel.component++)
        gtk_box_append(GTK_BOX(row), rgs_property_field_new(panel, channel));
    return row;
}

GtkWidget *rgs_property_control_new(RgsPropertyPanel *panel, const RgsNode *node, const RgsField *field)
{
    const RgsChannel channel = rgs_placable_channel(node, field, 0);
    switch (field->kind) {
    case RGS_FIELD_NUMBER:
        return rgs_box_new(
            GTK_ORIENTATION_HORIZONTAL, "property-row", new_button(panel, field, "−", "less", -1, nudge),
            rgs_property_field_new(panel, channel), new_button(panel, field, "+", "more", 1, nudge), NULL);
    case RGS_FIELD_TEXT:
        return rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "property-row", rgs_property_field_new(panel, channel),
                           new_button(panel, field, "Clear", "clear", 0, set), NULL);
    case RGS_FIELD_COLOR:
        return new_color(panel, field, channel);
    case RGS_FIELD_POINT:
        return new_point(panel, channel);
    default:
        return new_choices(panel, field, channel);
    }
}
