// Where the running Rigstep came from: the record that scripts/install.py leaves.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct RgsInstallation {
    char *prefix;
    char *clone;
    char *commit; // The one that was built.
    bool has_editor;
} RgsInstallation;

// False unless it was installed from a git clone that is still there; the error says how else to update.
bool rgs_installation_read(RgsInstallation *installation, GError **error);

// Builds what the clone holds now, and installs it if it runs. The build's messages go to standard error.
bool rgs_installation_replace(const RgsInstallation *installation, GError **error);

void rgs_installation_clear(RgsInstallation *installation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RgsInstallation, rgs_installation_clear)
