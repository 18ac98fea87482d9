// The command palette: every action and command, found by typing. It also runs a line of a recipe.
#include "editor/actions.h"
#include "editor/dialogs.h"
#include "editor/panels.h"
#include "editor/widgets.h"
#include "tools/jobs.h"
#include "tools/search.h"

enum {
    WIDTH = 600, // Pixels.
    LIST_HEIGHT = 340,
    TEXT_WIDTH = 70 // Characters.
};

// One row: an action, or else a command.
typedef struct Offer {
    const RgsAction *action;
    const RgsCommand *command;
    int order;
    int score;
} Offer;

typedef struct Palette {
    RgsEditor *editor;
    GtkWindow *dialog;
    GtkEditable *entry;
    GtkListBox *list;
    GtkWidget *remark;
    GPtrArray *rows;
} Palette;

static Offer *offer_of(GtkListBoxRow *row)
{
    return g_object_get_data(G_OBJECT(row), "offer");
}

static void add_row(Palette *palette, Offer offer, const char *title, const char *about, const char *keys)
{
    GtkWidget *detail = rgs_label_new(about, "hint");
    g_object_set(detail, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
    GtkWidget *content = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "offer", rgs_label_new(title, NULL), detail,
                                     rgs_label_new(keys, "hint"), NULL);
    GObject *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", content, NULL);
    offer.order = (int)palette->rows->len;
    g_object_set_data_full(row, "offer", g_memdup2(&offer, sizeof offer), g_free);
    g_ptr_array_add(palette->rows, row);
    gtk_list_box_append(palette->list, GTK_WIDGET(row));
}

static void add_rows(Palette *palette)
{
    const RgsSession *session = palette->editor->session;
    for (const RgsCommand *const *command = rgs_commands; *command && session->is_open; command++) {
        g_autofree char *title = g_strconcat((*command)->title, "…", NULL);
        if (rgs_search_offers(*command))
            add_row(palette, (Offer){.command = *command}, title, (*command)->summary, (*command)->name);
    }
    for (const RgsAction *action = rgs_actions_of(session->toggles[RGS_TOGGLE_LEVEL]); action->name;
         action++) {
        if (action->activate == rgs_palette_show || (action->is_enabled && !action->is_enabled(session)))
            continue;
        g_autofree char *title = rgs_action_title(action);
        g_autofree char *keys = rgs_action_keys(action);
        const char *state = session->toggles[action->toggle] ? "(now on)" : "(now off)";
        g_autofree char *about =
            g_strjoin(" ", action->menu ? action->menu : "", action->toggle ? state : NULL, NULL);
        add_row(palette, (Offer){.action = action}, title, about, keys);
    }
}

static int score(const Offer *offer, const char *query)
{
    if (offer->command)
        return rgs_search_command(query, offer->command);
    g_autofree char *title = rgs_action_title(offer->action);
    g_autofree char *about = g_strjoin(" ", offer->action->name, offer->action->menu, NULL);
    return rgs_search_score(query, title, about);
}

static int compare_rows(GtkListBoxRow *first, GtkListBoxRow *second, G_GNUC_UNUSED void *data)
{
    const int by_score = offer_of(second)->score - offer_of(first)->score;
    return by_score != 0 ? by_score : offer_of(first)->order - offer_of(second)->order;
}

// Matches come first, so the first row that is hidden ends them.
static bool select_row(Palette *palette, int index)
{
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(palette->list, index);
    if (!row || !gtk_widget_get_visible(GTK_WIDGET(row)))
        return false;
    gtk_list_box_select_row(palette->list, row);
    const double height = index > 0 ? gtk_widget_get_allocated_height(GTK_WIDGET(row)) : 0;
    gtk_adjustment_clamp_page(gtk_list_box_get_adjustment(palette->list), index * height,
                              (index + 1) * height);
    return true;
}

static void remark(Palette *palette, const char *text, const char *style)
{
    gtk_label_set_text(GTK_LABEL(palette->remark), text);
    gtk_widget_set_css_classes(palette->remark, (const char *[]){style, NULL});
}

static void search(Palette *palette)
{
    const char *query = gtk_editable_get_text(palette->entry);
    for (uint32_t i = 0; i < palette->rows->len; i++) {
        Offer *offer = offer_of(palette->rows->pdata[i]);
        offer->score = rgs_search_is_line(query) ? 0 : score(offer, query);
        gtk_widget_set_visible(palette->rows->pdata[i], offer->score > 0);
    }
    gtk_list_box_invalidate_sort(palette->list);
    gtk_list_box_unselect_all(palette->list);
    select_row(palette, 0);
    remark(palette, rgs_search_is_line(query) ? "Enter runs this line." : "Nothing matches.", "hint");
}

static void take_row(Palette *palette, GtkListBoxRow *row)
{
    const Offer offer = *offer_of(row);
    RgsEditor *editor = palette->editor;
    gtk_window_destroy(palette->dialog);
    if (offer.command)
        rgs_command_form_show(editor, offer.command);
    else
        g_action_group_activate_action(G_ACTION_GROUP(editor->actions), offer.action->name, NULL);
}

static void accept(Palette *palette)
{
    g_autofree char *query = g_strdup(gtk_editable_get_text(palette->entry));
    GtkListBoxRow *row = gtk_list_box_get_selected_row(palette->list);
    g_autoptr(GError) error = NULL;
    if (row)
        take_row(palette, row);
    else if (rgs_search_is_line(query) && rgs_job_run_line(palette->editor->session, query, &error))
        gtk_window_destroy(palette->dialog);
    else if (error)
        remark(palette, error->message, "error");
}

static gboolean move_selection(Palette *palette, guint key)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(palette->list);
    if (key != GDK_KEY_Up && key != GDK_KEY_Down)
        return GDK_EVENT_PROPAGATE;
    if (row)
        select_row(palette, gtk_list_box_row_get_index(row) + (key == GDK_KEY_Up ? -1 : 1));
    return GDK_EVENT_STOP;
}

static GtkWidget *new_entry(Palette *palette)
{
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "name", "palette-search", "primary-icon-name", "edit-find-symbolic",
                     "placeholder-text", "Search, or type a line of a recipe", NULL);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(search), palette);
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(accept), palette);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(move_selection), palette);
    gtk_widget_add_controller(entry, keys);
    palette->entry = GTK_EDITABLE(entry);
    return entry;
}

static GtkWidget *new_list(Palette *palette)
{
    palette->list = g_object_new(GTK_TYPE_LIST_BOX, "can-focus", FALSE, NULL);
    palette->remark = rgs_paragraph_new(NULL, NULL, TEXT_WIDTH);
    g_object_set(palette->remark, "name", "palette-remark", "valign", GTK_ALIGN_START, NULL);
    gtk_list_box_set_placeholder(palette->list, palette->remark);
    gtk_list_box_set_sort_func(palette->list, compare_rows, NULL, NULL);
    g_signal_connect_swapped(palette->list, "row-activated", G_CALLBACK(take_row), palette);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", palette->list, "hscrollbar-policy",
                        GTK_POLICY_NEVER, "width-request", WIDTH, "height-request", LIST_HEIGHT, "can-focus",
                        FALSE, NULL);
}

void rgs_palette_show(RgsEditor *editor)
{
    GtkWidget *content = rgs_box_new(GTK_ORIENTATION_VERTICAL, "palette", NULL);
    Palette *palette = rgs_widget_new_state(content, sizeof *palette);
    palette->editor = editor;
    palette->rows = g_ptr_array_new();
    g_object_set_data_full(G_OBJECT(content), "rows", palette->rows, (GDestroyNotify)g_ptr_array_unref);
    gtk_box_append(GTK_BOX(content), new_entry(palette));
    gtk_box_append(GTK_BOX(content), new_list(palette));
    add_rows(palette);
    search(palette);
    palette->dialog = rgs_dialog_new(editor, "Command Palette", content);
    gtk_widget_grab_focus(GTK_WIDGET(palette->entry));
    gtk_window_present(palette->dialog);
}
