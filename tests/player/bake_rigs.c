// Bakes the rigs that the player's tests play: bake_rigs HIPS.rgs ROOT.rgs PARENT.rgs. Each is the demo
// character with the same added clips, whose travel is on that node.
#include "commands/recipe.h"
#include "demo/demo.h"
#include "formats/disk.h"
#include "rig/bake.h"
#include "support/motion.h"

static TestStep walk(float share)
{
    return (TestStep){.offset = {{0, 0, share}}};
}

static TestStep back(float share)
{
    return walk(-share);
}

// A metre in the 0.8 s that it is trimmed to.
static TestStep run(float share)
{
    return walk(share / 0.8F);
}

static TestStep sway(float share)
{
    return (TestStep){.offset = {{1e-4F * sinf(2 * GLM_PIf * share), 0, 0}}};
}

static TestStep climb(float share)
{
    return (TestStep){.offset = {{share, 2 * share, 3 * share}}};
}

// A quarter of a circle with a radius of 1 m, to the left.
static TestStep arc(float share)
{
    return (TestStep){{{1 - cosf(GLM_PI_2f * share), 0, sinf(GLM_PI_2f * share)}}, {{0, 90 * share, 0}}};
}

static TestStep somersault(float share)
{
    return (TestStep){.angles = {{360 * share, 0, 0}}};
}

static TestStep cartwheel(float share)
{
    return (TestStep){.angles = {{0, 0, 360 * share}}};
}

static TestStep pirouette(float share)
{
    return (TestStep){.angles = {{0, 360 * share, 0}}};
}

static const struct {
    const char *name;
    TestMotion motion;
    bool is_on_hips;
} clips[] = {
    {"walk", {walk, .keys = 31}, false},
    {"back", {back, .keys = 31}, false},
    {"run", {run, .keys = 31}, false},
    {"sway", {sway, .keys = 31}, false},
    {"climb", {climb, .keys = 31}, false},
    {"arc", {arc, .keys = 121}, false},
    {"pose", {walk, .keys = 1}, false},
    {"late", {walk, .keys = 31, .start = 1 / 30.0F}, false},
    {"somersault", {somersault, .keys = 31}, true},
    {"cartwheel", {cartwheel, .keys = 31}, true},
    {"pirouette", {pirouette, .keys = 31}, true},
};

static const char *const recipe[] = {
    "clip trim --clip run --end 0.8",
    "event add --clip walk --name foot_l --time 0",
    "event add --clip walk --name foot_r --time 0.5",
    "event add --clip walk --name end --time 1",
    "event add --clip run --name foot_l --time 0",
    "event add --clip run --name foot_r --time 0.4",
    "event add --clip pose --name struck --time 0",
    "event add --clip Walk --name foot_l --time 0",
    "event add --clip Walk --name foot_r --time 0.5",
    "channel add --node head --name blink",
    "key --clip walk --node head --channel blink --time 0 --value 0 --tangent linear",
    "key --clip walk --node head --channel blink --time 1 --value 1 --tangent linear",
};

typedef enum Carrier {
    ON_HIPS,
    ON_ROOT, // Under a turned parent scaled by 0.01, with random axes and a posed rest.
    ON_PARENT,
    CARRIER_COUNT,
} Carrier;

static void build(RgsDocument *document, Carrier carrier)
{
    RgsDemoDefinition definition = rgs_demo_default();
    definition.detail = RGS_DEMO_COARSE;
    if (carrier != ON_HIPS) {
        definition.unit = 0.01F;
        definition.armature_rotation = glms_quatv(2, glms_vec3_normalize((vec3s){{1, 2, 3}}));
        definition.axes_seed = 7;
        definition.has_root = definition.posed_rest = carrier == ON_ROOT;
    }
    rgs_document_begin(document);
    const RgsDemo demo = rgs_demo_build(document, &definition);
    const RgsId nodes[] = {demo.joints[RGS_DEMO_HIPS], demo.root, demo.armature};
    for (size_t i = 0; i < G_N_ELEMENTS(clips); i++)
        test_key_motion(document, rgs_clip_add(document, clips[i].name),
                        nodes[clips[i].is_on_hips ? ON_HIPS : carrier], clips[i].motion);
    rgs_document_commit(document, "Build", NULL);
}

static void bake(Carrier carrier, const char *path)
{
    g_autoptr(RgsDocument) document = rgs_document_new();
    g_autoptr(RgsReport) report = rgs_report_new();
    g_autoptr(GError) error = NULL;
    build(document, carrier);
    for (size_t i = 0; i < G_N_ELEMENTS(recipe); i++) {
        g_autoptr(RgsCall) call = rgs_recipe_parse_line(recipe[i], &error);
        if (!call || !rgs_call_run(call, document, report, &error))
            g_error("%s: %s", recipe[i], error->message);
    }
    g_autoptr(GBytes) bytes = rgs_bake(document, NULL, RGS_BAKE_DEFAULTS, NULL, &error);
    if (!bytes || !rgs_disk_write(path, bytes, &error))
        g_error("%s: %s", path, error->message);
}

int main(int count, char **words)
{
    g_assert_cmpint(count, ==, 1 + CARRIER_COUNT);
    for (Carrier carrier = 0; carrier < CARRIER_COUNT; carrier++)
        bake(carrier, words[1 + carrier]);
    return 0;
}
