#include "tools/work.h"

#include "document/keying.h"

enum {
    BLINK_MICROSECONDS = 100000,
    QUICK_KEYS = 20000 // Fewer become curves within a blink.
};

typedef struct Task {
    RgsWork work;
    void *data;
    GAsyncQueue *ended;
} Task;

static void *run_task(void *data)
{
    Task *task = data;
    task->work(task->data);
    g_async_queue_push(task->ended, task);
    g_main_context_wakeup(NULL);
    return NULL;
}

static void set_busy(RgsSession *session, const char *label, RgsProgress *progress)
{
    session->progress = progress;
    session->busy = label;
    rgs_session_announce(session, RGS_CHANGED_BUSY);
}

void rgs_work_run_cancellable(RgsSession *session, const char *label, RgsWork work, void *data,
                              RgsProgress *progress)
{
    g_autoptr(GAsyncQueue) ended = g_async_queue_new();
    Task task = {work, data, ended};
    GThread *thread = g_thread_new("work", run_task, &task);
    if (!g_async_queue_timeout_pop(ended, BLINK_MICROSECONDS)) {
        set_busy(session, label, progress);
        while (!g_async_queue_try_pop(ended))
            g_main_context_iteration(NULL, TRUE);
        set_busy(session, NULL, NULL);
    }
    g_thread_join(thread);
    session->was_cancelled = progress && progress->is_cancelled;
}

void rgs_work_run(RgsSession *session, const char *label, RgsWork work, void *data)
{
    rgs_work_run_cancellable(session, label, work, data, NULL);
}

bool rgs_work_cancel(RgsSession *session)
{
    if (session->progress)
        g_atomic_int_set(&session->progress->is_cancelled, true);
    return session->progress != NULL;
}

typedef struct Preparation {
    const RgsDocument *fork;
    RgsId clip;
} Preparation;

static void prepare(void *data)
{
    const Preparation *preparation = data;
    rgs_keying_prepare(preparation->fork, preparation->clip);
}

void rgs_work_prepare_clip(RgsSession *session, RgsId clip)
{
    if (rgs_keying_backlog(session->document, clip) < QUICK_KEYS)
        return;
    g_autoptr(RgsDocument) fork = rgs_document_fork(session->document);
    rgs_work_run(session, "Preparing the curves…", prepare, &(Preparation){fork, clip});
    rgs_keying_take_prepared(session->document, fork);
}
