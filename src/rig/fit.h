// A library item fitted to one character: which channels take its values, and what found no place.
#pragma once

#include "document/channel.h"
#include "rig/capture.h"
#include "rig/retarget.h"

typedef struct RgsFitted {
    RgsChannel channel;
    float value;
    GArray *keys; // As in the item, or NULL.
} RgsFitted;

// It holds while the document's nodes and their channels stay.
typedef struct RgsFit {
    const RgsItem *item; // Must outlive it.
    uint32_t character;
    GArray *channels;     // RgsFitted, in the order of rgs_channel_compare.
    GPtrArray *unmatched; // char *: "tail" for a node, "hand.grip" for a channel.
    char *mapping;        // The text of the mapping by which it was retargeted; NULL if it went by names.
    bool is_mirrored;
    bool is_partial; // The item is, or it was narrowed.
} RgsFit;

typedef struct RgsFitOptions {
    bool is_by_name;                   // Never retarget.
    const RgsMappingFile *corrections; // Or NULL.
} RgsFitOptions;

// With no character it takes the one that fits. No match at all, or two characters that fit, is an error. An
// item that knows its skeleton is retargeted onto any other.
RgsFit *rgs_fit_new(const RgsDocument *document, const RgsTags *tags, const RgsItem *item, RgsSubject subject,
                    RgsFitOptions options, GError **error);
void rgs_fit_free(RgsFit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsFit, rgs_fit_free)

// An array that owns the keys of its RgsFitted.
GArray *rgs_fitted_new(void);

static inline RgsFitted *rgs_fit_at(const RgsFit *fit, uint32_t index)
{
    return &g_array_index(fit->channels, RgsFitted, index);
}

// Whether the channels from `index` on are all three angles of one node.
bool rgs_fit_has_rotation(const RgsFit *fit, uint32_t index);

// RgsId
GArray *rgs_fit_nodes(const RgsFit *fit);

// Gives the values to the mirror partners. A pose reads what it lacks from `clip` at `time`. A clip item
// needs an open transaction and a `clip` to work in, which it leaves as it was.
bool rgs_fit_mirror(RgsFit *fit, RgsDocument *document, const RgsTags *tags, RgsId clip, float time,
                    GError **error);

// Leaves out locked channels, and all nodes but the subject's. If nothing is left, that is an error.
bool rgs_fit_narrow(RgsFit *fit, const RgsDocument *document, const RgsTags *tags, RgsSubject subject,
                    GError **error);

// "2 did not match: tail, hand.grip", with at most `most` names; NULL if all did.
char *rgs_fit_unmatched_text(const RgsFit *fit, uint32_t most);

// The values (RgsChannelValue, sorted) a `share` of the way, from 0 to 1, to a pose. They start from `clip`
// at `time`, with `unkeyed` (sorted, or NULL) laid over it. Rotations take the shortest arc; switches change
// half way.
GArray *rgs_fit_blend_pose(const RgsFit *fit, const RgsDocument *document, RgsId clip, float time,
                           const GArray *unkeyed, float share);

typedef enum RgsPasteMode {
    RGS_PASTE_REPLACE, // The keys that were in that stretch go.
    RGS_PASTE_INSERT,  // They move later, with all after them.
    RGS_PASTE_MERGE,   // They stay, but where a new key lands.
} RgsPasteMode;

// "replace" and so on, ended by NULL.
extern const char *const rgs_paste_mode_names[];

// Lays a clip item into `clip` from `time` on, in an open transaction.
void rgs_fit_paste_clip(const RgsFit *fit, RgsDocument *document, RgsId clip, float time, RgsPasteMode mode,
                        float share);
