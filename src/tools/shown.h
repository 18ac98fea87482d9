// Which channels' keys the timeline and the graph editor show. Asking never changes the document.
#pragma once

#include "document/channel.h"
#include "tools/session.h"

typedef enum RgsKeyView {
    RGS_VIEW_TIMELINE, // With nothing selected it shows every node.
    RGS_VIEW_GRAPH,
} RgsKeyView;

typedef struct RgsShownCurve {
    RgsChannel channel;
    const GArray *keys; // RgsKey, at least one. They hold until the document changes, by a preview too.
    bool is_locked;     // Its keys cannot be selected.
} RgsShownCurve;

// What changes the answer.
#define RGS_CHANGED_SHOWN                                                                                    \
    (RGS_CHANGED_CONTENT | RGS_CHANGED_PREVIEW | RGS_CHANGED_CLIP | RGS_CHANGED_SELECTION |                  \
     RGS_CHANGED_HIGHLIGHTS | RGS_CHANGED_TOGGLES)

static inline const RgsShownCurve *rgs_shown_at(const GArray *curves, uint32_t index)
{
    return &g_array_index(curves, RgsShownCurve, index);
}

// The curves (RgsShownCurve) that the selected nodes have in the open clip, in the outliner's order, without
// hidden channels. While the view's sync toggle is on and the lead has highlighted rows, only those rows.
GArray *rgs_shown_curves(const RgsSession *session, RgsKeyView view);
