#include "editor/character_actions.h"

#include "document/namespace.h"
#include "editor/dialogs.h"
#include "editor/view_actions.h"
#include "tools/casting.h"

char *rgs_action_character(RgsEditor *editor)
{
    g_autoptr(RgsCast) cast = rgs_cast_new(editor->session->document);
    const RgsActor *actor = rgs_casting_in_hand(editor->session, cast);
    if (!actor)
        rgs_session_tell(editor->session, RGS_NOTICE_WARNING,
                         "Select a character, or any part of one, first.");
    return actor ? g_strdup(actor->name) : NULL;
}

static void load(RgsEditor *editor, const char *path)
{
    if (rgs_casting_load(editor->session, path))
        rgs_action_frame_all(editor);
}

void rgs_action_load_character(RgsEditor *editor)
{
    rgs_dialog_choose_to_open(editor, RGS_FILES_CHARACTERS, load);
}

void rgs_action_new_shot(RgsEditor *editor)
{
    rgs_casting_new_shot(editor->session);
}

void rgs_action_remove_character(RgsEditor *editor)
{
    g_autofree char *name = rgs_action_character(editor);
    if (name)
        rgs_casting_remove(editor->session, name);
}

static void reload_from(RgsEditor *editor, const char *path)
{
    g_autofree char *name = rgs_action_character(editor);
    if (name)
        rgs_casting_reload(editor->session, name, path);
}

void rgs_action_reload_character_from(RgsEditor *editor)
{
    g_autofree char *name = rgs_action_character(editor);
    if (name)
        rgs_dialog_choose_to_open(editor, RGS_FILES_CHARACTERS, reload_from);
}

static void answer_reload(GtkWidget *button, RgsEditor *editor)
{
    const char *source = g_object_get_data(G_OBJECT(button), "source");
    rgs_dialog_close(button);
    reload_from(editor, source);
}

// `source` is interned.
static void ask_to_reload(RgsEditor *editor, const char *source)
{
    g_autofree char *shown = g_filename_display_name(source);
    g_autofree char *detail = g_strdup_printf(
        "The scene names %s, which lies outside its folder. That model would become part of the scene.",
        shown);
    GtkWindow *dialog =
        rgs_dialog_question_new(editor, "Reload Character", "Take in a file from elsewhere?", detail);
    GtkWidget *button = rgs_dialog_add_button(dialog, "_Take It In", false);
    g_object_set_data(G_OBJECT(button), "source", (char *)source);
    g_signal_connect(button, "clicked", G_CALLBACK(answer_reload), editor);
    gtk_window_present(dialog);
}

void rgs_action_reload_character(RgsEditor *editor)
{
    const RgsDocument *document = editor->session->document;
    g_autofree char *name = rgs_action_character(editor);
    if (!name)
        return;
    const RgsNode *holder = rgs_node_get(document, rgs_namespace_find(document, name));
    const char *source = holder ? holder->loaded.source : NULL;
    if (!holder)
        rgs_session_tell(
            editor->session, RGS_NOTICE_WARNING,
            "This character is the file's own, so it has no source. Rename it to give it a namespace; it can then be reloaded from a file.");
    else if (!source || !g_file_test(source, G_FILE_TEST_EXISTS))
        rgs_action_reload_character_from(editor);
    else if (rgs_gltf_may_follow(document, source))
        reload_from(editor, source);
    else
        ask_to_reload(editor, source);
}
