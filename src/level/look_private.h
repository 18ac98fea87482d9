// What the parts of level/look.h share, with each other and with placing.
#pragma once

#include "level/look.h"

enum {
    RGS_LOOK_DIGITS = 12
};

// The mesh of all that look as this placable does is found by this name: its type's, and a hash.
char *rgs_look_name(const RgsNode *node);

// A new mesh of that name. `model` is a mesh with the type's model in it, or RGS_NONE.
RgsId rgs_look_build(RgsDocument *document, const RgsNode *node, const char *name, RgsId model);

// From +Z to the direction in which it is stretched.
versors rgs_look_direction(const RgsNode *node);

// Sets the `collision` among its properties.
void rgs_look_renew_collision(RgsDocument *document, RgsId id);

// The material of shapes with that linear colour, which is made only once; and a copy of a model's material
// in that colour, unless `only` names another.
RgsId rgs_look_material(RgsDocument *document, vec4s color, bool glows);
RgsId rgs_look_tinted(RgsDocument *document, RgsId material, const char *only, vec4s color);
