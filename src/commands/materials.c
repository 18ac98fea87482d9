// material list, new, rename and assign.
#include "commands/material_target.h"

#include "commands/channel_targets.h"
#include "commands/naming.h"
#include "document/error.h"
#include "document/mesh.h"
#include "document/names.h"
#include "surface/assignment.h"
#include "surface/slots.h"

#include <string.h>

// For each material's slot, the names of the nodes that wear it.
static json_t *list_wearers(const RgsDocument *document)
{
    json_t *lists = json_array();
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_MATERIAL); slot++)
        json_array_append_new(lists, json_array());
    g_autoptr(GArray) nodes = rgs_nodes_in_order(document);
    for (uint32_t i = 0; i < nodes->len; i++) {
        g_autoptr(GArray) node = g_array_append_val(rgs_ids_new(), g_array_index(nodes, RgsId, i));
        g_autoptr(GArray) worn = rgs_materials_of(document, node);
        for (uint32_t k = 0; k < worn->len; k++)
            json_array_append_new(json_array_get(lists, rgs_id_slot(rgs_ids_at(worn, k))),
                                  rgs_report_name(document, rgs_ids_at(nodes, i)));
    }
    return lists;
}

static json_t *list_textures(const RgsDocument *document, RgsId material, RgsReport *report)
{
    json_t *textures = json_object();
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        const RgsImage *image = rgs_slot_image(document, material, slot);
        if (!image || (slot == RGS_SLOT_OPACITY &&
                       rgs_material_get(document, material)->alpha_mode == RGS_ALPHA_OPAQUE))
            continue;
        g_autofree char *name = rgs_names_label(document, image->object.id);
        json_object_set_new(textures, rgs_slot_names[slot], json_string(name));
        rgs_report_say(report, "  %-12s %s", rgs_slot_names[slot], name);
    }
    return textures;
}

static bool run_list(RgsDocument *document, G_GNUC_UNUSED const RgsCall *call, RgsReport *report,
                     G_GNUC_UNUSED GError **error)
{
    g_autoptr(GArray) materials = rgs_materials_all(document);
    g_autoptr(json_t) wearers = list_wearers(document);
    json_t *list = json_array();
    for (uint32_t i = 0; i < materials->len; i++) {
        const RgsId id = rgs_ids_at(materials, i);
        json_t *nodes = json_array_get(wearers, rgs_id_slot(id));
        g_autofree char *name = rgs_names_label(document, id);
        rgs_report_say(report, "%s, on %zu node%s", name, json_array_size(nodes),
                       json_array_size(nodes) == 1 ? "" : "s");
        json_array_append_new(list, json_pack("{s:s,s:O,s:o}", "name", name, "nodes", nodes, "textures",
                                              list_textures(document, id, report)));
    }
    if (materials->len == 0)
        rgs_report_say(report, "The file has no materials.");
    json_object_set_new(report->json, "materials", list);
    return true;
}

static bool assign(RgsDocument *document, const RgsCall *call, RgsId material, RgsId replaced,
                   RgsReport *report, GError **error)
{
    g_autoptr(GArray) named = rgs_call_ids(call, "node");
    g_autoptr(GArray) nodes = rgs_nodes_with_meshes(document, named);
    g_autofree char *first = rgs_names_label(document, rgs_ids_at(named, 0));
    if (nodes->len == 0)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "there is no mesh on or under '%s'", first);
    const uint32_t parts = rgs_material_assign(document, material, nodes, replaced);
    if (parts == 0 && replaced)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "no part of '%s' has the material '%s'", first,
                        rgs_call_text(call, "replace"));
    g_autofree char *name = rgs_names_label(document, material);
    json_object_set_new(report->json, "parts", json_integer(parts));
    rgs_report_say(report, "Gave '%s' to %u mesh part%s.", name, parts, parts == 1 ? "" : "s");
    return rgs_material_check_coordinates(document, material, error);
}

// RGS_NONE if the option is not given.
static bool find_option(const RgsDocument *document, const RgsCall *call, const char *option, RgsId *id,
                        GError **error)
{
    const char *name = rgs_call_text(call, option);
    *id = name ? rgs_names_find(document, RGS_KIND_MATERIAL, name, error) : RGS_NONE;
    return !name || *id;
}

static bool run_assign(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const RgsId material = rgs_call_material(call, document, error);
    RgsId replaced = RGS_NONE;
    return material && find_option(document, call, "replace", &replaced, error) &&
           assign(document, call, material, replaced, report, error);
}

// glTF's own default is a rough white metal, which nobody wants to start from.
static RgsMaterial *add_plain(RgsDocument *document, const char *name)
{
    RgsMaterial *material = rgs_material_add(document, name);
    memcpy(material->base_color, (const float[]){0.8F, 0.8F, 0.8F, 1}, sizeof material->base_color);
    material->metallic = 0;
    material->roughness = 0.5F;
    return material;
}

static bool run_new(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    RgsId source = RGS_NONE;
    if (!find_option(document, call, "from", &source, error))
        return false;
    const char *stem = source ? rgs_document_get(document, source)->name : NULL;
    g_autofree char *name =
        rgs_naming_choose(document, RGS_KIND_MATERIAL, call, stem ? stem : "Material", error);
    if (!name)
        return false;
    RgsMaterial *material =
        source ? (RgsMaterial *)rgs_document_duplicate(document, source, name) : add_plain(document, name);
    material->is_kept = true;
    rgs_naming_report(document, material->object.id, report);
    rgs_report_say(report, "Made the material '%s'.", name);
    return !rgs_call_has(call, "node") ||
           assign(document, call, material->object.id, RGS_NONE, report, error);
}

static bool run_rename(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    const RgsId material = rgs_call_material(call, document, error);
    return material && rgs_naming_rename(document, material, call, report, error);
}

const RgsCommand rgs_command_material_list = {
    .name = "material list",
    .title = "List Materials",
    .summary = "List the materials, with their textures",
    .details =
        "'get --material' reads the factors. The JSON has `materials`, each with its `name`, the `nodes` that wear it, and `textures`: an image's name for each slot that has one.",
    .examples = (const char *const[]){"rigstep material list hero.glb", NULL},
    .arguments = (const RgsArgument[]){{0}},
    .kind = RGS_COMMAND_READS,
    .run = run_list,
};

const RgsCommand rgs_command_material_new = {
    .name = "material new",
    .title = "New Material",
    .summary = "Make a material, or copy one",
    .details =
        "A new one is a light grey non-metal; 'set --material' changes its factors. The JSON has its `name`.",
    .examples = (const char *const[]){"rigstep material new hero.glb --name Gold -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            {"name", "Name", RGS_ARGUMENT_TEXT, "NAME", .help = "Its name; by default an unused one."},
            {"from", "Copy of", RGS_ARGUMENT_TEXT, "MATERIAL", .help = "Start as a copy of this material."},
            {"node", "Nodes", RGS_ARGUMENT_NODE, "NODE", "Assign it to this node too.", .repeats = true},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_new,
};

const RgsCommand rgs_command_material_rename = {
    .name = "material rename",
    .title = "Rename Material",
    .summary = "Rename a material",
    .details = "A name that another material has is refused.",
    .examples =
        (const char *const[]){"rigstep material rename hero.glb --material @0 --name Paint -o hero.glb",
                              NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_MATERIAL("The material to rename; not needed if the file has only one."),
            {"name", "Name", RGS_ARGUMENT_TEXT, "NAME", "Its new name.", .required = true},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_rename,
};

const RgsCommand rgs_command_material_assign = {
    .name = "material assign",
    .title = "Assign Material",
    .summary = "Give a material to the meshes of nodes",
    .details =
        "A node without a mesh stands for those under it. Other nodes that show the same mesh stay as they are. A material that loses its last mesh is left out of the save. The JSON has the count of mesh `parts`.",
    .examples =
        (const char *const[]){
            "rigstep material assign hero.glb --material @1 --node Face -o hero.glb",
            "rigstep material assign hero.glb --material @1 --node Body --replace @0 -o hero.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            RGS_ARGUMENT_MATERIAL("The material to give; not needed if the file has only one."),
            RGS_ARGUMENT_NODES("A node that gets it."),
            {"replace", "In place of", RGS_ARGUMENT_TEXT, "MATERIAL",
             .help = "Change only the parts that have this material."},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_assign,
};
