// The rest pose and every clip, with its length. Choosing a row opens it, and the buttons act on the open
// one.
#include "document/names.h"
#include "editor/inline_entry.h"
#include "editor/panel_keys.h"
#include "editor/panels.h"
#include "editor/widgets.h"
#include "tools/clip_jobs.h"

enum {
    ROW_HEIGHT = 22
};

typedef struct ClipList {
    RgsSession *session;
    GtkWidget *view;
    GtkWidget *overlay;
    GtkWidget *home; // Takes the keyboard from the search and from a name.
    GtkWidget *count;
    GtkWidget *search;
    GtkWidget *needing_clip; // Buttons.
    RgsInlineEntry *entry;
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

static void put_row(ClipList *list, RgsId clip, const char *text)
{
    rgs_strings_put(list->rows, list->ids->len, text);
    g_array_append_val(list->ids, clip);
}

static const char *search_text(const ClipList *list)
{
    return gtk_editable_get_text(GTK_EDITABLE(list->search));
}

static void update_rows(ClipList *list)
{
    const RgsDocument *document = list->session->document;
    g_autoptr(GArray) clips = rgs_clips_search(document, search_text(list));
    g_array_set_size(list->ids, 0);
    if (!search_text(list)[0])
        put_row(list, RGS_NONE, "\tRest Pose");
    for (uint32_t i = 0; i < clips->len; i++) {
        const RgsClip *clip = rgs_clip_get(document, rgs_ids_at(clips, i));
        const RgsTimeRange range = rgs_clip_range(clip);
        g_autofree char *name = rgs_names_label(document, clip->object.id);
        g_autofree char *text = g_strdup_printf("%.2f s\t%s", (double)(range.end - range.start), name);
        put_row(list, clip->object.id, text);
    }
    rgs_strings_cut(list->rows, list->ids->len);
    g_autofree char *count = g_strdup_printf("%u", clips->len);
    gtk_label_set_text(GTK_LABEL(list->count), count);
}

static void update(void *data, RgsChange changes)
{
    ClipList *list = data;
    if (changes & RGS_CHANGED_DOCUMENT)
        gtk_editable_set_text(GTK_EDITABLE(list->search), "");
    list->is_updating = true;
    if (changes & RGS_CHANGED_CONTENT)
        update_rows(list);
    const int row = rgs_ids_find(list->ids, list->session->clip);
    gtk_single_selection_set_selected(list->selection, row >= 0 ? (guint)row : GTK_INVALID_LIST_POSITION);
    if (row >= 0)
        gtk_widget_activate_action(list->view, "list.scroll-to-item", "u", (guint)row);
    // A clip that the search hides is not deleted or changed unseen.
    gtk_widget_set_sensitive(list->needing_clip, list->session->clip && row >= 0);
    list->is_updating = false;
}

static void choose(ClipList *list)
{
    const guint row = gtk_single_selection_get_selected(list->selection);
    if (list->is_updating || row >= list->ids->len)
        return;
    gtk_widget_grab_focus(list->home);
    rgs_session_open_clip(list->session, rgs_ids_at(list->ids, row));
}

static void search(ClipList *list)
{
    update(list, RGS_CHANGED_CONTENT);
}

static void open_first_match(ClipList *list)
{
    gtk_single_selection_set_selected(list->selection, 0);
    gtk_widget_grab_focus(list->home);
}

static void stop_searching(ClipList *list)
{
    gtk_editable_set_text(GTK_EDITABLE(list->search), "");
    gtk_widget_grab_focus(list->home);
}

static bool accept_name(void *list, G_GNUC_UNUSED RgsGesture gesture, const char *text, GError **error)
{
    return rgs_clips_rename(((ClipList *)list)->session, text, error);
}

// Over the open clip's row, or as near as the list shows.
static void start_renaming(ClipList *list)
{
    if (!list->session->clip)
        return;
    graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, 0, ROW_HEIGHT);
    for (GtkWidget *row = gtk_widget_get_first_child(list->view); row;
         row = gtk_widget_get_next_sibling(row)) {
        if (gtk_widget_get_state_flags(row) & GTK_STATE_FLAG_SELECTED &&
            gtk_widget_compute_bounds(row, list->overlay, &bounds))
            break;
    }
    const int top = MAX(MIN((int)bounds.origin.y, gtk_widget_get_height(list->overlay) - ROW_HEIGHT), 0);
    g_autofree char *name = rgs_names_label(list->session->document, list->session->clip);
    rgs_inline_entry_open(list->entry,
                          (GdkRectangle){0, top, gtk_widget_get_width(list->overlay), ROW_HEIGHT}, name);
}

static void make_new(ClipList *list)
{
    stop_searching(list);
    rgs_clips_new(list->session);
}

static GtkWidget *new_button(const char *label, const char *tooltip, GCallback clicked, void *data)
{
    g_autofree char *word = g_ascii_strdown(label, -1);
    g_autofree char *name = g_strconcat("clip-", word, NULL);
    return rgs_button_new(name, label, tooltip, clicked, data);
}

static GtkWidget *new_buttons(ClipList *list)
{
    RgsSession *session = list->session;
    list->needing_clip = rgs_box_new(
        GTK_ORIENTATION_HORIZONTAL, "clip-changes",
        new_button("Rename", "Rename the open clip (double-click)", G_CALLBACK(start_renaming), list),
        new_button("Duplicate", "Copy the open clip", G_CALLBACK(rgs_clips_duplicate), session),
        new_button("Trim", "Cut the open clip down to the range beside the ruler", G_CALLBACK(rgs_clips_trim),
                   session),
        new_button("Delete", "Delete the open clip (Delete)", G_CALLBACK(rgs_clips_delete), session), NULL);
    return rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "clip-buttons",
                       new_button("New", "Make an empty clip", G_CALLBACK(make_new), list),
                       list->needing_clip, NULL);
}

static GtkWidget *new_heading(ClipList *list)
{
    list->count = rgs_label_new(NULL, "hint");
    list->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "name", "clip-search", "placeholder-text", "Search",
                                "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, "width-chars", 4, NULL);
    g_signal_connect_swapped(list->search, "changed", G_CALLBACK(search), list);
    g_signal_connect_swapped(list->search, "activate", G_CALLBACK(open_first_match), list);
    g_signal_connect_swapped(list->search, "stop-search", G_CALLBACK(stop_searching), list);
    GtkWidget *heading =
        rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "clip-heading", rgs_label_new("Clips", "caption-heading"),
                    list->count, list->search, NULL);
    gtk_widget_add_css_class(heading, "strip");
    return heading;
}

static void erase(void *data)
{
    const ClipList *list = data;
    if (gtk_widget_get_sensitive(list->needing_clip))
        rgs_clips_delete(list->session);
}

static GtkWidget *new_view(ClipList *list)
{
    list->rows = gtk_string_list_new(NULL);
    list->selection = gtk_single_selection_new(G_LIST_MODEL(list->rows));
    gtk_single_selection_set_autoselect(list->selection, FALSE);
    g_signal_connect_swapped(list->selection, "selection-changed", G_CALLBACK(choose), list);
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_row), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_row), NULL);
    GtkWidget *view = gtk_list_view_new(GTK_SELECTION_MODEL(list->selection), factory);
    g_signal_connect_swapped(view, "activate", G_CALLBACK(start_renaming), list);
    return view;
}

GtkWidget *rgs_clip_panel_new(RgsEditor *editor)
{
    static const RgsPanelKeys keys = {.erase = erase};
    GtkWidget *panel = rgs_box_new(GTK_ORIENTATION_VERTICAL, "clip-list", NULL);
    ClipList *list = rgs_widget_new_state(panel, sizeof *list);
    list->session = editor->session;
    list->ids = rgs_ids_new();
    g_object_set_data_full(G_OBJECT(panel), "ids", list->ids, (GDestroyNotify)g_array_unref);
    list->view = new_view(list);
    // With the keyboard, the list would keep Space and the arrows from the window.
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list->view, "vexpand", TRUE,
                                       "hscrollbar-policy", GTK_POLICY_NEVER, "can-focus", FALSE, NULL);
    list->overlay = g_object_new(GTK_TYPE_OVERLAY, "child", scroller, NULL);
    list->home = new_buttons(list);
    gtk_widget_set_focusable(list->home, TRUE);
    list->entry =
        rgs_inline_entry_new(editor, (RgsInlineEntryOwner){"clip-name-entry", GTK_OVERLAY(list->overlay),
                                                           list->home, accept_name, NULL, list});
    gtk_box_append(GTK_BOX(panel), new_heading(list));
    gtk_box_append(GTK_BOX(panel), list->overlay);
    gtk_box_append(GTK_BOX(panel), list->home);
    rgs_panel_take_keys(editor, panel, &keys, list);
    rgs_editor_follow(editor, panel, RGS_CHANGED_DOCUMENT | RGS_CHANGED_CONTENT | RGS_CHANGED_CLIP, update,
                      list);
    return panel;
}
