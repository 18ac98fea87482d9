#include "commands/draw_cache.h"

#include "render/deform.h"

static const RgsAccessor *usable(const RgsDrawJob *job, RgsId id)
{
    const RgsAccessor *accessor = rgs_accessor_get(job->document, id);
    return accessor && !accessor->undecoded && accessor->count > 0 ? accessor : NULL;
}

// The cache owns what these two give. NULL if there is no such data.
static GBytes *floats_of(const RgsDrawJob *job, RgsId id)
{
    if (!usable(job, id))
        return NULL;
    RgsDecoded *decoded = rgs_draw_cache_get(job, id);
    if (!decoded->values)
        decoded->values = rgs_accessor_floats(usable(job, id));
    return decoded->values;
}

static GBytes *integers_of(const RgsDrawJob *job, RgsId id)
{
    if (!usable(job, id))
        return NULL;
    RgsDecoded *decoded = rgs_draw_cache_get(job, id);
    if (!decoded->integers)
        decoded->integers = rgs_accessor_integers(usable(job, id));
    return decoded->integers;
}

static GBytes *share(GBytes *bytes)
{
    return bytes ? g_bytes_ref(bytes) : NULL;
}

static const void *data_of(GBytes *bytes)
{
    return bytes ? g_bytes_get_data(bytes, NULL) : NULL;
}

static RgsId numbered_attribute(const RgsPrimitive *primitive, const char *stem, uint32_t number)
{
    char semantic[32];
    g_snprintf(semantic, sizeof semantic, "%s_%u", stem, number);
    return rgs_primitive_attribute(primitive, semantic, 0);
}

static RgsBounds bounds_of(const RgsDrawJob *job, RgsId positions)
{
    RgsDecoded *decoded = rgs_draw_cache_get(job, positions);
    if (!decoded->has_bounds)
        decoded->bounds =
            rgs_bounds_of_points(data_of(floats_of(job, positions)), usable(job, positions)->count);
    decoded->has_bounds = true;
    return decoded->bounds;
}

static RgsDrawMesh *make_unposed(const RgsDrawJob *job, const RgsPrimitive *primitive)
{
    const RgsId positions = rgs_primitive_attribute(primitive, "POSITION", 0);
    RgsDrawMesh *mesh = rgs_draw_mesh_new();
    *mesh = (RgsDrawMesh){
        .mode = primitive->mode,
        .vertex_count = usable(job, positions)->count,
        .positions = share(floats_of(job, positions)),
        .normals = share(floats_of(job, rgs_primitive_attribute(primitive, "NORMAL", 0))),
        .tangents = share(floats_of(job, rgs_primitive_attribute(primitive, "TANGENT", 0))),
        .colors = share(floats_of(job, rgs_primitive_attribute(primitive, "COLOR_0", 0))),
        .indices = share(integers_of(job, primitive->indices)),
        .bounds = bounds_of(job, positions),
    };
    for (uint32_t set = 0; set < RGS_DRAW_COORDINATE_SETS; set++)
        mesh->coordinates[set] = share(floats_of(job, numbered_attribute(primitive, "TEXCOORD", set)));
    return mesh;
}

// One entry for each attribute of a target that has weight; targets at rest are not even decoded.
static GArray *find_morphs(const RgsDrawJob *job, const RgsPrimitive *primitive, RgsDrawShape shape)
{
    GArray *morphs = g_array_new(FALSE, FALSE, sizeof(RgsMorph));
    for (uint32_t i = 0; i < primitive->attributes->len; i++) {
        const RgsAttribute *attribute = &g_array_index(primitive->attributes, RgsAttribute, i);
        if (attribute->target == 0 || attribute->target > shape.weight_count ||
            shape.weights[attribute->target - 1] == 0)
            continue;
        RgsMorph morph = {.weight = shape.weights[attribute->target - 1]};
        const vec3s **offsets = g_str_equal(attribute->semantic, "POSITION")  ? &morph.positions
                                : g_str_equal(attribute->semantic, "NORMAL")  ? &morph.normals
                                : g_str_equal(attribute->semantic, "TANGENT") ? &morph.tangents
                                                                              : NULL;
        const RgsAccessor *accessor = usable(job, attribute->accessor);
        if (offsets && accessor && accessor->width == 3) {
            *offsets = data_of(floats_of(job, attribute->accessor));
            g_array_append_val(morphs, morph);
        }
    }
    return morphs;
}

static GArray *find_influences(const RgsDrawJob *job, const RgsPrimitive *primitive)
{
    GArray *sets = g_array_new(FALSE, FALSE, sizeof(RgsInfluences));
    for (;;) {
        const RgsInfluences set = {
            data_of(integers_of(job, numbered_attribute(primitive, "JOINTS", sets->len))),
            data_of(floats_of(job, numbered_attribute(primitive, "WEIGHTS", sets->len)))};
        if (!set.joints || !set.weights)
            return sets;
        g_array_append_val(sets, set);
    }
}

// The cache is made to hold the mesh, so that the primitive's address stays its own.
static GBytes *posed_key(const RgsDrawJob *job, const RgsMesh *mesh, const RgsPrimitive *primitive,
                         RgsDrawShape shape)
{
    rgs_draw_cache_get(job, mesh->object.id);
    const uintptr_t address = (uintptr_t)primitive;
    GByteArray *key = g_byte_array_new();
    g_byte_array_append(key, (const uint8_t *)&address, sizeof address);
    g_byte_array_append(key, (const uint8_t *)shape.weights, shape.weight_count * (guint)sizeof(float));
    g_byte_array_append(key, (const uint8_t *)shape.palette, shape.joint_count * (guint)sizeof(mat4s));
    return g_byte_array_free_to_bytes(key);
}

static RgsDrawMesh *make_posed(const RgsDrawJob *job, const RgsPrimitive *primitive, RgsDrawShape shape)
{
    g_autoptr(GArray) morphs = find_morphs(job, primitive, shape);
    g_autoptr(GArray) influences = find_influences(job, primitive);
    RgsDrawMesh *unposed = make_unposed(job, primitive);
    if (morphs->len == 0 && shape.joint_count == 0)
        return unposed;
    const RgsDeformation deformation = {(const RgsMorph *)morphs->data,
                                        morphs->len,
                                        (const RgsInfluences *)influences->data,
                                        influences->len,
                                        shape.palette,
                                        shape.joint_count};
    RgsDrawMesh *posed = rgs_deform(unposed, &deformation);
    rgs_draw_mesh_unref(unposed);
    return posed;
}

RgsDrawMesh *rgs_draw_primitive(const RgsDrawJob *job, const RgsMesh *mesh, uint32_t index,
                                RgsDrawShape shape)
{
    const RgsPrimitive *primitive = &g_array_index(mesh->primitives, RgsPrimitive, index);
    const RgsId positions = rgs_primitive_attribute(primitive, "POSITION", 0);
    if (!usable(job, positions) || (primitive->indices && !usable(job, primitive->indices)))
        return NULL;
    g_autoptr(GBytes) key = posed_key(job, mesh, primitive, shape);
    if (!rgs_draw_cache_find_posed(job->cache, key))
        rgs_draw_cache_keep_posed(job->cache, key, make_posed(job, primitive, shape));
    return g_rc_box_acquire((RgsDrawMesh *)rgs_draw_cache_find_posed(job->cache, key));
}
