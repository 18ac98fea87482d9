// The library's folders as an indented list, between "All Items" and the trash.
#include "editor/library_parts.h"

#include "editor/widgets.h"

#include <string.h>

enum {
    INDENT = 12,
    WIDTH = 150
};

typedef struct Folders {
    RgsLibraryPanel *panel;
    GtkStringList *rows; // Each folder's name.
    GtkSingleSelection *selection;
    bool is_updating;
} Folders;

static void open_menu(GtkGesture *click, G_GNUC_UNUSED int count, double x, double y, GtkListItem *item)
{
    const Folders *folders = g_object_get_data(G_OBJECT(click), "folders");
    gtk_single_selection_set_selected(folders->selection, gtk_list_item_get_position(item));
    rgs_library_folder_menu_show(folders->panel, gtk_list_item_get_child(item), x, y);
}

static void set_up_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item, Folders *folders)
{
    GtkWidget *label = rgs_label_new(NULL, NULL);
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, "hexpand", TRUE, NULL);
    GtkWidget *row = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "library-folder", label, NULL);
    GtkGesture *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);
    g_object_set_data(G_OBJECT(click), "folders", folders);
    g_signal_connect(click, "pressed", G_CALLBACK(open_menu), item);
    gtk_widget_add_controller(row, GTK_EVENT_CONTROLLER(click));
    gtk_list_item_set_child(item, row);
}

static void bind_row(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
    const char *folder = gtk_string_object_get_string(gtk_list_item_get_item(item));
    const char *title = !folder[0] ? "All Items" : rgs_library_is_trashed(folder) ? "Trash" : folder;
    int depth = title == folder;
    for (; strchr(title, '/'); depth++)
        title = strchr(title, '/') + 1;
    g_object_set(gtk_widget_get_first_child(gtk_list_item_get_child(item)), "label", title, "margin-start",
                 depth * INDENT, NULL);
}

static void choose(const Folders *folders)
{
    const char *folder =
        gtk_string_list_get_string(folders->rows, gtk_single_selection_get_selected(folders->selection));
    if (folders->is_updating || !folder)
        return;
    rgs_shelf_filter(folders->panel->shelf, folder, NULL);
    rgs_library_panel_show(folders->panel);
}

static void put_row(const Folders *folders, guint row, const char *folder)
{
    rgs_strings_put(folders->rows, row, folder);
    if (g_str_equal(folder, folders->panel->shelf->folder))
        gtk_single_selection_set_selected(folders->selection, row);
}

void rgs_library_folders_show(const RgsLibraryPanel *panel)
{
    Folders *folders = rgs_widget_state(panel->folders);
    const RgsListing *listing = panel->shelf->listing;
    guint row = 0;
    folders->is_updating = true;
    put_row(folders, row++, "");
    for (uint32_t i = 0; listing && i < listing->folders->len; i++)
        put_row(folders, row++, listing->folders->pdata[i]);
    put_row(folders, row++, RGS_TRASH);
    rgs_strings_cut(folders->rows, row);
    folders->is_updating = false;
}

static void ask_for_folder(RgsLibraryPanel *panel)
{
    rgs_library_ask(panel, RGS_ASK_NEW_FOLDER, NULL);
}

GtkWidget *rgs_library_folders_new(RgsLibraryPanel *panel)
{
    GtkWidget *box = panel->folders = rgs_box_new(GTK_ORIENTATION_VERTICAL, "library-folders", NULL);
    Folders *folders = rgs_widget_new_state(box, sizeof *folders);
    *folders = (Folders){panel, .rows = gtk_string_list_new(NULL)};
    folders->selection = gtk_single_selection_new(G_LIST_MODEL(folders->rows));
    g_signal_connect_swapped(folders->selection, "selection-changed", G_CALLBACK(choose), folders);
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_row), folders);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_row), NULL);
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child",
                                gtk_list_view_new(GTK_SELECTION_MODEL(folders->selection), factory),
                                "vexpand", TRUE, "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
    gtk_box_append(GTK_BOX(box), rgs_button_new("library-new-folder", "New Folder…",
                                                "Make a folder. Right-click one to rename, move or delete it",
                                                G_CALLBACK(ask_for_folder), panel));
    g_object_set(box, "can-focus", FALSE, "hexpand", FALSE, "width-request", WIDTH, NULL);
    return box;
}
