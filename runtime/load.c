#include "runtime/kernels.h"
#include "runtime/reader.h"

#include <string.h>

static bool read_header(RgsReader *reader, const void *bytes, size_t size, RgsFileHeader *header)
{
    const size_t known = size < sizeof *header ? size : sizeof *header;
    memcpy(header, bytes, known);
    if (memcmp(header->magic, RGS_FORMAT_MAGIC, known < 4 ? known : 4) != 0)
        return rgs_reader_fail(reader, RGS_NOT_RGS, NULL);
    if (header->version > RGS_FORMAT_VERSION)
        return rgs_reader_fail(reader, RGS_NEWER_FORMAT, NULL);
    if (size < sizeof *header || size < header->size) {
        reader->offset = size;
        return rgs_reader_fail(reader, RGS_CUT_SHORT, NULL);
    }
    return rgs_reader_require(reader, header->version > 0, "The version is 0.") &&
           rgs_reader_require(reader, size == header->size && size % 4 == 0,
                              "The file is not of the size that its header gives.") &&
           rgs_reader_require(reader, header->checksum == rgs_file_checksum(bytes, size),
                              "The checksum does not match: the file was altered after baking.");
}

static bool read_tables(RgsReader *reader, RgsRig *rig)
{
    const RgsFileHeader *header = &rig->header;
    if (!rgs_reader_require(reader,
                            header->joint_count <= RGS_MOST_JOINTS && header->value_count <= RGS_MOST_JOINTS,
                            "There are too many joints or values."))
        return false;
    const uint32_t blocks = rgs_rows_for(header->joint_count);
    rig->joint_rows = blocks * RGS_BLOCK_ROWS;
    rig->pose_rows = rig->joint_rows + rgs_rows_for(header->value_count);
    reader->offset = sizeof *header;
    rig->rows = rgs_reader_floats(reader, (uint64_t)header->row_count * RGS_ROW_LENGTH);
    rig->rules = rgs_reader_floats(reader, header->can_mirror ? blocks * RGS_RULE_ROWS * RGS_ROW_LENGTH : 0);
    rig->text = rgs_reader_take(reader, header->text_size, 1);
    rig->parents = rgs_reader_take(reader, header->joint_count, sizeof *rig->parents);
    rig->joints = rgs_reader_take(reader, header->joint_count, sizeof *rig->joints);
    rig->values = rgs_reader_take(reader, header->value_count, sizeof *rig->values);
    return rig->values && rgs_reader_check_floats(reader, header->plane, 4) &&
           rgs_reader_require(reader, header->can_mirror <= 1, "A switch is neither 0 nor 1.") &&
           rgs_reader_require(reader, header->row_count >= rig->pose_rows, "The rest pose is incomplete.") &&
           rgs_reader_require(reader, header->text_size > 0 && rig->text[header->text_size - 1] == 0,
                              "The text has no end.") &&
           rgs_reader_require(
               reader, header->motion_joint < header->joint_count || header->motion_joint == RGS_NO_INDEX,
               "The motion joint does not exist.");
}

// A joint's parent is the joint before it, or an ancestor of that. No joint is climbed past twice.
static bool follows_its_branch(const RgsRig *rig, uint32_t joint)
{
    uint32_t above = joint > 0 ? joint - 1 : RGS_NO_INDEX;
    while (above != RGS_NO_INDEX && above != rig->parents[joint])
        above = rig->parents[above];
    return above == rig->parents[joint];
}

static bool check_joints(RgsReader *reader, const RgsRig *rig)
{
    const uint32_t count = rig->header.joint_count;
    for (uint32_t i = 0; i < count; i++) {
        const RgsFileJoint *joint = &rig->joints[i];
        if (!rgs_reader_check_name(reader, joint->name) ||
            !rgs_reader_require(reader, follows_its_branch(rig, i), "The joints are out of order.") ||
            !rgs_reader_require(reader, joint->partner < count && rig->joints[joint->partner].partner == i,
                                "A joint is not its partner's partner."))
            return false;
    }
    return true;
}

static bool check_values(RgsReader *reader, const RgsRig *rig)
{
    const uint32_t count = rig->header.value_count;
    for (uint32_t i = 0; i < count; i++) {
        const RgsFileValue *value = &rig->values[i];
        if (!rgs_reader_check_name(reader, value->name) ||
            !rgs_reader_require(reader,
                                value->joint < rig->header.joint_count && value->kind <= RGS_KIND_VISIBILITY,
                                "A value's joint or kind does not exist.") ||
            !rgs_reader_require(reader, value->partner < count && rig->values[value->partner].partner == i,
                                "A value is not its partner's partner."))
            return false;
    }
    return true;
}

static bool read_skins(RgsReader *reader, RgsRig *rig)
{
    rig->skins = rgs_reader_allocate(reader, rig->header.skin_count, sizeof *rig->skins, sizeof(RgsFileSkin));
    for (uint32_t i = 0; rig->skins && i < rig->header.skin_count; i++) {
        RgsRigSkin *skin = &rig->skins[i];
        skin->file = rgs_reader_take(reader, 1, sizeof *skin->file);
        if (!skin->file || !rgs_reader_check_name(reader, skin->file->name))
            return false;
        skin->joints = rgs_reader_indices(reader, skin->file->joint_count, rig->header.joint_count);
        skin->inverse_binds = (const RgsAffine *)rgs_reader_floats(
            reader, (uint64_t)skin->file->joint_count * (sizeof(RgsAffine) / sizeof(float)));
    }
    return reader->error.status == RGS_OK;
}

static bool read_animations(RgsReader *reader, RgsRig *rig)
{
    const uint32_t count = rig->header.animation_count;
    rig->animations = rgs_reader_allocate(reader, count, sizeof *rig->animations, sizeof(RgsFileAnimation));
    for (uint32_t i = 0; rig->animations && i < count; i++) {
        if (!rgs_read_animation(reader, &rig->animations[i]))
            return false;
    }
    return rig->animations &&
           rgs_reader_require(reader, reader->offset == rig->header.size, "Bytes follow the last animation.");
}

static bool load(RgsReader *reader, const void *bytes, size_t size, RgsAllocator allocator,
                 const RgsKernels *kernels)
{
    RgsFileHeader header = {0};
    if (!bytes)
        return rgs_reader_fail(reader, size > 0 ? RGS_OUT_OF_RANGE : RGS_CUT_SHORT, NULL);
    if (!read_header(reader, bytes, size, &header))
        return false;
    RgsRig *rig = reader->rig = rgs_allocate(&allocator, 1, sizeof *rig);
    if (!rig)
        return rgs_reader_fail(reader, RGS_NO_MEMORY, NULL);
    *rig = (RgsRig){allocator, kernels, .header = header};
    // A kernel loads whole vectors of keys, so it may read up to a row past the last one.
    rig->bytes = rgs_allocate(&rig->allocator, size / sizeof(RgsFloatRow) + 2, sizeof(RgsFloatRow));
    if (!rig->bytes)
        return rgs_reader_fail(reader, RGS_NO_MEMORY, NULL);
    memcpy(rig->bytes, bytes, size);
    return read_tables(reader, rig) && check_joints(reader, rig) && check_values(reader, rig) &&
           rgs_plan_steps(reader, rig) && rgs_plan_mirror(reader, rig) && read_skins(reader, rig) &&
           read_animations(reader, rig);
}

RgsRig *rgs_rig_load_for(const RgsKernels *kernels, const void *bytes, size_t size, RgsAllocator allocator,
                         RgsLoadError *error)
{
    RgsReader reader = {.error.message = rgs_status_text(RGS_OK)};
    const bool is_loaded = load(&reader, bytes, size, allocator, kernels);
    if (error)
        *error = reader.error;
    if (is_loaded)
        return reader.rig;
    rgs_rig_free(reader.rig);
    return NULL;
}

RgsRig *rgs_rig_load(const void *bytes, size_t size, const RgsLoadOptions *options, RgsLoadError *error)
{
    const RgsLoadOptions chosen = options ? *options : (RgsLoadOptions){0};
    return rgs_rig_load_for(rgs_kernels_choose(chosen.most_lanes), bytes, size, chosen.allocator, error);
}

static void free_animation(const RgsAllocator *allocator, const RgsAnimation *animation)
{
    for (int kind = 0; kind < RGS_TRACK_KINDS; kind++)
        rgs_release(allocator, animation->placements[kind]);
    rgs_release(allocator, animation->spaces);
    rgs_release(allocator, animation->strips);
}

void rgs_rig_free(RgsRig *rig)
{
    if (!rig)
        return;
    const RgsAllocator allocator = rig->allocator;
    for (uint32_t i = 0; rig->animations && i < rig->header.animation_count; i++)
        free_animation(&allocator, &rig->animations[i]);
    rgs_release(&allocator, rig->animations);
    rgs_release(&allocator, rig->skins);
    rgs_release(&allocator, rig->steps);
    rgs_release(&allocator, rig->partners);
    rgs_release(&allocator, rig->partner_vectors);
    rgs_release(&allocator, rig->bytes);
    rgs_release(&allocator, rig);
}
