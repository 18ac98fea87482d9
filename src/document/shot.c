#include "document/shot.h"

#include "document/curve.h"
#include "document/namespace.h"
#include "document/track_changes.h"

#include <math.h>

// With the state in which the shot and the clip were last in step.
typedef struct Part {
    RgsShotPart part;
    const char *name; // Interned. A file knows the clip by it, so a new one is a change to the shot.
    GArray *seen;
} Part;

struct RgsShot {
    RgsId owner;
    GArray *parts;
    GArray *seen;
};

static void clear_part(void *part)
{
    g_array_unref(((Part *)part)->seen);
}

static void clear_shot(void *data)
{
    const RgsShot *shot = data;
    g_array_unref(shot->parts);
    g_array_unref(shot->seen);
}

const RgsShot *rgs_shot_ref(const RgsShot *shot)
{
    return shot ? g_atomic_rc_box_acquire((RgsShot *)shot) : NULL;
}

void rgs_shot_unref(const RgsShot *shot)
{
    if (shot)
        g_atomic_rc_box_release_full((RgsShot *)shot, clear_shot);
}

uint32_t rgs_shot_part_count(const RgsShot *shot)
{
    return shot ? shot->parts->len : 0;
}

static const Part *part_at(const RgsShot *shot, uint32_t index)
{
    return &g_array_index(shot->parts, Part, index);
}

RgsShotPart rgs_shot_part(const RgsShot *shot, uint32_t index)
{
    return part_at(shot, index)->part;
}

void rgs_shot_declare(RgsDocument *document, RgsId clip, const GArray *parts)
{
    RgsClip *owner = rgs_clip_edit(document, clip);
    RgsShot *shot = g_atomic_rc_box_new(RgsShot);
    *shot = (RgsShot){clip, g_array_new(FALSE, FALSE, sizeof(Part)), rgs_tracks_copy(owner->tracks)};
    g_array_set_clear_func(shot->parts, clear_part);
    for (uint32_t i = 0; parts && i < parts->len; i++) {
        const RgsShotPart given = g_array_index(parts, RgsShotPart, i);
        const RgsClip *played = rgs_clip_get(document, given.clip);
        const Part part = {given, g_intern_string(played->object.name), rgs_tracks_copy(played->tracks)};
        g_array_append_val(shot->parts, part);
    }
    rgs_shot_unref(owner->shot);
    owner->shot = shot;
}

// Gives the number of tracks that were replaced.
static uint32_t pass_on(RgsClip *clip, const GArray *before, const GArray *after, float shift)
{
    g_autoptr(GArray) changes = rgs_tracks_changes(before, after);
    return rgs_clip_apply_changes(clip, changes, shift);
}

uint32_t rgs_shot_replace_part(RgsDocument *document, RgsId shot, RgsId old, RgsShotPart part)
{
    RgsClip *clip = rgs_clip_edit(document, shot);
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(RgsShotPart));
    for (uint32_t i = 0; i < clip->shot->parts->len; i++) {
        const Part *present = part_at(clip->shot, i);
        if (present->part.clip == old)
            pass_on(clip, present->seen, NULL, 0);
        else
            g_array_append_val(parts, present->part);
    }
    uint32_t replaced = 0;
    if (part.clip) {
        replaced = pass_on(clip, NULL, rgs_clip_get(document, part.clip)->tracks, part.start);
        g_array_append_val(parts, part);
    }
    rgs_shot_declare(document, shot, parts);
    return replaced;
}

static const RgsShot *shot_at(const RgsDocument *document, uint32_t slot)
{
    return rgs_clip_at(document, slot) ? rgs_clip_at(document, slot)->shot : NULL;
}

bool rgs_shots_exist(const RgsDocument *document)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        if (shot_at(document, slot))
            return true;
    }
    return false;
}

// The loaded character that a node is in, else the top of its hierarchy. The node that places a character is
// in none, so its keys stay in the shot.
static RgsId family_of(const RgsDocument *document, RgsId id)
{
    const RgsNode *node = rgs_node_get(document, id);
    if (!node || node->loaded.character)
        return RGS_NONE;
    while (node->parent && !node->loaded.character)
        node = rgs_node_get(document, node->parent);
    return node->object.id;
}

// For each family, and each node that a part keys, the part that takes its keys.
static GHashTable *find_takers(const RgsDocument *document, const RgsShot *shot)
{
    GHashTable *takers = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < shot->parts->len; i++) {
        const Part *part = part_at(shot, i);
        g_hash_table_insert(takers, GUINT_TO_POINTER(rgs_namespace_of_name(document, part->name)),
                            (Part *)part);
        for (uint32_t k = 0; k < part->seen->len; k++) {
            const RgsId node = g_array_index(part->seen, RgsTrack, k).object;
            g_hash_table_insert(takers, GUINT_TO_POINTER(family_of(document, node)), (Part *)part);
            g_hash_table_insert(takers, GUINT_TO_POINTER(node), (Part *)part);
        }
    }
    g_hash_table_remove(takers, GUINT_TO_POINTER(RGS_NONE));
    return takers;
}

// Those of `changes` that are for `part`. Where its clip changed too, that wins.
static GArray *changes_for(const RgsDocument *document, const Part *part, const GArray *changes,
                           GHashTable *takers)
{
    g_autoptr(GArray) own = rgs_tracks_changes(part->seen, rgs_clip_get(document, part->part.clip)->tracks);
    g_autoptr(GHashTable) overruled = rgs_tracks_index(own);
    GArray *taken = g_array_new(FALSE, FALSE, sizeof(RgsTrack));
    for (uint32_t i = 0; i < changes->len; i++) {
        const RgsTrack *change = &g_array_index(changes, RgsTrack, i);
        const RgsId family = family_of(document, change->object);
        const Part *taker = family ? g_hash_table_lookup(takers, GUINT_TO_POINTER(change->object)) : NULL;
        if ((taker ? taker : g_hash_table_lookup(takers, GUINT_TO_POINTER(family))) == part &&
            !g_hash_table_contains(overruled, change))
            g_array_append_vals(taken, change, 1);
    }
    return taken;
}

// A clip has no time before 0, so a key ahead of its start moves all others later. Gives by how much.
static float write_back(RgsDocument *document, RgsShotPart part, const GArray *changes)
{
    float first = part.start;
    for (uint32_t i = 0; i < changes->len; i++) {
        const RgsTrack *change = &g_array_index(changes, RgsTrack, i);
        first = change->key_count > 0 ? fminf(first, rgs_track_times(change)[0]) : first;
    }
    const float delay = part.start - first > RGS_SAME_TIME ? part.start - first : 0;
    RgsClip *clip = rgs_clip_edit(document, part.clip);
    if (delay > 0)
        pass_on(clip, NULL, clip->tracks, delay);
    for (uint32_t i = 0; i < clip->events->len; i++)
        g_array_index(clip->events, RgsClipEvent, i).time += delay;
    rgs_clip_apply_changes(clip, changes, delay - part.start);
    if (clip->working_range.end > clip->working_range.start)
        clip->working_range.end = fmaxf(clip->working_range.end + delay, rgs_clip_range(clip).end);
    return delay;
}

static void send_to_clips(RgsDocument *document, const RgsShot *shot, float *delays)
{
    const GArray *tracks = rgs_clip_get(document, shot->owner)->tracks;
    if (rgs_tracks_same(shot->seen, tracks))
        return;
    g_autoptr(GArray) changes = rgs_tracks_changes(shot->seen, tracks);
    g_autoptr(GHashTable) takers = find_takers(document, shot);
    for (uint32_t i = 0; i < shot->parts->len; i++) {
        const Part *part = part_at(shot, i);
        if (!rgs_clip_get(document, part->part.clip))
            continue;
        g_autoptr(GArray) taken = changes_for(document, part, changes, takers);
        float *delay = &delays[rgs_id_slot(part->part.clip)];
        if (taken->len > 0)
            *delay += write_back(document, (RgsShotPart){part->part.clip, part->part.start - *delay}, taken);
    }
}

static bool is_in_step(const RgsDocument *document, const RgsShot *shot)
{
    bool same = rgs_tracks_same(shot->seen, rgs_clip_get(document, shot->owner)->tracks);
    for (uint32_t i = 0; same && i < shot->parts->len; i++) {
        const RgsClip *clip = rgs_clip_get(document, part_at(shot, i)->part.clip);
        same = clip && g_strcmp0(clip->object.name, part_at(shot, i)->name) == 0 &&
               rgs_tracks_same(part_at(shot, i)->seen, clip->tracks);
    }
    return same;
}

static void take_from_clips(RgsDocument *document, const RgsShot *shot, const float *delays)
{
    RgsClip *owner = rgs_clip_edit(document, shot->owner);
    const float end = rgs_clip_range(owner).end;
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(RgsShotPart));
    for (uint32_t i = 0; i < shot->parts->len; i++) {
        RgsShotPart part = part_at(shot, i)->part;
        const RgsClip *clip = rgs_clip_get(document, part.clip);
        part.start = fmaxf(part.start - delays[rgs_id_slot(part.clip)], 0);
        pass_on(owner, part_at(shot, i)->seen, clip ? clip->tracks : NULL, part.start);
        if (clip)
            g_array_append_val(parts, part);
    }
    if (owner->working_range.end > owner->working_range.start &&
        rgs_clip_range(owner).end > end + RGS_SAME_TIME)
        owner->working_range.end = fmaxf(owner->working_range.end, rgs_clip_range(owner).end);
    rgs_shot_declare(document, shot->owner, parts);
}

void rgs_shots_settle(RgsDocument *document)
{
    const uint32_t slots = rgs_document_slots(document, RGS_KIND_CLIP);
    g_autofree float *delays = g_new0(float, slots + 1);
    for (uint32_t slot = 0; slot < slots; slot++) {
        const RgsShot *shot = shot_at(document, slot);
        const RgsId id = rgs_id_make(RGS_KIND_CLIP, slot);
        if (shot && shot->owner != id)
            rgs_shot_unref(g_steal_pointer(&rgs_clip_edit(document, id)->shot));
        else if (shot)
            send_to_clips(document, shot, delays);
    }
    for (uint32_t slot = 0; slot < slots; slot++) {
        if (shot_at(document, slot) && !is_in_step(document, shot_at(document, slot)))
            take_from_clips(document, shot_at(document, slot), delays);
    }
}
