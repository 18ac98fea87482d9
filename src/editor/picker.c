// What can be placed, by category and by search; and adding kits and types to it.
#include "editor/panels.h"

#include "editor/actions.h"
#include "editor/keyboard.h"
#include "editor/picker_tiles.h"
#include "editor/popup.h"
#include "editor/widgets.h"
#include "tools/stock.h"

typedef struct Picker {
    RgsEditor *editor;
    GtkWidget *search;
    GtkWidget *categories;
    GtkWidget *tiles;
    GtkWidget *remark;
    GPtrArray *catalog;   // The tiles hold it. NULL while it is to be read again.
    const char *category; // Interned; NULL for all.
} Picker;

static void filter(Picker *picker)
{
    const uint32_t count = rgs_picker_tiles_filter(picker->tiles, picker->category,
                                                   gtk_editable_get_text(GTK_EDITABLE(picker->search)));
    gtk_widget_set_visible(picker->remark, count == 0);
    for (GtkWidget *cell = gtk_widget_get_first_child(picker->categories); cell;
         cell = gtk_widget_get_next_sibling(cell)) {
        GtkWidget *chip = gtk_widget_get_first_child(cell);
        const bool is_current = g_object_get_data(G_OBJECT(chip), "category") == picker->category;
        gtk_widget_set_css_classes(chip, (const char *[]){is_current ? "current" : NULL, NULL});
    }
}

static void choose_category(GtkWidget *chip, Picker *picker)
{
    picker->category = g_object_get_data(G_OBJECT(chip), "category");
    filter(picker);
}

// A search looks everywhere, or it would miss what the user has not found by category.
static void search(Picker *picker)
{
    picker->category = NULL;
    filter(picker);
}

static void stop_searching(const Picker *picker)
{
    gtk_editable_set_text(GTK_EDITABLE(picker->search), "");
    rgs_keyboard_go_home(picker->search);
}

static void add_category(Picker *picker, const char *category)
{
    g_autofree char *name = g_strconcat("category-", category ? category : "all", NULL);
    GtkWidget *title = g_object_new(GTK_TYPE_LABEL, "label", category ? category : "All", "ellipsize",
                                    PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 10, NULL);
    GtkWidget *chip =
        g_object_new(GTK_TYPE_BUTTON, "name", name, "child", title, "tooltip-text", category, NULL);
    g_object_set_data(G_OBJECT(chip), "category", (void *)category);
    g_signal_connect(chip, "clicked", G_CALLBACK(choose_category), picker);
    gtk_flow_box_append(GTK_FLOW_BOX(picker->categories), chip);
}

static void list_categories(Picker *picker)
{
    for (GtkWidget *cell; (cell = gtk_widget_get_first_child(picker->categories));)
        gtk_flow_box_remove(GTK_FLOW_BOX(picker->categories), cell);
    add_category(picker, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < picker->catalog->len; i++) {
        const char *category = g_intern_string(((const RgsOffer *)picker->catalog->pdata[i])->category);
        if (g_hash_table_add(seen, (void *)category))
            add_category(picker, category);
    }
    if (!g_hash_table_contains(seen, picker->category))
        picker->category = NULL;
}

static void update(void *data, RgsChange changes)
{
    Picker *picker = data;
    RgsSession *session = picker->editor->session;
    if (changes & (RGS_CHANGED_DOCUMENT | RGS_CHANGED_STOCK))
        picker->catalog = NULL;
    if (!session->toggles[RGS_TOGGLE_LEVEL])
        return;
    const uint32_t old_count = picker->catalog ? picker->catalog->len : 0;
    if (!picker->catalog) {
        g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GPtrArray) catalog = rgs_stock_read(picker->editor->settings, warnings);
        rgs_picker_tiles_set_catalog(picker->tiles, picker->catalog = catalog);
        rgs_session_add_warnings(session, warnings);
    }
    // What was just added comes last, and should be in sight.
    const RgsOffer *last = picker->catalog->pdata[picker->catalog->len - 1];
    if (changes == RGS_CHANGED_STOCK)
        picker->category = last->path ? g_intern_string(last->category) : NULL;
    rgs_catalog_add_level(picker->catalog, session->document);
    if (picker->catalog->len != old_count) {
        list_categories(picker);
        filter(picker);
    }
}

static void forget(void *data, GVariant *number)
{
    const RgsEditor *editor = data;
    g_auto(GStrv) paths = rgs_stock_paths(editor->settings);
    const guint64 index = g_ascii_strtoull(g_variant_get_string(number, NULL), NULL, 10);
    if (index < g_strv_length(paths))
        rgs_stock_forget(editor->session, editor->settings, paths[index]);
}

static void offer_stock(GtkWidget *button, const Picker *picker)
{
    g_autoptr(GMenu) menu = g_menu_new();
    rgs_popup_append_action(menu, "add-kit");
    rgs_popup_append_action(menu, "add-types");
    g_auto(GStrv) paths = rgs_stock_paths(picker->editor->settings);
    for (uint32_t i = 0; paths[i]; i++) {
        g_autofree char *name = g_filename_display_basename(paths[i]);
        g_autofree char *label = g_strconcat("Forget ", name, NULL);
        g_autofree char *number = g_strdup_printf("%u", i);
        rgs_popup_append(menu, label, "stock.pick", number);
    }
    GtkWidget *heading = gtk_widget_get_parent(button);
    rgs_popup_show(heading, rgs_widget_place(button, heading), G_MENU_MODEL(menu));
}

static GtkWidget *new_heading(Picker *picker)
{
    picker->search =
        g_object_new(GTK_TYPE_SEARCH_ENTRY, "name", "picker-search", "placeholder-text", "Search pieces",
                     "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, "width-chars", 6, NULL);
    g_signal_connect_swapped(picker->search, "changed", G_CALLBACK(search), picker);
    g_signal_connect_swapped(picker->search, "stop-search", G_CALLBACK(stop_searching), picker);
    GtkWidget *add = g_object_new(GTK_TYPE_BUTTON, "name", "picker-add", "label", "Add…", "can-focus", FALSE,
                                  "valign", GTK_ALIGN_CENTER, "tooltip-text",
                                  "Add a folder of glTF pieces, or a file of types", NULL);
    g_signal_connect(add, "clicked", G_CALLBACK(offer_stock), picker);
    GtkWidget *heading = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "picker-heading", picker->search, add, NULL);
    gtk_widget_add_css_class(heading, "strip");
    rgs_popup_add_pick(heading, "stock", forget, picker->editor);
    return heading;
}

GtkWidget *rgs_picker_new(RgsEditor *editor)
{
    enum {
        MOST_CATEGORY_PIXELS = 110
    };
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "picker", NULL);
    Picker *picker = rgs_widget_new_state(box, sizeof *picker);
    *picker = (Picker){editor, .tiles = rgs_picker_tiles_new(editor),
                       rgs_label_new("No piece matches the search.", "hint")};
    picker->categories =
        g_object_new(GTK_TYPE_FLOW_BOX, "name", "picker-categories", "selection-mode", GTK_SELECTION_NONE,
                     "homogeneous", TRUE, "min-children-per-line", 3, "valign", GTK_ALIGN_START, NULL);
    gtk_box_append(GTK_BOX(box), new_heading(picker));
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", picker->categories, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                                MOST_CATEGORY_PIXELS, "can-focus", FALSE, NULL));
    gtk_box_append(GTK_BOX(box), picker->remark);
    gtk_box_append(GTK_BOX(box), picker->tiles);
    rgs_editor_follow(editor, box,
                      RGS_CHANGED_DOCUMENT | RGS_CHANGED_CONTENT | RGS_CHANGED_STOCK | RGS_CHANGED_TOGGLES,
                      update, picker);
    return box;
}
