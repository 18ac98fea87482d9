// The steps of reading one character's skeleton.
#pragma once

#include "rig/tags.h"

typedef struct RgsCorrections {
    RgsTagSet added; // With all that they are part of.
    RgsTagSet removed;
} RgsCorrections;

RgsCorrections rgs_corrections_read(const RgsNode *node);

// Bones are named by their index. 0 stands for no bone, and is the parent of the topmost.
typedef struct RgsBone {
    RgsId node;
    uint32_t parent;
    uint32_t first_child;
    uint32_t next_sibling;
    uint32_t after;    // Its descendants are the bones between it and this one.
    uint32_t farthest; // The child through which it reaches farthest.
    uint32_t tip;      // The last bone on that way, or 0 if it has no child.
    uint32_t depth;    // The number of bones on that way, itself included.
    float reach;       // That way's length.
    vec3s place;       // In the bind pose, in world space.
    RgsSide side;
    RgsTagSet stored;
    RgsTagSet hints;       // Those of its name, or its stored tags.
    RgsTagSet hints_below; // Of it and its descendants.
    RgsTagSet tags;
} RgsBone;

typedef struct RgsAnatomy {
    const RgsDocument *document;
    const RgsTags *tags;
    RgsCharacter *character;
    RgsBone *bones; // Each followed by its descendants.
    uint32_t count;
    float size;
    uint32_t hips;
    GArray *trunk; // uint32_t: the bones in the middle, from the hips through the head.
    // Places in `trunk`: where the legs and the arms hang, and the head, which is `trunk->len` if there is
    // none.
    uint32_t pelvis;
    uint32_t chest;
    uint32_t head;
} RgsAnatomy;

// Fills in the character, and the inferred tags of its joints.
void rgs_anatomy_read(RgsTags *tags, const RgsDocument *document, RgsCharacter *character);

// The steps, in order.
void rgs_anatomy_trace_trunk(RgsAnatomy *anatomy);
void rgs_anatomy_find_limbs(RgsAnatomy *anatomy);
void rgs_anatomy_tag_trunk(RgsAnatomy *anatomy);
void rgs_anatomy_find_facing(RgsAnatomy *anatomy);
void rgs_anatomy_tag_face(const RgsAnatomy *anatomy);

// Tags the limb that starts at `top`, and adds it to the character if it has two bones to bend.
void rgs_anatomy_read_limb(const RgsAnatomy *anatomy, uint32_t top, RgsTag kind);

// Tags all that lies past the wrist `end`, and lists the fingers.
void rgs_anatomy_read_hand(const RgsAnatomy *anatomy, uint32_t end, GPtrArray *fingers);

// Gives a bone and its descendants more tags.
void rgs_anatomy_tag_below(const RgsAnatomy *anatomy, uint32_t top, RgsTagSet set);

static inline uint32_t rgs_bones_at(const GArray *bones, uint32_t index)
{
    return g_array_index(bones, uint32_t, index);
}

static inline float rgs_bone_distance(const RgsAnatomy *anatomy, uint32_t from, uint32_t to)
{
    return glms_vec3_distance(anatomy->bones[from].place, anatomy->bones[to].place);
}

// The last bone on the way that reaches farthest.
uint32_t rgs_bone_tip(const RgsAnatomy *anatomy, uint32_t bone);
