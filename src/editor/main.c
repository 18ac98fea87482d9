// rigstep-editor [--allow-outside] [FILE]
#include "editor/editor.h"
#include "editor/recovery.h"
#include "editor/toolkit.h"
#include "formats/programs.h"
#include "tools/jobs.h"

#include <locale.h>

static int fail(const char *message)
{
    g_printerr("rigstep-editor: %s\n", message);
    return 2;
}

static int run(const char *path, RgsReadOptions read_options)
{
    if (!rgs_toolkit_start()) {
        return fail("there is no display to open a window on. Check DISPLAY or WAYLAND_DISPLAY, or make a "
                    "picture with `rigstep render`");
    }
    const RgsFolders folders = {g_get_user_config_dir(), g_get_user_state_dir()};
    g_autoptr(RgsEditor) editor = rgs_editor_new(read_options, folders);
    gtk_window_present(editor->window);
    if (path && !rgs_job_open(editor->session, path))
        fail(editor->session->notice);
    rgs_recovery_offer(editor);
    while (editor->window)
        g_main_context_iteration(NULL, TRUE);
    return 0;
}

int main(int count, char **words)
{
    rgs_programs_locate(words[0]);
    setlocale(LC_ALL, "");
    g_set_application_name("Rigstep");
    gboolean allow_outside = FALSE;
    g_auto(GStrv) files = NULL;
    const GOptionEntry options[] = {
        {"allow-outside", 0, 0, G_OPTION_ARG_NONE, &allow_outside,
         "Read buffers that lie outside the model's folder", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL, "[FILE]"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, "Opens a glTF, FBX, DAE, OBJ or BVH file in Rigstep's window.");
    g_option_context_add_main_entries(context, options, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &count, &words, &error))
        return fail(error->message);
    if (files && files[1])
        return fail("the window opens one file at a time");
    return run(files ? files[0] : NULL, (RgsReadOptions){.allow_outside = allow_outside});
}
