// Tells of changes to one file once they have stopped: a program may remove a file before it writes it, or
// write it in parts.
#pragma once

#include <gio/gio.h>

// Fill in the first three.
typedef struct RgsFileWatch {
    guint quiet_milliseconds;
    void (*changed)(void *data);
    void *data;
    GFileMonitor *monitor;
    guint timer;
} RgsFileWatch;

// In place of the file before. `file` may be NULL.
void rgs_file_watch_start(RgsFileWatch *watch, GFile *file);
void rgs_file_watch_stop(RgsFileWatch *watch);
