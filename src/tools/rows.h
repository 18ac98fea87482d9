// The rows of the channel box: one for each channel of the lead object that is not hidden. A row stands for
// the channel of that name and type on every selected object.
#pragma once

#include "tools/values.h"

#define RGS_LOCKED_NOTICE "Locked channels cannot change; right-click them and choose Unlock"

typedef struct RgsRow {
    RgsChannel channel; // The lead's, like all that follows.
    RgsChannelInfo info;
    float value;
    RgsChannelState state;
    bool is_mixed; // Another selected object has another value.
    bool is_highlighted;
} RgsRow;

// One object's channel in a row.
typedef struct RgsCell {
    uint32_t row; // Its index.
    RgsChannel channel;
    float value;
} RgsCell;

static inline const RgsRow *rgs_rows_at(const GArray *rows, uint32_t index)
{
    return &g_array_index(rows, RgsRow, index);
}

// All rows (RgsRow), as they show now.
GArray *rgs_rows_new(const RgsSession *session);

// The highlighted rows, or else all. `is_mixed` is not worked out.
GArray *rgs_rows_chosen(const RgsSession *session);

// The rows that an edit in the row called `name` changes: that one, or all highlighted ones if it is among
// them or NULL. Locked ones are left out, and `is_mixed` is not worked out.
GArray *rgs_rows_to_edit(const RgsSession *session, const char *name);

// -1 if there is no such row.
int rgs_rows_find(const GArray *rows, const char *name);

// The cells (RgsCell) of the rows, object by object.
GArray *rgs_rows_cells(const RgsSession *session, const GArray *rows);

// What a cell becomes when its row is given `value`. With the Relative toggle on, a number keeps its
// difference from the lead's.
float rgs_cell_follow(const RgsSession *session, const RgsRow *row, const RgsCell *cell, float value);

// Highlights the rows from `first` to `last`, in either order; with `keeps_others`, beside those that are.
void rgs_rows_highlight(RgsSession *session, const GArray *rows, uint32_t first, uint32_t last,
                        bool keeps_others);
void rgs_rows_toggle_highlight(RgsSession *session, const char *name);

// The value as a field shows it: a number is rounded, but to zero only if it is too small to matter.
char *rgs_row_text(const RgsRow *row);

// "Translate X", or "3 Channels", after `verb`: the label of an undo step.
char *rgs_rows_label(const GArray *rows, const char *verb);
