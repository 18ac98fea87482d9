#include "tools/sketch.h"

static vec3s lift(vec2s pixel)
{
    return (vec3s){{pixel.x, pixel.y, 0}};
}

vec4s rgs_axis_color(int axis)
{
    static const vec4s colors[] = {
        {{1.0F, 0.25F, 0.27F, 1}}, {{0.36F, 0.88F, 0.22F, 1}}, {{0.24F, 0.50F, 1.0F, 1}}};
    return colors[axis];
}

void rgs_sketch_line(const RgsPen *pen, vec2s from, vec2s to)
{
    const RgsDrawLine line = {{lift(from), lift(to)}, pen->color, pen->width, RGS_DRAW_FLAT, pen->owner};
    g_array_append_val(pen->list->lines, line);
}

void rgs_sketch_triangle(const RgsPen *pen, vec2s first, vec2s second, vec2s third)
{
    const RgsDrawTriangle triangle = {
        {lift(first), lift(second), lift(third)}, pen->color, RGS_DRAW_FLAT, pen->owner};
    g_array_append_val(pen->list->triangles, triangle);
}

void rgs_sketch_patch(const RgsPen *pen, vec2s corner, vec2s across, vec2s down, float opacity)
{
    const vec2s next = glms_vec2_add(corner, across);
    const vec2s corners[] = {corner, next, glms_vec2_add(next, down), glms_vec2_add(corner, down)};
    RgsPen fill = *pen;
    fill.color.w *= opacity;
    rgs_sketch_triangle(&fill, corners[0], corners[1], corners[2]);
    rgs_sketch_triangle(&fill, corners[0], corners[2], corners[3]);
    for (int i = 0; i < 4 && pen->width > 0; i++)
        rgs_sketch_line(pen, corners[i], corners[(i + 1) % 4]);
}

void rgs_sketch_square(const RgsPen *pen, vec2s center, float side, float opacity)
{
    rgs_sketch_patch(pen, glms_vec2_subs(center, side / 2), (vec2s){{side, 0}}, (vec2s){{0, side}}, opacity);
}

void rgs_sketch_edge_lines(RgsDrawList *list, uint32_t first)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(RgsDrawLine));
    for (uint32_t i = first; i < list->lines->len; i++) {
        RgsDrawLine edge = g_array_index(list->lines, RgsDrawLine, i);
        edge.color = (vec4s){{0.05F, 0.05F, 0.06F, 0.55F * edge.color.w}};
        edge.width += 1.8F;
        g_array_append_val(edges, edge);
    }
    g_array_insert_vals(list->lines, first, edges->data, edges->len);
}

void rgs_sketch_letter(const RgsPen *pen, vec2s center, int axis)
{
    static const int stroke_counts[] = {2, 3, 3};
    static const float strokes[3][3][4] = {
        {{-3.5F, -4.5F, 3.5F, 4.5F}, {3.5F, -4.5F, -3.5F, 4.5F}},
        {{-3.5F, -4.5F, 0, 0}, {3.5F, -4.5F, 0, 0}, {0, 0, 0, 5}},
        {{-3.5F, -4, 3.5F, -4}, {3, -4, -3, 4}, {-3.5F, 4, 3.5F, 4}},
    };
    const RgsPen thin = {pen->list, pen->color, 1.8F, 0};
    center = (vec2s){{roundf(center.x) + 0.5F, roundf(center.y) + 0.5F}};
    for (int i = 0; i < stroke_counts[axis]; i++) {
        const float *stroke = strokes[axis][i];
        rgs_sketch_line(&thin, (vec2s){{center.x + stroke[0], center.y + stroke[1]}},
                        (vec2s){{center.x + stroke[2], center.y + stroke[3]}});
    }
}

void rgs_sketch_compass(RgsDrawList *list, const RgsLens *lens)
{
    const vec2s center = {{42, lens->size.y - 42}};
    for (int axis = 0; axis < 3; axis++) {
        const vec2s way =
            rgs_lens_flatten(lens, glms_vec2_scale(lens->size, 0.5F), glms_mat3_identity().col[axis]);
        const RgsPen pen = {list, rgs_axis_color(axis), 1.5F, 0};
        if (glms_vec2_norm(way) < 0.1F)
            continue;
        const vec2s tip = glms_vec2_muladds(way, 22, center);
        rgs_sketch_line(&pen, center, tip);
        rgs_sketch_letter(&pen, glms_vec2_muladds(glms_vec2_normalize(way), 9, tip), axis);
    }
}

static bool covers(const RgsDrawTriangle *triangle, vec3s point)
{
    vec3s sides;
    for (int i = 0; i < 3; i++) {
        const vec3s from = triangle->corners[i], to = triangle->corners[(i + 1) % 3];
        sides.raw[i] = glms_vec3_cross(glms_vec3_sub(to, from), glms_vec3_sub(point, from)).z;
    }
    return (glms_vec3_min(sides) < 0) != (glms_vec3_max(sides) > 0);
}

static float distance_to(const RgsDrawLine *line, vec3s point)
{
    const vec3s along = glms_vec3_sub(line->ends[1], line->ends[0]);
    const float share =
        glms_vec3_dot(glms_vec3_sub(point, line->ends[0]), along) / fmaxf(glms_vec3_norm2(along), FLT_MIN);
    return glms_vec3_distance(point, glms_vec3_muladds(along, glm_clamp_zo(share), line->ends[0]));
}

uint32_t rgs_sketch_find(const RgsDrawList *list, vec2s pixel, float reach)
{
    for (uint32_t i = list->triangles->len; i-- > 0;) {
        const RgsDrawTriangle *triangle = &g_array_index(list->triangles, RgsDrawTriangle, i);
        if (triangle->owner && covers(triangle, lift(pixel)))
            return triangle->owner;
    }
    uint32_t owner = 0;
    for (uint32_t i = 0; i < list->lines->len; i++) {
        const RgsDrawLine *line = &g_array_index(list->lines, RgsDrawLine, i);
        const float distance = distance_to(line, lift(pixel));
        if (line->owner && distance < reach) {
            reach = distance;
            owner = line->owner;
        }
    }
    return owner;
}
