// The factor and the vertex colours multiply a texture, so changing them keeps its detail. How far they must
// go is found by halving, on the check's own points.
#include "surface/fix_private.h"

#include "surface/check.h"

#include <string.h>

enum {
    HALVINGS = 12,
    THINNING = 8
};

// At each point the colour is `fixed` times `changed`.
typedef struct Point {
    vec3s fixed;
    vec3s changed;
    bool can_change;
} Point;

typedef struct Search {
    const RgsFixer *fixer;
    RgsRule rule;
    bool of_vertices;
    GArray *points; // Point: those that the rule judges.
    uint32_t visible;
} Search;

static vec3s color_of(const float *values)
{
    return (vec3s){{values[0], values[1], values[2]}};
}

static void keep_point(const RgsSample *sample, void *data)
{
    Search *search = data;
    search->visible += !sample->is_cut_out;
    if (sample->is_cut_out ||
        !rgs_profile_applies(search->fixer->profile, search->rule, sample->point.metallic))
        return;
    const vec3s factor = color_of(search->fixer->draft.base_color), tint = color_of(sample->tint);
    const Point point = {glms_vec3_mul(color_of(sample->texture.color), search->of_vertices ? factor : tint),
                         search->of_vertices ? tint : factor, sample->has_tint || !search->of_vertices};
    g_array_append_val(search->points, point);
}

// From no change at 0 to the most at 1. Luminance goes by sRGB, to be fine among the darks.
static RgsColorRange range_at(RgsRule rule, float strength)
{
    RgsColorRange range = RGS_COLOR_RANGE_ALL;
    if (rule == RGS_RULE_SATURATION)
        range.saturation = 1 - rgs_srgb_to_linear(strength);
    else if (rule == RGS_RULE_ALBEDO_BRIGHT)
        range.brightest = 1 - strength;
    else
        range.darkest = fminf(rgs_srgb_to_linear(strength), 1);
    return range;
}

static double share_at(const Search *search, float strength)
{
    const RgsRuleLimits *limits = &search->fixer->profile->rules[search->rule];
    const RgsColorRange range = range_at(search->rule, strength);
    uint32_t broken = 0;
    for (uint32_t i = 0; i < search->points->len; i++) {
        const Point *point = &g_array_index(search->points, Point, i);
        const vec3s color = glms_vec3_mul(
            point->fixed, point->can_change ? rgs_color_fit(point->changed, range) : point->changed);
        const RgsSurfacePoint result = {.color = {color.x, color.y, color.z}};
        broken += rgs_limits_are_broken(limits, rgs_point_measure(&result, limits->measure));
    }
    return (double)broken / MAX(search->visible, 1);
}

static RgsColorRange find_range(const RgsFixer *fixer, RgsRule rule, bool of_vertices)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(Point));
    Search search = {fixer, rule, of_vertices, .points = points};
    RgsSampling sampling = rgs_fixer_sampling(fixer);
    sampling.count = RGS_CHECK_SAMPLES / THINNING;
    sampling.visit = keep_point;
    sampling.data = &search;
    rgs_sampling_run(&sampling);
    // What the most would not mend has another cause. A few dark texels must not wash out all the rest.
    const double goal = share_at(&search, 1) + (fixer->base.rgba ? fixer->profile->allowance / 4 : 0);
    float failing = 0, passing = 1;
    for (int i = 0; i < HALVINGS; i++) {
        const float middle = (failing + passing) / 2;
        *(share_at(&search, middle) > goal ? &failing : &passing) = middle;
    }
    // A level more, so that it holds when an engine rounds the colour to 8 bits.
    return range_at(rule, fminf(passing + 1.0F / 255, 1));
}

// The same accessor if all its colours are within the range.
static RgsId fit_accessor(RgsDocument *document, const RgsAccessor *accessor, RgsColorRange range)
{
    g_autoptr(GBytes) old = rgs_accessor_floats(accessor);
    const size_t size = g_bytes_get_size(old);
    g_autofree float *colors = g_memdup2(g_bytes_get_data(old, NULL), size);
    for (size_t i = 0; i < size / sizeof(float); i += accessor->width)
        memcpy(colors + i, rgs_color_fit(color_of(colors + i), range).raw, sizeof(vec3));
    return memcmp(colors, g_bytes_get_data(old, NULL), size) == 0
               ? accessor->object.id
               : rgs_accessor_create(document, RGS_FLOAT, accessor->width, accessor->count, colors);
}

static void put_colors(RgsFixer *fixer, const RgsCoatPart *part, RgsId accessor)
{
    const ptrdiff_t index = part->primitive - &g_array_index(part->mesh->primitives, RgsPrimitive, 0);
    const RgsMesh *mesh = rgs_mesh_edit(fixer->document, part->mesh->object.id);
    GArray *attributes = g_array_index(mesh->primitives, RgsPrimitive, index).attributes;
    for (uint32_t i = 0; i < attributes->len; i++) {
        RgsAttribute *attribute = &g_array_index(attributes, RgsAttribute, i);
        if (attribute->target == 0 && g_str_equal(attribute->semantic, "COLOR_0"))
            attribute->accessor = accessor;
    }
    fixer->has_new_vertices = true;
}

static void fit_vertices(RgsFixer *fixer, RgsColorRange range)
{
    g_autoptr(GHashTable) fitted = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < fixer->coat.parts->len; i++) {
        const RgsCoatPart *part = &g_array_index(fixer->coat.parts, RgsCoatPart, i);
        const RgsAccessor *old = rgs_primitive_numbered(fixer->document, part->primitive, "COLOR", 0);
        if (!old)
            continue;
        if (!g_hash_table_contains(fitted, old))
            g_hash_table_insert(fitted, (void *)old,
                                GUINT_TO_POINTER(fit_accessor(fixer->document, old, range)));
        const RgsId accessor = GPOINTER_TO_UINT(g_hash_table_lookup(fitted, old));
        if (accessor != old->object.id)
            put_colors(fixer, part, accessor);
    }
}

void rgs_fix_multiplier(RgsFixer *fixer, RgsRule rule, bool of_vertices)
{
    const RgsColorRange range = find_range(fixer, rule, of_vertices);
    if (of_vertices)
        fit_vertices(fixer, range);
    else
        memcpy(fixer->draft.base_color, rgs_color_fit(color_of(fixer->draft.base_color), range).raw,
               sizeof(vec3));
}
