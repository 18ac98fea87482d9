#include "tools/work.h"

enum {
    BLINK_MICROSECONDS = 100000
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

static void set_busy(RgsSession *session, const char *label)
{
    session->busy = label;
    rgs_session_announce(session, RGS_CHANGED_BUSY);
}

void rgs_work_run(RgsSession *session, const char *label, RgsWork work, void *data)
{
    g_autoptr(GAsyncQueue) ended = g_async_queue_new();
    Task task = {work, data, ended};
    GThread *thread = g_thread_new("work", run_task, &task);
    if (!g_async_queue_timeout_pop(ended, BLINK_MICROSECONDS)) {
        set_busy(session, label);
        while (!g_async_queue_try_pop(ended))
            g_main_context_iteration(NULL, TRUE);
        set_busy(session, NULL);
    }
    g_thread_join(thread);
}
