// Names that flow in rows, each with a button that chooses it and one that takes it away.
#pragma once

#include "tools/selection.h"

#include <gtk/gtk.h>

// Both may change the chips.
typedef struct RgsChipActions {
    void (*choose)(void *data, const char *name, RgsSelectMode mode);
    void (*remove)(void *data, const char *name);
    void *data;
    const char *choose_tip;
    const char *remove_tip;
} RgsChipActions;

GtkWidget *rgs_chips_new(const char *name, RgsChipActions actions);
void rgs_chips_clear(GtkWidget *chips);

// `name` is interned, and `style` a CSS class or NULL. Its second button is named "remove NAME".
void rgs_chips_add(GtkWidget *chips, const char *name, const char *style);
