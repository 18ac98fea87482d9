// The legend under a picture: a swatch, a share and a name for each mark, in as many columns as fit.
#include "commands/draw_overlay.h"
#include "commands/lettering.h"

#include <string.h>

enum {
    MARGIN = 8,
    SWATCH = 14,
    ROW_HEIGHT = RGS_LINE_HEIGHT + 2,
    SHARE_LETTERS = 7, // With the blanks around it.
    BRIGHT = 235,
    DIM = 160
};

typedef struct Layout {
    uint32_t name_letters;
    uint32_t column_width;
    uint32_t columns;
    bool has_limits;
} Layout;

static bool is_heat_map(const RgsLegend *legend)
{
    return legend->overlay == RGS_OVERLAY_DENSITY;
}

static const char *name_of(const RgsLegend *legend, uint32_t index)
{
    return is_heat_map(legend) ? legend->rows[index].title : legend->rows[index].name;
}

static Layout lay_out(const RgsLegend *legend, uint32_t width)
{
    uint32_t names = 0, limits = 0;
    for (uint32_t i = 0; i < legend->calibration.count; i++) {
        names = MAX(names, (uint32_t)strlen(name_of(legend, i)) + 1);
        limits = MAX(limits, (uint32_t)strlen(legend->rows[i].limits) + 1);
    }
    const uint32_t brief = MARGIN + SWATCH + (SHARE_LETTERS + names) * RGS_LETTER_WIDTH;
    const bool has_limits = !is_heat_map(legend) && brief + limits * RGS_LETTER_WIDTH <= width;
    const uint32_t column = brief + (has_limits ? limits * RGS_LETTER_WIDTH : 0);
    return (Layout){names, column, MAX(width / column, 1), has_limits};
}

uint32_t rgs_legend_height(const RgsLegend *legend, uint32_t width)
{
    const uint32_t columns = lay_out(legend, width).columns;
    return ((legend->calibration.count + columns - 1) / columns + 1) * ROW_HEIGHT + MARGIN;
}

static void paint_swatch(const RgsPixels *picture, uint32_t left, uint32_t top, const RgsMark *mark)
{
    for (uint32_t y = top; y < top + SWATCH; y++) {
        for (uint32_t x = left; x < MIN(left + SWATCH, picture->width); x++) {
            const float shade = rgs_mark_is_shaded(mark, x, y) ? RGS_PATTERN_SHADE : 1;
            for (size_t i = 0; i < 3; i++)
                picture->rgba[((size_t)y * picture->width + x) * 4 + i] =
                    (uint8_t)((float)mark->color[i] * shade);
        }
    }
}

void rgs_legend_paint(const RgsLegend *legend, const RgsMarkCounts *counts, const RgsPixels *picture)
{
    static const uint8_t backdrop[] = {28, 29, 32, 255};
    const Layout layout = lay_out(legend, picture->width);
    const uint32_t start = picture->height - rgs_legend_height(legend, picture->width);
    for (size_t i = (size_t)start * picture->width; i < (size_t)picture->height * picture->width; i++)
        memcpy(picture->rgba + i * 4, backdrop, sizeof backdrop);
    g_autofree char *heading =
        g_strconcat(is_heat_map(legend) ? "texels/m" : rgs_overlay_names[legend->overlay],
                    counts->judged ? ", share in view" : ": nothing to judge", NULL);
    rgs_letter(picture, MARGIN, start + MARGIN / 2, heading, DIM);
    for (uint32_t i = 0; i < legend->calibration.count; i++) {
        const uint32_t left = MARGIN + i % layout.columns * layout.column_width;
        const uint32_t top = start + MARGIN / 2 + (i / layout.columns + 1) * ROW_HEIGHT;
        g_autofree char *share = rgs_mark_share_text(counts, i);
        g_autofree char *text =
            g_strdup_printf(" %-*s%5s", (int)layout.name_letters, name_of(legend, i), share);
        paint_swatch(picture, left, top + 2, &legend->calibration.marks[i]);
        rgs_letter(picture, left + SWATCH, top, text, counts->marked[i] ? BRIGHT : DIM);
        if (layout.has_limits)
            rgs_letter(picture, left + SWATCH + ((uint32_t)strlen(text) + 2) * RGS_LETTER_WIDTH, top,
                       legend->rows[i].limits, DIM);
    }
}
