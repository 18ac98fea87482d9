#include "rig/retarget/skeleton.h"

#include "document/control.h"
#include "document/mesh.h"

static RgsSkeletonNode read_node(const RgsSkeleton *skeleton, const RgsDocument *document,
                                 const RgsNode *node)
{
    const RgsMesh *mesh = rgs_mesh_get(document, node->mesh);
    const RgsCustom *ik = node->control ? rgs_node_custom(node, rgs_property_custom(RGS_IK_CHANNEL)) : NULL;
    RgsSkeletonNode read = {node->object.id,
                            rgs_skeleton_index(skeleton, node->parent),
                            .is_in_ik = ik && ik->value != 0,
                            .rest = node->rest,
                            .morph_names = mesh ? g_ptr_array_ref(mesh->target_names) : NULL,
                            .weights = g_array_ref(node->weights),
                            .customs = g_array_ref(node->customs)};
    read.rest.rotation = rgs_rotation_normalize(read.rest.rotation);
    read.bound = read.rest;
    for (int axis = 0; axis < 3; axis++)
        read.bound.scale.raw[axis] = fabsf(read.rest.scale.raw[axis]) < 1e-7F ? 1 : read.rest.scale.raw[axis];
    return read;
}

RgsSkeleton *rgs_skeleton_start(const RgsDocument *document, RgsRigNames *names)
{
    const uint32_t slots = rgs_document_slots(document, RGS_KIND_NODE);
    RgsSkeleton *skeleton = g_new(RgsSkeleton, 1);
    *skeleton = (RgsSkeleton){g_new0(RgsSkeletonNode, slots + 1),
                              1,
                              g_new0(uint32_t, slots + 1),
                              slots,
                              names,
                              rgs_ids_new(),
                              false};
    skeleton->nodes[0].rest = skeleton->nodes[0].bound = RGS_TRANSFORM_IDENTITY;
    g_autofree bool *is_wanted = g_new0(bool, slots + 1);
    for (uint32_t i = 0; i < names->nodes->len; i++) {
        for (RgsId node = rgs_ids_at(names->nodes, i); node && !is_wanted[rgs_id_slot(node)];
             node = rgs_node_get(document, node)->parent)
            is_wanted[rgs_id_slot(node)] = true;
    }
    g_autoptr(GArray) order = rgs_nodes_in_order(document);
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsId id = rgs_ids_at(order, i);
        if (!is_wanted[rgs_id_slot(id)])
            continue;
        skeleton->nodes[skeleton->count] = read_node(skeleton, document, rgs_node_get(document, id));
        skeleton->indices[rgs_id_slot(id)] = skeleton->count++;
    }
    for (uint32_t i = skeleton->count; i-- > 1;) {
        RgsSkeletonNode *node = &skeleton->nodes[i];
        node->after = MAX(node->after, i + 1);
        skeleton->nodes[node->parent].after = MAX(skeleton->nodes[node->parent].after, node->after);
    }
    for (uint32_t i = 0; i < names->nodes->len; i++)
        skeleton->nodes[rgs_skeleton_index(skeleton, rgs_ids_at(names->nodes, i))].name =
            names->names->pdata[i];
    return skeleton;
}

void rgs_skeleton_list_joints(RgsSkeleton *skeleton)
{
    for (uint32_t i = 1; i < skeleton->count; i++) {
        skeleton->nodes[i].is_joint &= skeleton->nodes[i].name != NULL;
        if (skeleton->nodes[i].is_joint)
            g_array_append_val(skeleton->joints, skeleton->nodes[i].id);
    }
}

static uint32_t largest_character(const RgsTags *tags)
{
    uint32_t largest = RGS_NO_CHARACTER;
    for (uint32_t i = 0; i < tags->characters->len; i++) {
        if (i == 0 ||
            rgs_tags_character(tags, i)->joints->len > rgs_tags_character(tags, largest)->joints->len)
            largest = i;
    }
    return largest;
}

// Without a skin, only a symmetric hierarchy counts as a character, and one that rests in a frame of its clip
// is not. This gives the tags that the keyed nodes would have as a skin's joints, if they then have limbs.
static RgsTags *tags_as_if_skinned(const RgsDocument *document)
{
    g_autofree bool *is_moved = g_new0(bool, rgs_document_slots(document, RGS_KIND_NODE) + 1);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(document, slot);
        for (uint32_t i = 0; clip && i < clip->tracks->len; i++) {
            if (rgs_clip_track(clip, i)->property <= RGS_PROPERTY_ROTATION)
                is_moved[rgs_id_slot(rgs_clip_track(clip, i)->object)] = true;
        }
    }
    g_autoptr(RgsDocument) fork = rgs_document_fork(document);
    g_autoptr(GArray) order = rgs_nodes_drop_controls(document, rgs_nodes_in_order(document));
    rgs_document_begin(fork);
    GArray *joints = rgs_skin_add(fork, NULL)->joints;
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(order, i));
        is_moved[rgs_id_slot(node->object.id)] |= node->parent && is_moved[rgs_id_slot(node->parent)];
        if (is_moved[rgs_id_slot(node->object.id)] && !node->mesh)
            g_array_append_val(joints, node->object.id);
    }
    g_autoptr(RgsTags) tags = joints->len > 0 ? rgs_tags_new(fork) : NULL;
    rgs_document_rollback(fork);
    return tags && tags->characters->len > 0 && rgs_tags_character(tags, 0)->limbs->len > 0
               ? g_steal_pointer(&tags)
               : NULL;
}

RgsSkeleton *rgs_skeleton_new(const RgsDocument *document, const RgsTags *tags, uint32_t character)
{
    g_autoptr(RgsTags) inferred = tags ? NULL : rgs_tags_new(document);
    tags = tags ? tags : inferred;
    g_autoptr(RgsTags) assumed = tags->characters->len == 0 ? tags_as_if_skinned(document) : NULL;
    tags = assumed ? assumed : tags;
    character = character == RGS_NO_CHARACTER ? largest_character(tags) : character;
    RgsSkeleton *skeleton = rgs_skeleton_start(document, rgs_rig_names_new(document, tags, character));
    if (character != RGS_NO_CHARACTER) {
        rgs_skeleton_read_bind_pose(skeleton, document, rgs_tags_character(tags, character)->joints);
        rgs_skeleton_read_roles(skeleton, tags, rgs_tags_character(tags, character));
    }
    for (uint32_t i = 1; i < skeleton->count && character == RGS_NO_CHARACTER; i++)
        skeleton->nodes[i].is_joint = true;
    rgs_skeleton_list_joints(skeleton);
    return skeleton;
}

void rgs_skeleton_free(RgsSkeleton *skeleton)
{
    if (!skeleton)
        return;
    for (uint32_t i = 1; i < skeleton->count; i++) {
        g_clear_pointer(&skeleton->nodes[i].morph_names, g_ptr_array_unref);
        g_array_unref(skeleton->nodes[i].weights);
        g_array_unref(skeleton->nodes[i].customs);
    }
    g_free(skeleton->nodes);
    g_free(skeleton->indices);
    rgs_rig_names_free(skeleton->names);
    g_array_unref(skeleton->joints);
    g_free(skeleton);
}

const GArray *rgs_skeleton_joints(const RgsSkeleton *skeleton)
{
    return skeleton->joints;
}

const char *rgs_skeleton_name(const RgsSkeleton *skeleton, RgsId node)
{
    return skeleton->nodes[rgs_skeleton_index(skeleton, node)].name;
}

uint32_t rgs_skeleton_find(const RgsSkeleton *skeleton, RgsRole role)
{
    for (uint32_t i = 1; i < skeleton->count; i++) {
        if (rgs_role_equal(skeleton->nodes[i].role, role))
            return i;
    }
    return 0;
}

uint32_t *rgs_skeleton_namesakes(const RgsSkeleton *source, const RgsSkeleton *target)
{
    const RgsRigNames *names = source->names;
    g_autofree int *places = rgs_rig_names_match(target->names, names->names, names->prefix);
    uint32_t *namesakes = g_new0(uint32_t, source->count);
    for (uint32_t i = 0; i < names->nodes->len; i++) {
        if (places[i] >= 0)
            namesakes[rgs_skeleton_index(source, rgs_ids_at(names->nodes, i))] =
                rgs_skeleton_index(target, rgs_ids_at(target->names->nodes, (uint32_t)places[i]));
    }
    return namesakes;
}

void rgs_skeleton_place(const RgsSkeleton *skeleton, const RgsTransform *local, RgsTransform *world)
{
    for (uint32_t i = 1; i < skeleton->count; i++)
        world[i] = rgs_place_under(&world[skeleton->nodes[i].parent], &local[i]);
}
