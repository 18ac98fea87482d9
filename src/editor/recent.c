#include "editor/recent.h"

#include "editor/actions.h"
#include "editor/widgets.h"

enum {
    MOST_FOLDER_CHARACTERS = 40
};

typedef struct RecentMenu {
    const RgsEditor *editor;
    GMenu *menu;
} RecentMenu;

// The end of the folder's path, which is what tells two files of one name apart.
static char *folder_of(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *shown = g_filename_display_name(folder);
    const glong excess = g_utf8_strlen(shown, -1) - MOST_FOLDER_CHARACTERS;
    return excess > 0 ? g_strconcat("…", g_utf8_offset_to_pointer(shown, excess), NULL)
                      : g_steal_pointer(&shown);
}

static void add_item(GMenu *menu, const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *folder = folder_of(path);
    g_autoptr(GString) label = g_string_new(NULL);
    g_string_printf(label, "%s  (%s)", name, folder);
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target(item, "win." RGS_ACTION_TAKE_FILE, "^ay", path);
    g_menu_append_item(menu, item);
}

static void update(void *data, G_GNUC_UNUSED RgsChange changes)
{
    const RecentMenu *recent = data;
    const RgsEditor *editor = recent->editor;
    // A list that cannot be written is not worth interrupting an open or a save for.
    if (editor->session->path)
        rgs_recent_files_add(editor->folders, editor->session->path, NULL);
    g_auto(GStrv) paths = rgs_recent_files(editor->folders);
    g_menu_remove_all(recent->menu);
    for (char **path = paths; *path; path++)
        add_item(recent->menu, *path);
    if (!paths[0])
        g_menu_append(recent->menu, "None yet", "win.none");
}

GMenuModel *rgs_recent_menu_new(RgsEditor *editor, GtkWidget *owner)
{
    const RecentMenu filled = {editor, g_menu_new()};
    RecentMenu *recent = g_memdup2(&filled, sizeof filled);
    g_object_set_data_full(G_OBJECT(owner), "recent", recent, g_free);
    g_object_set_data_full(G_OBJECT(owner), "recent-menu", recent->menu, g_object_unref);
    rgs_editor_follow(editor, owner, RGS_CHANGED_FILE, update, recent);
    return G_MENU_MODEL(recent->menu);
}

static GtkWidget *new_button(const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *folder = folder_of(path);
    g_autofree char *whole = g_filename_display_name(path);
    GtkWidget *title = rgs_label_new(name, NULL);
    g_object_set(title, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 36, NULL);
    GtkWidget *row =
        rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "recent-file", title, rgs_label_new(folder, "hint"), NULL);
    return g_object_new(GTK_TYPE_BUTTON, "child", row, "has-frame", FALSE, "tooltip-text", whole,
                        "action-target", g_variant_new_bytestring(path), "action-name",
                        "win." RGS_ACTION_TAKE_FILE, NULL);
}

GtkWidget *rgs_recent_list_new(RgsEditor *editor)
{
    g_auto(GStrv) paths = rgs_recent_files(editor->folders);
    GtkWidget *list =
        rgs_box_new(GTK_ORIENTATION_VERTICAL, "recent-files", rgs_label_new("Recent files", "heading"), NULL);
    for (char **path = paths; *path; path++)
        gtk_box_append(GTK_BOX(list), new_button(*path));
    gtk_widget_set_visible(list, paths[0] != NULL);
    return list;
}
