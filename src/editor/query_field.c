// Selects by query. It says while one is typed how many nodes match, or what is wrong with it.
#include "editor/keyboard.h"
#include "editor/panels.h"
#include "editor/tag_actions.h"
#include "editor/tag_menu.h"
#include "editor/widgets.h"
#include "tools/tagging.h"

typedef struct QueryField {
    RgsSession *session;
    GtkWidget *entry;
    GtkWidget *status;
} QueryField;

static void show_status(void *data, G_GNUC_UNUSED RgsChange changes)
{
    const QueryField *field = data;
    const char *query = gtk_editable_get_text(GTK_EDITABLE(field->entry));
    gtk_widget_set_visible(field->status, query[0] != '\0');
    if (!query[0] || !gtk_widget_get_mapped(field->entry))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) nodes = rgs_tagging_find(field->session, query, &error);
    g_autofree char *text = !nodes            ? g_strdup(error->message)
                            : nodes->len == 0 ? g_strdup("No node matches")
                            : nodes->len == 1 ? g_strdup("1 node matches")
                                              : g_strdup_printf("%u nodes match", nodes->len);
    text[0] = g_ascii_toupper(text[0]);
    gtk_label_set_text(GTK_LABEL(field->status), text);
    gtk_widget_set_css_classes(field->status, (const char *[]){nodes ? "dim-label" : "error", NULL});
}

static void follow_text(QueryField *field)
{
    show_status(field, 0);
}

// The keyboard goes back to the viewport, so that W or S acts on what was just selected.
static void select_matches(const QueryField *field)
{
    if (rgs_tagging_select(field->session, gtk_editable_get_text(GTK_EDITABLE(field->entry)),
                           RGS_SELECT_REPLACE, NULL))
        rgs_keyboard_go_home(field->entry);
}

static void append_tag(void *data, const char *tag)
{
    const QueryField *field = data;
    const char *query = gtk_editable_get_text(GTK_EDITABLE(field->entry));
    g_autofree char *longer = g_strconcat(query, query[0] ? " " : "", tag, NULL);
    gtk_editable_set_text(GTK_EDITABLE(field->entry), longer);
    select_matches(field);
}

static void clear_text(GtkEditable *entry)
{
    gtk_editable_set_text(entry, "");
}

GtkWidget *rgs_query_field_new(RgsEditor *editor)
{
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "query-field", NULL);
    QueryField *field = rgs_widget_new_state(box, sizeof *field);
    field->session = editor->session;
    field->entry =
        g_object_new(GTK_TYPE_ENTRY, "name", "query", "placeholder-text", "Select: isArm isLeft !isHand",
                     "hexpand", TRUE, "secondary-icon-name", "edit-clear-symbolic", "tooltip-text",
                     "Enter selects the nodes with all these tags (Ctrl+F)", NULL);
    field->status = rgs_paragraph_new(NULL, NULL, 20);
    gtk_widget_set_name(field->status, "query-status");
    GtkWidget *menu =
        rgs_tag_menu_new(editor->session, "query-tags", "Add a tag to the query", append_tag, field);
    gtk_box_append(GTK_BOX(box),
                   rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "tag-row", field->entry, menu, NULL));
    gtk_box_append(GTK_BOX(box), field->status);
    g_signal_connect_swapped(field->entry, "changed", G_CALLBACK(follow_text), field);
    g_signal_connect_swapped(field->entry, "map", G_CALLBACK(follow_text), field);
    g_signal_connect_swapped(field->entry, "activate", G_CALLBACK(select_matches), field);
    g_signal_connect(field->entry, "icon-release", G_CALLBACK(clear_text), NULL);
    g_object_set_data(G_OBJECT(editor->window), RGS_QUERY_FIELD, field->entry);
    rgs_editor_follow(editor, box, RGS_CHANGED_CONTENT | RGS_CHANGED_SELECTION, show_status, field);
    return box;
}
