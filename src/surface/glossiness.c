#include "surface/glossiness.h"

#include <math.h>

// What glTF's non-metals reflect head on, and the most that painting tools give one.
#define USUAL_REFLECTANCE 0.04F
#define MOST_REFLECTANCE 0.08F

// A base colour b of metalness m scatters b(1 - m)(1 - u) and mirrors u(1 - m) + bm, where u is the usual
// reflectance. Both are given, which makes a quadratic in m.
RgsSurfacePoint rgs_point_from_glossiness(const float diffuse[3], const float specular[3], float glossiness)
{
    RgsSurfacePoint point = {{diffuse[0], diffuse[1], diffuse[2]}, 1 - glossiness, 0};
    const float usual = USUAL_REFLECTANCE, mirrored = rgs_luminance(specular);
    // The quadratic would make half a metal of dark plastic that reflects a trifle more than is usual.
    if (mirrored <= MOST_REFLECTANCE)
        return point;
    const float kept = (1 - fmaxf(specular[0], fmaxf(specular[1], specular[2]))) / (1 - usual);
    const float middle = rgs_luminance(diffuse) * kept + mirrored - 2 * usual, excess = mirrored - usual;
    point.metallic = fminf(2 * excess / (middle + sqrtf(middle * middle + 4 * usual * excess)), 1);
    for (int i = 0; i < 3; i++)
        point.color[i] = fminf(fmaxf(diffuse[i] * kept + specular[i] - usual * (1 - point.metallic), 0), 1);
    return point;
}
