// A dialog with a row for each argument of a command.
#include "editor/dialogs.h"
#include "editor/drop_down.h"
#include "editor/panels.h"
#include "editor/widgets.h"
#include "tools/form.h"
#include "tools/wording.h"

enum {
    TEXT_WIDTH = 52 // Characters.
};

typedef struct CommandForm {
    RgsSession *session;
    RgsForm *form;
    GtkWindow *dialog;
    GtkWidget *problem;
} CommandForm;

static void take_flag(GtkCheckButton *check, RgsField *field)
{
    field->is_on = gtk_check_button_get_active(check);
}

static void take_option(GtkDropDown *list, G_GNUC_UNUSED GParamSpec *property, RgsField *field)
{
    // A search that matches nothing selects nothing.
    if (gtk_drop_down_get_selected(list) != GTK_INVALID_LIST_POSITION)
        field->chosen = gtk_drop_down_get_selected(list);
}

static void take_text(GtkEditable *entry, RgsField *field)
{
    rgs_field_set_text(field, gtk_editable_get_text(entry));
}

static GtkWidget *new_check(RgsField *field)
{
    GtkWidget *check = gtk_check_button_new_with_label(field->argument->title);
    g_signal_connect(check, "toggled", G_CALLBACK(take_flag), field);
    return check;
}

static GtkWidget *new_drop_down(RgsField *field)
{
    GtkStringList *labels = gtk_string_list_new(NULL);
    for (uint32_t i = 0; i < field->options->len; i++)
        gtk_string_list_append(labels, field->options->pdata[i]);
    GtkWidget *list = rgs_drop_down_new(labels);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(list), field->chosen);
    g_signal_connect(list, "notify::selected", G_CALLBACK(take_option), field);
    return list;
}

static GtkWidget *new_entry(RgsField *field)
{
    const RgsArgument *argument = field->argument;
    const char *unset = argument->required ? "Required" : "Optional";
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "text", field->text, "activates-default", TRUE, "placeholder-text",
                     argument->fallback ? argument->fallback : unset, NULL);
    g_signal_connect(entry, "changed", G_CALLBACK(take_text), field);
    return entry;
}

// Some placeholders are units.
static char *title_of(const RgsArgument *argument)
{
    static const char *const units[] = {"SECONDS", "METRES", "DEGREES", "FPS", "X,Y,Z", NULL};
    if (!argument->placeholder || !g_strv_contains(units, argument->placeholder) ||
        g_ascii_strcasecmp(argument->title, argument->placeholder) == 0)
        return g_strdup(argument->title);
    g_autofree char *unit = g_ascii_strdown(argument->placeholder, -1);
    return g_strdup_printf("%s (%s)", argument->title, unit);
}

static void add_row(GtkGrid *grid, int row, const RgsCommand *command, RgsField *field)
{
    const RgsArgument *argument = field->argument;
    g_autofree char *help = rgs_wording_for_form(command, argument->help);
    GtkWidget *control = NULL;
    if (argument->type == RGS_ARGUMENT_FLAG) {
        control = new_check(field);
    } else {
        control = field->options ? new_drop_down(field) : new_entry(field);
        g_autofree char *text = title_of(argument);
        GtkWidget *title =
            g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 1.0, "tooltip-text", help, NULL);
        gtk_grid_attach(grid, title, 0, row, 1, 1);
    }
    g_autofree char *name = g_strconcat("field-", argument->name, NULL);
    g_object_set(control, "name", name, "tooltip-text", help, "hexpand", TRUE, NULL);
    gtk_grid_attach(grid, control, 1, row, 1, 1);
}

static GtkWidget *first_entry_to_fill(const RgsForm *form, GtkGrid *grid)
{
    for (uint32_t i = 0; i < form->count; i++) {
        if (form->fields[i].argument->required && g_strcmp0(form->fields[i].text, "") == 0)
            return gtk_grid_get_child_at(grid, 1, (int)i);
    }
    return NULL;
}

static void apply(CommandForm *state)
{
    g_autoptr(GError) error = NULL;
    if (rgs_form_run(state->form, state->session, &error)) {
        gtk_window_destroy(state->dialog);
        return;
    }
    gtk_label_set_text(GTK_LABEL(state->problem), error->message);
    gtk_widget_set_visible(state->problem, TRUE);
}

void rgs_command_form_show(RgsEditor *editor, const RgsCommand *command)
{
    RgsForm *form = rgs_form_new(command, editor->session);
    GtkWidget *grid = gtk_grid_new();
    for (uint32_t i = 0; i < form->count; i++)
        add_row(GTK_GRID(grid), (int)i, command, &form->fields[i]);
    GtkWidget *first_needed = first_entry_to_fill(form, GTK_GRID(grid));
    GtkWidget *problem = rgs_paragraph_new(NULL, "error", TEXT_WIDTH);
    g_object_set(problem, "name", "form-problem", "visible", FALSE, NULL);
    GtkWidget *content =
        rgs_box_new(GTK_ORIENTATION_VERTICAL, "form", rgs_label_new(command->title, "heading"),
                    rgs_paragraph_new(command->summary, "dim-label", TEXT_WIDTH), grid, problem, NULL);
    g_object_set_data_full(G_OBJECT(content), "form", form, (GDestroyNotify)rgs_form_free);

    CommandForm *state = rgs_widget_new_state(content, sizeof *state);
    *state = (CommandForm){editor->session, form, rgs_dialog_new(editor, command->title, content), problem};
    g_signal_connect_swapped(rgs_dialog_add_button(state->dialog, "_Apply", true), "clicked",
                             G_CALLBACK(apply), state);
    if (first_needed)
        gtk_widget_grab_focus(first_needed);
    gtk_window_present(state->dialog);
}
