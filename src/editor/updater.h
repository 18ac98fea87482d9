// Runs `rigstep update` without blocking the main loop.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct RgsUpdater RgsUpdater;

typedef struct RgsUpdaterListener {
    void (*printed)(void *data, const char *line); // From either stream, as valid UTF-8.
    void (*ended)(void *data, bool is_done);       // It may free the updater.
    void *data;
} RgsUpdaterListener;

// With `only_checks`, what it prints on success is the JSON of `update --check`.
RgsUpdater *rgs_updater_start(bool only_checks, RgsUpdaterListener listener, GError **error);

// Stops it, and the build that it started. The listener hears no more.
void rgs_updater_free(RgsUpdater *updater);
