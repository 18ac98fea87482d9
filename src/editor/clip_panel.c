// The rest pose and every clip, with its length. Choosing a row opens it.
#include "document/names.h"
#include "editor/panels.h"
#include "editor/widgets.h"

typedef struct ClipList {
    RgsSession *session;
    GtkWidget *view;
    GtkWidget *count;
    GtkStringList *rows; // "LENGTH\tNAME"
    GtkSingleSelection *selection;
    GArray *ids; // RgsId: the clip of each row.
    bool is_updating;
} ClipList;

static void set_up_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
    GtkWidget *name = rgs_label_new(NULL, NULL);
    g_object_set(name, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "single-line-mode", TRUE, NULL);
    gtk_list_item_set_child(
        item, rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "clip-row", name, rgs_label_new(NULL, "hint"), NULL));
}

static void bind_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
    g_auto(GStrv) parts = g_strsplit(gtk_string_object_get_string(gtk_list_item_get_item(item)), "\t", 2);
    GtkWidget *row = gtk_list_item_get_child(item);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(row)), parts[1]);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(row)), parts[0]);
}

// Only rows that differ are replaced, so that the list stays scrolled where it was.
static void put_row(ClipList *list, RgsId clip, const char *text)
{
    const guint row = list->ids->len;
    const char *old = gtk_string_list_get_string(list->rows, row);
    g_array_append_val(list->ids, clip);
    if (g_strcmp0(old, text) != 0)
        gtk_string_list_splice(list->rows, row, old != NULL, (const char *[]){text, NULL});
}

static void update_rows(ClipList *list)
{
    const RgsDocument *document = list->session->document;
    g_array_set_size(list->ids, 0);
    put_row(list, RGS_NONE, "\tRest Pose");
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        if (!clip)
            continue;
        const RgsTimeRange range = rgs_clip_range(clip);
        g_autofree char *name = rgs_names_label(document, clip->object.id);
        g_autofree char *text = g_strdup_printf("%.2f s\t%s", (double)(range.end - range.start), name);
        put_row(list, clip->object.id, text);
    }
    const guint rows = list->ids->len;
    gtk_string_list_splice(list->rows, rows, g_list_model_get_n_items(G_LIST_MODEL(list->rows)) - rows, NULL);
    g_autofree char *count = g_strdup_printf("%u", rows - 1);
    gtk_label_set_text(GTK_LABEL(list->count), count);
}

static void update(void *data, RgsChange changes)
{
    ClipList *list = data;
    list->is_updating = true;
    if (changes & RGS_CHANGED_CONTENT)
        update_rows(list);
    const guint row = (guint)rgs_ids_find(list->ids, list->session->clip);
    gtk_single_selection_set_selected(list->selection, row);
    gtk_widget_activate_action(list->view, "list.scroll-to-item", "u", row);
    list->is_updating = false;
}

static void choose(ClipList *list)
{
    const guint row = gtk_single_selection_get_selected(list->selection);
    if (!list->is_updating && row < list->ids->len)
        rgs_session_open_clip(list->session, rgs_ids_at(list->ids, row));
}

static GtkWidget *new_view(ClipList *list)
{
    list->rows = gtk_string_list_new(NULL);
    list->selection = gtk_single_selection_new(G_LIST_MODEL(list->rows));
    g_signal_connect_swapped(list->selection, "selection-changed", G_CALLBACK(choose), list);
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_row), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_row), NULL);
    return gtk_list_view_new(GTK_SELECTION_MODEL(list->selection), factory);
}

GtkWidget *rgs_clip_panel_new(RgsEditor *editor)
{
    GtkWidget *panel = rgs_box_new(GTK_ORIENTATION_VERTICAL, "clip-list", NULL);
    ClipList *list = rgs_widget_new_state(panel, sizeof *list);
    list->session = editor->session;
    list->ids = rgs_ids_new();
    g_object_set_data_full(G_OBJECT(panel), "ids", list->ids, (GDestroyNotify)g_array_unref);
    list->count = rgs_label_new(NULL, "hint");
    list->view = new_view(list);

    GtkWidget *heading = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "clip-heading",
                                     rgs_label_new("Clips", "caption-heading"), list->count, NULL);
    gtk_widget_add_css_class(heading, "strip");
    gtk_box_append(GTK_BOX(panel), heading);
    gtk_box_append(GTK_BOX(panel), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list->view, "vexpand",
                                                TRUE, "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
    // With the keyboard, the list would keep Space and the arrows from the window.
    gtk_widget_set_can_focus(panel, FALSE);
    rgs_editor_follow(editor, panel, RGS_CHANGED_CONTENT | RGS_CHANGED_CLIP, update, list);
    return panel;
}
