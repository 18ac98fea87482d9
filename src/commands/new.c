#include "commands/call.h"

#include "demo/demo.h"
#include "document/node.h"

static bool run(RgsDocument *document, const RgsCall *call, RgsReport *report, G_GNUC_UNUSED GError **error)
{
    const bool with_demo = rgs_call_has(call, "demo");
    json_t *clips = json_array();
    json_object_set_new(report->json, "clips", clips);
    if (!rgs_document_shown_scene(document))
        rgs_scene_add(document, "Scene");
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
    .summary = "Make an empty scene, or the demo character",
    .details = "The demo character is a skinned mannequin, 1.8 m tall, to try the other commands on. Walk, "
               "Limp and Turn carry their travel on the hips, ready for root-motion; Limp and Wave are "
               "one-sided, ready for mirror.",
    .examples = (const char *const[]){"rigstep new -o level.gltf", "rigstep new --demo -o demo.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            {"demo", "Demo character", RGS_ARGUMENT_FLAG, .help = "Put the demo character in the scene."},
            {0},
        },
    .kind = RGS_COMMAND_CREATES,
    .run = run,
};
