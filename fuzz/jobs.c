// What is done with a document once a reader has taken it.
#include "fuzz.h"

#include "commands/draw_scene.h"
#include "commands/files.h"
#include "commands/recipe.h"

enum {
    MOST_CLIPS_SHOWN = 3
};

bool fuzz_try(RgsDocument *document, const char *line)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(RgsCall) call = rgs_recipe_parse_line(line, &error);
    g_assert_no_error(error);
    if (call->command->kind == RGS_COMMAND_EXPORTS)
        call->output = g_strconcat("exported", call->command->output_extension, NULL);
    g_autoptr(RgsReport) report = rgs_report_new();
    const bool is_done = rgs_call_run(call, document, report, &error);
    g_assert(is_done == !error);
    return is_done;
}

void fuzz_do(RgsDocument *document, const char *recipe)
{
    g_autoptr(RgsReport) report = rgs_report_new();
    g_autoptr(GError) error = NULL;
    rgs_recipe_run(document, "seed", recipe, report, &error);
    g_assert_no_error(error);
}

static void show(const RgsDocument *document)
{
    g_autoptr(RgsPose) pose = rgs_pose_new(document);
    for (uint32_t slot = 0; slot < MIN(rgs_document_slots(document, RGS_KIND_CLIP), MOST_CLIPS_SHOWN);
         slot++) {
        rgs_pose_evaluate(pose, document, rgs_id_make(RGS_KIND_CLIP, slot), 1e9F);
        rgs_pose_evaluate(pose, document, rgs_id_make(RGS_KIND_CLIP, slot), 0.05F);
    }
    g_autoptr(RgsDrawCache) cache = rgs_draw_cache_new();
    g_autoptr(RgsDrawList) list = rgs_draw_list_new();
    rgs_draw_scene(list, cache, document, pose, NULL);
    rgs_draw_list_bounds(list);
}

void fuzz_show_and_save(const RgsDocument *document, uint32_t turn)
{
    show(document);
    const char *path = (const char *const[]){"saved.glb", "saved.glb", "saved.gltf", "saved.bvh"}[turn % 4];
    if (!rgs_file_save(document, path, NULL, NULL))
        return;
    g_autoptr(GError) error = NULL;
    rgs_document_free(rgs_file_open(path, rgs_gltf_options(document), NULL, &error));
    g_assert_no_error(error);
}

void fuzz_work_on(RgsDocument *document, uint32_t turn)
{
    static const char *const lines[] = {
        "info",
        "tag list",
        "check",
        "mirror",
        "root-motion",
        "bake",
        "share",
        "ik add",
        "ik remove",
        "keys reduce",
        "type update --built-in",
        "material list",
        "character list",
        "character export",
        "get --node @1",
        "delete --node @1",
        "delete --node @3",
        "duplicate --node @0",
        "copy --node @0",
        "set --node @2 --channel tx --by 1",
        "key --clip @0 --time 0.05 --node @1 --channel rx --value 5",
        "clip trim --clip @0 --start 0.02 --end 0.08",
        "clip delete --clip @0",
        "clip save --item Saved --clip @0",
        "pose mirror --clip @0 --time 0",
        "surface floor --from 0,0,0 --to 3,0,1",
    };
    fuzz_try(document, lines[turn % G_N_ELEMENTS(lines)]);
    fuzz_show_and_save(document, turn / G_N_ELEMENTS(lines));
}
