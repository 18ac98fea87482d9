// Targets for glTF, BVH and images.
#include "fuzz.h"

#include "commands/files.h"
#include "formats/disk.h"
#include "formats/open.h"
#include "import/tga.h"

static void add_saved(GPtrArray *seeds, RgsDocument *document, const char *recipe)
{
    fuzz_do(document, recipe);
    g_autoptr(GError) error = NULL;
    rgs_file_save(document, "figure.glb", NULL, &error);
    g_assert_no_error(error);
    g_ptr_array_add(seeds, rgs_disk_read("figure.glb", NULL));
    rgs_document_free(document);
}

static void seed_gltf(GPtrArray *seeds)
{
    g_ptr_array_add(seeds, fuzz_sampler_glb());
    g_ptr_array_add(
        seeds, fuzz_json("{'asset':{'version':'2.0'},'nodes':[{'children':[1]},{'name':'a'}],"
                         "'buffers':[{'byteLength':3,'uri':'data:application/octet-stream;base64,AAAA'}]}"));
    add_saved(seeds, fuzz_figure(), "ik add\nik match --to ik --clip Walk --select isLeg");
    add_saved(seeds, fuzz_figure(),
              "channel add --node Head --name blink --min 0 --max 1\n"
              "channel add --node Head --name mood --type choice --choices calm,angry\n"
              "channel lock --node Head --channel scale.x\n"
              "key --clip Walk --time 0.05 --node Head --channel blink --value 1\n"
              "keys paste --clip Walk --node Head --channel rx --keys '0,0 0.05,25,flat 0.1,0'\n"
              "event add --clip Walk --name foot_l --time 0.05\n"
              "tag add --node Neck --tag isCape\n"
              "tag pair --node LeftHand --partner RightHand\n"
              "selection save --name Grip --select isArm\n"
              "clip new --name Empty --rate 24 --end 1.5\n"
              "root-motion --clip Walk");
    add_saved(seeds, rgs_document_new(),
              "character load --file figure.glb --name hero\nshot new --name Meeting --play hero:Walk");
    add_saved(seeds, rgs_document_new(),
              "surface floor --from 0,0,0 --to 2,0,2\nsurface wall --from 0,0,0 --to 4,0,0\n"
              "surface doorway --at 2,0,0");
    add_saved(seeds, rgs_document_new(),
              "place --type door --name Door\nplace --type button --name Button --at 1,0,0\n"
              "link --from Button --to Door\ngroup --node Door --node Button --name Lock");
}

static bool run_gltf(GBytes *input)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(RgsDocument) document =
        rgs_gltf_decode(input, "input.glb", (RgsReadOptions){0}, warnings, &error);
    g_assert(!document != !error);
    if (document)
        fuzz_work_on(document, g_bytes_hash(input));
    return document != NULL;
}

const FuzzTarget fuzz_gltf = {"gltf", FUZZ_JSON, 400, seed_gltf, run_gltf};

static void seed_bvh(GPtrArray *seeds)
{
    g_ptr_array_add(seeds, fuzz_figure_text());
    g_ptr_array_add(seeds,
                    fuzz_text("HIERARCHY\r\nROOT a b\r\n{\r\nOFFSET 0 1 0\r\nCHANNELS 4 Xscale Yposition "
                              "Yrotation Xrotation\r\nEnd Site\r\n{\r\nOFFSET 0 1 0\r\n}\r\n}\r\nMOTION\r\n"
                              "Frames: 2\r\nFrame Time: .04\r\n1 0 0 0\r\n2 1e1 170 -90\r\n"));
}

static bool run_bvh(GBytes *input)
{
    const uint32_t turn = g_bytes_hash(input);
    fuzz_write("input.bvh", input);
    const RgsOpenOptions options = {.up = turn >> 16 & 1 ? RGS_UP_Z : RGS_UP_Y,
                                    .drops_t_pose = turn >> 17 & 1};
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(RgsDocument) document = rgs_model_open("input.bvh", options, NULL, warnings, &error);
    g_assert(!document != !error);
    if (document)
        fuzz_work_on(document, turn);
    return document != NULL;
}

const FuzzTarget fuzz_bvh = {"bvh", FUZZ_TEXT, 200, seed_bvh, run_bvh};

static void seed_image(GPtrArray *seeds)
{
    static const uint8_t in_runs[] = {0, 0, 10, [12] = 2, 0, 2, 0, 32, 8, 0x82, 1, 2, 3, 4, 0, 5, 6, 7, 8};
    static const uint8_t grey[] = {0, 0, 3, [12] = 2, 0, 1, 0, 8, 0x30, 1, 2};
    g_ptr_array_add(seeds, fuzz_png());
    g_ptr_array_add(seeds, g_bytes_new_static(in_runs, sizeof in_runs));
    g_ptr_array_add(seeds, g_bytes_new_static(grey, sizeof grey));
}

static bool run_image(GBytes *input)
{
    RgsPixels pixels = {0};
    const bool is_taken = rgs_image_decode(input, &pixels, NULL) || rgs_tga_decode(input, &pixels);
    g_free(pixels.rgba);
    return is_taken;
}

const FuzzTarget fuzz_image = {"image", FUZZ_BINARY, 200, seed_image, run_image};
