// Follows a painting tool: an image file that is written shows at once.
#include "editor/calibration_parts.h"

#include "tools/texture_files.h"

enum {
    // A tool exports several maps, and may write each in parts.
    QUIET_MILLISECONDS = 300
};

typedef struct Watch {
    RgsSession *session;
    GHashTable *monitors; // By path.
    guint timer;
} Watch;

static gboolean end_quiet(void *data)
{
    Watch *watch = data;
    const RgsSession *session = watch->session;
    // It would cancel a drag, or collide with other work.
    if (session->busy || session->unkeyed_at_start || rgs_document_in_transaction(session->document))
        return G_SOURCE_CONTINUE;
    watch->timer = 0;
    if (!rgs_texture_files_reload(watch->session) && !watch->timer)
        watch->timer = g_timeout_add(QUIET_MILLISECONDS, end_quiet, watch);
    return G_SOURCE_REMOVE;
}

static void reload_when_quiet(Watch *watch, G_GNUC_UNUSED GFile *file, G_GNUC_UNUSED GFile *other,
                              GFileMonitorEvent event)
{
    if (event == G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED)
        return;
    g_clear_handle_id(&watch->timer, g_source_remove);
    watch->timer = g_timeout_add(QUIET_MILLISECONDS, end_quiet, watch);
}

static void free_monitor(void *monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

static GHashTable *new_monitors(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_monitor);
}

static GFileMonitor *start_monitor(Watch *watch, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (monitor)
        g_signal_connect_swapped(monitor, "changed", G_CALLBACK(reload_when_quiet), watch);
    return monitor;
}

// Monitors that are still wanted stay, so that no write falls between two.
static void follow_images(void *data, RgsChange changes)
{
    Watch *watch = data;
    if (changes & RGS_CHANGED_DOCUMENT)
        g_clear_handle_id(&watch->timer, g_source_remove);
    g_autoptr(GHashTable) old = watch->monitors;
    g_autoptr(GPtrArray) paths = rgs_texture_files_list(watch->session->document);
    watch->monitors = new_monitors();
    for (uint32_t i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autofree void *old_key = NULL;
        void *monitor = NULL;
        if (!g_hash_table_contains(watch->monitors, path) &&
            !g_hash_table_steal_extended(old, path, &old_key, &monitor))
            monitor = start_monitor(watch, path);
        if (monitor)
            g_hash_table_insert(watch->monitors, g_strdup(path), monitor);
    }
}

static void free_watch(Watch *watch)
{
    g_clear_handle_id(&watch->timer, g_source_remove);
    g_hash_table_unref(watch->monitors);
    g_free(watch);
}

void rgs_textures_watch(RgsEditor *editor, GtkWidget *widget)
{
    Watch *watch = g_new(Watch, 1);
    *watch = (Watch){editor->session, .monitors = new_monitors()};
    rgs_editor_follow(editor, widget, RGS_CHANGED_DOCUMENT | RGS_CHANGED_CONTENT, follow_images, watch);
    g_signal_connect_swapped(widget, "destroy", G_CALLBACK(free_watch), watch);
}
