#include "tools/preview.h"

#include "tools/casting.h"
#include "tools/gesture.h"

#include <string.h>

static void show(RgsPreview *preview, float seconds, RgsChange changes)
{
    RgsPreviewRun *run = preview->run;
    if (run)
        rgs_preview_run_advance(run, seconds);
    if (run && preview->session->toggles[RGS_TOGGLE_FOLLOW]) {
        const vec3s rest = {{run->hips_rest.col[3].x, run->home.y, run->hips_rest.col[3].z}};
        preview->followed = glms_vec3_sub(rgs_preview_steady_place(run, preview->settings.loops), rest);
    }
    rgs_session_announce(preview->session, changes | RGS_CHANGED_PLAYED);
}

static void end_run(RgsPreview *preview)
{
    g_clear_pointer(&preview->run, rgs_preview_run_free);
    preview->is_playing = false;
    preview->followed = glms_vec3_zero();
    for (uint32_t i = 0; i < preview->clip_count; i++)
        preview->clips[i].playback = 0;
}

// Goes on from `before`, if that was playing.
static void start_clip(RgsPreview *preview, uint32_t index, RgsPlaybackInfo before)
{
    RgsPreviewClip *clip = &preview->clips[index];
    const RgsPreviewSettings *settings = &preview->settings;
    const RgsPreviewRun *run = preview->run;
    if (clip->is_mirrored && !rgs_rig_can_mirror(run->rig)) {
        clip->is_mirrored = false;
        rgs_session_tell(preview->session, RGS_NOTICE_WARNING, rgs_status_text(RGS_NOT_SYMMETRIC));
    }
    const RgsPlayOptions options = {.flags = settings->flags | (clip->is_mirrored ? RGS_MIRRORED : 0),
                                    .weight = before.animation ? before.weight : clip->weight,
                                    .speed = settings->speed,
                                    .ending = settings->loops ? RGS_END_LOOP : RGS_END_HOLD,
                                    .sync_group = settings->loops && settings->syncs,
                                    .time = before.time};
    rgs_player_play(run->player, rgs_rig_animation(run->rig, index), &options, &clip->playback);
    rgs_player_fade(run->player, clip->playback, clip->weight, settings->fade);
}

// Starts every clip anew with the present settings, from where it is. `bakes` reads the document again.
static void restart(RgsPreview *preview, bool bakes)
{
    RgsPlaybackInfo before[RGS_MOST_PREVIEW_CLIPS] = {0};
    g_autoptr(GArray) clips = rgs_ids_new();
    for (uint32_t i = 0; i < preview->clip_count; i++) {
        g_array_append_val(clips, preview->clips[i].clip);
        if (preview->run)
            before[i] = rgs_player_playback(preview->run->player, preview->clips[i].playback);
    }
    if (bakes) {
        g_autoptr(GError) error = NULL;
        RgsPreviewRun *run =
            clips->len ? rgs_preview_run_new(preview->session->document, clips, preview->run, &error) : NULL;
        rgs_preview_run_free(preview->run);
        preview->run = run;
        if (error)
            rgs_session_tell(preview->session, RGS_NOTICE_ERROR, error->message);
    }
    if (!preview->run) {
        end_run(preview);
        return;
    }
    rgs_player_stop_layer(preview->run->player, 0, 0);
    for (uint32_t i = 0; i < preview->clip_count; i++)
        start_clip(preview, i, before[i]);
}

static void carry_on(RgsPreview *preview, bool bakes)
{
    if (preview->run)
        restart(preview, bakes);
    show(preview, 0, RGS_CHANGED_PLAYER);
}

static void drop_clip(RgsPreview *preview, uint32_t index)
{
    preview->clip_count--;
    memmove(&preview->clips[index], &preview->clips[index + 1],
            (preview->clip_count - index) * sizeof *preview->clips);
    if (preview->clip_count == 1)
        preview->clips[0].weight = 1;
}

static void follow_session(void *data, RgsChange changes)
{
    RgsPreview *preview = data;
    const RgsSession *session = preview->session;
    if (changes & RGS_CHANGED_TOGGLES && preview->run)
        show(preview, 0, 0);
    const bool is_new = changes & RGS_CHANGED_DOCUMENT, is_edit = changes & RGS_CHANGED_CONTENT;
    const bool may_open = is_new || is_edit || changes & (RGS_CHANGED_CLIP | RGS_CHANGED_SELECTION);
    const RgsId open = may_open ? rgs_casting_clip_in_hand(session) : preview->open_clip;
    const bool opens = is_new || open != preview->open_clip;
    const bool is_scrubbed = !opens && !is_edit && session->time != preview->open_time;
    preview->open_clip = open;
    preview->open_time = session->time;
    const bool stops = is_new || is_scrubbed || session->is_playing || session->unkeyed_at_start ||
                       changes & RGS_CHANGED_UNKEYED || (opens && preview->clip_count > 1);
    if (!opens && !is_edit && !(stops && preview->run))
        return;
    if (stops)
        end_run(preview);
    for (uint32_t i = preview->clip_count; i-- > 0;) {
        if (is_new || !rgs_clip_get(session->document, preview->clips[i].clip))
            drop_clip(preview, i);
    }
    if (opens && preview->clip_count <= 1) {
        preview->clips[0] = (RgsPreviewClip){open, .weight = 1};
        preview->clip_count = open != RGS_NONE;
    }
    carry_on(preview, true);
}

RgsPreview *rgs_preview_new(RgsSession *session)
{
    RgsPreview *preview = g_new0(RgsPreview, 1);
    preview->session = rgs_session_ref(session);
    preview->settings = (RgsPreviewSettings){RGS_MOTION_GROUND, .speed = 1, .fade = 0.3F, .loops = true};
    rgs_session_listen(session,
                       RGS_CHANGED_POSE | RGS_CHANGED_PLAYING | RGS_CHANGED_TOGGLES | RGS_CHANGED_SELECTION,
                       follow_session, preview);
    follow_session(preview, RGS_CHANGED_DOCUMENT);
    return preview;
}

void rgs_preview_free(RgsPreview *preview)
{
    rgs_session_unlisten(preview->session, follow_session, preview);
    rgs_preview_run_free(preview->run);
    rgs_session_unref(preview->session);
    g_free(preview);
}

static bool has_ended(const RgsPreview *preview)
{
    for (uint32_t i = 0; i < preview->clip_count; i++) {
        const RgsPreviewClip *clip = &preview->clips[i];
        const RgsPlaybackInfo info = rgs_player_playback(preview->run->player, clip->playback);
        if (info.weight != clip->weight || (!info.has_ended && clip->weight > 0))
            return false;
    }
    return !preview->settings.loops;
}

static void rewind_clip(const RgsPreview *preview, uint32_t index)
{
    const float duration = rgs_animation_info(rgs_rig_animation(preview->run->rig, index)).duration;
    rgs_player_seek(preview->run->player, preview->clips[index].playback,
                    preview->settings.speed < 0 ? duration : 0);
}

void rgs_preview_set_playing(RgsPreview *preview, bool is_playing)
{
    if (is_playing && !preview->run) {
        rgs_gesture_come_to_rest(preview->session);
        restart(preview, true);
    }
    const bool rewinds = is_playing && preview->run && has_ended(preview);
    for (uint32_t i = 0; rewinds && i < preview->clip_count; i++)
        rewind_clip(preview, i);
    preview->is_playing = is_playing && preview->run;
    show(preview, 0, RGS_CHANGED_PLAYER);
}

void rgs_preview_stop(RgsPreview *preview)
{
    if (!preview->run)
        return;
    end_run(preview);
    show(preview, 0, RGS_CHANGED_PLAYER);
}

void rgs_preview_advance(RgsPreview *preview, double seconds)
{
    if (!preview->is_playing)
        return;
    show(preview, (float)seconds, 0);
    if (preview->run && has_ended(preview))
        rgs_preview_set_playing(preview, false);
}

void rgs_preview_configure(RgsPreview *preview, RgsPreviewSettings settings)
{
    preview->settings = settings;
    carry_on(preview, false);
}

void rgs_preview_add(RgsPreview *preview, RgsId clip)
{
    if (preview->clip_count == RGS_MOST_PREVIEW_CLIPS || !rgs_clip_get(preview->session->document, clip))
        return;
    preview->clips[preview->clip_count] = (RgsPreviewClip){clip, .weight = preview->clip_count == 0 ? 1 : 0};
    preview->clip_count++;
    carry_on(preview, true);
}

void rgs_preview_remove(RgsPreview *preview, uint32_t index)
{
    if (index >= preview->clip_count)
        return;
    drop_clip(preview, index);
    carry_on(preview, true);
}

float rgs_preview_weight(const RgsPreview *preview, uint32_t index)
{
    if (index >= preview->clip_count)
        return 0;
    const RgsPreviewClip *clip = &preview->clips[index];
    return preview->run ? rgs_player_playback(preview->run->player, clip->playback).weight : clip->weight;
}

void rgs_preview_set_weight(RgsPreview *preview, uint32_t index, float weight)
{
    if (index >= preview->clip_count)
        return;
    preview->clips[index].weight = weight;
    if (preview->run)
        rgs_player_fade(preview->run->player, preview->clips[index].playback, weight, 0);
    show(preview, 0, 0);
}

void rgs_preview_set_mirrored(RgsPreview *preview, uint32_t index, bool is_mirrored)
{
    if (index >= preview->clip_count)
        return;
    preview->clips[index].is_mirrored = is_mirrored;
    carry_on(preview, false);
}

void rgs_preview_fade_to(RgsPreview *preview, uint32_t index)
{
    if (index >= preview->clip_count)
        return;
    const RgsPreviewSettings *settings = &preview->settings;
    const bool is_in_step = settings->loops && (settings->syncs || rgs_preview_weight(preview, index) > 0);
    if (preview->run && !is_in_step)
        rewind_clip(preview, index);
    for (uint32_t i = 0; i < preview->clip_count; i++) {
        RgsPreviewClip *clip = &preview->clips[i];
        clip->weight = i == index ? 1 : 0;
        if (preview->run)
            rgs_player_fade(preview->run->player, clip->playback, clip->weight, settings->fade);
    }
    rgs_preview_set_playing(preview, true);
}
