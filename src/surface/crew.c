#include "surface/crew.h"

#include <stdbool.h>

typedef struct Loop {
    RgsCrewTask task;
    void *data;
    uint32_t count;
    uint32_t taken;
    uint32_t done;
} Loop;

struct RgsCrew {
    GMutex lock;
    GCond change;
    GQueue loops; // The oldest first.
    GPtrArray *threads;
    bool is_ending;
};

// With the lock held: does one task of the first loop from `link` on that has any left.
static bool work_once(RgsCrew *crew, const GList *link)
{
    while (link && ((Loop *)link->data)->taken == ((Loop *)link->data)->count)
        link = link->next;
    if (!link)
        return false;
    Loop *loop = link->data;
    const uint32_t index = loop->taken++;
    g_mutex_unlock(&crew->lock);
    loop->task(index, loop->data);
    g_mutex_lock(&crew->lock);
    if (++loop->done == loop->count)
        g_cond_broadcast(&crew->change);
    return true;
}

static void *work(void *data)
{
    RgsCrew *crew = data;
    g_mutex_lock(&crew->lock);
    while (!crew->is_ending) {
        if (!work_once(crew, crew->loops.head))
            g_cond_wait(&crew->change, &crew->lock);
    }
    g_mutex_unlock(&crew->lock);
    return NULL;
}

RgsCrew *rgs_crew_new(uint32_t threads)
{
    RgsCrew *crew = g_new0(RgsCrew, 1);
    g_mutex_init(&crew->lock);
    g_cond_init(&crew->change);
    crew->threads = g_ptr_array_new();
    for (uint32_t i = 1; i < (threads ? threads : g_get_num_processors()); i++) {
        GThread *thread = g_thread_try_new("crew", work, crew, NULL);
        if (thread)
            g_ptr_array_add(crew->threads, thread);
    }
    return crew;
}

void rgs_crew_free(RgsCrew *crew)
{
    if (!crew)
        return;
    g_mutex_lock(&crew->lock);
    crew->is_ending = true;
    g_cond_broadcast(&crew->change);
    g_mutex_unlock(&crew->lock);
    for (uint32_t i = 0; i < crew->threads->len; i++)
        g_thread_join(crew->threads->pdata[i]);
    g_ptr_array_unref(crew->threads);
    g_cond_clear(&crew->change);
    g_mutex_clear(&crew->lock);
    g_free(crew);
}

uint32_t rgs_crew_size(const RgsCrew *crew)
{
    return crew ? crew->threads->len + 1 : 1;
}

void rgs_crew_run(RgsCrew *crew, uint32_t count, RgsCrewTask task, void *data)
{
    if (!crew || count < 2) {
        for (uint32_t i = 0; i < count; i++)
            task(i, data);
        return;
    }
    Loop loop = {task, data, .count = count};
    GList link = {.data = &loop};
    g_mutex_lock(&crew->lock);
    g_queue_push_tail_link(&crew->loops, &link);
    g_cond_broadcast(&crew->change);
    // While it waits it helps with later loops only: a task of an earlier one would be another whole file.
    while (loop.done < count) {
        if (!work_once(crew, &link))
            g_cond_wait(&crew->change, &crew->lock);
    }
    g_queue_unlink(&crew->loops, &link);
    g_mutex_unlock(&crew->lock);
}
