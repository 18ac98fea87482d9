// A library item: a pose or a clip, by the names of nodes and channels. docs/library.md has the format.
#pragma once

#include "document/clip.h"
#include "document/curve.h"
#include "document/transform.h"

enum {
    RGS_ITEM_VERSION = 1,
    RGS_LARGEST_ITEM = 64 << 20, // Bytes.
    RGS_MOST_ITEM_NODES = 10000,
    RGS_MOST_ITEM_CHANNELS = 2000, // Of one node.
    RGS_LONGEST_ITEM = 86400,      // Seconds.
};

typedef enum RgsItemKind {
    RGS_ITEM_POSE,
    RGS_ITEM_CLIP,
} RgsItemKind;

// "pose" and "clip".
extern const char *const rgs_item_kind_names[];

typedef struct RgsItemChannel {
    char *name;
    float value;  // Throughout, if it has no keys.
    GArray *keys; // A curve within the item's length, or NULL.
} RgsItemChannel;

typedef struct RgsItemNode {
    char *name; // With no namespace.
    RgsRotationOrder order;
    GArray *channels; // RgsItemChannel
} RgsItemNode;

// A node of the skeleton that an item came from. The strings but the name are interned.
typedef struct RgsItemJoint {
    char *name;
    uint32_t parent; // One more than the place of an earlier one, or 0.
    RgsTransform stance;
    const char *kind; // "joint", "tip", or "node" for what stands above the joints.
    const char *part; // What it is to retargeting, or "".
    uint32_t limb;
    uint32_t finger;
} RgsItemJoint;

typedef struct RgsItem {
    RgsItemKind kind;
    bool is_partial;  // It was stored from a selection.
    char *prefix;     // What the rig's joints' names start with, such as "mixamorig_"; or "".
    float length;     // Of a clip, in seconds.
    float frame_rate; // Or 0.
    GArray *nodes;    // RgsItemNode
    GArray *events;   // RgsClipEvent
    // What retargeting needs. Without joints, an item goes by names alone.
    GArray *joints;         // RgsItemJoint
    bool is_bound;          // Their stance is a skin's bind pose.
    struct RgsItem *driven; // If it holds controls, its nodes are the joints as those drive them. Else NULL.
} RgsItem;

RgsItem *rgs_item_new(RgsItemKind kind, const char *prefix);
void rgs_item_free(RgsItem *item);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsItem, rgs_item_free)

// The result holds until the next is added.
RgsItemNode *rgs_item_add_node(RgsItem *item, const char *name, RgsRotationOrder order);

// Takes `keys` over.
void rgs_item_add_channel(RgsItemNode *node, const char *name, float value, GArray *keys);

static inline const RgsItemJoint *rgs_item_joint(const RgsItem *item, uint32_t index)
{
    return &g_array_index(item->joints, RgsItemJoint, index);
}

static inline const RgsItemNode *rgs_item_node(const RgsItem *item, uint32_t index)
{
    return &g_array_index(item->nodes, RgsItemNode, index);
}

static inline const RgsItemChannel *rgs_item_channel(const RgsItemNode *node, uint32_t index)
{
    return &g_array_index(node->channels, RgsItemChannel, index);
}

// As a file holds it, with a line for each channel; or else all on one line.
char *rgs_item_text(const RgsItem *item, bool is_one_line);

// NULL on an error.
RgsItem *rgs_item_parse(const char *text, size_t length, GError **error);

// The same; the message starts with the path.
RgsItem *rgs_item_read(const char *path, GError **error);
