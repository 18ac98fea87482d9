// The material panel: which material, what can be done with it, its slots and its factors.
#include "commands/material_target.h"
#include "document/names.h"
#include "editor/dialogs.h"
#include "editor/material_parts.h"
#include "editor/panels.h"
#include "editor/popup.h"
#include "editor/widgets.h"
#include "surface/assignment.h"
#include "tools/materials.h"

typedef struct Panel {
    RgsEditor *editor;
    RgsId material;
    bool follows; // The selection has changed since the material was chosen.
    GtkWidget *box;
    GtkWidget *chooser;
    GtkWidget *name;
    GtkWidget *add;
    GtkWidget *assign;
    GtkWidget *fill;
    GtkWidget *slots;
    GtkWidget *factors;
} Panel;

static void update(void *data, RgsChange changes)
{
    Panel *panel = data;
    const RgsSession *session = panel->editor->session;
    panel->material = changes & RGS_CHANGED_DOCUMENT ? RGS_NONE : panel->material;
    panel->follows |= (changes & RGS_CHANGED_SELECTION) != 0;
    if (!gtk_widget_get_mapped(panel->box))
        return;
    if (panel->follows || !rgs_material_get(session->document, panel->material))
        panel->material = rgs_materials_follow(session, panel->material);
    panel->follows = false;
    g_autofree char *name = panel->material ? rgs_names_label(session->document, panel->material) : NULL;
    if (g_strcmp0(gtk_label_get_text(GTK_LABEL(panel->name)), name) != 0)
        gtk_label_set_text(GTK_LABEL(panel->name), name ? name : "No materials");
    gtk_widget_set_sensitive(panel->chooser, name != NULL);
    gtk_widget_set_sensitive(panel->fill, name != NULL);
    gtk_widget_set_sensitive(panel->assign, name && session->selection->len > 0);
    gtk_widget_set_visible(panel->slots, name != NULL);
    rgs_material_slots_show(panel->slots, panel->material);
    rgs_material_factors_show(panel->factors, panel->material);
}

static void refresh(Panel *panel)
{
    update(panel, 0);
}

static RgsId id_in(GVariant *text)
{
    return (RgsId)g_ascii_strtoull(g_variant_get_string(text, NULL), NULL, 10);
}

static void append_material(const Panel *panel, GMenu *menu, const char *before, const char *action, RgsId id)
{
    g_autofree char *name = id ? rgs_names_label(panel->editor->session->document, id) : NULL;
    g_autofree char *label = g_strconcat(before, name, NULL);
    g_autofree char *target = g_strdup_printf("%u", id);
    rgs_popup_append(menu, label, action, target);
}

static void show_menu(const Panel *panel, GtkWidget *button, GMenu *menu)
{
    rgs_popup_show(panel->box, rgs_widget_place(button, panel->box), G_MENU_MODEL(menu));
}

static GArray *worn_by_selection(const RgsSession *session)
{
    g_autoptr(GArray) nodes = rgs_nodes_with_meshes(session->document, session->selection);
    return rgs_materials_of(session->document, nodes);
}

static void offer_materials(const Panel *panel)
{
    g_autoptr(GArray) all = rgs_materials_all(panel->editor->session->document);
    g_autoptr(GArray) worn = worn_by_selection(panel->editor->session);
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) selected = g_menu_new();
    g_autoptr(GMenu) others = g_menu_new();
    for (uint32_t i = 0; i < all->len; i++)
        append_material(panel, rgs_ids_find(worn, rgs_ids_at(all, i)) >= 0 ? selected : others, "",
                        "show.pick", rgs_ids_at(all, i));
    g_menu_append_section(menu, worn->len > 0 ? "On the selection" : NULL, G_MENU_MODEL(selected));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(others));
    show_menu(panel, panel->chooser, menu);
}

static void pick_shown(void *data, GVariant *id)
{
    Panel *panel = data;
    panel->material = id_in(id);
    refresh(panel);
}

static void offer_new(const Panel *panel)
{
    g_autoptr(GMenu) menu = g_menu_new();
    append_material(panel, menu, "Plain Material", "add.pick", RGS_NONE);
    if (panel->material)
        append_material(panel, menu, "Copy of ", "add.pick", panel->material);
    show_menu(panel, panel->add, menu);
}

static void pick_source(void *data, GVariant *id)
{
    Panel *panel = data;
    panel->material = rgs_materials_add(panel->editor->session, id_in(id));
    refresh(panel);
}

static void pick_replaced(void *data, GVariant *id)
{
    const Panel *panel = data;
    rgs_materials_assign(panel->editor->session, panel->material, id_in(id));
}

// A selection of several materials is asked about, since one click should not flatten a character.
static void assign(const Panel *panel)
{
    g_autoptr(GArray) worn = worn_by_selection(panel->editor->session);
    if (worn->len <= 1) {
        rgs_materials_assign(panel->editor->session, panel->material, RGS_NONE);
        return;
    }
    g_autoptr(GMenu) menu = g_menu_new();
    append_material(panel, menu, "To All Parts", "replace.pick", RGS_NONE);
    for (uint32_t i = 0; i < worn->len; i++) {
        if (rgs_ids_at(worn, i) != panel->material)
            append_material(panel, menu, "In Place of ", "replace.pick", rgs_ids_at(worn, i));
    }
    show_menu(panel, panel->assign, menu);
}

static void take_folder(void *data, const char *path)
{
    const Panel *panel = data;
    rgs_materials_fill(panel->editor->session, panel->material, path);
}

static void choose_folder(const Panel *panel)
{
    rgs_dialog_choose_for(panel->editor, RGS_FILES_TEXTURE_FOLDER, take_folder, (Panel *)panel);
}

static GtkWidget *new_button(Panel *panel, const char *name, const char *label, const char *tooltip,
                             void (*clicked)(const Panel *))
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "name", name, "label", label, "tooltip-text", tooltip,
                                     "can-focus", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(clicked), panel);
    return button;
}

static GtkWidget *new_heading(Panel *panel)
{
    panel->name = rgs_label_new(NULL, "heading");
    g_object_set(panel->name, "name", "material-name", "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                 "single-line-mode", TRUE, NULL);
    panel->chooser =
        new_button(panel, "material-chooser", "", "Choose the material to show", offer_materials);
    g_object_set(panel->chooser, "hexpand", TRUE, "child",
                 rgs_box_new(GTK_ORIENTATION_HORIZONTAL, NULL, panel->name, gtk_label_new(" ▾"), NULL), NULL);
    panel->add = new_button(panel, "material-new", "New", "Make a material, or copy this one", offer_new);
    panel->assign =
        new_button(panel, "material-assign", "Assign", "Give this material to the selected meshes", assign);
    panel->fill = new_button(panel, "material-fill", "Fill…", "Fill all slots from a folder of textures",
                             choose_folder);
    GtkWidget *heading = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "material-heading", panel->chooser,
                                     panel->add, panel->assign, panel->fill, NULL);
    gtk_widget_add_css_class(heading, "strip");
    return heading;
}

GtkWidget *rgs_material_panel_new(RgsEditor *editor)
{
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "material-panel", NULL);
    Panel *panel = rgs_widget_new_state(box, sizeof *panel);
    *panel = (Panel){editor, .box = box, .slots = rgs_material_slots_new(editor),
                     .factors = rgs_material_factors_new(editor)};
    gtk_box_append(GTK_BOX(box), new_heading(panel));
    GtkWidget *body =
        rgs_box_new(GTK_ORIENTATION_VERTICAL, "material-body", panel->slots, panel->factors, NULL);
    GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", body, "scroll-to-focus", FALSE, NULL);
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "name", "material-scroller", "child",
                                              viewport, "hscrollbar-policy", GTK_POLICY_NEVER,
                                              "overlay-scrolling", FALSE, "vexpand", TRUE, NULL));
    rgs_popup_add_pick(box, "show", pick_shown, panel);
    rgs_popup_add_pick(box, "add", pick_source, panel);
    rgs_popup_add_pick(box, "replace", pick_replaced, panel);
    g_signal_connect_data(box, "map", G_CALLBACK(refresh), panel, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    rgs_editor_follow(
        editor, box, RGS_CHANGED_DOCUMENT | RGS_CHANGED_CONTENT | RGS_CHANGED_SELECTION | RGS_CHANGED_PREVIEW,
        update, panel);
    return box;
}
