// Bringing characters into a scene and out of it. Those that change the document need an open transaction,
// which an error must roll back. `warnings` (char *, may be NULL) names all that cannot go along.
#pragma once

#include "rig/cast.h"

// Whether `name` can be a new character's, and one like `wanted` that can.
bool rgs_actor_check_name(const RgsDocument *document, const char *name, GError **error);
char *rgs_actor_unused_name(const RgsDocument *document, const char *wanted);

// A model to load from.
typedef struct RgsActorSource {
    const RgsDocument *document;
    const char *path; // Absolute.
    bool with_clips;
} RgsActorSource;

// Copies the source's shown scene under a new holder, which it gives; RGS_NONE on an error.
RgsId rgs_actor_load(RgsDocument *document, const char *name, RgsActorSource source, GPtrArray *warnings,
                     GError **error);

// Puts the source's nodes in place of those that came from it before. Keys, added nodes, tags and custom
// channels go over to them, and the clips that the scene lacks are added.
bool rgs_actor_reload(RgsDocument *document, RgsId holder, RgsActorSource source, GPtrArray *warnings,
                      GError **error);

// One of the file's own gets a holder and a namespace by this. Gives the holder.
RgsId rgs_actor_rename(RgsDocument *document, const RgsCast *cast, const RgsActor *actor, const char *name);

// With its clips.
bool rgs_actor_remove(RgsDocument *document, const RgsCast *cast, const RgsActor *actor, GError **error);

// A new document with the character alone and its part of `clips` (RgsId), in that order, without its
// namespace, holder and controls. `node` may be NULL, or a node that is exchanged for its copy.
RgsDocument *rgs_actor_extract(const RgsDocument *document, const RgsActor *actor, const GArray *clips,
                               RgsId *node, GPtrArray *warnings, GError **error);
