// Choosing the clips to export with a character, and then the file.
#include "document/names.h"
#include "document/namespace.h"
#include "editor/character_actions.h"
#include "editor/dialogs.h"
#include "editor/widgets.h"
#include "tools/casting.h"

#define CHOSEN_CLIPS "clips-to-export"

typedef struct Choice {
    RgsEditor *editor;
    GtkWidget *checks; // Each has its clip as the data "clip".
} Choice;

static void write_file(RgsEditor *editor, const char *path)
{
    g_autoptr(GArray) clips = g_object_steal_data(G_OBJECT(editor->window), CHOSEN_CLIPS);
    g_autofree char *name = rgs_action_character(editor);
    g_autoptr(GError) error = NULL;
    if (name && !rgs_casting_export(editor->session, name, clips, path, &error))
        rgs_session_tell(editor->session, RGS_NOTICE_ERROR, error->message);
}

static void choose_file(const Choice *choice)
{
    RgsEditor *editor = choice->editor;
    GArray *clips = rgs_ids_new();
    for (GtkWidget *check = gtk_widget_get_first_child(choice->checks); check;
         check = gtk_widget_get_next_sibling(check)) {
        const RgsId clip = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(check), "clip"));
        if (gtk_check_button_get_active(GTK_CHECK_BUTTON(check)))
            g_array_append_val(clips, clip);
    }
    g_object_set_data_full(G_OBJECT(editor->window), CHOSEN_CLIPS, clips, (GDestroyNotify)g_array_unref);
    rgs_dialog_close(choice->checks);
    g_autofree char *name = rgs_action_character(editor);
    g_autofree char *file = g_strconcat(name, "_export.glb", NULL);
    if (name)
        rgs_dialog_choose_to_save_as(editor, RGS_FILES_CHARACTERS, file, write_file);
}

static void check_all(GtkCheckButton *all, const Choice *choice)
{
    for (GtkWidget *check = gtk_widget_get_first_child(choice->checks); check;
         check = gtk_widget_get_next_sibling(check))
        gtk_check_button_set_active(GTK_CHECK_BUTTON(check), gtk_check_button_get_active(all));
}

static GtkWidget *new_checks(const RgsDocument *document, const char *name)
{
    g_autoptr(RgsCast) cast = rgs_cast_new(document);
    const RgsActor *actor = rgs_cast_find(cast, name, NULL);
    GtkWidget *checks = rgs_box_new(GTK_ORIENTATION_VERTICAL, "export-clips", NULL);
    for (uint32_t slot = 0; actor && slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        if (!clip || !rgs_cast_is_keyed(cast, actor, clip))
            continue;
        g_autofree char *label = rgs_names_label(document, clip->object.id);
        g_autofree char *bare = rgs_namespace_move(label, name, NULL);
        g_autofree char *text = g_strconcat(bare, clip->shot ? " (its part of the shot)" : "", NULL);
        GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", text, "active",
                                        rgs_cast_part(cast, document, actor, clip->object.id) < 0, NULL);
        g_object_set_data(G_OBJECT(check), "clip", GUINT_TO_POINTER(clip->object.id));
        gtk_box_append(GTK_BOX(checks), check);
    }
    return checks;
}

void rgs_action_export_character(RgsEditor *editor)
{
    g_autofree char *name = rgs_action_character(editor);
    if (!name)
        return;
    GtkWidget *checks = new_checks(editor->session->document, name);
    Choice *choice = rgs_widget_new_state(checks, sizeof *choice);
    *choice = (Choice){editor, checks};
    GtkWidget *all =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "name", "export-all", "label", "All clips", "active", TRUE, NULL);
    g_signal_connect(all, "toggled", G_CALLBACK(check_all), choice);
    GtkWidget *list =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", checks, "has-frame", TRUE, "propagate-natural-height",
                     TRUE, "max-content-height", 320, "overlay-scrolling", FALSE, NULL);
    g_autofree char *heading = g_strconcat("Export ", name, NULL);
    GtkWindow *dialog = rgs_dialog_new(
        editor, "Export Character",
        rgs_box_new(
            GTK_ORIENTATION_VERTICAL, "form", rgs_paragraph_new(heading, "heading", 44),
            rgs_paragraph_new("A clean file for an engine: no namespace, no controls, and only these clips.",
                              "dim-label", 44),
            all, list, NULL));
    g_signal_connect_swapped(rgs_dialog_add_button(dialog, "Choose _File…", true), "clicked",
                             G_CALLBACK(choose_file), choice);
    gtk_window_present(dialog);
}
