// The public header, alone and from C++.
#include "rigstep/runtime.h"

int main()
{
    RgsLoadError error = {};
    const RgsRig *rig = rgs_rig_load("glTF", 4, nullptr, &error);
    const uint32_t flags = RGS_MOTION_X | RGS_MIRRORED;
    RgsMotion motion = {};
    const bool is_refused = rgs_animation_motion(nullptr, 0, 1, 0, flags, &motion) == RGS_OUT_OF_RANGE;
    return rgs_runtime_version() == RGS_RUNTIME_VERSION && !rig && error.status == RGS_NOT_RGS && is_refused
               ? 0
               : 1;
}
