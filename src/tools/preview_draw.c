#include "tools/preview.h"

#include "commands/draw_rig.h"

static const vec4s OBJECT_COLOR = {{1.0F, 0.72F, 0.22F, 1}};
static const vec4s HIPS_COLOR = {{0.2F, 0.55F, 1.0F, 1}};

static void draw_path(RgsDrawList *list, const GArray *path, vec3s end)
{
    for (uint32_t i = 0; i < path->len; i++) {
        const vec3s next = i + 1 < path->len ? g_array_index(path, vec3s, i + 1) : end;
        const RgsDrawLine line = {
            {g_array_index(path, vec3s, i), next}, OBJECT_COLOR, 2.5F, RGS_DRAW_TESTED, RGS_NONE};
        g_array_append_val(list->lines, line);
    }
}

// The hips' arrow is the smaller and lies a little higher, so that both show while they are together.
RgsDrawList *rgs_preview_draw(const RgsPreview *preview, RgsDrawCache *cache)
{
    const RgsSession *session = preview->session;
    const RgsPreviewRun *run = preview->run;
    RgsDrawList *list = rgs_draw_list_new();
    rgs_draw_scene(list, cache, session->document, run->pose, NULL);
    if (session->toggles[RGS_TOGGLE_BONES] || list->items->len == 0)
        rgs_draw_bones(list, session->document, run->pose, session->selection);
    if (!run->body.hips)
        return list;
    const RgsArrow object = rgs_preview_object_arrow(run), hips = rgs_preview_hips_arrow(run);
    draw_path(list, run->path, object.place);
    rgs_draw_arrow(list, object.place, glms_vec3_scale(object.heading, 0.22F * run->body.size), OBJECT_COLOR,
                   RGS_DRAW_THROUGH);
    rgs_draw_arrow(list, glms_vec3_add(hips.place, (vec3s){{0, 0.004F * run->body.size, 0}}),
                   glms_vec3_scale(hips.heading, 0.13F * run->body.size), HIPS_COLOR, RGS_DRAW_THROUGH);
    return list;
}

char *rgs_preview_describe(const RgsPreview *preview)
{
    const RgsPreviewRun *run = preview->run;
    if (!run)
        return g_strdup("Plays clips as the runtime does in a game");
    return g_strdup_printf("%.2f m/s    %.0f°/s    %s", (double)run->speed, round(run->turn_speed) + 0.0,
                           run->event ? run->event : "");
}
