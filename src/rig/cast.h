// The characters of a scene: those that were loaded (document/namespace.h), and the file's own.
#pragma once

#include "document/clip.h"
#include "document/node.h"

typedef struct RgsActor {
    char *name;
    RgsId holder;  // RGS_NONE for one of the file's own.
    GArray *roots; // RgsId: its topmost nodes, below the holder.
} RgsActor;

// It fits the nodes that the document had when it was made.
typedef struct RgsCast {
    GPtrArray *actors;        // RgsActor, in the order of the hierarchy.
    const RgsActor **by_slot; // Holders too; NULL for a node of no character.
} RgsCast;

RgsCast *rgs_cast_new(const RgsDocument *document);
void rgs_cast_free(RgsCast *cast);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsCast, rgs_cast_free)

// Whether any character was loaded. Much quicker than making a cast.
bool rgs_cast_has_loaded(const RgsDocument *document);

// By name, with or without a colon at its end; NULL means the only one. The error lists those there are.
const RgsActor *rgs_cast_find(const RgsCast *cast, const char *name, GError **error);

static inline const RgsActor *rgs_cast_of_node(const RgsCast *cast, RgsId node)
{
    return rgs_id_kind(node) == RGS_KIND_NODE ? cast->by_slot[rgs_id_slot(node)] : NULL;
}

// The one character that the clip keys or, if it keys none or several, whose namespace it is in.
// NULL for a shot.
const RgsActor *rgs_cast_of_clip(const RgsCast *cast, const RgsClip *clip);

// Whether the clip keys the character itself, and not just its holder.
bool rgs_cast_is_keyed(const RgsCast *cast, const RgsActor *actor, const RgsClip *clip);

// The clips (RgsId) that rgs_cast_of_clip gives to the character.
GArray *rgs_cast_clips(const RgsCast *cast, const RgsDocument *document, const RgsActor *actor);

// The place, among the parts of `shot`, of the character's; -1 if it has none, or that is no shot.
int rgs_cast_part(const RgsCast *cast, const RgsDocument *document, const RgsActor *actor, RgsId shot);

// RGS_NONE if it has no skeleton.
RgsId rgs_cast_hips(const RgsCast *cast, const RgsDocument *document, const RgsActor *actor);

// In a scene with loaded characters, the hips of one that the clip keys: that of the node `lead`, or else the
// first. Otherwise RGS_NONE.
RgsId rgs_cast_hips_in_clip(const RgsDocument *document, RgsId clip, RgsId lead);
