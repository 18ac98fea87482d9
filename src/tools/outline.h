// The hierarchy as the outliner lists it: which nodes are folded, the filter, and what a click selects.
#pragma once

#include "tools/session.h"

typedef enum RgsNodeKind {
    RGS_NODE_EMPTY,
    RGS_NODE_MESH,
    RGS_NODE_JOINT,
} RgsNodeKind;

typedef struct RgsOutlineRow {
    RgsId node;
    uint32_t depth;
    RgsNodeKind kind;
    bool can_fold;
    bool is_folded;
    bool is_selected;
    bool holds_selected; // Something under it is selected.
} RgsOutlineRow;

typedef struct RgsOutline RgsOutline;

// It follows the session, and unfolds whatever is above a new selection.
RgsOutline *rgs_outline_new(RgsSession *session);
void rgs_outline_free(RgsOutline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsOutline, rgs_outline_free)

// The rows (RgsOutlineRow), worked out when first needed. They hold until the session or the outline changes.
const GArray *rgs_outline_rows(RgsOutline *outline);

// -1 if the node is not listed.
int rgs_outline_find(RgsOutline *outline, RgsId node);

// Lists, flat, just the nodes whose names hold every word of `text`, in any case. No words list the tree.
void rgs_outline_set_filter(RgsOutline *outline, const char *text);

// Folds or unfolds the row's node; with `whole_branch`, all under it too.
void rgs_outline_toggle_fold(RgsOutline *outline, uint32_t row, bool whole_branch);

// A click selects the row, Shift adds those from the lead to it, and Ctrl toggles it. A plain click past the
// last row selects nothing.
void rgs_outline_click(RgsOutline *outline, uint32_t row, bool shift, bool control);

// Selects the rows from one to the other, as a drag does. The last becomes the lead.
void rgs_outline_select_range(RgsOutline *outline, uint32_t from, uint32_t to);

// Selects the row `count` below the lead's, stopping at the ends.
void rgs_outline_step(RgsOutline *outline, int count);
void rgs_outline_select_listed(RgsOutline *outline);
