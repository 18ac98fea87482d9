// Files of text that users type.
#pragma once

#include <glib.h>

// Windows editors start UTF-8 with it.
#define RGS_BYTE_ORDER_MARK "\xEF\xBB\xBF"

// The file's bytes, unless it has more than `largest`, a whole number of MiB, or holds a zero byte. `what`
// names its kind in those errors, such as "a recipe".
char *rgs_text_file_read(const char *path, const char *what, int largest, GError **error);
