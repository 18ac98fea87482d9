// The one error domain. A message is a whole sentence for the user: the place, the cause and what to do.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define RGS_ERROR (rgs_error_quark())

typedef enum RgsErrorCode {
    RGS_ERROR_FILE,       // A file cannot be read or written.
    RGS_ERROR_INVALID,    // A file's content is damaged.
    RGS_ERROR_LIMIT,      // The input is past a stated limit.
    RGS_ERROR_USAGE,      // An argument is missing, malformed or names nothing.
    RGS_ERROR_UNSUITABLE, // The input is sound, but the job cannot be done on it.
} RgsErrorCode;

GQuark rgs_error_quark(void);

// Sets `error` and gives false, so that a failure is one `return`. A macro, so that the analyzer sees the
// false.
#define rgs_fail(error, code, ...) (g_set_error(error, RGS_ERROR, code, __VA_ARGS__), false)
