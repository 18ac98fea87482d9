#include "tools/gesture.h"

#include "level/look.h"
#include "tools/unkeyed.h"

RgsGesture rgs_gesture_begin(RgsSession *session)
{
    rgs_gesture_come_to_rest(session);
    rgs_document_begin(session->document);
    session->unkeyed_at_start = g_array_ref(session->unkeyed);
    return ++session->gesture;
}

bool rgs_gesture_is_active(const RgsSession *session, RgsGesture gesture)
{
    return session->unkeyed_at_start && gesture == session->gesture;
}

bool rgs_gesture_restart(RgsSession *session, RgsGesture gesture)
{
    if (!rgs_gesture_is_active(session, gesture))
        return false;
    rgs_document_restart(session->document);
    rgs_unkeyed_replace(session, g_array_ref(session->unkeyed_at_start));
    return true;
}

void rgs_gesture_show(RgsSession *session)
{
    rgs_looks_follow(session->document);
    if (!rgs_document_preview(session->document))
        rgs_session_announce(session, RGS_CHANGED_POSE);
}

bool rgs_gesture_cancel(RgsSession *session)
{
    if (!session->unkeyed_at_start)
        return false;
    rgs_unkeyed_replace(session, g_steal_pointer(&session->unkeyed_at_start));
    rgs_document_rollback(session->document);
    rgs_session_announce(session, RGS_CHANGED_POSE);
    return true;
}

void rgs_gesture_abandon(RgsSession *session, RgsGesture gesture)
{
    if (rgs_gesture_is_active(session, gesture))
        rgs_gesture_cancel(session);
}

void rgs_gesture_come_to_rest(RgsSession *session)
{
    rgs_gesture_cancel(session);
    if (session->is_playing)
        rgs_session_set_playing(session, false);
}

void rgs_gesture_finish(RgsSession *session, RgsGesture gesture, const char *label, GPtrArray *calls)
{
    if (rgs_gesture_is_active(session, gesture))
        rgs_steps_run(session, label, calls);
}
