// Left and right in names: `LeftArm`, `arm.L.001`, `thigh_l`, `Bip01 L Hand` and `lShldr`, but not
// `Leftover`.
#pragma once

typedef enum RgsSide {
    RGS_SIDE_CENTRE,
    RGS_SIDE_LEFT,
    RGS_SIDE_RIGHT,
} RgsSide;

// By the first side word; the centre if there is none, or no name.
RgsSide rgs_side_of_name(const char *name);

// The name with every side word exchanged, in the same letter case. NULL if it has none. Free with g_free.
char *rgs_side_swap_name(const char *name);

// The same, or else the name itself; interned.
const char *rgs_side_mirror_name(const char *name);
