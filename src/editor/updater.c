// NOLINTNEXTLINE(bugprone-reserved-identifier): asks for setsid and kill, which GIO has no twins of.
#define _XOPEN_SOURCE 700

#include "editor/updater.h"

#include "document/error.h"
#include "formats/programs.h"

#include <gio/gio.h>

#ifdef G_OS_UNIX
#include <signal.h>
#include <unistd.h>
#endif

struct RgsUpdater {
    RgsUpdaterListener listener;
    GSubprocess *process;
    GDataInputStream *lines;
    GCancellable *cancel; // Once it is set, a callback's updater is gone.
};

static void take_ending(GObject *process, GAsyncResult *result, void *data)
{
    if (!g_subprocess_wait_finish(G_SUBPROCESS(process), result, NULL))
        return;
    const RgsUpdater *updater = data;
    updater->listener.ended(updater->listener.data, g_subprocess_get_successful(updater->process));
}

static void take_line(GObject *lines, GAsyncResult *result, void *data)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *line =
        g_data_input_stream_read_line_finish(G_DATA_INPUT_STREAM(lines), result, NULL, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    RgsUpdater *updater = data;
    if (!line) {
        g_subprocess_wait_async(updater->process, updater->cancel, take_ending, updater);
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    updater->listener.printed(updater->listener.data, valid);
    g_data_input_stream_read_line_async(updater->lines, G_PRIORITY_DEFAULT_IDLE, updater->cancel, take_line,
                                        updater);
}

#ifdef G_OS_UNIX
// In a session of its own, the whole build can be stopped at once, and nothing waits for a password at a
// terminal that nobody is looking at.
static void start_session(G_GNUC_UNUSED void *data)
{
    setsid();
}
#endif

static GSubprocess *launch(bool only_checks, GError **error)
{
    g_autofree char *program = rgs_programs_find("rigstep");
    if (!program) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_FILE,
                    "the program rigstep is missing; install Rigstep again");
        return NULL;
    }
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
#ifdef G_OS_UNIX
    g_subprocess_launcher_set_child_setup(launcher, start_session, NULL, NULL);
#endif
    return g_subprocess_launcher_spawn(launcher, error, program, "update", only_checks ? "--check" : NULL,
                                       "--json", NULL);
}

RgsUpdater *rgs_updater_start(bool only_checks, RgsUpdaterListener listener, GError **error)
{
    GSubprocess *process = launch(only_checks, error);
    if (!process)
        return NULL;
    RgsUpdater *updater = g_new(RgsUpdater, 1);
    *updater = (RgsUpdater){listener, process, g_data_input_stream_new(g_subprocess_get_stdout_pipe(process)),
                            g_cancellable_new()};
    g_data_input_stream_read_line_async(updater->lines, G_PRIORITY_DEFAULT_IDLE, updater->cancel, take_line,
                                        updater);
    return updater;
}

static void stop(GSubprocess *process)
{
#ifdef G_OS_UNIX
    const char *identifier = g_subprocess_get_identifier(process); // NULL once it has ended.
    const pid_t group = identifier ? (pid_t)g_ascii_strtoll(identifier, NULL, 10) : 0;
    if (group > 1)
        kill(-group, SIGTERM);
#else
    g_subprocess_force_exit(process);
#endif
}

void rgs_updater_free(RgsUpdater *updater)
{
    stop(updater->process);
    g_cancellable_cancel(updater->cancel);
    g_object_unref(updater->cancel);
    g_object_unref(updater->lines);
    g_object_unref(updater->process);
    g_free(updater);
}
