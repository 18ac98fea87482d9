#include "commands/clip_ranges.h"

#include "document/accessor.h"
#include "document/error.h"
#include "document/names.h"
#include "document/trim.h"

static bool is_all_zeros(GBytes *floats)
{
    size_t size = 0;
    const float *values = g_bytes_get_data(floats, &size);
    for (size_t i = 0; i < size / sizeof(float); i++) {
        if (values[i] != 0)
            return false;
    }
    return true;
}

// Keys that cannot be decoded are held as zeros, which must never be written in their place.
static bool has_undecoded_keys(const RgsDocument *document, const RgsClip *clip)
{
    bool has_zeros = false;
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsTrack *track = rgs_clip_track(clip, i);
        has_zeros |= track->property == RGS_PROPERTY_FOREIGN &&
                     (is_all_zeros(track->times) || is_all_zeros(track->values));
    }
    for (uint32_t slot = 0; has_zeros && slot < rgs_document_slots(document, RGS_KIND_ACCESSOR); slot++) {
        if (rgs_accessor_at(document, slot) && rgs_accessor_at(document, slot)->undecoded)
            return true;
    }
    return false;
}

static bool check_trim(const RgsDocument *document, const RgsClip *clip, RgsTimeRange range, GError **error)
{
    g_autofree char *label = rgs_names_label(document, clip->object.id);
    const RgsTimeRange whole = rgs_clip_range(clip);
    if (clip->shot)
        return rgs_fail(
            error, RGS_ERROR_UNSUITABLE,
            "trimming the shot '%s' would cut the clips that it plays; duplicate it and trim the copy",
            label);
    if (clip->tracks->len == 0)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "clip '%s' has no keys to trim", label);
    if (has_undecoded_keys(document, clip))
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "some keys of clip '%s' are compressed in a way that cannot be decoded", label);
    if (range.start > whole.end || range.end < whole.start)
        return rgs_fail(error, RGS_ERROR_USAGE,
                        "nothing would be left: the keys of '%s' run from %g s to %g s", label,
                        (double)whole.start, (double)whole.end);
    return rgs_range_check(range, error);
}

static bool run_trim(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const RgsId id = rgs_call_id(call, "clip");
    const RgsClip *clip = rgs_clip_get(document, id);
    RgsTimeRange range = rgs_call_range(call, rgs_clip_range(clip));
    range = (RgsTimeRange){rgs_clip_snap_to_key(clip, range.start), rgs_clip_snap_to_key(clip, range.end)};
    if (!check_trim(document, clip, range, error))
        return false;
    const float shift = rgs_call_has(call, "shift") ? MAX(range.start, rgs_clip_range(clip).start) : 0;
    rgs_clip_trim(document, id, range, shift);
    range = rgs_clip_range(rgs_clip_get(document, id));
    clip = rgs_clip_get(document, id);
    if (rgs_clip_has_working_range(clip) &&
        (clip->working_range.start != range.start || clip->working_range.end != range.end))
        rgs_clip_edit(document, id)->working_range = (RgsTimeRange){MAX(range.start, 0), MAX(range.end, 0)};
    rgs_range_report(report, range);
    rgs_report_say(report, "'%s' now runs from %g s to %g s.", rgs_call_text(call, "clip"),
                   (double)range.start, (double)range.end);
    return true;
}

const RgsCommand rgs_command_clip_trim = {
    .name = "clip trim",
    .title = "Trim Clip",
    .menu = "Clip",
    .summary = "Cut a clip down to a stretch of time",
    .details = "What is left plays as it did: a channel that is cut between two keys gets a key there.",
    .examples =
        (const char *const[]){
            "rigstep clip trim hero.glb --clip Walk --start 0.25 --end 0.75 --shift -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_ONE_CLIP("The clip to trim."),
            RGS_ARGUMENT_TIME("start", "Start", "Cut off what lies before this time."),
            RGS_ARGUMENT_TIME("end", "End", "Cut off what lies after this time."),
            {"shift", "Move to 0", RGS_ARGUMENT_FLAG, .help = "Move what is left so that it starts at 0."},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_trim,
};
