// The preview's buttons and settings, and the clock that plays it.
#include "editor/preview_panel.h"

#include "document/names.h"
#include "editor/actions.h"
#include "editor/panels.h"
#include "editor/popup.h"
#include "editor/widgets.h"

// The first four are in the order of their RGS_MOTION_ bits.
static const struct {
    const char *name;
    const char *label;
    const char *tooltip;
} switches[] = {
    {"preview-x", "X", "Travel along X moves the object; otherwise it stays in the pose"},
    {"preview-y", "Y", "Travel along Y moves the object; otherwise it stays in the pose"},
    {"preview-z", "Z", "Travel along Z moves the object; otherwise it stays in the pose"},
    {"preview-turn", "Turn", "Turning turns the object; otherwise it stays in the pose"},
    {"preview-loop", "Loop", "Loop the clips, or play them once"},
    {"preview-sync", "Sync", "Keep the loops at one phase, so that their feet land together"},
};

enum {
    LOOP = 4,
    SYNC,
    SWITCH_COUNT
};

typedef struct Panel {
    RgsPreview *preview;
    GtkWidget *box;
    GtkWidget *play;
    GtkWidget *stop;
    GtkWidget *add;
    GtkWidget *switches[SWITCH_COUNT];
    GtkWidget *speed;
    GtkWidget *fade;
    GtkWidget *readout;
    guint tick;       // Only while playing, so that an idle window sleeps.
    gint64 last_tick; // In microseconds; 0 before the first.
} Panel;

GtkWidget *rgs_preview_button_new(GType type, const char *name, const char *label, const char *tooltip,
                                  GCallback clicked, void *data)
{
    GtkWidget *button = g_object_new(type, "name", name, "tooltip-text", tooltip, "focusable", FALSE, NULL);
    if (label)
        gtk_button_set_label(GTK_BUTTON(button), label);
    g_signal_connect_data(button, "clicked", clicked, data, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return button;
}

static gboolean advance(G_GNUC_UNUSED GtkWidget *widget, GdkFrameClock *clock, void *data)
{
    Panel *panel = data;
    const gint64 before = panel->last_tick;
    panel->last_tick = gdk_frame_clock_get_frame_time(clock);
    rgs_preview_advance(panel->preview, before ? (double)(panel->last_tick - before) / G_USEC_PER_SEC : 0);
    return G_SOURCE_CONTINUE;
}

static void play_or_pause(const Panel *panel)
{
    rgs_preview_set_playing(panel->preview, !panel->preview->is_playing);
}

// While its tab is in front, Space is the preview's, unless it would pause the timeline or is being typed.
static gboolean press_key(GtkWidget *box, guint key, G_GNUC_UNUSED guint code, GdkModifierType held)
{
    const Panel *panel = rgs_widget_state(box);
    const RgsSession *session = panel->preview->session;
    if (key != GDK_KEY_space || held & gtk_accelerator_get_default_mod_mask() ||
        !gtk_widget_get_mapped(box) || session->is_playing || session->busy ||
        panel->preview->clip_count == 0)
        return GDK_EVENT_PROPAGATE;
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(box));
    if (GTK_IS_EDITABLE(focus) || (focus && gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER)))
        return GDK_EVENT_PROPAGATE;
    play_or_pause(panel);
    return GDK_EVENT_STOP;
}

static void take_space(GtkWindow *window, GtkWidget *box)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_object(keys, "key-pressed", G_CALLBACK(press_key), box, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(GTK_WIDGET(window), keys);
}

static void stop(const Panel *panel)
{
    rgs_preview_stop(panel->preview);
}

static bool is_on(const Panel *panel, uint32_t index)
{
    return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(panel->switches[index]));
}

static void read_switches(const Panel *panel)
{
    RgsPreviewSettings settings = panel->preview->settings;
    settings.flags = 0;
    for (uint32_t i = 0; i < LOOP; i++)
        settings.flags |= (uint32_t)is_on(panel, i) << i;
    settings.loops = is_on(panel, LOOP);
    settings.syncs = is_on(panel, SYNC);
    rgs_preview_configure(panel->preview, settings);
}

static void set_speed(void *preview, float speed)
{
    RgsPreviewSettings settings = ((RgsPreview *)preview)->settings;
    settings.speed = speed;
    rgs_preview_configure(preview, settings);
}

static void set_fade(void *preview, float fade)
{
    RgsPreviewSettings settings = ((RgsPreview *)preview)->settings;
    settings.fade = fade;
    rgs_preview_configure(preview, settings);
}

static void add_clip(void *preview, GVariant *address)
{
    const RgsDocument *document = ((RgsPreview *)preview)->session->document;
    rgs_preview_add(preview,
                    rgs_names_find(document, RGS_KIND_CLIP, g_variant_get_string(address, NULL), NULL));
}

static void offer_clips(const Panel *panel)
{
    const RgsDocument *document = panel->preview->session->document;
    g_autoptr(GMenu) menu = g_menu_new();
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        g_autofree char *address = clip ? rgs_names_address(document, clip->object.id) : NULL;
        if (clip)
            rgs_popup_append(menu, address, "preview.pick", address);
    }
    GdkRectangle place;
    gtk_widget_get_allocation(panel->add, &place);
    rgs_popup_show(panel->box, place, G_MENU_MODEL(menu));
}

static void show_settings(Panel *panel)
{
    const RgsPreview *preview = panel->preview;
    const RgsPreviewSettings settings = preview->settings;
    if (preview->is_playing && !panel->tick) {
        panel->last_tick = 0;
        panel->tick = gtk_widget_add_tick_callback(panel->box, advance, panel, NULL);
    } else if (!preview->is_playing && panel->tick) {
        gtk_widget_remove_tick_callback(panel->box, panel->tick);
        panel->tick = 0;
    }
    gtk_button_set_icon_name(GTK_BUTTON(panel->play), preview->is_playing ? "media-playback-pause-symbolic"
                                                                          : "media-playback-start-symbolic");
    gtk_widget_set_sensitive(panel->play, preview->clip_count > 0);
    gtk_widget_set_sensitive(panel->stop, preview->run != NULL);
    gtk_widget_set_sensitive(panel->add, preview->clip_count < RGS_MOST_PREVIEW_CLIPS);
    gtk_widget_set_sensitive(panel->switches[SYNC], settings.loops);
    const uint32_t bits =
        settings.flags | (uint32_t)settings.loops << LOOP | (uint32_t)settings.syncs << SYNC;
    for (uint32_t i = 0; i < SWITCH_COUNT; i++)
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(panel->switches[i]), (bits >> i & 1) != 0);
    rgs_slider_show(panel->speed, settings.speed);
    rgs_slider_show(panel->fade, settings.fade);
}

static void update(void *data, RgsChange changes)
{
    Panel *panel = data;
    if (changes & RGS_CHANGED_PLAYER)
        show_settings(panel);
    g_autofree char *text = rgs_preview_describe(panel->preview);
    gtk_inscription_set_text(GTK_INSCRIPTION(panel->readout), text);
}

static void add_buttons(Panel *panel)
{
    GtkWidget **made = panel->switches;
    for (uint32_t i = 0; i < SWITCH_COUNT; i++)
        made[i] = rgs_preview_button_new(GTK_TYPE_TOGGLE_BUTTON, switches[i].name, switches[i].label,
                                         switches[i].tooltip, G_CALLBACK(read_switches), panel);
    panel->play =
        rgs_preview_button_new(GTK_TYPE_BUTTON, "preview-play", NULL, "Play or pause the preview (Space)",
                               G_CALLBACK(play_or_pause), panel);
    panel->stop = rgs_preview_button_new(GTK_TYPE_BUTTON, "preview-stop", NULL,
                                         "Stop, and go back to editing", G_CALLBACK(stop), panel);
    gtk_button_set_icon_name(GTK_BUTTON(panel->stop), "media-playback-stop-symbolic");
    panel->add = rgs_preview_button_new(GTK_TYPE_BUTTON, "preview-add", "Add", "Add a clip to the blend",
                                        G_CALLBACK(offer_clips), panel);
    g_object_set(panel->add, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
    GtkWidget *follow = rgs_action_button_new("follow", NULL);
    g_object_set(follow, "name", "preview-follow", "label", "Follow", NULL);
    const GtkOrientation across = GTK_ORIENTATION_HORIZONTAL;
    gtk_box_append(GTK_BOX(panel->box), rgs_box_new(across, "preview-bar", panel->play, panel->stop,
                                                    made[LOOP], made[SYNC], follow, panel->add, NULL));
    gtk_box_append(GTK_BOX(panel->box),
                   rgs_box_new(across, "preview-motion", rgs_label_new("Root motion", "hint"), made[0],
                               made[1], made[2], made[3], NULL));
}

static GtkWidget *captioned(const char *caption, GtkWidget *slider)
{
    GtkWidget *label = rgs_label_new(caption, "hint");
    gtk_widget_add_css_class(label, "slider-caption");
    gtk_box_prepend(GTK_BOX(slider), label);
    return slider;
}

GtkWidget *rgs_preview_panel_new(RgsEditor *editor)
{
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "preview", NULL);
    Panel *panel = rgs_widget_new_state(box, sizeof *panel);
    RgsPreview *preview = rgs_stage_preview(editor->stage);
    *panel = (Panel){preview, .box = box};
    add_buttons(panel);
    panel->speed = rgs_slider_new(
        (RgsSlider){"preview-speed", "Below 0, the clips play backwards", -2, 2, 1, "×", set_speed, preview});
    panel->fade = rgs_slider_new((RgsSlider){"preview-fade", "How long a click on a clip's name fades", 0, 2,
                                             1, " s", set_fade, preview});
    panel->readout = g_object_new(GTK_TYPE_INSCRIPTION, "name", "preview-readout", "text-overflow",
                                  GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(panel->readout, "hint");
    gtk_box_append(GTK_BOX(box),
                   rgs_box_new(GTK_ORIENTATION_VERTICAL, "preview-sliders", captioned("Speed", panel->speed),
                               captioned("Fade", panel->fade), NULL));
    gtk_box_append(GTK_BOX(box), rgs_preview_clips_new(editor));
    gtk_box_append(GTK_BOX(box), panel->readout);
    rgs_popup_add_pick(box, "preview", add_clip, preview);
    take_space(editor->window, box);
    // Without its panel, nothing would tell how to leave the preview.
    g_signal_connect_swapped(box, "unmap", G_CALLBACK(stop), panel);
    rgs_editor_follow(editor, box, RGS_CHANGED_PLAYER | RGS_CHANGED_PLAYED, update, panel);
    return box;
}
