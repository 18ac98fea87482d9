#include "tools/scrub.h"

#include "tools/properties.h"
#include "tools/rows.h"
#include "tools/selection.h"

struct RgsScrub {
    RgsSession *session;
    RgsGesture gesture;
    GArray *rows;  // RgsRow and
    GArray *cells; // RgsCell, as they were at the start.
    double length_step;

    RgsScrubPace pace;
    double pixels;
    double travel;      // In pixels at the normal pace.
    double pace_pixels; // The two above when this pace was taken up.
    double pace_travel;
};

RgsScrubPace rgs_scrub_pace_for(bool shift, bool control)
{
    if (control)
        return RGS_SCRUB_FINE;
    return shift ? RGS_SCRUB_COARSE : RGS_SCRUB_NORMAL;
}

// About a centimetre in the world, whatever the parent's scale; a power of ten keeps the values round.
static double length_step(const RgsSession *session)
{
    const RgsNode *lead = rgs_node_get(session->document, rgs_selection_lead(session));
    const double scale = rgs_largest_scale(rgs_pose_frame(session->pose, lead->object.id));
    return isnormal(scale) ? pow(10, -2 - round(log10(scale))) : 0.01;
}

// What one pixel adds.
static double step_of(const RgsScrub *scrub, const RgsRow *row)
{
    const RgsChannelInfo *info = &row->info;
    if (info->range.type != RGS_VALUE_NUMBER)
        return 1.0 / 30;
    if (info->unit == RGS_UNIT_LENGTH)
        return scrub->length_step;
    // Its limits may lie far beyond what is useful.
    if (rgs_channel_is_property(row->channel))
        return rgs_properties_step(&info->range) / 5;
    if (info->range.minimum > -FLT_MAX && info->range.maximum < FLT_MAX)
        return ((double)info->range.maximum - (double)info->range.minimum) / 200;
    return info->unit == RGS_UNIT_DEGREES ? 0.5 : 0.01;
}

// A range of highlighted rows often runs over Visibility, which a drag of numbers must not switch.
static GArray *rows_to_scrub(const RgsSession *session, const char *name)
{
    GArray *rows = rgs_rows_to_edit(session, name);
    bool drags_number = false;
    for (uint32_t i = 0; i < rows->len; i++) {
        const RgsChannelInfo *info = &rgs_rows_at(rows, i)->info;
        drags_number |= info->range.type == RGS_VALUE_NUMBER && (!name || g_str_equal(info->name, name));
    }
    for (uint32_t i = rows->len; i-- > 0;) {
        const RgsValueType type = rgs_rows_at(rows, i)->info.range.type;
        if (type == RGS_VALUE_TEXT || (type == RGS_VALUE_NUMBER) != drags_number)
            g_array_remove_index(rows, i);
    }
    return rows;
}

RgsScrub *rgs_scrub_begin(RgsSession *session, const char *row)
{
    g_autoptr(GArray) rows = rgs_rows_to_edit(session, row);
    if (rows->len == 0 || (row && rgs_rows_find(rows, row) < 0))
        return NULL;
    RgsScrub *scrub = g_new0(RgsScrub, 1);
    scrub->session = rgs_session_ref(session);
    // Beginning settles playback on a frame, so the values are read after it.
    scrub->gesture = rgs_gesture_begin(session);
    scrub->rows = rows_to_scrub(session, row);
    scrub->cells = rgs_rows_cells(session, scrub->rows);
    scrub->length_step = length_step(session);
    return scrub;
}

static GArray *values_now(const RgsScrub *scrub)
{
    GArray *values = rgs_channel_values_new();
    for (uint32_t i = 0; i < scrub->cells->len && scrub->travel != 0; i++) {
        const RgsCell *cell = &g_array_index(scrub->cells, RgsCell, i);
        const RgsRow *row = rgs_rows_at(scrub->rows, cell->row);
        const double moved = (double)row->value + scrub->travel * step_of(scrub, row);
        const float lead = rgs_value_fit(&row->info.range, (float)moved);
        const RgsChannelValue entry = {cell->channel, rgs_cell_follow(scrub->session, row, cell, lead)};
        g_array_append_val(values, entry);
    }
    return values;
}

void rgs_scrub_move(RgsScrub *scrub, double pixels, RgsScrubPace pace)
{
    static const double speeds[] = {[RGS_SCRUB_NORMAL] = 1, [RGS_SCRUB_COARSE] = 10, [RGS_SCRUB_FINE] = 0.1};
    if (pace != scrub->pace) {
        scrub->pace = pace;
        scrub->pace_pixels = scrub->pixels;
        scrub->pace_travel = scrub->travel;
    }
    scrub->pixels = round(pixels);
    scrub->travel = scrub->pace_travel + (scrub->pixels - scrub->pace_pixels) * speeds[pace];
    g_autoptr(GArray) values = values_now(scrub);
    rgs_values_preview(scrub->session, scrub->gesture, values);
}

void rgs_scrub_finish(RgsScrub *scrub)
{
    g_autoptr(GArray) values = values_now(scrub);
    g_autofree char *label = rgs_rows_label(scrub->rows, "Set");
    rgs_values_finish(scrub->session, scrub->gesture, label, values);
    rgs_scrub_cancel(scrub);
}

void rgs_scrub_cancel(RgsScrub *scrub)
{
    rgs_gesture_abandon(scrub->session, scrub->gesture);
    g_array_unref(scrub->rows);
    g_array_unref(scrub->cells);
    rgs_session_unref(scrub->session);
    g_free(scrub);
}
