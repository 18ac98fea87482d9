// The parts of baking.
#pragma once

#include "document/channel.h"
#include "rig/bake.h"
#include "rig/mirror_private.h"
#include "rig/pose.h"
#include "rig/times.h"
#include "runtime/format.h"

// Up to this angle between keys, in degrees, the runtime follows a spherical path to 0.004°.
#define RGS_WIDEST_STEP 100.0F

typedef struct RgsBaker {
    const RgsDocument *document;
    RgsBakeOptions options;
    GPtrArray *warnings;
    RgsBody body;
    RgsPose *rest; // Its order is that of the joints.
    RgsSymmetry *symmetry;
    RgsLookMirror *looks;
    uint32_t *joints;       // By slot.
    float *reaches;         // By slot: how far, in metres, what a node carries may lie from it.
    GArray *values;         // RgsChannel
    uint32_t *first_values; // By slot: a node's values follow each other from here.
    RgsFileHeader header;
    uint32_t pose_rows;
    GByteArray *rows;
    GHashTable *row_places; // GBytes → one more than its index in `rows`.
    GByteArray *text;
    GHashTable *text_places;
} RgsBaker;

static inline void rgs_bytes_put(GByteArray *out, const void *data, size_t size)
{
    g_byte_array_append(out, data, (guint)size);
}

static inline void rgs_bytes_put_array(GByteArray *out, GArray *array)
{
    rgs_bytes_put(out, array->data, (size_t)array->len * g_array_get_element_size(array));
}

static inline void rgs_bytes_align(GByteArray *out)
{
    rgs_bytes_put(out, "\0\0", -out->len % 4);
}

static inline GArray *rgs_floats_new(void)
{
    return g_array_new(FALSE, TRUE, sizeof(float));
}

// Where the name is in the file's text. NULL is the empty name.
uint32_t rgs_baker_name(RgsBaker *baker, const char *name);

// The index of a row with these numbers, which is added if need be.
uint32_t rgs_baker_row(RgsBaker *baker, const float *row);

// Where among a pose's floats the first component of a node's translation, rotation or scale is.
uint32_t rgs_baker_place(const RgsBaker *baker, RgsId node, RgsProperty property);

// The same for a value; RGS_NO_INDEX if the rig has no such value.
uint32_t rgs_baker_value_place(const RgsBaker *baker, RgsChannel value);

// Each fills its share of the baker, of the header and of the rest pose.
void rgs_bake_list_joints(RgsBaker *baker);
void rgs_bake_list_values(RgsBaker *baker);

// Each appends its section of the file.
void rgs_bake_rules(const RgsBaker *baker, GByteArray *out);
void rgs_bake_joints(RgsBaker *baker, GByteArray *out);
void rgs_bake_values(RgsBaker *baker, GByteArray *out);
void rgs_bake_skins(RgsBaker *baker, GByteArray *out);
void rgs_bake_animation(RgsBaker *baker, const RgsClip *clip, GByteArray *out);
void rgs_bake_path(const RgsBaker *baker, const RgsClip *clip, RgsFileAnimation *file, GByteArray *out);
// `times` increase, and there are at least two. They are stored less `start`.
void rgs_bake_grid(const float *times, uint32_t count, float start, GByteArray *out);

bool rgs_times_are_even(const float *times, uint32_t count);

// A linear track that plays the same from `start` on, to `tolerance` in the property's units (degrees for a
// rotation). Its times increase: a jump is two keys at neighbouring floats.
RgsTrack rgs_track_flatten(const RgsTrack *track, float start, float tolerance);

// What lies `share` of the way between two of its values.
void rgs_track_mix(const RgsTrack *track, const float *from, const float *to, float share, float *value);

// A flattened track that changes. With a width of 1 it is stored as floats, and otherwise in 16 bits.
typedef struct RgsMovingTrack {
    RgsTrack keys;
    uint32_t place;
    float tolerance; // How far it may stray where keys are left out.
} RgsMovingTrack;

// Replaces `times` (float), whose ends enclose the track's, by the same with as many of its own as it needs.
void rgs_times_refine(GArray **times, const RgsMovingTrack *track);

// Whether it needs no key between those times.
bool rgs_track_is_straight(const RgsMovingTrack *track, float from, float to);

// Appends the ranges and the strips of `tracks` (RgsMovingTrack).
void rgs_bake_strips(const GArray *tracks, RgsFileAnimation *file, GByteArray *out);

// Tracks (const RgsMovingTrack *) that are stored at the same times.
typedef struct RgsTrackGroup {
    GArray *times;
    GPtrArray *tracks;
} RgsTrackGroup;

// An array of RgsTrackGroup *, which it owns.
GPtrArray *rgs_tracks_group(const GArray *tracks);
