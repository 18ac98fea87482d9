// Joins a user's shader to ours, and finds the driver's complaints in the user's file.
#pragma once

#include <glib.h>
#include <stdbool.h>

// False unless `text` states a version of the interface that we have.
bool rgs_custom_check_version(const char *name, const char *text, GError **error);

// `ours` and then `text`, whose lines count from 1, and which may use any name that `ours` has.
// `macros` ends with NULL.
char *rgs_custom_join(const char *ours, const char *const *macros, const char *text);

// The first errors of a driver's log, each as `name:line: cause` over the line itself.
char *rgs_custom_explain(const char *log, const char *name, const char *text);
