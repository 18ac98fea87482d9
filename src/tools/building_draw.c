// A proposal as it is shown: its patches with their sizes, and the grid around the pointer.
#include "tools/building_site.h"

#include "tools/sketch.h"

enum {
    GRID_REACH = 3 // Steps.
};

static const vec3s adding_color = {{0.35F, 0.72F, 1}}, removing_color = {{1, 0.36F, 0.3F}};

static void add_line(RgsDrawList *list, vec3s from, vec3s to, vec4s color, float width)
{
    const RgsDrawLine line = {{from, to}, color, width, RGS_DRAW_THROUGH, 0};
    g_array_append_val(list->lines, line);
}

static void draw_grid(RgsDrawList *list, const RgsLens *lens, vec3s spot, float step)
{
    const vec3s middle = {{rgs_snap(spot.x, step), spot.y, rgs_snap(spot.z, step)}};
    for (int across = -GRID_REACH; across <= GRID_REACH; across++) {
        for (int along = -GRID_REACH; along < GRID_REACH; along++) {
            const float x = (float)across * step, z = (float)along * step;
            const float fade = 1 - hypotf((float)across, (float)along + 0.5F) / (GRID_REACH + 0.5F);
            const vec4s color = glms_vec4(adding_color, fmaxf(fade, 0));
            add_line(list, glms_vec3_add(middle, (vec3s){{x, 0, z}}),
                     glms_vec3_add(middle, (vec3s){{x, 0, z + step}}), color, 1);
            add_line(list, glms_vec3_add(middle, (vec3s){{z, 0, x}}),
                     glms_vec3_add(middle, (vec3s){{z + step, 0, x}}), color, 1);
        }
    }
    vec2s pixel;
    if (rgs_lens_project(lens, spot, &pixel))
        rgs_sketch_square(&(RgsPen){list, {{0.05F, 0.05F, 0.06F, 1}}, 0, 0}, pixel, 11, 1);
    if (rgs_lens_project(lens, spot, &pixel))
        rgs_sketch_square(&(RgsPen){list, glms_vec4_one(), 0, 0}, pixel, 7, 1);
}

static void label_side(RgsDrawList *list, const RgsLens *lens, vec3s from, vec3s to)
{
    vec2s pixel;
    g_autofree char *text = rgs_size_text((vec3s){{glms_vec3_distance(from, to), 0, 0}});
    if (glms_vec3_distance(from, to) > RGS_SURFACE_TOLERANCE &&
        rgs_lens_project(lens, glms_vec3_center(from, to), &pixel))
        rgs_sketch_length(list, pixel, text);
}

static void draw_patch(RgsDrawList *list, const RgsLens *lens, const RgsPatch *patch, vec3s color)
{
    const vec3s low = patch->extent.low, high = patch->extent.high;
    vec3s corners[] = {low, {{high.x, low.y, low.z}}, high, {{low.x, high.y, high.z}}};
    for (int i = 0; i < 4; i++)
        corners[i] = glms_mat4_mulv3(patch->world, corners[i], 1);
    for (int i = 0; i < 4; i++)
        add_line(list, corners[i], corners[(i + 1) % 4], glms_vec4(color, patch->is_faint ? 0.6F : 1),
                 patch->is_faint ? 1 : 2);
    // Flat, since patches in the world would hide one another's outlines.
    vec2s pixels[4];
    bool is_seen = !patch->is_faint;
    for (int i = 0; i < 4; i++)
        is_seen &= rgs_lens_project(lens, corners[i], &pixels[i]);
    for (int i = 1; is_seen && i < 3; i++)
        rgs_sketch_triangle(&(RgsPen){list, glms_vec4(color, 0.2F), 0, 0}, pixels[0], pixels[i],
                            pixels[i + 1]);
    for (int i = 0; patch->is_measured && i < 2; i++)
        label_side(list, lens, corners[i], corners[i + 1]);
}

void rgs_proposal_draw(const RgsProposal *proposal, const RgsLens *lens, float step, RgsDrawList *list)
{
    // Labels come last, over all patches.
    for (int is_measured = 0; is_measured < 2; is_measured++) {
        for (uint32_t i = 0; i < proposal->patches->len; i++) {
            const RgsPatch *patch = &g_array_index(proposal->patches, RgsPatch, i);
            if (patch->is_measured == is_measured)
                draw_patch(list, lens, patch, proposal->is_removal ? removing_color : adding_color);
        }
    }
    if (proposal->has_spot)
        draw_grid(list, lens, proposal->spot, step);
}
