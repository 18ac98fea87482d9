// Runs a program to its end and takes what it prints. Thread-safe.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum RgsProcessEnding {
    RGS_PROCESS_ENDED,
    RGS_PROCESS_TIMED_OUT,
    RGS_PROCESS_CANCELLED,
} RgsProcessEnding;

typedef struct RgsProcessResult {
    RgsProcessEnding ending;
    int status;     // For g_spawn_check_wait_status.
    GBytes *output; // The caller's to free.
} RgsProcessResult;

// It is killed after `seconds`, or once `cancel`, which may be NULL, is set. False if it cannot be started.
bool rgs_process_run(const char *const *words, uint32_t seconds, const int *cancel, RgsProcessResult *result,
                     GError **error);
