// What the parts of formats/copy.h share.
#pragma once

#include "document/accessor.h"
#include "document/track.h"
#include "formats/copy.h"

struct RgsCopy {
    RgsDocument *to;
    const RgsDocument *from;
    GPtrArray *warnings;
    GHashTable *copies;   // RgsId in `from` to RgsId in `to`.
    GHashTable *prints;   // RgsId in `to` to its fingerprint.
    GHashTable *held;     // The fingerprint of what `to` held at the start, to its RgsId.
    GHashTable *animated; // The materials (RgsId) of `from` that its clips animate, once nodes are copied.
    // The GBytes of `to`, by content: one set for the values of each property, since an accessor has a type.
    GHashTable *values[RGS_PROPERTY_CUSTOM + 1];
    GHashTable *times;
    GHashTable *matrices;
    bool met_undecoded;
};

// Fills `held`.
void rgs_copy_survey_looks(RgsCopy *copy);

// Makes the source of an object that was taken from `from` hold in `to`, copying what it refers to.
void rgs_copy_source(RgsCopy *copy, RgsObject *object);

// Puts what `replace` gives in place of each such object's index in `json`, which may be NULL.
void rgs_copy_replace_looks(RgsCopy *copy, json_t *json, RgsKind owner,
                            json_t *(*replace)(RgsCopy *copy, RgsId id));

// The elements alone, `stride` bytes apart; NULL if they are all zeros.
GBytes *rgs_copy_repack(const RgsAccessor *accessor, uint32_t stride);
