// The Cast tab: a row for each character, and buttons that act on the one in hand.
#include "editor/character_actions.h"
#include "editor/character_parts.h"
#include "editor/panels.h"
#include "editor/widgets.h"

static bool accept(void *data, G_GNUC_UNUSED RgsGesture gesture, const char *text, GError **error)
{
    const RgsCastPanel *panel = data;
    return (panel->types_name ? rgs_casting_rename : rgs_casting_set_start)(panel->editor->session,
                                                                            panel->typed, text, error);
}

static void show_cast(RgsCastPanel *panel)
{
    const RgsSession *session = panel->editor->session;
    rgs_cast_free(panel->cast);
    panel->cast = rgs_cast_new(session->document);
    panel->is_updating = true;
    GtkWidget *box = gtk_widget_get_first_child(panel->list);
    for (uint32_t i = 0; i < panel->cast->actors->len; i++, box = gtk_widget_get_next_sibling(box)) {
        box = box ? box : rgs_character_row_add(panel);
        rgs_character_row_show(box, panel->cast->actors->pdata[i]);
    }
    for (GtkWidget *next; box; box = next) {
        next = gtk_widget_get_next_sibling(box);
        gtk_box_remove(GTK_BOX(panel->list), box);
    }
    panel->is_updating = false;
    const RgsClip *clip = rgs_clip_get(session->document, session->clip);
    gtk_label_set_text(GTK_LABEL(panel->advice), panel->cast->actors->len == 0 ? "Load a character to start."
                                                 : clip && clip->shot
                                                     ? "Keys that you set go to the character's clip."
                                                     : "Choose clips to play them together in a new shot.");
}

static void update(void *data, RgsChange changes)
{
    RgsCastPanel *panel = data;
    if (!gtk_widget_get_mapped(panel->widget))
        return;
    if (changes & (RGS_CHANGED_DOCUMENT | RGS_CHANGED_CONTENT | RGS_CHANGED_CLIP))
        show_cast(panel);
    const RgsActor *actor = rgs_casting_in_hand(panel->editor->session, panel->cast);
    GtkWidget *box = gtk_widget_get_first_child(panel->list);
    for (uint32_t i = 0; box; i++, box = gtk_widget_get_next_sibling(box))
        rgs_widget_set_style(box, "in-hand", panel->cast->actors->pdata[i] == actor);
    gtk_widget_set_sensitive(panel->needing_one, actor != NULL);
}

static void appear(RgsCastPanel *panel)
{
    update(panel, RGS_CHANGED_CONTENT);
}

static void disappear(RgsCastPanel *panel)
{
    g_clear_pointer(&panel->cast, rgs_cast_free);
}

static void start_renaming(const RgsCastPanel *panel)
{
    for (GtkWidget *box = gtk_widget_get_first_child(panel->list); box;
         box = gtk_widget_get_next_sibling(box)) {
        if (gtk_widget_has_css_class(box, "in-hand"))
            rgs_character_row_rename(box);
    }
}

static GtkWidget *new_buttons(RgsCastPanel *panel)
{
    RgsEditor *editor = panel->editor;
    panel->needing_one = rgs_box_new(
        GTK_ORIENTATION_HORIZONTAL, "character-changes",
        rgs_button_new("character-rename", "Rename", "Rename the character (double-click)",
                       G_CALLBACK(start_renaming), panel),
        rgs_button_new("character-reload", "Reload",
                       "Take its model from its source again, keeping its animation",
                       G_CALLBACK(rgs_action_reload_character), editor),
        rgs_button_new("character-remove", "Remove", "Take it and its clips out of the scene",
                       G_CALLBACK(rgs_action_remove_character), editor),
        rgs_button_new("character-export", "Export", "Write it alone, as a clean file for an engine",
                       G_CALLBACK(rgs_action_export_character), editor),
        NULL);
    return rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "character-buttons",
                       rgs_button_new("character-load", "Load", "Load a character into the scene (Ctrl+I)",
                                      G_CALLBACK(rgs_action_load_character), editor),
                       panel->needing_one, NULL);
}

GtkWidget *rgs_character_panel_new(RgsEditor *editor)
{
    GtkWidget *widget = rgs_box_new(GTK_ORIENTATION_VERTICAL, "characters", NULL);
    RgsCastPanel *panel = rgs_widget_new_state(widget, sizeof *panel);
    *panel =
        (RgsCastPanel){editor, widget, .list = rgs_box_new(GTK_ORIENTATION_VERTICAL, "character-list", NULL),
                       rgs_paragraph_new(NULL, "hint", 1)};
    GtkWidget *content =
        rgs_box_new(GTK_ORIENTATION_VERTICAL, "character-content", panel->list, panel->advice, NULL);
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", content, "vexpand", TRUE,
                                       "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
    panel->overlay = g_object_new(GTK_TYPE_OVERLAY, "child", scroller, NULL);
    panel->home = new_buttons(panel);
    gtk_widget_set_focusable(panel->home, TRUE);
    panel->entry =
        rgs_inline_entry_new(editor, (RgsInlineEntryOwner){"character-entry", GTK_OVERLAY(panel->overlay),
                                                           panel->home, accept, NULL, panel});
    gtk_box_append(GTK_BOX(widget), panel->overlay);
    gtk_box_append(GTK_BOX(widget), panel->home);
    g_signal_connect_swapped(widget, "map", G_CALLBACK(appear), panel);
    g_signal_connect_swapped(widget, "unmap", G_CALLBACK(disappear), panel);
    rgs_editor_follow(editor, widget,
                      RGS_CHANGED_DOCUMENT | RGS_CHANGED_CONTENT | RGS_CHANGED_CLIP | RGS_CHANGED_SELECTION,
                      update, panel);
    return widget;
}
