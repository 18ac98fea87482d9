// An FBX model's transform, which has pivots, offsets and extra rotations, as one that glTF can hold.
#pragma once

#include "import/fbx/objects.h"
#include "import/import.h"

typedef enum RgsFbxPart {
    RGS_FBX_TRANSLATION,
    RGS_FBX_ROTATION,
    RGS_FBX_SCALING,
    RGS_FBX_PRE_ROTATION,
    RGS_FBX_POST_ROTATION,
    RGS_FBX_ROTATION_OFFSET,
    RGS_FBX_ROTATION_PIVOT,
    RGS_FBX_SCALING_OFFSET,
    RGS_FBX_SCALING_PIVOT,
    RGS_FBX_PART_COUNT,
} RgsFbxPart;

// The names of their properties.
extern const char *const rgs_fbx_part_names[RGS_FBX_PART_COUNT];

// What a model takes from its parent's scale, by FBX's numbers.
typedef enum RgsFbxInheritance {
    RGS_FBX_INHERITS_BY_AXIS, // Each axis is scaled as the parent's of that name is, however it is turned.
    RGS_FBX_INHERITS_ALL,     // As in glTF.
    RGS_FBX_INHERITS_NO_SCALE,
} RgsFbxInheritance;

typedef struct RgsFbxModel {
    const RgsFbxObject *object;
    const struct RgsFbxModel *parent;
    vec3s parts[RGS_FBX_PART_COUNT];
    RgsRotationOrder order;
    bool has_rotation_space; // Without it, the order and the two extra rotations do not count.
    RgsFbxInheritance inheritance;
    vec3s scale_above;   // The rest scales of all above its parent, multiplied.
    GPtrArray *channels; // RgsFbxObject: for each morph target, the channel that drives it, or NULL.
} RgsFbxModel;

RgsFbxModel *rgs_fbx_model_new(const RgsFbxObject *object, const RgsFbxModel *parent);

// With those values for its parts and for its parent's scaling. Flags what glTF cannot hold.
RgsTransform rgs_fbx_model_transform(RgsImport *import, const RgsFbxModel *model, const vec3s *parts,
                                     vec3s parent_scaling);

// `models` (RgsFbxModel) are those that became nodes, by slot.
void rgs_fbx_read_deformers(RgsImport *import, const RgsFbx *fbx, const GPtrArray *models);
bool rgs_fbx_read_takes(RgsImport *import, const RgsFbx *fbx, const GPtrArray *models, GError **error);
