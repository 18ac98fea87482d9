// What an animation needs beside the file, worked out once on loading.
#include "runtime/kernels.h"
#include "runtime/pose.h"
#include "runtime/reader.h"

#include <string.h>

_Static_assert(RGS_MOST_JOINTS *RGS_BLOCK_ROWS <= 1 << RGS_PLACE_BITS, "A placement reaches every joint.");

typedef struct Placer {
    uint32_t lanes;
    uint32_t *words; // NULL while they are only counted.
    size_t count;
    size_t slot;      // Of the next track, counted on past the queue's end.
    uint32_t open[3]; // The last placement.
} Placer;

static void store_open(Placer *placer, uint32_t flags)
{
    const size_t words = rgs_placement_words(placer->lanes);
    placer->open[0] |= flags;
    if (placer->words && placer->count > 0)
        memcpy(placer->words + placer->count - words, placer->open, words * sizeof *placer->open);
}

static void place_track(Placer *placer, uint32_t place)
{
    const uint32_t span = placer->lanes > 4 ? placer->lanes : 1;
    const uint32_t slot = placer->slot++ % RGS_QUEUE_SLOTS, lane = slot % span, joint = place % span;
    const uint32_t first = (place - joint) | (slot - lane) << RGS_PLACE_BITS;
    if (lane == 0 || placer->open[0] != first) {
        store_open(placer, slot == 0 ? RGS_LAST_PLACEMENT : 0);
        placer->count += rgs_placement_words(placer->lanes);
        placer->open[0] = first;
        memset(placer->open + 1, RGS_KEEP_JOINT, 2 * sizeof *placer->open);
        if (span == 16)
            placer->open[1] = lane << 16;
    }
    if (span == 16)
        placer->open[1] |= 1U << joint;
    else
        ((uint8_t *)(placer->open + 1))[joint] = (uint8_t)lane;
}

static void place_strip(Placer *placer, const RgsStrip *strip, RgsTrackKind kind)
{
    for (const RgsFilePack *pack = strip->packs; pack < strip->packs + strip->pack_count; pack++) {
        if (rgs_is_rotation_pack(*pack) != (kind == RGS_ROTATION_TRACKS))
            continue;
        for (uint32_t joint = 0; joint < RGS_ROW_LENGTH; joint++) {
            if (pack->joints >> joint & 1)
                place_track(placer, pack->row * RGS_ROW_LENGTH + joint);
        }
    }
    placer->slot = (placer->slot + placer->lanes - 1) / placer->lanes * placer->lanes;
}

// With no placements allocated yet, it only counts.
static Placer list_placements(const RgsAnimation *animation, RgsTrackKind kind)
{
    Placer placer = {animation->rig->kernels->lanes, .words = animation->placements[kind]};
    for (uint32_t i = 0; i < animation->file->strip_count; i++)
        place_strip(&placer, &animation->strips[i], kind);
    store_open(&placer, RGS_LAST_PLACEMENT);
    return placer;
}

// By joint, then translation before scale, then as they were.
static uint64_t order_of(const uint32_t *placement)
{
    const uint64_t row = rgs_placement_place(*placement) / RGS_ROW_LENGTH;
    const uint64_t joint = rgs_joint_at(rgs_placement_place(*placement));
    return (joint * RGS_BLOCK_ROWS + row % RGS_BLOCK_ROWS) * RGS_QUEUE_SLOTS + rgs_placement_slot(*placement);
}

// They are few, and nearly in order. qsort might allocate behind the caller's back.
static void sort_placements(const Placer *placer)
{
    const size_t words = rgs_placement_words(placer->lanes), size = words * sizeof(uint32_t);
    uint32_t *first = placer->words, *last = first + placer->count - words;
    *last &= ~RGS_LAST_PLACEMENT;
    for (uint32_t *next = first + words; next <= last; next += words) {
        uint32_t moved[3], *at = next;
        memcpy(moved, next, size);
        for (; at > first && order_of(at - words) > order_of(moved); at -= words)
            memcpy(at, at - words, size);
        memcpy(at, moved, size);
    }
    *last |= RGS_LAST_PLACEMENT;
}

static bool has_lines(const RgsAnimation *animation)
{
    uint32_t lines = 0;
    for (uint32_t i = 0; i < animation->file->strip_count; i++)
        lines |= animation->strips[i].line_count;
    return lines != 0;
}

bool rgs_plan_placements(RgsReader *reader, RgsAnimation *animation)
{
    animation->fits_queue = !has_lines(animation);
    for (RgsTrackKind kind = 0; kind < RGS_TRACK_KINDS; kind++) {
        const size_t count = list_placements(animation, kind).count + 1;
        animation->placements[kind] = rgs_allocate(&animation->rig->allocator, count, sizeof(uint32_t));
        if (!animation->placements[kind])
            return rgs_reader_fail(reader, RGS_NO_MEMORY, NULL);
        const Placer placer = list_placements(animation, kind);
        placer.words[placer.count] = RGS_NO_PLACEMENT;
        animation->fits_queue &= placer.slot < RGS_QUEUE_SLOTS;
        if (animation->fits_queue && placer.count > 0 && placer.lanes > 4)
            sort_placements(&placer);
        animation->bytes += count * sizeof(uint32_t);
    }
    return true;
}

static uint32_t lower_joint(uint32_t joint, size_t place)
{
    const size_t other = rgs_joint_at(place);
    return other < joint ? (uint32_t)other : joint;
}

// No joint before this one has a track.
static uint32_t first_moving_joint(const RgsAnimation *animation)
{
    uint32_t first = RGS_NO_INDEX;
    for (const RgsStrip *strip = animation->strips; strip < animation->strips + animation->file->strip_count;
         strip++) {
        for (const RgsFilePack *pack = strip->packs; pack < strip->packs + strip->pack_count; pack++) {
            for (size_t joint = 0; joint < RGS_ROW_LENGTH; joint++)
                first = pack->joints >> joint & 1
                            ? lower_joint(first, (size_t)pack->row * RGS_ROW_LENGTH + joint)
                            : first;
        }
        for (uint32_t i = 0; i < strip->line_count; i++)
            first = lower_joint(first, strip->line_targets[i]);
    }
    return first;
}

static bool has_still_space(const RgsAnimation *animation)
{
    const RgsRig *rig = animation->rig;
    const uint32_t moving = first_moving_joint(animation);
    for (uint32_t above = rig->parents[animation->anchors[0]]; above != RGS_NO_INDEX;
         above = rig->parents[above]) {
        if (above >= moving || rig->joints[above].partner >= moving)
            return false;
    }
    return true;
}

bool rgs_plan_spaces(RgsReader *reader, RgsAnimation *animation)
{
    if (!animation->waypoints || !has_still_space(animation))
        return true;
    const RgsRig *rig = animation->rig;
    const uint32_t count = rig->header.can_mirror ? 2 : 1;
    animation->spaces = rgs_allocate(&rig->allocator, count, sizeof *animation->spaces);
    RgsLocalPose *pose = animation->spaces ? rgs_local_pose_new(rig) : NULL;
    if (!pose)
        return rgs_reader_fail(reader, RGS_NO_MEMORY, NULL);
    for (uint32_t i = 0; i < count; i++) {
        rgs_sample_unchecked(animation, 0, i > 0 ? RGS_MIRRORED : 0, pose);
        animation->spaces[i] = rgs_anchor_space(animation, pose);
    }
    rgs_local_pose_free(pose);
    animation->bytes += count * sizeof *animation->spaces;
    return true;
}
