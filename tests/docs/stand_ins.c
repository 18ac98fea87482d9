#include "docs/stand_ins.h"

#include "docs/pages.h"
#include "document/node.h"
#include "import/fbx_text.h"
#include "support/mocap.h"
#include "support/program.h"
#include "support/textures.h"

#include <glib/gstdio.h>

// With the name of a CMU joint, which an example pairs.
static void make_walk(const char *name)
{
    const char *path = test_walk_bvh(name, (TestTake){.has_t_pose = true});
    g_autoptr(GString) text = g_string_new(g_bytes_get_data(test_read(path), NULL));
    g_string_replace(text, "LeftAnkle", "LeftToeBase", 1);
    test_write(name, text->str, -1);
}

static void make_demo(const char *name)
{
    test_demo_file(name);
}

static void make_empty(const char *name)
{
    g_autoptr(RgsDocument) document = rgs_document_new();
    test_save(document, name);
}

static void make_blank(const char *name)
{
    test_write(name, "", 0);
}

static void make_profile(const char *name)
{
    test_write_json(name, "{'version':1,'extends':'unity'}");
}

static void make_crate(const char *name)
{
    test_save(test_open(test_crate_file("source.gltf", "")), name);
}

static void make_image(const char *name)
{
    test_image(name, 4, 0x806040FF);
}

static void make_recipe(const char *name)
{
    test_write(name, "mirror --clip Wave\n", -1);
}

static void make_map(const char *name)
{
    test_write(name, "rigstep mapping 1\nHips = hips\n", -1);
}

static void make_shader(const char *name)
{
    test_write(name, "#pragma rigstep 1\nvec4 shade(Surface surface) { return vec4(1.0); }\n", -1);
}

// The demo's skeleton, whose hips move.
static void make_fbx(const char *name)
{
    RgsDocument *demo = test_open(test_demo_file("sources/demo.glb"));
    test_run(demo, "rename --node neck --name neck_01");
    const GArray *joints = rgs_skin_at(demo, 0)->joints;
    g_autoptr(GString) models = g_string_new(NULL);
    g_autoptr(GString) links = g_string_new(NULL);
    for (uint32_t i = 0; i < joints->len; i++) {
        const RgsNode *node = rgs_node_get(demo, rgs_ids_at(joints, i));
        const vec3s place = glms_vec3_scale(node->rest.translation, 100);
        g_string_append_printf(models,
                               "Model: %u, 'Model::%s', 'LimbNode' {\nVersion: 232\n" PROPERTIES(
                                   VECTOR("Lcl Translation", "%f,%f,%f")) "}\n",
                               i + 1, rgs_document_get(demo, rgs_ids_at(joints, i))->name, (double)place.x,
                               (double)place.y, (double)place.z);
        g_string_append_printf(links, "C: 'OO',%u,%d\n", i + 1, rgs_ids_find(joints, node->parent) + 1);
    }
    test_write_json(
        name,
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
        "Objects: {\n%s" TAKE("Take", "0,100") "}\nConnections: {\n%s" KEYS(1, "Lcl Translation") "}\n",
        models->str, links->str);
}

typedef struct StandIn {
    const char *mention; // A pattern for a word of a line, or NULL if that is the name.
    const char *name;
    void (*make)(const char *name);
    const char *recipe; // Edits the model that was made.
} StandIn;

static const char hero[] = "clip duplicate --clip Walk --name Run\n"
                           "clip duplicate --clip Wave --name Punch\n"
                           "add --name cape_1 --parent chest --at 0,0,-0.1\n"
                           "add --name cape_2 --parent cape_1 --at 0,-0.3,0\n"
                           "add --name socket_l --parent hand_L\n"
                           "add --name holster --parent hips --at 0.2,0,0\n"
                           "add --name pouch --parent hips --at -0.2,0,0";

static const char level[] = "surface room --from 0,0,10 --to 6,0,14\n"
                            "place --type player_start --at 1,0,11\n"
                            "place --type exit --at 5,0,11\n"
                            "place --type button --name Switch --at 1,0,13\n"
                            "place --type door --name Gate --at 3,0,13\n"
                            "link --from Switch --to Gate";

static const char scene[] = "character load --file hero.glb\ncharacter load --file hero.glb --name guard";

static const StandIn stand_ins[] = {
    {"\\*\\.glb", "hero.glb", make_demo, hero},
    {"scene.glb|shot.glb", "hero.glb", make_demo, hero},
    {NULL, "hero.glb", make_demo, hero},
    {NULL, "hero.gltf", make_demo, NULL},
    {NULL, "guard.glb", make_demo, "clip duplicate --clip Wave --name Idle"},
    {NULL, "snake.glb", make_demo, NULL},
    {NULL, "spider.glb", make_demo, NULL},
    {NULL, "Untitled.glb", make_demo, "clip rename --clip Wave --name Clip"},
    {NULL, "rigs/hero_v2.glb", make_demo, NULL},
    {"exports/.*", "exports/hero.glb", make_demo, NULL},
    {NULL, "scene.glb", make_empty, scene},
    {NULL, "shot.glb", make_empty, scene},
    {NULL, "hero.fbx", make_fbx, NULL},
    {"clips/.*", "clips/Walk.fbx", make_fbx, NULL},
    {"props/\\*\\.fbx", "props/rack.fbx", make_fbx, NULL},
    {NULL, "walk.bvh", make_walk, NULL},
    {"mocap/.*", "mocap/walk.bvh", make_walk, NULL},
    {NULL, "cmu.map", make_map, NULL},
    {NULL, "fixes.rigstep", make_recipe, NULL},
    {NULL, "toon.glsl", make_shader, NULL},
    {NULL, "crate.glb", make_crate, NULL},
    {NULL, "crate.gltf", make_crate, NULL},
    {NULL, "wall.glb", make_crate, "material rename --material Wood --name Wall"},
    {"art", "art/hero.glb", make_demo, NULL},
    {NULL, "art/studio.json", make_profile, NULL},
    {"props(/\\*\\.glb)?", "props/hero.glb", make_demo, NULL},
    {NULL, "wood.png", make_image, NULL},
    {"textures", "textures/Wood_BaseColor.png", make_image, NULL},
    {"bricks", "bricks/bricks_diff_2k.png", make_image, NULL},
    {NULL, "level.gltf", make_empty, level},
    {NULL, "level.glb", make_empty, level},
    {NULL, "docs/commands.md", make_blank, NULL},
    {NULL, "other.gltf", make_empty, NULL},
    {"levels/.*", "levels/first.gltf", make_empty, level},
};

static void make(const StandIn *stand_in)
{
    stand_in->make(stand_in->name);
    if (!stand_in->recipe)
        return;
    RgsDocument *document = test_open(test_scratch(stand_in->name));
    g_autofree char *folder = g_get_current_dir();
    g_assert_cmpint(g_chdir(test_scratch(".")), ==, 0);
    g_auto(GStrv) lines = g_strsplit(stand_in->recipe, "\n", -1);
    for (char **line = lines; *line; line++)
        test_run(document, "%s", *line);
    g_assert_cmpint(g_chdir(folder), ==, 0);
    test_save(document, stand_in->name);
}

static bool is_lacking(const char *name)
{
    g_autofree char *path = g_build_filename(test_scratch("."), name, NULL);
    return !g_file_test(path, G_FILE_TEST_EXISTS);
}

void test_provide_files(const char *line)
{
    for (const StandIn *stand_in = stand_ins; stand_in < stand_ins + G_N_ELEMENTS(stand_ins); stand_in++) {
        g_autofree char *word =
            g_strdup_printf(stand_in->mention ? "(?<! -o) (%s)( |$)" : "(?<! -o) \\Q%s\\E( |$)",
                            stand_in->mention ? stand_in->mention : stand_in->name);
        if (test_matches(word, line)->len > 0 && is_lacking(stand_in->name))
            make(stand_in);
    }
    // A reader tries the tree's own examples from its top.
    const GPtrArray *folders = test_matches(" (data|examples)/", line);
    for (guint i = 0; i < folders->len; i++) {
        const char *name = ((char **)folders->pdata[i])[1];
        g_autofree char *source = g_shell_quote(g_test_get_filename(G_TEST_DIST, name, NULL));
        g_autofree char *copy = g_strdup_printf("cp -R %s .", source);
        g_assert_cmpint(test_shell(copy).code, ==, 0);
    }
}

#define SAVE_FIST "rigstep pose save hero.glb --item Hands/Fist --select 'isHand isLeft' --no-thumbnail"

// A pattern for the anchors, and a line that comes before their examples.
static const char *const preparations[][2] = {
    {"clip-apply", "rigstep clip save hero.glb --item Walks/Walk --clip Walk --no-thumbnail"},
    {"clip-apply", "rigstep clip save hero.glb --item Wave --clip Wave --no-thumbnail"},
    {"event-(move|rename|delete)",
     "rigstep event add hero.glb --clip Walk --name foot_l --time 0.5 -o hero.glb"},
    {"channel-remove", "rigstep channel add hero.glb --node head --name blink -o hero.glb"},
    {"ik-(list|match|pin|remove)", "rigstep ik add hero.glb -o hero.glb"},
    {"selection-delete", "rigstep selection save hero.glb --name Grip --select isFinger -o hero.glb"},
    {"character-load", "rigstep new -o scene.glb"},
    {"shot-set", "rigstep shot new scene.glb --name Meeting --play hero:Walk -o scene.glb"},
    {"ungroup|copy|paste", "rigstep group level.gltf --node Switch --node Gate --name Lock -o level.gltf"},
    {"paste", "rigstep copy level.gltf --node Lock > lock.txt"},
    {"surface-doorway|surface-erase", "rigstep surface room level.glb --from 0,0,0 --to 6,0,4 -o level.glb"},
    {"material-texture", "rigstep delete crate.glb --node Bare -o crate.glb"},
    {"type-.*", "mkdir game && cp -R examples/level game/types"},
    {"pose-apply", "rigstep pose save hero.glb --item Hello --no-thumbnail"},
    {"pose-apply|library-(update|rename|delete|restore)", SAVE_FIST},
    {"library-list", SAVE_FIST " --library poses"},
    {"library-move", "rigstep pose save hero.glb --item Fist --no-thumbnail"},
    {"library-restore", "rigstep library delete --item Hands/Fist"},
};

void test_prepare_reference(const char *section)
{
    for (size_t i = 0; i < G_N_ELEMENTS(preparations); i++) {
        g_autofree char *pattern = g_strdup_printf("^(%s)$", preparations[i][0]);
        if (test_matches(pattern, section)->len == 0)
            continue;
        test_provide_files(preparations[i][1]);
        g_assert_cmpint(test_shell(preparations[i][1]).code, ==, 0);
    }
}
