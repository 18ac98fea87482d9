// The library: folders, a grid of thumbnails, and how the chosen item is applied. It follows the disk while
// it shows.
#include "editor/library_parts.h"

#include "editor/actions.h"
#include "editor/dialogs.h"
#include "editor/library_actions.h"
#include "editor/panel_keys.h"
#include "editor/panels.h"
#include "editor/widgets.h"

enum {
    QUIET_MILLISECONDS = 250, // A checkout writes many files.
    STALE_MICROSECONDS = 3000000,
    MOST_MONITORS = 1000
};

static RgsLibraryPanel *panel_of(RgsEditor *editor)
{
    return g_object_get_data(G_OBJECT(editor->window), "library");
}

static void find_root(const RgsLibraryPanel *panel)
{
    g_autofree char *chosen = g_key_file_get_string(panel->editor->settings, "library", "folder", NULL);
    g_autofree char *fallback = rgs_library_default_root();
    rgs_shelf_set_root(panel->shelf, chosen && chosen[0] ? chosen : fallback);
}

static gboolean end_quiet(void *data)
{
    RgsLibraryPanel *panel = data;
    panel->timer = 0;
    rgs_library_panel_refresh(panel);
    return G_SOURCE_REMOVE;
}

static void refresh_soon(RgsLibraryPanel *panel)
{
    if (!panel->timer)
        panel->timer = g_timeout_add(QUIET_MILLISECONDS, end_quiet, panel);
}

static void drop_monitor(void *monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

// GLib would poll for a folder that is missing, and keep the window awake.
static void watch_folder(RgsLibraryPanel *panel, const char *folder)
{
    g_autoptr(GFile) file = g_file_new_build_filename(panel->shelf->root, folder, NULL);
    GFileMonitor *monitor = g_file_test(g_file_peek_path(file), G_FILE_TEST_IS_DIR)
                                ? g_file_monitor_directory(file, G_FILE_MONITOR_NONE, NULL, NULL)
                                : NULL;
    if (!monitor)
        return;
    g_signal_connect_swapped(monitor, "changed", G_CALLBACK(refresh_soon), panel);
    g_ptr_array_add(panel->monitors, monitor);
}

// The new monitors start before the old ones end, so that no change falls between them.
static void watch(RgsLibraryPanel *panel)
{
    g_autoptr(GPtrArray) old = g_steal_pointer(&panel->monitors);
    panel->monitors = g_ptr_array_new_with_free_func(drop_monitor);
    const RgsListing *listing = panel->shelf->listing;
    if (!listing || !gtk_widget_get_mapped(panel->widget))
        return;
    watch_folder(panel, "");
    watch_folder(panel, RGS_TRASH);
    for (uint32_t i = 0; i < MIN(listing->folders->len, MOST_MONITORS); i++)
        watch_folder(panel, listing->folders->pdata[i]);
}

static void stop_watching(RgsLibraryPanel *panel)
{
    g_clear_handle_id(&panel->timer, g_source_remove);
    g_ptr_array_set_size(panel->monitors, 0);
}

void rgs_library_panel_show(RgsLibraryPanel *panel)
{
    g_autofree char *root = g_filename_display_name(panel->shelf->root);
    g_autofree char *name = g_filename_display_basename(panel->shelf->root);
    g_autofree char *place = g_strconcat("Folder: ", name, NULL);
    g_object_set(panel->place, "label", place, "tooltip-text", root, NULL);
    rgs_library_folders_show(panel);
    rgs_library_grid_show(panel);
    rgs_library_details_show(panel);
}

void rgs_library_panel_refresh(RgsLibraryPanel *panel)
{
    find_root(panel);
    watch(panel);
    const uint32_t watched = panel->shelf->listing ? panel->shelf->listing->folders->len + 1 : 0;
    rgs_shelf_refresh(panel->shelf);
    watch(panel);
    // A new folder may have been filled before it was watched.
    if (watched > 0 && panel->shelf->listing && panel->shelf->listing->folders->len + 1 != watched &&
        gtk_widget_get_mapped(panel->widget))
        refresh_soon(panel);
    panel->listed_at = g_get_monotonic_time();
    rgs_library_panel_show(panel);
}

void rgs_library_panel_reveal(RgsLibraryPanel *panel, const char *item)
{
    rgs_shelf_choose(panel->shelf, item);
    rgs_library_panel_refresh(panel);
    if (!rgs_shelf_chosen(panel->shelf)) {
        gtk_editable_set_text(GTK_EDITABLE(panel->search), "");
        rgs_shelf_filter(panel->shelf, "", "");
        rgs_library_panel_show(panel);
    }
    rgs_library_grid_scroll_to_chosen(panel);
}

// A network drive tells a monitor nothing of what others write.
static void refresh_if_stale(GtkWidget *widget)
{
    RgsLibraryPanel *panel = rgs_widget_state(widget);
    if (gtk_widget_get_mapped(widget) && g_get_monotonic_time() - panel->listed_at > STALE_MICROSECONDS)
        refresh_soon(panel);
}

static void ask_to_store(RgsEditor *editor, RgsLibraryQuestion question)
{
    rgs_library_panel_refresh(panel_of(editor));
    rgs_library_ask(panel_of(editor), question, NULL);
}

void rgs_action_store_pose(RgsEditor *editor)
{
    ask_to_store(editor, RGS_ASK_STORE_POSE);
}

void rgs_action_store_clip(RgsEditor *editor)
{
    ask_to_store(editor, RGS_ASK_STORE_CLIP);
}

static void take_root(void *data, const char *path)
{
    RgsEditor *editor = data;
    if (!g_utf8_validate(path, -1, NULL)) {
        rgs_session_tell(editor->session, RGS_NOTICE_ERROR, "The library's path must be UTF-8 text.");
        return;
    }
    g_key_file_set_string(editor->settings, "library", "folder", path);
    rgs_library_panel_refresh(panel_of(editor));
}

static void choose_root(RgsEditor *editor)
{
    rgs_dialog_choose_for(editor, RGS_FILES_LIBRARY, take_root, editor);
}

static void search(RgsLibraryPanel *panel)
{
    rgs_shelf_filter(panel->shelf, NULL, gtk_editable_get_text(GTK_EDITABLE(panel->search)));
    rgs_library_panel_show(panel);
}

static void choose_first(RgsLibraryPanel *panel)
{
    const GPtrArray *shown = panel->shelf->shown;
    rgs_shelf_choose(panel->shelf, shown->len > 0 ? ((const RgsEntry *)shown->pdata[0])->file : NULL);
    rgs_library_panel_show(panel);
    gtk_widget_grab_focus(panel->grid);
}

static void stop_searching(const RgsLibraryPanel *panel)
{
    gtk_editable_set_text(GTK_EDITABLE(panel->search), "");
    gtk_widget_grab_focus(panel->grid);
}

static void hide(RgsSession *session)
{
    rgs_session_set_toggle(session, RGS_TOGGLE_LIBRARY, false);
}

static GtkWidget *new_heading(RgsLibraryPanel *panel)
{
    panel->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "name", "library-search", "placeholder-text",
                                 "Search", "width-chars", 18, NULL);
    g_signal_connect_swapped(panel->search, "changed", G_CALLBACK(search), panel);
    g_signal_connect_swapped(panel->search, "activate", G_CALLBACK(choose_first), panel);
    g_signal_connect_swapped(panel->search, "stop-search", G_CALLBACK(stop_searching), panel);
    panel->place = rgs_label_new(NULL, "hint");
    g_object_set(panel->place, "hexpand", TRUE, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_START, NULL);
    GtkWidget *heading = rgs_box_new(
        GTK_ORIENTATION_HORIZONTAL, "library-heading", rgs_label_new("Library", "caption-heading"),
        panel->search, rgs_action_button_new("store-pose", NULL), rgs_action_button_new("store-clip", NULL),
        panel->place,
        rgs_button_new("library-root", "Change…",
                       "Use another folder as the library, such as one that your team shares",
                       G_CALLBACK(choose_root), panel->editor),
        rgs_button_new("library-close", "Close", "Go back to the dope sheet and the graph editor (Ctrl+L)",
                       G_CALLBACK(hide), panel->editor->session),
        NULL);
    for (GtkWidget *child = gtk_widget_get_first_child(heading); child;
         child = gtk_widget_get_next_sibling(child))
        gtk_widget_set_valign(child, GTK_ALIGN_CENTER);
    gtk_widget_add_css_class(heading, "strip");
    return heading;
}

static void follow_session(void *data, G_GNUC_UNUSED RgsChange changes)
{
    const RgsLibraryPanel *panel = data;
    if (gtk_widget_get_mapped(panel->widget) && !panel->applying)
        rgs_library_details_show(panel);
}

static void free_parts(void *data)
{
    RgsLibraryPanel *panel = data;
    g_ptr_array_unref(panel->monitors);
    rgs_shelf_free(panel->shelf);
    g_free(panel);
}

static void leave(RgsLibraryPanel *panel)
{
    stop_watching(panel);
    if (panel->applying)
        rgs_applying_finish(g_steal_pointer(&panel->applying), "", 0);
    g_clear_pointer(&panel->applied_name, g_free);
}

GtkWidget *rgs_library_panel_new(RgsEditor *editor)
{
    static const RgsPanelKeys keys = {.erase = rgs_library_delete_chosen};
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "library", NULL);
    RgsLibraryPanel *panel = g_new(RgsLibraryPanel, 1);
    *panel = (RgsLibraryPanel){editor, rgs_shelf_new("."), box,
                               .monitors = g_ptr_array_new_with_free_func(drop_monitor)};
    g_object_set_data_full(G_OBJECT(box), "rgs-state", panel, free_parts);
    g_object_set_data(G_OBJECT(editor->window), "library", panel);
    gtk_box_append(GTK_BOX(box), new_heading(panel));
    gtk_box_append(GTK_BOX(box),
                   rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "library-body", rgs_library_folders_new(panel),
                               rgs_library_grid_new(panel), rgs_library_details_new(panel), NULL));
    rgs_library_menus_install(panel);
    rgs_panel_take_keys(editor, box, &keys, panel);
    g_signal_connect_data(box, "map", G_CALLBACK(rgs_library_panel_refresh), panel, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_swapped(box, "unmap", G_CALLBACK(leave), panel);
    g_signal_connect_object(editor->window, "notify::is-active", G_CALLBACK(refresh_if_stale), box,
                            G_CONNECT_SWAPPED);
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(refresh_if_stale), box);
    gtk_widget_add_controller(box, motion);
    rgs_editor_follow(editor, box,
                      RGS_CHANGED_DOCUMENT | RGS_CHANGED_CONTENT | RGS_CHANGED_SELECTION | RGS_CHANGED_CLIP,
                      follow_session, panel);
    return box;
}
