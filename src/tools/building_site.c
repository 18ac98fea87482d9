// Aiming at surfaces, and what all proposals are made of.
#include "tools/building_site.h"

#include "commands/draw_cutaway.h"
#include "level/surface_mesh.h"
#include "tools/gesture.h"

// From the eye. An orthographic camera sees what is behind that too.
static RgsRay ray_of(const RgsAim *aim)
{
    RgsRay ray = rgs_lens_ray(&aim->lens, aim->pixel);
    const RgsCamera *camera = &aim->lens.camera;
    ray.origin = camera->orthographic ? glms_vec3_muladds(ray.direction, -RGS_SURFACE_LARGEST, ray.origin)
                                      : rgs_camera_eye(camera);
    return ray;
}

// The direction keeps its scale, so that distances along it are those of the world.
static RgsRay ray_in(const RgsSurface *surface, RgsRay ray)
{
    const mat4s from_world = glms_mat4_inv(surface->world);
    return (RgsRay){glms_mat4_mulv3(from_world, ray.origin, 1),
                    glms_mat4_mulv3(from_world, ray.direction, 0)};
}

// Infinite for a miss.
static float distance_to(RgsExtent box, RgsRay ray)
{
    float enters = 0, leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const float first = (box.low.raw[axis] - ray.origin.raw[axis]) / ray.direction.raw[axis];
        const float second = (box.high.raw[axis] - ray.origin.raw[axis]) / ray.direction.raw[axis];
        enters = fmaxf(enters, fminf(first, second));
        leaves = fminf(leaves, fmaxf(first, second));
    }
    return enters > 0 && enters <= leaves ? enters : INFINITY;
}

static RgsExtent body_of(const RgsSurface *surface, bool is_lowered)
{
    RgsExtent body = {{{0, -RGS_WALL_SINK, 0}}, surface->size};
    if (surface->kind == RGS_SURFACE_WALL) {
        body.high.z = RGS_WALL_THICKNESS / 2;
        body.low.z = -body.high.z;
        body.high.y = is_lowered ? RGS_LOWERED_HEIGHT : body.high.y;
    }
    body.low.y -= surface->kind == RGS_SURFACE_CEILING ? RGS_WALL_SINK : 0;
    body.high.y -= surface->kind == RGS_SURFACE_FLOOR ? 0 : RGS_WALL_SINK;
    return body;
}

static bool is_in_doorway(const RgsSiteHit *hit)
{
    const int doorway = rgs_surface_doorway_at(hit->surface, hit->point.x);
    return doorway >= 0 && hit->point.y < hit->surface->doorways[doorway].height;
}

void rgs_site_survey(RgsSite *site)
{
    const RgsDocument *document = site->session->document;
    if (site->layout && site->revision == rgs_document_revision(document))
        return;
    g_clear_pointer(&site->layout, g_array_unref);
    site->layout = rgs_layout_read(document);
    site->revision = rgs_document_revision(document);
}

bool rgs_site_has_ceiling(const RgsSite *site, const RgsSurface *surface)
{
    const float height = surface->world.col[3].y - rgs_stage_workplane(site->stage).height;
    return surface->kind == RGS_SURFACE_CEILING && fabsf(height - RGS_STOREY_HEIGHT) < RGS_STOREY_HEIGHT / 2;
}

RgsSiteHit rgs_site_hit(const RgsSite *site, const RgsAim *aim)
{
    const RgsRay ray = ray_of(aim);
    const bool wants_ceilings =
        aim->modifiers.shift && (site->tool == RGS_BUILD_PAINT || site->tool == RGS_BUILD_ERASE);
    RgsSiteHit nearest = {0};
    float least = INFINITY;
    for (uint32_t i = 0; i < site->layout->len; i++) {
        const RgsSurface *surface = rgs_layout_at(site->layout, i);
        const RgsCut cut = rgs_stage_cut_of(site->stage, surface->node);
        const bool is_hidden =
            cut == RGS_CUT_HIDDEN && !(wants_ceilings && rgs_site_has_ceiling(site, surface));
        if (is_hidden || !site->session->pose->shown[rgs_id_slot(surface->node)])
            continue;
        const RgsRay own = ray_in(surface, ray);
        const float distance = distance_to(body_of(surface, cut == RGS_CUT_LOWERED), own);
        if (!(distance < least))
            continue;
        const RgsSiteHit hit = {surface, i, glms_vec3_muladds(own.direction, distance, own.origin),
                                cut == RGS_CUT_LOWERED};
        if (site->tool == RGS_BUILD_DOORWAY || !is_in_doorway(&hit)) {
            nearest = hit;
            least = distance;
        }
    }
    return nearest;
}

vec3s rgs_site_point_on_grabbed(const RgsSite *site)
{
    const RgsSiteHit *grabbed = &site->grabbed;
    const RgsRay ray = ray_in(grabbed->surface, ray_of(&site->aim));
    // A wall that is seen from above is followed along its top.
    const bool is_level =
        grabbed->surface->kind != RGS_SURFACE_WALL || fabsf(ray.direction.z) < 0.25F * fabsf(ray.direction.y);
    const int axis = is_level ? 1 : 2;
    const float distance = (grabbed->point.raw[axis] - ray.origin.raw[axis]) / ray.direction.raw[axis];
    return distance > 0 && distance < 4 * RGS_SURFACE_LARGEST
               ? glms_vec3_muladds(ray.direction, distance, ray.origin)
               : grabbed->point;
}

float rgs_site_step(const RgsSite *site)
{
    return fmaxf(rgs_stage_snap_step(site->stage, site->aim.modifiers), RGS_SURFACE_SMALLEST);
}

RgsCall *rgs_proposal_call(RgsProposal *proposal, const char *name)
{
    g_autofree char *command = g_strconcat("surface ", name, NULL);
    return rgs_calls_add(proposal->calls, command);
}

void rgs_proposal_put_point(RgsCall *call, const char *name, vec3s point)
{
    g_auto(GStrv) numbers = g_new0(char *, 4);
    for (int axis = 0; axis < 3; axis++)
        numbers[axis] = rgs_number_text(rgs_surface_round(point.raw[axis]));
    g_autofree char *text = g_strjoinv(",", numbers);
    rgs_call_put(call, name, text);
}

void rgs_proposal_show(RgsProposal *proposal, const RgsSurface *surface, RgsExtent extent, bool is_measured)
{
    const RgsPatch patch = {surface->world, extent, .is_measured = is_measured};
    g_array_append_val(proposal->patches, patch);
}

char *rgs_size_text(vec3s size)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int axis = 0; axis < 3; axis++) {
        g_autofree char *number = rgs_number_text(roundf(size.raw[axis] * 100) / 100);
        if (size.raw[axis] > RGS_SURFACE_TOLERANCE)
            g_string_append_printf(text, "%s%s", text->len ? " × " : "", number);
    }
    return g_strconcat(text->len ? text->str : "0", " m", NULL);
}
