// material texture, clear and fill.
#include "commands/material_target.h"

#include "document/error.h"
#include "document/names.h"
#include "surface/texture_folder.h"

enum {
    MOST_SETS_TOLD = 8
};

static json_t *report_slots(const RgsSlotChange *changes, RgsReport *report)
{
    json_t *slots = json_object();
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        g_autofree char *file = changes[slot].path ? g_path_get_basename(changes[slot].path) : NULL;
        if (!file && !changes[slot].clears)
            continue;
        json_object_set_new(slots, rgs_slot_names[slot], file ? json_string(file) : json_null());
        rgs_report_say(report, "  %s: %s", rgs_slot_names[slot], file ? file : "cleared");
    }
    return slots;
}

static bool apply(RgsDocument *document, RgsId material, const RgsSlotChange *changes, GPtrArray *notes,
                  RgsReport *report, GError **error)
{
    if (!rgs_texturing_apply(document, material, changes, notes, report->warnings, error))
        return false;
    g_autofree char *name = rgs_names_label(document, material);
    rgs_report_say(report, "Textures of '%s':", name);
    json_t *slots = report_slots(changes, report), *remarks = json_array();
    for (uint32_t i = 0; i < notes->len; i++) {
        rgs_report_say(report, "  (%s)", (const char *)notes->pdata[i]);
        json_array_append_new(remarks, json_string(notes->pdata[i]));
    }
    if (!json_object_get(report->json, "materials"))
        json_object_set_new(report->json, "materials", json_array());
    json_array_append_new(json_object_get(report->json, "materials"),
                          json_pack("{s:s,s:o,s:o}", "name", name, "slots", slots, "notes", remarks));
    return true;
}

static void heed_normals(const RgsCall *call, RgsSlotChange *changes)
{
    const RgsNormals given = (RgsNormals)(rgs_call_choice(call, "normals") + 1);
    if (given)
        changes[RGS_SLOT_NORMAL].reading.normals = given;
}

// `path` is NULL to clear them.
static bool change_slots(RgsDocument *document, const RgsCall *call, const char *path, RgsReport *report,
                         GError **error)
{
    const RgsId material = rgs_call_material(call, document, error);
    g_autoptr(GPtrArray) names = rgs_call_texts(call, "slot");
    RgsSlotChange changes[RGS_SLOT_COUNT] = {0};
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        for (uint32_t i = 0; i < names->len; i++) {
            if (g_ascii_strcasecmp(names->pdata[i], rgs_slot_names[slot]) == 0)
                changes[slot] = path ? rgs_slot_change_for(slot, path) : (RgsSlotChange){.clears = true};
        }
    }
    if (path)
        heed_normals(call, changes);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    return material && apply(document, material, changes, notes, report, error);
}

static bool run_texture(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    return change_slots(document, call, rgs_call_text(call, "image"), report, error);
}

static bool run_clear(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    return change_slots(document, call, NULL, report, error);
}

// Libraries ship no metallic map for what is no metal, and glTF's default is metal.
static void assume_no_metal(RgsDocument *document, RgsId id, const RgsSlotChange *changes, GPtrArray *notes)
{
    const RgsMaterial *material = rgs_material_get(document, id);
    if (!changes[RGS_SLOT_BASE_COLOR].path || changes[RGS_SLOT_METALLIC].path || material->metallic == 0)
        return;
    rgs_material_edit(document, id)->metallic = 0;
    g_ptr_array_add(notes, g_strdup("there is no metallic map, so metallic is now 0"));
}

static bool fill(RgsDocument *document, const RgsCall *call, const RgsTextureFolder *folder, const char *set,
                 RgsId material, RgsReport *report, GError **error)
{
    RgsSlotChange changes[RGS_SLOT_COUNT];
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    if (!rgs_texture_folder_plan(folder, set, changes, notes, report->warnings, error))
        return false;
    heed_normals(call, changes);
    assume_no_metal(document, material, changes, notes);
    return apply(document, material, changes, notes, report, error);
}

static bool fail_with_sets(const RgsCall *call, const RgsTextureFolder *folder, const char *name,
                           GError **error)
{
    const GPtrArray *sets = rgs_texture_folder_sets(folder);
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t i = 0; i < MIN(sets->len, MOST_SETS_TOLD); i++)
        g_string_append_printf(list, "%s'%s'", i ? ", " : "", (const char *)sets->pdata[i]);
    g_autofree char *owner = name ? g_strdup_printf("'%s'", name) : g_strdup("a material");
    return rgs_fail(
        error, RGS_ERROR_USAGE,
        "%s: no one set of textures there is named for %s; it has %s%s. Choose with --material and --set",
        rgs_call_text(call, "folder"), owner, list->str, sets->len > MOST_SETS_TOLD ? " and more" : "");
}

static bool fill_one(RgsDocument *document, const RgsCall *call, const RgsTextureFolder *folder,
                     RgsReport *report, GError **error)
{
    const RgsId material = rgs_call_material(call, document, error);
    if (!material)
        return false;
    const GPtrArray *sets = rgs_texture_folder_sets(folder);
    const bool is_chosen = rgs_call_has(call, "set");
    g_autofree char *name =
        is_chosen ? g_strdup(rgs_call_text(call, "set")) : rgs_names_label(document, material);
    const char *set =
        sets->len == 1 && !is_chosen ? sets->pdata[0] : rgs_texture_folder_find_set(folder, name);
    return set ? fill(document, call, folder, set, material, report, error)
               : fail_with_sets(call, folder, name, error);
}

static bool run_fill(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    g_autoptr(RgsTextureFolder) folder =
        rgs_texture_folder_new(rgs_call_text(call, "folder"), rgs_call_text(call, "match"), error);
    if (!folder)
        return false;
    g_autoptr(GArray) materials = rgs_materials_all(document);
    if (materials->len <= 1 || rgs_call_has(call, "material") || rgs_call_has(call, "set"))
        return fill_one(document, call, folder, report, error);
    bool has_filled = false;
    for (uint32_t i = 0; i < materials->len; i++) {
        g_autofree char *name = rgs_names_label(document, rgs_ids_at(materials, i));
        const char *set = rgs_texture_folder_find_set(folder, name);
        if (!set)
            rgs_report_say(report, "No one set is named for '%s'.", name);
        else if (!fill(document, call, folder, set, rgs_ids_at(materials, i), report, error))
            return false;
        has_filled |= set != NULL;
    }
    return has_filled || fail_with_sets(call, folder, NULL, error);
}

#define SLOT_ARGUMENT(text)                                                                                  \
    {                                                                                                        \
        "slot", "Slot", RGS_ARGUMENT_CHOICE, .help = (text), .choices = rgs_slot_names, .required = true,    \
                                             .repeats = true                                                 \
    }
#define NORMALS_ARGUMENT                                                                                     \
    {                                                                                                        \
        "normals", "Normals", RGS_ARGUMENT_CHOICE,                                                           \
            .help = "The kind of normal map; by default as its name or its slopes tell.",                    \
            .choices = normal_kinds                                                                          \
    }
#define JSON_DETAILS                                                                                         \
    "The JSON has `materials`, each with its `name`, `slots` (a file's name for each) and `notes`."

static const char *const normal_kinds[] = {"opengl", "directx", NULL};

const RgsCommand rgs_command_material_texture = {
    .name = "material texture",
    .title = "Set Texture",
    .summary = "Put an image into a slot of a material",
    .details =
        "The image is a PNG, JPEG or WebP, and is copied into the model. Metallic and roughness are packed into one map, and opacity into the base colour's alpha. The slot's factor becomes 1. " JSON_DETAILS,
    .examples =
        (const char *const[]){
            "rigstep material texture crate.glb --slot base-color --image wood.png -o crate.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_MATERIAL("The material to change; not needed if the file has only one."),
            SLOT_ARGUMENT("The slot that gets it; several for a packed image."),
            {"image", "Image", RGS_ARGUMENT_TEXT, "FILE", "The image.", .required = true},
            NORMALS_ARGUMENT,
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_texture,
};

const RgsCommand rgs_command_material_clear = {
    .name = "material clear",
    .title = "Clear Texture",
    .summary = "Take the image out of a slot of a material",
    .details =
        "A slot that shares its map with another leaves that one as it is. The factor of metallic, emissive, clearcoat or transmission becomes 0. An image that nothing else uses is left out of the save.",
    .examples =
        (const char *const[]){"rigstep material clear crate.glb --material @0 --slot normal -o crate.glb",
                              NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_MATERIAL("The material to change; not needed if the file has only one."),
            SLOT_ARGUMENT("The slot to clear."),
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_clear,
};

const RgsCommand rgs_command_material_fill = {
    .name = "material fill",
    .title = "Fill Textures from Folder",
    .summary = "Fill a material's slots from a folder of textures, by their suffixes",
    .details =
        "It knows the names that Substance, Poly Haven, ambientCG, Unity and Unreal use. Occlusion, roughness and metalness are packed into one map, gloss is inverted, and so is the green of a DirectX normal map. Slots that the folder has nothing for stay as they are.\n\nFiles that differ only in their suffix are a set. A material takes the folder's only set, or else the one that is named for it. " JSON_DETAILS,
    .examples =
        (const char *const[]){
            "rigstep material fill crate.glb --folder textures -o crate.glb",
            "rigstep material fill wall.glb --material Wall --folder bricks --match '*_2k.*' -o wall.glb",
            NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_MATERIAL("The material to fill; by default each that a set is named for."),
            {"folder", "Folder", RGS_ARGUMENT_TEXT, "FOLDER", "Where the textures are.", .required = true},
            {"set", "Set", RGS_ARGUMENT_TEXT, "NAME",
             .help = "The set to use: its files' name before the suffix."},
            {"match", "Only files like", RGS_ARGUMENT_TEXT, "PATTERN",
             .help = "Use only files whose names match, with * and ?."},
            NORMALS_ARGUMENT,
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_fill,
};
