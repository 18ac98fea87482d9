// An FBX file's nodes, skins and takes are read here; Assimp gives only its meshes and materials. Assimp
// misplaces pivots and ignores tangents, and does not tell when it has met them.
#include "import/fbx/model.h"

#include "document/error.h"
#include "import/fbx/properties.h"

#include <assimp/scene.h>
#include <math.h>

static bool read_axes(RgsImport *import, const RgsFbxObject *settings, GError **error)
{
    static const char *const names[][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    import->axes = (mat4s){.m33 = 1};
    for (int row = 0; row < 3; row++) {
        const double axis = rgs_fbx_number(settings, names[row][0], row);
        if (axis >= 0 && axis < 3)
            import->axes.raw[(int)axis][row] = rgs_fbx_number(settings, names[row][1], 1) < 0 ? -1 : 1;
    }
    import->unit = (float)(rgs_fbx_number(settings, "UnitScaleFactor", 1) / 100);
    return (glms_mat4_det(import->axes) != 0 && isnormal(import->unit) && import->unit > 0) ||
           rgs_fail(error, RGS_ERROR_INVALID, "it is damaged: its axes or its unit make no sense");
}

// The effectors of a control rig are left out, as Assimp leaves them out.
static GPtrArray *children_of(const RgsFbxObject *object)
{
    GPtrArray *children = rgs_fbx_sources(object, "Model", NULL);
    for (uint32_t i = children->len; i-- > 0;) {
        if (rgs_fbx_object_is(children->pdata[i], "Model", "IKEffector") ||
            rgs_fbx_object_is(children->pdata[i], "Model", "FKEffector"))
            g_ptr_array_remove_index(children, i);
    }
    return children;
}

static bool is_camera_or_light(const RgsFbxObject *object)
{
    return rgs_fbx_object_is(object, "Model", "Camera") ||
           rgs_fbx_object_is(object, "Model", "CameraSwitcher") ||
           rgs_fbx_object_is(object, "Model", "Light");
}

// MotionBuilder saves its own views with every file.
static bool is_viewport(const RgsFbxObject *object, const char *name)
{
    return rgs_fbx_object_is(object, "Model", "CameraSwitcher") || g_str_has_prefix(name, "Producer ");
}

static void describe_node(RgsImport *import, RgsNode *node, const RgsFbxModel *model)
{
    const RgsFbxObject *object = model->object;
    node->rest = rgs_fbx_model_transform(
        import, model, model->parts, model->parent ? model->parent->parts[RGS_FBX_SCALING] : glms_vec3_one());
    // A hidden joint or helper does not hide the meshes under it, as it would in glTF.
    node->visible = !rgs_fbx_object_is(object, "Model", "Mesh") || rgs_fbx_source(object, "Model", NULL) ||
                    rgs_fbx_number(object, "Visibility", 1) != 0;
    rgs_fbx_read_properties(object, node);
    RgsImportNode *extra = rgs_import_node(import, object->node);
    extra->is_joint = rgs_fbx_object_is(object, "Model", "LimbNode") ||
                      rgs_fbx_object_is(object, "Model", "Limb") ||
                      rgs_fbx_object_is(object, "Model", "Root");
    extra->geometry = rgs_transform_to_matrix(&(RgsTransform){
        rgs_fbx_vector(object, "GeometricTranslation", glms_vec3_zero()),
        rgs_rotation_from_euler(rgs_fbx_vector(object, "GeometricRotation", glms_vec3_zero()), RGS_ORDER_XYZ),
        rgs_fbx_vector(object, "GeometricScaling", glms_vec3_one())});
}

static bool add_children(RgsImport *import, GPtrArray *models, const RgsFbxObject *object,
                         const RgsFbxModel *parent, GError **error)
{
    g_autoptr(GPtrArray) children = children_of(object);
    for (uint32_t i = 0; i < children->len; i++) {
        RgsFbxObject *child = children->pdata[i];
        g_autofree char *name = rgs_fbx_name(child);
        if (child->node)
            return rgs_fail(error, RGS_ERROR_INVALID, "it is damaged: '%s' has two parents", name);
        import->props += is_camera_or_light(child) && !is_viewport(child, name);
        if (is_camera_or_light(child) && !rgs_fbx_source(child, "Model", NULL))
            continue;
        RgsNode *node = rgs_import_add_node(import, name, object->node, error);
        if (!node)
            return false;
        child->node = node->object.id;
        RgsFbxModel *model = rgs_fbx_model_new(child, parent);
        g_ptr_array_add(models, model);
        describe_node(import, node, model);
        if (!add_children(import, models, child, model, error))
            return false;
    }
    return true;
}

// Assimp's tree has the same shape. Names would not do, since they need not differ.
static bool pair_nodes(const RgsImport *import, const RgsFbxObject *object, const struct aiNode *twin,
                       GError **error)
{
    g_autoptr(GPtrArray) children = children_of(object);
    if (object->node)
        rgs_import_node(import, object->node)->meshes = twin;
    if (children->len != twin->mNumChildren)
        return rgs_fail(error, RGS_ERROR_INVALID, "it is damaged: a node under '%s' cannot be read",
                        object->node ? rgs_import_name(import, object->node) : "the scene");
    for (uint32_t i = 0; i < children->len; i++) {
        if (!pair_nodes(import, children->pdata[i], twin->mChildren[i], error))
            return false;
    }
    return true;
}

static bool read_meshes(RgsImport *import, const RgsFbx *fbx, GError **error)
{
    bool has_geometry = false;
    for (uint32_t i = 0; i < fbx->objects->len; i++) {
        const RgsFbxObject *object = fbx->objects->pdata[i];
        has_geometry |= rgs_fbx_object_is(object, "Geometry", NULL);
        // Assimp converts the takes even when told not to, so they are hidden under another name.
        if (rgs_fbx_object_is(object, "AnimationStack", NULL))
            object->record->name[0] = '_';
    }
    return !has_geometry || import->options.wanted == RGS_WANT_CLIPS ||
           (rgs_import_run_assimp(import, error) &&
            pair_nodes(import, &fbx->scene, import->scene->mRootNode, error));
}

bool rgs_import_read_fbx(RgsImport *import, GError **error)
{
    const RgsFbx *fbx = rgs_fbx_parse(import->data, import->size, error);
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    if (!fbx || !read_axes(import, &fbx->settings, error) ||
        !add_children(import, models, &fbx->scene, NULL, error))
        return false;
    rgs_fbx_read_deformers(import, fbx, models);
    return rgs_fbx_read_takes(import, fbx, models, error) && read_meshes(import, fbx, error);
}
