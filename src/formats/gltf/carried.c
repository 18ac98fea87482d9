#include "formats/gltf/carried.h"

#include "formats/gltf/extensions.h"
#include "formats/gltf/references.h"
#include "formats/uri.h"

// Each extension's name, to whether it is required.
#define NEEDS "rigstep:needs"
// How many equal variants come before one. Names need not differ, and a primitive may map a variant only
// once.
#define EQUALS "rigstep:equals"
#define VARIANTS "extensions/KHR_materials_variants/variants"

enum {
    MOST_EQUALS = 255 // A file could state that member itself, with any number.
};

typedef struct Shared {
    RgsKind kind; // RGS_KIND_COUNT for any.
    const char *path;
    const char *list; // In the file's root.
} Shared;

static const Shared shared[] = {
    {RGS_KIND_TEXTURE, "sampler", "samplers"},
    {RGS_KIND_NODE, "camera", "cameras"},
    {RGS_KIND_NODE, "extensions/KHR_lights_punctual/light", "extensions/KHR_lights_punctual/lights"},
    {RGS_KIND_MESH, "primitives/#/extensions/KHR_materials_variants/mappings/#/variants/#", VARIANTS},
    {RGS_KIND_MESH, "primitives/#/extensions/KHR_draco_mesh_compression/bufferView", "bufferViews"},
    {RGS_KIND_COUNT, "extensions/KHR_xmp_json_ld/packet", "extensions/KHR_xmp_json_ld/packets"},
};

static const char *const rewritten[RGS_KIND_COUNT][6] = {
    [RGS_KIND_NODE] = {"children", "mesh", "skin"},
    [RGS_KIND_SKIN] = {"joints", "skeleton", "inverseBindMatrices"},
    [RGS_KIND_CLIP] = {"channels", "samplers"},
    [RGS_KIND_IMAGE] = {"bufferView", "mimeType"},
    [RGS_KIND_ACCESSOR] = {"bufferView", "byteOffset", "sparse", "extras/rigstep/made"},
};

typedef struct Visit {
    const Shared *shared;
    const RgsGltfOrigin *origin;
    RgsGltfWriter *writer;
} Visit;

static void visit_shared(json_t *json, RgsKind kind, RgsGltfVisitor visitor, Visit visit)
{
    for (visit.shared = shared; visit.shared < shared + G_N_ELEMENTS(shared); visit.shared++) {
        if (visit.shared->kind == kind || visit.shared->kind == RGS_KIND_COUNT)
            rgs_gltf_replace_at(json, visit.shared->path, visitor, &visit);
    }
}

static json_t *view_as_uri(const RgsGltfOrigin *origin, const json_t *view)
{
    GBytes *buffer = origin->buffers->pdata[rgs_json_count(view, "buffer")];
    if (!buffer)
        return NULL;
    g_autoptr(GBytes) bytes = g_bytes_new_from_bytes(buffer, rgs_json_count(view, "byteOffset"),
                                                     rgs_json_count(view, "byteLength"));
    g_autofree char *uri = rgs_uri_encode_data(bytes);
    return json_pack("{s:s}", "uri", uri);
}

static json_t *take_variant(const json_t *list, size_t place)
{
    json_t *variant = json_deep_copy(json_array_get(list, place));
    size_t equals = 0;
    for (size_t i = 0; i < place; i++)
        equals += json_equal(json_array_get(list, i), variant) != 0;
    if (equals > 0)
        rgs_json_set_count(variant, EQUALS, equals);
    return variant;
}

static json_t *take_in(const json_t *index, void *data)
{
    const Visit *visit = data;
    const json_t *list = rgs_json_at(visit->origin->root, visit->shared->list);
    const double place = json_is_number(index) ? json_number_value(index) : -1;
    json_t *element =
        place >= 0 && place < (double)json_array_size(list) ? json_array_get(list, (size_t)place) : NULL;
    if (element && g_str_equal(visit->shared->list, "bufferViews"))
        return view_as_uri(visit->origin, element);
    if (element && g_str_equal(visit->shared->list, VARIANTS))
        return take_variant(list, (size_t)place);
    return json_deep_copy(element);
}

json_t *rgs_gltf_carry(const RgsDocument *document, const RgsObject *object)
{
    if (!json_is_object(object->source))
        return NULL;
    const RgsKind kind = rgs_id_kind(object->id);
    g_autoptr(json_t) kept = json_copy(object->source);
    json_object_del(kept, NEEDS);
    g_assert(kind < RGS_KIND_COUNT);
    for (size_t i = 0; i < G_N_ELEMENTS(rewritten[0]) && rewritten[kind][i]; i++)
        rgs_json_put(kept, rewritten[kind][i], NULL);
    if (kind == RGS_KIND_IMAGE &&
        rgs_uri_kind(json_string_value(json_object_get(kept, "uri"))) != RGS_URI_REMOTE)
        json_object_del(kept, "uri");
    const RgsGltfOrigin *origin = rgs_document_origin(document)->data;
    if (origin)
        visit_shared(kept, kind, take_in, (Visit){.origin = origin});
    json_t *carried = json_deep_copy(kept);
    rgs_gltf_drop_unknown_extensions(carried);
    return carried;
}

void rgs_gltf_note_needs(const RgsDocument *document, const RgsObject *object, json_t *carried)
{
    const RgsGltfOrigin *origin = rgs_document_origin(document)->data;
    const json_t *root = origin ? origin->root : NULL;
    const json_t *earlier = json_object_get(object->source, NEEDS);
    json_t *needs = rgs_gltf_extensions_within(carried);
    // No object names this one.
    if (rgs_id_kind(object->id) == RGS_KIND_MESH &&
        (earlier ? json_object_get(earlier, "KHR_mesh_quantization") != NULL
                 : rgs_gltf_declares(root, "KHR_mesh_quantization")))
        json_object_set_new(needs, "KHR_mesh_quantization", json_true());
    for (void *at = json_object_iter(needs); at; at = json_object_iter_next(needs, at)) {
        const char *name = json_object_iter_key(at);
        const bool is_required =
            json_is_true(json_object_get(earlier, name)) || rgs_gltf_requires(root, name);
        json_object_iter_set_new(needs, at, json_boolean(is_required));
    }
    json_object_set_new(carried, NEEDS, needs);
}

static json_t *file_view(RgsGltfWriter *writer, const json_t *view)
{
    const char *uri = json_string_value(json_object_get(view, "uri"));
    g_autoptr(GBytes) bytes = rgs_uri_kind(uri) == RGS_URI_DATA ? rgs_uri_decode_data(uri, NULL) : NULL;
    if (!bytes)
        return NULL;
    return json_integer(
        (json_int_t)rgs_gltf_add_view(writer, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)));
}

// The index of an equal element from `start` on, or of a new one.
static size_t find_or_append(json_t *root, const char *path, json_t *element, size_t start)
{
    json_t *list = rgs_json_at(root, path);
    size_t index = start;
    while (index < json_array_size(list) && !json_equal(json_array_get(list, index), element))
        index++;
    if (index == json_array_size(list)) {
        list = json_is_array(list) ? json_copy(list) : json_array();
        json_array_append(list, element);
        rgs_json_put(root, path, list);
    }
    return index;
}

static json_t *file_element(const json_t *element, void *data)
{
    const Visit *visit = data;
    if (!json_is_object(element))
        return NULL;
    if (g_str_equal(visit->shared->list, "bufferViews"))
        return file_view(visit->writer, element);
    g_autoptr(json_t) plain = json_copy((json_t *)element);
    json_object_del(plain, EQUALS);
    size_t index = find_or_append(visit->writer->root, visit->shared->list, plain, 0);
    for (size_t i = 0; i < MIN(rgs_json_count(element, EQUALS), MOST_EQUALS); i++)
        index = find_or_append(visit->writer->root, visit->shared->list, plain, index + 1);
    return json_integer((json_int_t)index);
}

void rgs_gltf_put_down(RgsGltfWriter *writer, RgsKind kind, json_t *json)
{
    json_t *needs = json_object_get(json, NEEDS);
    if (!needs)
        return;
    for (void *at = json_object_iter(needs); at; at = json_object_iter_next(needs, at)) {
        const char *name = json_object_iter_key(at);
        rgs_gltf_declare_extension(writer->root, name);
        if (json_is_true(json_object_iter_value(at)))
            rgs_gltf_require_extension(writer->root, name);
    }
    json_object_del(json, NEEDS);
    visit_shared(json, kind, file_element, (Visit){.writer = writer});
}
