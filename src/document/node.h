// Nodes, scenes and skins: the hierarchy.
#pragma once

#include "document/document.h"
#include "document/track.h"
#include "document/transform.h"
#include "document/value.h"

enum {
    RGS_MOST_CUSTOMS = 1000
};

// A channel that a user added.
typedef struct RgsCustom {
    RgsProperty property;
    RgsValueRange range;
    float value;
} RgsCustom;

typedef struct RgsChannelFlags {
    RgsProperty property;
    uint32_t component;
    bool is_locked;
    bool is_hidden;
} RgsChannelFlags;

// Of a loaded character; see document/namespace.h. Each is interned, or NULL.
typedef struct RgsLoaded {
    const char *key; // On each node that its source gave: what it is known by there.
    // On its holder.
    const char *character;
    const char *source; // An absolute path.
    const char *notes;  // See rgs_gltf_notes.
} RgsLoaded;

typedef struct RgsControl RgsControl;
typedef struct RgsType RgsType;

typedef struct RgsNode {
    RgsObject object;
    RgsId parent;     // Changed, with `children`, only by rgs_node_set_parent.
    GArray *children; // RgsId
    RgsTransform rest;
    // The angles as they were typed, in degrees. While `has_euler` is set they give `rest.rotation`.
    vec3s euler;
    bool has_euler;
    RgsRotationOrder order;
    bool visible; // Its own switch; a hidden parent hides it too.
    RgsId mesh;
    RgsId skin;
    GArray *weights; // float: the rest weight of each of the mesh's morph targets.
    GArray
        *instances;  // mat4s: the mesh is drawn once at each, in the node's space. Empty for one plain draw.
    GArray *customs; // RgsCustom
    GArray *flags;   // RgsChannelFlags, for the channels that have any.
    // Interned, or NULL; see document/labels.h.
    const char *tags; // A list of corrections to its inferred tags: "isArm" adds one, "!isArm" removes it.
    const char *pair; // Two nodes with the same are mirror partners.
    const char *sets; // A list of the selection sets that it is in.
    RgsLoaded loaded;
    const RgsControl *control; // NULL unless it is one; see document/control.h.
    // See document/placable.h.
    json_t *placable;    // Its `extras.placable`, which is replaced and never changed. NULL unless it is one.
    const RgsType *type; // NULL also if its type is unknown.
    // Only in a fork that is being saved: what controls make of `rest`, which is what engines get.
    bool is_driven;
    RgsTransform driven;
} RgsNode;

typedef struct RgsScene {
    RgsObject object;
    GArray *roots; // RgsId
} RgsScene;

typedef struct RgsSkin {
    RgsObject object;
    GArray *joints;        // RgsId
    GBytes *inverse_binds; // At least one mat4s a joint, or NULL for identities.
    RgsId skeleton;
} RgsSkin;

RGS_DECLARE_KIND(RgsNode, node, RGS_KIND_NODE)
RGS_DECLARE_KIND(RgsScene, scene, RGS_KIND_SCENE)
RGS_DECLARE_KIND(RgsSkin, skin, RGS_KIND_SKIN)

// A new node as the last child of `parent`; with no parent, a root of the shown scene, which is made if need
// be.
RgsNode *rgs_node_create(RgsDocument *document, const char *name, RgsId parent);

// Makes `node` the last child of `parent`, or a root of the shown scene. Its local transform stays.
void rgs_node_set_parent(RgsDocument *document, RgsId node, RgsId parent);

// The same for many (RgsId), in time that grows only with their number and that of their siblings.
void rgs_nodes_set_parent(RgsDocument *document, const GArray *nodes, RgsId parent);

// A new node that takes the place of `child`, under its parent or in every scene, and has it as its only
// child.
RgsNode *rgs_node_insert_above(RgsDocument *document, const char *name, RgsId child);

// Also true for the node itself.
bool rgs_node_is_under(const RgsDocument *document, RgsId node, RgsId ancestor);

// Sets the rest transform, and keeps typed Euler angles as near as they can stay.
void rgs_node_set_rest(RgsNode *node, const RgsTransform *rest);

// The rest rotation in degrees: as typed, or else the smallest angles that give it.
vec3s rgs_node_euler(const RgsNode *node);

// NULL if the node has no such custom channel.
const RgsCustom *rgs_node_custom(const RgsNode *node, RgsProperty property);

// Every node, each followed by its descendants. Free with g_array_unref.
GArray *rgs_nodes_in_order(const RgsDocument *document);

// `root` and its descendants, in the same order.
GArray *rgs_nodes_under(const RgsDocument *document, RgsId root);

mat4s rgs_skin_inverse_bind(const RgsSkin *skin, uint32_t joint);

void rgs_skin_append_joint(RgsSkin *skin, RgsId joint, mat4s inverse_bind);
