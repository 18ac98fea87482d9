// What the editor remembers between runs, in key files.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Each gets a folder `rigstep`. The program gives the user's own; tests give scratch folders.
typedef struct RgsFolders {
    const char *config;
    const char *state;
} RgsFolders;

// The window's size, panes and toggles. Empty if there are none, or if a newer Rigstep wrote them.
GKeyFile *rgs_settings_load(RgsFolders folders);
bool rgs_settings_save(RgsFolders folders, GKeyFile *settings, GError **error);

// `fallback` unless the key holds a whole number above zero.
int rgs_settings_size(GKeyFile *settings, const char *group, const char *key, int fallback);

// The absolute paths of the files that were last opened or saved, the newest first.
GStrv rgs_recent_files(RgsFolders folders);
bool rgs_recent_files_add(RgsFolders folders, const char *path, GError **error);

char *rgs_drafts_folder(RgsFolders folders);
