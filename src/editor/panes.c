#include "editor/panes.h"

#include "editor/calibration_parts.h"
#include "editor/widgets.h"

enum {
    LARGEST_PERCENT = 39
};

static const char group[] = "panes";

// One side keeps its size while the window's changes.
typedef struct Divider {
    const char *name; // Of the widget, and of the setting.
    GtkOrientation orientation;
    bool fixes_end;
    int size; // Of the fixed side, in pixels, until the user moves it.
} Divider;

typedef struct Room {
    int length;
    int least;
    int most;
} Room;

typedef struct Split {
    Divider divider;
    GKeyFile *settings;
    GtkPaned *paned;
    Room room; // When the divider was last placed.
    int position;
} Split;

typedef struct Showing {
    const RgsSession *session;
    RgsPanels panels;
    GtkWidget *keys; // Holds the dope sheet and the graph editor.
    GtkWidget *bottom;
} Showing;

static Room room_of(const Split *split)
{
    Room room = {.length = gtk_widget_get_size(GTK_WIDGET(split->paned), split->divider.orientation)};
    g_object_get(split->paned, "min-position", &room.least, "max-position", &room.most, NULL);
    return room;
}

// Turns the fixed side's size into the divider's position, or back.
static int from_fixed_side(const Split *split, int pixels)
{
    return split->divider.fixes_end ? split->room.length - pixels : pixels;
}

// On a small screen the outliner, the viewport and the graph would otherwise get only what the others leave.
static int first_size(const Split *split)
{
    return MIN(split->divider.size, split->room.length * LARGEST_PERCENT / 100);
}

static void place(void *data, G_GNUC_UNUSED RgsChange changes)
{
    Split *split = data;
    split->room = room_of(split);
    if (split->room.length == 0)
        return;
    const int size = rgs_settings_size(split->settings, group, split->divider.name, first_size(split));
    const int position = from_fixed_side(split, size);
    split->position = CLAMP(position, split->room.least, split->room.most);
    gtk_paned_set_position(split->paned, split->position);
}

// GTK also moves the divider, when room runs short. Only a move in unchanged room is the user's wish.
static void follow_divider(Split *split)
{
    const Room room = room_of(split);
    const int position = gtk_paned_get_position(split->paned);
    if (room.length != split->room.length || room.least != split->room.least ||
        room.most != split->room.most) {
        place(split, 0);
    } else if (position != split->position) {
        split->position = position;
        g_key_file_set_integer(split->settings, group, split->divider.name, from_fixed_side(split, position));
    }
}

static GtkWidget *split(RgsEditor *editor, Divider divider, GtkWidget *start, GtkWidget *end)
{
    GtkWidget *paned = g_object_new(
        GTK_TYPE_PANED, "name", divider.name, "orientation", divider.orientation, "start-child", start,
        "end-child", end, "resize-start-child", divider.fixes_end, "resize-end-child", !divider.fixes_end,
        "shrink-start-child", FALSE, "shrink-end-child", FALSE, "wide-handle", TRUE, "vexpand", TRUE, NULL);
    Split *state = rgs_widget_new_state(paned, sizeof *state);
    *state = (Split){.divider = divider, .settings = editor->settings, .paned = GTK_PANED(paned)};
    g_signal_connect_swapped(paned, "notify::position", G_CALLBACK(follow_divider), state);
    g_signal_connect_swapped(paned, "notify::min-position", G_CALLBACK(follow_divider), state);
    g_signal_connect_swapped(paned, "notify::max-position", G_CALLBACK(follow_divider), state);
    rgs_editor_follow(editor, paned, RGS_CHANGED_TOGGLES, place, state);
    return paned;
}

static void show_panels(void *data, G_GNUC_UNUSED RgsChange changes)
{
    const Showing *showing = data;
    const bool *toggles = showing->session->toggles;
    gtk_widget_set_visible(showing->panels.tabs, toggles[RGS_TOGGLE_HISTORY]);
    gtk_widget_set_visible(showing->panels.dope_sheet, toggles[RGS_TOGGLE_DOPE_SHEET]);
    gtk_widget_set_visible(showing->panels.graph, toggles[RGS_TOGGLE_GRAPH]);
    gtk_widget_set_visible(showing->keys, !toggles[RGS_TOGGLE_LIBRARY]);
    gtk_widget_set_visible(showing->panels.library, toggles[RGS_TOGGLE_LIBRARY]);
    gtk_widget_set_visible(showing->bottom, !toggles[RGS_TOGGLE_LEVEL] &&
                                                (toggles[RGS_TOGGLE_DOPE_SHEET] ||
                                                 toggles[RGS_TOGGLE_GRAPH] || toggles[RGS_TOGGLE_LIBRARY]));
}

typedef struct Belonging {
    const RgsSession *session;
    GtkWidget *widget;
    bool is_level;
} Belonging;

static void show_in_workspace(void *data, G_GNUC_UNUSED RgsChange changes)
{
    const Belonging *belonging = data;
    gtk_widget_set_visible(belonging->widget,
                           belonging->session->toggles[RGS_TOGGLE_LEVEL] == belonging->is_level);
}

GtkWidget *rgs_workspace_only(RgsEditor *editor, bool is_level, GtkWidget *widget)
{
    Belonging *belonging = g_memdup2(&(Belonging){editor->session, widget, is_level}, sizeof *belonging);
    g_object_set_data_full(G_OBJECT(widget), "workspace", belonging, g_free);
    if (!is_level)
        rgs_editor_rest_in_levels(widget);
    rgs_editor_follow(editor, widget, RGS_CHANGED_TOGGLES, show_in_workspace, belonging);
    return widget;
}

static GtkWidget *either(RgsEditor *editor, GtkWidget *animate, GtkWidget *level)
{
    return rgs_box_new(GTK_ORIENTATION_VERTICAL, "side", rgs_workspace_only(editor, false, animate),
                       rgs_workspace_only(editor, true, level), NULL);
}

GtkWidget *rgs_panes_new(RgsEditor *editor, const RgsPanels *panels)
{
    const GtkOrientation across = GTK_ORIENTATION_HORIZONTAL;
    const GtkOrientation down = GTK_ORIENTATION_VERTICAL;
    GtkWidget *left =
        split(editor, (Divider){"clips-height", down, true, 210}, panels->outliner, panels->clips);
    GtkWidget *right = split(editor, (Divider){"tabs-height", down, true, 290},
                             rgs_calibration_panel_or(editor, panels->channel_box), panels->tabs);
    left = either(editor, left, panels->picker);
    right = either(editor, right,
                   split(editor, (Divider){"issues-height", down, true, 260},
                         rgs_calibration_panel_or(editor, panels->properties), panels->level_tabs));
    GtkWidget *keys =
        split(editor, (Divider){"dope-sheet-width", across, false, 500}, panels->dope_sheet, panels->graph);
    GtkWidget *bottom = rgs_box_new(down, "bottom", keys, panels->library, NULL);
    rgs_editor_rest_in_levels(bottom);
    GtkWidget *top = split(editor, (Divider){"left-width", across, false, 250}, left, panels->view);
    GtkWidget *middle = split(editor, (Divider){"bottom-height", down, true, 290}, top, bottom);
    GtkWidget *all = split(editor, (Divider){"right-width", across, true, 290}, middle, right);

    GtkWidget *frame = rgs_box_new(down, "panes", all, NULL);
    Showing *showing = rgs_widget_new_state(frame, sizeof *showing);
    *showing = (Showing){editor->session, *panels, keys, bottom};
    rgs_editor_follow(editor, frame, RGS_CHANGED_TOGGLES, show_panels, showing);
    return frame;
}

void rgs_panes_reset(RgsEditor *editor)
{
    g_key_file_remove_group(editor->settings, group, NULL);
    rgs_session_set_toggle(editor->session, RGS_TOGGLE_HISTORY, true);
    rgs_session_set_toggle(editor->session, RGS_TOGGLE_DOPE_SHEET, true);
    rgs_session_set_toggle(editor->session, RGS_TOGGLE_GRAPH, true);
    rgs_session_set_toggle(editor->session, RGS_TOGGLE_LIBRARY, false);
    rgs_session_set_toggle(editor->session, RGS_TOGGLE_CALIBRATION, false);
}

// The first notebook's setting is older than the others.
static const char *tab_key(GtkNotebook *tabs)
{
    const char *name = gtk_widget_get_name(GTK_WIDGET(tabs));
    return g_str_equal(name, "tabs") ? "tab" : name;
}

static void remember_tab(GtkNotebook *tabs, GtkWidget *panel, G_GNUC_UNUSED guint index, GKeyFile *settings)
{
    // Pages also change while the window is being built and taken apart.
    if (gtk_widget_get_mapped(GTK_WIDGET(tabs)))
        g_key_file_set_string(settings, group, tab_key(tabs), gtk_notebook_get_tab_label_text(tabs, panel));
}

// GTK 4.8 cannot turn a page outside a window: it asks the window for its focus.
static void recall_tab(GtkNotebook *tabs, G_GNUC_UNUSED GParamSpec *root, GKeyFile *settings)
{
    if (!gtk_widget_get_root(GTK_WIDGET(tabs)))
        return;
    g_autofree char *title = g_key_file_get_string(settings, group, tab_key(tabs), NULL);
    for (int i = 0; i < gtk_notebook_get_n_pages(tabs); i++) {
        if (g_strcmp0(title, gtk_notebook_get_tab_label_text(tabs, gtk_notebook_get_nth_page(tabs, i))) == 0)
            gtk_notebook_set_current_page(tabs, i);
    }
}

GtkWidget *rgs_tabs_new(RgsEditor *editor)
{
    GtkWidget *tabs = g_object_new(GTK_TYPE_NOTEBOOK, "name", "tabs", "show-border", FALSE, "scrollable",
                                   TRUE, "focusable", FALSE, NULL);
    gtk_widget_add_css_class(tabs, "tabs");
    g_signal_connect(tabs, "switch-page", G_CALLBACK(remember_tab), editor->settings);
    g_signal_connect(tabs, "notify::root", G_CALLBACK(recall_tab), editor->settings);
    // GTK hands the keyboard to a clicked tab's first field, where S and Space would be typed as text.
    GtkWidget *header = gtk_widget_get_first_child(tabs);
    gtk_widget_set_focusable(header, TRUE);
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "released", G_CALLBACK(gtk_widget_grab_focus), header);
    gtk_widget_add_controller(header, GTK_EVENT_CONTROLLER(click));
    return tabs;
}

void rgs_tabs_add(GtkWidget *tabs, const char *title, GtkWidget *panel)
{
    gtk_notebook_append_page(GTK_NOTEBOOK(tabs), panel, gtk_label_new(title));
    g_object_set(gtk_notebook_get_page(GTK_NOTEBOOK(tabs), panel), "tab-expand", TRUE, NULL);
}
