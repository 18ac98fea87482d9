#include "demo/surface.h"

#include "demo/skeleton.h"
#include "document/accessor.h"
#include "document/material.h"
#include "document/mesh.h"

#include <string.h>

typedef struct Vertex {
    vec3s position;
    vec3s normal;
    vec3s brows[2]; // Morph offsets: left, right.
    uint8_t joints[4];
    float weights[4];
} Vertex;

typedef struct Triangles {
    GArray *vertices; // Vertex
    GArray *indices;  // uint16_t
} Triangles;

RgsDemoSurface rgs_demo_surface_make(RgsDocument *document, RgsDemoDetail detail, mat4s bind_space)
{
    static const struct {
        const char *name;
        float color[4];
        float roughness;
    } finishes[RGS_FINISH_COUNT] = {
        [RGS_FINISH_SHELL] = {"Shell", {0.72F, 0.69F, 0.63F, 1}, 0.42F},
        [RGS_FINISH_FRAME] = {"Frame", {0.032F, 0.038F, 0.05F, 1}, 0.36F},
        [RGS_FINISH_ACCENT] = {"Accent", {0.095F, 0.27F, 0.46F, 1}, 0.34F},
    };
    RgsDemoSurface surface = {.detail = detail, .bind_space = bind_space};
    for (int i = 0; i < RGS_FINISH_COUNT; i++) {
        RgsMaterial *material = rgs_material_add(document, finishes[i].name);
        memcpy(material->base_color, finishes[i].color, sizeof material->base_color);
        material->metallic = 0;
        material->roughness = finishes[i].roughness;
        surface.materials[i] = material->object.id;
    }
    return surface;
}

static vec3s part_point(const RgsDemoPart *part, float along, float angle)
{
    return part->plate ? rgs_plate_point(part->plate, part->loft, along, angle)
                       : rgs_loft_point(part->loft, along, angle);
}

// Taken just short of an end, where the surface shrinks to a point.
static vec3s part_normal(const RgsDemoPart *part, float along, float angle)
{
    const float step = 0.005F;
    along = glm_clamp(along, 2 * step, 1 - 2 * step);
    const vec3s around =
        glms_vec3_sub(part_point(part, along, angle + 0.05F), part_point(part, along, angle - 0.05F));
    const vec3s up =
        glms_vec3_sub(part_point(part, along + step, angle), part_point(part, along - step, angle));
    return glms_vec3_normalize(glms_vec3_cross(around, up));
}

static void weigh(Vertex *vertex, const RgsDemoPart *part, float y)
{
    vertex->joints[0] = (uint8_t)part->joint;
    vertex->weights[0] = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(part->blends); i++) {
        const RgsDemoBlend *blend = &part->blends[i];
        const float weight = blend->from == blend->to ? 0 : glm_smoothstep(blend->from, blend->to, y);
        if (weight <= 0)
            continue;
        // A part's blends do not overlap, so two joints are enough. glTF wants no joint without a weight.
        vertex->joints[weight < 1] = (uint8_t)blend->joint;
        if (weight < 1) {
            vertex->weights[0] = 1 - weight;
            vertex->weights[1] = weight;
        }
    }
}

static Vertex make_vertex(const RgsDemoPart *part, mat4s place, float along, float angle)
{
    const vec3s point = part_point(part, along, angle);
    Vertex vertex = {
        .position = glms_mat4_mulv3(place, point, 1),
        .normal = glms_mat4_mulv3(place, part_normal(part, along, angle), 0),
    };
    if (part->raised) {
        const vec3s raised = rgs_plate_point(part->raised, part->loft, along, angle);
        vertex.brows[0] = glms_mat4_mulv3(place, glms_vec3_sub(raised, point), 0);
    }
    weigh(&vertex, part, point.y);
    return vertex;
}

static mat4s part_place(const RgsDemoPart *part)
{
    const RgsDemoPose bind = rgs_demo_pose_bind();
    const float millimetre = 0.001F;
    const RgsTransform local = {glms_vec3_scale(part->offset, millimetre),
                                rgs_rotation_from_euler(part->angles, RGS_ORDER_XYZ),
                                glms_vec3_broadcast(millimetre)};
    return glms_mat4_mul(rgs_demo_pose_world(&bind, part->joint), rgs_transform_to_matrix(&local));
}

static void add_triangle(Triangles *triangles, uint32_t a, uint32_t b, uint32_t c)
{
    const uint16_t corners[] = {(uint16_t)a, (uint16_t)b, (uint16_t)c};
    g_array_append_vals(triangles->indices, corners, 3);
}

// Of a part in the middle only the left half is made, so that the mirror image completes it exactly.
static void add_part(Triangles *triangles, const RgsDemoPart *part, RgsDemoDetail detail)
{
    const bool is_half = part->joint < RGS_DEMO_SHOULDER_L && (!part->plate || part->plate->x == 0);
    const uint32_t sides = detail == RGS_DEMO_COARSE ? 4 : part->sides;
    const uint32_t columns = is_half ? sides / 2 + 1 : sides;
    const uint32_t rows = detail == RGS_DEMO_COARSE ? 4 : part->rows;
    const uint32_t first = triangles->vertices->len;
    const mat4s place = part_place(part);
    for (uint32_t i = 0; i < (rows + 1) * columns; i++) {
        const uint32_t row = i / columns;
        const uint32_t column = i % columns;
        const bool is_edge = is_half && column + 1 == columns;
        Vertex vertex =
            make_vertex(part, place, (float)row / (float)rows, 2 * GLM_PIf * (float)column / (float)sides);
        if (is_edge || (is_half && column == 0))
            vertex.position.x = vertex.normal.x = 0;
        g_array_append_val(triangles->vertices, vertex);
        const uint32_t next = first + row * columns + (column + 1) % columns;
        if (!is_edge && row < rows && (row > 0 || part->plate))
            add_triangle(triangles, first + i, next, next + columns);
        if (!is_edge && row + 1 < rows)
            add_triangle(triangles, first + i, next + columns, first + i + columns);
    }
}

static void add_mirror_image(Triangles *triangles)
{
    const uint32_t count = triangles->vertices->len;
    const vec3s flip = {{-1, 1, 1}};
    for (uint32_t i = 0; i < count; i++) {
        Vertex vertex = g_array_index(triangles->vertices, Vertex, i);
        vertex.position = glms_vec3_mul(vertex.position, flip);
        vertex.normal = glms_vec3_mul(vertex.normal, flip);
        vertex.brows[1] = glms_vec3_mul(vertex.brows[0], flip);
        vertex.brows[0] = glms_vec3_zero();
        for (int slot = 0; slot < 4; slot++)
            vertex.joints[slot] = (uint8_t)rgs_demo_partner(vertex.joints[slot]);
        g_array_append_val(triangles->vertices, vertex);
    }
    for (uint32_t i = 0, end = triangles->indices->len; i < end; i += 3) {
        const uint16_t *corners = &g_array_index(triangles->indices, uint16_t, i);
        add_triangle(triangles, count + corners[0], count + corners[2], count + corners[1]);
    }
}

static void move_into(GArray *vertices, mat4s space)
{
    for (uint32_t i = 0; i < vertices->len; i++) {
        Vertex *vertex = &g_array_index(vertices, Vertex, i);
        vertex->position = glms_mat4_mulv3(space, vertex->position, 1);
        vertex->normal = glms_vec3_normalize(glms_mat4_mulv3(space, vertex->normal, 0));
        for (int side = 0; side < 2; side++)
            vertex->brows[side] = glms_mat4_mulv3(space, vertex->brows[side], 0);
    }
}

static RgsId gather(RgsDocument *document, const GArray *vertices, size_t member, RgsComponentType type,
                    uint32_t width)
{
    const size_t size = (size_t)width * rgs_component_size(type);
    g_autofree char *packed = g_malloc_n(vertices->len, size);
    for (uint32_t i = 0; i < vertices->len; i++)
        memcpy(packed + i * size, vertices->data + i * sizeof(Vertex) + member, size);
    return rgs_accessor_create(document, type, width, vertices->len, packed);
}

static void add_primitive(RgsDocument *document, RgsMesh *mesh, const Triangles *triangles, RgsId material)
{
    static const struct {
        const char *semantic;
        uint32_t target;
        size_t member;
        RgsComponentType type;
        uint32_t width;
    } attributes[] = {
        {"POSITION", 0, offsetof(Vertex, position), RGS_FLOAT, 3},
        {"NORMAL", 0, offsetof(Vertex, normal), RGS_FLOAT, 3},
        {"JOINTS_0", 0, offsetof(Vertex, joints), RGS_UINT8, 4},
        {"WEIGHTS_0", 0, offsetof(Vertex, weights), RGS_FLOAT, 4},
        {"POSITION", 1, offsetof(Vertex, brows[0]), RGS_FLOAT, 3},
        {"POSITION", 2, offsetof(Vertex, brows[1]), RGS_FLOAT, 3},
    };
    g_assert(triangles->vertices->len < UINT16_MAX);
    RgsPrimitive *primitive = rgs_mesh_add_primitive(mesh);
    primitive->material = material;
    primitive->indices =
        rgs_accessor_create(document, RGS_UINT16, 1, triangles->indices->len, triangles->indices->data);
    for (size_t i = 0; i < G_N_ELEMENTS(attributes) && attributes[i].target <= mesh->target_names->len; i++) {
        const RgsId accessor = gather(document, triangles->vertices, attributes[i].member, attributes[i].type,
                                      attributes[i].width);
        rgs_primitive_add_attribute(primitive, attributes[i].semantic, attributes[i].target, accessor);
    }
}

RgsId rgs_demo_surface_add_mesh(RgsDocument *document, const RgsDemoSurface *surface, const char *name,
                                const RgsDemoPart *parts)
{
    RgsMesh *mesh = rgs_mesh_add(document, name);
    for (const RgsDemoPart *part = parts; part->sides && mesh->target_names->len == 0; part++) {
        if (part->raised) {
            g_ptr_array_add(mesh->target_names, g_strdup("brow_L"));
            g_ptr_array_add(mesh->target_names, g_strdup("brow_R"));
        }
    }
    for (RgsDemoFinish finish = 0; finish < RGS_FINISH_COUNT; finish++) {
        g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
        g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(uint16_t));
        Triangles triangles = {vertices, indices};
        for (const RgsDemoPart *part = parts; part->sides; part++) {
            if (part->finish == finish)
                add_part(&triangles, part, surface->detail);
        }
        add_mirror_image(&triangles);
        move_into(vertices, surface->bind_space);
        if (vertices->len > 0)
            add_primitive(document, mesh, &triangles, surface->materials[finish]);
    }
    return mesh->object.id;
}
