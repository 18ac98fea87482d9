// Strips of buttons for actions.
#pragma once

#include <gtk/gtk.h>

typedef struct RgsBarItem {
    const char *name;        // Of an action, or of the menu's button. NULL gives a gap.
    const char *label;       // Shorter than the action's own.
    const char *const *menu; // Names of actions, ended by NULL; or NULL for a plain button.
} RgsBarItem;

// A box, to which more can be appended.
GtkWidget *rgs_bar_new(const char *name, const RgsBarItem *items, size_t count);
void rgs_bar_append(GtkWidget *bar, const RgsBarItem *items, size_t count);

// For an action, with a label of its own. A NULL `tooltip` leaves that of the action.
GtkWidget *rgs_bar_button_new(const char *action, const char *label, const char *tooltip);

// A button that opens the popover, and leaves the keyboard alone.
GtkWidget *rgs_bar_menu_new(const char *name, GtkWidget *popover);

// In a narrow pane the bar scrolls, rather than push the other panels aside.
GtkWidget *rgs_bar_scroller_new(GtkWidget *bar);
