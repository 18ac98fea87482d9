#include "level/surface_mesh.h"

#include "document/accessor.h"
#include "document/material.h"
#include "document/mesh.h"
#include "document/name_index.h"
#include "formats/stated.h"
#include "level/surface_palette.h"

static void append_length(GString *text, const char *before, float length)
{
    g_autofree char *number = rgs_number_text(length);
    g_string_append_printf(text, "%s%s", before, number);
}

// It says all about the shape, so surfaces that are alike find one mesh.
static char *name_for(const RgsSurface *surface)
{
    GString *name = g_string_new(rgs_surface_kind_names[surface->kind]);
    append_length(name, " ", surface->size.x);
    append_length(name, "x", surface->size.y + surface->size.z);
    for (uint32_t i = 0; i < surface->doorway_count; i++) {
        append_length(name, " door ", surface->doorways[i].start);
        append_length(name, "-", surface->doorways[i].end);
        append_length(name, "x", surface->doorways[i].height);
    }
    return g_string_free(name, FALSE);
}

static const RgsPrimitive *primitive_at(const RgsMesh *mesh, uint32_t index)
{
    return &g_array_index(mesh->primitives, RgsPrimitive, index);
}

static RgsId store(RgsDocument *document, const GArray *values, uint32_t width)
{
    return rgs_accessor_create(document, RGS_FLOAT, width, values->len, values->data);
}

static void add_part(RgsDocument *document, RgsMesh *mesh, const RgsSurfacePart *part, RgsId material)
{
    RgsPrimitive *primitive = rgs_mesh_add_primitive(mesh);
    primitive->material = material;
    primitive->indices =
        rgs_accessor_create(document, RGS_UINT32, 1, part->indices->len, part->indices->data);
    rgs_primitive_add_attribute(primitive, "POSITION", 0, store(document, part->positions, 3));
    rgs_primitive_add_attribute(primitive, "NORMAL", 0, store(document, part->normals, 3));
    const RgsId coordinates = store(document, part->coordinates, 2);
    // A material from a file may read any set, and glTF wants each that is read.
    const RgsMaterial *worn = rgs_material_get(document, material);
    g_autoptr(GArray) sets = rgs_stated_coordinate_sets(worn ? worn : &rgs_material_default);
    uint32_t last = 0;
    for (uint32_t i = 0; i < sets->len; i++)
        last = MAX(last, MIN(g_array_index(sets, uint32_t, i), 7));
    for (uint32_t set = 0; set <= last; set++) {
        g_autofree char *semantic = g_strdup_printf("TEXCOORD_%u", set);
        rgs_primitive_add_attribute(primitive, semantic, 0, coordinates);
    }
}

RgsId rgs_surface_mesh(RgsDocument *document, const RgsSurface *surface)
{
    g_autofree char *name = name_for(surface);
    const uint32_t count = surface->kind == RGS_SURFACE_WALL ? RGS_SURFACE_PART_COUNT : 1;
    const GArray *alike = rgs_name_index_find(document, RGS_KIND_MESH, name);
    for (uint32_t i = 0; i < alike->len; i++) {
        const RgsMesh *mesh = rgs_mesh_get(document, rgs_ids_at(alike, i));
        if (mesh->primitives->len == count && primitive_at(mesh, 0)->material == surface->materials[0] &&
            (count == 1 || primitive_at(mesh, 1)->material == surface->materials[1]))
            return mesh->object.id;
    }
    g_autoptr(RgsSurfaceGeometry) geometry = rgs_surface_geometry_new(surface);
    if (geometry->parts[RGS_SURFACE_PART_FRONT].indices->len == 0)
        return RGS_NONE;
    RgsMesh *mesh = rgs_mesh_add(document, name);
    for (uint32_t role = 0; role < count; role++)
        add_part(document, mesh, &geometry->parts[role],
                 role == RGS_SURFACE_PART_TRIM ? rgs_surface_trim(document) : surface->materials[role]);
    return mesh->object.id;
}
