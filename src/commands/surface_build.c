// surface room, floor, wall and ceiling.
#include "commands/naming.h"
#include "commands/surface_call.h"

#include "document/error.h"
#include "level/surface_palette.h"

static bool read_building(const RgsCall *call, bool has_walls, RgsBuilding *building, GError **error)
{
    *building = (RgsBuilding){rgs_call_vector(call, "from"), rgs_call_vector(call, "to"),
                              .height = has_walls ? (float)rgs_call_number(call, "height") : 0};
    return fabsf(building->from.y - building->to.y) < RGS_SURFACE_TOLERANCE ||
           rgs_fail(error, RGS_ERROR_USAGE, "--from and --to must have the same Y, which is up%s",
                    has_walls ? "; --height sets how high walls are" : "");
}

// The name goes to the surface that was added first.
static bool give_name(RgsDocument *document, const RgsCall *call, const RgsSurface *first, GError **error)
{
    const char *name = rgs_call_text(call, "name");
    if (!name || first->is_erased)
        return true;
    if (!rgs_naming_check(document, RGS_KIND_NODE, name, first->node, error))
        return false;
    rgs_object_set_name(rgs_document_edit(document, first->node), name);
    return true;
}

static bool build(RgsDocument *document, const RgsCall *call, RgsSurfaceKind kind, RgsReport *report,
                  GError **error)
{
    RgsBuilding building;
    if (!read_building(call, kind == RGS_SURFACE_WALL, &building, error))
        return false;
    building.materials[kind] = rgs_surface_material(document, rgs_call_text(call, "material"), error);
    g_autoptr(GArray) layout = rgs_layout_read(document);
    const uint32_t first = layout->len;
    if (!building.materials[kind] || !rgs_layout_add(layout, kind, &building, error))
        return false;
    if (rgs_layout_at(layout, first)->is_erased)
        return rgs_fail(error, RGS_ERROR_UNSUITABLE, "there is a wall there already");
    if (!rgs_layout_write(document, layout, error) ||
        !give_name(document, call, rgs_layout_at(layout, first), error))
        return false;
    rgs_surfaces_report(document, layout, first, report);
    return true;
}

static bool run_floor(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    return build(document, call, RGS_SURFACE_FLOOR, report, error);
}

static bool run_wall(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    return build(document, call, RGS_SURFACE_WALL, report, error);
}

static bool run_ceiling(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    return build(document, call, RGS_SURFACE_CEILING, report, error);
}

static bool run_room(RgsDocument *document, const RgsCall *call, RgsReport *report, GError **error)
{
    RgsBuilding building;
    if (!read_building(call, true, &building, error))
        return false;
    building.is_open = rgs_call_has(call, "no-ceiling");
    for (int kind = 0; kind < (building.is_open ? RGS_SURFACE_CEILING : RGS_SURFACE_KIND_COUNT); kind++) {
        const char *name =
            rgs_call_text(call, kind == RGS_SURFACE_WALL ? "walls" : rgs_surface_kind_names[kind]);
        if (!(building.materials[kind] = rgs_surface_material(document, name, error)))
            return false;
    }
    g_autoptr(GArray) layout = rgs_layout_read(document);
    const uint32_t first = layout->len;
    if (!rgs_layout_add_room(layout, &building, error) || !rgs_layout_write(document, layout, error) ||
        !give_name(document, call, rgs_layout_at(layout, first), error))
        return false;
    rgs_surfaces_report(document, layout, first, report);
    return true;
}

#define POINTS(first, second)                                                                                \
    {"from", "From", RGS_ARGUMENT_VECTOR, "X,Y,Z", (first), .required = true},                               \
    {                                                                                                        \
        "to", "To", RGS_ARGUMENT_VECTOR, "X,Y,Z", (second), .required = true                                 \
    }
#define CORNERS POINTS("One corner, in metres.", "The opposite corner, at the same Y.")
#define HEIGHT                                                                                               \
    {                                                                                                        \
        "height", "Height", RGS_ARGUMENT_NUMBER, "METRES", "Up to the next floor.", "3",                     \
            .minimum = 0.25, .maximum = RGS_SURFACE_LARGEST                                                  \
    }
#define MATERIAL(name, title, usual)                                                                         \
    {                                                                                                        \
        (name), (title), RGS_ARGUMENT_TEXT, "MATERIAL", "One of the file, or of the palette.",               \
            .fallback = (usual)                                                                              \
    }
#define NAME(text)                                                                                           \
    {                                                                                                        \
        "name", "Name", RGS_ARGUMENT_TEXT, "NAME", .help = (text)                                            \
    }

const RgsCommand rgs_command_surface_room = {
    .name = "surface room",
    .title = "Build Room",
    .summary = "Build a floor, four walls and a ceiling",
    .details =
        "Where a wall stands already, the room shares it, and gives its own side of it the material of --walls. `surface paint` lists the palette.\n\n" RGS_SURFACES_JSON,
    .examples =
        (const char *const[]){
            "rigstep surface room level.glb --from 0,0,0 --to 6,0,4 --walls Brick -o level.glb", NULL},
    .arguments =
        (const RgsArgument[]){
            CORNERS,
            HEIGHT,
            MATERIAL("floor", "Floor", RGS_FLOOR_FINISH),
            MATERIAL("walls", "Walls", RGS_WALL_FINISH),
            MATERIAL("ceiling", "Ceiling", RGS_WALL_FINISH),
            {"no-ceiling", "No ceiling", RGS_ARGUMENT_FLAG, .help = "Leave it open to the sky."},
            NAME("The floor's name."),
            {0},
        },
    .kind = RGS_COMMAND_EDITS,
    .run = run_room,
};

const RgsCommand rgs_command_surface_floor = {
    .name = "surface floor",
    .title = "Build Floor",
    .summary = "Build a floor",
    .details = "It replaces what it covers of other floors at that height. " RGS_SURFACES_JSON,
    .examples =
        (const char *const[]){
            "rigstep surface floor level.glb --from 0,0,0 --to 6,0,4 --material Wood -o level.glb", NULL},
    .arguments = (const RgsArgument[]){CORNERS,
                                       MATERIAL("material", "Material", RGS_FLOOR_FINISH),
                                       NAME("Without it, a name like floor_7."),
                                       {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_floor,
};

const RgsCommand rgs_command_surface_wall = {
    .name = "surface wall",
    .title = "Build Wall",
    .summary = "Build a wall",
    .details =
        "It is built only where no wall stands. Seen from its front, it runs from left to right. " RGS_SURFACES_JSON,
    .examples =
        (const char *const[]){"rigstep surface wall level.glb --from 0,0,0 --to 6,0,0 -o level.glb", NULL},
    .arguments = (const RgsArgument[]){POINTS("The foot of one end, in metres.",
                                              "The foot of the other, at the same Y."),
                                       HEIGHT,
                                       MATERIAL("material", "Material", RGS_WALL_FINISH),
                                       NAME("Without it, a name like wall_7."),
                                       {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_wall,
};

const RgsCommand rgs_command_surface_ceiling = {
    .name = "surface ceiling",
    .title = "Build Ceiling",
    .summary = "Build a ceiling",
    .details =
        "Its Y is that of the floor above: 3 over the ground floor. It replaces what it covers of other ceilings at that height. " RGS_SURFACES_JSON,
    .examples =
        (const char *const[]){"rigstep surface ceiling level.glb --from 0,3,0 --to 6,3,4 -o level.glb", NULL},
    .arguments = (const RgsArgument[]){CORNERS,
                                       MATERIAL("material", "Material", RGS_WALL_FINISH),
                                       NAME("Without it, a name like ceiling_7."),
                                       {0}},
    .kind = RGS_COMMAND_EDITS,
    .run = run_ceiling,
};
