#include "tools/casting.h"

#include "document/error.h"
#include "document/names.h"
#include "document/shot.h"
#include "formats/disk.h"
#include "rig/actors.h"
#include "tools/expression.h"
#include "tools/gesture.h"
#include "tools/jobs.h"
#include "tools/selection.h"

const RgsActor *rgs_casting_in_hand(const RgsSession *session, const RgsCast *cast)
{
    const RgsActor *actor = rgs_cast_of_node(cast, rgs_selection_lead(session));
    actor = actor ? actor : rgs_cast_of_clip(cast, rgs_clip_get(session->document, session->clip));
    return actor ? actor : rgs_cast_find(cast, NULL, NULL);
}

static const RgsShot *open_shot(const RgsSession *session)
{
    return session->clip ? rgs_clip_get(session->document, session->clip)->shot : NULL;
}

RgsId rgs_casting_clip(const RgsSession *session, const RgsCast *cast, const RgsActor *actor, float *start)
{
    const int index = rgs_cast_part(cast, session->document, actor, session->clip);
    const bool is_own = rgs_cast_of_clip(cast, rgs_clip_get(session->document, session->clip)) == actor;
    const RgsShotPart part = index >= 0 ? rgs_shot_part(open_shot(session), (uint32_t)index)
                                        : (RgsShotPart){is_own ? session->clip : RGS_NONE, 0};
    *start = part.start;
    return part.clip;
}

RgsId rgs_casting_clip_in_hand(const RgsSession *session)
{
    if (rgs_shot_part_count(open_shot(session)) == 0)
        return session->clip;
    g_autoptr(RgsCast) cast = rgs_cast_new(session->document);
    const RgsActor *actor = rgs_casting_in_hand(session, cast);
    const int index = actor ? rgs_cast_part(cast, session->document, actor, session->clip) : 0;
    return rgs_shot_part(open_shot(session), (uint32_t)MAX(index, 0)).clip;
}

static RgsCall *new_call(const char *command, const char *character)
{
    RgsCall *call = rgs_call_new(rgs_command_find(command, NULL));
    if (character)
        rgs_call_put(call, "character", character);
    return call;
}

// A metre past the last joint, in whole half metres.
static float free_place(const RgsDocument *document)
{
    g_autoptr(RgsCast) cast = rgs_cast_new(document);
    g_autoptr(RgsPose) rest = rgs_pose_new(document);
    float place = 0;
    for (uint32_t i = 0; i < rest->order->len; i++) {
        const RgsId node = rgs_ids_at(rest->order, i);
        if (rgs_cast_of_node(cast, node))
            place = fmaxf(place, ceilf((rgs_pose_position(rest, node).x + 1) * 2) / 2);
    }
    return place;
}

bool rgs_casting_load(RgsSession *session, const char *path)
{
    if (!session->is_open)
        rgs_session_replace(session, rgs_document_new(), NULL);
    g_autoptr(RgsCall) call = new_call("character load", NULL);
    g_autofree char *stem = rgs_disk_stem(path);
    g_autofree char *name = rgs_actor_unused_name(session->document, stem);
    g_autofree char *across = rgs_number_text(free_place(session->document));
    g_autofree char *place = g_strconcat(across, ",0,0", NULL);
    rgs_call_put(call, "file", path);
    rgs_call_put(call, "name", name);
    rgs_call_put(call, "at", place);
    return rgs_job_run_or_tell(session, call);
}

// Adds the call that makes a shot if none is open. Gives how later calls name the shot.
static char *provide_shot(const RgsSession *session, GPtrArray *calls, bool is_new)
{
    const RgsDocument *document = session->document;
    if (open_shot(session) && !is_new)
        return rgs_names_address(document, session->clip);
    char *name = rgs_names_unused(document, RGS_KIND_CLIP, "Shot");
    RgsCall *call = rgs_calls_add(calls, "shot new");
    rgs_call_put(call, "name", name);
    g_autoptr(RgsCast) cast = rgs_cast_new(document);
    if (rgs_cast_of_clip(cast, rgs_clip_get(document, session->clip)))
        rgs_call_put_object(call, "play", document, session->clip);
    return name;
}

static RgsCall *add_setting(const RgsSession *session, GPtrArray *calls, const char *character)
{
    g_autofree char *shot = provide_shot(session, calls, false);
    RgsCall *call = rgs_calls_add(calls, "shot set");
    rgs_call_put(call, "clip", shot);
    rgs_call_put(call, "character", character);
    return call;
}

void rgs_casting_play(RgsSession *session, const char *character, RgsId clip)
{
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    RgsCall *call = add_setting(session, calls, character);
    if (rgs_clip_get(session->document, clip))
        rgs_call_put_object(call, "play", session->document, clip);
    else
        rgs_call_put(call, "clear", NULL);
    rgs_steps_run(session, call->command->title, calls);
}

void rgs_casting_new_shot(RgsSession *session)
{
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    g_free(provide_shot(session, calls, true));
    rgs_steps_run(session, "New Shot", calls);
}

bool rgs_casting_set_start(RgsSession *session, const char *character, const char *text, GError **error)
{
    g_autoptr(RgsCast) cast = rgs_cast_new(session->document);
    const RgsActor *actor = rgs_cast_find(cast, character, error);
    RgsExpression expression;
    if (!actor || !rgs_expression_parse(text, &expression, error))
        return false;
    float start = 0;
    if (!rgs_casting_clip(session, cast, actor, &start))
        return rgs_fail(error, RGS_ERROR_USAGE, "Choose a clip for %s first.", character);
    const double rate = session->frames.rate;
    const double frame = round(rgs_expression_apply(expression, round(start * rate)));
    if (!(frame >= 0 && frame <= RGS_LATEST_START * rate))
        return rgs_fail(error, RGS_ERROR_USAGE, "The start must be from 0 to %.0f.",
                        floor(RGS_LATEST_START * rate));
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    rgs_call_put_number(add_setting(session, calls, character), "start", (float)(frame / rate));
    rgs_steps_run(session, "Set Start in Shot", calls);
    return true;
}

bool rgs_casting_rename(RgsSession *session, const char *character, const char *name, GError **error)
{
    g_autofree char *stripped = g_strstrip(g_strdup(name));
    // Asked first, because running the command ends the typing.
    if (!g_str_equal(stripped, character) && !rgs_actor_check_name(session->document, stripped, error))
        return false;
    g_autoptr(RgsCall) call = new_call("character rename", character);
    rgs_call_put(call, "name", stripped);
    return rgs_job_run(session, call, error);
}

bool rgs_casting_export(RgsSession *session, const char *character, const GArray *clips, const char *path,
                        GError **error)
{
    g_autofree char *target = rgs_disk_resolve(path);
    g_autofree char *scene = session->path ? rgs_disk_resolve(session->path) : NULL;
    if (g_strcmp0(target, scene) == 0)
        return rgs_fail(error, RGS_ERROR_USAGE, "That is the scene's own file; export to another.");
    g_autoptr(RgsCall) call = new_call("character export", character);
    call->output = g_strdup(path);
    for (uint32_t i = 0; i < clips->len; i++)
        rgs_call_put_object(call, "clip", session->document, rgs_ids_at(clips, i));
    if (clips->len == 0)
        rgs_call_put(call, "no-clips", NULL);
    return rgs_job_run(session, call, error);
}

void rgs_casting_remove(RgsSession *session, const char *character)
{
    g_autoptr(RgsCall) call = new_call("character remove", character);
    rgs_job_run_or_tell(session, call);
}

void rgs_casting_reload(RgsSession *session, const char *character, const char *path)
{
    g_autoptr(RgsCall) call = new_call("character reload", character);
    rgs_call_put(call, "file", path);
    rgs_job_run_or_tell(session, call);
}
