// From a file to a document.
#include "formats/bvh/tracks.h"

#include "document/error.h"
#include "document/names.h"
#include "document/node.h"
#include "formats/disk.h"
#include "formats/json.h"
#include "formats/warnings.h"

#include <glib/gstdio.h>

// Many programs take positions for X, Y and Z whatever the channels say, so those keep their order.
static void restore_position_order(RgsBvhTake *take, RgsBvhJoint *joint)
{
    const int y = rgs_bvh_layout_find(&joint->layout, RGS_BVH_POSITION + 1);
    const int z = rgs_bvh_layout_find(&joint->layout, RGS_BVH_POSITION + 2);
    if (y < 0 || z < 0)
        return;
    joint->layout.channels[y] = RGS_BVH_POSITION + 2;
    joint->layout.channels[z] = RGS_BVH_POSITION + 1;
    for (uint32_t frame = 0; frame < take->frames; frame++)
        glm_swapf(rgs_bvh_values(take, joint, frame) + y, rgs_bvh_values(take, joint, frame) + z);
}

// Axes are renamed, so that no turned node is needed: (x, y, z) becomes (x, z, -y).
static void turn_upright(RgsBvhTake *take)
{
    for (uint32_t i = 0; i < take->joints->len; i++) {
        RgsBvhJoint *joint = rgs_bvh_joint(take, i);
        joint->offset = (vec3s){{joint->offset.x, joint->offset.z, 0 - joint->offset.y}};
        for (uint32_t place = 0; place < joint->layout.count; place++) {
            uint8_t *channel = &joint->layout.channels[place];
            const int axis = *channel % 3;
            for (uint32_t frame = 0; axis == 1 && *channel < RGS_BVH_SCALE && frame < take->frames; frame++)
                rgs_bvh_values(take, joint, frame)[place] *= -1;
            *channel = (uint8_t)(*channel - axis + (3 - axis) % 3);
        }
        restore_position_order(take, joint);
    }
}

static void scale_take(RgsBvhTake *take, float factor)
{
    for (uint32_t i = 0; i < take->joints->len; i++) {
        RgsBvhJoint *joint = rgs_bvh_joint(take, i);
        joint->offset = glms_vec3_scale(joint->offset, factor);
        for (uint32_t place = 0; place < joint->layout.count; place++) {
            const bool is_length = joint->layout.channels[place] < RGS_BVH_ROTATION;
            for (uint32_t frame = 0; is_length && frame < take->frames; frame++)
                rgs_bvh_values(take, joint, frame)[place] *= factor;
        }
    }
}

// Three digits, so that the factor in a report is the very one that was applied.
static float human_factor(float height)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.3g", RGS_BVH_HUMAN_HEIGHT / (double)height);
    return (float)g_ascii_strtod(digits, NULL);
}

static void add_node(RgsDocument *document, const RgsBvhTake *take, const RgsBvhJoint *joint, uint32_t stand)
{
    const bool is_root = joint->parent == RGS_BVH_NO_JOINT;
    RgsNode *node = rgs_node_create(document, joint->name,
                                    is_root ? RGS_NONE : rgs_id_make(RGS_KIND_NODE, joint->parent));
    node->rest.translation = joint->offset;
    node->rest.rotation = rgs_bvh_local(take, joint, stand).rotation;
    node->order = rgs_bvh_layout_order(&joint->layout);
    g_autofree char *layout = rgs_bvh_layout_text(&joint->layout);
    node->object.source = json_object();
    rgs_json_put(node->object.source, RGS_BVH_MARK, json_string(joint->name ? layout : RGS_BVH_END_SITE));
}

// After the joints, whose names come first.
static void name_end_sites(RgsDocument *document, const RgsBvhTake *take)
{
    for (uint32_t i = 0; i < take->joints->len; i++) {
        const RgsBvhJoint *joint = rgs_bvh_joint(take, i);
        if (joint->name)
            continue;
        g_autofree char *wanted = g_strconcat(rgs_bvh_joint(take, joint->parent)->name, "_End", NULL);
        g_autofree char *name = rgs_names_unused(document, RGS_KIND_NODE, wanted);
        rgs_object_set_name(rgs_document_edit(document, rgs_id_make(RGS_KIND_NODE, i)), name);
    }
}

// Other programs take only the joints of a skin for a skeleton.
static void add_skin(RgsDocument *document, RgsId root)
{
    g_autoptr(GArray) joints = rgs_nodes_under(document, root);
    mat4s *binds = g_new(mat4s, joints->len);
    for (uint32_t i = 0; i < joints->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(joints, i));
        binds[i] = glms_mat4_inv(rgs_transform_to_matrix(&node->rest));
        if (i > 0)
            binds[i] = glms_mat4_mul(binds[i], binds[rgs_id_slot(node->parent) - rgs_id_slot(root)]);
    }
    RgsSkin *skin = rgs_skin_add(document, NULL);
    g_array_append_vals(skin->joints, joints->data, joints->len);
    skin->inverse_binds = g_bytes_new_take(binds, joints->len * sizeof(mat4s));
    skin->skeleton = root;
}

// A Frame Time of 0.008333 means 120 frames a second.
static double rate_of(const RgsBvhTake *take)
{
    const double rate = take->frame_time * RGS_HIGHEST_FRAME_RATE >= 1 ? 1 / take->frame_time : 30;
    return fabs(rate - round(rate)) < 2e-4 * rate ? round(rate) : rate;
}

static void add_clip(RgsDocument *document, const RgsBvhTake *take, uint32_t t_pose_frames, const char *path)
{
    g_autofree char *shown = g_filename_display_basename(path);
    g_autofree char *name = rgs_disk_stem(shown);
    const double rate = rate_of(take);
    float *seconds = g_new(float, take->frames);
    for (uint32_t frame = 0; frame < take->frames; frame++)
        seconds[frame] = (float)(frame / rate);
    g_autoptr(GBytes) times = g_bytes_new_take(seconds, take->frames * sizeof(float));
    RgsClip *clip = rgs_clip_add(document, name);
    clip->frame_rate = (float)rate;
    if (t_pose_frames > 0)
        rgs_clip_add_event(clip, seconds[t_pose_frames], RGS_BVH_T_POSE_ENDS);
    for (uint32_t i = 0; i < take->joints->len; i++)
        rgs_bvh_add_tracks(clip, rgs_id_make(RGS_KIND_NODE, i), take, rgs_bvh_joint(take, i), times);
}

static RgsDocument *build(const RgsBvhTake *take, uint32_t stand, uint32_t t_pose_frames, const char *path)
{
    RgsDocument *document = rgs_document_new();
    rgs_document_begin(document);
    for (uint32_t i = 0; i < take->joints->len; i++)
        add_node(document, take, rgs_bvh_joint(take, i), stand);
    name_end_sites(document, take);
    for (uint32_t i = 0; i < take->joints->len; i++) {
        if (rgs_bvh_joint(take, i)->parent == RGS_BVH_NO_JOINT)
            add_skin(document, rgs_id_make(RGS_KIND_NODE, i));
    }
    if (take->frames > 0)
        add_clip(document, take, t_pose_frames, path);
    rgs_document_commit(document, "Read", NULL);
    rgs_document_forget_history(document);
    return document;
}

static RgsBvhTake *read_take(const char *path, GPtrArray *warnings, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) == 0 && status.st_size > RGS_BVH_LARGEST_FILE) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_LIMIT, "%s: a BVH file may have at most %d MiB", path,
                    RGS_BVH_LARGEST_FILE >> 20);
        return NULL;
    }
    g_autoptr(GBytes) bytes = rgs_disk_read(path, error);
    if (!bytes)
        return NULL;
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    RgsBvhTake *take = rgs_bvh_parse(size > 0 ? text : "", size, warnings, error);
    if (!take)
        g_prefix_error(error, "%s:", path);
    return take;
}

RgsDocument *rgs_bvh_read(const char *path, RgsBvhOptions options, RgsBvhFacts *facts, GPtrArray *warnings,
                          GError **error)
{
    g_autoptr(RgsBvhTake) take = read_take(path, warnings, error);
    if (!take)
        return NULL;
    if (options.is_z_up)
        turn_upright(take);
    RgsBvhFigure figure = rgs_bvh_find_figure(take);
    if (fabsf(figure.up.z) > 0.8F)
        rgs_warn(warnings, options.is_z_up ? "the figure lies down; if the file has Y up, leave out --up z"
                                           : "the figure lies along Z; if the file has Z up, add --up z");
    RgsBvhFacts found = {.is_sized_as_human = options.scale == 0 && figure.height > FLT_EPSILON,
                         .t_pose_frames = rgs_bvh_t_pose_frames(take)};
    found.scale = found.is_sized_as_human ? human_factor(figure.height)
                  : options.scale > 0     ? options.scale
                                          : 1;
    scale_take(take, found.scale);
    if (found.t_pose_frames > 0 && options.drops_t_pose) {
        g_array_remove_range(take->values, 0, found.t_pose_frames * take->width);
        take->frames -= found.t_pose_frames;
        figure = rgs_bvh_find_figure(take);
    }
    found.frames = take->frames;
    if (facts)
        *facts = found;
    return build(take, figure.stand, options.drops_t_pose ? 0 : found.t_pose_frames, path);
}
