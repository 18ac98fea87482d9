#include "ui.h"

// From a small window that offers it as a file manager does.
void ui_drop(const char *path, ...)
{
    const graphene_point_t target = ui_point("editor", 0.5F, 0.3F);
    GString *list = g_string_new(NULL);
    va_list paths;
    for (va_start(paths, path); path; path = va_arg(paths, const char *)) {
        g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
        g_string_append_printf(list, "%s\r\n", uri);
    }
    va_end(paths);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(list);
    g_autoptr(GdkContentProvider) content = gdk_content_provider_new_for_bytes("text/uri-list", bytes);
    GtkWidget *icon = gtk_label_new("A file to drag");
    gtk_widget_add_controller(icon, g_object_new(GTK_TYPE_DRAG_SOURCE, "content", content, NULL));
    GtkWindow *manager = g_object_new(GTK_TYPE_WINDOW, "child", icon, NULL);
    gtk_window_present(manager);
    graphene_point_t point = ui_point("A file to drag", 0.1F, 0.5F);
    ui_move(point);
    ui_hold(1);
    // GTK starts no drag in the first tenth of a second.
    g_usleep(G_USEC_PER_SEC / 5);
    for (int step = 0; step < 4; step++, point.x += 15)
        ui_move(point);
    ui_move((graphene_point_t){target.x - 20, target.y});
    ui_move(target);
    ui_release(1);
    ui_wait_until(ui_front_window() != manager || ui_is_asleep());
    gtk_window_destroy(manager);
    ui_settle();
}
