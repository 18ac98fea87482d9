// The dialog that adds a custom channel. It shows just the fields that the chosen type has.
#include "document/names.h"
#include "editor/channel_actions.h"
#include "editor/dialogs.h"
#include "editor/widgets.h"
#include "tools/row_adding.h"
#include "tools/selection.h"

// Rows of the grid.
typedef enum Field {
    FIELD_NAME,
    FIELD_TYPE,
    FIELD_MINIMUM,
    FIELD_MAXIMUM,
    FIELD_CHOICES,
    FIELD_DEFAULT,
    FIELD_COUNT,
} Field;

static const struct {
    const char *title;
    const char *name;
    const char *blank;
} fields[] = {
    [FIELD_NAME] = {"Name", "field-name", "blink"},
    [FIELD_TYPE] = {"Type", NULL, NULL},
    [FIELD_MINIMUM] = {"Minimum", "field-min", "No limit"},
    [FIELD_MAXIMUM] = {"Maximum", "field-max", "No limit"},
    [FIELD_CHOICES] = {"Choices", "field-choices", "open, half, shut"},
    [FIELD_DEFAULT] = {"Default", "field-default", NULL},
};

static const struct {
    const char *title;
    const char *blank_default;
} types[] = {
    [RGS_VALUE_NUMBER] = {"Number", "0"},
    [RGS_VALUE_BOOL] = {"On or off", "off"},
    [RGS_VALUE_CHOICE] = {"Choice", "The first choice"},
};

typedef struct Dialog {
    RgsSession *session;
    GtkWindow *window;
    GtkGrid *grid;
    GtkWidget *problem;
    GtkToggleButton *type_buttons[G_N_ELEMENTS(types)];
    RgsValueType type;
} Dialog;

static GtkWidget *control_of(const Dialog *dialog, Field field)
{
    return gtk_grid_get_child_at(dialog->grid, 1, (int)field);
}

static const char *text_of(const Dialog *dialog, Field field)
{
    return gtk_editable_get_text(GTK_EDITABLE(control_of(dialog, field)));
}

static void take_type(Dialog *dialog)
{
    for (size_t type = 0; type < G_N_ELEMENTS(types); type++) {
        if (gtk_toggle_button_get_active(dialog->type_buttons[type]))
            dialog->type = (RgsValueType)type;
    }
    for (Field field = FIELD_MINIMUM; field <= FIELD_CHOICES; field++) {
        const bool is_used = dialog->type == (field == FIELD_CHOICES ? RGS_VALUE_CHOICE : RGS_VALUE_NUMBER);
        gtk_widget_set_visible(gtk_grid_get_child_at(dialog->grid, 0, (int)field), is_used);
        gtk_widget_set_visible(control_of(dialog, field), is_used);
    }
    g_object_set(control_of(dialog, FIELD_DEFAULT), "placeholder-text", types[dialog->type].blank_default,
                 NULL);
}

static GtkWidget *new_types(Dialog *dialog)
{
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "channel-types", NULL);
    for (size_t type = 0; type < G_N_ELEMENTS(types); type++) {
        dialog->type_buttons[type] =
            g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", types[type].title, "active", type == 0, "group",
                         dialog->type_buttons[0], "hexpand", TRUE, "focus-on-click", FALSE, NULL);
        g_signal_connect_swapped(dialog->type_buttons[type], "clicked", G_CALLBACK(take_type), dialog);
        gtk_box_append(GTK_BOX(box), GTK_WIDGET(dialog->type_buttons[type]));
    }
    return box;
}

static void add_field(Dialog *dialog, Field field)
{
    GtkWidget *title =
        g_object_new(GTK_TYPE_LABEL, "label", fields[field].title, "xalign", 1.0, "width-chars", 8, NULL);
    GtkWidget *control = field == FIELD_TYPE ? new_types(dialog)
                                             : g_object_new(GTK_TYPE_ENTRY, "name", fields[field].name,
                                                            "placeholder-text", fields[field].blank,
                                                            "activates-default", TRUE, "hexpand", TRUE, NULL);
    gtk_grid_attach(dialog->grid, title, 0, (int)field, 1, 1);
    gtk_grid_attach(dialog->grid, control, 1, (int)field, 1, 1);
}

static void add(const Dialog *dialog)
{
    const RgsChannelForm form = {text_of(dialog, FIELD_NAME),    dialog->type,
                                 text_of(dialog, FIELD_MINIMUM), text_of(dialog, FIELD_MAXIMUM),
                                 text_of(dialog, FIELD_CHOICES), text_of(dialog, FIELD_DEFAULT)};
    g_autoptr(GError) error = NULL;
    if (rgs_rows_add(dialog->session, &form, &error))
        gtk_window_destroy(dialog->window);
    else
        g_object_set(dialog->problem, "label", error->message, "visible", TRUE, NULL);
}

static char *heading_for(const RgsSession *session)
{
    if (session->selection->len > 1)
        return g_strdup_printf("Add a channel to %u objects", session->selection->len);
    g_autofree char *name = rgs_names_label(session->document, rgs_selection_lead(session));
    return g_strdup_printf("Add a channel to %s", name);
}

void rgs_action_add_channel(RgsEditor *editor)
{
    enum {
        TEXT_WIDTH = 44 // Characters.
    };
    GtkWidget *grid = gtk_grid_new();
    Dialog *dialog = rgs_widget_new_state(grid, sizeof *dialog);
    *dialog = (Dialog){editor->session, .grid = GTK_GRID(grid),
                       .problem = rgs_paragraph_new(NULL, "error", TEXT_WIDTH)};
    for (Field field = 0; field < FIELD_COUNT; field++)
        add_field(dialog, field);
    take_type(dialog);
    g_object_set(dialog->problem, "name", "form-problem", "visible", FALSE, NULL);
    g_autofree char *heading = heading_for(editor->session);
    dialog->window = rgs_dialog_new(editor, "Add Channel",
                                    rgs_box_new(GTK_ORIENTATION_VERTICAL, "form",
                                                rgs_paragraph_new(heading, "heading", TEXT_WIDTH), grid,
                                                dialog->problem, NULL));
    g_signal_connect_swapped(rgs_dialog_add_button(dialog->window, "_Add", true), "clicked", G_CALLBACK(add),
                             dialog);
    gtk_widget_grab_focus(control_of(dialog, FIELD_NAME));
    gtk_window_present(dialog->window);
}
