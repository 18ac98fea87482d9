// What the Cast tab's panel and its rows share.
#pragma once

#include "editor/inline_entry.h"
#include "tools/casting.h"

typedef struct RgsCastPanel {
    RgsEditor *editor;
    GtkWidget *widget;
    GtkWidget *overlay;
    GtkWidget *list;
    GtkWidget *advice;
    GtkWidget *needing_one; // Buttons.
    GtkWidget *home;
    RgsInlineEntry *entry;
    RgsCast *cast;     // NULL while the panel is hidden.
    const char *typed; // Interned: the character whose name or start is being typed.
    bool types_name;
    bool is_updating;
} RgsCastPanel;

// Appends a row to the panel's list.
GtkWidget *rgs_character_row_add(RgsCastPanel *panel);
void rgs_character_row_show(GtkWidget *box, const RgsActor *actor);

// Opens the panel's entry over the row's name.
void rgs_character_row_rename(GtkWidget *box);
