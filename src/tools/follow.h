// How far the camera must go to keep a travelling character in view.
#pragma once

#include "rig/pose.h"

typedef struct RgsFollow {
    vec3s rest; // The middle of the joints at rest.
    vec3s axes; // 1 for each axis along which the clip goes far, else 0: sway and bob leave the camera still.
} RgsFollow;

// Samples the clip, which may be RGS_NONE.
RgsFollow rgs_follow_measure(const RgsDocument *document, RgsId clip);

vec3s rgs_follow_offset(const RgsFollow *follow, const RgsDocument *document, const RgsPose *pose);
