#include "import/importing.h"

#include "document/accessor.h"
#include "document/mesh.h"
#include "formats/image.h"

#include <string.h>

static const char *keep(char *text)
{
    g_test_queue_free(text);
    return text;
}

TestImport test_import_with(const char *path, RgsOpenOptions options)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    RgsDocument *document = rgs_model_open(path, options, NULL, warnings, &error);
    g_assert_no_error(error);
    g_test_queue_destroy((GDestroyNotify)rgs_document_free, document);
    g_ptr_array_add(warnings, NULL);
    return (TestImport){document, keep(g_strjoinv("\n", (char **)warnings->pdata))};
}

RgsDocument *test_import(const char *path)
{
    const TestImport import = test_import_with(path, (RgsOpenOptions){0});
    g_assert_cmpstr(import.warnings, ==, "");
    return import.document;
}

void assert_refused(const char *path, const char *cause)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(rgs_model_open(path, (RgsOpenOptions){0}, NULL, NULL, &error));
    assert_error_holds(error, cause);
    g_assert_true(error && g_str_has_prefix(error->message, path) && !strstr(error->message + 1, path));
}

const char *test_names(const RgsDocument *document, RgsKind kind)
{
    GString *names = g_string_new(NULL);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, kind); slot++)
        g_string_append_printf(names, "%s%s", slot ? " " : "",
                               rgs_document_get(document, rgs_id_make(kind, slot))->name);
    return keep(g_string_free(names, FALSE));
}

static RgsPose *pose_at(const RgsDocument *document, const char *clip, float time)
{
    RgsPose *pose = rgs_pose_new(document);
    rgs_pose_evaluate(pose, document, clip ? test_find(document, RGS_KIND_CLIP, clip) : RGS_NONE, time);
    return pose;
}

// NULL if the primitive lacks it.
static const float *floats_of(const RgsDocument *document, const RgsPrimitive *primitive,
                              const char *semantic, uint32_t target)
{
    const RgsAccessor *accessor =
        rgs_accessor_get(document, rgs_primitive_attribute(primitive, semantic, target));
    if (!accessor)
        return NULL;
    GBytes *bytes = rgs_accessor_floats(accessor);
    g_test_queue_destroy((GDestroyNotify)g_bytes_unref, bytes);
    return g_bytes_get_data(bytes, NULL);
}

static void add_primitive(GArray *vertices, const RgsDocument *document, const RgsPose *pose,
                          const RgsNode *node, const RgsPrimitive *primitive)
{
    const size_t count = rgs_accessor_get(document, rgs_primitive_attribute(primitive, "POSITION", 0))->count;
    g_autofree vec3s *shape = g_memdup2(floats_of(document, primitive, "POSITION", 0), count * sizeof(vec3s));
    for (uint32_t target = 0; target < node->weights->len; target++) {
        const vec3s *offsets = (const vec3s *)floats_of(document, primitive, "POSITION", target + 1);
        for (size_t i = 0; offsets && i < count; i++)
            shape[i] = glms_vec3_muladds(
                offsets[i], pose->weights[pose->weight_starts[rgs_id_slot(node->object.id)] + target],
                shape[i]);
    }
    const RgsSkin *skin = rgs_skin_get(document, node->skin);
    const float *joints[] = {floats_of(document, primitive, "JOINTS_0", 0),
                             floats_of(document, primitive, "JOINTS_1", 0)};
    const float *weights[] = {floats_of(document, primitive, "WEIGHTS_0", 0),
                              floats_of(document, primitive, "WEIGHTS_1", 0)};
    for (size_t i = 0; i < count; i++) {
        vec3s place =
            skin ? glms_vec3_zero() : glms_mat4_mulv3(rgs_pose_world(pose, node->object.id), shape[i], 1);
        for (size_t k = 0; skin && k < 8 && joints[k / 4] && weights[k / 4]; k++) {
            const uint32_t joint = (uint32_t)joints[k / 4][4 * i + k % 4];
            const mat4s matrix = glms_mat4_mul(rgs_pose_world(pose, rgs_ids_at(skin->joints, joint)),
                                               rgs_skin_inverse_bind(skin, joint));
            place =
                glms_vec3_muladds(glms_mat4_mulv3(matrix, shape[i], 1), weights[k / 4][4 * i + k % 4], place);
        }
        g_array_append_val(vertices, place);
    }
}

GArray *test_vertices(const RgsDocument *document, const char *clip, float time)
{
    g_autoptr(RgsPose) pose = pose_at(document, clip, time);
    GArray *vertices = g_array_new(FALSE, FALSE, sizeof(vec3s));
    g_test_queue_destroy((GDestroyNotify)g_array_unref, vertices);
    for (uint32_t slot = 0; slot < pose->slots; slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        const RgsMesh *mesh = rgs_mesh_get(document, node->mesh);
        for (uint32_t i = 0; mesh && i < mesh->primitives->len; i++)
            add_primitive(vertices, document, pose, node, &g_array_index(mesh->primitives, RgsPrimitive, i));
    }
    return vertices;
}

void test_bounds(const GArray *vertices, vec3s bounds[2])
{
    glms_aabb_invalidate(bounds);
    for (uint32_t i = 0; i < vertices->len; i++) {
        bounds[0] = glms_vec3_minv(bounds[0], g_array_index(vertices, vec3s, i));
        bounds[1] = glms_vec3_maxv(bounds[1], g_array_index(vertices, vec3s, i));
    }
}

void assert_no_stray_scale(const RgsDocument *document)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        g_assert_null(strstr(node->object.name, "$Assimp"));
        g_assert_cmpfloat(fabsf(log10f(glms_vec3_max(glms_vec3_abs(node->rest.scale)))), <, 1);
    }
}

const char *test_pixel_file(const char *name, uint32_t rgba)
{
    uint32_t pixel = GUINT32_TO_BE(rgba);
    g_autoptr(GBytes) png = rgs_image_encode_png(&(RgsPixels){1, 1, (uint8_t *)&pixel}, NULL);
    return test_write(name, g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png));
}

uint32_t test_map_pixel(const RgsDocument *document, RgsMap map)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_MATERIAL); slot++) {
        const RgsTexture *texture =
            rgs_texture_get(document, rgs_material_at(document, slot)->maps[map].texture);
        RgsPixels pixels = {0};
        if (!texture || !rgs_image_decode(rgs_image_get(document, texture->image)->bytes, &pixels, NULL))
            continue;
        uint32_t pixel = 0;
        memcpy(&pixel, pixels.rgba, sizeof pixel);
        g_free(pixels.rgba);
        return GUINT32_FROM_BE(pixel);
    }
    return 0;
}
