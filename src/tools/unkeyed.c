#include "tools/unkeyed.h"

#include "document/keying.h"

// Holds the pose that is not shown, like the document's journal.
typedef struct Step {
    GArray *other;
    uint64_t revision; // It can be taken only while the document is as it was then.
} Step;

void rgs_unkeyed_replace(RgsSession *session, GArray *values)
{
    g_clear_pointer(&session->unkeyed, g_array_unref);
    session->unkeyed = values;
}

static void free_step(void *step)
{
    g_array_unref(((Step *)step)->other);
    g_free(step);
}

void rgs_unkeyed_drop(RgsSession *session)
{
    rgs_unkeyed_replace(session, rgs_channel_values_new());
    g_clear_pointer(&session->unkeyed_steps, g_ptr_array_unref);
    session->unkeyed_steps = g_ptr_array_new_with_free_func(free_step);
    session->unkeyed_steps_done = 0;
}

void rgs_unkeyed_tidy(RgsSession *session)
{
    GArray *kept = rgs_channel_values_new();
    for (uint32_t i = 0; i < session->unkeyed->len; i++) {
        const RgsChannelValue entry = g_array_index(session->unkeyed, RgsChannelValue, i);
        if (rgs_channel_exists(session->document, entry.channel) &&
            entry.value !=
                rgs_channel_value(session->document, session->clip, (float)session->time, entry.channel))
            g_array_append_val(kept, entry);
    }
    rgs_unkeyed_replace(session, kept);
}

static bool same_values(const GArray *a, const GArray *b)
{
    for (uint32_t i = 0; i < a->len && a->len == b->len; i++) {
        const RgsChannelValue entries[] = {g_array_index(a, RgsChannelValue, i),
                                           g_array_index(b, RgsChannelValue, i)};
        if (!rgs_channel_equal(entries[0].channel, entries[1].channel) ||
            entries[0].value != entries[1].value)
            return false;
    }
    return a->len == b->len;
}

void rgs_unkeyed_commit(RgsSession *session, GArray *values)
{
    g_autoptr(GArray) before = g_steal_pointer(&session->unkeyed);
    session->unkeyed = values;
    rgs_unkeyed_tidy(session);
    if (!same_values(before, session->unkeyed)) {
        const Step step = {g_array_ref(before), rgs_document_revision(session->document)};
        g_ptr_array_set_size(session->unkeyed_steps, (int)session->unkeyed_steps_done++);
        g_ptr_array_add(session->unkeyed_steps, g_memdup2(&step, sizeof step));
    }
    rgs_session_announce(session, RGS_CHANGED_POSE | RGS_CHANGED_UNKEYED);
}

static Step *next_step(const RgsSession *session, int direction)
{
    const uint32_t index = session->unkeyed_steps_done - (direction < 0);
    Step *step = index < session->unkeyed_steps->len ? session->unkeyed_steps->pdata[index] : NULL;
    return step && step->revision == rgs_document_revision(session->document) ? step : NULL;
}

bool rgs_unkeyed_can_step(const RgsSession *session, int direction)
{
    return next_step(session, direction) != NULL;
}

bool rgs_unkeyed_step(RgsSession *session, int direction)
{
    Step *step = next_step(session, direction);
    if (!step)
        return false;
    GArray *shown = session->unkeyed;
    session->unkeyed = step->other;
    step->other = shown;
    session->unkeyed_steps_done += (uint32_t)direction;
    rgs_session_announce(session, RGS_CHANGED_POSE | RGS_CHANGED_UNKEYED);
    return true;
}
