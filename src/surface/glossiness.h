// Specular and glossiness, as the metalness and roughness that reflect alike. glossiness.glsl does the same.
#pragma once

#include "surface/rules.h"

// Colours are linear.
RgsSurfacePoint rgs_point_from_glossiness(const float diffuse[3], const float specular[3], float glossiness);
