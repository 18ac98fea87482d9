// The document as a draw list. Not thread-safe.
#pragma once

#include "render/draw_list.h"
#include "rig/pose.h"

// Decoded vertices and images, kept from frame to frame. It follows edits, undo and a change of document by
// itself.
typedef struct RgsDrawCache RgsDrawCache;

RgsDrawCache *rgs_draw_cache_new(void);
void rgs_draw_cache_free(RgsDrawCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsDrawCache, rgs_draw_cache_free)

// Adds the posed meshes of the shown scene; an item's owner is its node. `warnings` (char *, freed with
// g_free; may be NULL) gains a sentence for each image or mesh that cannot be shown, when it is first met.
// Frame the result with rgs_draw_list_bounds.
void rgs_draw_scene(RgsDrawList *list, RgsDrawCache *cache, const RgsDocument *document, const RgsPose *pose,
                    GPtrArray *warnings);

// The nodes (RgsId) of the shown scene, parents first; all nodes if there is no scene.
GArray *rgs_draw_scene_nodes(const RgsDocument *document);
