#include "commands/travel_axes.h"

#include "document/error.h"

bool rgs_call_travel_axes(const RgsCall *call, RgsTravelAxes *axes, GError **error)
{
    const char *text = rgs_call_text(call, "axes");
    int count = 0;
    for (const char *letter = text; *letter; letter++, count++) {
        const int axis = g_ascii_tolower(*letter) - 'x';
        if (axis < 0 || axis > 2 || axes->along[axis]) {
            return rgs_fail(error, RGS_ERROR_USAGE,
                            "--axes takes any of x, y and z, each once, such as xz; not '%s'", text);
        }
        axes->along[axis] = true;
    }
    const RgsTurnAxis third = !axes->along[0] ? RGS_TURN_X : !axes->along[2] ? RGS_TURN_Z : RGS_TURN_Y;
    const int chosen = rgs_call_choice(call, "turn");
    axes->turn = chosen >= 0 ? (RgsTurnAxis)chosen : count == 1 ? RGS_TURN_NONE : third;
    return true;
}
