#include "editor/panel_keys.h"

#include "editor/input.h"

typedef struct Taker {
    const RgsSession *session;
    const RgsPanelKeys *keys;
    void *data;
} Taker;

typedef void (*Handler)(void *data);

static Handler handler_for(const RgsPanelKeys *keys, guint key, GdkModifierType held, bool is_hovered)
{
    held &= gtk_accelerator_get_default_mod_mask();
    if (held == GDK_CONTROL_MASK && (key == GDK_KEY_c || key == GDK_KEY_v))
        return key == GDK_KEY_c ? keys->copy : keys->paste;
    if (held)
        return held == GDK_CONTROL_MASK && key == GDK_KEY_a ? keys->select_all : NULL;
    if (key == GDK_KEY_Delete || key == GDK_KEY_KP_Delete || key == GDK_KEY_BackSpace)
        return keys->erase;
    return key == GDK_KEY_f && is_hovered ? keys->frame : NULL;
}

static gboolean press(GtkWidget *panel, guint key, GdkModifierType held, bool is_hovered)
{
    const Taker *taker = g_object_get_data(G_OBJECT(panel), "panel-keys");
    const Handler handler = handler_for(taker->keys, key, held, is_hovered);
    if (!handler || taker->session->busy || GTK_IS_EDITABLE(gtk_root_get_focus(gtk_widget_get_root(panel))))
        return GDK_EVENT_PROPAGATE;
    handler(taker->data);
    return GDK_EVENT_STOP;
}

static gboolean press_in_window(GtkEventController *keys, G_GNUC_UNUSED guint typed, G_GNUC_UNUSED guint code,
                                GdkModifierType held, GtkWidget *panel)
{
    return gtk_widget_get_mapped(panel) && gtk_widget_get_state_flags(panel) & GTK_STATE_FLAG_PRELIGHT &&
           press(panel, rgs_input_key(keys), held, true);
}

static gboolean press_in_panel(GtkEventController *keys, G_GNUC_UNUSED guint typed, G_GNUC_UNUSED guint code,
                               GdkModifierType held, GtkWidget *panel)
{
    return press(panel, rgs_input_key(keys), held, false);
}

void rgs_panel_take_keys(RgsEditor *editor, GtkWidget *panel, const RgsPanelKeys *keys, void *data)
{
    Taker *taker = g_new(Taker, 1);
    *taker = (Taker){editor->session, keys, data};
    g_object_set_data_full(G_OBJECT(panel), "panel-keys", taker, g_free);
    GtkEventController *everywhere = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(everywhere, GTK_PHASE_CAPTURE);
    g_signal_connect_object(everywhere, "key-pressed", G_CALLBACK(press_in_window), panel, 0);
    gtk_widget_add_controller(GTK_WIDGET(editor->window), everywhere);
    GtkEventController *own = gtk_event_controller_key_new();
    g_signal_connect(own, "key-pressed", G_CALLBACK(press_in_panel), panel);
    gtk_widget_add_controller(panel, own);
}
