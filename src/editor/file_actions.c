#include "editor/file_actions.h"

#include "editor/dialogs.h"
#include "editor/widgets.h"
#include "tools/jobs.h"

static void save_to(RgsEditor *editor, const char *path)
{
    if (rgs_job_save(editor->session, path) && editor->after_saving)
        editor->after_saving(editor);
}

static void save(RgsEditor *editor)
{
    if (editor->session->path)
        save_to(editor, editor->session->path);
    else
        rgs_dialog_choose_to_save(editor, RGS_FILES_MODELS, save_to);
}

void rgs_action_save(RgsEditor *editor)
{
    editor->after_saving = NULL;
    save(editor);
}

void rgs_action_save_as(RgsEditor *editor)
{
    editor->after_saving = NULL;
    rgs_dialog_choose_to_save(editor, RGS_FILES_MODELS, save_to);
}

static void answer_save(GtkWidget *button, RgsEditor *editor)
{
    gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(button)));
    save(editor);
}

static void answer_discard(GtkWidget *button, RgsEditor *editor)
{
    gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(button)));
    editor->after_saving(editor);
}

static void once_changes_are_safe(RgsEditor *editor, void (*proceed)(RgsEditor *))
{
    if (!rgs_session_is_modified(editor->session)) {
        proceed(editor);
        return;
    }
    editor->after_saving = proceed;
    g_autofree char *name = rgs_job_file_name(editor->session);
    g_autofree char *question = g_strdup_printf("Save the changes to %s?", name);
    GtkWidget *text =
        rgs_box_new(GTK_ORIENTATION_VERTICAL, "question", rgs_paragraph_new(question, "heading", 50),
                    rgs_label_new("Changes that are not saved will be lost.", "dim-label"), NULL);
    GtkWindow *dialog = rgs_dialog_new(editor, "Unsaved Changes", text);
    g_signal_connect(rgs_dialog_add_button(dialog, "_Discard", false), "clicked", G_CALLBACK(answer_discard),
                     editor);
    g_signal_connect(rgs_dialog_add_button(dialog, "_Save", true), "clicked", G_CALLBACK(answer_save),
                     editor);
    gtk_window_present(dialog);
}

static void open_path(RgsEditor *editor, const char *path)
{
    rgs_job_open(editor->session, path);
}

static void choose_and_open(RgsEditor *editor)
{
    rgs_dialog_choose_to_open(editor, RGS_FILES_MODELS, open_path);
}

void rgs_action_open(RgsEditor *editor)
{
    once_changes_are_safe(editor, choose_and_open);
}

static void open_demo(RgsEditor *editor)
{
    rgs_job_open_demo(editor->session);
}

void rgs_action_open_demo(RgsEditor *editor)
{
    once_changes_are_safe(editor, open_demo);
}

static void run_recipe(RgsEditor *editor, const char *path)
{
    rgs_job_run_recipe(editor->session, path);
}

void rgs_action_run_recipe(RgsEditor *editor)
{
    rgs_dialog_choose_to_open(editor, RGS_FILES_RECIPES, run_recipe);
}

static void save_recipe(RgsEditor *editor, const char *path)
{
    rgs_job_save_recipe(editor->session, path);
}

void rgs_action_save_recipe(RgsEditor *editor)
{
    rgs_dialog_choose_to_save(editor, RGS_FILES_RECIPES, save_recipe);
}

static void quit(RgsEditor *editor)
{
    gtk_window_destroy(editor->window);
}

void rgs_action_quit(RgsEditor *editor)
{
    once_changes_are_safe(editor, quit);
}
