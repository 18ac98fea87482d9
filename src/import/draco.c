// Decodes Draco. Assimp does that only within a glTF file, and would reorder joints and flip coordinates; so
// each attribute is passed off as a set of colours, in a file made for the purpose.
#include "import/import.h"

#include "document/accessor.h"
#include "document/error.h"
#include "formats/disk.h"
#include "formats/glb.h"
#include "formats/helper.h"
#include "formats/json.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <math.h>
#include <string.h>

typedef struct Attribute {
    uint32_t id;
    uint32_t type;
    uint32_t width;
    uint32_t is_normalized;
} Attribute;

typedef struct Request {
    GVariant *packed;
    uint32_t vertex_count;
    uint32_t index_count;
    const Attribute *attributes;
    size_t attribute_count;
} Request;

// Assimp reads colours of these two types as shares of the greatest value, and floats as they are.
static float greatest_of(uint32_t type)
{
    return type == RGS_UINT8 ? G_MAXUINT8 : type == RGS_UINT16 ? G_MAXUINT16 : 1;
}

static json_t *describe(const Request *request, size_t packed_size, size_t size)
{
    static const char *const shapes[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    json_t *accessors =
        json_pack("[{s:i,s:i,s:I,s:s}, {s:i,s:I,s:s}]", "bufferView", 1, "componentType", RGS_FLOAT, "count",
                  (json_int_t)request->vertex_count, "type", "VEC3", "componentType", RGS_UINT32, "count",
                  (json_int_t)request->index_count, "type", "SCALAR");
    json_t *attributes = json_pack("{s:i}", "POSITION", 0), *ids = json_object();
    for (size_t i = 0; i < request->attribute_count; i++) {
        const Attribute attribute = request->attributes[i];
        g_autofree char *semantic = g_strdup_printf("COLOR_%zu", i);
        rgs_json_set_count(attributes, semantic, json_array_size(accessors));
        rgs_json_set_count(ids, semantic, attribute.id);
        json_array_append_new(accessors,
                              json_pack("{s:i,s:I,s:s}", "componentType",
                                        greatest_of(attribute.type) > 1 ? (int)attribute.type : RGS_FLOAT,
                                        "count", (json_int_t)request->vertex_count, "type",
                                        shapes[(attribute.width - 1) % 4]));
    }
    json_t *primitive =
        json_pack("{s:o,s:i,s:{s:{s:i,s:o}}}", "attributes", attributes, "indices", 1, "extensions",
                  "KHR_draco_mesh_compression", "bufferView", 0, "attributes", ids);
    const json_int_t numbers_size = (json_int_t)(size - packed_size);
    json_t *views = json_pack("[{s:i,s:I,s:I}, {s:i,s:I}]", "buffer", 0, "byteOffset", numbers_size,
                              "byteLength", (json_int_t)packed_size, "buffer", 0, "byteLength", numbers_size);
    return json_pack("{s:{s:s},s:[s],s:[{s:I}],s:o,s:o,s:[{s:[o]}],s:[{s:i}],s:[{s:[i]}],s:i}", "asset",
                     "version", "2.0", "extensionsUsed", "KHR_draco_mesh_compression", "buffers",
                     "byteLength", (json_int_t)size, "bufferViews", views, "accessors", accessors, "meshes",
                     "primitives", primitive, "nodes", "mesh", 0, "scenes", "nodes", 0, "scene", 0);
}

// A vertex's position is its number, since some versions of Assimp reorder them.
static const struct aiScene *decode(const Request *request)
{
    const size_t packed_size = g_variant_get_size(request->packed),
                 numbers_size = request->vertex_count * sizeof(vec3s);
    vec3s *numbers = g_malloc0(numbers_size + packed_size);
    for (uint32_t i = 0; i < request->vertex_count; i++)
        numbers[i] = (vec3s){.x = (float)(i >> 16), .y = (float)(i & G_MAXUINT16)};
    g_variant_store(request->packed, numbers + request->vertex_count);
    g_autoptr(GBytes) binary = g_bytes_new_take(numbers, numbers_size + packed_size);
    GString *text = g_string_new(NULL);
    rgs_json_write(text, describe(request, packed_size, numbers_size + packed_size), 0);
    g_autoptr(GBytes) json = g_string_free_to_bytes(text);
    g_autoptr(GBytes) file = rgs_glb_join(&(RgsGlb){json, binary, NULL}, NULL);
    return file ? aiImportFileFromMemory(g_bytes_get_data(file, NULL), (unsigned)g_bytes_get_size(file), 0,
                                         "glb")
                : NULL;
}

static size_t number_of(const struct aiMesh *mesh, uint32_t vertex)
{
    return (size_t)mesh->mVertices[vertex].x << 16 | (size_t)mesh->mVertices[vertex].y;
}

static void put_component(uint8_t *to, Attribute attribute, float value)
{
    const uint32_t size = rgs_component_size(attribute.type);
    // Draco may have turned a signed, normalised integer into its share.
    const bool is_share = attribute.is_normalized &&
                          (attribute.type == RGS_INT8 || attribute.type == RGS_INT16) &&
                          value != truncf(value);
    const float factor = is_share ? (size == 1 ? G_MAXINT8 : G_MAXINT16) : greatest_of(attribute.type);
    const int64_t integer = llroundf(value * factor);
    memcpy(to, attribute.type == RGS_FLOAT ? (const void *)&value : &integer, size);
}

static void add_attribute(GVariantBuilder *reply, const Request *request, const struct aiMesh *mesh,
                          size_t index)
{
    const Attribute attribute = request->attributes[index];
    const size_t size = rgs_component_size(attribute.type), stride = size * attribute.width;
    g_autofree uint8_t *data = g_malloc0_n(request->vertex_count, stride);
    for (uint32_t i = 0; i < mesh->mNumVertices; i++) {
        const struct aiColor4D color = mesh->mColors[index][i];
        const float values[] = {color.r, color.g, color.b, color.a};
        for (size_t k = 0; k < MIN(attribute.width, G_N_ELEMENTS(values)); k++)
            put_component(data + number_of(mesh, i) * stride + k * size, attribute, values[k]);
    }
    g_variant_builder_add_value(
        reply, g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, data, request->vertex_count * stride, 1));
}

static void add_indices(GVariantBuilder *reply, const struct aiMesh *mesh)
{
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < mesh->mNumFaces; i++) {
        for (uint32_t k = 0; k < mesh->mFaces[i].mNumIndices; k++) {
            const uint32_t index = (uint32_t)number_of(mesh, mesh->mFaces[i].mIndices[k]);
            g_array_append_val(indices, index);
        }
    }
    g_variant_builder_add_value(reply, g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, indices->data,
                                                                 indices->len * sizeof(uint32_t), 1));
}

// Assimp has room for only so many sets at once.
static bool answer(GVariantBuilder *reply, Request request, GError **error)
{
    for (size_t done = 0; done < request.attribute_count; done += AI_MAX_NUMBER_OF_COLOR_SETS) {
        Request part = request;
        part.attributes += done;
        part.attribute_count = MIN(request.attribute_count - done, AI_MAX_NUMBER_OF_COLOR_SETS);
        const struct aiScene *scene = decode(&part);
        if (!scene || scene->mNumMeshes != 1 || !scene->mMeshes[0]->mColors[part.attribute_count - 1])
            return rgs_fail(error, RGS_ERROR_INVALID,
                            "the data is damaged, or this Assimp was built without Draco");
        if (done == 0)
            add_indices(reply, scene->mMeshes[0]);
        for (size_t i = 0; i < part.attribute_count; i++)
            add_attribute(reply, &part, scene->mMeshes[0], i);
        aiReleaseImport(scene);
    }
    return true;
}

GBytes *rgs_import_draco(const char *path, GError **error)
{
    GBytes *file = rgs_disk_read(path, error);
    if (!file)
        return NULL;
    GVariantIter *requests =
        g_variant_iter_new(g_variant_new_from_bytes(G_VARIANT_TYPE(RGS_HELPER_DRACO_REQUEST), file, FALSE));
    GVariantBuilder *reply = g_variant_builder_new(G_VARIANT_TYPE(RGS_HELPER_DRACO_REPLY));
    Request request = {0};
    for (GVariant *attributes;
         g_variant_iter_next(requests, "(@ayuu@a(uuuu))", &request.packed, &request.vertex_count,
                             &request.index_count, &attributes);) {
        request.attributes =
            g_variant_get_fixed_array(attributes, &request.attribute_count, sizeof(Attribute));
        if (!answer(reply, request, error))
            return NULL;
    }
    return g_variant_get_data_as_bytes(g_variant_builder_end(reply));
}
