#include "surface/sampling.h"

#include "surface/glossiness.h"

#include <math.h>

// glTF's numbers.
enum {
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

// The R2 sequence, in 32 bits of fraction. It fills a square evenly and keeps step with no tiling.
static const uint32_t steps[2] = {3242174889U, 2447445414U};

// One part's vertices, and the triangle in hand.
typedef struct Walk {
    const RgsSampling *sampling;
    RgsTriangles triangles;
    const vec2s *coordinates[RGS_SLOT_COUNT];
    mat3s transforms[RGS_SLOT_COUNT];
    const float *colors;
    uint32_t color_width;
    RgsSlot density_slot;
    vec2s corners[RGS_SLOT_COUNT][3];
    vec4s tints[3];
    RgsSample sample;
} Walk;

mat3s rgs_texture_transform(const RgsTextureUse *use)
{
    const float cosine = cosf(use->rotation), sine = sinf(use->rotation);
    return (mat3s){.raw = {{cosine * use->scale[0], -sine * use->scale[0], 0},
                           {sine * use->scale[1], cosine * use->scale[1], 0},
                           {use->offset[0], use->offset[1], 1}}};
}

static uint32_t texel_along(float coordinate, uint32_t size, uint32_t wrap)
{
    float place = coordinate;
    if (wrap == MIRRORED_REPEAT)
        place = 1 - fabsf(coordinate - 2 * floorf(coordinate / 2) - 1);
    else if (wrap != CLAMP_TO_EDGE)
        place = coordinate - floorf(coordinate);
    // What is no number fails both tests.
    return place >= 1 ? size - 1 : place > 0 ? MIN((uint32_t)(place * (float)size), size - 1) : 0;
}

static const uint8_t *fetch(Walk *walk, RgsSlot slot, float u, float v)
{
    const RgsPixels *pixels = walk->sampling->pixels[slot];
    const uint32_t *wrap = walk->sampling->coat->layers[slot].wrap;
    const vec2s *at = walk->corners[slot];
    uint32_t *texel = walk->sample.texels[slot];
    texel[0] =
        texel_along(at[0].x + u * (at[1].x - at[0].x) + v * (at[2].x - at[0].x), pixels->width, wrap[0]);
    texel[1] =
        texel_along(at[0].y + u * (at[1].y - at[0].y) + v * (at[2].y - at[0].y), pixels->height, wrap[1]);
    return pixels->rgba + ((size_t)texel[1] * pixels->width + texel[0]) * 4;
}

static float read_plane(Walk *walk, RgsSlot slot, float u, float v)
{
    const RgsLayer *layer = &walk->sampling->coat->layers[slot];
    if (!walk->sampling->pixels[slot])
        return 1;
    // A specular map fills the metallic slot with a colour, which convert_glossiness reads whole.
    const RgsPixelPlane plane = layer->plane == RGS_PLANE_COLOR ? RGS_PLANE_RED : layer->plane;
    const int level = fetch(walk, slot, u, v)[plane];
    return (float)(layer->is_inverted ? 255 - level : level) / 255;
}

// The point holds the diffuse colour so far.
static void convert_glossiness(Walk *walk, float u, float v)
{
    const RgsSampling *sampling = walk->sampling;
    const RgsGlossiness *gloss = &sampling->coat->gloss;
    RgsSample *sample = &walk->sample;
    const uint8_t *texel = sampling->pixels[RGS_SLOT_METALLIC] ? fetch(walk, RGS_SLOT_METALLIC, u, v) : NULL;
    float specular[3];
    for (int i = 0; i < 3; i++)
        specular[i] = gloss->specular[i] * (texel ? rgs_srgb_levels()[texel[i]] : 1);
    if (!sampling->pixels[RGS_SLOT_ROUGHNESS])
        sample->texture.roughness = 0;
    sample->point = rgs_point_from_glossiness(sample->point.color, specular,
                                              gloss->glossiness * (1 - sample->texture.roughness));
}

static void visit_point(Walk *walk, float u, float v)
{
    const RgsMaterial *material = walk->sampling->coat->material;
    RgsSample *sample = &walk->sample;
    const vec4s *tints = walk->tints;
    const uint8_t *color =
        walk->sampling->pixels[RGS_SLOT_BASE_COLOR] ? fetch(walk, RGS_SLOT_BASE_COLOR, u, v) : NULL;
    const float *levels = rgs_srgb_levels();
    float tint[4];
    for (int i = 0; i < 4; i++)
        tint[i] = tints[0].raw[i] + u * (tints[1].raw[i] - tints[0].raw[i]) +
                  v * (tints[2].raw[i] - tints[0].raw[i]);
    for (int i = 0; i < 3; i++) {
        sample->texture.color[i] = color ? levels[color[i]] : 1;
        sample->tint[i] = tint[i];
        sample->point.color[i] = sample->texture.color[i] * material->base_color[i] * tint[i];
    }
    sample->texture.roughness = read_plane(walk, RGS_SLOT_ROUGHNESS, u, v);
    sample->texture.metallic = read_plane(walk, RGS_SLOT_METALLIC, u, v);
    sample->point.roughness = sample->texture.roughness * material->roughness;
    sample->point.metallic = sample->texture.metallic * material->metallic;
    if (walk->sampling->coat->gloss.is_used)
        convert_glossiness(walk, u, v);
    sample->alpha = read_plane(walk, RGS_SLOT_OPACITY, u, v) * material->base_color[3] * tint[3];
    sample->is_cut_out = material->alpha_mode == RGS_ALPHA_MASK
                             ? sample->alpha < material->alpha_cutoff
                             : material->alpha_mode == RGS_ALPHA_BLEND && sample->alpha < 0.5F / 255;
    walk->sampling->visit(sample, walk->sampling->data);
}

static double flat_area(const vec2s corners[3])
{
    const float doubled =
        glms_vec2_cross(glms_vec2_sub(corners[1], corners[0]), glms_vec2_sub(corners[2], corners[0]));
    return isfinite(doubled) ? fabs((double)doubled) / 2 : 0;
}

static void enter_triangle(Walk *walk, uint32_t triangle, double own_area)
{
    for (uint32_t corner = 0; corner < 3; corner++) {
        const size_t vertex = rgs_triangles_vertex(&walk->triangles, triangle, corner);
        for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
            if (!walk->coordinates[slot])
                continue;
            const vec2s plain = walk->coordinates[slot][vertex];
            walk->corners[slot][corner] =
                glms_vec2(glms_mat3_mulv(walk->transforms[slot], (vec3s){{plain.x, plain.y, 1}}));
        }
        for (uint32_t i = 0; walk->colors && i < walk->color_width; i++)
            walk->tints[corner].raw[i] = walk->colors[vertex * walk->color_width + i];
    }
    if (walk->density_slot < RGS_SLOT_COUNT)
        walk->sample.stretch = (float)(flat_area(walk->corners[walk->density_slot]) / own_area);
}

static Walk start_walk(const RgsSampling *sampling, uint32_t part)
{
    const vec4s white = glms_vec4_one();
    return (Walk){sampling, .density_slot = rgs_coat_density_slot(sampling->coat),
                  .tints = {white, white, white}, .sample.part = part};
}

static void read_vertices(Walk *walk, const RgsPrimitive *primitive)
{
    const RgsSampling *sampling = walk->sampling;
    walk->triangles = rgs_triangles_read(sampling->document, primitive);
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        const RgsTextureUse *use = &sampling->coat->layers[slot].use;
        const RgsAccessor *set =
            sampling->pixels[slot] || slot == walk->density_slot
                ? rgs_primitive_numbered(sampling->document, primitive, "TEXCOORD", use->coordinate_set)
                : NULL;
        walk->coordinates[slot] = set ? rgs_triangles_hold(&walk->triangles, rgs_accessor_floats(set)) : NULL;
        walk->transforms[slot] = rgs_texture_transform(use);
    }
    const RgsAccessor *colors = rgs_primitive_numbered(sampling->document, primitive, "COLOR", 0);
    walk->colors = colors ? rgs_triangles_hold(&walk->triangles, rgs_accessor_floats(colors)) : NULL;
    walk->color_width = colors ? colors->width : 0;
    walk->sample.has_tint = colors != NULL;
}

static double area_of(const Walk *walk, const RgsCoatPart *part, uint32_t triangle)
{
    const RgsTriangles *triangles = &walk->triangles;
    const RgsSlot *slot = walk->sampling->spread_over;
    if (!slot)
        return rgs_placement_area(part->placement, rgs_triangles_corner(triangles, triangle, 0),
                                  rgs_triangles_corner(triangles, triangle, 1),
                                  rgs_triangles_corner(triangles, triangle, 2));
    vec2s corners[3] = {0};
    for (uint32_t i = 0; walk->coordinates[*slot] && i < 3; i++)
        corners[i] = walk->coordinates[*slot][rgs_triangles_vertex(triangles, triangle, i)];
    return flat_area(corners);
}

// All triangles are laid end to end by area, and point n lies at (n + 0.5) · `spacing`. Gives the next point.
static uint32_t sample_part(const RgsSampling *sampling, uint32_t index, double start, double spacing,
                            uint32_t next)
{
    const RgsCoatPart *part = &g_array_index(sampling->coat->parts, RgsCoatPart, index);
    Walk walk = start_walk(sampling, index);
    read_vertices(&walk, part->primitive);
    double end = start;
    for (uint32_t triangle = 0; triangle < walk.triangles.count; triangle++) {
        const double area = area_of(&walk, part, triangle);
        end += area;
        if (area == 0 || (next + 0.5) * spacing >= end)
            continue;
        enter_triangle(&walk, triangle, area * part->placement->typical);
        for (; (next + 0.5) * spacing < end; next++) {
            const float u = (float)((next + 1) * steps[0]) * 0x1p-32F,
                        v = (float)((next + 1) * steps[1]) * 0x1p-32F;
            visit_point(&walk, u + v > 1 ? 1 - u : u, u + v > 1 ? 1 - v : v);
        }
    }
    rgs_triangles_clear(&walk.triangles);
    return next;
}

static void sample_by_area(const RgsSampling *sampling)
{
    const GArray *parts = sampling->coat->parts;
    g_autofree double *starts = g_new0(double, parts->len + 1);
    for (uint32_t i = 0; i < parts->len; i++) {
        const RgsCoatPart *part = &g_array_index(parts, RgsCoatPart, i);
        Walk walk = start_walk(sampling, i);
        read_vertices(&walk, part->primitive);
        starts[i + 1] = starts[i];
        for (uint32_t triangle = 0; triangle < walk.triangles.count; triangle++)
            starts[i + 1] += area_of(&walk, part, triangle);
        rgs_triangles_clear(&walk.triangles);
    }
    const double spacing = starts[parts->len] / sampling->count;
    for (uint32_t i = 0, next = 0; isnormal(spacing) && i < parts->len; i++) {
        if ((next + 0.5) * spacing < starts[i + 1])
            next = sample_part(sampling, i, starts[i], spacing, next);
    }
}

bool rgs_coat_is_plain(const RgsDocument *document, const RgsCoat *coat)
{
    for (uint32_t i = 0; i < coat->parts->len; i++) {
        if (rgs_primitive_numbered(document, g_array_index(coat->parts, RgsCoatPart, i).primitive, "COLOR",
                                   0))
            return false;
    }
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        if (rgs_coat_reads(coat, slot))
            return false;
    }
    return rgs_coat_density_slot(coat) == RGS_SLOT_COUNT;
}

void rgs_sampling_run(const RgsSampling *sampling)
{
    if (!rgs_coat_is_plain(sampling->document, sampling->coat)) {
        sample_by_area(sampling);
        return;
    }
    for (uint32_t i = 0; i < sampling->coat->parts->len; i++) {
        Walk walk = start_walk(sampling, i);
        visit_point(&walk, 0, 0);
    }
}
