#include "commands/clip_ranges.h"

#include "document/curve.h"
#include "document/error.h"

RgsTimeRange rgs_call_range(const RgsCall *call, RgsTimeRange range)
{
    return (RgsTimeRange){rgs_call_has(call, "start") ? (float)rgs_call_number(call, "start") + 0.0F
                                                      : range.start,
                          rgs_call_has(call, "end") ? (float)rgs_call_number(call, "end") : range.end};
}

bool rgs_range_check(RgsTimeRange range, GError **error)
{
    return range.end - range.start > 2 * RGS_SAME_TIME ||
           rgs_fail(error, RGS_ERROR_USAGE, "the end, %g s, must be after the start, %g s", (double)range.end,
                    (double)range.start);
}

void rgs_range_report(RgsReport *report, RgsTimeRange range)
{
    json_object_set_new(report->json, "start", rgs_report_number(range.start));
    json_object_set_new(report->json, "end", rgs_report_number(range.end));
}

bool rgs_clip_has_working_range(const RgsClip *clip)
{
    return clip->working_range.end > clip->working_range.start;
}
