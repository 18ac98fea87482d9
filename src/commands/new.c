#include "commands/call.h"

#include "commands/levels.h"
#include "demo/demo.h"
#include "document/error.h"
#include "document/node.h"
#include "level/level.h"

static bool make_level(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    if (rgs_call_has(call, "demo"))
        return rgs_fail(error, RGS_ERROR_USAGE, "give --demo or --level, not both");
    const RgsBuiltInLevel *level = &rgs_built_in_levels[rgs_call_choice(call, "level")];
    rgs_report_say(report, "Made the level %s. %s", level->title, level->summary);
    return rgs_built_in_level_build(level, document, error);
}

static bool run(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const bool with_demo = rgs_call_has(call, "demo");
    json_t *clips = json_array();
    json_object_set_new(report->json, "clips", clips);
    if (!rgs_document_shown_scene(document))
        rgs_scene_add(document, rgs_call_has(call, "level") ? RGS_LEVEL_SCENE : "Scene");
    if (rgs_call_has(call, "level"))
        return make_level(document, call, report, error);
    if (!with_demo) {
        rgs_report_say(report, "Made an empty scene.");
        return true;
    }
    const RgsDemoDefinition definition = rgs_demo_default();
    const RgsDemo demo = rgs_demo_build(document, &definition);
    for (RgsDemoClip clip = 0; clip < RGS_DEMO_CLIP_COUNT; clip++)
        json_array_append_new(clips, rgs_report_name(document, demo.clips[clip]));
    g_array_append_val(report->results, demo.clips[RGS_DEMO_WALK]);
    rgs_report_say(report, "Made the demo character, with the clips Walk, Limp, Turn and Wave.");
    return true;
}

const RgsCommand rgs_command_new = {
    .name = "new",
    .title = "New",
    .summary = "Make an empty scene, the demo character or a built-in level",
    .details = "The demo character is a skinned mannequin, 1.8 m tall, to try the other commands on. Walk, "
               "Limp and Turn carry their travel on the hips, ready for root-motion; Limp and Wave are "
               "one-sided, ready for mirror.",
    .examples = (const char *const[]){"rigstep new -o level.gltf", "rigstep new --demo -o demo.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            {"demo", "Demo character", RGS_ARGUMENT_FLAG, .help = "Put the demo character in the scene."},
            {"level", "Level", RGS_ARGUMENT_CHOICE, .help = "Make one of the built-in levels.",
             .choices = (const char *const[]){"first-door", "opposites", "belt-works", NULL}},
            {0},
        },
    .kind = RGS_COMMAND_CREATES,
    .run = run,
};
