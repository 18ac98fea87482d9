// What each node of each character is. Tags are inferred from symmetry and structure, guided by names, and
// then corrected by what the nodes store (document/labels.h). docs/tags.md lists them.
#pragma once

#include "rig/body.h"
#include "rig/symmetry.h"
#include "rig/tag_rules.h"

// An arm or a leg. A quadruped's front legs are its arms.
typedef struct RgsLimb {
    RgsTag kind; // RGS_TAG_ARM or RGS_TAG_LEG.
    RgsSide side;
    GArray *chain; // RgsId: each the child of the one before, from a collar bone or the like to `end`.
    // What two-bone IK turns and places. All are in `chain`, where twist joints may lie between them.
    RgsId upper;
    RgsId middle;
    RgsId end;          // The wrist or ankle. Where the limb has only two joints, a plain node at their tip.
    RgsId loose_end;    // A foot or hand that is not parented to its limb, or RGS_NONE.
    RgsId toe;          // The joint after a leg's `end`, or RGS_NONE.
    GPtrArray *fingers; // GArray of RgsId, each from its base to its tip. The thumb is first, then the index.
} RgsLimb;

// Skins that share or nest their joints, or a symmetric animated hierarchy with no skin. What it lacks is
// RGS_NONE or empty.
typedef struct RgsCharacter {
    char
        *name; // Its joints' namespace ("hero" for `hero:Hips`), else the name of the top node over it alone.
    uint32_t rig; // In the symmetry, or RGS_NO_RIG if it has none.
    RgsBody body; // Its hips, root and size.
    RgsId head;
    GArray *joints; // RgsId, parents first.
    GArray *spine;  // RgsId, upwards: from above the hips to the chest.
    GArray *neck;   // RgsId, from there to below the head.
    GArray *limbs;  // RgsLimb: arms, then legs; left before right.
    // In world space at rest, of unit length and square to each other.
    vec3s facing;
    vec3s up;
    vec3s left;
} RgsCharacter;

#define RGS_NO_CHARACTER UINT32_MAX

typedef struct RgsNodeTags {
    uint32_t character; // Also for its meshes, props and controls; else RGS_NO_CHARACTER.
    RgsTagSet set;
    RgsTagSet inferred;   // As it would be without the node's own corrections.
    const char *invented; // A list, as in document/labels.h.
    RgsId partner;        // Itself in the middle; RGS_NONE if it has none.
} RgsNodeTags;

// It fits the nodes, skins and keyed joints that the document had when it was made. Making one costs about as
// much as finding the symmetry: keep it while the document is unchanged.
typedef struct RgsTags {
    RgsSymmetry *symmetry;
    RgsTagRules *rules;
    GArray *characters; // RgsCharacter, in the order of the hierarchy.
    GArray *order;      // RgsId: every node, parents first.
    RgsNodeTags *nodes; // By slot.
} RgsTags;

RgsTags *rgs_tags_new(const RgsDocument *document);
void rgs_tags_free(RgsTags *tags);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsTags, rgs_tags_free)

static inline const RgsNodeTags *rgs_tags_of(const RgsTags *tags, RgsId node)
{
    return &tags->nodes[rgs_id_slot(node)];
}

// Whether it has all of `set`, such as RGS_TAGS(ARM) | RGS_TAGS(LEFT).
static inline bool rgs_tags_have(const RgsTags *tags, RgsId node, RgsTagSet set)
{
    return (rgs_tags_of(tags, node)->set & set) == set;
}

static inline const RgsCharacter *rgs_tags_character(const RgsTags *tags, uint32_t index)
{
    return &g_array_index(tags->characters, RgsCharacter, index);
}

static inline const RgsLimb *rgs_character_limb(const RgsCharacter *character, uint32_t index)
{
    return &g_array_index(character->limbs, RgsLimb, index);
}

// By name, with or without a colon at its end. RGS_NO_CHARACTER, with an error that lists those there are.
uint32_t rgs_tags_find_character(const RgsTags *tags, const char *name, GError **error);

RgsSide rgs_tags_side(const RgsTags *tags, RgsId node);

// The side of any node that has a partner, such as a prop, by where it is.
RgsSide rgs_tags_paired_side(const RgsTags *tags, RgsId node);

static inline RgsTagSet rgs_side_tag(RgsSide side)
{
    return side == RGS_SIDE_LEFT    ? RGS_TAGS(LEFT)
           : side == RGS_SIDE_RIGHT ? RGS_TAGS(RIGHT)
                                    : RGS_TAGS(CENTER);
}

static inline RgsSide rgs_side_opposite(RgsSide side)
{
    return side == RGS_SIDE_CENTRE ? side : side == RGS_SIDE_LEFT ? RGS_SIDE_RIGHT : RGS_SIDE_LEFT;
}

// All of a node's tags by name, interned: the known ones, then the invented.
GPtrArray *rgs_tags_names(const RgsTags *tags, RgsId node);

// Stores that the node has a tag, or lacks it, and drops the corrections that say otherwise. Needs an open
// transaction, and a name that rgs_tag_check_name accepts.
void rgs_tag_store(RgsDocument *document, RgsId node, const char *name, bool has);
