// Where the keyboard goes when a field, a menu or a panel is done with it. GTK would hand it to the nearest
// divider, button or field, which would then take the arrows, Space or the letters from the shortcuts.
#pragma once

#include <gtk/gtk.h>

// `home` must last as long as the window.
void rgs_keyboard_set_home(GtkWindow *window, GtkWidget *home);

// In the window of `widget`. While the home is out of sight, no widget has the keyboard.
void rgs_keyboard_go_home(GtkWidget *widget);

// Each time that `popover` closes.
void rgs_keyboard_go_home_after(GtkWidget *popover);
