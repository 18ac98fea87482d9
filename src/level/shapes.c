#include "level/shapes.h"

#include "document/accessor.h"

enum {
    SIDES = 20,
    SPHERE_BANDS = 10
};

typedef struct Builder {
    RgsShapes *shapes;
    mat4s matrix;
    mat3s normal_matrix;
} Builder;

// A point of an outline that is turned around Y: x is the radius.
typedef struct Rim {
    vec2s place;
    vec2s normal;
} Rim;

RgsShapes rgs_shapes_new(void)
{
    return (RgsShapes){g_array_new(FALSE, FALSE, sizeof(vec3s)), g_array_new(FALSE, FALSE, sizeof(vec3s)),
                       g_array_new(FALSE, FALSE, sizeof(uint32_t))};
}

void rgs_shapes_clear(RgsShapes *shapes)
{
    g_array_unref(shapes->positions);
    g_array_unref(shapes->normals);
    g_array_unref(shapes->indices);
}

static uint32_t add_vertex(const Builder *builder, vec3s position, vec3s normal)
{
    position = glms_mat4_mulv3(builder->matrix, position, 1);
    normal = glms_mat3_mulv(builder->normal_matrix, normal);
    normal = glms_vec3_normalize(glms_vec3_divs(normal, fmaxf(glms_vec3_norm_inf(normal), FLT_MIN)));
    g_array_append_val(builder->shapes->positions, position);
    g_array_append_vals(builder->shapes->normals,
                        glms_vec3_norm2(normal) > 0.5F ? &normal : &(vec3s){{0, 1, 0}}, 1);
    return builder->shapes->positions->len - 1;
}

static void add_triangle(const Builder *builder, uint32_t first, uint32_t second, uint32_t third)
{
    g_array_append_vals(builder->shapes->indices, (const uint32_t[]){first, second, third}, 3);
}

// Counter-clockwise, seen from outside.
static void add_quad(const Builder *builder, const vec3s corners[4])
{
    const vec3s normal =
        glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0]));
    const uint32_t first = builder->shapes->positions->len;
    for (int i = 0; i < 4; i++)
        add_vertex(builder, corners[i], normal);
    add_triangle(builder, first, first + 1, first + 2);
    add_triangle(builder, first, first + 2, first + 3);
}

// The outline's x and y are X and Z, counter-clockwise as seen from above.
static void add_prism(const Builder *builder, const vec2s outline[4])
{
    vec3s top[4], bottom[4];
    for (int i = 0; i < 4; i++) {
        top[i] = (vec3s){{outline[i].x, 0.5F, outline[i].y}};
        bottom[3 - i] = (vec3s){{outline[i].x, -0.5F, outline[i].y}};
    }
    add_quad(builder, top);
    add_quad(builder, bottom);
    for (int i = 0; i < 4; i++)
        add_quad(builder, (const vec3s[]){bottom[3 - i], bottom[3 - (i + 1) % 4], top[(i + 1) % 4], top[i]});
}

static vec3s turned(vec2s point, int side)
{
    const float angle = GLM_PI_2f + 2 * GLM_PIf * (float)(side % SIDES) / SIDES;
    return (vec3s){{point.x * sinf(angle), point.y, point.x * cosf(angle)}};
}

// The outside lies to the right of the way from `from` to `to`.
static void add_band(const Builder *builder, Rim from, Rim to, int sides)
{
    for (int side = 0; side <= sides; side++) {
        const uint32_t low = add_vertex(builder, turned(from.place, side), turned(from.normal, side));
        const uint32_t high = add_vertex(builder, turned(to.place, side), turned(to.normal, side));
        if (side > 0 && from.place.x > 1e-4F)
            add_triangle(builder, low - 2, low, high);
        if (side > 0 && to.place.x > 1e-4F)
            add_triangle(builder, low - 2, high, high - 2);
    }
}

static void add_turning(const Builder *builder, const vec2s *outline, size_t count, int sides)
{
    for (size_t i = 0; i + 1 < count; i++) {
        const vec2s normal = {{outline[i + 1].y - outline[i].y, outline[i].x - outline[i + 1].x}};
        add_band(builder, (Rim){outline[i], normal}, (Rim){outline[i + 1], normal}, sides);
    }
}

static Rim sphere_rim(int band)
{
    const float angle = GLM_PIf * (float)band / SPHERE_BANDS;
    const vec2s normal = {{sinf(angle), -cosf(angle)}};
    return (Rim){glms_vec2_scale(normal, 0.5F), normal};
}

static void add_ring(const Builder *builder, float hole, int sides)
{
    const vec2s outline[] = {
        {{hole / 2, -0.5F}}, {{0.5F, -0.5F}}, {{0.5F, 0.5F}}, {{hole / 2, 0.5F}}, {{hole / 2, -0.5F}}};
    add_turning(builder, outline, G_N_ELEMENTS(outline), sides);
    vec3s start[4], end[4];
    for (int i = 0; i < 4; i++) {
        start[i] = turned(outline[i], 0);
        end[i] = turned(outline[3 - i], sides);
    }
    if (sides < SIDES) {
        add_quad(builder, start);
        add_quad(builder, end);
    }
}

void rgs_shapes_add(RgsShapes *shapes, const RgsPart *part, mat4s matrix)
{
    static const vec2s square[] = {{{-0.5F, -0.5F}}, {{-0.5F, 0.5F}}, {{0.5F, 0.5F}}, {{0.5F, -0.5F}}};
    static const vec2s arms[][4] = {{{{-0.5F, -0.5F}}, {{-0.5F, 0}}, {{0, 0.5F}}, {{0, 0}}},
                                    {{{0, 0}}, {{0, 0.5F}}, {{0.5F, 0}}, {{0.5F, -0.5F}}}};
    static const vec2s cylinder[] = {{{0, -0.5F}}, {{0.5F, -0.5F}}, {{0.5F, 0.5F}}, {{0, 0.5F}}};
    static const vec2s cone[] = {{{0, -0.5F}}, {{0.5F, -0.5F}}, {{0, 0.5F}}};
    const Builder builder = {shapes, matrix, glms_mat3_transpose(glms_mat3_inv(glms_mat4_pick3(matrix)))};
    if (part->shape == RGS_SHAPE_BOX)
        add_prism(&builder, square);
    for (int i = 0; part->shape == RGS_SHAPE_ARROW && i < 2; i++)
        add_prism(&builder, arms[i]);
    if (part->shape == RGS_SHAPE_CYLINDER)
        add_turning(&builder, cylinder, G_N_ELEMENTS(cylinder), SIDES);
    if (part->shape == RGS_SHAPE_CONE)
        add_turning(&builder, cone, G_N_ELEMENTS(cone), SIDES);
    for (int band = 0; part->shape == RGS_SHAPE_SPHERE && band < SPHERE_BANDS; band++)
        add_band(&builder, sphere_rim(band), sphere_rim(band + 1), SIDES);
    if (part->shape == RGS_SHAPE_RING || part->shape == RGS_SHAPE_ARCH)
        add_ring(&builder, part->hole, part->shape == RGS_SHAPE_RING ? SIDES : SIDES / 2);
}

RgsId rgs_indices_store(RgsDocument *document, const GArray *indices, uint32_t vertex_count)
{
    if (vertex_count >= UINT16_MAX)
        return rgs_accessor_create(document, RGS_UINT32, 1, indices->len, indices->data);
    g_autofree uint16_t *narrow = g_new(uint16_t, indices->len);
    for (uint32_t i = 0; i < indices->len; i++)
        narrow[i] = (uint16_t)g_array_index(indices, uint32_t, i);
    return rgs_accessor_create(document, RGS_UINT16, 1, indices->len, narrow);
}

// In metres, seen along the axis nearest to the normal, so that a shape's material may be given textures.
static RgsId store_coordinates(const RgsShapes *shapes, RgsDocument *document)
{
    g_autofree vec2s *coordinates = g_new(vec2s, shapes->positions->len);
    for (uint32_t i = 0; i < shapes->positions->len; i++) {
        const vec3s point = g_array_index(shapes->positions, vec3s, i);
        const vec3s normal = glms_vec3_abs(g_array_index(shapes->normals, vec3s, i));
        const bool is_level = normal.y > fmaxf(normal.x, normal.z);
        coordinates[i] =
            (vec2s){{!is_level && normal.x > normal.z ? point.z : point.x, is_level ? point.z : -point.y}};
    }
    return rgs_accessor_create(document, RGS_FLOAT, 2, shapes->positions->len, coordinates);
}

void rgs_shapes_store(const RgsShapes *shapes, RgsDocument *document, RgsMesh *mesh, RgsId material)
{
    const uint32_t count = shapes->positions->len;
    RgsPrimitive *primitive = rgs_mesh_add_primitive(mesh);
    primitive->material = material;
    primitive->indices = rgs_indices_store(document, shapes->indices, count);
    rgs_primitive_add_attribute(primitive, "POSITION", 0,
                                rgs_accessor_create(document, RGS_FLOAT, 3, count, shapes->positions->data));
    rgs_primitive_add_attribute(primitive, "NORMAL", 0,
                                rgs_accessor_create(document, RGS_FLOAT, 3, count, shapes->normals->data));
    rgs_primitive_add_attribute(primitive, "TEXCOORD_0", 0, store_coordinates(shapes, document));
}
