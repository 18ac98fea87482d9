#include "editor/chips.h"

#include "editor/widgets.h"

enum {
    GAP = 3,
    LONGEST_NAME = 20
};

static const char actions_key[] = "chip-actions";
static const char name_key[] = "chip-name";

// GTK's flow box sets its children in columns, which wastes a narrow pane. Gives the height that they take.
static int lay_out(GtkWidget *chips, int width, bool places)
{
    GtkAllocation place = {0};
    for (GtkWidget *chip = gtk_widget_get_first_child(chips); chip;
         chip = gtk_widget_get_next_sibling(chip)) {
        GtkRequisition size;
        gtk_widget_get_preferred_size(chip, NULL, &size);
        place.x += place.width ? place.width + GAP : 0;
        if (place.x > 0 && place.x + size.width > width)
            place = (GtkAllocation){.y = place.y + place.height + GAP};
        place.width = size.width;
        place.height = MAX(place.height, size.height);
        if (places)
            gtk_widget_size_allocate(chip, &place, -1);
    }
    return place.y + place.height;
}

static GtkSizeRequestMode request_mode(G_GNUC_UNUSED GtkWidget *chips)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

// NOLINTBEGIN(readability-non-const-parameter): GTK gives the signature.
static void measure(GtkWidget *chips, GtkOrientation orientation, int for_size, int *least, int *natural,
                    G_GNUC_UNUSED int *least_baseline, G_GNUC_UNUSED int *natural_baseline)
// NOLINTEND(readability-non-const-parameter)
{
    const bool is_height = orientation == GTK_ORIENTATION_VERTICAL;
    *least = *natural = is_height ? lay_out(chips, for_size < 0 ? G_MAXINT : for_size, false) : 0;
}

static void allocate(GtkWidget *chips, int width, G_GNUC_UNUSED int height, G_GNUC_UNUSED int baseline)
{
    lay_out(chips, width, true);
}

GtkWidget *rgs_chips_new(const char *name, RgsChipActions actions)
{
    GtkWidget *chips = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, name, NULL);
    gtk_widget_set_layout_manager(chips, gtk_custom_layout_new(request_mode, measure, allocate));
    g_object_set_data_full(G_OBJECT(chips), actions_key, g_memdup2(&actions, sizeof actions), g_free);
    return chips;
}

void rgs_chips_clear(GtkWidget *chips)
{
    while (gtk_widget_get_first_child(chips))
        gtk_box_remove(GTK_BOX(chips), gtk_widget_get_first_child(chips));
}

static void choose(GtkWidget *button, const RgsChipActions *actions)
{
    GdkDevice *keyboard = gdk_seat_get_keyboard(gdk_display_get_default_seat(gtk_widget_get_display(button)));
    const GdkModifierType held = keyboard ? gdk_device_get_modifier_state(keyboard) : 0;
    actions->choose(actions->data, g_object_get_data(G_OBJECT(button), name_key),
                    rgs_select_mode_for(held & GDK_SHIFT_MASK, held & GDK_CONTROL_MASK));
}

static void take_away(GtkWidget *button, const RgsChipActions *actions)
{
    actions->remove(actions->data, g_object_get_data(G_OBJECT(button), name_key));
}

static GtkWidget *new_button(const char *name, GtkWidget *label, const char *tip)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "tooltip-text", tip, "can-focus", FALSE,
                                     "has-frame", FALSE, NULL);
    g_object_set_data(G_OBJECT(button), name_key, (char *)name);
    return button;
}

void rgs_chips_add(GtkWidget *chips, const char *name, const char *style)
{
    RgsChipActions *actions = g_object_get_data(G_OBJECT(chips), actions_key);
    GtkWidget *label = rgs_label_new(name, NULL);
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", LONGEST_NAME, NULL);
    GtkWidget *first = new_button(name, label, actions->choose_tip);
    GtkWidget *second = new_button(name, rgs_label_new("×", NULL), actions->remove_tip);
    g_autofree char *second_name = g_strconcat("remove ", name, NULL);
    gtk_widget_set_name(second, second_name);
    g_signal_connect(first, "clicked", G_CALLBACK(choose), actions);
    g_signal_connect(second, "clicked", G_CALLBACK(take_away), actions);
    GtkWidget *chip = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "chip", first, second, NULL);
    if (style)
        gtk_widget_add_css_class(chip, style);
    gtk_box_append(GTK_BOX(chips), chip);
}
