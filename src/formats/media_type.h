// What kind of image some bytes are, whatever their file is called.
#pragma once

#include <glib.h>

// "image/png" and so on; NULL for anything that is no image, and for NULL.
const char *rgs_media_type(GBytes *bytes);
