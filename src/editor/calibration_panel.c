// The calibration panel: its profile, the choice of overlay, the legend and the findings.
#include "editor/calibration_parts.h"

#include "editor/actions.h"
#include "editor/dialogs.h"
#include "editor/popup.h"
#include "editor/widgets.h"

#include <string.h>

static const char group[] = "calibration";

// In the panel's order.
static const struct {
    RgsOverlay overlay;
    const char *label;
} choices[RGS_OVERLAY_COUNT] = {{RGS_OVERLAY_ALBEDO, "Albedo"},
                                {RGS_OVERLAY_ROUGHNESS, "Roughness"},
                                {RGS_OVERLAY_METALLIC, "Metallic"},
                                {RGS_OVERLAY_DENSITY, "Density"},
                                {RGS_OVERLAY_OFF, "Off"}};

typedef struct Panel {
    RgsEditor *editor;
    GtkWidget *box;
    GtkWidget *other;
    GtkWidget *chooser;
    GtkWidget *profile;
    GtkWidget *buttons[RGS_OVERLAY_COUNT];
} Panel;

static int get_overlay(const RgsEditor *editor)
{
    return (int)editor->calibrator->legend.overlay;
}

static void set_overlay(RgsEditor *editor, int overlay)
{
    rgs_calibrator_show(editor->calibrator, (RgsOverlay)overlay);
}

const RgsActionChoice rgs_overlay_choice = {get_overlay, set_overlay};

static void take_profile(RgsEditor *editor, const char *source)
{
    if (!rgs_calibrator_set_profile(editor->calibrator, source))
        return;
    g_key_file_set_string(editor->settings, group, "profile", source);
    if (!g_strv_contains(rgs_profile_names, source))
        g_key_file_set_string(editor->settings, group, "file", source);
}

// A studio's file may be on a drive that is away today. The panel then says "default".
void rgs_calibration_recall(RgsEditor *editor)
{
    g_autofree char *source = g_key_file_get_string(editor->settings, group, "profile", NULL);
    if (source)
        rgs_calibrator_set_profile(editor->calibrator, source);
}

static void pick_profile(void *editor, GVariant *source)
{
    const char *text = g_variant_get_string(source, NULL);
    if (*text)
        take_profile(editor, text);
    else
        rgs_dialog_choose_to_open(editor, RGS_FILES_PROFILES, take_profile);
}

static void offer_profiles(const Panel *panel)
{
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) own = g_menu_new();
    for (const char *const *name = rgs_profile_names; *name; name++)
        rgs_popup_append(menu, *name, "profile.pick", *name);
    g_autofree char *file = g_key_file_get_string(panel->editor->settings, group, "file", NULL);
    g_autofree char *name = file ? g_path_get_basename(file) : NULL;
    if (file)
        rgs_popup_append(own, name, "profile.pick", file);
    rgs_popup_append(own, "Profile File…", "profile.pick", "");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(own));
    rgs_popup_show(panel->box, rgs_widget_place(panel->chooser, panel->box), G_MENU_MODEL(menu));
}

static void hide(RgsSession *session)
{
    rgs_session_set_toggle(session, RGS_TOGGLE_CALIBRATION, false);
}

static void update(void *data, G_GNUC_UNUSED RgsChange changes)
{
    const Panel *panel = data;
    const RgsProfile *profile = &panel->editor->calibrator->profile;
    const bool is_shown = panel->editor->session->toggles[RGS_TOGGLE_CALIBRATION];
    gtk_widget_set_visible(panel->box, is_shown);
    gtk_widget_set_visible(panel->other, !is_shown);
    if (!is_shown)
        return;
    g_autofree char *about =
        g_strconcat("The profile of limits", *profile->about ? ". " : "", profile->about, NULL);
    gtk_label_set_text(GTK_LABEL(panel->profile), profile->name);
    gtk_widget_set_tooltip_text(panel->chooser, about);
    for (size_t i = 0; i < RGS_OVERLAY_COUNT; i++) {
        g_autofree char *explanation = rgs_overlay_explain(profile, choices[i].overlay);
        const char *title = g_object_get_data(G_OBJECT(panel->buttons[i]), "title");
        g_autofree char *tooltip = g_strconcat(title, "\n", explanation, NULL);
        gtk_widget_set_tooltip_text(panel->buttons[i], tooltip);
    }
}

static GtkWidget *new_heading(Panel *panel)
{
    GtkWidget *title = rgs_label_new("Calibration", "heading");
    gtk_widget_set_hexpand(title, TRUE);
    panel->profile = rgs_label_new(NULL, NULL);
    g_object_set(panel->profile, "name", "profile-name", "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                 "single-line-mode", TRUE, NULL);
    panel->chooser = rgs_button_new("profile-chooser", "", NULL, G_CALLBACK(offer_profiles), panel);
    gtk_button_set_child(GTK_BUTTON(panel->chooser), rgs_box_new(GTK_ORIENTATION_HORIZONTAL, NULL,
                                                                 panel->profile, gtk_label_new(" ▾"), NULL));
    GtkWidget *close = rgs_button_new("hide-calibration", "×", "Close the panel and its overlay",
                                      G_CALLBACK(hide), panel->editor->session);
    GtkWidget *heading = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "calibration-heading", title, panel->chooser,
                                     rgs_action_button_new("patterns", NULL), close, NULL);
    gtk_button_set_label(GTK_BUTTON(gtk_widget_get_prev_sibling(close)), "Patterns");
    gtk_widget_set_valign(panel->chooser, GTK_ALIGN_CENTER);
    gtk_widget_set_valign(close, GTK_ALIGN_CENTER);
    gtk_widget_add_css_class(heading, "strip");
    return heading;
}

static GtkWidget *new_choices(Panel *panel)
{
    GtkWidget *row = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "overlay-choices", NULL);
    for (size_t i = 0; i < RGS_OVERLAY_COUNT; i++) {
        g_autofree char *action = g_strconcat("overlay-", rgs_overlay_names[choices[i].overlay], NULL);
        GtkWidget *button = panel->buttons[i] = rgs_action_button_new(action, NULL);
        g_object_set_data_full(G_OBJECT(button), "title", g_strdup(gtk_widget_get_tooltip_text(button)),
                               g_free);
        g_object_set(button, "label", choices[i].label, "hexpand", TRUE, NULL);
        gtk_box_append(GTK_BOX(row), button);
    }
    return row;
}

GtkWidget *rgs_calibration_panel_or(RgsEditor *editor, GtkWidget *other)
{
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "calibration-panel", NULL);
    Panel *panel = rgs_widget_new_state(box, sizeof *panel);
    *panel = (Panel){editor, box, .other = other};
    gtk_box_append(GTK_BOX(box), new_heading(panel));
    gtk_box_append(GTK_BOX(box), new_choices(panel));
    gtk_box_append(GTK_BOX(box), rgs_calibration_legend_new(editor));
    gtk_box_append(GTK_BOX(box), rgs_findings_list_new(editor));
    gtk_widget_set_vexpand(other, TRUE);
    rgs_popup_add_pick(box, "profile", pick_profile, editor);
    rgs_editor_follow(editor, box, RGS_CHANGED_TOGGLES | RGS_CHANGED_TOOL, update, panel);
    return rgs_box_new(GTK_ORIENTATION_VERTICAL, NULL, box, other, NULL);
}
