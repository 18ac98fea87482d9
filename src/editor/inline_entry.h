// A text field that opens over a row of a panel. Typing in it is a gesture, so it closes with no trace when
// the selection, the time or the document changes. Enter, Tab, Up, Down or a click elsewhere accepts the
// text.
#pragma once

#include "editor/editor.h"
#include "tools/gesture.h"

typedef struct RgsInlineEntry RgsInlineEntry;

typedef struct RgsInlineEntryOwner {
    const char *name;    // The entry's widget name.
    GtkOverlay *overlay; // The entry lasts as long as it does.
    GtkWidget *home;     // Gets the keyboard afterwards.
    // Called only if the text was edited. An error is shown, and keeps the entry open if a key ended it.
    bool (*accept)(void *data, RgsGesture gesture, const char *text, GError **error);
    void (*step)(void *data, int direction); // After Tab or Down (1), Shift+Tab or Up (-1). May be NULL.
    void *data;
} RgsInlineEntryOwner;

RgsInlineEntry *rgs_inline_entry_new(RgsEditor *editor, RgsInlineEntryOwner owner);

// `place` is in the overlay's pixels. All the text is selected.
void rgs_inline_entry_open(RgsInlineEntry *entry, GdkRectangle place, const char *text);

// As a click elsewhere does.
void rgs_inline_entry_leave(RgsInlineEntry *entry);
