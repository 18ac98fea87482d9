#include "tools/limbs.h"

#include "document/labels.h"
#include "document/names.h"
#include "rig/tags.h"
#include "tools/applying.h"
#include "tools/jobs.h"
#include "tools/selection.h"
#include "tools/tagging.h"
#include "tools/values.h"

#include <string.h>

bool rgs_limbs_has_controls(const RgsSession *session)
{
    return session->pose->drive != NULL;
}

// Handles (RgsId), since the limbs go with the pose whenever a node changes.
static GArray *handles_of(const RgsSession *session, RgsId handle)
{
    GArray *handles = rgs_ids_new();
    for (uint32_t i = 0; i < (handle ? 1 : session->selection->len); i++) {
        const RgsId node = handle ? handle : rgs_ids_at(session->selection, i);
        const RgsIkLimb *limb =
            rgs_node_get(session->document, node) ? rgs_drive_limb_of(session->pose, node) : NULL;
        if (limb && rgs_ids_find(handles, limb->handle) < 0)
            g_array_append_val(handles, limb->handle);
    }
    return handles;
}

bool rgs_limbs_are_selected(const RgsSession *session)
{
    g_autoptr(GArray) handles = handles_of(session, RGS_NONE);
    return handles->len > 0;
}

bool rgs_limbs_can_pin(const RgsSession *session)
{
    return session->clip && rgs_limbs_are_selected(session);
}

static void run_on_character(RgsSession *session, const char *command)
{
    rgs_gesture_cancel(session);
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find(command, NULL));
    rgs_applying_put_subject(session, call, rgs_tagging_character(session), NULL);
    rgs_job_run_or_tell(session, call);
}

void rgs_limbs_add_controls(RgsSession *session)
{
    run_on_character(session, "ik add");
}

void rgs_limbs_remove_controls(RgsSession *session)
{
    run_on_character(session, "ik remove");
}

// `mode` is NULL for a pin.
static void run_on_limbs(RgsSession *session, const GArray *handles, const char *mode, bool is_at_playhead)
{
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find(mode ? "ik match" : "ik pin", NULL));
    if (mode)
        rgs_call_put(call, "to", mode);
    if (session->clip)
        rgs_call_put_object(call, "clip", session->document, session->clip);
    if (session->clip && is_at_playhead)
        rgs_call_put_number(call, "time", (float)session->time);
    rgs_call_put_nodes(call, session->document, handles);
    if (handles->len > 0)
        rgs_job_run_or_tell(session, call);
}

// A command cannot see the unkeyed pose.
static void match_shown(RgsSession *session, const GArray *handles, RgsLimbMode mode)
{
    g_autoptr(GArray) values = rgs_channel_values_new();
    g_autoptr(GError) error = NULL;
    for (uint32_t i = 0; i < handles->len && !error; i++) {
        const RgsIkLimb *limb = rgs_drive_limb_of(session->pose, rgs_ids_at(handles, i));
        if (rgs_limb_check(session->document, session->pose, limb, mode, &error))
            rgs_limb_match(session->document, session->pose, limb, mode, session->clip, (float)session->time,
                           values);
    }
    if (error)
        rgs_session_tell(session, RGS_NOTICE_ERROR, error->message);
    else
        rgs_values_set(session, "Match IK or FK", values);
}

static void select_movers(RgsSession *session, const GArray *handles, RgsLimbMode mode)
{
    g_autoptr(GArray) movers = rgs_ids_new();
    for (uint32_t i = 0; i < handles->len; i++) {
        const RgsIkLimb *limb = rgs_drive_limb_of(session->pose, rgs_ids_at(handles, i));
        const RgsId mover = mode == RGS_LIMB_IK ? limb->handle : rgs_drive_of(session->pose, limb->upper)->fk;
        g_array_append_val(movers, mover);
    }
    if (movers->len > 0)
        rgs_selection_change(session, (const RgsId *)movers->data, movers->len, RGS_SELECT_REPLACE);
}

void rgs_limbs_switch(RgsSession *session, RgsId handle, RgsLimbMode mode)
{
    rgs_gesture_come_to_rest(session);
    g_autoptr(GArray) handles = handles_of(session, handle);
    g_autoptr(GArray) others = rgs_ids_new();
    for (uint32_t i = 0; i < handles->len; i++) {
        const RgsIkLimb *limb = rgs_drive_limb_of(session->pose, rgs_ids_at(handles, i));
        if (rgs_drive_weight(session->pose, limb) != (mode == RGS_LIMB_IK ? 1.0F : 0.0F))
            g_array_append_val(others, limb->handle);
    }
    if (session->clip && (session->unkeyed->len > 0 || !session->toggles[RGS_TOGGLE_AUTO_KEY]))
        match_shown(session, others, mode);
    else
        run_on_limbs(session, others, mode == RGS_LIMB_IK ? "ik" : "fk", true);
    select_movers(session, handles, mode);
}

void rgs_limbs_pin(RgsSession *session, RgsId handle)
{
    rgs_gesture_come_to_rest(session);
    g_autoptr(GArray) handles = handles_of(session, handle);
    if (!session->clip || session->unkeyed->len > 0)
        rgs_session_tell(session, RGS_NOTICE_WARNING,
                         session->clip ? "Key the pose first: a pin starts from what is keyed."
                                       : "Open a clip to pin in.");
    else
        run_on_limbs(session, handles, NULL, true);
}

void rgs_limbs_convert(RgsSession *session, RgsLimbMode mode)
{
    rgs_gesture_come_to_rest(session);
    g_autoptr(GArray) handles = handles_of(session, RGS_NONE);
    run_on_limbs(session, handles, mode == RGS_LIMB_IK ? "ik" : "fk", false);
    select_movers(session, handles, mode);
}

char *rgs_limb_title(const RgsDocument *document, const RgsIkLimb *limb)
{
    const RgsNode *node = rgs_node_get(document, limb->handle);
    const bool is_left = rgs_list_has(node->tags, rgs_tag_names[RGS_TAG_LEFT]);
    const bool is_leg = rgs_list_has(node->tags, rgs_tag_names[RGS_TAG_LEG]);
    if (!is_left && !rgs_list_has(node->tags, rgs_tag_names[RGS_TAG_RIGHT]))
        return rgs_names_label(document, limb->handle);
    const char *colon = node->object.name ? strchr(node->object.name, ':') : NULL;
    return g_strdup_printf("%.*s%s%s %s", colon ? (int)(colon - node->object.name) : 0,
                           colon ? node->object.name : "", colon ? ": " : "", is_left ? "Left" : "Right",
                           is_leg ? "leg" : "arm");
}
