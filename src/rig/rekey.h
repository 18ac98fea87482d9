// Collects values in order of time, and then lays them into a clip's curves.
#pragma once

#include "document/channel.h"
#include "rig/drive.h"

typedef struct RgsRekey {
    RgsDocument *document;
    RgsId clip;
    GArray *channels;  // RgsChannel
    GPtrArray *curves; // One for each.
} RgsRekey;

RgsRekey rgs_rekey_start(RgsDocument *document, RgsId clip);
void rgs_rekey_clear(RgsRekey *rekey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RgsRekey, rgs_rekey_clear)

// Each value of `values` (RgsChannelValue). A rotation has all three angles, and they are wound to follow the
// last.
void rgs_rekey_add(RgsRekey *rekey, float time, const GArray *values);

// The keys of `node` from the first time to the last are replaced. The old motion is held up to `before`
// seconds ahead of them, and again from `after` seconds past them; 0 holds nothing. With `jumps`, it does not
// fade back.
void rgs_rekey_write(const RgsRekey *rekey, RgsChannel channel, float before, float after, bool jumps);

// Puts a translation or a rotation into `values`. The angles are those nearest to the clip's at that time.
void rgs_values_put_translation(GArray *values, RgsId node, vec3s translation);
void rgs_values_put_rotation(GArray *values, const RgsDocument *document, RgsId clip, float time, RgsId node,
                             versors rotation);

// The length of the clip's frames, in seconds.
float rgs_clip_frame_length(const RgsClip *clip);

// The ends of `span`, those of `times` (float) between them, and enough more that no gap is much over `step`.
GArray *rgs_times_fill(GArray *times, RgsTimeRange span, float step);
