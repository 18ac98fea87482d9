// What the files that build draw lists share: decoded objects, and the meshes and materials made of them.
#pragma once

#include "commands/draw_scene.h"
#include "document/accessor.h"
#include "document/mesh.h"

// One call of rgs_draw_scene.
typedef struct RgsDrawJob {
    RgsDrawCache *cache;
    const RgsDocument *document;
    GPtrArray *warnings;
} RgsDrawJob;

// What is kept of one object. Whoever first needs a member fills it in.
typedef struct RgsDecoded {
    const RgsObject *object;
    GBytes *values; // An accessor's floats, or an image's pixels.
    GBytes *integers;
    bool has_bounds;
    RgsBounds bounds;
    uint32_t width; // Of an image.
    uint32_t height;
    bool has_failed; // It cannot be shown, and the warning has been given.
} RgsDecoded;

// Drops what the document no longer has, and the posed meshes that the last job did not use.
void rgs_draw_cache_begin(const RgsDrawJob *job);

RgsDecoded *rgs_draw_cache_get(const RgsDrawJob *job, RgsId id);

// Warns "image 'skin' is not shown: ...", unless it has done so before or `cause` is NULL.
void rgs_draw_cache_fail(const RgsDrawJob *job, RgsId id, const char *cause);

// Warns that the scene is past a limit, unless the last one was too. `error` is NULL if it is not.
void rgs_draw_cache_note_limit(const RgsDrawJob *job, const GError *error);

// `key` holds all that a posed mesh was made from. The cache takes over the mesh that it is given.
const RgsDrawMesh *rgs_draw_cache_find_posed(RgsDrawCache *cache, GBytes *key);
void rgs_draw_cache_keep_posed(RgsDrawCache *cache, GBytes *key, RgsDrawMesh *mesh);

// What moves a node's vertices. The palette is empty without a skin.
typedef struct RgsDrawShape {
    const float *weights;
    uint32_t weight_count;
    const mat4s *palette;
    uint32_t joint_count;
} RgsDrawShape;

// A new reference; NULL if the primitive has nothing to draw.
RgsDrawMesh *rgs_draw_primitive(const RgsDrawJob *job, const RgsMesh *mesh, uint32_t index,
                                RgsDrawShape shape);

// A new reference. RGS_NONE gives glTF's default material.
RgsDrawMaterial *rgs_draw_material(const RgsDrawJob *job, RgsId id);
