#include "import/fbx/model.h"

#include <math.h>

#define SKEW_TOLERANCE 1e-3F

const char *const rgs_fbx_part_names[] = {"Lcl Translation", "Lcl Rotation",  "Lcl Scaling",
                                          "PreRotation",     "PostRotation",  "RotationOffset",
                                          "RotationPivot",   "ScalingOffset", "ScalingPivot"};

static RgsRotationOrder read_order(const RgsFbxObject *object)
{
    static const RgsRotationOrder orders[] = {RGS_ORDER_XYZ, RGS_ORDER_XZY, RGS_ORDER_YZX,
                                              RGS_ORDER_YXZ, RGS_ORDER_ZXY, RGS_ORDER_ZYX};
    const double number = rgs_fbx_number(object, "RotationOrder", 0);
    return number >= 0 && number < RGS_ORDER_COUNT ? orders[(size_t)number] : RGS_ORDER_XYZ;
}

RgsFbxModel *rgs_fbx_model_new(const RgsFbxObject *object, const RgsFbxModel *parent)
{
    RgsFbxModel *model = g_new(RgsFbxModel, 1);
    const double inheritance = rgs_fbx_number(object, "InheritType", RGS_FBX_INHERITS_ALL);
    *model = (RgsFbxModel){.object = object,
                           .parent = parent,
                           .inheritance = RGS_FBX_INHERITS_ALL,
                           .has_rotation_space = rgs_fbx_number(object, "RotationActive", 1) != 0 &&
                                                 rgs_fbx_number(object, "RotationSpaceForLimitOnly", 0) == 0,
                           .scale_above = glms_vec3_one(),
                           .channels = g_ptr_array_new()};
    if (inheritance == RGS_FBX_INHERITS_BY_AXIS || inheritance == RGS_FBX_INHERITS_NO_SCALE)
        model->inheritance = (RgsFbxInheritance)inheritance;
    model->order = model->has_rotation_space ? read_order(object) : RGS_ORDER_XYZ;
    for (RgsFbxPart part = 0; part < RGS_FBX_PART_COUNT; part++)
        model->parts[part] = rgs_fbx_vector(object, rgs_fbx_part_names[part],
                                            glms_vec3_broadcast(part == RGS_FBX_SCALING ? 1 : 0));
    if (parent && parent->parent && parent->inheritance != RGS_FBX_INHERITS_NO_SCALE)
        model->scale_above = glms_vec3_mul(parent->scale_above, parent->parent->parts[RGS_FBX_SCALING]);
    return model;
}

// Whether it matters which of the two comes first.
static bool is_skewed(versors rotation, vec3s scale)
{
    if (scale.x == scale.y && scale.y == scale.z)
        return false;
    const mat3s matrix = glms_quat_mat3(rotation);
    float worst = 0;
    for (int i = 0; i < 9; i++)
        worst = fmaxf(worst, fabsf(matrix.raw[i / 3][i % 3] * (scale.raw[i / 3] - scale.raw[i % 3])));
    return worst > SKEW_TOLERANCE * glms_vec3_max(glms_vec3_abs(scale));
}

static versors rotation_of(const RgsFbxModel *model, const vec3s *parts)
{
    versors rotation = rgs_rotation_from_euler(parts[RGS_FBX_ROTATION], model->order);
    if (model->has_rotation_space && !glms_vec3_eq(parts[RGS_FBX_PRE_ROTATION], 0))
        rotation =
            glms_quat_mul(rgs_rotation_from_euler(parts[RGS_FBX_PRE_ROTATION], RGS_ORDER_XYZ), rotation);
    if (model->has_rotation_space && !glms_vec3_eq(parts[RGS_FBX_POST_ROTATION], 0))
        rotation = glms_quat_mul(rotation, glms_quat_conjugate(rgs_rotation_from_euler(
                                               parts[RGS_FBX_POST_ROTATION], RGS_ORDER_XYZ)));
    return rgs_rotation_normalize(rotation);
}

// T · Roffset · Rpivot · Rpre · R · Rpost⁻¹ · Rpivot⁻¹ · Soffset · Spivot · S · Spivot⁻¹
RgsTransform rgs_fbx_model_transform(RgsImport *import, const RgsFbxModel *model, const vec3s *parts,
                                     vec3s parent_scaling)
{
    RgsTransform local = {.rotation = rotation_of(model, parts), .scale = parts[RGS_FBX_SCALING]};
    const vec3s pivot = parts[RGS_FBX_ROTATION_PIVOT], center = parts[RGS_FBX_SCALING_PIVOT];
    const vec3s scaled = glms_vec3_add(parts[RGS_FBX_SCALING_OFFSET],
                                       glms_vec3_sub(center, glms_vec3_mul(local.scale, center)));
    const vec3s turned =
        glms_vec3_add(pivot, glms_quat_rotatev(local.rotation, glms_vec3_sub(scaled, pivot)));
    local.translation =
        glms_vec3_add(glms_vec3_add(parts[RGS_FBX_TRANSLATION], parts[RGS_FBX_ROTATION_OFFSET]), turned);
    for (int axis = 0; axis < 3 && model->inheritance == RGS_FBX_INHERITS_NO_SCALE; axis++)
        local.scale.raw[axis] /= parent_scaling.raw[axis] != 0 ? parent_scaling.raw[axis] : 1;
    if (model->inheritance != RGS_FBX_INHERITS_ALL &&
        is_skewed(local.rotation, glms_vec3_mul(parent_scaling, model->scale_above)))
        rgs_import_flag(import, RGS_FEATURE_COMPENSATION, rgs_import_name(import, model->object->node));
    return local;
}
