// The menus, made from the table of actions and the table of commands.
#pragma once

#include "editor/actions.h"

enum {
    RGS_LONGEST_MENU = 22 // Items: what fits on a screen 720 pixels high.
};

// Each menu lists its actions, then its commands, with a section for each group of commands. Where that would
// be too long, the groups become submenus. `recent` follows Open.
GMenu *rgs_menus_new(const RgsAction *actions, const RgsCommand *const *commands, GMenuModel *recent);

// The actions of the menu with that title, without its toggles, for a panel to offer too.
GMenuModel *rgs_menu_of_actions(const char *title);

void rgs_menus_relabel(GMenuModel *menus, const RgsAction *action, const char *label);
