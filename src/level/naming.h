// A level's name is that of its file, so it must be one on every system.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum {
    RGS_LONGEST_LEVEL_NAME = 64 // Characters.
};

// `name` has no extension. The error is a sentence to show beside the field.
bool rgs_level_check_name(const char *name, GError **error);
