// Which way a character looks.
#pragma once

#include "rig/body.h"

// At rest, in world space: level and of unit length. It lies in the plane of symmetry; sided names, or else
// the toes, tell front from back. With no symmetry it is glTF's front, +Z.
vec3s rgs_body_facing(const RgsDocument *document, const RgsBody *body);
