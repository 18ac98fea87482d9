// The material that `--material` names.
#pragma once

#include "commands/call.h"

#define RGS_ARGUMENT_MATERIAL(text)                                                                          \
    {                                                                                                        \
        "material", "Material", RGS_ARGUMENT_TEXT, "MATERIAL", .help = (text)                                \
    }

// Without the option, the file's only one. RGS_NONE on an error.
RgsId rgs_call_material(const RgsCall *call, const RgsDocument *document, GError **error);

// All that the document has (RgsId).
GArray *rgs_materials_all(const RgsDocument *document);
