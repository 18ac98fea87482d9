#include "editor/picker_tiles.h"

#include "editor/keyboard.h"
#include "editor/widgets.h"
#include "tools/placing.h"
#include "tools/portraits.h"
#include "tools/stock.h"

enum {
    PICTURE_SIDE = 64,
    MOST_COLUMNS = 8,
};

typedef struct Tiles {
    RgsEditor *editor;
    GtkWidget *view;
    GPtrArray *catalog;
    GtkStringList *shown; // Positions in the catalog.
    GPtrArray *bound;     // The tiles that stand for an offer now.
    // By ticket: a texture, or NULL once it is asked for. A ticket is a position, after those of all earlier
    // catalogs, so that a picture that comes late is not taken for another's.
    GHashTable *pictures;
    uint32_t first_ticket;
    RgsPortraits *portraits;
    guint idle;
} Tiles;

static Tiles *tiles_of(GtkWidget *widget)
{
    return rgs_widget_state(widget);
}

static void *ticket_of(void *tile)
{
    return g_object_get_data(tile, "ticket");
}

static const RgsOffer *offer_of(const Tiles *tiles, void *tile)
{
    return tiles->catalog->pdata[GPOINTER_TO_UINT(ticket_of(tile)) - tiles->first_ticket];
}

static void show_tile(void *tile, void *data)
{
    const Tiles *tiles = data;
    GtkImage *picture = GTK_IMAGE(gtk_widget_get_first_child(gtk_button_get_child(tile)));
    gtk_image_set_from_paintable(picture, g_hash_table_lookup(tiles->pictures, ticket_of(tile)));
    const bool is_current = rgs_placing_is_of(tiles->editor->stage, offer_of(tiles, tile));
    gtk_widget_set_css_classes(tile, (const char *[]){"tile", is_current ? "current" : NULL, NULL});
}

static void show_tiles(void *data, G_GNUC_UNUSED RgsChange changes)
{
    Tiles *tiles = data;
    g_ptr_array_foreach(tiles->bound, show_tile, tiles);
}

static void take_picture(void *data, uint32_t ticket, GBytes *pixels)
{
    Tiles *tiles = data;
    if (!pixels || ticket < tiles->first_ticket)
        return;
    g_hash_table_insert(tiles->pictures, GUINT_TO_POINTER(ticket),
                        gdk_memory_texture_new(RGS_PORTRAIT_SIDE, RGS_PORTRAIT_SIDE, GDK_MEMORY_R8G8B8A8,
                                               pixels, (gsize)RGS_PORTRAIT_SIDE * 4));
    show_tiles(tiles, 0);
}

// One file at a time, so that the window stays alive. One that cannot be read says so when it is clicked.
static gboolean ask_for_picture(void *data)
{
    Tiles *tiles = data;
    for (uint32_t i = 0;
         i < tiles->bound->len && gtk_widget_get_mapped(tiles->view) && !tiles->editor->session->busy; i++) {
        void *tile = tiles->bound->pdata[i];
        if (g_hash_table_contains(tiles->pictures, ticket_of(tile)))
            continue;
        g_hash_table_insert(tiles->pictures, ticket_of(tile), NULL);
        RgsDrawList *list = rgs_offer_draw(offer_of(tiles, tile), tiles->editor->session->document, NULL);
        if (list)
            rgs_portraits_ask(tiles->portraits, GPOINTER_TO_UINT(ticket_of(tile)), list);
        return G_SOURCE_CONTINUE;
    }
    tiles->idle = 0;
    return G_SOURCE_REMOVE;
}

static void start_asking(Tiles *tiles)
{
    if (!tiles->idle)
        tiles->idle = g_idle_add(ask_for_picture, tiles);
}

static void follow(void *data, RgsChange changes)
{
    show_tiles(data, changes);
    if (changes & RGS_CHANGED_BUSY && gtk_widget_get_mapped(((Tiles *)data)->view))
        start_asking(data);
}

static void choose(GtkWidget *tile, const Tiles *tiles)
{
    RgsEditor *editor = tiles->editor;
    // Out of the search field, so that T turns the ghost.
    rgs_keyboard_go_home(tile);
    if (rgs_placing_is_of(editor->stage, offer_of(tiles, tile)))
        rgs_stage_escape(editor->stage);
    else
        rgs_placing_begin(editor->session, editor->stage, offer_of(tiles, tile));
}

static void set_up(Tiles *tiles, GtkListItem *item)
{
    GtkWidget *picture = g_object_new(GTK_TYPE_IMAGE, "pixel-size", PICTURE_SIDE, NULL);
    GtkWidget *title = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "wrap", TRUE,
                                    "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", 2, "max-width-chars", 8,
                                    "justify", GTK_JUSTIFY_CENTER, "valign", GTK_ALIGN_START, NULL);
    GtkWidget *tile = g_object_new(GTK_TYPE_BUTTON, "child",
                                   rgs_box_new(GTK_ORIENTATION_VERTICAL, NULL, picture, title, NULL), NULL);
    g_signal_connect(tile, "clicked", G_CALLBACK(choose), tiles);
    g_object_set(item, "child", tile, "activatable", FALSE, "selectable", FALSE, NULL);
}

static void bind_tile(Tiles *tiles, GtkListItem *item)
{
    GtkWidget *tile = gtk_list_item_get_child(item);
    const char *position = gtk_string_object_get_string(gtk_list_item_get_item(item));
    g_object_set_data(G_OBJECT(tile), "ticket",
                      GUINT_TO_POINTER(tiles->first_ticket + g_ascii_strtoull(position, NULL, 10)));
    const RgsOffer *offer = offer_of(tiles, tile);
    g_autofree char *name = g_strconcat("offer-", offer->title, NULL);
    g_autofree char *heading = g_strdup_printf("%s (%s)", offer->title, offer->category);
    g_autofree char *tooltip = g_strjoin("\n", heading, offer->type ? offer->type->help : NULL, NULL);
    g_object_set(tile, "name", name, "tooltip-text", tooltip, NULL);
    // A file's name then wraps between its words.
    g_autofree char *words = g_strdelimit(g_strdup(offer->title), "_-", ' ');
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(gtk_button_get_child(GTK_BUTTON(tile)))), words);
    g_ptr_array_add(tiles->bound, tile);
    show_tile(tile, tiles);
    start_asking(tiles);
}

static void unbind_tile(const Tiles *tiles, GtkListItem *item)
{
    g_ptr_array_remove(tiles->bound, gtk_list_item_get_child(item));
}

static void replace_shown(const Tiles *tiles, const char *const *positions)
{
    gtk_string_list_splice(tiles->shown, 0, g_list_model_get_n_items(G_LIST_MODEL(tiles->shown)), positions);
}

void rgs_picker_tiles_set_catalog(GtkWidget *widget, GPtrArray *catalog)
{
    Tiles *tiles = tiles_of(widget);
    replace_shown(tiles, NULL);
    tiles->first_ticket += tiles->catalog->len;
    g_hash_table_remove_all(tiles->pictures);
    g_ptr_array_unref(tiles->catalog);
    tiles->catalog = g_ptr_array_ref(catalog);
}

uint32_t rgs_picker_tiles_filter(GtkWidget *widget, const char *category, const char *search)
{
    const Tiles *tiles = tiles_of(widget);
    g_auto(GStrv) positions = g_new0(char *, tiles->catalog->len + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < tiles->catalog->len; i++) {
        if (rgs_stock_matches(tiles->catalog->pdata[i], category, search))
            positions[count++] = g_strdup_printf("%u", i);
    }
    replace_shown(tiles, (const char *const *)positions);
    return count;
}

static void free_tiles(void *data)
{
    Tiles *tiles = data;
    g_clear_handle_id(&tiles->idle, g_source_remove);
    rgs_portraits_free(tiles->portraits);
    g_hash_table_unref(tiles->pictures);
    g_ptr_array_unref(tiles->bound);
    g_ptr_array_unref(tiles->catalog);
    g_free(tiles);
}

static void drop_picture(void *picture)
{
    g_clear_object(&picture);
}

GtkWidget *rgs_picker_tiles_new(RgsEditor *editor)
{
    Tiles *tiles = g_new(Tiles, 1);
    *tiles = (Tiles){editor,
                     .catalog = g_ptr_array_new(),
                     gtk_string_list_new(NULL),
                     g_ptr_array_new(),
                     g_hash_table_new_full(NULL, NULL, NULL, drop_picture),
                     .portraits = rgs_portraits_new(take_picture, tiles)};
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect_swapped(factory, "setup", G_CALLBACK(set_up), tiles);
    g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_tile), tiles);
    g_signal_connect_swapped(factory, "unbind", G_CALLBACK(unbind_tile), tiles);
    tiles->view =
        gtk_grid_view_new(GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(tiles->shown))), factory);
    g_object_set(tiles->view, "min-columns", 2, "max-columns", MOST_COLUMNS, NULL);
    g_signal_connect_swapped(tiles->view, "map", G_CALLBACK(start_asking), tiles);
    GtkWidget *widget =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "name", "picker-tiles", "child", tiles->view, "vexpand", TRUE,
                     "hscrollbar-policy", GTK_POLICY_NEVER, "can-focus", FALSE, NULL);
    g_object_set_data_full(G_OBJECT(widget), "rgs-state", tiles, free_tiles);
    rgs_editor_follow(editor, widget, RGS_CHANGED_TOOL | RGS_CHANGED_TOGGLES | RGS_CHANGED_BUSY, follow,
                      tiles);
    return widget;
}
