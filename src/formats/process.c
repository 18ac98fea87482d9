// NOLINTNEXTLINE(bugprone-reserved-identifier): asks for kill, which GLib has no twin of without GIO.
#define _XOPEN_SOURCE 700

#include "formats/process.h"

#ifdef G_OS_WIN32
#include <windows.h>
#else
#include <signal.h>
#endif

enum {
    GLANCE_MILLISECONDS = 20,
    CHUNK_SIZE = 1 << 16
};

typedef struct Watch {
    GPid process;
    const int *cancel;
    gint64 deadline;
    RgsProcessResult *result;
    GString *output;
    bool is_running;
    bool is_printing;
} Watch;

static gboolean take_output(GIOChannel *channel, G_GNUC_UNUSED GIOCondition condition, void *data)
{
    Watch *watch = data;
    char chunk[CHUNK_SIZE];
    size_t size = 0;
    const GIOStatus status = g_io_channel_read_chars(channel, chunk, sizeof chunk, &size, NULL);
    g_string_append_len(watch->output, chunk, (gssize)size);
    watch->is_printing = status == G_IO_STATUS_NORMAL || status == G_IO_STATUS_AGAIN;
    return watch->is_printing;
}

static void note_end(GPid process, int status, void *data)
{
    Watch *watch = data;
    watch->result->status = status;
    watch->is_running = false;
    g_spawn_close_pid(process);
}

static gboolean glance(void *data)
{
    Watch *watch = data;
    const bool is_cancelled = watch->cancel && g_atomic_int_get(watch->cancel);
    if (!is_cancelled && g_get_monotonic_time() < watch->deadline)
        return G_SOURCE_CONTINUE;
    watch->result->ending = is_cancelled ? RGS_PROCESS_CANCELLED : RGS_PROCESS_TIMED_OUT;
    if (watch->is_running) {
#ifdef G_OS_WIN32
        TerminateProcess(watch->process, 1);
#else
        kill(watch->process, SIGKILL);
#endif
    }
    return G_SOURCE_REMOVE;
}

static void attach(GMainContext *context, GSource *source, GSourceFunc callback, Watch *watch)
{
    g_source_set_callback(source, callback, watch, NULL);
    g_source_attach(source, context);
    g_source_unref(source);
}

bool rgs_process_run(const char *const *words, uint32_t seconds, const int *cancel, RgsProcessResult *result,
                     GError **error)
{
    // With descriptors left open GLib can spawn without copying the editor's memory; its own close on exec.
    const GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL |
                              G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_CLOEXEC_PIPES;
    Watch watch = {.cancel = cancel,
                   .deadline = g_get_monotonic_time() + seconds * G_TIME_SPAN_SECOND,
                   .result = result,
                   .is_running = true,
                   .is_printing = true};
    int pipe = -1;
    if (!g_spawn_async_with_pipes(NULL, (char **)words, NULL, flags, NULL, NULL, &watch.process, NULL, &pipe,
                                  NULL, error))
        return false;
    *result = (RgsProcessResult){RGS_PROCESS_ENDED, 0, NULL};
    watch.output = g_string_new(NULL);
    g_autoptr(GIOChannel) channel = g_io_channel_unix_new(pipe);
    g_io_channel_set_close_on_unref(channel, TRUE);
    g_io_channel_set_encoding(channel, NULL, NULL);
    g_io_channel_set_buffered(channel, FALSE);
    g_autoptr(GMainContext) context = g_main_context_new();
    attach(context, g_io_create_watch(channel, G_IO_IN | G_IO_HUP | G_IO_ERR), G_SOURCE_FUNC(take_output),
           &watch);
    attach(context, g_child_watch_source_new(watch.process), G_SOURCE_FUNC(note_end), &watch);
    attach(context, g_timeout_source_new(GLANCE_MILLISECONDS), glance, &watch);
    while (watch.is_running || (watch.is_printing && result->ending == RGS_PROCESS_ENDED))
        g_main_context_iteration(context, TRUE);
    result->output = g_string_free_to_bytes(watch.output);
    return true;
}
