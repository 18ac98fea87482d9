// A press of the left button in the dope sheet, and the click or drag that it becomes. Once its gesture is
// cancelled (gesture.h), the calls here do nothing.
#pragma once

#include "tools/sheet.h"

typedef enum RgsSheetPart {
    RGS_SHEET_ON_NOTHING, // A drag draws a box.
    RGS_SHEET_ON_NUMBERS,
    RGS_SHEET_ON_ARROW,
    RGS_SHEET_ON_NAME,
    RGS_SHEET_ON_KEY,
    RGS_SHEET_ON_BAR,
    RGS_SHEET_ON_START_GRIP,
    RGS_SHEET_ON_END_GRIP,
} RgsSheetPart;

typedef struct RgsSheetHit {
    RgsSheetPart part;
    int row;
    RgsKeyMark mark; // Of a key.
    bool is_crowded; // The key's neighbours leave no room to start a box, so a drag from it draws one.
} RgsSheetHit;

RgsSheetHit rgs_sheet_hit(RgsSheet *sheet, vec2s point);

// The ends of the bar, without its grips. False if there is none.
bool rgs_sheet_bar(RgsSheet *sheet, double *left, double *right);

typedef struct RgsSheetDrag RgsSheetDrag;

RgsSheetDrag *rgs_sheet_drag_begin(RgsSheet *sheet, vec2s point, RgsSelectMode mode);
void rgs_sheet_drag_move(RgsSheetDrag *drag, vec2s point);

// Both free it.
void rgs_sheet_drag_finish(RgsSheetDrag *drag);
void rgs_sheet_drag_cancel(RgsSheetDrag *drag);

// Two opposite corners of the box. False unless one is being drawn.
bool rgs_sheet_drag_box(const RgsSheetDrag *drag, vec2s corners[2]);

// "+3 frames" or "150%" while keys are dragged; else NULL.
char *rgs_sheet_drag_text(const RgsSheetDrag *drag);
