// What can be done to the chosen item, and to the open folder.
#include "editor/library_parts.h"

#include "editor/popup.h"
#include "tools/storing.h"

static void tell_failure(const RgsLibraryPanel *panel, const char *verb, const GError *error)
{
    g_autofree char *text = g_strdup_printf("Could not %s it: %s.", verb, error->message);
    rgs_session_tell(panel->editor->session, RGS_NOTICE_ERROR, text);
}

static void put_in_trash(RgsLibraryPanel *panel, const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *trashed = rgs_library_delete(panel->shelf->root, name, &error);
    g_autofree char *text =
        trashed ? g_strdup_printf("Moved %s to the library's trash.", trashed + sizeof RGS_TRASH) : NULL;
    if (text)
        rgs_session_tell(panel->editor->session, RGS_NOTICE_PASSING, text);
    else
        tell_failure(panel, "delete", error);
    rgs_library_panel_refresh(panel);
}

void rgs_library_delete_chosen(void *data)
{
    RgsLibraryPanel *panel = data;
    const RgsEntry *entry = rgs_shelf_chosen(panel->shelf);
    if (entry && !panel->applying && !rgs_library_is_trashed(entry->file))
        put_in_trash(panel, entry->file);
}

static void apply_mirrored(RgsLibraryPanel *panel)
{
    const bool mirrors = panel->options.mirrors;
    panel->options.mirrors = true;
    rgs_library_apply(panel);
    panel->options.mirrors = mirrors;
}

static void select_nodes(const RgsLibraryPanel *panel, const RgsEntry *entry)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RgsItem) item = rgs_shelf_read(panel->shelf, entry, &error);
    if (item)
        rgs_applying_select(panel->editor->session, item, panel->options.mirrors);
    else
        tell_failure(panel, "read", error);
}

static void update(RgsLibraryPanel *panel, const RgsEntry *entry)
{
    g_autoptr(GError) error = NULL;
    if (!rgs_storing_run(panel->editor->session, panel->shelf->root, entry->file,
                         (RgsStoreOptions){entry->kind, .updates = true}, &error))
        tell_failure(panel, "update", error);
    rgs_library_panel_refresh(panel);
}

static void restore(RgsLibraryPanel *panel, const RgsEntry *entry)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *name =
        rgs_library_move(panel->shelf->root, entry->file, entry->name + sizeof RGS_TRASH, &error);
    if (name)
        rgs_library_panel_reveal(panel, name);
    else
        tell_failure(panel, "restore", error);
}

static void pick_for_item(RgsLibraryPanel *panel, const RgsEntry *entry, const char *job)
{
    if (g_str_equal(job, "apply"))
        rgs_library_apply(panel);
    else if (g_str_equal(job, "mirror"))
        apply_mirrored(panel);
    else if (g_str_equal(job, "select"))
        select_nodes(panel, entry);
    else if (g_str_equal(job, "update"))
        update(panel, entry);
    else if (g_str_equal(job, "restore"))
        restore(panel, entry);
    else if (g_str_equal(job, "move"))
        rgs_library_ask(panel, RGS_ASK_MOVE, entry->file);
    else if (g_str_equal(job, "delete"))
        rgs_library_delete_chosen(panel);
}

static void pick(void *data, GVariant *text)
{
    RgsLibraryPanel *panel = data;
    const char *job = g_variant_get_string(text, NULL);
    g_autofree char *folder = g_strconcat(panel->shelf->folder, "/", NULL);
    const RgsEntry *entry = rgs_shelf_chosen(panel->shelf);
    if (g_str_equal(job, "new-folder"))
        rgs_library_ask(panel, RGS_ASK_NEW_FOLDER, NULL);
    else if (g_str_equal(job, "move-folder"))
        rgs_library_ask(panel, RGS_ASK_MOVE, folder);
    else if (g_str_equal(job, "delete-folder"))
        put_in_trash(panel, folder);
    else if (entry)
        pick_for_item(panel, entry, job);
}

void rgs_library_menus_install(RgsLibraryPanel *panel)
{
    rgs_popup_add_pick(panel->widget, "library", pick, panel);
}

static void show(const RgsLibraryPanel *panel, GtkWidget *widget, double x, double y, GMenu *menu)
{
    gtk_widget_translate_coordinates(widget, panel->widget, x, y, &x, &y);
    rgs_popup_show(panel->widget, (GdkRectangle){(int)x, (int)y, 1, 1}, G_MENU_MODEL(menu));
}

void rgs_library_item_menu_show(RgsLibraryPanel *panel, GtkWidget *widget, double x, double y)
{
    const RgsEntry *entry = rgs_shelf_chosen(panel->shelf);
    const bool is_trashed = rgs_library_is_trashed(entry->file);
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) filing = g_menu_new();
    rgs_popup_append(menu, "Apply", "library.pick", "apply");
    rgs_popup_append(menu, "Apply Mirrored", "library.pick", "mirror");
    rgs_popup_append(menu, "Select Its Nodes", "library.pick", "select");
    if (is_trashed)
        rgs_popup_append(filing, "Restore", "library.pick", "restore");
    else
        rgs_popup_append(filing,
                         entry->kind == RGS_ITEM_POSE ? "Update from This Pose" : "Update from This Clip",
                         "library.pick", "update");
    rgs_popup_append(filing, "Rename or Move…", "library.pick", "move");
    if (!is_trashed)
        rgs_popup_append(filing, "Move to Trash", "library.pick", "delete");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(filing));
    show(panel, widget, x, y, menu);
}

void rgs_library_folder_menu_show(RgsLibraryPanel *panel, GtkWidget *widget, double x, double y)
{
    g_autoptr(GMenu) menu = g_menu_new();
    rgs_popup_append(menu, "New Folder…", "library.pick", "new-folder");
    if (panel->shelf->folder[0] && !rgs_library_is_trashed(panel->shelf->folder)) {
        rgs_popup_append(menu, "Rename or Move Folder…", "library.pick", "move-folder");
        rgs_popup_append(menu, "Move Folder to Trash", "library.pick", "delete-folder");
    }
    show(panel, widget, x, y, menu);
}
