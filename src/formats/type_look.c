// The look of a type.
#include "formats/type_reader.h"

#include "document/transform.h"

#include <math.h>

enum {
    MOST_PARTS = 200,
    SWITCHES = 1 << RGS_FIELD_BOOL | 1 << RGS_FIELD_CHOICE
};

static void read_colors(RgsTypeReader *reader, const json_t *json, const RgsPaint *paint)
{
    g_auto(GStrv) choices = rgs_value_choices(&paint->by->range);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "by");
    g_strv_builder_addv(builder, (const char **)choices);
    g_auto(GStrv) keys = g_strv_builder_end(builder);
    rgs_type_check_keys(reader, json, (const char *const *)keys);
    for (size_t i = 0; choices[i]; i++) {
        const vec4s color = rgs_type_get_color(reader, json, choices[i]);
        g_array_append_val(paint->colors, color);
    }
}

static RgsPaint read_paint(RgsTypeReader *reader, const json_t *owner)
{
    const json_t *json = json_object_get(owner, "color");
    RgsPaint paint = {rgs_type_get_field(reader, json, "by", SWITCHES | 1 << RGS_FIELD_COLOR),
                      g_array_new(FALSE, FALSE, sizeof(vec4s))};
    if (paint.by) {
        read_colors(reader, json, &paint);
    } else {
        const vec4s color =
            json ? rgs_type_get_color(reader, owner, "color") : (vec4s){{0.5F, 0.5F, 0.5F, 1}};
        g_array_append_val(paint.colors, color);
    }
    return paint;
}

static void read_condition(RgsTypeReader *reader, const json_t *json, RgsPart *part)
{
    rgs_type_check_keys(reader, json, (const char *const[]){"property", "is", "above", "below", NULL});
    const bool is_exact = json_object_get(json, "is") != NULL;
    part->when =
        rgs_type_get_field(reader, json, "property", 1U << RGS_FIELD_NUMBER | (is_exact ? SWITCHES : 0));
    if (json && (!part->when || json_object_size(json) < 2 || (is_exact && json_object_size(json) > 2)))
        rgs_type_fault(reader, "\"when\" needs a \"property\", with \"is\" or else \"above\" or \"below\"");
    part->shown[0] = nextafterf(rgs_type_get_number(reader, json, "above", -INFINITY), INFINITY);
    part->shown[1] = nextafterf(rgs_type_get_number(reader, json, "below", INFINITY), -INFINITY);
    if (is_exact && part->when)
        part->shown[0] = part->shown[1] = rgs_type_get_value(reader, json, "is", part->when);
}

static mat4s read_matrix(RgsTypeReader *reader, const json_t *json)
{
    const vec3s zero = glms_vec3_zero();
    const RgsTransform transform = {
        rgs_type_get_vector(reader, json, "at", zero),
        rgs_rotation_from_euler(rgs_type_get_vector(reader, json, "rotate", zero), RGS_ORDER_XYZ),
        rgs_type_get_vector(reader, json, "size", glms_vec3_one())};
    if (glms_vec3_min(transform.scale) < 1e-4F || glms_vec3_max(transform.scale) > RGS_FARTHEST_POINT)
        rgs_type_fault(reader, "each \"size\" must be from 0.0001 to %g", (double)RGS_FARTHEST_POINT);
    return rgs_transform_to_matrix(&transform);
}

static RgsPart read_part(RgsTypeReader *reader, const json_t *json)
{
    static const char *const shapes[] = {"box", "cylinder", "cone", "sphere", "ring", "arch", "arrow", NULL};
    static const char *const places[] = {"none", "start", "end", "whole", "repeat", NULL};
    rgs_type_check_keys(reader, json,
                        (const char *const[]){"shape", "size", "at", "rotate", "color", "glow", "hole",
                                              "along", "spacing", "when", NULL});
    RgsPart part = {.shape = (RgsShape)rgs_type_get_word(reader, json, "shape", shapes, -1)};
    part.matrix = read_matrix(reader, json);
    part.paint = read_paint(reader, json);
    part.glows = rgs_type_get_bool(reader, json, "glow");
    part.hole = rgs_type_get_number(reader, json, "hole", 0.7F);
    part.along = (RgsAlong)rgs_type_get_word(reader, json, "along", places, RGS_ALONG_NOTHING);
    part.spacing = rgs_type_get_number(reader, json, "spacing", 1);
    if (part.hole <= 0 || part.hole >= 1)
        rgs_type_fault(reader, "\"hole\" must lie between 0 and 1");
    if (part.spacing <= 0)
        rgs_type_fault(reader, "\"spacing\" must be above 0");
    if (part.along && !reader->type->look.stretch)
        rgs_type_fault(reader, "\"along\" needs the look to have a \"stretch\"");
    read_condition(reader, json_object_get(json, "when"), &part);
    return part;
}

static void read_tint(RgsTypeReader *reader, const json_t *json, RgsLook *look)
{
    rgs_type_go_to(reader, "look.tint");
    rgs_type_check_keys(reader, json, (const char *const[]){"color", "material", NULL});
    look->tint = read_paint(reader, json);
    look->tinted = rgs_type_get_text(reader, json, "material", NULL);
    if (!look->model || !json_object_get(json, "color"))
        rgs_type_fault(reader, "it needs a \"color\", and the look needs a \"model\"");
}

static void read_light(RgsTypeReader *reader, const json_t *json, RgsLook *look)
{
    rgs_type_go_to(reader, "look.light");
    rgs_type_check_keys(reader, json, (const char *const[]){"color", "brightness", NULL});
    look->light = read_paint(reader, json);
    look->brightness = rgs_type_get_field(reader, json, "brightness", 1 << RGS_FIELD_NUMBER);
    if (!look->brightness || !json_object_get(json, "color"))
        rgs_type_fault(reader, "it needs a \"color\", and a \"brightness\" that names a number");
}

void rgs_type_read_look(RgsTypeReader *reader, const json_t *json)
{
    RgsLook *look = &reader->type->look;
    rgs_type_go_to(reader, "look");
    rgs_type_check_keys(
        reader, json,
        (const char *const[]){"shapes", "model", "content", "tint", "stretch", "range", "light", NULL});
    look->model = rgs_type_get_text(reader, json, "model", NULL);
    look->stretch = rgs_type_get_field(reader, json, "stretch", 1 << RGS_FIELD_POINT);
    look->range = rgs_type_get_field(reader, json, "range", 1 << RGS_FIELD_NUMBER);
    const json_t *shapes = json_object_get(json, "shapes");
    if (shapes && (!json_is_array(shapes) || json_array_size(shapes) > MOST_PARTS))
        rgs_type_fault(reader, "\"shapes\" must be a list in [ ], of %d at most", MOST_PARTS);
    for (size_t i = 0; i < json_array_size(shapes) && !reader->error; i++) {
        rgs_type_go_to(reader, "look.shapes[%zu]", i);
        const RgsPart part = read_part(reader, json_array_get(shapes, i));
        g_array_append_val(look->parts, part);
    }
    if (json_object_get(json, "tint"))
        read_tint(reader, json_object_get(json, "tint"), look);
    if (json_object_get(json, "light"))
        read_light(reader, json_object_get(json, "light"), look);
}
