// The picker's grid. Only the tiles near the view exist, so only their files are read and drawn.
#pragma once

#include "editor/editor.h"

// A tile is named `offer-TITLE`; a click on it starts placing.
GtkWidget *rgs_picker_tiles_new(RgsEditor *editor);

// Drops all pictures. The tiles keep a reference to `catalog` (RgsOffer *), which may grow afterwards.
void rgs_picker_tiles_set_catalog(GtkWidget *widget, GPtrArray *catalog);

// Shows the offers that match, and counts them. See rgs_stock_matches.
uint32_t rgs_picker_tiles_filter(GtkWidget *widget, const char *category, const char *search);
