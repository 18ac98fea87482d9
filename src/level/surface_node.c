// Between surfaces and their nodes.
#include "level/surface_layout.h"

#include "document/error.h"
#include "document/mesh.h"
#include "document/names.h"
#include "document/placable.h"
#include "document/subtrees.h"
#include "formats/json.h"
#include "formats/types.h"
#include "level/surface_mesh.h"
#include "level/world.h"

// The properties that hold its size, by kind and axis.
static const char *const size_names[RGS_SURFACE_KIND_COUNT][3] = {
    {"width", NULL, "depth"}, {"length", "height", NULL}, {"width", NULL, "depth"}};

int rgs_surface_kind_of(const RgsNode *node)
{
    // A game may use one of the names for a type of its own, which has a look.
    for (int kind = 0; node && node->type && !rgs_type_has_look(node->type) && kind < RGS_SURFACE_KIND_COUNT;
         kind++) {
        if (g_str_equal(node->type->name, rgs_surface_kind_names[kind]))
            return kind;
    }
    return -1;
}

static float number_in(const json_t *object, const char *name)
{
    return (float)CLAMP(json_number_value(json_object_get(object, name)), 0, RGS_SURFACE_LARGEST);
}

bool rgs_surface_read(const RgsDocument *document, RgsId id, RgsSurface *surface)
{
    const RgsNode *node = rgs_node_get(document, id);
    const int kind = rgs_surface_kind_of(node);
    if (kind < 0)
        return false;
    *surface = (RgsSurface){rgs_world_of(document, id), .node = id, .kind = (RgsSurfaceKind)kind};
    for (int axis = 0; axis < 3; axis++) {
        if (size_names[kind][axis])
            surface->size.raw[axis] =
                fmaxf(number_in(node->placable, size_names[kind][axis]), RGS_SURFACE_TOLERANCE);
    }
    const RgsMesh *mesh = rgs_mesh_get(document, node->mesh);
    for (uint32_t side = 0; mesh && mesh->primitives->len > 0 && side < 2; side++) {
        const uint32_t part = mesh->primitives->len == RGS_SURFACE_PART_COUNT ? side : 0;
        surface->materials[side] = g_array_index(mesh->primitives, RgsPrimitive, part).material;
    }
    const json_t *doorways = kind == RGS_SURFACE_WALL ? json_object_get(node->placable, "doorways") : NULL;
    for (size_t i = 0; i < json_array_size(doorways); i++) {
        const json_t *doorway = json_array_get(doorways, i);
        rgs_surface_open(surface, (RgsDoorway){number_in(doorway, "start"), number_in(doorway, "end"),
                                               number_in(doorway, "height")});
    }
    surface->is_changed = false;
    return true;
}

// Only what differs is set, so that a surface that was not turned keeps its digits.
static void put_transform(RgsDocument *document, const RgsSurface *surface)
{
    RgsNode *node = rgs_node_edit(document, surface->node);
    const mat4s local = glms_mat4_mul(glms_mat4_inv(rgs_world_of(document, node->parent)), surface->world);
    const RgsTransform wanted = rgs_transform_from_matrix(local, node->rest.scale);
    RgsTransform rest = node->rest;
    for (int axis = 0; axis < 3; axis++) {
        rest.translation.raw[axis] = rgs_surface_round(wanted.translation.raw[axis]);
        rest.scale.raw[axis] = rgs_surface_round(wanted.scale.raw[axis]);
    }
    if (rgs_rotation_angle(rest.rotation, wanted.rotation) > 0.001F)
        rest.rotation = wanted.rotation;
    if (isfinite(glms_vec3_hadd(rest.translation) + glms_vec3_hadd(rest.scale)))
        rgs_node_set_rest(node, &rest);
}

static void put_properties(RgsDocument *document, const RgsSurface *surface)
{
    for (int axis = 0; axis < 3; axis++) {
        if (size_names[surface->kind][axis])
            rgs_placable_put(document, surface->node, size_names[surface->kind][axis],
                             rgs_json_float(surface->size.raw[axis]));
    }
    if (surface->kind != RGS_SURFACE_WALL)
        return;
    json_t *doorways = json_array();
    for (uint32_t i = 0; i < surface->doorway_count; i++) {
        const RgsDoorway *doorway = &surface->doorways[i];
        json_array_append_new(doorways, json_pack("{s:o, s:o, s:o}", "start", rgs_json_float(doorway->start),
                                                  "end", rgs_json_float(doorway->end), "height",
                                                  rgs_json_float(doorway->height)));
    }
    rgs_placable_put(document, surface->node, "doorways", doorways);
}

static bool create_node(RgsDocument *document, RgsSurface *surface, GError **error)
{
    const char *kind = rgs_surface_kind_names[surface->kind];
    const RgsType *own = rgs_placable_type_in_use(document, kind);
    if (own && rgs_type_has_look(own))
        return rgs_fail(error, RGS_ERROR_UNSUITABLE,
                        "the level has a type '%s' of its own; rename that to build with surfaces", kind);
    if (rgs_placable_next_id(document) > G_MAXINT32)
        return rgs_fail(error, RGS_ERROR_LIMIT, "no id is left for another %s", kind);
    g_autofree char *wanted = g_strdup_printf("%s_%u", kind, rgs_placable_next_id(document));
    g_autofree char *name = rgs_names_unused(document, RGS_KIND_NODE, wanted);
    surface->node = rgs_node_create(document, name, RGS_NONE)->object.id;
    rgs_placable_adopt(document, surface->node, own ? own : rgs_types_find(rgs_types_built_in(), kind));
    return true;
}

void rgs_surface_renew(RgsDocument *document, RgsId node)
{
    RgsSurface surface;
    if (!rgs_surface_read(document, node, &surface))
        return;
    const RgsId mesh = rgs_surface_mesh(document, &surface);
    if (mesh && mesh != rgs_node_get(document, node)->mesh)
        rgs_node_edit(document, node)->mesh = mesh;
}

GArray *rgs_layout_read(const RgsDocument *document)
{
    GArray *layout = g_array_new(FALSE, FALSE, sizeof(RgsSurface));
    RgsSurface surface;
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        if (rgs_surface_read(document, rgs_id_make(RGS_KIND_NODE, slot), &surface))
            g_array_append_val(layout, surface);
    }
    return layout;
}

bool rgs_layout_write(RgsDocument *document, GArray *layout, GError **error)
{
    g_autoptr(GArray) erased = rgs_ids_new();
    for (uint32_t i = 0; i < layout->len; i++) {
        RgsSurface *surface = rgs_layout_at(layout, i);
        if (!surface->is_changed)
            continue;
        const RgsId mesh = surface->is_erased ? RGS_NONE : rgs_surface_mesh(document, surface);
        surface->is_erased = !mesh;
        if (!mesh) {
            g_array_append_vals(erased, &surface->node, surface->node ? 1 : 0);
            continue;
        }
        if (!surface->node && !create_node(document, surface, error))
            return false;
        rgs_node_edit(document, surface->node)->mesh = mesh;
        put_transform(document, surface);
        put_properties(document, surface);
    }
    RgsDeletion deletion;
    return erased->len == 0 || rgs_subtrees_delete(document, erased, &deletion, error);
}
