// Keys as text, for `keys paste` and the library: TIME,VALUE[,TANGENT[,SLOPE[,OUT_SLOPE]]], with spaces
// between keys.
#pragma once

#include "document/curve.h"

char *rgs_keys_text(const GArray *keys);

// A mended curve, which may be empty; NULL on an error.
GArray *rgs_keys_parse(const char *text, GError **error);
