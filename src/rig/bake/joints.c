// The hierarchy, its rest pose, its mirror rules and its skins.
#include "rig/bake/baker.h"

#include "document/names.h"

#include <string.h>

// Skin lies about this far from a joint, as a share of the body's size.
#define FLESH_SHARE 0.1F

static const RgsMirrorRule unchanged = {
    .translation = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    .rotation_before = {0, 0, 0, 1},
    .rotation_after = {0, 0, 0, 1},
    .scale = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
};

static const RgsNode *node_of(const RgsBaker *baker, uint32_t joint)
{
    return rgs_node_get(baker->document, rgs_ids_at(baker->rest->order, joint));
}

static uint32_t joint_of(const RgsBaker *baker, RgsId node)
{
    return node ? baker->joints[rgs_id_slot(node)] : RGS_NO_INDEX;
}

uint32_t rgs_baker_place(const RgsBaker *baker, RgsId node, RgsProperty property)
{
    static const uint32_t rows[] = {RGS_TRANSLATION_ROW, RGS_ROTATION_ROW, RGS_SCALE_ROW};
    return (uint32_t)rgs_place_in_blocks(joint_of(baker, node), RGS_BLOCK_ROWS) +
           rows[property] * RGS_ROW_LENGTH;
}

static void put_column(float *blocks, uint32_t joint, const void *record, uint32_t rows)
{
    for (size_t row = 0; row < rows; row++)
        memcpy(blocks + rgs_place_in_blocks(joint, rows) + row * RGS_ROW_LENGTH,
               (const char *)record + row * sizeof(float), sizeof(float));
}

static void put_rest_pose(RgsBaker *baker)
{
    G_STATIC_ASSERT(sizeof(RgsTransform) == RGS_BLOCK_ROWS * sizeof(float));
    const uint32_t count = baker->header.joint_count, lanes = rgs_rows_for(count) * RGS_ROW_LENGTH;
    g_byte_array_set_size(baker->rows, lanes * (guint)sizeof(RgsTransform));
    for (uint32_t joint = 0; joint < lanes; joint++) {
        RgsTransform rest = joint < count ? node_of(baker, joint)->rest : RGS_TRANSFORM_IDENTITY;
        rest.rotation = rgs_rotation_normalize(rest.rotation);
        put_column((float *)baker->rows->data, joint, &rest, RGS_BLOCK_ROWS);
    }
}

static void measure_reaches(RgsBaker *baker)
{
    for (uint32_t joint = baker->header.joint_count; joint-- > 0;) {
        const RgsNode *node = node_of(baker, joint);
        float *reach = &baker->reaches[rgs_id_slot(node->object.id)];
        *reach = fmaxf(*reach, baker->body.size * (node->mesh ? 1 : FLESH_SHARE));
        if (!node->parent)
            continue;
        const float bone = glms_vec3_distance(rgs_pose_position(baker->rest, node->object.id),
                                              rgs_pose_position(baker->rest, node->parent));
        float *above = &baker->reaches[rgs_id_slot(node->parent)];
        *above = fmaxf(*above, fminf(*reach + bone, baker->body.size));
    }
}

static void find_plane(RgsBaker *baker)
{
    const RgsSymmetry *symmetry = baker->symmetry;
    const uint32_t rig = baker->body.hips ? rgs_symmetry_of(symmetry, baker->body.hips)->rig : RGS_NO_RIG;
    baker->header.can_mirror = symmetry->rigs->len > 0;
    // With no plane, the body is not mirrored, and neither is its travel.
    if (rig == RGS_NO_RIG)
        return;
    const RgsPlane plane = rgs_symmetry_rig(symmetry, rig)->plane;
    memcpy(baker->header.plane, glms_vec4(plane.normal, plane.offset).raw, sizeof baker->header.plane);
}

void rgs_bake_list_joints(RgsBaker *baker)
{
    baker->joints = g_new0(uint32_t, baker->rest->slots);
    baker->reaches = g_new0(float, baker->rest->slots);
    baker->header.joint_count = baker->rest->order->len;
    for (uint32_t joint = 0; joint < baker->header.joint_count; joint++)
        baker->joints[rgs_id_slot(rgs_ids_at(baker->rest->order, joint))] = joint;
    baker->header.motion_joint = joint_of(baker, baker->body.root ? baker->body.root : baker->body.top);
    put_rest_pose(baker);
    measure_reaches(baker);
    find_plane(baker);
}

// Joints change places in pairs. RGS_NONE if it is left as it is.
static RgsId partner_of(const RgsBaker *baker, RgsId node)
{
    const RgsId source = rgs_symmetry_of(baker->symmetry, node)->source;
    return source && rgs_symmetry_of(baker->symmetry, source)->source == node ? source : RGS_NONE;
}

// Sets `inexact` to the first node that needs more than a rule.
static RgsMirrorRule rule_of(const RgsBaker *baker, const RgsNode *node, RgsId *inexact)
{
    const RgsNode *partner = rgs_node_get(baker->document, partner_of(baker, node->object.id));
    if (!partner)
        return unchanged;
    const RgsJointMirror mirror =
        rgs_joint_mirror_make(rgs_symmetry_of(baker->symmetry, node->object.id), node, partner);
    float numbers[RGS_RULE_ROWS];
    memcpy(numbers, &mirror.rule, sizeof numbers);
    bool is_sound = true;
    for (uint32_t i = 0; i < RGS_RULE_ROWS; i++)
        is_sound &= fabsf(numbers[i]) <= RGS_LARGEST_NUMBER;
    if (!*inexact && (mirror.is_coupled || !is_sound))
        *inexact = node->object.id;
    return is_sound ? mirror.rule : unchanged;
}

void rgs_bake_rules(const RgsBaker *baker, GByteArray *out)
{
    const uint32_t count = baker->header.joint_count, lanes = rgs_rows_for(count) * RGS_ROW_LENGTH;
    g_autofree float *blocks = g_new(float, (size_t)lanes *RGS_RULE_ROWS);
    RgsId inexact = RGS_NONE;
    for (uint32_t joint = 0; joint < lanes; joint++) {
        const RgsMirrorRule rule =
            joint < count ? rule_of(baker, node_of(baker, joint), &inexact) : unchanged;
        put_column(blocks, joint, &rule, RGS_RULE_ROWS);
    }
    rgs_bytes_put(out, blocks, lanes * sizeof(RgsMirrorRule));
    if (!inexact || !baker->warnings)
        return;
    g_autofree char *name = rgs_names_label(baker->document, inexact);
    g_ptr_array_add(baker->warnings,
                    g_strdup_printf("'%s' is bound with uneven scale, so playing a clip mirrored only comes "
                                    "near its mirror image; `rigstep mirror` makes an exact copy",
                                    name));
}

void rgs_bake_joints(RgsBaker *baker, GByteArray *out)
{
    for (uint32_t joint = 0; joint < baker->header.joint_count; joint++) {
        const uint32_t parent = joint_of(baker, node_of(baker, joint)->parent);
        rgs_bytes_put(out, &parent, sizeof parent);
    }
    for (uint32_t joint = 0; joint < baker->header.joint_count; joint++) {
        const RgsObject *node = &node_of(baker, joint)->object;
        const RgsId partner = partner_of(baker, node->id);
        const RgsFileJoint file = {rgs_baker_name(baker, node->name), rgs_id_slot(node->id),
                                   partner ? joint_of(baker, partner) : joint};
        rgs_bytes_put(out, &file, sizeof file);
    }
}

static void bake_skin(RgsBaker *baker, const RgsSkin *skin, GByteArray *out)
{
    const RgsFileSkin file = {rgs_baker_name(baker, skin->object.name), skin->joints->len};
    rgs_bytes_put(out, &file, sizeof file);
    for (uint32_t i = 0; i < file.joint_count; i++) {
        const uint32_t joint = joint_of(baker, rgs_ids_at(skin->joints, i));
        rgs_bytes_put(out, &joint, sizeof joint);
    }
    for (uint32_t i = 0; i < file.joint_count; i++) {
        const mat4s rows = glms_mat4_transpose(rgs_skin_inverse_bind(skin, i));
        rgs_bytes_put(out, rows.raw, sizeof(RgsAffine));
    }
    baker->header.skin_count++;
}

void rgs_bake_skins(RgsBaker *baker, GByteArray *out)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(baker->document, RGS_KIND_SKIN); slot++) {
        if (rgs_skin_at(baker->document, slot))
            bake_skin(baker, rgs_skin_at(baker->document, slot), out);
    }
}
