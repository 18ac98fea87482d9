// Decodes Draco with its own library, which is C++. Assimp 5.2 loses indices of more than 16 bits.
#pragma once

#include <glib.h>

G_BEGIN_DECLS

// From RGS_HELPER_DRACO_REQUEST to RGS_HELPER_DRACO_REPLY. NULL if the data is damaged.
GBytes *rgs_import_draco(GBytes *request);

G_END_DECLS
