#include "render/draw_list.h"

static void visit_bytes(RgsDrawMesh *mesh, void (*visit)(GBytes *))
{
    GBytes *const attributes[] = {mesh->positions, mesh->normals, mesh->tangents, mesh->colors,
                                  mesh->indices};
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++)
        visit(attributes[i]);
    for (size_t i = 0; i < RGS_DRAW_COORDINATE_SETS; i++)
        visit(mesh->coordinates[i]);
}

static void keep_bytes(GBytes *bytes)
{
    if (bytes)
        g_bytes_ref(bytes);
}

static void clear_mesh(void *mesh)
{
    visit_bytes(mesh, g_bytes_unref);
}

RgsDrawMesh *rgs_draw_mesh_new(void)
{
    return g_rc_box_new0(RgsDrawMesh);
}

RgsDrawMesh *rgs_draw_mesh_copy(const RgsDrawMesh *mesh)
{
    RgsDrawMesh *copy = rgs_draw_mesh_new();
    *copy = *mesh;
    visit_bytes(copy, keep_bytes);
    return copy;
}

void rgs_draw_mesh_unref(void *mesh)
{
    if (mesh)
        g_rc_box_release_full(mesh, clear_mesh);
}

static void clear_material(void *material)
{
    for (size_t i = 0; i < RGS_DRAW_MAP_COUNT; i++)
        g_bytes_unref(((RgsDrawMaterial *)material)->maps[i].pixels);
}

RgsDrawMaterial *rgs_draw_material_new(void)
{
    return g_rc_box_new0(RgsDrawMaterial);
}

void rgs_draw_material_unref(void *material)
{
    if (material)
        g_rc_box_release_full(material, clear_material);
}

static void clear_item(void *data)
{
    const RgsDrawItem *item = data;
    rgs_draw_mesh_unref((void *)item->mesh);
    rgs_draw_material_unref((void *)item->material);
}

RgsDrawList *rgs_draw_list_new(void)
{
    RgsDrawList *list = g_new(RgsDrawList, 1);
    *list = (RgsDrawList){
        .items = g_array_new(FALSE, FALSE, sizeof(RgsDrawItem)),
        .lines = g_array_new(FALSE, FALSE, sizeof(RgsDrawLine)),
        .triangles = g_array_new(FALSE, FALSE, sizeof(RgsDrawTriangle)),
    };
    g_array_set_clear_func(list->items, clear_item);
    return list;
}

RgsDrawList *rgs_draw_list_copy(const RgsDrawList *list)
{
    RgsDrawList *copy = rgs_draw_list_new();
    for (uint32_t i = 0; i < list->items->len; i++)
        rgs_draw_list_add_item(copy, g_array_index(list->items, RgsDrawItem, i));
    g_array_append_vals(copy->lines, list->lines->data, list->lines->len);
    g_array_append_vals(copy->triangles, list->triangles->data, list->triangles->len);
    return copy;
}

void rgs_draw_list_free(RgsDrawList *list)
{
    if (!list)
        return;
    g_array_unref(list->items);
    g_array_unref(list->lines);
    g_array_unref(list->triangles);
    g_free(list);
}

void rgs_draw_list_add_item(RgsDrawList *list, RgsDrawItem item)
{
    item.mesh = g_rc_box_acquire((void *)item.mesh);
    item.material = g_rc_box_acquire((void *)item.material);
    g_array_append_val(list->items, item);
}

RgsBounds rgs_draw_item_bounds(const RgsDrawItem *item)
{
    return rgs_bounds_transform(item->mesh->bounds, item->world);
}

RgsBounds rgs_draw_list_bounds(const RgsDrawList *list)
{
    RgsBounds bounds = RGS_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < list->items->len; i++)
        bounds = rgs_bounds_union(bounds, rgs_draw_item_bounds(&g_array_index(list->items, RgsDrawItem, i)));
    for (uint32_t i = 0; i < list->lines->len; i++) {
        const RgsDrawLine *line = &g_array_index(list->lines, RgsDrawLine, i);
        if (line->depth != RGS_DRAW_FLAT)
            bounds = rgs_bounds_union(bounds, rgs_bounds_of_points(line->ends, 2));
    }
    for (uint32_t i = 0; i < list->triangles->len; i++) {
        const RgsDrawTriangle *triangle = &g_array_index(list->triangles, RgsDrawTriangle, i);
        if (triangle->depth != RGS_DRAW_FLAT)
            bounds = rgs_bounds_union(bounds, rgs_bounds_of_points(triangle->corners, 3));
    }
    return bounds;
}
