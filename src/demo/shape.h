// The two kinds of smooth shape that the mannequin is made of. Lengths are in millimetres.
#pragma once

#include <cglm/struct.h>

enum {
    RGS_LOFT_MOST_RINGS = 8
};

typedef struct RgsRing {
    float y;
    float width;      // Half of it, along X.
    float depth;      // Half of it, along Z.
    float z;          // Of its centre.
    float side_rise;  // How much higher it is at +X than at its centre.
    float front_rise; // The same at +Z.
} RgsRing;

// A closed shape along Y. Its rings, in rising order, are a cage that a B-spline rounds off. A single ring
// stands for a ball, as high as it is deep.
typedef struct RgsLoft {
    float squareness; // The exponent of its cross-section, less 2: 0 is an ellipse.
    RgsRing rings[RGS_LOFT_MOST_RINGS];
} RgsLoft;

// A raised, rounded plate that lies on a loft.
typedef struct RgsPlate {
    float x; // Its centre, measured round the loft from the front.
    float y;
    float width; // Half of it.
    float height;
    float squareness;
    float rise;  // Above the loft.
    float slant; // Y for each X.
    float arch;  // How far its ends hang below its middle.
} RgsPlate;

// `along` runs from 0 at the bottom to 1 at the top, or from a plate's rim to its centre. `angle` is in
// radians; on a loft it runs from +Z toward +X, and on a plate from the bottom toward +X.
vec3s rgs_loft_point(const RgsLoft *loft, float along, float angle);
vec3s rgs_plate_point(const RgsPlate *plate, const RgsLoft *loft, float along, float angle);
