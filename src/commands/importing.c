#include "commands/importing.h"

static bool has_import_options(const RgsCall *call)
{
    return rgs_call_argument(call, "drop-t-pose", NULL);
}

bool rgs_import_reads_files(const RgsCall *call)
{
    return has_import_options(call) && rgs_call_argument(call, "file", NULL);
}

// Among the many files of a merge, the options are meant for those that have no units and axes of their own.
RgsOpenOptions rgs_import_options(const RgsCall *call, const char *path, RgsReadOptions reading)
{
    RgsOpenOptions options = {.reading = reading};
    if (!has_import_options(call))
        return options;
    options.cancel = call->progress ? &call->progress->is_cancelled : NULL;
    if (rgs_import_reads_files(call) && rgs_model_format(path) != RGS_MODEL_BVH)
        return options;
    options.scale = (float)rgs_call_number(call, "scale");
    options.up = (RgsUpAxis)(RGS_UP_Y + rgs_call_choice(call, "up"));
    options.drops_t_pose = rgs_call_has(call, "drop-t-pose");
    return options;
}

void rgs_import_describe(const char *path, RgsOpenOptions options, RgsOpened opened, GPtrArray *told,
                         GPtrArray *warnings, json_t *json)
{
    if (opened.props > 0 && options.wanted == RGS_WANT_ALL)
        g_ptr_array_add(
            told, g_strdup_printf("Cameras and lights (%u) were left out; a glTF export would keep them",
                                  opened.props));
    if (rgs_model_format(path) != RGS_MODEL_BVH)
        return;
    json_object_set_new(json, "scale", rgs_report_number(opened.scale));
    json_object_set_new(json, "t_pose",
                        json_string(opened.t_pose_frames == 0 ? "none"
                                    : options.drops_t_pose    ? "dropped"
                                                              : "kept"));
    if (options.scale == 0 && opened.scale != 1)
        g_ptr_array_add(told, g_strdup_printf("BVH has no units, so it was scaled by %g to human size",
                                              (double)opened.scale));
    else if (options.scale == 0)
        g_ptr_array_add(told, g_strdup("BVH has no units, so its lengths were taken as metres"));
    if (opened.t_pose_frames == 0)
        return;
    const bool is_one = opened.t_pose_frames == 1;
    g_autofree char *frames = is_one ? g_strdup("frame") : g_strdup_printf("%u frames", opened.t_pose_frames);
    if (options.drops_t_pose)
        g_ptr_array_add(told, g_strdup_printf("The T-pose in its first %s was dropped", frames));
    else
        g_ptr_array_add(warnings, g_strdup_printf("its first %s %s a T-pose, and no part of the motion; "
                                                  "merge and convert leave it out with --drop-t-pose",
                                                  frames, is_one ? "is" : "hold"));
}

RgsDocument *rgs_import_open_for(RgsCall *call, const char *path, RgsReadOptions reading, RgsReport *report,
                                 GError **error)
{
    const RgsOpenOptions options = rgs_import_options(call, path, reading);
    RgsOpened opened;
    RgsDocument *document = rgs_model_open(path, options, &opened, report->warnings, error);
    if (!document)
        return NULL;
    call->imported = rgs_model_format(path) == RGS_MODEL_GLTF ? NULL : path;
    g_autoptr(GPtrArray) told = g_ptr_array_new_with_free_func(g_free);
    // Scripts read what the other commands print, so there it goes with the warnings.
    const bool is_subject = has_import_options(call);
    g_autoptr(json_t) facts = is_subject ? json_incref(report->json) : json_object();
    rgs_import_describe(path, options, opened, is_subject ? told : report->warnings, report->warnings, facts);
    for (uint32_t i = 0; i < told->len; i++)
        rgs_report_say(report, "%s.", (const char *)told->pdata[i]);
    return document;
}
