// Follows a painting tool: an image file that is written shows at once.
#include "editor/calibration_parts.h"

#include "formats/image_files.h"
#include "tools/materials.h"

enum {
    // A tool exports several maps, and may write each in parts.
    QUIET_MILLISECONDS = 300
};

typedef struct Watch {
    RgsSession *session;
    GPtrArray *monitors;
    guint timer;
} Watch;

static gboolean end_quiet(void *data)
{
    Watch *watch = data;
    const RgsSession *session = watch->session;
    // It would cancel a drag, or collide with other work.
    if (session->busy || session->unkeyed_at_start)
        return G_SOURCE_CONTINUE;
    watch->timer = 0;
    rgs_materials_reload_textures(watch->session);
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

static void stop_watching(Watch *watch)
{
    g_clear_handle_id(&watch->timer, g_source_remove);
    for (uint32_t i = 0; i < watch->monitors->len; i++)
        g_signal_handlers_disconnect_by_data(watch->monitors->pdata[i], watch);
    g_ptr_array_set_size(watch->monitors, 0);
}

static void watch_document(void *data, G_GNUC_UNUSED RgsChange changes)
{
    Watch *watch = data;
    const RgsDocument *document = watch->session->document;
    stop_watching(watch);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_IMAGE); slot++) {
        g_autofree char *path = rgs_image_file(document, rgs_id_make(RGS_KIND_IMAGE, slot));
        g_autoptr(GFile) file = path ? g_file_new_for_path(path) : NULL;
        GFileMonitor *monitor = file ? g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;
        if (!monitor)
            continue;
        g_signal_connect_swapped(monitor, "changed", G_CALLBACK(reload_when_quiet), watch);
        g_ptr_array_add(watch->monitors, monitor);
    }
}

static void free_watch(Watch *watch)
{
    stop_watching(watch);
    g_ptr_array_unref(watch->monitors);
    g_free(watch);
}

void rgs_textures_watch(RgsEditor *editor, GtkWidget *widget)
{
    Watch *watch = g_new(Watch, 1);
    *watch = (Watch){editor->session, .monitors = g_ptr_array_new_with_free_func(g_object_unref)};
    rgs_editor_follow(editor, widget, RGS_CHANGED_DOCUMENT, watch_document, watch);
    g_signal_connect_swapped(widget, "destroy", G_CALLBACK(free_watch), watch);
}
