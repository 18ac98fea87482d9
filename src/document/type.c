#include "document/type.h"

const char *const rgs_collision_names[] = {"none", "box", "mesh", NULL};

const RgsField *rgs_type_field(const RgsType *type, const char *name)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (g_str_equal(type->fields[i].name, name))
            return &type->fields[i];
    }
    return NULL;
}

const RgsField *rgs_type_first(const RgsType *type, RgsFieldKind kind)
{
    for (uint32_t i = 0; type && i < type->field_count; i++) {
        if (type->fields[i].kind == kind)
            return &type->fields[i];
    }
    return NULL;
}

bool rgs_type_knows(const RgsType *type, const char *name)
{
    return g_str_equal(name, "type") || g_str_equal(name, "id") || g_str_equal(name, "collision") ||
           rgs_type_field(type, name);
}
