#include "editor/recovery.h"

#include "editor/dialogs.h"

// Closes the button's dialog.
static RgsDraft *take_draft(GtkWidget *button)
{
    RgsDraft *draft = g_object_steal_data(G_OBJECT(gtk_widget_get_root(button)), "draft");
    rgs_dialog_close(button);
    return draft;
}

static void restore(GtkWidget *button, RgsEditor *editor)
{
    rgs_drafts_restore(editor->drafts, take_draft(button));
}

static void discard(GtkWidget *button, RgsEditor *editor)
{
    rgs_draft_discard(take_draft(button));
    rgs_recovery_offer(editor);
}

// The draft is locked for as long as it is held.
static void let_go(GObject *dialog)
{
    g_object_set_data(dialog, "draft", NULL);
}

bool rgs_recovery_offer(RgsEditor *editor)
{
    g_autofree char *folder = rgs_drafts_folder(editor->folders);
    RgsDraft *draft = rgs_draft_find(folder);
    if (!draft)
        return false;
    g_autofree char *description = rgs_draft_describe(draft);
    g_autofree char *detail = g_strdup_printf(
        "Rigstep ended before these changes were saved:\n\n%s\n\nCancel keeps them for another time.",
        description);
    GtkWindow *dialog = rgs_dialog_question_new(editor, "Unsaved Work", "Restore your unsaved work?", detail);
    g_object_set_data_full(G_OBJECT(dialog), "draft", draft, (GDestroyNotify)rgs_draft_free);
    g_signal_connect(dialog, "unrealize", G_CALLBACK(let_go), NULL);
    g_signal_connect(rgs_dialog_add_button(dialog, "_Discard", false), "clicked", G_CALLBACK(discard),
                     editor);
    g_signal_connect(rgs_dialog_add_button(dialog, "_Restore", true), "clicked", G_CALLBACK(restore), editor);
    gtk_window_present(dialog);
    return true;
}
