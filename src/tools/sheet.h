// The dope sheet without its widget: its rows, and where they and their keys lie. It follows the session.
// Positions are pixels from its top left corner.
#pragma once

#include "tools/key_marks.h"

// From the top: frame numbers, the bar that spans the selected keys, the row of all keys, and the rows that
// scroll.
enum {
    RGS_SHEET_NAMES_WIDTH = 140,
    RGS_SHEET_BAR_TOP = 22,
    RGS_SHEET_ROWS_TOP = 34,
    RGS_SHEET_ROW_HEIGHT = 18,
    RGS_SHEET_ARROW_WIDTH = 18,
    RGS_SHEET_GRIP_WIDTH = 9, // Outside each end of the bar.
};

typedef enum RgsSheetRowKind {
    RGS_SHEET_SUMMARY,
    RGS_SHEET_NODE,
    RGS_SHEET_CHANNEL,
} RgsSheetRowKind;

typedef struct RgsSheetRow {
    RgsSheetRowKind kind;
    const RgsShownCurve *curves; // At least one.
    uint32_t count;
    bool is_open;  // A node's channels follow it.
    GArray *marks; // Use rgs_sheet_marks.
} RgsSheetRow;

// Read the members freely; change them only through the calls below.
typedef struct RgsSheet {
    RgsSession *session;
    RgsTimeAxis axis; // It starts where the names end.
    double height;
    double scroll;
    bool is_navigated; // The user panned or zoomed, so the view no longer follows the range.
    RgsId clip;
    RgsTimeRange range;
    GHashTable *folds; // For each node whose arrow was clicked, whether it is open.
    GArray *curves;    // These two are NULL until they are asked for.
    GArray *rows;
} RgsSheet;

RgsSheet *rgs_sheet_new(RgsSession *session);
void rgs_sheet_free(RgsSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsSheet, rgs_sheet_free)

void rgs_sheet_resize(RgsSheet *sheet, double width, double height);

// The summary comes first; without keys there are no rows. Rows and marks hold until the session or the sheet
// changes.
uint32_t rgs_sheet_row_count(RgsSheet *sheet);
const RgsSheetRow *rgs_sheet_row(RgsSheet *sheet, uint32_t index);
const GArray *rgs_sheet_marks(RgsSheet *sheet, uint32_t index);
char *rgs_sheet_row_title(const RgsSheet *sheet, const RgsSheetRow *row);

double rgs_sheet_row_top(const RgsSheet *sheet, uint32_t index);

// -1 above the rows. Below them it counts on.
int rgs_sheet_row_at(const RgsSheet *sheet, double y);

double rgs_sheet_position(const RgsSheet *sheet, int frame);

// In frames, with a fraction.
double rgs_sheet_frame_at(const RgsSheet *sheet, double x);

// Opens or closes a node's row. For the summary, all of them.
void rgs_sheet_fold(RgsSheet *sheet, uint32_t index);

void rgs_sheet_scroll_to(RgsSheet *sheet, double pixels);
void rgs_sheet_pan(RgsSheet *sheet, double pixels);
void rgs_sheet_zoom(RgsSheet *sheet, double x, double factor);

// Shows the selected keys if they span some time, and else the range and all keys.
void rgs_sheet_fit(RgsSheet *sheet);

// The times that the selected keys span. False if it shows none of them.
bool rgs_sheet_selected_range(RgsSheet *sheet, RgsTimeRange *range);
