#include "rig/limb_match.h"

#include "document/error.h"
#include "document/keying.h"
#include "document/names.h"
#include "rig/controls.h"
#include "rig/rekey.h"
#include "rig/root_keys.h"

// How closely a pinned control's keys follow, where what carries it moves.
#define PIN_METRES 2e-4F
#define PIN_DEGREES 0.02F

typedef struct Match {
    const RgsDocument *document;
    const RgsPose *pose;
    const RgsIkLimb *limb;
    RgsId clip;
    RgsLimbMode mode;
    // IK starts from FK, so to take over from a blend exactly it needs FK to be that blend too.
    bool sets_fk;
} Match;

static RgsChannel blend_of(const RgsPose *pose, const RgsIkLimb *limb)
{
    return (RgsChannel){limb->handle, pose->drive->ik, 0};
}

static bool is_blended(float weight)
{
    return weight > 0 && weight < 1;
}

static void put_ik(const Match *match, float time, GArray *values)
{
    const RgsPose *pose = match->pose;
    const RgsIkLimb *limb = match->limb;
    const bool stays = rgs_drive_weight(pose, limb) == 1 && !match->sets_fk;
    const RgsTransform handle =
        stays ? pose->local[rgs_id_slot(limb->handle)] : rgs_drive_match_handle(pose, limb);
    rgs_values_put_translation(values, limb->handle, handle.translation);
    rgs_values_put_rotation(values, match->document, match->clip, time, limb->handle, handle.rotation);
    if (!limb->pole)
        return;
    const mat4s to_frame = glms_mat4_inv(rgs_pose_frame(pose, limb->pole));
    rgs_values_put_translation(values, limb->pole,
                               stays ? pose->local[rgs_id_slot(limb->pole)].translation
                                     : glms_mat4_mulv3(to_frame, rgs_drive_pole_place(pose, limb), 1));
}

static void put_match(const Match *match, float time, GArray *values)
{
    const RgsId joints[] = {match->limb->upper, match->limb->middle, match->limb->held};
    for (size_t i = 0; i < G_N_ELEMENTS(joints) && match->sets_fk; i++) {
        const RgsId control = rgs_drive_of(match->pose, joints[i])->fk;
        if (control)
            rgs_values_put_rotation(values, match->document, match->clip, time, control,
                                    rgs_drive_match_fk(match->pose, joints[i]));
    }
    if (match->mode == RGS_LIMB_IK)
        put_ik(match, time, values);
    rgs_channel_values_put(values, (RgsChannelValue){blend_of(match->pose, match->limb),
                                                     match->mode == RGS_LIMB_IK ? 1.0F : 0.0F});
}

void rgs_limb_match(const RgsDocument *document, const RgsPose *pose, const RgsIkLimb *limb, RgsLimbMode mode,
                    RgsId clip, float time, GArray *values)
{
    const bool sets_fk = mode == RGS_LIMB_FK || is_blended(rgs_drive_weight(pose, limb));
    put_match(&(Match){document, pose, limb, clip, mode, sets_fk}, time, values);
}

bool rgs_limb_check(const RgsDocument *document, const RgsPose *pose, const RgsIkLimb *limb, RgsLimbMode mode,
                    GError **error)
{
    g_autofree char *name = rgs_names_label(document, limb->handle);
    const bool has_fk = rgs_drive_of(pose, limb->upper)->fk && rgs_drive_of(pose, limb->middle)->fk &&
                        rgs_drive_of(pose, limb->held)->fk;
    if (!rgs_channel_exists(document, blend_of(pose, limb)) ||
        !(mode == RGS_LIMB_IK ? limb->pole != RGS_NONE : has_fk))
        return rgs_fail(
            error, RGS_ERROR_UNSUITABLE,
            "the limb of '%s' has lost a control or its channel 'ik'; 'ik remove' and 'ik add' renew them",
            name);
    g_autoptr(GArray) values = rgs_channel_values_new();
    rgs_limb_match(document, pose, limb, mode, RGS_NONE, 0, values);
    for (uint32_t i = 0; i < values->len; i++) {
        const RgsChannel channel = g_array_index(values, RgsChannelValue, i).channel;
        const RgsChannelInfo info = rgs_channel_describe(document, channel);
        g_autofree char *owner = rgs_names_label(document, channel.object);
        if (info.is_locked)
            return rgs_fail(error, RGS_ERROR_UNSUITABLE, "%s.%s is locked", owner, info.name);
    }
    return true;
}

// On the joints' own keys, whose rate need not be the timeline's, and on frames where they have none.
static GArray *frames_of(const RgsPose *pose, const RgsClip *clip, const RgsIkLimb *limb, RgsTimeRange span)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(float));
    for (RgsId node = limb->end; node; node = rgs_pose_parent(pose, node)) {
        const RgsTrack *track = rgs_clip_find_track(clip, node, RGS_PROPERTY_ROTATION);
        if (track && !track->curves)
            g_array_append_vals(times, rgs_track_times(track), track->key_count);
    }
    return rgs_times_fill(times, span, rgs_clip_frame_length(clip));
}

// Whether the old keys of the channel show at that time, and so must go on as they were.
static bool shows(const Match *match, RgsChannel channel, float time)
{
    const float weight =
        rgs_channel_value(match->document, match->clip, time, blend_of(match->pose, match->limb));
    return channel.property >= RGS_PROPERTY_CUSTOM || weight > 0 ||
           !rgs_drive_of(match->pose, channel.object)->hips;
}

// The blend comes last, since the others go by what it was.
static void write_keys(const Match *match, const RgsRekey *rekey, RgsTimeRange span, float fade)
{
    const RgsClip *clip = rgs_clip_get(match->document, match->clip);
    const RgsTimeRange whole = rgs_clip_timeline(clip);
    const float frame = rgs_clip_frame_length(clip);
    const float before = fminf(frame, span.start - whole.start);
    const float after = span.end > span.start ? fminf(fmaxf(frame, fade), whole.end - span.end) : 0;
    for (int is_last = 0; is_last < 2; is_last++) {
        for (uint32_t i = 0; i < rekey->channels->len; i++) {
            const RgsChannel channel = rgs_channels_at(rekey->channels, i);
            if ((channel.property >= RGS_PROPERTY_CUSTOM) == is_last)
                rgs_rekey_write(
                    rekey, channel,
                    before > 3 * RGS_SAME_TIME && shows(match, channel, span.start - before) ? before : 0,
                    after > 3 * RGS_SAME_TIME && shows(match, channel, span.end + after) ? after : 0,
                    fade == 0);
        }
    }
}

void rgs_limb_match_keys(RgsDocument *document, RgsPose *pose, const RgsIkLimb *limb, RgsLimbMode mode,
                         RgsId clip, RgsTimeRange span)
{
    Match match = {document, pose, limb, clip, mode, mode == RGS_LIMB_FK};
    g_autoptr(GArray) times = frames_of(pose, rgs_clip_get(document, clip), limb, span);
    for (uint32_t i = 0; i < times->len; i++)
        match.sets_fk |= is_blended(
            rgs_channel_value(document, clip, g_array_index(times, float, i), blend_of(pose, limb)));
    g_auto(RgsRekey) rekey = rgs_rekey_start(document, clip);
    for (uint32_t i = 0; i < times->len; i++) {
        const float time = g_array_index(times, float, i);
        g_autoptr(GArray) values = rgs_channel_values_new();
        rgs_pose_evaluate(pose, document, clip, time);
        put_match(&match, time, values);
        rgs_rekey_add(&rekey, time, values);
    }
    write_keys(&match, &rekey, span, 0);
}

typedef struct Pin {
    const RgsDocument *document;
    RgsPose *pose;
    RgsId clip;
    RgsId control;
    mat4s world;
} Pin;

static RgsSample sample_pin(const void *data, float time)
{
    const Pin *pin = data;
    rgs_pose_evaluate(pin->pose, pin->document, pin->clip, time);
    const RgsTransform local = rgs_drive_values_for(pin->pose, pin->control, pin->world);
    return (RgsSample){time, local.translation, local.rotation};
}

static void pin_control(const Pin *pin, const RgsIkLimb *limb, RgsTimeRange span, RgsRekey *rekey)
{
    g_autoptr(GArray) carried = g_array_new(FALSE, FALSE, sizeof(float));
    rgs_controls_add_times(pin->pose, rgs_clip_get(pin->document, pin->clip),
                           rgs_pose_parent(pin->pose, limb->hips), carried);
    g_autoptr(GArray) times = rgs_times_fill(carried, span, FLT_MAX);
    g_autoptr(GArray) samples =
        rgs_samples_take(&(RgsSampler){sample_pin, pin, PIN_METRES, PIN_DEGREES, 10}, times);
    for (uint32_t i = 0; i < samples->len; i++) {
        const RgsSample *sample = rgs_samples_at(samples, i);
        g_autoptr(GArray) values = rgs_channel_values_new();
        rgs_values_put_translation(values, pin->control, sample->translation);
        if (pin->control == limb->handle) {
            rgs_values_put_rotation(values, pin->document, pin->clip, span.start, pin->control,
                                    sample->rotation);
            rgs_channel_values_put(values, (RgsChannelValue){blend_of(pin->pose, limb), 1});
        }
        rgs_rekey_add(rekey, sample->time, values);
    }
}

void rgs_limb_pin(RgsDocument *document, RgsPose *pose, const RgsIkLimb *limb, RgsId clip, RgsTimeRange span,
                  float fade)
{
    rgs_pose_evaluate(pose, document, clip, span.start);
    const RgsTransform handle = rgs_drive_match_handle(pose, limb);
    const Pin pins[] = {
        {document, pose, clip, limb->handle,
         glms_mat4_mul(rgs_pose_frame(pose, limb->handle), rgs_transform_to_matrix(&handle))},
        {document, pose, clip, limb->pole,
         rgs_drive_weight(pose, limb) == 1 ? rgs_pose_world(pose, limb->pole)
                                           : glms_translate_make(rgs_drive_pole_place(pose, limb))},
    };
    g_auto(RgsRekey) rekey = rgs_rekey_start(document, clip);
    for (size_t i = 0; i < G_N_ELEMENTS(pins); i++)
        pin_control(&pins[i], limb, span, &rekey);
    write_keys(&(Match){document, pose, limb, clip, RGS_LIMB_IK, false}, &rekey, span, fade);
}

float rgs_limb_shortfall(const RgsDocument *document, RgsPose *pose, const RgsIkLimb *limb, RgsId clip,
                         RgsTimeRange span)
{
    g_autoptr(GArray) times = frames_of(pose, rgs_clip_get(document, clip), limb, span);
    float most = 0;
    for (uint32_t i = 0; i < times->len; i++) {
        rgs_pose_evaluate(pose, document, clip, g_array_index(times, float, i));
        most = fmaxf(most, glms_vec3_distance(rgs_pose_position(pose, limb->end),
                                              rgs_pose_position(pose, limb->handle)));
    }
    return most;
}
