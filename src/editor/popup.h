// Menus that open at the pointer.
#pragma once

#include <gtk/gtk.h>

// `place` is in the pixels of `parent`, which must be a box. The menu stays its child until the next one.
void rgs_popup_show(GtkWidget *parent, GdkRectangle place, GMenuModel *menu);

// The actions of the menu with that title, without its toggles.
void rgs_popup_show_actions(GtkWidget *parent, GdkRectangle place, const char *title);

// Adds an item for `action` with a text as its target. The label is shown as it is, underscores too.
void rgs_popup_append(GMenu *menu, const char *label, const char *action, const char *target);

// Adds an item for an action of the table (actions.h).
void rgs_popup_append_action(GMenu *menu, const char *name);

// Gives `widget` the action `prefix`.pick, which takes a text.
void rgs_popup_add_pick(GtkWidget *widget, const char *prefix, void (*pick)(void *data, GVariant *text),
                        void *data);
