#include "tools/portraits.h"

#include "render/offscreen.h"

typedef struct Sitting {
    uint32_t ticket;
    RgsDrawList *list; // NULL tells the thread to end.
    GBytes *pixels;
} Sitting;

struct RgsPortraits {
    RgsPortraitDone done;
    void *data;
    GThread *thread; // NULL until a picture is asked for.
    GAsyncQueue *waiting;
    GAsyncQueue *finished;
    GSource *delivery;
};

static void free_sitting(void *data)
{
    Sitting *sitting = data;
    g_clear_pointer(&sitting->list, rgs_draw_list_free);
    g_clear_pointer(&sitting->pixels, g_bytes_unref);
    g_free(sitting);
}

static GBytes *draw(RgsOffscreen *offscreen, const RgsDrawList *list)
{
    const size_t stride = (size_t)RGS_PORTRAIT_SIDE * 4;
    RgsView view = rgs_view_default(RGS_PORTRAIT_SIDE, RGS_PORTRAIT_SIDE);
    view.grid = view.shadow = view.multisample = false;
    view.transparent = true;
    view.camera.pitch = 30;
    rgs_camera_frame(&view.camera, rgs_draw_list_bounds(list), 1);
    g_autofree uint8_t *pixels = g_malloc(stride * RGS_PORTRAIT_SIDE);
    return offscreen && rgs_offscreen_draw(offscreen, list, &view, pixels, stride, NULL)
               ? g_bytes_new_take(g_steal_pointer(&pixels), stride * RGS_PORTRAIT_SIDE)
               : NULL;
}

static void *serve(void *data)
{
    RgsPortraits *portraits = data;
    g_autoptr(RgsOffscreen) offscreen = rgs_offscreen_new(NULL);
    Sitting *sitting = NULL;
    while ((sitting = g_async_queue_pop(portraits->waiting))->list) {
        sitting->pixels = draw(offscreen, sitting->list);
        g_async_queue_push(portraits->finished, sitting);
        g_source_set_ready_time(portraits->delivery, 0);
    }
    free_sitting(sitting);
    return NULL;
}

static gboolean deliver(GSource *source, G_GNUC_UNUSED GSourceFunc callback, void *data)
{
    const RgsPortraits *portraits = data;
    g_source_set_ready_time(source, -1);
    for (Sitting *sitting; (sitting = g_async_queue_try_pop(portraits->finished)); free_sitting(sitting))
        portraits->done(portraits->data, sitting->ticket, sitting->pixels);
    return G_SOURCE_CONTINUE;
}

RgsPortraits *rgs_portraits_new(RgsPortraitDone done, void *data)
{
    static GSourceFuncs calls = {.dispatch = deliver};
    RgsPortraits *portraits = g_new(RgsPortraits, 1);
    *portraits = (RgsPortraits){done, data, .waiting = g_async_queue_new_full(free_sitting),
                                g_async_queue_new_full(free_sitting), g_source_new(&calls, sizeof(GSource))};
    g_source_set_callback(portraits->delivery, NULL, portraits, NULL);
    g_source_attach(portraits->delivery, NULL);
    return portraits;
}

void rgs_portraits_free(RgsPortraits *portraits)
{
    if (portraits->thread) {
        g_async_queue_push_front(portraits->waiting, g_new0(Sitting, 1));
        g_thread_join(portraits->thread);
    }
    g_source_destroy(portraits->delivery);
    g_source_unref(portraits->delivery);
    g_async_queue_unref(portraits->waiting);
    g_async_queue_unref(portraits->finished);
    g_free(portraits);
}

void rgs_portraits_ask(RgsPortraits *portraits, uint32_t ticket, RgsDrawList *list)
{
    g_async_queue_push(portraits->waiting, g_memdup2(&(Sitting){ticket, .list = list}, sizeof(Sitting)));
    if (!portraits->thread)
        portraits->thread = g_thread_new("portraits", serve, portraits);
}
