// Where loaded characters came from, and what shots play.
#include "formats/gltf/own_data.h"

#include "document/names.h"
#include "document/shot.h"
#include "formats/disk.h"
#include "formats/uri.h"

#include <string.h>

enum {
    LONGEST_PATH = 4096
};

#define SOURCE_PATH "extras/rigstep/character/source"

static const char *intern_json(const json_t *json)
{
    if (json_object_size(json) == 0)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    rgs_json_write(text, json, 0);
    return g_intern_string(text->str);
}

static json_t *parse(const char *text)
{
    return text ? rgs_json_parse(text, strlen(text), NULL) : NULL;
}

void rgs_gltf_read_loaded(RgsGltfReader *reader, const json_t *ours, RgsLoaded *loaded)
{
    loaded->key = g_intern_string(rgs_gltf_get_text(reader, ours, "loaded"));
    if (!json_object_get(ours, "character"))
        return;
    const char *name = rgs_gltf_get_text(reader, ours, "character/name");
    const char *uri = rgs_gltf_get_text(reader, ours, "character/source");
    if (!name || !name[0] || strchr(name, ':'))
        rgs_gltf_fault(reader, "its character needs a name without a colon");
    loaded->character = g_intern_string(name);
    loaded->notes = intern_json(rgs_json_at(ours, "character/notes"));
    if (rgs_uri_kind(uri) == RGS_URI_FILE && strlen(uri) <= LONGEST_PATH) {
        g_autofree char *path = rgs_uri_to_path(uri, reader->origin->folder);
        loaded->source = g_intern_string(path);
    }
}

void rgs_gltf_write_loaded(RgsGltfWriter *writer, json_t *json, const RgsLoaded *loaded)
{
    rgs_gltf_put_own(writer, json, "loaded", json_string(loaded->key));
    if (!loaded->character) {
        rgs_gltf_put_own(writer, json, "character", NULL);
        return;
    }
    rgs_gltf_put_own(writer, json, "character/name", json_string(loaded->character));
    rgs_gltf_put_own(writer, json, "character/notes", parse(loaded->notes));
}

void rgs_gltf_write_sources(RgsGltfWriter *writer, const char *path)
{
    g_autofree char *folder = rgs_disk_folder(path);
    for (uint32_t slot = 0; slot < rgs_document_slots(writer->document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(writer->document, slot);
        if (!node || !node->loaded.source)
            continue;
        const json_t *json = json_array_get(json_object_get(writer->root, "nodes"), slot);
        g_autofree char *uri = rgs_uri_relative(node->loaded.source, folder);
        if (!rgs_json_is(rgs_json_at(json, SOURCE_PATH), uri))
            rgs_json_put(rgs_gltf_own_element(writer, node->object.id), SOURCE_PATH, json_string(uri));
    }
}

bool rgs_gltf_may_follow(const RgsDocument *document, const char *source)
{
    const RgsGltfOrigin *origin = rgs_document_origin(document)->data;
    g_autofree char *real = rgs_disk_resolve(source);
    if (!origin || origin->options.allow_outside || rgs_disk_below(real, origin->folder))
        return true;
    for (uint32_t slot = 0; slot < origin->objects[RGS_KIND_NODE]->len; slot++) {
        const RgsNode *node = origin->objects[RGS_KIND_NODE]->pdata[slot];
        if (node && g_strcmp0(node->loaded.source, source) == 0)
            return false;
    }
    return true;
}

RgsReadOptions rgs_gltf_options(const RgsDocument *document)
{
    const RgsGltfOrigin *origin = rgs_document_origin(document)->data;
    return origin ? origin->options : (RgsReadOptions){0};
}

static const char *const noted[] = {"asset/copyright", "asset/extras", "extras"};

const char *rgs_gltf_notes(const RgsDocument *document)
{
    const RgsGltfOrigin *origin = rgs_document_origin(document)->data;
    g_autoptr(json_t) notes = json_object();
    for (size_t i = 0; origin && i < G_N_ELEMENTS(noted); i++)
        rgs_json_put(notes, noted[i], json_incref(rgs_json_at(origin->root, noted[i])));
    rgs_json_put(notes, "extras/rigstep", NULL);
    const RgsObject *scene = rgs_document_get(document, rgs_document_shown_scene(document));
    rgs_json_put(notes, "scene/extras", scene ? json_incref(json_object_get(scene->source, "extras")) : NULL);
    return intern_json(notes);
}

RgsDocument *rgs_gltf_new_with_notes(const char *notes)
{
    g_autoptr(json_t) json = parse(notes);
    RgsGltfOrigin *origin = rgs_gltf_origin_new();
    origin->folder = g_get_current_dir();
    for (size_t i = 0; i < G_N_ELEMENTS(noted); i++)
        rgs_json_put(origin->root, noted[i], json_incref(rgs_json_at(json, noted[i])));
    rgs_json_put(origin->root, "extras/rigstep", NULL);
    RgsDocument *document = rgs_document_new();
    rgs_document_set_origin(document, (RgsOrigin){RGS_NONE, origin, (GDestroyNotify)rgs_gltf_origin_free});
    rgs_document_begin(document);
    rgs_scene_add(document, "Scene")->object.source =
        json_pack("{s:O*}", "extras", rgs_json_at(json, "scene/extras"));
    rgs_document_commit(document, "New", NULL);
    rgs_document_forget_history(document);
    return document;
}

static const json_t *parts_of(const RgsClip *clip)
{
    return clip ? rgs_json_at(clip->object.source, "extras/rigstep/shot") : NULL;
}

static void read_shot(RgsGltfReader *reader, const RgsClip *clip, GHashTable *by_name)
{
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(RgsShotPart));
    g_autoptr(GHashTable) played = g_hash_table_new(NULL, NULL);
    if (!json_is_array(parts_of(clip)))
        rgs_gltf_fault(reader, "extras.rigstep.shot must be an array");
    for (size_t i = 0; i < json_array_size(parts_of(clip)); i++) {
        const json_t *json = json_array_get(parts_of(clip), i);
        const char *name = rgs_gltf_get_text(reader, json, "clip");
        RgsShotPart part = {name ? GPOINTER_TO_UINT(g_hash_table_lookup(by_name, name)) : RGS_NONE, 0};
        rgs_gltf_get_floats(reader, json, "start", &part.start, 1);
        if (part.start < 0 || part.start > RGS_LATEST_START)
            rgs_gltf_fault(reader, "a start in extras.rigstep.shot must be from 0 to %d", RGS_LATEST_START);
        if (part.clip && g_hash_table_add(played, GUINT_TO_POINTER(part.clip)))
            g_array_append_val(parts, part);
        else
            rgs_gltf_remark(reader, "this shot's clip '%s' is gone; its keys stay in the shot",
                            name ? name : "");
        if (part.clip)
            rgs_gltf_charge(reader,
                            rgs_clip_get(reader->document, part.clip)->tracks->len * sizeof(RgsTrack));
    }
    if (!reader->error)
        rgs_shot_declare(reader->document, clip->object.id, parts);
}

void rgs_gltf_read_shots(RgsGltfReader *reader)
{
    const uint32_t slots = rgs_document_slots(reader->document, RGS_KIND_CLIP);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t slot = slots; slot-- > 0;) {
        const RgsClip *clip = rgs_clip_at(reader->document, slot);
        if (clip && clip->object.name && !parts_of(clip))
            g_hash_table_insert(by_name, clip->object.name, GUINT_TO_POINTER(clip->object.id));
    }
    for (uint32_t slot = 0; slot < slots && !reader->error; slot++) {
        reader->place = (RgsGltfPlace){"animations", slot};
        if (parts_of(rgs_clip_at(reader->document, slot)))
            read_shot(reader, rgs_clip_at(reader->document, slot), by_name);
    }
}

void rgs_gltf_write_shot(RgsGltfWriter *writer, json_t *json, const RgsClip *clip)
{
    json_t *parts = clip->shot ? json_array() : NULL;
    for (uint32_t i = 0; i < rgs_shot_part_count(clip->shot); i++) {
        const RgsShotPart part = rgs_shot_part(clip->shot, i);
        json_array_append_new(parts, json_pack("{s:s, s:o}", "clip",
                                               rgs_document_get(writer->document, part.clip)->name, "start",
                                               rgs_json_float(part.start)));
    }
    rgs_gltf_put_own(writer, json, "shot", parts);
}
