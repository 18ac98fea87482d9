// Text for the terminal. Names come from files, so control characters are never passed on.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

void rgs_terminal_print(const char *text);
void rgs_terminal_print_json(const json_t *json);

// A line on standard error, after "rigstep: ".
void rgs_terminal_complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

// A line on standard error that the next one replaces, if that is a terminal. NULL removes it.
void rgs_terminal_progress(const char *text);
