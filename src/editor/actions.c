#include "editor/actions.h"

#include "editor/calibration_parts.h"
#include "editor/channel_actions.h"
#include "editor/character_actions.h"
#include "editor/file_actions.h"
#include "editor/graph_actions.h"
#include "editor/key_actions.h"
#include "editor/level_actions.h"
#include "editor/library_actions.h"
#include "editor/limb_actions.h"
#include "editor/merge_parts.h"
#include "editor/panels.h"
#include "editor/panes.h"
#include "editor/tag_actions.h"
#include "editor/view_shading.h"
#include "tools/jobs.h"
#include "tools/node_jobs.h"
#include "tools/row_adding.h"
#include "tools/row_jobs.h"
#include "tools/tagging.h"

static bool is_open(const RgsSession *session)
{
    return session->is_open;
}

static bool has_file(const RgsSession *session)
{
    return session->path != NULL;
}

static bool has_clip(const RgsSession *session)
{
    return session->clip != RGS_NONE;
}

static bool has_room_for_keys(const RgsSession *session)
{
    return !session->toggles[RGS_TOGGLE_LIBRARY];
}

static bool has_steps(const RgsSession *session)
{
    return rgs_document_steps_done(session->document) > 0;
}

static bool can_undo(const RgsSession *session)
{
    return rgs_job_undo_label(session) != NULL;
}

static bool can_redo(const RgsSession *session)
{
    return rgs_job_redo_label(session) != NULL;
}

static void undo(RgsEditor *editor)
{
    rgs_job_undo(editor->session);
}

static void redo(RgsEditor *editor)
{
    rgs_job_redo(editor->session);
}

static void select_hierarchy(RgsEditor *editor)
{
    rgs_job_select_hierarchy(editor->session);
}

static void walk_parent(RgsEditor *editor)
{
    rgs_job_walk(editor->session, RGS_WALK_PARENT);
}

static void walk_child(RgsEditor *editor)
{
    rgs_job_walk(editor->session, RGS_WALK_CHILD);
}

static void walk_previous(RgsEditor *editor)
{
    rgs_job_walk(editor->session, RGS_WALK_PREVIOUS);
}

static void walk_next(RgsEditor *editor)
{
    rgs_job_walk(editor->session, RGS_WALK_NEXT);
}

static void frame(RgsEditor *editor)
{
    rgs_stage_frame(editor->stage);
}

static void play(RgsEditor *editor)
{
    rgs_session_set_playing(editor->session, !editor->session->is_playing);
}

static void previous_frame(RgsEditor *editor)
{
    rgs_session_step_frames(editor->session, -1);
}

static void next_frame(RgsEditor *editor)
{
    rgs_session_step_frames(editor->session, 1);
}

static void first_frame(RgsEditor *editor)
{
    rgs_session_go_to_frame(editor->session, editor->session->frames.first);
}

static void last_frame(RgsEditor *editor)
{
    rgs_session_go_to_frame(editor->session, editor->session->frames.last);
}

static void previous_clip(RgsEditor *editor)
{
    rgs_session_open_neighbour(editor->session, -1);
}

static void next_clip(RgsEditor *editor)
{
    rgs_session_open_neighbour(editor->session, 1);
}

const RgsAction rgs_actions[] = {
    {"new-level", "File", "_New Level", "<Control>n", .activate = rgs_action_new_level},
    {"open", "File", "_Open…", "<Control>o", .activate = rgs_action_open},
    {"open-demo", "File", "Open the _Demo Character", .activate = rgs_action_open_demo},
    {"merge", "File", "_Merge Clips…", "<Control><Shift>o", rgs_action_merge, .is_enabled = is_open},
    {"reload", "File", "Re_load", .activate = rgs_action_reload, .is_enabled = has_file},
    {"restore-draft", "File", "Restore Unsaved _Work…", .activate = rgs_action_restore_draft},
    {"save", "File", "_Save", "<Control>s", rgs_action_save, is_open, .starts_section = true},
    {"save-as", "File", "Save _As…", "<Control><Shift>s", rgs_action_save_as, .is_enabled = is_open},
    {"run-recipe", "File", "R_un Recipe…", "<Control>r", rgs_action_run_recipe, is_open,
     .starts_section = true},
    {"save-recipe", "File", "Save Re_cipe…", .activate = rgs_action_save_recipe, .is_enabled = has_steps},
    {"quit", "File", "_Quit", "<Control>q", rgs_action_quit, .starts_section = true},

    {"undo", "Edit", "_Undo", "<Control>z", undo, can_undo, .subject = rgs_job_undo_label},
    {"redo", "Edit", "_Redo", "<Control><Shift>z", redo, can_redo, .subject = rgs_job_redo_label},
    {"add-node", "Edit", "Add _Empty Node", NULL, rgs_action_add_node, is_open, .starts_section = true},
    {"duplicate-nodes", "Edit", "Du_plicate Nodes", "<Control>d", rgs_action_duplicate_nodes,
     .is_enabled = rgs_action_has_selection},
    {"delete-nodes", "Edit", "De_lete Nodes", "Delete", rgs_action_delete_nodes,
     .is_enabled = rgs_action_has_selection},
    {"palette", "Edit", "Command P_alette…", "<Control>p", rgs_palette_show, .starts_section = true},

    // These stay enabled with nothing selected, or GTK would move the keyboard into a field on an arrow.
    {"select-parent", "Select", "P_arent", "Up", walk_parent, .is_enabled = is_open},
    {"select-child", "Select", "_Child", "Down", walk_child, .is_enabled = is_open},
    {"select-previous", "Select", "Pre_vious Sibling", "<Shift>Left", walk_previous, .is_enabled = is_open},
    {"select-next", "Select", "_Next Sibling", "<Shift>Right", walk_next, .is_enabled = is_open},
    {"select-hierarchy", "Select", "Select _Hierarchy", NULL, select_hierarchy, rgs_action_has_selection,
     .starts_section = true},
    {"select-by-query", "Select", "Select by _Query…", "<Control>f", rgs_action_select_by_query,
     .is_enabled = is_open},
    {"select-partners", "Select", "Select Mirror _Partners", NULL, rgs_action_select_partners,
     .is_enabled = rgs_action_has_selection},
    {"pair-nodes", "Select", "Pair the _Two Selected", NULL, rgs_action_pair_nodes, rgs_tagging_can_pair,
     .starts_section = true},
    {"reset-tags", "Select", "_Reset Tags and Partner", NULL, rgs_action_reset_tags,
     .is_enabled = rgs_tagging_can_reset},

    {"load-character", "Character", "_Load Character…", "<Control>i", .activate = rgs_action_load_character},
    {"new-shot", "Character", "New _Shot", NULL, rgs_action_new_shot, .is_enabled = is_open},
    {"reload-character", "Character", "_Reload Character", NULL, rgs_action_reload_character, is_open,
     .starts_section = true},
    {"reload-character-from", "Character", "Reload Character _From…", NULL, rgs_action_reload_character_from,
     .is_enabled = is_open},
    {"remove-character", "Character", "Re_move Character", NULL, rgs_action_remove_character,
     .is_enabled = is_open},
    {"export-character", "Character", "_Export Character…", NULL, rgs_action_export_character,
     .is_enabled = is_open},

    {"flip-pose", "Pose", "_Flip Pose", "<Control>m", rgs_action_flip_pose, .is_enabled = is_open},
    {"pose-to-right", "Pose", "Mirror Pose _Left to Right", NULL, rgs_action_pose_to_right,
     .is_enabled = is_open},
    {"pose-to-left", "Pose", "Mirror Pose _Right to Left", NULL, rgs_action_pose_to_left,
     .is_enabled = is_open},
    {"flip-selection", "Pose", "Flip _Selection", "m", rgs_action_flip_selection, rgs_action_has_selection,
     .starts_section = true},
    {"selection-to-right", "Pose", "Mirror Selection L_eft to Right", NULL, rgs_action_selection_to_right,
     .is_enabled = rgs_action_has_selection},
    {"selection-to-left", "Pose", "Mirror Selection R_ight to Left", NULL, rgs_action_selection_to_left,
     .is_enabled = rgs_action_has_selection},
    {"store-pose", "Pose", "Store _Pose…", "<Control><Shift>l", rgs_action_store_pose, is_open,
     .starts_section = true},
    {"store-clip", "Pose", "Store _Clip…", NULL, rgs_action_store_clip, .is_enabled = has_clip},

    {"frame", "View", "_Frame", "f", frame, .is_enabled = is_open},
    {"frame-all", "View", "Frame _All", "a", rgs_action_frame_all, .is_enabled = is_open},
    {"follow", "View", "Follow _Character", "c", .toggle = RGS_TOGGLE_FOLLOW},
    {"perspective-view", "View", "Perspecti_ve", "0", .starts_section = true, &rgs_viewpoint_choice,
     RGS_VIEWPOINT_PERSPECTIVE},
    {"front-view", "View", "Fro_nt View", "1", .choice = &rgs_viewpoint_choice, RGS_VIEWPOINT_FRONT},
    {"side-view", "View", "_Side View", "2", .choice = &rgs_viewpoint_choice, RGS_VIEWPOINT_SIDE},
    {"top-view", "View", "T_op View", "3", .choice = &rgs_viewpoint_choice, RGS_VIEWPOINT_TOP},
    {"pbr-shading", "View", "PBR Shading", .starts_section = true, &rgs_shading_choice, RGS_SHADING_PBR},
    {"blinn-phong-shading", "View", "Blinn-Phong Shading", .choice = &rgs_shading_choice,
     RGS_SHADING_BLINN_PHONG},
    {"unlit-shading", "View", "Unlit Shading", .choice = &rgs_shading_choice, RGS_SHADING_UNLIT},
    {"toon-shading", "View", "Toon Shading", .choice = &rgs_shading_choice, RGS_SHADING_TOON},
    {"file-shading", "View", "My Shader", .choice = &rgs_shading_choice, RGS_SHADING_COUNT},
    {"choose-shader", "View", "Shader File…", .activate = rgs_action_choose_shader},
    {"bones", "View", "_Bones", "b", .toggle = RGS_TOGGLE_BONES, .starts_section = true},
    {"trail", "View", "Motion _Trail", "t", .toggle = RGS_TOGGLE_TRAIL},
    {"root-path", "View", "Root _Path", "p", .toggle = RGS_TOGGLE_ROOT_PATH},
    {"grid", "View", "_Grid", "g", .toggle = RGS_TOGGLE_GRID},
    {"animate-workspace", "Window", "_Animate Workspace", "F5", .choice = &rgs_workspace_choice, false},
    {"level-workspace", "Window", "Le_vel Workspace", "F6", .choice = &rgs_workspace_choice, true},
    {"show-dope-sheet", "Window", "_Dope Sheet", "<Control>1", .is_enabled = has_room_for_keys,
     .toggle = RGS_TOGGLE_DOPE_SHEET, .starts_section = true},
    {"show-graph", "Window", "Graph _Editor", "<Control>2", .is_enabled = has_room_for_keys,
     .toggle = RGS_TOGGLE_GRAPH},
    {"show-history", "Window", "_History", "<Control>3", .toggle = RGS_TOGGLE_HISTORY},
    {"show-library", "Window", "Li_brary", "<Control>l", .toggle = RGS_TOGGLE_LIBRARY},
    {"reset-layout", "Window", "Reset _Layout", .activate = rgs_panes_reset},

    {"select-tool", "Tools", "Se_lect Tool", "q", .choice = &rgs_tool_choice, RGS_TOOL_SELECT},
    {"move-tool", "Tools", "_Move Tool", "w", .choice = &rgs_tool_choice, RGS_TOOL_MOVE},
    {"rotate-tool", "Tools", "_Rotate Tool", "e", .choice = &rgs_tool_choice, RGS_TOOL_ROTATE},
    {"scale-tool", "Tools", "_Scale Tool", "r", .choice = &rgs_tool_choice, RGS_TOOL_SCALE},
    {"world-space", "Tools", "_World Axes", "l", .toggle = RGS_TOGGLE_WORLD_SPACE, .starts_section = true},
    {"snap", "Tools", "S_nap to Steps", "x", .toggle = RGS_TOGGLE_SNAP},
    {"show-calibration", "Tools", "_Calibration", "<Control>4", .toggle = RGS_TOGGLE_CALIBRATION,
     .starts_section = true},
    {"overlay-albedo", "Tools", "_Albedo Overlay", "4", .choice = &rgs_overlay_choice, RGS_OVERLAY_ALBEDO},
    {"overlay-roughness", "Tools", "Roughness Overlay", "5", .choice = &rgs_overlay_choice,
     RGS_OVERLAY_ROUGHNESS},
    {"overlay-metallic", "Tools", "Metallic Overlay", "6", .choice = &rgs_overlay_choice,
     RGS_OVERLAY_METALLIC},
    {"overlay-density", "Tools", "Texel Density Overlay", "7", .choice = &rgs_overlay_choice,
     RGS_OVERLAY_DENSITY},
    {"overlay-off", "Tools", "No _Overlay", "8", .choice = &rgs_overlay_choice, RGS_OVERLAY_OFF},
    {"patterns", "Tools", "Patterns for Colour Blindness", .toggle = RGS_TOGGLE_PATTERNS},

    {"add-controls", "Controls", "_Add Controls", NULL, rgs_action_add_controls, .is_enabled = is_open},
    {"remove-controls", "Controls", "_Bake and Remove Controls", NULL, rgs_action_remove_controls,
     .is_enabled = rgs_limbs_has_controls},
    {"show-controls", "Controls", "_Show Controls", "<Shift>b", .toggle = RGS_TOGGLE_CONTROLS},
    {"switch-to-ik", "Controls", "Switch to _IK", "<Shift>i", rgs_action_switch_to_ik, rgs_limbs_are_selected,
     .starts_section = true},
    {"switch-to-fk", "Controls", "Switch to _FK", "<Shift>k", rgs_action_switch_to_fk,
     .is_enabled = rgs_limbs_are_selected},
    {"pin-limbs", "Controls", "_Pin from Here", "<Shift>p", rgs_action_pin_limbs,
     .is_enabled = rgs_limbs_can_pin},
    {"clip-to-ik", "Controls", "_Whole Clip to IK", NULL, rgs_action_clip_to_ik, rgs_limbs_can_pin,
     .starts_section = true},
    {"clip-to-fk", "Controls", "Whole _Clip to FK", NULL, rgs_action_clip_to_fk,
     .is_enabled = rgs_limbs_can_pin},

    {"key-selected", "Channels", "_Key Selected", "<Shift>s", rgs_action_key_selected,
     .is_enabled = rgs_rows_are_highlighted},
    {"key-all", "Channels", "Key _All", "s", rgs_action_key_all, .is_enabled = rgs_rows_exist},
    {"delete-channel-keys", "Channels", "_Delete Keys", NULL, rgs_action_delete_channel_keys,
     .is_enabled = rgs_rows_have_keys},
    {"copy-values", "Channels", "_Copy Values", NULL, rgs_action_copy_values, rgs_rows_exist,
     .starts_section = true},
    {"paste-values", "Channels", "_Paste Values", NULL, rgs_action_paste_values,
     .is_enabled = rgs_rows_exist},
    {"reset-values", "Channels", "_Reset", NULL, rgs_action_reset_values, .is_enabled = rgs_rows_exist},
    {"lock-channels", "Channels", "_Lock", NULL, rgs_action_lock_channels, rgs_rows_can_lock,
     .starts_section = true},
    {"unlock-channels", "Channels", "_Unlock", NULL, rgs_action_unlock_channels,
     .is_enabled = rgs_rows_can_unlock},
    {"hide-channels", "Channels", "_Hide", NULL, rgs_action_hide_channels,
     .is_enabled = rgs_rows_are_highlighted},
    {"show-channels", "Channels", "_Show Hidden", NULL, rgs_action_show_channels,
     .is_enabled = rgs_rows_can_show},
    {"add-channel", "Channels", "Add Cha_nnel…", NULL, rgs_action_add_channel, rgs_rows_can_add,
     .starts_section = true},
    {"remove-channels", "Channels", "R_emove Channel", NULL, rgs_action_remove_channels,
     .is_enabled = rgs_rows_can_remove},
    {"auto-key", "Channels", "Au_to-key", .toggle = RGS_TOGGLE_AUTO_KEY, .starts_section = true},
    {"relative", "Channels", "Relati_ve", .toggle = RGS_TOGGLE_RELATIVE},
    {"sync-timeline", "Channels", "Sync Ti_meline", .toggle = RGS_TOGGLE_SYNC_TIMELINE},
    {"sync-graph", "Channels", "Sync _Graph Editor", .toggle = RGS_TOGGLE_SYNC_GRAPH},

    {"copy-keys", "Keys", "_Copy Keys", NULL, rgs_action_copy_keys, .is_enabled = rgs_action_has_keys},
    {"paste-keys", "Keys", "_Paste Keys", NULL, rgs_action_paste_keys,
     .is_enabled = rgs_action_can_paste_keys},
    {"delete-keys", "Keys", "_Delete Selected Keys", NULL, rgs_action_delete_keys,
     .is_enabled = rgs_action_has_keys},
    {"select-all-keys", "Keys", "Select _All Keys", NULL, rgs_action_select_all_keys,
     .is_enabled = rgs_action_has_clip},
    {"smooth-keys", "Keys", "A_uto Tangents", NULL, rgs_action_smooth_keys, rgs_action_has_keys,
     .starts_section = true},
    {"straighten-keys", "Keys", "_Linear Tangents", NULL, rgs_action_straighten_keys,
     .is_enabled = rgs_action_has_keys},
    {"hold-keys", "Keys", "_Step Tangents", NULL, rgs_action_hold_keys, .is_enabled = rgs_action_has_keys},

    {"insert-keys", "Curves", "_Insert Keys at the Playhead", "i", rgs_action_insert_keys,
     .is_enabled = rgs_graph_has_curves},
    {"delete-curve-keys", "Curves", "_Delete Curve Keys", NULL, rgs_action_delete_curve_keys,
     .is_enabled = rgs_graph_has_keys},
    {"curve-auto", "Curves", "_Auto Tangent", NULL, rgs_action_curve_auto, rgs_graph_has_keys,
     .starts_section = true},
    {"curve-flat", "Curves", "_Flat Tangent", NULL, rgs_action_curve_flat, .is_enabled = rgs_graph_has_keys},
    {"curve-linear", "Curves", "_Linear Tangent", NULL, rgs_action_curve_linear,
     .is_enabled = rgs_graph_has_keys},
    {"curve-step", "Curves", "_Step Tangent", NULL, rgs_action_curve_step, .is_enabled = rgs_graph_has_keys},
    {"curve-broken", "Curves", "_Break Tangent", NULL, rgs_action_curve_broken,
     .is_enabled = rgs_graph_has_keys},
    {"curve-unify", "Curves", "_Unify Tangent", NULL, rgs_action_curve_unify,
     .is_enabled = rgs_graph_has_keys},
    {"euler-filter", "Curves", "_Euler Filter", NULL, rgs_action_euler_filter, rgs_action_has_clip,
     .starts_section = true},
    {"reduce-keys", "Curves", "_Reduce Keys…", NULL, rgs_action_reduce_keys,
     .is_enabled = rgs_action_has_clip},
    {"offset-curves", "Curves", "_Offset Curves…", NULL, rgs_action_offset_curves,
     .is_enabled = rgs_graph_has_curves},
    {"frame-curves", "Curves", "Fra_me All Curves", NULL, rgs_action_frame_curves, rgs_graph_has_curves,
     .starts_section = true},

    {"play", "Playback", "_Play or Pause", "space", play, .is_enabled = rgs_session_can_play},
    {"previous-frame", "Playback", "P_revious Frame", "Left", previous_frame, rgs_session_can_play,
     .starts_section = true},
    {"next-frame", "Playback", "_Next Frame", "Right", next_frame, .is_enabled = rgs_session_can_play},
    {"previous-key", "Playback", "Previous _Key", "comma", rgs_action_previous_key,
     .is_enabled = rgs_action_has_clip},
    {"next-key", "Playback", "Next K_ey", "period", rgs_action_next_key, .is_enabled = rgs_action_has_clip},
    {"first-frame", "Playback", "_First Frame", "Home", first_frame, .is_enabled = rgs_session_can_play},
    {"last-frame", "Playback", "_Last Frame", "End", last_frame, .is_enabled = rgs_session_can_play},
    {"previous-clip", "Playback", "Pre_vious Clip", "Page_Up", previous_clip, is_open,
     .starts_section = true},
    {"next-clip", "Playback", "Next _Clip", "Page_Down", next_clip, .is_enabled = is_open},
    {0},
};
