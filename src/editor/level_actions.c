#include "editor/level_actions.h"

#include "editor/build_bar.h"
#include "tools/building.h"

static int get_workspace(const RgsEditor *editor)
{
    return editor->session->toggles[RGS_TOGGLE_LEVEL];
}

static void set_workspace(RgsEditor *editor, int is_level)
{
    // With a clip open, moving a piece would key it.
    if (is_level)
        rgs_session_open_clip(editor->session, RGS_NONE);
    rgs_session_set_toggle(editor->session, RGS_TOGGLE_LEVEL, is_level);
}

const RgsActionChoice rgs_workspace_choice = {get_workspace, set_workspace};

static int get_step(const RgsEditor *editor)
{
    return (int)lroundf(rgs_stage_workplane(editor->stage).step * 100);
}

static void set_step(RgsEditor *editor, int centimetres)
{
    RgsWorkplane plane = rgs_stage_workplane(editor->stage);
    plane.step = (float)centimetres / 100;
    rgs_stage_set_workplane(editor->stage, plane);
}

static const RgsActionChoice step_choice = {get_step, set_step};

const RgsAction rgs_level_actions[] = {
    {.name = "new-level"},
    {.name = "open"},
    {.name = "reload"},
    {.name = "restore-draft"},
    {"save", .starts_section = true},
    {.name = "save-as"},
    {"run-recipe", .starts_section = true},
    {.name = "save-recipe"},
    {"quit", .starts_section = true},

    {.name = "undo"},
    {.name = "redo"},
    {"duplicate-nodes", .starts_section = true},
    {.name = "delete-nodes"},
    {"palette", .starts_section = true},

    {.name = "frame"},
    {.name = "frame-all"},
    {"perspective-view", .starts_section = true},
    {.name = "front-view"},
    {.name = "side-view"},
    {.name = "top-view"},
    {"grid", .starts_section = true},

    {.name = "select-tool"},
    {.name = "move-tool"},
    {.name = "rotate-tool"},
    {.name = "scale-tool"},
    {"show-calibration", .starts_section = true},
    {.name = "overlay-albedo"},
    {.name = "overlay-roughness"},
    {.name = "overlay-metallic"},
    {.name = "overlay-density"},
    {.name = "overlay-off"},
    {.name = "patterns"},

    {"room-tool", "Build", "_Room", "1", .choice = &rgs_build_choice, RGS_BUILD_ROOM},
    {"floor-tool", "Build", "_Floor", "2", .choice = &rgs_build_choice, RGS_BUILD_FLOOR},
    {"wall-tool", "Build", "_Wall", "3", .choice = &rgs_build_choice, RGS_BUILD_WALL},
    {"ceiling-tool", "Build", "_Ceiling", "4", .choice = &rgs_build_choice, RGS_BUILD_CEILING},
    {"push-tool", "Build", "Pu_sh or Pull to Resize", "5", .starts_section = true, &rgs_build_choice,
     RGS_BUILD_PUSH},
    {"doorway-tool", "Build", "Cut a _Doorway", "6", .choice = &rgs_build_choice, RGS_BUILD_DOORWAY},
    {"erase-tool", "Build", "_Erase", "7", .choice = &rgs_build_choice, RGS_BUILD_ERASE},
    {"paint-tool", "Build", "_Paint", "8", .choice = &rgs_build_choice, RGS_BUILD_PAINT},
    {"storey-up", "Build", "Storey _Above", "Page_Up", rgs_action_storey_up, .starts_section = true},
    {"storey-down", "Build", "Storey _Below", "Page_Down", .activate = rgs_action_storey_down},
    {"cutaway", "Build", "Cut Away Ceilings and _Near Walls", "c", .toggle = RGS_TOGGLE_CUTAWAY},

    {"snap-to-grid", "Grid", "S_nap to the Grid", "x", .toggle = RGS_TOGGLE_LEVEL_SNAP},
    {"grid-25", "Grid", "0.25 m", .starts_section = true, &step_choice, 25},
    {"grid-50", "Grid", "0.5 m", .choice = &step_choice, 50},
    {"grid-100", "Grid", "1 m", .choice = &step_choice, 100},
    {"grid-200", "Grid", "2 m", .choice = &step_choice, 200},
    {"grid-400", "Grid", "4 m", .choice = &step_choice, 400},

    {.name = "animate-workspace"},
    {.name = "level-workspace"},
    {"reset-layout", .starts_section = true},
    {0},
};
