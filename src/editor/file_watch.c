#include "editor/file_watch.h"

static gboolean end_quiet(void *data)
{
    RgsFileWatch *watch = data;
    watch->timer = 0;
    watch->changed(watch->data);
    return G_SOURCE_REMOVE;
}

static void wait_for_quiet(RgsFileWatch *watch)
{
    g_clear_handle_id(&watch->timer, g_source_remove);
    watch->timer = g_timeout_add(watch->quiet_milliseconds, end_quiet, watch);
}

void rgs_file_watch_start(RgsFileWatch *watch, GFile *file)
{
    rgs_file_watch_stop(watch);
    watch->monitor = file ? g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;
    if (watch->monitor)
        g_signal_connect_swapped(watch->monitor, "changed", G_CALLBACK(wait_for_quiet), watch);
}

void rgs_file_watch_stop(RgsFileWatch *watch)
{
    g_clear_handle_id(&watch->timer, g_source_remove);
    if (watch->monitor)
        g_signal_handlers_disconnect_by_data(watch->monitor, watch);
    g_clear_object(&watch->monitor);
}
