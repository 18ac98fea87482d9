#include "editor/tag_menu.h"

#include "editor/keyboard.h"
#include "editor/widgets.h"
#include "rig/query.h"
#include "tools/tagging.h"

enum {
    COLUMNS = 3,
    MOST_TAGS = 300,
    TALLEST = 420
};

typedef struct TagMenu {
    RgsSession *session;
    GtkPopover *popover;
    GtkScrolledWindow *scroller;
    void (*choose)(void *data, const char *tag);
    void *data;
} TagMenu;

static void pick(GtkButton *button, const TagMenu *menu)
{
    const char *tag = g_intern_string(gtk_label_get_text(GTK_LABEL(gtk_button_get_child(button))));
    gtk_popover_popdown(menu->popover);
    menu->choose(menu->data, tag);
}

static void fill(G_GNUC_UNUSED GtkMenuButton *button, void *data)
{
    TagMenu *menu = data;
    g_autoptr(GPtrArray) tags = rgs_query_vocabulary(rgs_tagging_tags(menu->session));
    const int count = (int)MIN(tags->len, MOST_TAGS);
    const int rows = (count + COLUMNS - 1) / COLUMNS;
    GtkWidget *grid = gtk_grid_new();
    for (int i = 0; i < count; i++) {
        GtkWidget *label = rgs_label_new(tags->pdata[i], NULL);
        GtkWidget *item = g_object_new(GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, NULL);
        g_signal_connect(item, "clicked", G_CALLBACK(pick), menu);
        gtk_grid_attach(GTK_GRID(grid), item, i / rows, i % rows, 1, 1);
    }
    gtk_scrolled_window_set_child(menu->scroller, grid);
}

GtkWidget *rgs_tag_menu_new(RgsSession *session, const char *name, const char *tip,
                            void (*choose)(void *data, const char *tag), void *data)
{
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                       "propagate-natural-height", TRUE, "max-content-height", TALLEST, NULL);
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "name", "tag-menu", "child", scroller, "has-arrow",
                                      FALSE, "halign", GTK_ALIGN_END, NULL);
    rgs_keyboard_go_home_after(popover);
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "name", name, "popover", popover, "tooltip-text",
                                     tip, "direction", GTK_ARROW_UP, "focus-on-click", FALSE, NULL);
    TagMenu *menu = rgs_widget_new_state(button, sizeof *menu);
    *menu = (TagMenu){session, GTK_POPOVER(popover), GTK_SCROLLED_WINDOW(scroller), choose, data};
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill, menu, NULL);
    return button;
}
