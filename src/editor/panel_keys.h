// Shortcuts that mean something else in each panel. They go to the panel under the pointer; all but F also to
// the one with the keyboard. A field in which text is typed keeps them.
#pragma once

#include "editor/editor.h"

// One that is NULL is left to the window.
typedef struct RgsPanelKeys {
    void (*erase)(void *data); // Delete and Backspace.
    void (*copy)(void *data);
    void (*paste)(void *data);
    void (*select_all)(void *data);
    void (*frame)(void *data);
} RgsPanelKeys;

// `keys` and `data` must last as long as the panel.
void rgs_panel_take_keys(RgsEditor *editor, GtkWidget *panel, const RgsPanelKeys *keys, void *data);
