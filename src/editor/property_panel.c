// The lead's properties, as its type defines them, and what the type allows of its transform.
#include "editor/panels.h"

#include "document/names.h"
#include "editor/property_parts.h"
#include "editor/widgets.h"
#include "tools/node_jobs.h"
#include "tools/properties.h"
#include "tools/selection.h"
#include "tools/typing.h"

static const char *const guide[] = {
    "Nothing is selected. To build a level:",  "1. Choose Room, and drag on the grid.",
    "2. Pick a piece, and click to place it.", "3. Link a button to a door.",
    "4. Choose Test, and click the button.",   "5. Share it, as one file.",
};

typedef struct Panel {
    RgsPropertyPanel parts;
    GtkWidget *title;
    GtkWidget *name;
    GtkGrid *grid;
    int rows;
} Panel;

static const RgsNode *lead_of(const Panel *panel)
{
    const RgsSession *session = panel->parts.editor->session;
    return rgs_node_get(session->document, rgs_selection_lead(session));
}

static void add_row(Panel *panel, const char *title, const char *help, GtkWidget *control)
{
    GtkWidget *label = rgs_paragraph_new(title, "property-title", 11);
    g_object_set(label, "tooltip-text", help, "valign", GTK_ALIGN_START, "width-chars", 8, NULL);
    gtk_grid_attach(panel->grid, label, 0, panel->rows, 1, 1);
    gtk_grid_attach(panel->grid, control, 1, panel->rows++, 1, 1);
}

static void add_wide(Panel *panel, GtkWidget *widget)
{
    gtk_grid_attach(panel->grid, widget, 0, panel->rows++, 2, 1);
}

static void add_transform(Panel *panel, RgsId node, RgsProperty property, const char *title)
{
    static const char *const letters[] = {"X", "Y", "Z"};
    GtkWidget *row = NULL;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const RgsChannel channel = {node, property, axis};
        if (rgs_channel_describe(panel->parts.editor->session->document, channel).is_fixed)
            continue;
        row = row ? row : rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "property-row", NULL);
        gtk_box_append(GTK_BOX(row), rgs_label_new(letters[axis], letters[axis]));
        gtk_box_append(GTK_BOX(row), rgs_property_field_new(&panel->parts, channel));
    }
    if (row)
        add_row(panel, title, NULL, row);
}

static void add_fields(Panel *panel, const RgsNode *node)
{
    for (uint32_t i = 0; node->type && i < node->type->field_count; i++) {
        const RgsField *field = &node->type->fields[i];
        if (field->kind == RGS_FIELD_LINKS)
            add_row(panel, field->title, field->help,
                    rgs_property_links_new(panel->parts.editor, node, field));
        else if (field->kind != RGS_FIELD_DATA)
            add_row(panel, field->title, field->help, rgs_property_control_new(&panel->parts, node, field));
    }
    g_autoptr(GPtrArray) notes = rgs_properties_unknown(node);
    for (uint32_t i = 0; i < notes->len; i++)
        add_wide(panel, rgs_paragraph_new(notes->pdata[i], "unknown", 30));
    if (notes->len > 0)
        add_wide(panel, rgs_paragraph_new("What is unknown is kept when you save.", "hint", 30));
}

static void open_name(Panel *panel)
{
    const char *name = lead_of(panel)->object.name;
    panel->parts.typed = NULL;
    rgs_inline_entry_open(panel->parts.entry, rgs_widget_place(panel->name, panel->parts.body),
                          name ? name : "");
}

static void add_node(Panel *panel, const RgsNode *node)
{
    if (node->type && node->type->help)
        add_wide(panel, rgs_paragraph_new(node->type->help, "hint", 30));
    g_autofree char *name = rgs_names_label(panel->parts.editor->session->document, node->object.id);
    panel->name = rgs_button_new("node-name", name, "Click to rename it", G_CALLBACK(open_name), panel);
    g_object_set(gtk_button_get_child(GTK_BUTTON(panel->name)), "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "xalign",
                 0.0, "hexpand", TRUE, NULL);
    add_row(panel, "Name", NULL, panel->name);
    add_fields(panel, node);
    add_wide(panel, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    add_transform(panel, node->object.id, RGS_PROPERTY_TRANSLATION, "Position");
    add_transform(panel, node->object.id, RGS_PROPERTY_ROTATION, "Rotation");
    add_transform(panel, node->object.id, RGS_PROPERTY_SCALE, "Scale");
}

static char *title_of(const Panel *panel, const RgsNode *node)
{
    const uint32_t count = panel->parts.editor->session->selection->len;
    if (!node)
        return g_strdup("Properties");
    const char *plain = node->children->len > 0 && !node->mesh ? "Group" : "Object";
    const char *kind = node->type ? node->type->title : plain;
    return count > 1 ? g_strdup_printf("%s, and %u more", kind, count - 1) : g_strdup(kind);
}

static void rebuild(Panel *panel)
{
    const RgsNode *node = lead_of(panel);
    g_array_set_size(panel->parts.controls, 0);
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(panel->grid)));)
        gtk_grid_remove(panel->grid, child);
    panel->rows = 0;
    g_autofree char *title = title_of(panel, node);
    gtk_label_set_text(GTK_LABEL(panel->title), title);
    if (node)
        add_node(panel, node);
    for (size_t i = 0; !node && i < G_N_ELEMENTS(guide); i++)
        add_wide(panel, rgs_paragraph_new(guide[i], "dim-label", 30));
}

// What the rows depend on. While it stays the same they do too, so that a control outlasts its own change.
static char *layout_of(const Panel *panel)
{
    const RgsNode *node = lead_of(panel);
    if (!node)
        return g_strdup("");
    const RgsSession *session = panel->parts.editor->session;
    GString *layout = g_string_new(node->object.name);
    g_string_append_printf(layout, "\n%u %u %p", node->object.id, session->selection->len,
                           (const void *)node->type);
    g_autoptr(GArray) targets =
        node->type ? rgs_placable_targets(session->document, node, NULL) : rgs_ids_new();
    for (uint32_t i = 0; i < targets->len; i++)
        g_string_append_printf(layout, " %u", rgs_ids_at(targets, i));
    g_autoptr(GPtrArray) notes = rgs_properties_unknown(node);
    for (uint32_t i = 0; i < notes->len; i++)
        g_string_append(layout, notes->pdata[i]);
    return g_string_free(layout, FALSE);
}

static void update(void *data, RgsChange changes)
{
    Panel *panel = data;
    const RgsSession *session = panel->parts.editor->session;
    if (!session->toggles[RGS_TOGGLE_LEVEL])
        return;
    g_autofree char *layout = layout_of(panel);
    if (changes & RGS_CHANGED_DOCUMENT ||
        g_strcmp0(layout, g_object_get_data(G_OBJECT(panel->grid), "layout")) != 0) {
        g_object_set_data_full(G_OBJECT(panel->grid), "layout", g_steal_pointer(&layout), g_free);
        rebuild(panel);
    }
    for (uint32_t i = 0; i < panel->parts.controls->len; i++) {
        const RgsPropertyControl *control = &g_array_index(panel->parts.controls, RgsPropertyControl, i);
        control->show(control->widget, session, control->channel);
    }
}

static bool accept_text(void *data, RgsGesture gesture, const char *text, GError **error)
{
    const RgsPropertyPanel *parts = data;
    return parts->typed ? rgs_typing_finish(parts->editor->session, gesture, parts->typed, text, error)
                        : rgs_job_rename_node(parts->editor->session, gesture, text, error);
}

GtkWidget *rgs_property_panel_new(RgsEditor *editor)
{
    GtkWidget *title = rgs_label_new(NULL, "heading");
    g_object_set(title, "name", "property-heading", "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    GtkWidget *heading = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, NULL, title, NULL);
    gtk_widget_add_css_class(heading, "strip");
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "name", "property-grid", NULL);
    GtkWidget *body = rgs_box_new(GTK_ORIENTATION_VERTICAL, "property-body", grid, NULL);
    gtk_widget_set_focusable(body, TRUE);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", body, NULL);
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "properties", heading,
                                 g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", overlay, "vexpand", TRUE,
                                              "hscrollbar-policy", GTK_POLICY_NEVER, NULL),
                                 NULL);
    Panel *panel = rgs_widget_new_state(box, sizeof *panel);
    *panel = (Panel){{editor, body, .controls = g_array_new(FALSE, FALSE, sizeof(RgsPropertyControl))},
                     title,
                     .grid = GTK_GRID(grid)};
    g_object_set_data_full(G_OBJECT(box), "controls", panel->parts.controls, (GDestroyNotify)g_array_unref);
    panel->parts.entry =
        rgs_inline_entry_new(editor, (RgsInlineEntryOwner){"property-entry", GTK_OVERLAY(overlay), body,
                                                           accept_text, NULL, &panel->parts});
    rgs_editor_follow(editor, box,
                      RGS_CHANGED_CONTENT | RGS_CHANGED_POSE | RGS_CHANGED_SELECTION | RGS_CHANGED_TOGGLES,
                      update, panel);
    return box;
}
