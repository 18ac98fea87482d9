// The bar over the graph editor: the selected keys' frame, value and tangent.
#include "editor/actions.h"
#include "editor/bar.h"
#include "editor/graph_parts.h"
#include "editor/keyboard.h"
#include "editor/popup.h"
#include "editor/widgets.h"
#include "tools/graph_keys.h"
#include "tools/rows.h"

typedef struct Field {
    RgsGraph *graph;
    RgsKeyField kind;
    GtkWidget *entry;
    bool is_edited; // Any change of the selected keys drops what was typed, so it cannot land on others.
} Field;

typedef struct Bar {
    GtkWidget *widget;
    Field fields[2];
    GtkWidget *tangents[RGS_TANGENT_COUNT];
} Bar;

static void show_field(Field *field, const RgsKeySummary *summary)
{
    const RgsRow row = {.info.range = RGS_ANY_NUMBER, .value = summary->fields[field->kind]};
    g_autofree char *text = isnan(row.value) ? g_strdup("") : rgs_row_text(&row);
    if (!g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(field->entry))))
        gtk_editable_set_text(GTK_EDITABLE(field->entry), text);
    field->is_edited = false;
    g_object_set(field->entry, "placeholder-text", summary->count ? "mixed" : "", "sensitive",
                 summary->count > 0, NULL);
}

static void restore(Field *field)
{
    const RgsKeySummary summary = rgs_graph_summary(field->graph);
    show_field(field, &summary);
}

static void note_typing(Field *field)
{
    field->is_edited = true;
}

static bool apply(Field *field)
{
    if (!field->is_edited || !gtk_widget_get_mapped(field->entry))
        return true;
    field->is_edited = false;
    g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(field->entry)));
    g_autoptr(GError) error = NULL;
    if (text[0] && !rgs_graph_type(field->graph, field->kind, text, &error))
        rgs_session_tell(field->graph->session, RGS_NOTICE_ERROR, error->message);
    restore(field);
    return !error;
}

// The keyboard goes back to the viewport, so that single keys work again.
static void accept(Field *field)
{
    if (apply(field))
        rgs_keyboard_go_home(field->entry);
}

static gboolean give_up(Field *field, guint key)
{
    if (key != GDK_KEY_Escape)
        return GDK_EVENT_PROPAGATE;
    restore(field);
    accept(field);
    return GDK_EVENT_STOP;
}

// The first click selects all, ready to be typed over.
static void take_keyboard(GtkGesture *click, G_GNUC_UNUSED int count, G_GNUC_UNUSED double x,
                          G_GNUC_UNUSED double y, GtkWidget *entry)
{
    if (gtk_widget_get_state_flags(entry) & GTK_STATE_FLAG_FOCUS_WITHIN)
        return;
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(entry);
}

static void add_field(Bar *bar, Field field, const char *title, const char *tooltip)
{
    Field *state = &bar->fields[field.kind];
    *state = field;
    state->entry =
        g_object_new(GTK_TYPE_ENTRY, "name", field.kind == RGS_FIELD_FRAME ? "key-frame" : "key-value",
                     "width-chars", 5, "max-width-chars", field.kind == RGS_FIELD_FRAME ? 5 : 8,
                     "tooltip-text", tooltip, "valign", GTK_ALIGN_CENTER, NULL);
    g_signal_connect_swapped(state->entry, "changed", G_CALLBACK(note_typing), state);
    g_signal_connect_swapped(state->entry, "activate", G_CALLBACK(accept), state);
    GtkEventController *controllers[] = {gtk_event_controller_focus_new(), gtk_event_controller_key_new(),
                                         GTK_EVENT_CONTROLLER(gtk_gesture_click_new())};
    g_signal_connect_swapped(controllers[0], "leave", G_CALLBACK(apply), state);
    g_signal_connect_swapped(controllers[1], "key-pressed", G_CALLBACK(give_up), state);
    g_signal_connect(controllers[2], "pressed", G_CALLBACK(take_keyboard), state->entry);
    gtk_event_controller_set_propagation_phase(controllers[2], GTK_PHASE_CAPTURE);
    for (size_t i = 0; i < G_N_ELEMENTS(controllers); i++)
        gtk_widget_add_controller(state->entry, controllers[i]);
    gtk_box_append(GTK_BOX(bar->widget), rgs_label_new(title, "hint"));
    gtk_box_append(GTK_BOX(bar->widget), state->entry);
}

static void add_tangents(Bar *bar)
{
    static const char *const titles[RGS_TANGENT_COUNT] = {"Auto", "Flat", "Linear", "Step", NULL, "Broken"};
    for (int tangent = 0; tangent < RGS_TANGENT_COUNT; tangent++) {
        if (!titles[tangent])
            continue;
        g_autofree char *action = g_strconcat("curve-", rgs_tangent_names[tangent], NULL);
        bar->tangents[tangent] = rgs_bar_button_new(action, titles[tangent], NULL);
        gtk_box_append(GTK_BOX(bar->widget), bar->tangents[tangent]);
    }
}

static void update(void *data, G_GNUC_UNUSED RgsChange changes)
{
    Bar *bar = data;
    RgsGraph *graph = bar->fields[0].graph;
    const bool is_needed =
        graph->session->toggles[RGS_TOGGLE_GRAPH] && rgs_keys_marked(graph->session)->len > 0;
    const RgsKeySummary summary =
        is_needed ? rgs_graph_summary(graph) : (RgsKeySummary){0, {NAN, NAN}, RGS_TANGENT_COUNT};
    for (size_t i = 0; i < G_N_ELEMENTS(bar->fields); i++)
        show_field(&bar->fields[i], &summary);
    for (RgsTangent tangent = 0; tangent < RGS_TANGENT_COUNT; tangent++) {
        if (bar->tangents[tangent])
            rgs_widget_set_style(bar->tangents[tangent], "current", tangent == summary.tangent);
    }
}

static void show_menu(GtkWidget *holder)
{
    rgs_popup_show_actions(holder, (GdkRectangle){0, 0, 1, gtk_widget_get_height(holder)}, RGS_GRAPH_MENU);
}

// GTK's own menu button would keep the keyboard afterwards, and Space would open it again.
static GtkWidget *new_menu_button(void)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "name", "graph-menu", "icon-name", "open-menu-symbolic",
                                     "tooltip-text", "Insert, delete, filter, reduce and offset", "valign",
                                     GTK_ALIGN_CENTER, "can-focus", FALSE, NULL);
    GtkWidget *holder = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "graph-menu-holder", button, NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(show_menu), holder);
    return holder;
}

GtkWidget *rgs_graph_bar_new(RgsEditor *editor)
{
    GtkWidget *title = rgs_label_new("Graph Editor", "caption-heading");
    g_object_set(title, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    GtkWidget *widget = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "graph-bar", title, NULL);
    gtk_widget_add_css_class(widget, "strip");
    Bar *bar = rgs_widget_new_state(widget, sizeof *bar);
    bar->widget = widget;
    add_field(bar, (Field){editor->graph, .kind = RGS_FIELD_FRAME}, "Frame",
              "Where the first selected key is. +=2 moves the keys, and *=2 stretches them.");
    add_field(bar, (Field){editor->graph, .kind = RGS_FIELD_VALUE}, "Value",
              "The selected keys' value. It takes arithmetic, += and *=.");
    add_tangents(bar);
    GtkWidget *fit =
        rgs_bar_button_new("frame-curves", "Fit", "Frame all curves (F frames the selected keys)");
    gtk_box_append(GTK_BOX(widget), fit);
    gtk_box_append(GTK_BOX(widget), new_menu_button());
    rgs_editor_follow(editor, widget, RGS_CHANGED_GRAPH_PICTURE, update, bar);
    return widget;
}
