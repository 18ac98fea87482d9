#include "editor/fly_keys.h"

#include "editor/input.h"

static const float strides_per_second = 10;
// After a frame that took longer, the camera does not leap.
static const float longest_frame = 0.1F;

static const struct {
    guint key;
    vec3s way;
} keys[] = {
    {GDK_KEY_w, {{0, 0, -1}}},    {GDK_KEY_s, {{0, 0, 1}}},    {GDK_KEY_a, {{-1, 0, 0}}},
    {GDK_KEY_d, {{1, 0, 0}}},     {GDK_KEY_q, {{0, -1, 0}}},   {GDK_KEY_e, {{0, 1, 0}}},
    {GDK_KEY_Up, {{0, 0, -1}}},   {GDK_KEY_Down, {{0, 0, 1}}}, {GDK_KEY_Left, {{-1, 0, 0}}},
    {GDK_KEY_Right, {{1, 0, 0}}},
};

typedef struct Flight {
    GtkWidget *viewport;
    const RgsSession *session;
    RgsPointer *const *pointer;
    uint32_t held; // A bit for each of the keys.
    guint tick;
    gint64 time;
} Flight;

static int find_key(guint key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (keys[i].key == key)
            return (int)i;
    }
    return -1;
}

static gboolean fly(G_GNUC_UNUSED GtkWidget *viewport, G_GNUC_UNUSED GdkFrameClock *clock, void *data)
{
    Flight *flight = data;
    if (!flight->held || !*flight->pointer) {
        flight->tick = 0;
        return G_SOURCE_REMOVE;
    }
    const gint64 now = g_get_monotonic_time();
    const float strides =
        fminf((float)(now - flight->time) / G_USEC_PER_SEC, longest_frame) * strides_per_second;
    flight->time = now;
    vec3s way = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        way = glms_vec3_muladds(keys[i].way, flight->held >> i & 1 ? strides : 0, way);
    rgs_pointer_fly(*flight->pointer, way);
    return G_SOURCE_CONTINUE;
}

static gboolean press(GtkEventController *controller, G_GNUC_UNUSED guint typed, G_GNUC_UNUSED guint code,
                      GdkModifierType modifiers, Flight *flight)
{
    static const float first_strides = 0.25F; // So that the briefest tap moves it.
    const guint key = rgs_input_key(controller);
    const int index = find_key(key);
    if (index < 0 || !*flight->pointer || !flight->session->toggles[RGS_TOGGLE_LEVEL] ||
        modifiers & GDK_CONTROL_MASK)
        return GDK_EVENT_PROPAGATE;
    // A letter that is still down after the drag must not choose a tool.
    if (flight->held >> index & 1)
        return GDK_EVENT_STOP;
    if (gdk_keyval_to_unicode(key) && !rgs_pointer_is_steering(*flight->pointer))
        return GDK_EVENT_PROPAGATE;
    flight->held |= 1U << index;
    rgs_pointer_fly(*flight->pointer, glms_vec3_scale(keys[index].way, first_strides));
    if (!flight->tick) {
        flight->time = g_get_monotonic_time();
        flight->tick = gtk_widget_add_tick_callback(flight->viewport, fly, flight, NULL);
    }
    return GDK_EVENT_STOP;
}

static void release(GtkEventController *controller, G_GNUC_UNUSED guint typed, G_GNUC_UNUSED guint code,
                    G_GNUC_UNUSED GdkModifierType modifiers, Flight *flight)
{
    const int index = find_key(rgs_input_key(controller));
    if (index >= 0)
        flight->held &= ~(1U << index);
}

static void release_all(Flight *flight)
{
    flight->held = 0;
}

void rgs_fly_keys_add(GtkWidget *viewport, const RgsSession *session, RgsPointer *const *pointer)
{
    Flight *flight = g_memdup2(&(Flight){viewport, session, .pointer = pointer}, sizeof *flight);
    g_object_set_data_full(G_OBJECT(viewport), "flight", flight, g_free);
    GtkEventController *controller = gtk_event_controller_key_new();
    g_signal_connect(controller, "key-pressed", G_CALLBACK(press), flight);
    g_signal_connect(controller, "key-released", G_CALLBACK(release), flight);
    gtk_widget_add_controller(viewport, controller);
    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(release_all), flight);
    gtk_widget_add_controller(viewport, focus);
}
