// How far long work has come, and the wish to stop it. Threads share it through g_atomic_int_get and _set.
#pragma once

typedef struct RgsProgress {
    int done;
    int total; // 0 while it is not known.
    int is_cancelled;
    // May be NULL. Called after each change, on the thread that runs the command.
    void (*changed)(const struct RgsProgress *progress);
} RgsProgress;
