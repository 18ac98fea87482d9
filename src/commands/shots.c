// The `shot` group.
#include "commands/in_hand.h"
#include "commands/naming.h"
#include "document/error.h"
#include "document/names.h"
#include "document/shot.h"

#include <math.h>

// A file knows a shot's clips by their names.
static const RgsActor *find_player(const RgsDocument *document, const RgsCast *cast, RgsId id, GError **error)
{
    const RgsClip *clip = rgs_clip_get(document, id);
    const RgsActor *actor = rgs_cast_of_clip(cast, clip);
    g_autofree char *label = rgs_names_label(document, id);
    if (clip->shot)
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "'%s' is a shot, and a shot cannot play another",
                    label);
    else if (!actor)
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "clip '%s' is not that of one character", label);
    else if (!clip->object.name || rgs_names_first(document, RGS_KIND_CLIP, clip->object.name) != id)
        g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE,
                    "clip '%s' needs a name of its own to be in a shot; rename it", label);
    else
        return actor;
    return NULL;
}

static void put_part(RgsDocument *document, RgsId id, RgsId old, RgsShotPart part, RgsReport *report)
{
    const float before = rgs_clip_range(rgs_clip_get(document, id)).end;
    const uint32_t replaced = rgs_shot_replace_part(document, id, old, part);
    RgsClip *shot = rgs_clip_edit(document, id);
    const float after = rgs_clip_range(shot).end;
    // A timeline that ended with the keys still does.
    const bool follows = before == 0 || shot->working_range.end == before;
    if (after > shot->working_range.start)
        shot->working_range.end = follows ? after : fmaxf(after, shot->working_range.end);
    const RgsClip *clip = rgs_clip_get(document, part.clip);
    if (clip)
        rgs_report_say(report, "It plays '%s' from %g s.", clip->object.name, (double)part.start);
    if (clip && shot->frame_rate == 0)
        shot->frame_rate = clip->frame_rate;
    if (clip && replaced > 0)
        rgs_report_warn(report, "'%s' replaced %u tracks that were keyed in the shot alone",
                        clip->object.name, replaced);
}

static bool run_new(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autofree char *name = rgs_naming_choose(document, RGS_KIND_CLIP, call, "Shot", error);
    if (!name)
        return false;
    g_autoptr(RgsCast) cast = rgs_cast_new(document);
    RgsClip *shot = rgs_clip_add(document, name);
    shot->working_range = RGS_NEW_CLIP_RANGE;
    rgs_shot_declare(document, shot->object.id, NULL);
    rgs_naming_report(document, shot->object.id, report);
    rgs_report_say(report, "Made the shot '%s'.", name);
    g_autoptr(GArray) clips = rgs_call_ids(call, "play");
    for (uint32_t i = 0; i < clips->len; i++) {
        const RgsActor *actor = find_player(document, cast, rgs_ids_at(clips, i), error);
        if (!actor)
            return false;
        if (rgs_cast_part(cast, document, actor, shot->object.id) >= 0)
            return rgs_fail(error, RGS_ERROR_USAGE, "'%s' can play only one clip in a shot", actor->name);
        put_part(document, shot->object.id, RGS_NONE, (RgsShotPart){rgs_ids_at(clips, i), 0}, report);
    }
    return true;
}

static const RgsActor *find_actor(const RgsDocument *document, const RgsCast *cast, const RgsCall *call,
                                  GError **error)
{
    const RgsId clip = rgs_call_id(call, "play");
    const RgsActor *player = clip ? find_player(document, cast, clip, error) : NULL;
    if (clip && (!player || !rgs_call_has(call, "character")))
        return player;
    const RgsActor *actor = rgs_cast_find(cast, rgs_call_text(call, "character"), error);
    if (!actor || !player || actor == player)
        return actor;
    g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "clip '%s' animates '%s', not '%s'",
                rgs_call_text(call, "play"), player->name, actor->name);
    return NULL;
}

static bool run_set(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const RgsClip *shot = rgs_clip_get(document, rgs_call_id(call, "clip"));
    if (!shot->shot)
        return rgs_fail(error, RGS_ERROR_USAGE, "'%s' is no shot; 'shot new' makes one",
                        rgs_call_text(call, "clip"));
    if (rgs_call_has(call, "clear") == (rgs_call_has(call, "play") || rgs_call_has(call, "start")))
        return rgs_fail(error, RGS_ERROR_USAGE, "shot set needs --play or --start, or else --clear");
    g_autoptr(RgsCast) cast = rgs_cast_new(document);
    const RgsActor *actor = find_actor(document, cast, call, error);
    if (!actor)
        return false;
    const int index = rgs_cast_part(cast, document, actor, shot->object.id);
    const RgsShotPart old = index < 0 ? (RgsShotPart){0} : rgs_shot_part(shot->shot, (uint32_t)index);
    RgsShotPart part = {rgs_call_has(call, "play") ? rgs_call_id(call, "play") : old.clip,
                        rgs_call_has(call, "start") ? (float)rgs_call_number(call, "start") : old.start};
    if (!part.clip)
        return rgs_fail(error, RGS_ERROR_USAGE, "'%s' has no clip in this shot; --play gives it one",
                        actor->name);
    if (rgs_call_has(call, "clear")) {
        part.clip = RGS_NONE;
        rgs_report_say(report, "'%s' has no clip in the shot now.", actor->name);
    }
    json_object_set_new(report->json, "character", json_string(actor->name));
    json_object_set_new(report->json, "clip", rgs_report_name(document, part.clip));
    json_object_set_new(report->json, "start", rgs_report_number(part.start));
    if (part.clip != old.clip || part.start != old.start)
        put_part(document, shot->object.id, old.clip, part, report);
    return true;
}

const RgsCommand rgs_command_shot_new = {
    .name = "shot new",
    .title = "New Shot",
    .summary = "Make a clip that plays a clip of each character",
    .details =
        "A shot is saved as one ordinary animation, which any engine plays, and follows the clips that it plays. A key that is set in it goes to the clip of its character.",
    .examples =
        (const char *const[]){
            "rigstep shot new scene.glb --name Meeting --play hero:Walk --play guard:Wave -o scene.glb",
            NULL},
    .arguments =
        (const RgsArgument[]){
            {"name", "Name", RGS_ARGUMENT_TEXT, "NAME",
             .help = "The shot's name. Without it: Shot, Shot_2 and so on."},
            {"play", "Play", RGS_ARGUMENT_CLIP, "CLIP", "A character's clip, which starts at 0.",
             .repeats = true},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_new,
};

const RgsCommand rgs_command_shot_set = {
    .name = "shot set",
    .title = "Set Clip in Shot",
    .summary = "Set a character's clip or start time in a shot",
    .details = "Before its start and after its end, the character holds the clip's first and last pose.",
    .examples =
        (const char *const[]){
            "rigstep shot set scene.glb --clip Meeting --play guard:Walk --start 1.5 -o scene.glb",
            "rigstep shot set scene.glb --clip Meeting --character hero --start 0.5 -o scene.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            {"clip", "Shot", RGS_ARGUMENT_CLIP, "SHOT", "The shot.", .required = true},
            RGS_ARGUMENT_CHARACTER("Whose part it is. --play tells that too."),
            {"play", "Play", RGS_ARGUMENT_CLIP, "CLIP", .help = "The clip that it plays."},
            {"start", "Start", RGS_ARGUMENT_NUMBER, "SECONDS", "When its clip starts.",
             .maximum = RGS_LATEST_START},
            {"clear", "Clear", RGS_ARGUMENT_FLAG, .help = "Take its clip out of the shot."},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_set,
};
