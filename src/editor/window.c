// The window's title and layout.
#include "editor/actions.h"
#include "editor/busy.h"
#include "editor/calibration_parts.h"
#include "editor/file_actions.h"
#include "editor/keyboard.h"
#include "editor/merge_parts.h"
#include "editor/panels.h"
#include "editor/panes.h"
#include "editor/widgets.h"
#include "tools/gesture.h"
#include "tools/jobs.h"
#include "tools/level_jobs.h"

typedef struct Window {
    const RgsSession *session;
    GtkWindow *window;
    GtkStack *pages;
} Window;

static void update(void *data, G_GNUC_UNUSED RgsChange changes)
{
    const Window *window = data;
    const RgsSession *session = window->session;
    const bool is_level = session->toggles[RGS_TOGGLE_LEVEL];
    g_autofree char *name = is_level ? rgs_level_job_name(session) : rgs_job_file_name(session);
    g_autofree char *title =
        g_strdup_printf("%s%s%s - Rigstep", name, rgs_session_is_modified(session) ? "*" : "",
                        session->built_in ? " (read-only)" : "");
    gtk_window_set_title(window->window, session->is_open ? title : "Rigstep");
    gtk_widget_set_css_classes(GTK_WIDGET(window->pages), (const char *[]){is_level ? "level" : NULL, NULL});
    gtk_stack_set_visible_child_name(window->pages, session->is_open ? "work" : "start");
}

static void rescue_keyboard(void *window, G_GNUC_UNUSED RgsChange changes)
{
    GtkWidget *focus = gtk_window_get_focus(window);
    if (focus && !gtk_widget_get_mapped(focus))
        rgs_keyboard_go_home(window);
}

static gboolean ask_to_close(RgsEditor *editor)
{
    rgs_action_quit(editor);
    return GDK_EVENT_STOP;
}

static gboolean cancel_gesture(RgsEditor *editor, guint key)
{
    if (key != GDK_KEY_Escape)
        return GDK_EVENT_PROPAGATE;
    if (rgs_stage_is_dragging(editor->stage))
        return rgs_stage_escape(editor->stage);
    return rgs_gesture_cancel(editor->session) ||
           (!GTK_IS_EDITABLE(gtk_window_get_focus(editor->window)) && rgs_stage_escape(editor->stage));
}

static GtkWidget *with_notice(RgsEditor *editor, GtkWidget *child)
{
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", child, "vexpand", TRUE, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), rgs_notice_new(editor));
    return overlay;
}

static void add_level_panels(RgsEditor *editor, RgsPanels *panels)
{
    panels->picker = rgs_picker_new(editor);
    panels->properties = rgs_box_new(GTK_ORIENTATION_VERTICAL, "piece", rgs_property_panel_new(editor),
                                     rgs_piece_bar_new(), NULL);
    panels->level_tabs = rgs_tabs_new(editor);
    gtk_widget_set_name(panels->level_tabs, "level-tabs");
    rgs_tabs_add(panels->level_tabs, "Issues", rgs_issue_list_new(editor));
    rgs_tabs_add(panels->level_tabs, "Contents", rgs_outliner_new(editor));
    rgs_tabs_add(panels->level_tabs, "History", rgs_history_panel_new(editor));
}

static GtkWidget *new_work_page(RgsEditor *editor)
{
    RgsPanels panels;
    panels.outliner = rgs_outliner_new(editor);
    // Below the outliner.
    panels.clips = rgs_clip_panel_new(editor);
    // In the middle.
    panels.view =
        rgs_box_new(GTK_ORIENTATION_VERTICAL, "view", rgs_workspace_only(editor, false, rgs_view_bar_new()),
                    rgs_workspace_only(editor, true, rgs_level_view_bar_new(editor)),
                    with_notice(editor, rgs_viewport_new(editor)), NULL);
    // On the right.
    panels.channel_box = rgs_channel_box_new(editor);
    // Below the channel box.
    panels.tabs = rgs_tabs_new(editor);
    rgs_tabs_add(panels.tabs, "History", rgs_history_panel_new(editor));
    rgs_tabs_add(panels.tabs, "Tags", rgs_tag_panel_new(editor));
    rgs_tabs_add(panels.tabs, "IK", rgs_limb_panel_new(editor));
    rgs_tabs_add(panels.tabs, "Cast", rgs_character_panel_new(editor));
    rgs_tabs_add(panels.tabs, "Preview", rgs_preview_panel_new(editor));
    rgs_tabs_add(panels.tabs, "Material", rgs_material_panel_new(editor));
    // At the bottom, on the left.
    panels.dope_sheet = rgs_dope_sheet_new(editor);
    // Beside the dope sheet.
    panels.graph = rgs_graph_panel_new(editor);
    // In place of those two.
    panels.library = rgs_library_panel_new(editor);
    add_level_panels(editor, &panels);
    return rgs_box_new(
        GTK_ORIENTATION_VERTICAL, "work", rgs_workspace_only(editor, true, rgs_level_tool_bar_new(editor)),
        rgs_panes_new(editor, &panels), rgs_workspace_only(editor, false, rgs_transport_new(editor)), NULL);
}

void rgs_window_fill(RgsEditor *editor)
{
    rgs_actions_install(editor);
    rgs_busy_hold_input(editor, editor->window);
    GtkWidget *pages = gtk_stack_new();
    gtk_stack_add_named(GTK_STACK(pages), with_notice(editor, rgs_start_page_new(editor)), "start");
    gtk_stack_add_named(GTK_STACK(pages), new_work_page(editor), "work");
    GtkWidget *content =
        rgs_box_new(GTK_ORIENTATION_VERTICAL, "editor", rgs_menu_bar_new(editor), rgs_disk_bar_new(editor),
                    rgs_bvh_bar_new(editor), rgs_built_in_bar_new(editor), pages, NULL);
    rgs_drop_accept(editor, content);
    rgs_textures_watch(editor, content);
    gtk_window_set_child(editor->window, rgs_busy_cover_new(editor, content));
    gtk_widget_add_css_class(GTK_WIDGET(editor->window), "rigstep");
    g_signal_connect_swapped(editor->window, "close-request", G_CALLBACK(ask_to_close), editor);
    // Before whatever has the keyboard.
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(cancel_gesture), editor);
    gtk_widget_add_controller(GTK_WIDGET(editor->window), keys);

    Window *window = rgs_widget_new_state(pages, sizeof *window);
    *window = (Window){editor->session, editor->window, GTK_STACK(pages)};
    rgs_editor_follow(editor, pages, RGS_CHANGED_CONTENT | RGS_CHANGED_FILE | RGS_CHANGED_TOGGLES, update,
                      window);
    // Last, so that the panels have been hidden.
    rgs_editor_follow(editor, pages, RGS_CHANGED_TOGGLES | RGS_CHANGED_SELECTION, rescue_keyboard,
                      editor->window);
}
