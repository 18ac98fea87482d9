// surface push, doorway, erase and paint.
#include "commands/surface_call.h"

#include "document/error.h"
#include "document/names.h"
#include "level/surface_palette.h"

static void say_names(RgsReport *report, const char *verb, const json_t *names)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(names); i++)
        g_string_append_printf(text, "%s'%s'", i ? ", " : "", json_string_value(json_array_get(names, i)));
    if (text->len > 0)
        rgs_report_say(report, "%s %s.", verb, text->str);
}

void rgs_surfaces_report(const RgsDocument *document, const GArray *layout, uint32_t first_new,
                         RgsReport *report)
{
    json_t *added = json_array(), *changed = json_array();
    uint32_t erased = 0;
    for (uint32_t i = 0; i < layout->len; i++) {
        const RgsSurface *surface = rgs_layout_at(layout, i);
        erased += surface->is_erased && surface->node;
        if (surface->is_changed && rgs_node_get(document, surface->node))
            json_array_append_new(i < first_new ? changed : added, rgs_report_name(document, surface->node));
    }
    say_names(report, "Added", added);
    say_names(report, "Changed", changed);
    if (erased > 0)
        rgs_report_say(report, "Erased %u surface%s.", erased, erased == 1 ? "" : "s");
    if (report->text->len == 0)
        rgs_report_say(report, "Nothing changed.");
    json_object_set_new(report->json, "added", added);
    json_object_set_new(report->json, "changed", changed);
    json_object_set_new(report->json, "erased", json_integer(erased));
}

typedef struct Edit {
    RgsDocument *document;
    const RgsCall *call;
    GArray *layout;
} Edit;

static bool run_edit(RgsDocument *document, const RgsCall *call, bool (*change)(const Edit *, GError **),
                     RgsReport *report, GError **error)
{
    g_autoptr(GArray) layout = rgs_layout_read(document);
    const uint32_t count = layout->len;
    if (!change(&(Edit){document, call, layout}, error) || !rgs_layout_write(document, layout, error))
        return false;
    rgs_surfaces_report(document, layout, count, report);
    return true;
}

static bool find_surface(const Edit *edit, RgsId node, uint32_t *index, GError **error)
{
    const int found = rgs_layout_find(edit->layout, node);
    *index = (uint32_t)found;
    g_autofree char *name = rgs_names_label(edit->document, node);
    return found >= 0 ||
           rgs_fail(error, RGS_ERROR_UNSUITABLE, "'%s' is not a floor, a wall or a ceiling", name);
}

static vec3s own_point(const Edit *edit, uint32_t index, const char *argument)
{
    return glms_mat4_mulv3(glms_mat4_inv(rgs_layout_at(edit->layout, index)->world),
                           rgs_call_vector(edit->call, argument), 1);
}

static bool push(const Edit *edit, GError **error)
{
    uint32_t index = 0;
    if (!find_surface(edit, rgs_call_id(edit->call, "node"), &index, error) ||
        !rgs_layout_push(edit->layout, index, (RgsSurfaceSide)rgs_call_choice(edit->call, "side"),
                         (float)rgs_call_number(edit->call, "by"), error))
        return false;
    rgs_layout_carry_fittings(edit->document, edit->layout);
    return true;
}

static bool change_doorway(const Edit *edit, GError **error)
{
    const int wall = rgs_layout_wall_at(edit->layout, rgs_call_vector(edit->call, "at"));
    if (wall < 0)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "no wall stands at %s", rgs_call_text(edit->call, "at"));
    const float middle = own_point(edit, (uint32_t)wall, "at").x;
    if (rgs_call_has(edit->call, "fill"))
        return rgs_layout_fill_doorway(edit->layout, (uint32_t)wall, middle) ||
               rgs_fail(error, RGS_ERROR_UNSUITABLE, "there is no doorway at %s",
                        rgs_call_text(edit->call, "at"));
    const float half = (float)rgs_call_number(edit->call, "width") / 2;
    const RgsDoorway doorway = {middle - half, middle + half, (float)rgs_call_number(edit->call, "height")};
    return rgs_layout_cut_doorway(edit->layout, (uint32_t)wall, doorway, error);
}

static bool erase(const Edit *edit, GError **error)
{
    uint32_t index = 0;
    if (!find_surface(edit, rgs_call_id(edit->call, "node"), &index, error))
        return false;
    if (rgs_call_has(edit->call, "from") != rgs_call_has(edit->call, "to"))
        return rgs_fail(error, RGS_ERROR_USAGE, "give both --from and --to, or neither");
    RgsSurface *surface = rgs_layout_at(edit->layout, index);
    if (!rgs_call_has(edit->call, "from")) {
        surface->is_erased = surface->is_changed = true;
        return true;
    }
    RgsExtent extent = rgs_extent_between(own_point(edit, index, "from"), own_point(edit, index, "to"));
    if (extent.high.y - extent.low.y < RGS_SURFACE_TOLERANCE) {
        extent.low.y = 0;
        extent.high.y = surface->size.y;
    }
    rgs_layout_erase(edit->layout, index, extent);
    return true;
}

static bool paint(const Edit *edit, GError **error)
{
    const RgsId material = rgs_surface_material(edit->document, rgs_call_text(edit->call, "material"), error);
    const int chosen = rgs_call_choice(edit->call, "side");
    g_autoptr(GArray) nodes = rgs_call_ids(edit->call, "node");
    for (uint32_t i = 0, index = 0; material && i < nodes->len; i++) {
        if (!find_surface(edit, rgs_ids_at(nodes, i), &index, error))
            return false;
        RgsSurface *surface = rgs_layout_at(edit->layout, index);
        for (int side = 0; side < 2; side++) {
            if (chosen == 1 - side && surface->kind == RGS_SURFACE_WALL)
                continue;
            surface->is_changed |= surface->materials[side] != material;
            surface->materials[side] = material;
        }
    }
    return material != RGS_NONE;
}

static bool run_push(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    return run_edit(document, call, push, report, error);
}

static bool run_doorway(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    return run_edit(document, call, change_doorway, report, error);
}

static bool run_erase(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    return run_edit(document, call, erase, report, error);
}

static bool run_paint(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    return run_edit(document, call, paint, report, error);
}

const RgsCommand rgs_command_surface_push = {
    .name = "surface push",
    .title = "Push or Pull",
    .summary = "Move a side of a surface, and what is joined to it",
    .details =
        "A wall's face, or an edge of a floor or a ceiling, takes that side of the room along. A wall's top takes its ceiling and the walls under that. A wall's left and right change only its length. A wall that moves takes along its doorways and what is placed in or on it. " RGS_SURFACES_JSON,
    .examples =
        (const char *const[]){"rigstep surface push level.glb --node wall_2 --by -2 -o level.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            {"node", "Surface", RGS_ARGUMENT_NODE, "NODE", "A floor, a wall or a ceiling.", .required = true},
            {"side", "Side", RGS_ARGUMENT_CHOICE, NULL,
             "Left and right are the ends of its own X, back and front those of its Z.", "face",
             .choices = rgs_surface_side_names},
            {"by", "Distance", RGS_ARGUMENT_NUMBER, "METRES",
             "An edge goes outward, a wall's face to its front, and another face up.",
             .minimum = -RGS_SURFACE_LARGEST, .maximum = RGS_SURFACE_LARGEST, .required = true},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_push,
};

const RgsCommand rgs_command_surface_doorway = {
    .name = "surface doorway",
    .title = "Cut Doorway",
    .summary = "Cut a doorway, or fill one in",
    .details =
        "It goes through every wall at that place, and joins a doorway that it touches. " RGS_SURFACES_JSON,
    .examples = (const char *const[]){"rigstep surface doorway level.glb --at 3,0,0 -o level.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            {"at", "At", RGS_ARGUMENT_VECTOR, "X,Y,Z", "The middle of its threshold.", .required = true},
            {"width", "Width", RGS_ARGUMENT_NUMBER, "METRES", "Along the wall.",
             G_STRINGIFY(RGS_DOORWAY_WIDTH), .minimum = 0.1, .maximum = RGS_SURFACE_LARGEST},
            {"height", "Height", RGS_ARGUMENT_NUMBER, "METRES", "From the foot of the wall.",
             G_STRINGIFY(RGS_DOORWAY_HEIGHT), .minimum = 0.1, .maximum = RGS_SURFACE_LARGEST},
            {"fill", "Fill in", RGS_ARGUMENT_FLAG, .help = "Close the doorway that is there."},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_doorway,
};

const RgsCommand rgs_command_surface_erase = {
    .name = "surface erase",
    .title = "Erase",
    .summary = "Erase a surface, or a rectangle of it",
    .details =
        "A rectangle is taken out of every surface of that kind in the same plane, and what is left of each becomes up to four. On a wall, two points at one height mean all of its height between them. " RGS_SURFACES_JSON,
    .examples =
        (const char *const[]){
            "rigstep surface erase level.glb --node floor_1 --from 2,0,1 --to 4,0,3 -o level.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            {"node", "Surface", RGS_ARGUMENT_NODE, "NODE", "A floor, a wall or a ceiling.", .required = true},
            {"from", "From", RGS_ARGUMENT_VECTOR, "X,Y,Z",
             .help = "One corner, in the world. Without it, the whole surface goes."},
            {"to", "To", RGS_ARGUMENT_VECTOR, "X,Y,Z", .help = "The opposite corner."},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_erase,
};

const RgsCommand rgs_command_surface_paint = {
    .name = "surface paint",
    .title = "Paint",
    .summary = "Give surfaces a material",
    .details =
        "The palette has Plaster, Tiles, Concrete, Brick, Stone, Wood, Steel, Grass, White, Slate, Teal and Ochre. A material of the file comes before one of the same name there. A texture repeats every metre. " RGS_SURFACES_JSON,
    .examples =
        (const char *const[]){
            "rigstep surface paint level.glb --node wall_2 --side front --material Brick -o level.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            {"node", "Surfaces", RGS_ARGUMENT_NODE, "NODE", "A floor, a wall or a ceiling.", .required = true,
             .repeats = true},
            {"material", "Material", RGS_ARGUMENT_TEXT, "MATERIAL", "One of the file, or of the palette.",
             .required = true},
            {"side", "Side", RGS_ARGUMENT_CHOICE, NULL,
             "Of a wall. A room's own walls have their fronts to it.", "both",
             .choices = (const char *const[]){"front", "back", "both", NULL}},
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_paint,
};
