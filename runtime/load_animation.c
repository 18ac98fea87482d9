#include "runtime/reader.h"

static bool read_grid(RgsReader *reader, RgsGrid *grid)
{
    const RgsFileGrid *file = rgs_reader_take(reader, 1, sizeof *file);
    if (!file || !rgs_reader_check_floats(reader, (const float[]){file->first, file->rate}, 2) ||
        !rgs_reader_require(reader,
                            file->frame_count >= 2 && file->frame_count <= RGS_MOST_FRAMES && file->rate >= 0,
                            "A frame count or rate is out of range."))
        return false;
    grid->file = *file;
    if (file->rate > 0)
        return true;
    grid->times = rgs_reader_floats(reader, file->frame_count);
    for (uint32_t i = 0; grid->times && i < file->frame_count; i++) {
        const float *time = &grid->times[i];
        if (!rgs_reader_require(reader, !signbit(*time) && (i == 0 || *time >= time[-1]),
                                "Key times go backwards."))
            return false;
    }
    return grid->times != NULL;
}

// Rotations come first, and each kind in the order of its rows.
static bool is_sound_pack(const RgsRig *rig, const RgsFilePack *pack, const RgsFilePack *before)
{
    const uint32_t row = pack->row % RGS_BLOCK_ROWS;
    const bool is_rotation = rgs_is_rotation_pack(*pack);
    const bool is_in_order =
        !before || (rgs_is_rotation_pack(*before) == is_rotation ? before->row < pack->row : !is_rotation);
    return (is_rotation || row == RGS_TRANSLATION_ROW || row == RGS_SCALE_ROW) && is_in_order &&
           pack->row < rig->joint_rows && pack->joints >> RGS_ROW_LENGTH == 0;
}

static bool read_packs(RgsReader *reader, RgsStrip *strip, uint32_t count)
{
    const RgsFilePack *packs = rgs_reader_take(reader, count, sizeof *packs);
    for (uint32_t i = 0; packs && i < count; i++) {
        if (!rgs_reader_require(reader, is_sound_pack(reader->rig, &packs[i], i > 0 ? &packs[i - 1] : NULL),
                                "A pack of tracks does not fit the rig."))
            return false;
        for (uint32_t joints = packs[i].joints; joints; joints &= joints - 1)
            ++*(rgs_is_rotation_pack(packs[i]) ? &strip->rotation_count : &strip->vector_count);
    }
    strip->packs = packs;
    strip->pack_count = count & INT32_MAX;
    return packs != NULL;
}

static bool read_strip(RgsReader *reader, RgsStrip *strip)
{
    const RgsFileStrip *file = rgs_reader_take(reader, 1, sizeof *file);
    if (!file || !rgs_reader_require(reader, file->is_fast <= 1, "A switch is neither 0 nor 1.") ||
        !read_grid(reader, &strip->grid) || !read_packs(reader, strip, file->pack_count))
        return false;
    strip->is_fast = file->is_fast != 0;
    strip->line_count = file->line_count;
    const uint64_t frames = strip->grid.file.frame_count;
    strip->keys = rgs_reader_take(reader, frames * rgs_strip_frame_keys(strip), sizeof *strip->keys);
    strip->line_targets =
        rgs_reader_indices(reader, file->line_count, (size_t)reader->rig->pose_rows * RGS_ROW_LENGTH);
    strip->line_keys = rgs_reader_floats(reader, frames * file->line_count);
    return strip->line_keys != NULL;
}

static bool read_strips(RgsReader *reader, RgsAnimation *animation)
{
    const RgsFileAnimation *file = animation->file;
    const float *ranges = rgs_reader_floats(reader, (uint64_t)file->range_count + RGS_ROW_LENGTH);
    animation->strips = rgs_reader_allocate(reader, file->strip_count, sizeof(RgsStrip),
                                            sizeof(RgsFileStrip) + sizeof(RgsFileGrid));
    if (!animation->strips)
        return false;
    uint32_t taken = 0;
    for (RgsStrip *strip = animation->strips; strip < animation->strips + file->strip_count; strip++) {
        if (!read_strip(reader, strip))
            return false;
        const uint32_t count = (strip->rotation_count + strip->vector_count) * RGS_RANGE_FLOATS;
        if (!rgs_reader_require(reader, count <= file->range_count - taken,
                                "There are more tracks than ranges."))
            return false;
        strip->ranges = ranges + taken;
        taken += count;
    }
    return rgs_reader_require(reader, taken == file->range_count, "There are more ranges than tracks.");
}

static bool read_events(RgsReader *reader, RgsAnimation *animation)
{
    animation->events = rgs_reader_take(reader, animation->file->event_count, sizeof *animation->events);
    for (uint32_t i = 0; animation->events && i < animation->file->event_count; i++) {
        const RgsFileEvent *event = &animation->events[i];
        const float earliest = i > 0 ? event[-1].time : 0;
        if (!rgs_reader_check_name(reader, event->name) ||
            !rgs_reader_check_name(reader, event->mirrored_name) ||
            !rgs_reader_require(reader, event->time >= earliest && event->time <= animation->file->duration,
                                "An event is out of order, or outside its animation."))
            return false;
    }
    return animation->events != NULL;
}

static bool read_path(RgsReader *reader, RgsAnimation *animation)
{
    const RgsRig *rig = reader->rig;
    const uint32_t count = animation->file->anchor_count;
    const uint32_t *anchors = animation->anchors = rgs_reader_indices(reader, count, rig->header.joint_count);
    for (uint32_t i = 1; anchors && i < count; i++) {
        if (!rgs_reader_require(
                reader, anchors[i] > anchors[i - 1] && rig->parents[anchors[i]] == rig->parents[anchors[0]],
                "The joints that carry travel are not siblings."))
            return false;
    }
    if (count > 0 && read_grid(reader, &animation->path)) {
        animation->waypoints = (const RgsFileWaypoint *)rgs_reader_floats(
            reader, (uint64_t)animation->path.file.frame_count * (sizeof(RgsFileWaypoint) / sizeof(float)));
    }
    return reader->error.status == RGS_OK;
}

// Rows that the rest pose lacks count in full, though other animations may share them.
static size_t size_of_own_rows(const RgsAnimation *animation)
{
    size_t size = 0;
    for (uint32_t row = 0; row < animation->rig->pose_rows; row++)
        size += animation->rows[row] >= animation->rig->pose_rows ? sizeof(RgsFloatRow) : 0;
    return size;
}

bool rgs_read_animation(RgsReader *reader, RgsAnimation *animation)
{
    const size_t start = reader->offset;
    const RgsRig *rig = animation->rig = reader->rig;
    const RgsFileAnimation *file = animation->file = rgs_reader_take(reader, 1, sizeof *file);
    if (!file || !rgs_reader_check_name(reader, file->name) ||
        !rgs_reader_check_floats(reader, (const float[]){file->start, file->duration}, 2) ||
        !rgs_reader_check_floats(reader, file->home, 3) ||
        !rgs_reader_require(reader, file->duration >= 0 && file->turn_axis < 3,
                            "A duration or an axis is out of range."))
        return false;
    animation->rows = rgs_reader_indices(reader, rig->pose_rows, rig->header.row_count);
    if (!animation->rows || !read_events(reader, animation) || !read_path(reader, animation) ||
        !read_strips(reader, animation) || !rgs_plan_placements(reader, animation) ||
        !rgs_plan_spaces(reader, animation))
        return false;
    animation->bytes += reader->offset - start + sizeof *animation + file->strip_count * sizeof(RgsStrip) +
                        size_of_own_rows(animation);
    return true;
}
