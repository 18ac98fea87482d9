#include "tools/mirroring.h"

#include "tools/tagging.h"
#include "tools/values.h"

void rgs_mirroring_apply(RgsSession *session, RgsMirrorDirection direction, bool only_selection)
{
    static const char *const labels[] = {"Flip Pose", "Mirror Left to Right", "Mirror Right to Left"};
    rgs_gesture_come_to_rest(session);
    const RgsPoseMirrorOptions options = {direction, only_selection ? session->selection : NULL,
                                          .character = only_selection ? RGS_NO_CHARACTER
                                                                      : rgs_tagging_character(session)};
    g_autoptr(GError) error = NULL;
    g_autoptr(RgsPoseMirror) mirror =
        rgs_pose_mirror_new(session->document, rgs_tagging_tags(session), options, &error);
    g_autoptr(GArray) changes =
        mirror ? rgs_pose_mirror_changes(mirror, session->unkeyed, session->clip, (float)session->time)
               : NULL;
    if (!changes)
        rgs_session_tell(session, RGS_NOTICE_ERROR, error->message);
    else if (changes->len == 0)
        rgs_session_tell(session, RGS_NOTICE_PASSING, "Nothing changed: both sides have that pose already.");
    else
        rgs_values_set(session, labels[direction], changes);
}
