// What the parts of the library panel share.
#pragma once

#include "editor/editor.h"
#include "tools/applying.h"
#include "tools/shelf.h"

// A tile of the grid, in pixels.
enum {
    RGS_TILE_WIDTH = 112,
    RGS_TILE_HEIGHT = 126,
    RGS_BLEND_PIXELS = 200 // A drag on a tile this far to the right is 100%.
};

typedef struct RgsLibraryPanel {
    RgsEditor *editor;
    RgsShelf *shelf;
    GtkWidget *widget;
    GtkWidget *search;
    GtkWidget *place; // Names the root.
    GtkWidget *folders;
    GtkWidget *grid;
    GtkWidget *details;
    RgsApplyOptions options;
    RgsApplying *applying; // While a drag goes on.
    char *applied_name;
    int percent;
    GPtrArray *monitors;
    guint timer;
    gint64 listed_at;
} RgsLibraryPanel;

// Reads the disk again, and then shows it; or only shows the shelf as it stands.
void rgs_library_panel_refresh(RgsLibraryPanel *panel);
void rgs_library_panel_show(RgsLibraryPanel *panel);

// Refreshes, and brings that item into view as the chosen one.
void rgs_library_panel_reveal(RgsLibraryPanel *panel, const char *item);

// Blends the chosen item in; ending applies it.
void rgs_library_blend_begin(RgsLibraryPanel *panel);
void rgs_library_blend_to(RgsLibraryPanel *panel, int percent);
void rgs_library_blend_end(RgsLibraryPanel *panel);
void rgs_library_blend_cancel(RgsLibraryPanel *panel);
void rgs_library_apply(RgsLibraryPanel *panel);

GtkWidget *rgs_library_folders_new(RgsLibraryPanel *panel);
void rgs_library_folders_show(const RgsLibraryPanel *panel);

GtkWidget *rgs_library_grid_new(RgsLibraryPanel *panel);
void rgs_library_grid_show(const RgsLibraryPanel *panel);
void rgs_library_grid_scroll_to_chosen(const RgsLibraryPanel *panel);

// With its top left corner at the origin.
void rgs_library_tile_draw(const RgsLibraryPanel *panel, cairo_t *cairo, const RgsEntry *entry,
                           bool is_chosen);

GtkWidget *rgs_library_details_new(RgsLibraryPanel *panel);
void rgs_library_details_show(const RgsLibraryPanel *panel);
void rgs_library_details_show_blend(const RgsLibraryPanel *panel);

// Menus of the chosen item, and of the open folder, at a point of `widget`.
void rgs_library_menus_install(RgsLibraryPanel *panel);
void rgs_library_item_menu_show(RgsLibraryPanel *panel, GtkWidget *widget, double x, double y);
void rgs_library_folder_menu_show(RgsLibraryPanel *panel, GtkWidget *widget, double x, double y);
// Takes the panel.
void rgs_library_delete_chosen(void *data);

typedef enum RgsLibraryQuestion {
    RGS_ASK_STORE_POSE,
    RGS_ASK_STORE_CLIP,
    RGS_ASK_NEW_FOLDER,
    RGS_ASK_MOVE, // Or rename.
} RgsLibraryQuestion;

// A dialog that asks for a name and a folder. `subject` is what is moved: an entry's file, or a folder and a
// slash.
void rgs_library_ask(RgsLibraryPanel *panel, RgsLibraryQuestion question, const char *subject);
