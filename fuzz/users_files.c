// Targets for the smaller files that users write and pass on. Each is read, and then put to its use.
#include "fuzz.h"

#include "commands/check/baseline.h"
#include "commands/check/result.h"
#include "commands/words.h"
#include "default.json.h"
#include "formats/disk.h"
#include "formats/gltf.h"
#include "formats/item.h"
#include "formats/json.h"
#include "formats/types.h"
#include "rig/retarget.h"
#include "tools/settings.h"

#include <string.h>

// The figure with controls, as a fork that the caller may change.
static RgsDocument *fork_figure(void)
{
    static RgsDocument *figure;
    if (!figure) {
        figure = fuzz_figure();
        fuzz_do(figure,
                "channel add --node Head --name blink\nevent add --clip Walk --name foot_l --time 0\nik add");
    }
    return rgs_document_fork(figure);
}

static void add_stored(GPtrArray *seeds, const char *line, const char *path)
{
    g_autoptr(RgsDocument) figure = fork_figure();
    fuzz_try(figure, line);
    g_autoptr(GError) error = NULL;
    g_ptr_array_add(seeds, rgs_disk_read(path, &error));
    g_assert_no_error(error);
}

static void seed_item(GPtrArray *seeds)
{
    add_stored(seeds, "pose save --item a --clip Walk --time 0.05 --select isHead", "a.rgspose");
    add_stored(seeds, "pose save --item b --clip Walk --time 0.05", "b.rgspose");
    add_stored(seeds, "clip save --item c --clip Walk", "c.rgsclip");
}

static bool run_item(GBytes *input)
{
    g_autoptr(RgsItem) item = rgs_item_parse(g_bytes_get_data(input, NULL), g_bytes_get_size(input), NULL);
    if (!item)
        return false;
    g_autofree char *text = rgs_item_text(item, false);
    g_autoptr(GError) error = NULL;
    rgs_item_free(rgs_item_parse(text, strlen(text), &error));
    g_assert_no_error(error);
    static RgsDocument *demo;
    demo = demo ? demo : fuzz_demo();
    const uint32_t turn = g_bytes_hash(input);
    const bool is_pose = item->kind == RGS_ITEM_POSE;
    fuzz_write(is_pose ? "input.rgspose" : "input.rgsclip", input);
    g_autofree char *line =
        g_strconcat(is_pose ? "pose" : "clip", " apply --item input", turn & 4 ? " --mirror" : "",
                    turn & 8 ? " --clip Walk --time 0.05" : "", NULL);
    g_autoptr(RgsDocument) document = turn & 112 ? fork_figure() : rgs_document_fork(demo);
    if (fuzz_try(document, line))
        fuzz_show_and_save(document, turn);
    return true;
}

const FuzzTarget fuzz_item = {"item", FUZZ_JSON, 150, seed_item, run_item};

static void seed_types(GPtrArray *seeds)
{
    g_autoptr(GBytes) model = fuzz_sampler_glb();
    fuzz_keep("model.glb", model);
    g_ptr_array_add(seeds, fuzz_json("{'version':1,'types':{'statue':{'look':{'model':'model.glb',"
                                     "'tint':{'color':'#40c0d0','material':'Paint'}}}}}"));
    for (uint32_t i = 0; i < rgs_types_built_in()->len; i++) {
        const RgsType *type = rgs_types_built_in()->pdata[i];
        g_autoptr(json_t) file = json_pack("{s:i,s:{s:O}}", "version", 1, "types", "own", type->definition);
        GString *text = g_string_new(NULL);
        rgs_json_write(text, file, 0);
        g_ptr_array_add(seeds, g_string_free_to_bytes(text));
    }
}

static bool run_types(GBytes *input)
{
    g_autoptr(GPtrArray) types =
        rgs_types_parse(g_bytes_get_data(input, NULL), g_bytes_get_size(input), NULL);
    if (!types || types->len == 0)
        return types != NULL;
    // A file of types is read again only if it seems to have changed.
    g_autofree char *path = g_strdup_printf("%u.types.json", g_bytes_hash(input));
    fuzz_write(path, input);
    g_autofree char *name = rgs_word_quote(((const RgsType *)types->pdata[0])->name);
    g_autofree char *line = g_strdup_printf("place --types %s --type=%s", path, name);
    g_autoptr(RgsDocument) document = rgs_document_new();
    if (fuzz_try(document, line)) {
        fuzz_try(document, "press --node @0");
        fuzz_work_on(document, g_bytes_hash(input));
    }
    return true;
}

const FuzzTarget fuzz_types = {"types", FUZZ_JSON, 200, seed_types, run_types};

static json_t *check_sampler(const RgsProfile *profile)
{
    g_autoptr(GBytes) glb = fuzz_sampler_glb();
    g_autoptr(RgsDocument) document = rgs_gltf_decode(glb, "crate.glb", (RgsReadOptions){0}, NULL, NULL);
    g_autoptr(RgsFindings) findings = rgs_check_all(document, (RgsCheckOptions){.profile = profile});
    json_t *result = json_object();
    rgs_result_describe(result, document, findings);
    return result;
}

static void seed_profile(GPtrArray *seeds)
{
    g_ptr_array_add(seeds, fuzz_text(default_json));
    g_ptr_array_add(seeds, fuzz_json("{'version':1,'about':'Night','extends':'unity','allowance':0.05,"
                                     "'albedo-dark':{'below-srgb':25},'saturation':false}"));
}

static bool run_profile(GBytes *input)
{
    fuzz_write("input.json", input);
    RgsProfile profile;
    if (!rgs_profile_load(&profile, "input.json", NULL))
        return false;
    for (RgsRule rule = 0; rule < RGS_RULE_COUNT; rule++)
        g_free(rgs_profile_describe(&profile, rule));
    // A check takes a hundred times as long as the rest.
    if (g_bytes_hash(input) % 16 == 0)
        json_decref(check_sampler(&profile));
    return true;
}

const FuzzTarget fuzz_profile = {"profile", FUZZ_JSON, 300, seed_profile, run_profile};

static void seed_baseline(GPtrArray *seeds)
{
    g_ptr_array_add(seeds,
                    fuzz_json("{'version':1,'accepted':[{'file':'crate.glb','subject':'material Paint',"
                              "'rule':'albedo-dark','share':0.32,'note':'Burnt'},"
                              "{'file':'gone.glb','subject':'mesh a','rule':'saturation'}]}"));
}

static bool run_baseline(GBytes *input)
{
    static json_t *found;
    RgsProfile profile;
    if (!found && rgs_profile_load(&profile, NULL, NULL))
        found = check_sampler(&profile);
    fuzz_write("known.json", input);
    g_autoptr(RgsBaseline) baseline = rgs_baseline_open("known.json", g_bytes_hash(input) & 1, NULL);
    if (!baseline)
        return false;
    g_autoptr(json_t) result = json_deep_copy(found);
    rgs_baseline_apply(baseline, "crate.glb", result);
    rgs_baseline_outdated(baseline);
    g_autoptr(GError) error = NULL;
    if (rgs_baseline_save(baseline, NULL))
        rgs_baseline_free(rgs_baseline_open("known.json", false, &error));
    g_assert_no_error(error);
    return true;
}

const FuzzTarget fuzz_baseline = {"baseline", FUZZ_JSON, 300, seed_baseline, run_baseline};

static void seed_mapping(GPtrArray *seeds)
{
    g_autoptr(RgsDocument) figure = fork_figure();
    g_autoptr(RgsSkeleton) skeleton = rgs_skeleton_new(figure, NULL, RGS_NO_CHARACTER);
    g_autoptr(RgsMapping) mapping = rgs_mapping_new(skeleton, skeleton);
    g_autofree char *text = rgs_mapping_text(mapping);
    g_ptr_array_add(seeds, fuzz_text(text));
    g_ptr_array_add(seeds, fuzz_text("rigstep mapping 1\r\n\"Neck\" = Head # why\nLeftHand =\n= Spine\n"));
}

static bool run_mapping(GBytes *input)
{
    g_autoptr(RgsMappingFile) file =
        rgs_mapping_file_parse(g_bytes_get_data(input, NULL), g_bytes_get_size(input), NULL);
    if (!file)
        return false;
    fuzz_write("input.map", input);
    g_autoptr(RgsDocument) figure = fork_figure();
    return fuzz_try(figure, "merge Walk.bvh --map input.map --save-map out.map");
}

const FuzzTarget fuzz_mapping = {"mapping", FUZZ_TEXT, 150, seed_mapping, run_mapping};

static void seed_tags(GPtrArray *seeds)
{
    g_ptr_array_add(
        seeds, fuzz_json("{'version':1,'hints':{'isHead':['neck'],'isAntenna':['fore arm','spine']},"
                         "'mirror':[{'select':'isFoot !isIK, Head','negate':['blink'],'keep':['rx']}]}"));
}

static bool run_tags(GBytes *input)
{
    g_autoptr(RgsDocument) figure = fork_figure();
    fuzz_write("rigstep/tags.json", input);
    return fuzz_try(figure, "tag list") && fuzz_try(figure, "pose mirror --clip Walk --time 0");
}

const FuzzTarget fuzz_tags = {"tags", FUZZ_JSON, 100, seed_tags, run_tags};

static void seed_settings(GPtrArray *seeds)
{
    g_ptr_array_add(seeds, fuzz_text("[rigstep]\nversion=1\n[window]\nwidth=1280\n"
                                     "[recent]\nfiles=file:///a%20b.glb;file:///c.glb;\n"));
}

static bool run_settings(GBytes *input)
{
    const RgsFolders folders = {".", "."};
    fuzz_write("rigstep/editor.ini", input);
    fuzz_write("rigstep/recent.ini", input);
    g_autoptr(GKeyFile) settings = rgs_settings_load(folders);
    const int width = rgs_settings_size(settings, "window", "width", 1);
    g_assert(width > 0);
    rgs_settings_save(folders, settings, NULL);
    const bool is_added = rgs_recent_files_add(folders, "/new.glb", NULL);
    g_auto(GStrv) paths = rgs_recent_files(folders);
    g_assert_cmpstr(paths[0], ==, is_added ? "/new.glb" : NULL);
    return width > 1;
}

const FuzzTarget fuzz_settings = {"settings", FUZZ_TEXT, 100, seed_settings, run_settings};
