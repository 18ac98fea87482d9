// Reading definitions of placable types. Thread-safe.
#pragma once

#include "document/type.h"

enum {
    RGS_TYPES_VERSION = 1
};

// NULL, with an error that names the member at fault.
const RgsType *rgs_type_define(const char *name, const json_t *definition, GError **error);

// `type`, unless it is a kit's piece and `namesake`, which may be NULL, is another of that name. Then it is
// the same piece with a hash after its name.
const RgsType *rgs_type_beside(const RgsType *type, const RgsType *namesake);

// The types (const RgsType *) of a file's text, or of the file, in their order. NULL on an error.
GPtrArray *rgs_types_parse(const char *text, size_t length, GError **error);
GPtrArray *rgs_types_read(const char *path, GError **error);

// Those of data/types. Not to be freed.
const GPtrArray *rgs_types_built_in(void);

// NULL if none has that name.
const RgsType *rgs_types_find(const GPtrArray *types, const char *name);
