#include "commands/clip_list.h"

#include "commands/command.h"
#include "document/names.h"

RgsColumns *rgs_clip_list_new(void)
{
    static const char *const headings[] = {"Name", "Length", "Distance", "Turn", "Speed", ""};
    RgsColumns *columns = rgs_columns_new("lrrrrl");
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        rgs_columns_add(columns, "%s", headings[i]);
    return columns;
}

json_t *rgs_clip_list_add(RgsColumns *columns, json_t *entries, const RgsDocument *document, RgsId clip,
                          RgsTravel travel, const char *remark)
{
    const RgsTimeRange range = rgs_clip_range(rgs_clip_get(document, clip));
    const float length = range.end - range.start;
    g_autofree char *name = rgs_names_label(document, clip);
    rgs_columns_add(columns, "%s", name);
    rgs_columns_add(columns, "%.2f s", (double)length);
    rgs_columns_add(columns, "%.2f m", (double)travel.distance);
    rgs_columns_add(columns, "%ld°", lroundf(travel.turn));
    rgs_columns_add(columns, "%.2f m/s", (double)travel.speed);
    rgs_columns_add(columns, "%s", remark);
    json_t *entry = json_pack("{s:s, s:o, s:o, s:o, s:o}", "name", name, "length", rgs_report_number(length),
                              "distance", rgs_report_number(travel.distance), "turn",
                              rgs_report_number(travel.turn), "speed", rgs_report_number(travel.speed));
    json_array_append_new(entries, entry);
    return entry;
}
