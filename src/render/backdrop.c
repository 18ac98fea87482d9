#include "render/passes.h"

#include "backdrop.frag.h"
#include "screen.vert.h"

// The space that the shader works in, which keeps its numbers small at any scale and place.
typedef struct Grid {
    vec3s origin;
    float cell;
} Grid;

GLuint rgs_backdrop_program_new(GError **error)
{
    return rgs_program_new("", screen_vert, backdrop_frag, error);
}

static vec3s to_grid(const Grid *grid, vec3s point)
{
    return glms_vec3_divs(glms_vec3_sub(point, grid->origin), grid->cell);
}

static void set_rays(GLuint program, const RgsView *view, const Grid *grid)
{
    const RgsCamera *camera = &view->camera;
    const mat3s axes = rgs_camera_axes(camera);
    const float half = rgs_camera_span(camera) / 2 / (camera->orthographic ? grid->cell : camera->distance);
    mat3s origin = {.col[2] = to_grid(grid, rgs_camera_eye(camera))};
    mat3s direction = {.col[2] = glms_vec3_negate(axes.col[2])};
    mat3s *spread = camera->orthographic ? &origin : &direction;
    spread->col[0] = glms_vec3_scale(axes.col[0], half * (float)view->width / (float)view->height);
    spread->col[1] = glms_vec3_scale(axes.col[1], half);
    rgs_program_set_mat3(program, "ray_origin", origin);
    rgs_program_set_mat3(program, "ray_direction", direction);
}

// Cells are powers of ten. The finest fade out as the camera draws back, so that no step is seen.
static Grid set_grid(GLuint program, const RgsView *view)
{
    const vec3s target = view->camera.target;
    const float span = fmaxf(rgs_camera_span(&view->camera), fabsf(target.y - view->ground));
    const float level = log10f(span / 10);
    const float cell = powf(10, floorf(level)), coarsest = 100 * cell;
    const Grid grid = {
        {{roundf(target.x / coarsest) * coarsest, view->ground, roundf(target.z / coarsest) * coarsest}},
        cell};
    const vec3s focus = to_grid(&grid, target), world = to_grid(&grid, glms_vec3_zero());
    rgs_program_set_vec3(program, "focus", (vec3s){{focus.x, focus.z, 2.4F * span / cell}});
    rgs_program_set_vec2(program, "world_origin", world.x, world.z);
    rgs_program_set_float(program, "fine_strength", 1 - glm_smoothstep(0.4F, 1, level - floorf(level)));
    return grid;
}

// An upright grid looks as the ground does from above.
static RgsView seen_from_above(RgsView view)
{
    const vec3s target = view.camera.target;
    view.camera.target = (vec3s){{glms_vec3_dot(target, rgs_camera_axes(&view.camera).col[0]), 0, -target.y}};
    view.camera.yaw = view.ground = 0;
    view.camera.pitch = 90;
    return view;
}

static void set_axis_colors(GLuint program, const RgsView *view)
{
    static const vec3s colors[] = {{{0.88F, 0.36F, 0.38F}}, {{0.42F, 0.78F, 0.33F}}, {{0.33F, 0.52F, 0.92F}}};
    const bool is_side = view->grid_stands && fabsf(rgs_camera_axes(&view->camera).col[0].z) > 0.5F;
    rgs_program_set_vec3(program, "across_color", colors[is_side ? 2 : 0]);
    rgs_program_set_vec3(program, "along_color", colors[view->grid_stands ? 1 : 2]);
}

void rgs_backdrop_draw(GLuint program, const RgsFrame *frame, const RgsShadow *shadow)
{
    const RgsView from_above = seen_from_above(*frame->view);
    const RgsView *view = frame->view->grid_stands ? &from_above : frame->view;
    glUseProgram(program);
    set_axis_colors(program, frame->view);
    const Grid grid = set_grid(program, view);
    set_rays(program, view, &grid);
    const bool has_shadow = shadow->half_side > 0 && !view->grid_stands;
    const vec3s center = to_grid(&grid, shadow->center);
    rgs_program_set_vec3(program, "shadow_area",
                         (vec3s){{center.x, center.z, has_shadow ? shadow->half_side / grid.cell : 1}});
    rgs_program_set_float(program, "pixel_scale", view->pixel_scale);
    rgs_program_set_float(program, "backdrop_opacity", view->transparent ? 0 : 1);
    rgs_program_set_float(program, "grid_opacity", view->grid ? 1 : 0);
    rgs_program_set_float(program, "shadow_opacity", has_shadow ? 1 : 0);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, shadow->textures[0]);
    glBindSampler(0, 0);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
