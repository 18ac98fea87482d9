// Skins, bind poses and blend shapes of an FBX file, and what else would change its shape.
#include "import/fbx/model.h"

static void read_bind_pose(const RgsImport *import, const RgsFbx *fbx, const RgsFbxObject *pose)
{
    for (const RgsFbxRecord *at = pose->record->first; at; at = at->next) {
        const int64_t id = rgs_fbx_value(rgs_fbx_child(at, "Node"), 0).integer;
        const RgsFbxObject *object = g_hash_table_lookup(fbx->by_id, &id);
        RgsImportNode *node = object && object->node ? rgs_import_node(import, object->node) : NULL;
        if (node && !node->has_bind)
            node->has_bind = rgs_fbx_matrix(at, "Matrix", &node->bind);
    }
}

static bool has_dual_quaternions(const RgsFbxObject *skin)
{
    const RgsFbxRecord *method = rgs_fbx_child(skin->record, "SkinningType");
    const RgsFbxArray shares = rgs_fbx_array(skin->record, "BlendWeights");
    bool has_any = rgs_fbx_value_is(method, 0, "DualQuaternion");
    for (uint32_t i = 0; i < shares.count && rgs_fbx_value_is(method, 0, "Blend"); i++)
        has_any |= shares.values[i] != 0;
    g_free(shares.values);
    return has_any;
}

static void read_skin(RgsImport *import, RgsId id, const RgsFbxObject *skin)
{
    if (has_dual_quaternions(skin))
        rgs_import_flag(import, RGS_FEATURE_DUAL_QUATERNIONS, rgs_import_name(import, id));
    RgsImportNode *node = rgs_import_node(import, id);
    g_autoptr(GPtrArray) clusters = rgs_fbx_sources(skin, "Deformer", "Cluster");
    for (uint32_t i = 0; i < clusters->len; i++) {
        const RgsFbxObject *cluster = clusters->pdata[i], *joint = rgs_fbx_source(cluster, "Model", NULL);
        RgsImportBone bone = {.joint = joint ? joint->node : RGS_NONE};
        mat4s link;
        if (!bone.joint || !rgs_fbx_matrix(cluster->record, "Transform", &bone.from_mesh))
            continue;
        if (node->bones->len == 0 && rgs_fbx_matrix(cluster->record, "TransformLink", &link)) {
            node->bind = glms_mat4_mul(link, bone.from_mesh);
            node->has_bind = true;
        }
        g_array_append_val(node->bones, bone);
    }
}

// Blender stores a shape key's vertex group where others list the weights of in-betweens. Assimp does not
// tell which of the file's vertices one of its own was, so they are known by position.
static GHashTable *read_shares(const RgsFbxObject *geometry, const RgsFbxObject *channel,
                               const RgsFbxObject *shape)
{
    const RgsFbxArray percents = rgs_fbx_array(channel->record, "FullWeights");
    bool is_masked = false;
    for (uint32_t i = 0; i < percents.count && percents.count > 1; i++)
        is_masked |= percents.values[i] != 100;
    if (!is_masked)
        return NULL;
    const RgsFbxArray indices = rgs_fbx_array(shape->record, "Indexes"),
                      places = rgs_fbx_array(geometry->record, "Vertices");
    GHashTable *shares = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    for (uint32_t i = 0; i < indices.count && indices.count == percents.count; i++) {
        if (!(indices.values[i] >= 0 && 3 * indices.values[i] + 3 <= places.count))
            continue;
        const double *place = places.values + 3 * (size_t)indices.values[i];
        const float position[] = {(float)place[0], (float)place[1], (float)place[2]};
        const float share = (float)percents.values[i] / 100;
        g_hash_table_insert(shares, g_bytes_new(position, sizeof position), g_memdup2(&share, sizeof share));
    }
    g_free(places.values);
    return shares;
}

// Assimp makes a target of each shape. A channel with several passes through them in turn, to the last.
static void read_channel(RgsImport *import, const RgsFbxModel *model, const RgsFbxObject *geometry,
                         RgsFbxObject *channel)
{
    g_autoptr(GPtrArray) shapes = rgs_fbx_sources(channel, "Geometry", NULL);
    const RgsId id = model->object->node;
    const double percent = rgs_fbx_value(rgs_fbx_child(channel->record, "DeformPercent"), 0).number;
    for (uint32_t i = 0; i < shapes->len; i++) {
        const bool is_full = i + 1 == shapes->len;
        const RgsImportTarget target = {rgs_fbx_name(is_full ? channel : shapes->pdata[i]),
                                        shapes->len == 1 ? read_shares(geometry, channel, shapes->pdata[i])
                                                         : NULL};
        const float weight = is_full ? (float)rgs_fbx_number(channel, "DeformPercent", percent) / 100 : 0;
        if (!is_full)
            rgs_import_flag(import, RGS_FEATURE_IN_BETWEENS, rgs_import_name(import, id));
        g_ptr_array_add(model->channels, is_full ? channel : NULL);
        g_array_append_val(rgs_import_node(import, id)->targets, target);
        g_array_append_val(rgs_node_edit(import->document, id)->weights, weight);
    }
}

static void read_shapes(RgsImport *import, const RgsFbxModel *model, const RgsFbxObject *geometry)
{
    g_autoptr(GPtrArray) deformers = rgs_fbx_sources(geometry, "Deformer", "BlendShape");
    for (uint32_t i = 0; i < deformers->len; i++) {
        g_autoptr(GPtrArray) channels = rgs_fbx_sources(deformers->pdata[i], "Deformer", "BlendShapeChannel");
        for (uint32_t k = 0; k < channels->len; k++)
            read_channel(import, model, geometry, channels->pdata[k]);
    }
    const char *name = rgs_import_name(import, model->object->node);
    if (rgs_fbx_source(geometry, "Deformer", "VertexCacheDeformer"))
        rgs_import_flag(import, RGS_FEATURE_CACHES, name);
    if (rgs_fbx_value(rgs_fbx_child(geometry->record, "Smoothness"), 0).integer > 0 &&
        rgs_fbx_value(rgs_fbx_child(geometry->record, "PreviewDivisionLevels"), 0).integer > 0)
        rgs_import_flag(import, RGS_FEATURE_SUBDIVISION, name);
    static const char *const surfaces[] = {"Nurbs", "NurbsSurface", "TrimNurbsSurface", "Patch"};
    for (size_t i = 0; i < G_N_ELEMENTS(surfaces); i++) {
        if (rgs_fbx_object_is(geometry, "Geometry", surfaces[i]))
            rgs_import_flag(import, RGS_FEATURE_SURFACES, name);
    }
}

// A character's definition and its control rig are stored as constraints too, but move nothing.
static void check_constraint(RgsImport *import, const RgsFbxObject *constraint)
{
    if (rgs_fbx_object_is(constraint, "Constraint", "Character") ||
        rgs_fbx_number(constraint, "Active", 1) == 0)
        return;
    g_autofree char *name = rgs_fbx_name(constraint);
    rgs_import_flag(import, RGS_FEATURE_CONSTRAINTS, name);
}

void rgs_fbx_read_deformers(RgsImport *import, const RgsFbx *fbx, const GPtrArray *models)
{
    for (uint32_t i = 0; i < models->len; i++) {
        const RgsFbxModel *model = models->pdata[i];
        const RgsFbxObject *geometry = rgs_fbx_source(model->object, "Geometry", NULL);
        // Of several, Assimp takes the weights of the last.
        g_autoptr(GPtrArray) skins = rgs_fbx_sources(geometry, "Deformer", "Skin");
        if (skins->len > 0)
            read_skin(import, model->object->node, skins->pdata[skins->len - 1]);
        if (geometry && import->options.wanted != RGS_WANT_CLIPS)
            read_shapes(import, model, geometry);
    }
    for (uint32_t i = 0; i < fbx->objects->len; i++) {
        const RgsFbxObject *object = fbx->objects->pdata[i];
        if (rgs_fbx_object_is(object, "Pose", "BindPose"))
            read_bind_pose(import, fbx, object);
        if (rgs_fbx_object_is(object, "Constraint", NULL))
            check_constraint(import, object);
    }
}
