#include "editor/file_actions.h"

#include "editor/dialogs.h"
#include "editor/level_dialog.h"
#include "editor/recovery.h"
#include "formats/disk.h"
#include "level/level.h"
#include "tools/jobs.h"
#include "tools/level_jobs.h"
#include "tools/stamp.h"
#include "tools/stock.h"
#include "tools/values.h"

static void save_to(RgsEditor *editor, const char *path)
{
    if (rgs_job_save(editor->session, path) && editor->after_saving)
        editor->after_saving(editor);
}

static void ask_where_to_save(RgsEditor *editor)
{
    if (editor->session->toggles[RGS_TOGGLE_LEVEL])
        rgs_level_dialog_show(editor, RGS_LEVEL_TO_SAVE, save_to);
    else
        rgs_dialog_choose_to_save(editor, RGS_FILES_MODELS, save_to);
}

static void share_to(RgsEditor *editor, const char *path)
{
    rgs_level_job_share(editor->session, path);
}

void rgs_action_share(RgsEditor *editor)
{
    rgs_level_dialog_show(editor, RGS_LEVEL_TO_SHARE, share_to);
}

static void add_answer(RgsEditor *editor, GtkWindow *dialog, const char *label, bool is_default,
                       void (*answer)(GtkWidget *, RgsEditor *))
{
    g_signal_connect(rgs_dialog_add_button(dialog, label, is_default), "clicked", G_CALLBACK(answer), editor);
}

static void answer_overwrite(GtkWidget *button, RgsEditor *editor)
{
    rgs_dialog_close(button);
    save_to(editor, editor->session->path);
}

static void answer_save_as(GtkWidget *button, RgsEditor *editor)
{
    rgs_dialog_close(button);
    ask_where_to_save(editor);
}

static void ask_to_overwrite(RgsEditor *editor)
{
    g_autofree char *name = rgs_job_file_name(editor->session);
    g_autofree char *question = g_strdup_printf("Overwrite %s?", name);
    GtkWindow *dialog =
        rgs_dialog_question_new(editor, "Changed on Disk", question,
                                "Another program has changed it, and those changes would be lost.");
    add_answer(editor, dialog, "_Overwrite", false, answer_overwrite);
    add_answer(editor, dialog, "Save _As…", true, answer_save_as);
    gtk_window_present(dialog);
}

static void save(RgsEditor *editor)
{
    if (!rgs_job_can_save_in_place(editor->session))
        ask_where_to_save(editor);
    else if (rgs_stamp_check(editor->session) == RGS_FILE_CHANGED)
        ask_to_overwrite(editor);
    else
        save_to(editor, editor->session->path);
}

void rgs_action_save(RgsEditor *editor)
{
    editor->after_saving = NULL;
    save(editor);
}

void rgs_action_save_as(RgsEditor *editor)
{
    editor->after_saving = NULL;
    ask_where_to_save(editor);
}

static void answer_save(GtkWidget *button, RgsEditor *editor)
{
    rgs_dialog_close(button);
    save(editor);
}

static void answer_key_and_save(GtkWidget *button, RgsEditor *editor)
{
    rgs_values_key_unkeyed(editor->session);
    answer_save(button, editor);
}

static void answer_discard(GtkWidget *button, RgsEditor *editor)
{
    rgs_dialog_close(button);
    editor->after_saving(editor);
}

static bool has_changes(const RgsSession *session)
{
    return rgs_session_is_modified(session) || session->unkeyed->len > 0;
}

static void once_changes_are_safe(RgsEditor *editor, void (*proceed)(RgsEditor *))
{
    if (!has_changes(editor->session) && rgs_stamp_check(editor->session) != RGS_FILE_GONE) {
        proceed(editor);
        return;
    }
    editor->after_saving = proceed;
    g_autofree char *name = rgs_job_file_name(editor->session);
    g_autofree char *question = g_strdup_printf("Save the changes to %s?", name);
    const bool has_unkeyed = editor->session->unkeyed->len > 0;
    GtkWindow *dialog = rgs_dialog_question_new(
        editor, "Unsaved Changes", question,
        has_unkeyed ? "The pose has changes that are not keyed. A file holds only those that are."
                    : "Changes that are not saved will be lost.");
    add_answer(editor, dialog, "_Discard", false, answer_discard);
    if (!has_unkeyed || rgs_session_is_modified(editor->session))
        add_answer(editor, dialog, has_unkeyed ? "_Save Without Them" : "_Save", !has_unkeyed, answer_save);
    if (has_unkeyed)
        add_answer(editor, dialog, "_Key and Save", true, answer_key_and_save);
    gtk_window_present(dialog);
}

static void open_path(RgsEditor *editor, const char *path)
{
    rgs_job_open(editor->session, path);
}

static void choose_and_open(RgsEditor *editor)
{
    rgs_dialog_choose_to_open(editor, RGS_FILES_ANY_MODELS, open_path);
}

void rgs_action_open(RgsEditor *editor)
{
    once_changes_are_safe(editor, choose_and_open);
}

static void new_level(RgsEditor *editor)
{
    rgs_session_replace_level(editor->session, rgs_level_new(), NULL);
}

void rgs_action_new_level(RgsEditor *editor)
{
    once_changes_are_safe(editor, new_level);
}

static void open_built_in(RgsEditor *editor)
{
    for (const RgsBuiltInLevel *level = rgs_built_in_levels; level->name; level++) {
        if (g_str_equal(level->name, editor->next_path))
            rgs_level_job_open_built_in(editor->session, level);
    }
}

void rgs_action_open_built_in(RgsEditor *editor, const char *name)
{
    g_free(editor->next_path);
    editor->next_path = g_strdup(name);
    once_changes_are_safe(editor, open_built_in);
}

static void open_demo(RgsEditor *editor)
{
    rgs_job_open_demo(editor->session);
}

void rgs_action_open_demo(RgsEditor *editor)
{
    once_changes_are_safe(editor, open_demo);
}

static void reload(RgsEditor *editor)
{
    rgs_job_reload(editor->session, UINT32_MAX);
}

void rgs_action_reload(RgsEditor *editor)
{
    if (!has_changes(editor->session)) {
        reload(editor);
        return;
    }
    editor->after_saving = reload;
    GtkWindow *dialog = rgs_dialog_question_new(editor, "Reload", "Discard your changes and reload?",
                                                "Changes that are not saved will be lost.");
    add_answer(editor, dialog, "_Discard", false, answer_discard);
    gtk_window_present(dialog);
}

static void offer_draft(RgsEditor *editor)
{
    if (!rgs_recovery_offer(editor))
        rgs_session_tell(editor->session, RGS_NOTICE_REPORT, "No unsaved work was left behind.");
}

void rgs_action_restore_draft(RgsEditor *editor)
{
    once_changes_are_safe(editor, offer_draft);
}

static void open_next(RgsEditor *editor)
{
    rgs_job_open(editor->session, editor->next_path);
}

void rgs_action_open_file(RgsEditor *editor, const char *path)
{
    g_free(editor->next_path);
    editor->next_path = g_strdup(path);
    once_changes_are_safe(editor, open_next);
}

void rgs_action_take_file(RgsEditor *editor, const char *path)
{
    const bool is_stock = g_file_test(path, G_FILE_TEST_IS_DIR) || rgs_disk_has_extension(path, ".json");
    if (is_stock && editor->session->toggles[RGS_TOGGLE_LEVEL]) {
        rgs_stock_add(editor->session, editor->settings, path);
    } else if (!rgs_disk_has_extension(path, ".rigstep")) {
        rgs_action_open_file(editor, path);
    } else if (editor->session->is_open) {
        rgs_job_run_recipe(editor->session, path);
    } else {
        rgs_session_tell(editor->session, RGS_NOTICE_ERROR, "Open a model first, to run the recipe on.");
    }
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
