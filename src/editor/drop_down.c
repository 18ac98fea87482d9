#include "editor/drop_down.h"

enum {
    LEAST_TO_SEARCH = 12
};

// GtkDropDown has no calls for its parts.
static void *find_part(GtkWidget *widget, GType type)
{
    if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type))
        return widget;
    void *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_part(child, type);
    return found;
}

static GtkSingleSelection *matches_in(GtkWidget *popup)
{
    return GTK_SINGLE_SELECTION(gtk_list_view_get_model(find_part(popup, GTK_TYPE_LIST_VIEW)));
}

static GtkStringFilter *filter_in(GtkWidget *popup)
{
    GListModel *model = gtk_single_selection_get_model(matches_in(popup));
    return GTK_STRING_FILTER(gtk_filter_list_model_get_filter(GTK_FILTER_LIST_MODEL(model)));
}

static void choose_first_match(GtkEditable *search, GtkWidget *popup)
{
    // GTK filters only after a pause in the typing.
    gtk_string_filter_set_search(filter_in(popup), gtk_editable_get_text(search));
    if (!*gtk_editable_get_text(search) || g_list_model_get_n_items(G_LIST_MODEL(matches_in(popup))) == 0)
        return;
    gtk_single_selection_set_selected(matches_in(popup), 0);
    gtk_widget_activate_action(find_part(popup, GTK_TYPE_LIST_VIEW), "list.activate-item", "u", 0U);
}

// The first time that a list opens, GTK 4.8 may give the keyboard to a row, where typing does nothing.
static void focus_search(GtkWidget *popup, GtkDropDown *list)
{
    GtkSearchEntry *search = find_part(popup, GTK_TYPE_SEARCH_ENTRY);
    const gboolean is_shown = gtk_drop_down_get_enable_search(list);
    gtk_search_entry_set_key_capture_widget(search, is_shown ? popup : NULL);
    if (is_shown)
        gtk_widget_grab_focus(GTK_WIDGET(search));
}

static void offer_search(GtkDropDown *list)
{
    gtk_drop_down_set_enable_search(list, g_list_model_get_n_items(gtk_drop_down_get_model(list)) >=
                                              LEAST_TO_SEARCH);
}

GtkWidget *rgs_drop_down_popup(GtkWidget *list)
{
    return find_part(list, GTK_TYPE_POPOVER);
}

GtkWidget *rgs_drop_down_new(GtkStringList *labels)
{
    GtkWidget *list = gtk_drop_down_new(G_LIST_MODEL(labels),
                                        gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));
    GtkWidget *popup = rgs_drop_down_popup(list);
    gtk_string_filter_set_match_mode(filter_in(popup), GTK_STRING_FILTER_MATCH_MODE_SUBSTRING);
    g_signal_connect(popup, "map", G_CALLBACK(focus_search), list);
    g_signal_connect(find_part(popup, GTK_TYPE_SEARCH_ENTRY), "activate", G_CALLBACK(choose_first_match),
                     popup);
    g_signal_connect_object(labels, "items-changed", G_CALLBACK(offer_search), list, G_CONNECT_SWAPPED);
    offer_search(GTK_DROP_DOWN(list));
    return list;
}
