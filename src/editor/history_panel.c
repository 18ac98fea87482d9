// Every undo step with its recipe lines. Choosing a row undoes or redoes up to it.
#include "commands/recipe.h"
#include "editor/actions.h"
#include "editor/panels.h"
#include "editor/widgets.h"
#include "tools/history.h"

enum {
    ROW_LINES = 3,
    ROW_CHARACTERS = 400, // A step may hold megabytes of lines, which no label could lay out in time.
    TOOLTIP_CHARACTERS = 1500
};

typedef struct HistoryPanel {
    RgsSession *session;
    GtkWidget *view;
    GtkStringList *rows; // Each step's revision. Row 0 is the file as it was opened.
    GtkSingleSelection *selection;
    guint scrolling;
    bool is_updating;
} HistoryPanel;

static void set_up_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
    GtkWidget *title = rgs_label_new(NULL, NULL);
    g_object_set(title, "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL);
    GtkWidget *lines = rgs_paragraph_new(NULL, "recipe", -1);
    g_object_set(lines, "ellipsize", PANGO_ELLIPSIZE_END, "lines", ROW_LINES, NULL);
    gtk_list_item_set_child(item, rgs_box_new(GTK_ORIENTATION_VERTICAL, "history-row", title, lines, NULL));
}

// Rows after the chosen one are undone.
static void shade_row(GtkListItem *item, G_GNUC_UNUSED GParamSpec *property, GtkSingleSelection *selection)
{
    const bool is_undone = gtk_list_item_get_position(item) > gtk_single_selection_get_selected(selection);
    gtk_widget_set_css_classes(gtk_list_item_get_child(item),
                               (const char *[]){is_undone ? "undone" : NULL, NULL});
}

static void bind_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item, HistoryPanel *panel)
{
    const guint position = gtk_list_item_get_position(item);
    const RgsStep *step = position > 0 ? rgs_document_step(panel->session->document, position - 1) : NULL;
    g_autofree char *lines = step ? rgs_history_excerpt(step, ROW_LINES, ROW_CHARACTERS) : NULL;
    g_autofree char *tooltip = step ? rgs_history_excerpt(step, 4 * ROW_LINES, TOOLTIP_CHARACTERS) : NULL;
    GtkWidget *row = gtk_list_item_get_child(item);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(row)), step ? step->label : "As Opened");
    g_object_set(gtk_widget_get_last_child(row), "label", lines, "visible", step != NULL, NULL);
    gtk_widget_set_tooltip_text(row, tooltip);
    shade_row(item, NULL, panel->selection);
    g_signal_connect_object(panel->selection, "notify::selected", G_CALLBACK(shade_row), item,
                            G_CONNECT_SWAPPED);
}

static void unbind_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item, HistoryPanel *panel)
{
    g_signal_handlers_disconnect_by_data(panel->selection, item);
}

static char *key_of_row(const HistoryPanel *panel, guint row)
{
    return g_strdup_printf("%" G_GUINT64_FORMAT,
                           rgs_document_step(panel->session->document, row - 1)->revision);
}

// A history only ever changes at its end, so an edit costs the same however long it is.
static void update_rows(HistoryPanel *panel, bool is_new_document)
{
    const guint old_count = g_list_model_get_n_items(G_LIST_MODEL(panel->rows));
    const guint count = rgs_document_step_count(panel->session->document) + 1;
    guint kept = is_new_document ? 1 : MIN(old_count, count);
    for (; kept > 1; kept--) {
        g_autofree char *key = key_of_row(panel, kept - 1);
        if (g_str_equal(key, gtk_string_list_get_string(panel->rows, kept - 1)))
            break;
    }
    g_auto(GStrv) keys = g_new0(char *, count - kept + 1);
    for (guint row = kept; row < count; row++)
        keys[row - kept] = key_of_row(panel, row);
    gtk_string_list_splice(panel->rows, kept, old_count - kept, (const char *const *)keys);
}

static gboolean scroll_to_chosen(void *data)
{
    HistoryPanel *panel = data;
    panel->scrolling = 0;
    gtk_widget_activate_action(panel->view, "list.scroll-to-item", "u",
                               gtk_single_selection_get_selected(panel->selection));
    return G_SOURCE_REMOVE;
}

static void stop_scrolling(HistoryPanel *panel)
{
    g_clear_handle_id(&panel->scrolling, g_source_remove);
}

static void update(void *data, RgsChange changes)
{
    HistoryPanel *panel = data;
    panel->is_updating = true;
    update_rows(panel, changes & RGS_CHANGED_DOCUMENT);
    gtk_single_selection_set_selected(panel->selection, rgs_document_steps_done(panel->session->document));
    panel->is_updating = false;
    // A new row has no height until it has been laid out.
    stop_scrolling(panel);
    panel->scrolling = g_idle_add(scroll_to_chosen, panel);
}

static void choose(HistoryPanel *panel)
{
    if (!panel->is_updating)
        rgs_history_go_to(panel->session, gtk_single_selection_get_selected(panel->selection));
}

static void copy_recipe(GtkWidget *button, RgsSession *session)
{
    g_autofree char *recipe = rgs_recipe_from_history(session->document, 0);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(button), recipe);
    rgs_session_tell(session, RGS_NOTICE_PASSING, "Copied the recipe.");
}

static GtkWidget *new_view(HistoryPanel *panel)
{
    panel->rows = gtk_string_list_new((const char *[]){"", NULL});
    panel->selection = gtk_single_selection_new(G_LIST_MODEL(panel->rows));
    g_signal_connect_swapped(panel->selection, "selection-changed", G_CALLBACK(choose), panel);
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_row), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_row), panel);
    g_signal_connect(factory, "unbind", G_CALLBACK(unbind_row), panel);
    return gtk_list_view_new(GTK_SELECTION_MODEL(panel->selection), factory);
}

static GtkWidget *new_buttons(RgsSession *session)
{
    GtkWidget *copy = g_object_new(GTK_TYPE_BUTTON, "name", "copy-recipe", "label", "Copy", "tooltip-text",
                                   "Copy the steps that are done, as a recipe", NULL);
    g_signal_connect(copy, "clicked", G_CALLBACK(copy_recipe), session);
    return rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "history-buttons",
                       rgs_action_button_new("save-recipe", NULL), rgs_action_button_new("run-recipe", NULL),
                       copy, NULL);
}

GtkWidget *rgs_history_panel_new(RgsEditor *editor)
{
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "history", NULL);
    HistoryPanel *panel = rgs_widget_new_state(box, sizeof *panel);
    panel->session = editor->session;
    panel->view = new_view(panel);
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", panel->view, "vexpand", TRUE,
                                              "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
    gtk_box_append(GTK_BOX(box), new_buttons(editor->session));
    gtk_widget_set_can_focus(box, FALSE);
    g_signal_connect_swapped(box, "destroy", G_CALLBACK(stop_scrolling), panel);
    rgs_editor_follow(editor, box, RGS_CHANGED_CONTENT, update, panel);
    return box;
}
