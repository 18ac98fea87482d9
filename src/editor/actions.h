// What the user can ask of the window, declared once. Menus, shortcuts, buttons and tooltips come from here.
#pragma once

#include "editor/view_actions.h"

typedef struct RgsAction {
    const char *name;     // GTK knows it as "win.NAME". NULL ends the table.
    const char *menu;     // The title of the menu that lists it.
    const char *label;    // With an underscore before its mnemonic.
    const char *shortcut; // As gtk_accelerator_parse reads it, or NULL.
    void (*activate)(RgsEditor *editor);
    bool (*is_enabled)(const RgsSession *session);     // NULL: always.
    const char *(*subject)(const RgsSession *session); // Words to follow the label: "Undo" "Mirror Clip".
    RgsToggle toggle;                                  // Switched in place of `activate`.
    bool starts_section;
    const RgsActionChoice *choice; // Set to `index` in place of `activate`.
    int index;
} RgsAction;

// Those of the Animate workspace, in menu order.
extern const RgsAction rgs_actions[];

// The same for either workspace. The actions of the other are disabled, so a key may mean one thing in each.
const RgsAction *rgs_actions_of(bool is_level);

// Every action once, in no useful order.
const RgsAction *rgs_actions_all(void);

// Takes a command's name and shows its form.
#define RGS_ACTION_COMMAND "command"

// Takes the name of a built-in level, and opens it.
#define RGS_ACTION_BUILT_IN "open-built-in"

// Takes a path, as a byte string. See rgs_action_take_file.
#define RGS_ACTION_TAKE_FILE "take-file"

// The label without its mnemonic; and the shortcut as people write it, or NULL.
char *rgs_action_title(const RgsAction *action);
char *rgs_action_keys(const RgsAction *action);

// Gives the window its actions and their shortcuts, and keeps their state in step with the session.
void rgs_actions_install(RgsEditor *editor);

// A button for an action, named after it, with its shortcut in the tooltip. It shows `icon`, or else the
// label, and never takes the keyboard.
GtkWidget *rgs_action_button_new(const char *name, const char *icon);

// A menu item for an action, with its shortcut.
GMenuItem *rgs_action_item_new(const char *name);
