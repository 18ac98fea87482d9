// Reading GTK's event controllers.
#pragma once

#include "tools/navigation.h"

#include <gtk/gtk.h>

// The keys that are held in the event that `controller` is handling.
RgsModifiers rgs_input_modifiers(void *controller);

// The key of that event, in lower case. In a layout of another script it is the Latin letter that the key has
// in the user's other layouts, as for GTK's own shortcuts.
guint rgs_input_key(void *controller);

// What one unit of a scroll is worth. A wheel counts notches, but a touchpad counts pixels.
double rgs_input_scroll_pixels(GdkScrollUnit unit, int pixels_a_notch);

// For a painted list: `scroll` moves with the wheel over `area`, which is redrawn whenever it moves.
void rgs_input_scroll_with(GtkWidget *area, GtkAdjustment *scroll, int pixels_a_notch);
