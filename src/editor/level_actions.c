#include "editor/level_actions.h"

#include "editor/build_bar.h"
#include "editor/file_actions.h"
#include "editor/piece_actions.h"
#include "tools/building.h"
#include "tools/level_jobs.h"

static int get_workspace(const RgsEditor *editor)
{
    return editor->session->toggles[RGS_TOGGLE_LEVEL];
}

static void set_workspace(RgsEditor *editor, int is_level)
{
    if (is_level && !editor->session->is_open)
        rgs_action_new_level(editor);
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
    {"share", "File", "S_hare…", "<Control>e", .activate = rgs_action_share},
    {"add-kit", "File", "Add a _Kit Folder…", NULL, rgs_action_add_kit, .starts_section = true},
    {"add-types", "File", "Add a File of _Types…", .activate = rgs_action_add_types},
    {"run-recipe", .starts_section = true},
    {.name = "save-recipe"},
    {"quit", .starts_section = true},

    {.name = "undo"},
    {.name = "redo"},
    {"cut-pieces", "Edit", "Cu_t", "<Control>x", rgs_action_cut_pieces, rgs_action_has_selection,
     .starts_section = true},
    {"copy-pieces", "Edit", "_Copy", "<Control>c", rgs_action_copy_pieces,
     .is_enabled = rgs_action_has_selection},
    {"paste-pieces", "Edit", "_Paste", "<Control>v", .activate = rgs_action_paste_pieces},
    {"duplicate-pieces", "Edit", "_Duplicate", "<Control>d", rgs_action_duplicate_pieces,
     .is_enabled = rgs_action_has_selection},
    {"delete-pieces", "Edit", "De_lete", "Delete", rgs_action_delete_nodes,
     .is_enabled = rgs_action_has_selection},
    {"select-all-pieces", "Edit", "_Select All", "<Control>a", rgs_action_select_all_pieces,
     .starts_section = true},
    {"group-pieces", "Edit", "_Group", "<Control>g", rgs_action_group_pieces,
     .is_enabled = rgs_action_has_selection},
    {"ungroup-pieces", "Edit", "U_ngroup", "<Control><Shift>g", rgs_action_ungroup_pieces,
     .is_enabled = rgs_level_job_can_ungroup},
    {"turn-left", "Edit", "Turn L_eft", "t", rgs_action_turn_left, .starts_section = true},
    {"turn-right", "Edit", "Turn R_ight", "<Shift>t", .activate = rgs_action_turn_right},
    {"palette", .starts_section = true},

    {.name = "frame"},
    {.name = "frame-all"},
    {"perspective-view", .starts_section = true},
    {.name = "front-view"},
    {.name = "side-view"},
    {.name = "top-view"},
    {"fly", "View", "Fl_y Camera", "v", .toggle = RGS_TOGGLE_FLY, .starts_section = true},
    {.name = "grid"},

    {.name = "select-tool"},
    {.name = "move-tool"},
    {.name = "rotate-tool"},
    {.name = "scale-tool"},
    {"link-tool", "Tools", "L_ink Tool", "l", .starts_section = true, &rgs_wiring_choice, RGS_WIRING_LINK},
    {"test-tool", "Tools", "_Test Buttons", "p", .choice = &rgs_wiring_choice, RGS_WIRING_TEST},
    {"show-calibration", .starts_section = true},
    {.name = "overlay-albedo"},
    {.name = "overlay-roughness"},
    {.name = "overlay-metallic"},
    {.name = "overlay-density"},
    {.name = "overlay-off"},
    {.name = "patterns"},

    {"room-tool", "Build", "_Room", "<Shift>r", .choice = &rgs_build_choice, RGS_BUILD_ROOM},
    {"floor-tool", "Build", "_Floor", "<Shift>f", .choice = &rgs_build_choice, RGS_BUILD_FLOOR},
    {"wall-tool", "Build", "_Wall", "<Shift>w", .choice = &rgs_build_choice, RGS_BUILD_WALL},
    {"ceiling-tool", "Build", "_Ceiling", "<Shift>c", .choice = &rgs_build_choice, RGS_BUILD_CEILING},
    {"push-tool", "Build", "Pu_sh or Pull to Resize", "<Shift>p", .starts_section = true, &rgs_build_choice,
     RGS_BUILD_PUSH},
    {"doorway-tool", "Build", "Cut a _Doorway", "<Shift>d", .choice = &rgs_build_choice, RGS_BUILD_DOORWAY},
    {"erase-tool", "Build", "_Erase", "<Shift>e", .choice = &rgs_build_choice, RGS_BUILD_ERASE},
    {"paint-tool", "Build", "_Paint", "<Shift>b", .choice = &rgs_build_choice, RGS_BUILD_PAINT},
    {"storey-up", "Build", "Storey _Above", "Page_Up", rgs_action_storey_up, .starts_section = true},
    {"storey-down", "Build", "Storey _Below", "Page_Down", .activate = rgs_action_storey_down},
    {"cutaway", "Build", "Cut Away Ceilings and _Near Walls", "c", .toggle = RGS_TOGGLE_CUTAWAY},

    {"snap-to-grid", "Grid", "S_nap to the Grid", "x", .toggle = RGS_TOGGLE_LEVEL_SNAP},
    {"on-surfaces", "Grid", "Place on _Surfaces", "<Shift>x", .toggle = RGS_TOGGLE_ON_SURFACES},
    {"grid-25", "Grid", "0.25 m", .starts_section = true, &step_choice, 25},
    {"grid-50", "Grid", "0.5 m", .choice = &step_choice, 50},
    {"grid-100", "Grid", "1 m", .choice = &step_choice, 100},
    {"grid-200", "Grid", "2 m", .choice = &step_choice, 200},
    {"grid-400", "Grid", "4 m", .choice = &step_choice, 400},

    {.name = "animate-workspace"},
    {.name = "level-workspace"},
    {"reset-layout", .starts_section = true},

    {.name = "update"},
    {0},
};
