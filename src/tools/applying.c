#include "tools/applying.h"

#include "rig/clip_owner.h"
#include "tools/tagging.h"
#include "tools/unkeyed.h"
#include "tools/values.h"

enum {
    MOST_NAMES_TOLD = 8,
    MOST_NAMES_LISTED = 200
};

struct RgsApplying {
    RgsSession *session;
    RgsGesture gesture;
    RgsItem *item;
    RgsFit *fit;
    RgsApplyOptions options;
};

static RgsSubject subject_in_hand(RgsSession *session, bool only_selection)
{
    return (RgsSubject){rgs_tagging_character(session),
                        only_selection && session->selection->len > 0 ? session->selection : NULL};
}

// A clip item is mirrored in a fork, since there may be no clip open to work in.
static bool mirror(RgsSession *session, RgsFit *fit, GError **error)
{
    g_autoptr(RgsDocument) fork = rgs_document_fork(session->document);
    rgs_document_begin(fork);
    const RgsId clip = fit->item->kind == RGS_ITEM_CLIP ? rgs_clip_add(fork, NULL)->object.id : session->clip;
    const bool is_done =
        rgs_fit_mirror(fit, fork, rgs_tagging_tags(session), clip, (float)session->time, error);
    rgs_document_rollback(fork);
    return is_done;
}

static RgsFit *fit_or_tell(RgsSession *session, const RgsItem *item, RgsApplyOptions options)
{
    rgs_gesture_come_to_rest(session);
    const RgsTags *tags = rgs_tagging_tags(session);
    const RgsSubject subject = subject_in_hand(session, options.only_selection);
    g_autoptr(GError) error = NULL;
    g_autoptr(RgsFit) fit = rgs_fit_new(session->document, tags, item, subject, (RgsFitOptions){0}, &error);
    if (fit && (!options.mirrors || mirror(session, fit, &error)) &&
        rgs_fit_narrow(fit, session->document, tags, subject, &error))
        return g_steal_pointer(&fit);
    g_autofree char *text = g_strdup_printf("Could not apply it: %s.", error->message);
    rgs_session_tell(session, RGS_NOTICE_ERROR, text);
    return NULL;
}

RgsApplying *rgs_applying_begin(RgsSession *session, RgsItem *item, RgsApplyOptions options)
{
    RgsFit *fit = fit_or_tell(session, item, options);
    if (!fit) {
        rgs_item_free(item);
        return NULL;
    }
    return g_memdup2(&(RgsApplying){session, rgs_gesture_begin(session), item, fit, options},
                     sizeof(RgsApplying));
}

static float share_of(int percent)
{
    return (float)CLAMP(percent, 0, 100) / 100;
}

static GArray *pose_values(const RgsApplying *applying, int percent)
{
    const RgsSession *session = applying->session;
    return rgs_fit_blend_pose(applying->fit, session->document, session->clip, (float)session->time,
                              session->unkeyed, share_of(percent));
}

// Unkeyed values would hide the keys that arrive.
static void uncover(const RgsApplying *applying)
{
    const GArray *unkeyed = applying->session->unkeyed;
    g_autoptr(GArray) arriving = rgs_channel_values_new();
    for (uint32_t i = 0; i < applying->fit->channels->len; i++)
        rgs_channel_values_put(arriving, (RgsChannelValue){rgs_fit_at(applying->fit, i)->channel, 0});
    GArray *kept = rgs_channel_values_new();
    for (uint32_t i = 0; i < unkeyed->len; i++) {
        const RgsChannelValue entry = g_array_index(unkeyed, RgsChannelValue, i);
        if (!rgs_channel_values_find(arriving, entry.channel))
            g_array_append_val(kept, entry);
    }
    rgs_unkeyed_replace(applying->session, kept);
}

bool rgs_applying_show(const RgsApplying *applying, int percent)
{
    RgsSession *session = applying->session;
    if (!rgs_gesture_restart(session, applying->gesture))
        return false;
    if (applying->item->kind == RGS_ITEM_POSE) {
        g_autoptr(GArray) values = pose_values(applying, percent);
        rgs_values_preview(session, applying->gesture, values);
        return true;
    }
    if (session->clip && percent > 0) {
        rgs_fit_paste_clip(applying->fit, session->document, session->clip, (float)session->time,
                           applying->options.mode, share_of(percent));
        uncover(applying);
    }
    rgs_gesture_show(session);
    return true;
}

void rgs_applying_put_subject(RgsSession *session, RgsCall *call, uint32_t character, const GArray *nodes)
{
    const RgsTags *tags = rgs_tagging_tags(session);
    if (character != RGS_NO_CHARACTER && tags->characters->len > 1)
        rgs_call_put(call, "character", rgs_tags_character(tags, character)->name);
    rgs_call_put_nodes(call, session->document, nodes);
}

static bool finish_clip(const RgsApplying *applying, const char *name, int percent)
{
    RgsSession *session = applying->session;
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    RgsCall *call = rgs_calls_add(calls, "clip apply");
    if (session->clip) {
        rgs_call_put_object(call, "clip", session->document, session->clip);
        rgs_call_put_number(call, "time", (float)session->time);
        rgs_call_put(call, "mode", rgs_paste_mode_names[applying->options.mode]);
    } else {
        g_autofree char *unused =
            rgs_clip_name_for(session->document, rgs_tagging_tags(session), applying->fit->character, name);
        rgs_call_put(call, "name", unused);
    }
    if (applying->options.mirrors)
        rgs_call_put(call, "mirror", NULL);
    if (percent < 100)
        rgs_call_put_number(call, "blend", (float)percent);
    rgs_applying_put_subject(session, call, applying->fit->character,
                             subject_in_hand(session, applying->options.only_selection).nodes);
    g_autofree char *content = rgs_item_text(applying->item, true);
    rgs_call_put(call, "content", content);
    if (!rgs_steps_run(session, "Apply Clip", calls))
        return false;
    uncover(applying);
    rgs_session_announce(session, RGS_CHANGED_POSE | RGS_CHANGED_UNKEYED);
    return true;
}

static bool finish_pose(const RgsApplying *applying, int percent)
{
    g_autoptr(GArray) values = pose_values(applying, percent);
    rgs_values_pose(applying->session, "Apply Pose", values);
    return true;
}

static void tell_outcome(const RgsApplying *applying, const char *name, int percent)
{
    g_autofree char *unmatched = rgs_fit_unmatched_text(applying->fit, MOST_NAMES_TOLD);
    g_autofree char *text =
        g_strdup_printf("Applied %s%s at %d%%.%s%s", name, applying->options.mirrors ? ", mirrored," : "",
                        MIN(percent, 100), unmatched ? "\n" : "", unmatched ? unmatched : "");
    rgs_session_tell(applying->session, unmatched ? RGS_NOTICE_WARNING : RGS_NOTICE_PASSING, text);
}

void rgs_applying_finish(RgsApplying *applying, const char *name, int percent)
{
    if (rgs_gesture_is_active(applying->session, applying->gesture) &&
        rgs_gesture_cancel(applying->session) && percent > 0 &&
        (applying->item->kind == RGS_ITEM_POSE ? finish_pose(applying, percent)
                                               : finish_clip(applying, name, percent)))
        tell_outcome(applying, name, percent);
    rgs_fit_free(applying->fit);
    rgs_item_free(applying->item);
    g_free(applying);
}

void rgs_applying_select(RgsSession *session, const RgsItem *item, bool mirrors)
{
    g_autoptr(RgsFit) fit = fit_or_tell(session, item, (RgsApplyOptions){.mirrors = mirrors});
    g_autoptr(GArray) nodes = fit ? rgs_fit_nodes(fit) : NULL;
    if (nodes)
        rgs_selection_change(session, (const RgsId *)nodes->data, nodes->len, RGS_SELECT_REPLACE);
}

char *rgs_applying_describe(RgsSession *session, const RgsItem *item, bool *is_sound)
{
    const RgsTags *tags = rgs_tagging_tags(session);
    g_autoptr(GError) error = NULL;
    g_autoptr(RgsFit) fit = rgs_fit_new(session->document, tags, item, subject_in_hand(session, false),
                                        (RgsFitOptions){0}, &error);
    *is_sound = fit && fit->unmatched->len == 0;
    if (!fit)
        return g_strdup_printf("%c%s.", g_ascii_toupper(error->message[0]), error->message + 1);
    g_autofree char *unmatched = rgs_fit_unmatched_text(fit, MOST_NAMES_LISTED);
    const bool is_one_of_many = fit->character != RGS_NO_CHARACTER && tags->characters->len > 1;
    g_autofree char *owner =
        g_strconcat(is_one_of_many ? " on " : "",
                    is_one_of_many ? rgs_tags_character(tags, fit->character)->name : NULL, NULL);
    if (fit->mapping)
        return g_strdup_printf("It is retargeted%s%s%s.", owner, unmatched ? "; " : "",
                               unmatched ? unmatched : "");
    return unmatched ? g_steal_pointer(&unmatched) : g_strdup_printf("Everything matches%s.", owner);
}
