#include "commands/lettering.h"

#include <cglm/struct.h>

// Lines through points of two digits: x from 0 to 4, and y down from 0. The lower case starts at 2, stands on
// 7 and reaches down to 9. A blank lifts the pen.
static const char *const glyphs[128] = {
    ['a'] = "12324347 441405061737 3746",
    ['b'] = "0007 0312324346371706",
    ['c'] = "4332120306173746",
    ['d'] = "4047 4332120306173746",
    ['e'] = "044443321203061737",
    ['f'] = "40302127 0242",
    ['g'] = "42483919 4332120306173746",
    ['h'] = "0007 0312324347",
    ['i'] = "122227 0747 2020",
    ['j'] = "1232382909 3030",
    ['k'] = "0007 3205 1447",
    ['l'] = "0020263747",
    ['m'] = "0207 03122327 23324347",
    ['n'] = "0207 0312324347",
    ['o'] = "123243463717060312",
    ['p'] = "0209 0312324346371706",
    ['q'] = "4249 4332120306173746",
    ['r'] = "1217 143242",
    ['s'] = "4212031435463707",
    ['t'] = "10162747 0242",
    ['u'] = "0206173746 4247",
    ['v'] = "022742",
    ['w'] = "0217243742",
    ['x'] = "0247 4207",
    ['y'] = "0227 42281909",
    ['z'] = "02420747",
    ['0'] = "103041463717060110",
    ['1'] = "012027 0747",
    ['2'] = "01103041420747",
    ['3'] = "0110304142334446371706 2333",
    ['4'] = "37300545",
    ['5'] = "400003334446371706",
    ['6'] = "301001061737464433 0333",
    ['7'] = "004017",
    ['8'] = "130201103041423313040617374644 4433",
    ['9'] = "173746413010010314 1444",
    ['B'] = "33424130000737464433 0333",
    ['G'] = "41301001061737464424",
    ['R'] = "07003041433404 2447",
    ['.'] = "2627",
    [','] = "2618",
    [':'] = "2223 2627",
    ['-'] = "1434",
    ['+'] = "0444 2226",
    ['%'] = "0010120200 3545473735 4106",
    ['<'] = "420446",
    ['/'] = "4008",
    ['('] = "30222638",
    [')'] = "10222618",
};

static vec2s point_at(const char *digits)
{
    return (vec2s){{1.5F + 1.25F * (float)(digits[0] - '0'), 3.5F + 1.43F * (float)(digits[1] - '0')}};
}

static float distance_to_glyph(const char *strokes, vec2s pixel)
{
    float nearest = FLT_MAX;
    while (strokes[0] && strokes[2]) {
        if (strokes[2] == ' ') {
            strokes += 3;
            continue;
        }
        const vec2s from = point_at(strokes), along = glms_vec2_sub(point_at(strokes + 2), from);
        const vec2s offset = glms_vec2_sub(pixel, from);
        const float share = glm_clamp_zo(glms_vec2_dot(offset, along) / fmaxf(glms_vec2_norm2(along), 1e-6F));
        nearest = fminf(nearest, glms_vec2_distance(offset, glms_vec2_scale(along, share)));
        strokes += 2;
    }
    return nearest;
}

void rgs_letter(const RgsPixels *picture, uint32_t left, uint32_t top, const char *text, uint8_t grey)
{
    for (; *text; text++, left += RGS_LETTER_WIDTH) {
        const char *strokes = glyphs[*text & 0x7F];
        for (uint32_t y = 0; strokes && y < RGS_LINE_HEIGHT && top + y < picture->height; y++) {
            for (uint32_t x = 0; x < RGS_LETTER_WIDTH && left + x < picture->width; x++) {
                const float distance =
                    distance_to_glyph(strokes, (vec2s){{(float)x + 0.5F, (float)y + 0.5F}});
                uint8_t *pixel = picture->rgba + ((size_t)(top + y) * picture->width + left + x) * 4;
                for (int i = 0; i < 3; i++)
                    pixel[i] = (uint8_t)glm_lerpc(pixel[i], grey, 1.1F - distance);
            }
        }
    }
}
