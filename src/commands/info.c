#include "commands/call.h"

#include "commands/clip_list.h"
#include "document/accessor.h"
#include "document/material.h"
#include "document/mesh.h"
#include "document/names.h"
#include "formats/gltf.h"
#include "rig/controls.h"

// One part of the report: an array in the JSON, and a heading over rows for people.
typedef struct Section {
    const RgsDocument *document;
    const RgsBody *body;
    json_t *entries;
    RgsColumns *columns;
} Section;

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static void add_count(RgsColumns *columns, uint64_t count, const char *noun)
{
    // The space keeps the digits in line.
    rgs_columns_add(columns, "%" G_GUINT64_FORMAT " %s%s", count, noun, count == 1 ? " " : "s");
}

// Starts the object's row and its entry, which the section owns.
static json_t *add_entry(const Section *section, RgsId id)
{
    g_autofree char *name = rgs_names_label(section->document, id);
    rgs_columns_add(section->columns, "%s", name);
    json_t *entry = json_pack("{s:s}", "name", name);
    json_array_append_new(section->entries, entry);
    return entry;
}

static void add_joined(RgsColumns *columns, const char *prefix, const json_t *words)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(words); i++)
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : prefix,
                               json_string_value(json_array_get(words, i)));
    rgs_columns_add(columns, "%s", text->str);
}

static void describe_skin(const Section *section, RgsId id)
{
    const uint32_t joints = rgs_skin_get(section->document, id)->joints->len;
    json_object_set_new(add_entry(section, id), "joints", json_integer(joints));
    add_count(section->columns, joints, "joint");
}

static void describe_clip(const Section *section, RgsId id)
{
    const RgsDocument *document = section->document;
    const RgsClip *clip = rgs_clip_get(document, id);
    const RgsId carrier = rgs_body_carrier(document, section->body, clip);
    const RgsTravel travel =
        carrier ? rgs_travel_measure(document, section->body, clip, RGS_TRAVEL_ON_GROUND) : (RgsTravel){0};
    const bool is_on_root = carrier && carrier == section->body->root;
    json_t *entry = rgs_clip_list_add(section->columns, section->entries, document, id, travel,
                                      is_on_root ? "root motion" : "");
    json_object_set_new(entry, "carrier", rgs_report_name(document, carrier));
}

static uint32_t triangles_of(RgsPrimitiveMode mode, uint32_t corners)
{
    if (mode == RGS_MODE_TRIANGLES)
        return corners / 3;
    return mode > RGS_MODE_TRIANGLES && corners > 2 ? corners - 2 : 0;
}

static void describe_mesh(const Section *section, RgsId id)
{
    const RgsMesh *mesh = rgs_mesh_get(section->document, id);
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < mesh->primitives->len; i++) {
        const RgsPrimitive *primitive = &g_array_index(mesh->primitives, RgsPrimitive, i);
        const RgsAccessor *corners = rgs_accessor_get(
            section->document,
            primitive->indices ? primitive->indices : rgs_primitive_attribute(primitive, "POSITION", 0));
        triangles += corners ? triangles_of(primitive->mode, corners->count) : 0;
    }
    json_t *targets = json_array();
    for (uint32_t i = 0; i < mesh->target_names->len; i++) {
        const char *name = mesh->target_names->pdata[i];
        json_array_append_new(targets, name ? json_string(name) : json_sprintf("@%u", i));
    }
    json_t *entry = add_entry(section, id);
    json_object_set_new(entry, "triangles", json_integer((json_int_t)triangles));
    json_object_set_new(entry, "targets", targets);
    add_count(section->columns, triangles, "triangle");
    add_joined(section->columns, "morph targets: ", targets);
}

static void describe_material(const Section *section, RgsId id)
{
    static const char *const alpha_modes[] = {"opaque", "mask", "blend"};
    static const char *const map_names[RGS_MAP_COUNT] = {
        "base-color", "metallic-roughness", "normal", "occlusion", "emissive", "clearcoat", "transmission"};
    const RgsMaterial *material = rgs_material_get(section->document, id);
    json_t *maps = json_array();
    for (int map = 0; map < RGS_MAP_COUNT; map++) {
        if (material->maps[map].texture)
            json_array_append_new(maps, json_string(map_names[map]));
    }
    json_t *entry = add_entry(section, id);
    json_object_set_new(entry, "alpha", json_string(alpha_modes[material->alpha_mode]));
    json_object_set_new(entry, "maps", maps);
    rgs_columns_add(section->columns, "%s", alpha_modes[material->alpha_mode]);
    add_joined(section->columns, "maps: ", maps);
}

static const struct Listing {
    RgsKind kind;
    const char *key;
    const char *heading;
    const char *alignments; // NULL for the list of clips, which has its own.
    void (*describe)(const Section *section, RgsId id);
} listings[] = {
    {RGS_KIND_SKIN, "skins", "Skins", "lr", describe_skin},
    {RGS_KIND_CLIP, "clips", "Clips", NULL, describe_clip},
    {RGS_KIND_MESH, "meshes", "Meshes", "lrl", describe_mesh},
    {RGS_KIND_MATERIAL, "materials", "Materials", "lll", describe_material},
};

static void finish_section(const Section *section, const char *key, const char *heading, RgsReport *report)
{
    json_object_set_new(report->json, key, section->entries);
    if (json_array_size(section->entries) > 0) {
        rgs_report_say(report, "\n%s (%zu)", heading, json_array_size(section->entries));
        rgs_columns_write(section->columns, report->text);
    }
}

static void list_objects(const RgsDocument *document, const RgsBody *body, const struct Listing *listing,
                         RgsReport *report)
{
    g_autoptr(RgsColumns) columns =
        listing->alignments ? rgs_columns_new(listing->alignments) : rgs_clip_list_new();
    const Section section = {document, body, json_array(), columns};
    for (uint32_t slot = 0; slot < rgs_document_slots(document, listing->kind); slot++) {
        if (rgs_document_get(document, rgs_id_make(listing->kind, slot)))
            listing->describe(&section, rgs_id_make(listing->kind, slot));
    }
    finish_section(&section, listing->key, listing->heading, report);
}

static void list_extensions(const RgsDocument *document, RgsReport *report)
{
    g_autoptr(GPtrArray) names = rgs_gltf_extensions(document);
    g_autoptr(RgsColumns) columns = rgs_columns_new("l");
    const Section section = {.entries = json_array(), .columns = columns};
    for (uint32_t i = 0; i < names->len; i++) {
        json_array_append_new(section.entries, json_string(names->pdata[i]));
        rgs_columns_add(columns, "%s", (const char *)names->pdata[i]);
    }
    finish_section(&section, "extensions", "Extensions", report);
}

static void summarize(const RgsDocument *document, RgsReport *report)
{
    g_autoptr(GArray) nodes = rgs_nodes_in_order(document);
    const json_t *meshes = json_object_get(report->json, "meshes");
    uint64_t triangles = 0;
    for (size_t i = 0; i < json_array_size(meshes); i++)
        triangles += (uint64_t)json_integer_value(json_object_get(json_array_get(meshes, i), "triangles"));
    json_object_set_new(report->json, "nodes", json_integer(nodes->len));
    json_object_set_new(report->json, "triangles", json_integer((json_int_t)triangles));
    g_autofree char *line = g_strdup_printf("%u node%s, %" G_GUINT64_FORMAT " triangle%s\n", nodes->len,
                                            plural(nodes->len), triangles, plural(triangles));
    g_string_prepend(report->text, line);
}

static void describe_body(const RgsDocument *document, const RgsBody *body, RgsReport *report)
{
    json_object_set_new(report->json, "hips", rgs_report_name(document, body->hips));
    json_object_set_new(report->json, "root", rgs_report_name(document, body->root));
    if (!body->hips)
        return;
    g_autofree char *hips = rgs_names_label(document, body->hips);
    g_autofree char *root = body->root ? rgs_names_label(document, body->root) : g_strdup("none");
    g_autoptr(RgsColumns) columns = rgs_columns_new("l");
    rgs_columns_add(columns, "Hips  %s", hips);
    rgs_columns_add(columns, "Root  %s", root);
    rgs_report_say(report, "\nRig");
    rgs_columns_write(columns, report->text);
}

static bool run(RgsDocument *document, G_GNUC_UNUSED const RgsCall *call, RgsReport *report,
                G_GNUC_UNUSED GError **error)
{
    g_autoptr(RgsDocument) flat = rgs_controls_flatten(document, NULL);
    const RgsBody body = rgs_body_find(flat, RGS_NONE);
    describe_body(flat, &body, report);
    for (size_t i = 0; i < G_N_ELEMENTS(listings); i++)
        list_objects(flat, &body, &listings[i], report);
    list_extensions(document, report);
    summarize(document, report);
    return true;
}

const RgsCommand rgs_command_info = {
    .name = "info",
    .title = "Info",
    .summary = "List a model's rig, clips, meshes, materials and extensions",
    .details = "A clip's distance is the straight line from its start to its end: the root's where the root "
               "travels, and otherwise the hips' along the ground. Its turn is about +Y, with whole turns "
               "counted. A mesh that several nodes show is counted once.",
    .examples = (const char *const[]){"rigstep info hero.glb", "rigstep info hero.glb --json", NULL},
    .arguments = (const RgsArgument[]){{0}},
    .kind = RGS_COMMAND_READS,
    .run = run,
};
