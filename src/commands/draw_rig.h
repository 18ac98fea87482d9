// Bones and the root's path, for a draw list.
#pragma once

#include "render/draw_list.h"
#include "rig/pose.h"

// Adds the skeleton, seen through meshes: the joints of all skins, or every node if there is no skin. Callers
// show it unasked when rgs_draw_scene added no item. `selected` (RgsId, the lead last) may be NULL.
// A bone's owner is the joint that turns it.
void rgs_draw_bones(RgsDrawList *list, const RgsDocument *document, const RgsPose *pose,
                    const GArray *selected);

// In pixels. Nothing else that can be picked is drawn as wide, which lets controls be picked first.
#define RGS_CONTROL_LINE_WIDTH 2.1F

// Adds the controls among `nodes` (RgsId), seen through meshes, but for those that have no say and are not
// selected.
void rgs_draw_controls(RgsDrawList *list, const RgsDocument *document, const RgsPose *pose,
                       const GArray *nodes, const GArray *selected);

// The colour (sRGB) of what is selected.
vec3s rgs_selected_color(bool is_lead);

// The level direction, of unit length, to which a motion since rest has turned `front`. `before` if it has
// none.
vec3s rgs_heading_of(mat4s since_rest, vec3s front, vec3s before);

// A level arrowhead, whose tip is `ahead` of `place`.
void rgs_draw_arrow(RgsDrawList *list, vec3s place, vec3s ahead, vec4s color, RgsDrawDepth depth);

// Where a clip takes the character. Making one samples the whole clip, so keep it while it holds.
typedef struct RgsRootPath RgsRootPath;

// NULL if the clip is RGS_NONE or moves no body. Of several characters, it follows that of `lead`, if any.
RgsRootPath *rgs_root_path_new(const RgsDocument *document, RgsId clip, RgsId lead);
void rgs_root_path_free(RgsRootPath *path);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsRootPath, rgs_root_path_free)

// False once an edit has moved the hips or anything above them. `path` may be NULL, which never holds.
bool rgs_root_path_holds(const RgsRootPath *path, const RgsDocument *document, RgsId clip);

// Adds the path, with an arrow at the place and heading of `time` (seconds). `path` may be NULL.
void rgs_draw_root_path(RgsDrawList *list, const RgsRootPath *path, float time);
