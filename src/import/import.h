// What the stages of an import share. The process ends once it has replied, so nothing here is freed.
#pragma once

#include "document/clip.h"
#include "document/node.h"
#include "formats/open.h"

struct aiNode;
struct aiScene;

enum {
    RGS_IMPORT_DEEPEST_NODE = 1000
};

typedef struct RgsImportBone {
    RgsId joint;
    mat4s from_mesh; // From the mesh's node to the joint, when they were bound.
} RgsImportBone;

typedef struct RgsImportTarget {
    char *name;
    // NULL, or how much of its offset a vertex takes (float *), by the vertex's position (vec3s, as GBytes).
    GHashTable *shares;
} RgsImportTarget;

// What the file says of a node beyond what the document holds. Matrices are in the file's axes and unit.
typedef struct RgsImportNode {
    bool is_joint;
    bool has_bind;
    mat4s bind;      // In the world, when its skin was bound.
    mat4s geometry;  // From its vertices to the node; children do not inherit it.
    float factor;    // What lengths in its space have been multiplied by.
    GArray *bones;   // RgsImportBone: those that move its mesh.
    GArray *targets; // RgsImportTarget
    const struct aiNode *meshes;
    RgsId skin;
} RgsImportNode;

typedef struct RgsImport {
    mat4s axes; // From the file's to glTF's.
    const char *path;
    RgsModelFormat format;
    RgsOpenOptions options;
    char *data; // The file, with a zero behind it.
    size_t size;
    bool is_from_blender;
    bool is_from_maya;
    RgsDocument *document; // In a transaction.
    GPtrArray *nodes;      // RgsImportNode, by slot.
    float unit;            // In metres.
    const struct aiScene *scene;
    char *material_folder; // Of an OBJ's material file, or NULL.
    GHashTable *images;    // A texture's name to its GBytes, or to NULL.
    GPtrArray *warnings;
    uint32_t flagged; // A bit for each RgsFeature.
    uint32_t props;   // Its cameras and lights, which are left out.
} RgsImport;

// What does not come out exactly as the modelling package shows it.
typedef enum RgsFeature {
    RGS_FEATURE_TANGENTS,
    RGS_FEATURE_CURVES,
    RGS_FEATURE_EXTRAPOLATION,
    RGS_FEATURE_LAYERS,
    RGS_FEATURE_CONSTRAINTS,
    RGS_FEATURE_COMPENSATION,
    RGS_FEATURE_SHEAR,
    RGS_FEATURE_IN_BETWEENS,
    RGS_FEATURE_KEYED_PROPERTY,
    RGS_FEATURE_FLAT_CURVES,
    RGS_FEATURE_SEPARATE_CLIPS,
    // The rest say nothing of its clips.
    RGS_FEATURE_DUAL_QUATERNIONS,
    RGS_FEATURE_BIND_SHAPE,
    RGS_FEATURE_UNFIT_TARGET,
    RGS_FEATURE_KEYED_MATERIAL,
    RGS_FEATURE_TEXTURE_LAYERS,
    RGS_FEATURE_TURNED_TEXTURE,
    RGS_FEATURE_INFLUENCES,
    RGS_FEATURE_UNWEIGHTED,
    RGS_FEATURE_MOVED_SKIN,
    RGS_FEATURE_SUBDIVISION,
    RGS_FEATURE_CACHES,
    RGS_FEATURE_SURFACES,
} RgsFeature;

// Warns of the feature's first use, on the thing called `name`.
void rgs_import_flag(RgsImport *import, RgsFeature feature, const char *name);
// A sentence that is there already is not added again.
void rgs_import_warn(RgsImport *import, const char *format, ...) G_GNUC_PRINTF(2, 3);

// NULL, with an error, past the limit of depth.
RgsNode *rgs_import_add_node(RgsImport *import, const char *name, RgsId parent, GError **error);
RgsImportNode *rgs_import_node(const RgsImport *import, RgsId node);
const char *rgs_import_name(const RgsImport *import, RgsId id);

// Adds linear keys, or only the first and the last if they are all the same.
void rgs_import_add_track(GArray *tracks, RgsId node, RgsProperty property, uint32_t width, uint32_t count,
                          const float *times, float *values);
// Keeps that part of the tracks (RgsTrack), or all for NULL, and makes it start at 0 s.
void rgs_import_cut_tracks(GArray *tracks, const RgsTimeRange *part);
// A clip of `tracks` (RgsTrack), unless they leave every node at rest.
void rgs_import_add_clip(RgsImport *import, const char *name, const GArray *tracks);

// The stages, in order. The first is one of these two: it makes nodes and clips in the file's axes and unit.
bool rgs_import_read_fbx(RgsImport *import, GError **error);
bool rgs_import_read_other(RgsImport *import, GError **error);
bool rgs_import_join_skeletons(RgsImport *import, GError **error);
void rgs_import_normalize(RgsImport *import);
void rgs_import_make_skins(RgsImport *import);
bool rgs_import_make_meshes(RgsImport *import, GError **error);

// Sets `scene`.
bool rgs_import_run_assimp(RgsImport *import, GError **error);

// From the file's world to the document's.
mat4s rgs_import_world(const RgsImport *import);

// The whole job: the file at `path` as a GLB.
GBytes *rgs_import_model(const char *path, RgsOpenOptions options, uint32_t *props, GPtrArray *warnings,
                         GError **error);
