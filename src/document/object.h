// What every object of a document has, and the ids that name them.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef enum RgsKind {
    RGS_KIND_NODE,
    RGS_KIND_SCENE,
    RGS_KIND_MESH,
    RGS_KIND_SKIN,
    RGS_KIND_CLIP,
    RGS_KIND_MATERIAL,
    RGS_KIND_TEXTURE,
    RGS_KIND_IMAGE,
    RGS_KIND_ACCESSOR,
    RGS_KIND_COUNT,
} RgsKind;

// An object's kind and slot. Slots count up from 0 within a kind, so they can index a plain array; a deleted
// object leaves its slot empty.
typedef uint32_t RgsId;

#define RGS_NONE ((RgsId)0)

enum {
    RGS_SLOT_BITS = 28
};

static inline RgsId rgs_id_make(RgsKind kind, uint32_t slot)
{
    return ((uint32_t)kind + 1) << RGS_SLOT_BITS | slot;
}

// RGS_KIND_COUNT for RGS_NONE.
static inline RgsKind rgs_id_kind(RgsId id)
{
    return id == RGS_NONE ? RGS_KIND_COUNT : (RgsKind)((id >> RGS_SLOT_BITS) - 1);
}

static inline uint32_t rgs_id_slot(RgsId id)
{
    return id & ((1U << RGS_SLOT_BITS) - 1);
}

// The first member of every object. An object is counted, and never changes once its transaction has ended:
// an edit puts a copy in its slot. So the same pointer means the same content, which caches can rely on for
// as long as they hold a reference.
typedef struct RgsObject {
    RgsId id;
    char *name;           // NULL if it has none.
    json_t *source;       // What the file said of it, or NULL. Only `formats` reads this.
    uint64_t transaction; // The one that made this copy.
} RgsObject;

// "node", "clip" and so on, for messages.
const char *rgs_kind_name(RgsKind kind);

const RgsObject *rgs_object_ref(const RgsObject *object);

// Takes any object, or NULL. Safe on any thread.
void rgs_object_unref(const void *object);

// For an object fresh from rgs_document_edit, with no name looked up since. NULL removes the name.
void rgs_object_set_name(RgsObject *object, const char *name);

// Arrays of RgsId.
GArray *rgs_ids_new(void);
// The position of `id`, or -1.
int rgs_ids_find(const GArray *ids, RgsId id);

static inline RgsId rgs_ids_at(const GArray *ids, uint32_t index)
{
    return g_array_index(ids, RgsId, index);
}
