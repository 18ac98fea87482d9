// The parts of the material panel. Each is a widget that shows the material it was last given.
#pragma once

#include "editor/editor.h"

// A row of previews, named `slot-base-color` and so on. A click chooses an image or clears the slot.
GtkWidget *rgs_material_slots_new(RgsEditor *editor);
void rgs_material_slots_show(GtkWidget *widget, RgsId material);

// Rows as the channel box has them, with the same widget names.
GtkWidget *rgs_material_factors_new(RgsEditor *editor);
void rgs_material_factors_show(GtkWidget *widget, RgsId material);

static inline void *rgs_material_part_state(GtkWidget *part)
{
    return g_object_get_data(G_OBJECT(part), "rgs-state");
}
