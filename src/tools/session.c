#include "tools/session.h"

#include "document/hierarchy.h"
#include "level/level.h"
#include "rig/overrides.h"
#include "rig/tags.h"
#include "tools/gesture.h"
#include "tools/key_selection.h"
#include "tools/selection.h"
#include "tools/session_time.h"
#include "tools/unkeyed.h"

#include <math.h>

typedef struct Listening {
    RgsChange wanted;
    RgsSessionListener listener;
    void *data;
} Listening;

void rgs_session_listen(RgsSession *session, RgsChange wanted, RgsSessionListener listener, void *data)
{
    const Listening listening = {wanted, listener, data};
    g_array_append_val(session->listeners, listening);
}

void rgs_session_unlisten(RgsSession *session, RgsSessionListener listener, const void *data)
{
    // Only blanked, because a listener may end others while they are being called.
    for (uint32_t i = 0; i < session->listeners->len; i++) {
        Listening *listening = &g_array_index(session->listeners, Listening, i);
        if (listening->listener == listener && listening->data == data)
            *listening = (Listening){0};
    }
}

static void evaluate(RgsSession *session)
{
    const bool has_followed = session->has_pose_followed;
    session->has_pose_followed = false;
    session->is_pose_at_rest = !session->clip && session->unkeyed->len == 0;
    if (has_followed && session->is_pose_at_rest)
        return;
    rgs_pose_set_rest(session->pose, session->document);
    if (session->clip)
        rgs_pose_apply_clip(session->pose, rgs_clip_get(session->document, session->clip),
                            (float)session->time);
    rgs_pose_apply_values(session->pose, session->document, session->clip, (float)session->time,
                          session->unkeyed);
    rgs_pose_update_world(session->pose);
}

void rgs_session_announce(RgsSession *session, RgsChange changes)
{
    if (changes & (RGS_CHANGED_CONTENT | RGS_CHANGED_DOCUMENT))
        g_clear_pointer(&session->tags, rgs_tags_free);
    if (changes & RGS_CHANGED_POSE)
        evaluate(session);
    for (uint32_t i = 0; i < session->listeners->len; i++) {
        const Listening listening = g_array_index(session->listeners, Listening, i);
        if (listening.wanted & changes)
            listening.listener(listening.data, changes);
    }
}

static void renew_pose(RgsSession *session)
{
    g_clear_pointer(&session->tags, rgs_tags_free);
    rgs_pose_free(session->pose);
    // The announcement that follows evaluates it.
    session->pose = rgs_pose_new_blank(session->document);
    session->posed_hierarchy = rgs_hierarchy_revision(session->document);
}

static RgsChange forget_deleted(RgsSession *session)
{
    const uint32_t count = session->selection->len;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (rgs_node_get(session->document, rgs_ids_at(session->selection, i)))
            g_array_index(session->selection, RgsId, kept++) = rgs_ids_at(session->selection, i);
    }
    g_array_set_size(session->selection, kept);
    return kept < count ? RGS_CHANGED_SELECTION : 0;
}

// A level has many nodes and mostly no clip, and an edit moves few of them.
static void follow_at_rest(RgsSession *session, const RgsChangeSet *changes)
{
    const uint64_t hierarchy = rgs_hierarchy_revision(session->document);
    session->has_pose_followed =
        session->is_pose_at_rest && rgs_pose_follow_rest(session->pose, session->document, changes,
                                                         session->posed_hierarchy != hierarchy);
    if (session->has_pose_followed)
        session->posed_hierarchy = hierarchy;
}

// A gesture changes only values and keys, so its previews skip all else.
static void follow_document(const RgsChangeSet *changes, void *data)
{
    RgsSession *session = data;
    follow_at_rest(session, changes);
    if (changes->is_preview) {
        rgs_session_announce(session, RGS_CHANGED_POSE | RGS_CHANGED_PREVIEW);
        return;
    }
    // Controls are linked by the values of their joints too.
    if (changes->kinds & 1U << RGS_KIND_NODE &&
        (session->pose->drive || session->posed_hierarchy != rgs_hierarchy_revision(session->document)))
        renew_pose(session);
    rgs_session_settle_clip(session, session->time, RGS_CHANGED_CONTENT | forget_deleted(session));
}

static void replace(RgsSession *session, RgsDocument *document, const char *path, bool is_level)
{
    rgs_gesture_cancel(session);
    rgs_unkeyed_drop(session);
    g_array_set_size(session->selection, 0);
    // The old document outlives the notification, so that listeners can let go of it.
    g_autoptr(RgsDocument) old = session->document;
    g_autofree char *old_path = session->path;
    session->is_open = old != NULL;
    session->document = document;
    session->path = g_strdup(path);
    session->saved_revision = rgs_document_revision(document);
    session->differs_from_file = false;
    session->chosen_clips[0] = session->chosen_clips[1] =
        is_level ? RGS_NONE : rgs_session_first_clip(session);
    session->toggles[RGS_TOGGLE_LEVEL] = is_level;
    session->is_playing = false;
    g_clear_pointer(&session->notice, g_free);
    rgs_document_listen(document, follow_document, session);
    renew_pose(session);
    rgs_session_settle_clip(session, -INFINITY,
                            RGS_CHANGED_SELECTION | RGS_CHANGED_DOCUMENT | RGS_CHANGED_CONTENT |
                                RGS_CHANGED_FILE | RGS_CHANGED_NOTICE | RGS_CHANGED_TOGGLES);
}

void rgs_session_replace(RgsSession *session, RgsDocument *document, const char *path)
{
    // An empty file suits either workspace.
    const bool stays = session->toggles[RGS_TOGGLE_LEVEL] && rgs_document_slots(document, RGS_KIND_NODE) == 0;
    session->built_in = NULL;
    replace(session, document, path, stays || rgs_is_level(document));
}

void rgs_session_replace_level(RgsSession *session, RgsDocument *document, const char *built_in)
{
    session->built_in = built_in;
    replace(session, document, NULL, true);
}

RgsSession *rgs_session_new(RgsReadOptions read_options)
{
    RgsSession *session = g_rc_box_new0(RgsSession);
    session->read_options = read_options;
    session->selection = rgs_ids_new();
    session->highlights = g_ptr_array_new();
    session->listeners = g_array_new(FALSE, FALSE, sizeof(Listening));
    session->key_selection = rgs_key_selection_new(session);
    session->toggles[RGS_TOGGLE_BONES] = true;
    session->toggles[RGS_TOGGLE_CONTROLS] = true;
    session->toggles[RGS_TOGGLE_ROOT_PATH] = true;
    session->toggles[RGS_TOGGLE_GRID] = true;
    session->toggles[RGS_TOGGLE_AUTO_KEY] = true;
    session->toggles[RGS_TOGGLE_RELATIVE] = true;
    session->toggles[RGS_TOGGLE_FOLLOW] = true;
    session->toggles[RGS_TOGGLE_DOPE_SHEET] = true;
    session->toggles[RGS_TOGGLE_GRAPH] = true;
    session->toggles[RGS_TOGGLE_HISTORY] = true;
    session->toggles[RGS_TOGGLE_LEVEL_SNAP] = true;
    session->toggles[RGS_TOGGLE_ON_SURFACES] = true;
    session->toggles[RGS_TOGGLE_CUTAWAY] = true;
    rgs_session_replace(session, rgs_document_new(), NULL);
    return session;
}

RgsSession *rgs_session_ref(RgsSession *session)
{
    return g_rc_box_acquire(session);
}

static void clear_session(void *data)
{
    RgsSession *session = data;
    rgs_pose_free(session->pose);
    rgs_tags_free(session->tags);
    rgs_document_free(session->document);
    g_array_unref(session->listeners);
    g_array_unref(session->selection);
    rgs_key_selection_free(session->key_selection);
    g_clear_pointer(&session->copied_keys, g_array_unref);
    g_ptr_array_unref(session->highlights);
    g_array_unref(session->unkeyed);
    g_ptr_array_unref(session->unkeyed_steps);
    g_clear_pointer(&session->unkeyed_at_start, g_array_unref);
    g_free(session->path);
    g_free(session->stamp);
    g_free(session->notice);
}

void rgs_session_unref(RgsSession *session)
{
    g_rc_box_release_full(session, clear_session);
}

void rgs_session_mark_saved(RgsSession *session, const char *path)
{
    g_autofree char *old_path = session->path;
    session->path = g_strdup(path);
    session->built_in = NULL;
    session->saved_revision = rgs_document_revision(session->document);
    session->differs_from_file = false;
    rgs_session_announce(session, RGS_CHANGED_FILE);
}

void rgs_session_mark_unsaved(RgsSession *session, uint64_t saved_revision)
{
    session->saved_revision = saved_revision;
    session->differs_from_file = true;
    rgs_session_announce(session, RGS_CHANGED_FILE);
}

bool rgs_session_is_modified(const RgsSession *session)
{
    return session->differs_from_file || rgs_document_revision(session->document) != session->saved_revision;
}

void rgs_session_show_results(RgsSession *session, const GArray *results)
{
    RgsId clip = RGS_NONE;
    bool has_nodes = false;
    for (uint32_t i = results->len; i-- > 0;) {
        clip = rgs_clip_get(session->document, rgs_ids_at(results, i)) ? rgs_ids_at(results, i) : clip;
        has_nodes |= rgs_node_get(session->document, rgs_ids_at(results, i)) != NULL;
    }
    if (clip && rgs_ids_find(results, session->clip) < 0)
        rgs_session_open_clip(session, clip);
    if (has_nodes)
        rgs_selection_change(session, (const RgsId *)results->data, results->len, RGS_SELECT_REPLACE);
}

void rgs_session_set_toggle(RgsSession *session, RgsToggle toggle, bool is_on)
{
    rgs_gesture_cancel(session);
    session->toggles[toggle] = is_on;
    rgs_session_announce(session, RGS_CHANGED_TOGGLES);
}

void rgs_session_tell(RgsSession *session, RgsNoticeLevel level, const char *text)
{
    g_autofree char *old = session->notice;
    // A message may quote a file's name, which can be any bytes.
    session->notice = text && text[0] ? g_strchomp(g_utf8_make_valid(text, -1)) : NULL;
    session->notice_level = level;
    rgs_session_announce(session, RGS_CHANGED_NOTICE);
}

void rgs_session_add_warnings(RgsSession *session, const GPtrArray *warnings)
{
    if (warnings->len == 0)
        return;
    g_autoptr(GString) text = g_string_new(session->notice);
    for (uint32_t i = 0; i < warnings->len; i++)
        g_string_append_printf(text, "%sWarning: %s", text->len ? "\n" : "",
                               (const char *)warnings->pdata[i]);
    rgs_session_tell(session, RGS_NOTICE_WARNING, text->str);
}
