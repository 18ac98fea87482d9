// Which node is a character's hips and which its root, told from the shape of the hierarchy and from what
// the clips move. Names only break ties.
#pragma once

#include "document/clip.h"
#include "document/node.h"

typedef struct RgsBody {
    RgsId hips; // RGS_NONE if the document has no skin and no clip keys a node's transform.
    RgsId root; // The joint above the hips that is there to carry travel, or RGS_NONE.
    RgsId top;  // The highest node over the hips, themselves included, that is a joint or moves.
    float size; // The skeleton's largest extent at rest, in metres; never 0.
} RgsBody;

// The largest character in the document, or else the one whose hips are `hips`. The answer is the same for
// every clip, and costs one pass over all nodes and tracks: keep it while the document is unchanged.
RgsBody rgs_body_find(const RgsDocument *document, RgsId hips);

// The body of each of `skeletons`, which are arrays of joints (RgsId), parents first. Free with g_free.
RgsBody *rgs_bodies_find(const RgsDocument *document, const GPtrArray *skeletons);

// The node whose path is the clip's travel: the root if the clip moves or turns it, unless it stays on the
// spot while the hips leave; else the hips.
RgsId rgs_body_carrier(const RgsDocument *document, const RgsBody *body, const RgsClip *clip);
