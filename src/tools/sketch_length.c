// Lengths in figures made of strokes, since the renderer has no text.
#include "tools/sketch.h"

#include <string.h>

// The points of one stroke, as pairs of digits: across, from 0 to 6, and down, from 0 to 9.
static const char *const figures[] = {
    "20405163665849291806031120",   "12304049", "0110405162530969",
    "0110405153442444656758491908", "49400666", "60100444656758491908",
    "5030110307182949586765542405", "006029",   "2413112040515344241506071829495867665544",
    "1939586662514020110203154564",
};

static const char *stroke_of(char character)
{
    return character >= '0' && character <= '9' ? figures[character - '0']
           : character == '.'                   ? "0819"
           : character == 'm'                   ? "090304133344494453738489"
                                                : "";
}

static float advance_of(char character)
{
    return character == '.' || character == ' ' ? 4 : 9;
}

void rgs_sketch_length(RgsDrawList *list, vec2s center, const char *text)
{
    float width = 0;
    for (const char *character = text; *character; character++)
        width += advance_of(*character);
    vec2s pen = {{roundf(center.x - width / 2) + 0.5F, roundf(center.y) - 4.5F}};
    rgs_sketch_patch(&(RgsPen){list, {{0.07F, 0.08F, 0.1F, 0.9F}}, 0, 0}, glms_vec2_subs(pen, 5.5F),
                     (vec2s){{width + 10, 0}}, (vec2s){{0, 20}}, 1);
    for (; *text; pen.x += advance_of(*text++)) {
        const char *stroke = stroke_of(*text);
        for (size_t i = 0; i + 3 < strlen(stroke); i += 2) {
            const vec2s from = {{pen.x + (float)(stroke[i] - '0'), pen.y + (float)(stroke[i + 1] - '0')}};
            const vec2s to = {{pen.x + (float)(stroke[i + 2] - '0'), pen.y + (float)(stroke[i + 3] - '0')}};
            rgs_sketch_line(&(RgsPen){list, glms_vec4_one(), 1.5F, 0}, from, to);
        }
    }
}
