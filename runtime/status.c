#include "rigstep/runtime.h"

static const char *const texts[] = {
    [RGS_OK] = "There is no error.",
    [RGS_NO_MEMORY] = "Memory ran out.",
    [RGS_NOT_RGS] = "This is not an .rgs file; `rigstep bake` makes one.",
    [RGS_NEWER_FORMAT] = "The file was baked by a later Rigstep than this runtime.",
    [RGS_CUT_SHORT] = "The end of the file is missing.",
    [RGS_DAMAGED] = "The file is damaged.",
    [RGS_NOT_FINITE] = "A time, weight or position is NaN or infinite.",
    [RGS_OUT_OF_RANGE] = "An index, flag or weight is outside its limits, or a required pointer is NULL.",
    [RGS_OTHER_RIG] = "The arguments belong to different rigs.",
    [RGS_NOT_SYMMETRIC] = "The rig has no two sides, so it cannot be mirrored.",
    [RGS_NOT_PLAYING] = "The playback has stopped, or was never started.",
    [RGS_PLAYER_FULL] = "The player has no room for another playback; raise most_playbacks.",
};

const char *rgs_status_text(RgsStatus status)
{
    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "The status is unknown.";
}

uint32_t rgs_runtime_version(void)
{
    return RGS_RUNTIME_VERSION;
}
