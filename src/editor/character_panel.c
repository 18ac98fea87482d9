// A row for each character, with its clip and its start in the open shot. The buttons act on the one in hand.
#include "document/names.h"
#include "document/namespace.h"
#include "editor/character_actions.h"
#include "editor/inline_entry.h"
#include "editor/panels.h"
#include "editor/widgets.h"
#include "tools/casting.h"
#include "tools/selection.h"

enum {
    LEAST_TO_SEARCH = 12 // Clips.
};

typedef struct Panel {
    RgsEditor *editor;
    GtkWidget *widget;
    GtkWidget *overlay;
    GtkWidget *list;
    GtkWidget *advice;
    GtkWidget *needing_one; // Buttons.
    GtkWidget *home;
    RgsInlineEntry *entry;
    RgsCast *cast;     // NULL while the panel is hidden.
    const char *typed; // Interned: the character whose name or start is being typed.
    bool types_name;
    bool is_updating;
} Panel;

typedef struct Row {
    Panel *panel;
    const char *character; // Interned.
    GtkWidget *box;
    GtkWidget *name;
    GtkWidget *clips;
    GtkWidget *start;
    GArray *ids; // RgsId: the clip of each choice.
} Row;

static Row *row_of(GtkWidget *box)
{
    return g_object_get_data(G_OBJECT(box), "row");
}

static void open_entry(const Row *row, GtkWidget *label)
{
    Panel *panel = row->panel;
    GdkRectangle place = rgs_widget_place(row->box, panel->overlay);
    panel->typed = row->character;
    panel->types_name = label == row->name;
    if (!panel->types_name) {
        place.x = rgs_widget_place(label, panel->overlay).x;
        place.width = gtk_widget_get_width(panel->overlay) - place.x;
    }
    rgs_inline_entry_open(panel->entry, place, gtk_label_get_text(GTK_LABEL(label)));
}

static bool accept(void *data, G_GNUC_UNUSED RgsGesture gesture, const char *text, GError **error)
{
    const Panel *panel = data;
    return (panel->types_name ? rgs_casting_rename : rgs_casting_set_start)(panel->editor->session,
                                                                            panel->typed, text, error);
}

static void click_name(const Row *row, int presses)
{
    const RgsActor *actor = rgs_cast_find(row->panel->cast, row->character, NULL);
    if (presses == 2)
        open_entry(row, row->name);
    else if (actor)
        rgs_selection_change(row->panel->editor->session,
                             actor->holder ? &actor->holder : (const RgsId *)actor->roots->data, 1,
                             RGS_SELECT_REPLACE);
}

static void click_start(const Row *row)
{
    open_entry(row, row->start);
}

static gboolean roll_start(const Row *row, G_GNUC_UNUSED double across, double down)
{
    if (down != 0)
        rgs_casting_set_start(row->panel->editor->session, row->character, down < 0 ? "+=1" : "-=1", NULL);
    return GDK_EVENT_STOP;
}

static void choose_clip(const Row *row)
{
    const guint chosen = gtk_drop_down_get_selected(GTK_DROP_DOWN(row->clips));
    if (row->panel->is_updating || chosen >= row->ids->len)
        return;
    rgs_casting_play(row->panel->editor->session, row->character, rgs_ids_at(row->ids, chosen));
}

// With the keyboard, the list would keep Space from the window.
static void leave_list(GtkWidget *popup, const Row *row)
{
    if (gtk_widget_get_root(popup))
        gtk_widget_grab_focus(row->panel->home);
}

static void set_up_choice(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                    "max-width-chars", 40, NULL);
    gtk_list_item_set_child(item, label);
    gtk_expression_bind(
        gtk_property_expression_new(GTK_TYPE_STRING_OBJECT,
                                    gtk_property_expression_new(GTK_TYPE_LIST_ITEM, NULL, "item"), "string"),
        label, "label", item);
}

static GtkWidget *new_clip_list(Row *row)
{
    GtkWidget *list = gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)),
                                        gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));
    g_autoptr(GtkListItemFactory) whole = g_object_ref(gtk_drop_down_get_factory(GTK_DROP_DOWN(list)));
    g_autoptr(GtkListItemFactory) shortened = gtk_signal_list_item_factory_new();
    g_signal_connect(shortened, "setup", G_CALLBACK(set_up_choice), NULL);
    g_object_set(list, "factory", shortened, "list-factory", whole, "tooltip-text",
                 "The clip that it plays in the shot", NULL);
    g_signal_connect_swapped(list, "notify::selected", G_CALLBACK(choose_clip), row);
    g_signal_connect(gtk_widget_get_last_child(list), "closed", G_CALLBACK(leave_list), row);
    return list;
}

static void on_click(GtkWidget *widget, GCallback clicked, Row *row)
{
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "released", clicked, row);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));
}

static GtkWidget *add_row(Panel *panel)
{
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "character-row", NULL);
    Row *row = rgs_widget_new_state(box, sizeof *row);
    *row = (Row){panel,
                 NULL,
                 box,
                 rgs_label_new(NULL, NULL),
                 new_clip_list(row),
                 rgs_label_new(NULL, "time-field"),
                 rgs_ids_new()};
    g_object_set_data(G_OBJECT(box), "row", row);
    g_object_set_data_full(G_OBJECT(box), "ids", row->ids, (GDestroyNotify)g_array_unref);
    g_object_set(row->name, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "single-line-mode", TRUE, "width-chars", 11,
                 "max-width-chars", 11, NULL);
    g_object_set(row->start, "tooltip-text", "The frame at which its clip starts", "width-chars", 4, "valign",
                 GTK_ALIGN_CENTER, NULL);
    gtk_widget_set_hexpand(row->clips, TRUE);
    gtk_widget_set_cursor_from_name(row->start, "text");
    on_click(row->name, G_CALLBACK(click_name), row);
    on_click(row->start, G_CALLBACK(click_start), row);
    GtkEventController *wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL |
                                                                GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);
    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(roll_start), row);
    gtk_widget_add_controller(row->start, wheel);
    gtk_box_append(GTK_BOX(box), row->name);
    gtk_box_append(GTK_BOX(box), row->clips);
    gtk_box_append(GTK_BOX(box), row->start);
    gtk_box_append(GTK_BOX(panel->list), box);
    return box;
}

// Only choices that differ are replaced, since one may have just been clicked.
static void offer_clips(const Row *row, const RgsDocument *document, const RgsActor *actor)
{
    g_autoptr(GArray) clips =
        g_array_prepend_vals(rgs_cast_clips(row->panel->cast, document, actor), &(RgsId){RGS_NONE}, 1);
    GtkStringList *labels = GTK_STRING_LIST(gtk_drop_down_get_model(GTK_DROP_DOWN(row->clips)));
    for (uint32_t i = 0; i < clips->len; i++) {
        g_autofree char *label =
            i > 0 ? rgs_names_label(document, rgs_ids_at(clips, i)) : g_strdup("No clip");
        g_autofree char *bare = rgs_namespace_move(label, actor->name, NULL);
        const char *old = gtk_string_list_get_string(labels, i);
        if (g_strcmp0(old, bare) != 0)
            gtk_string_list_splice(labels, i, old != NULL, (const char *[]){bare, NULL});
    }
    gtk_string_list_splice(labels, clips->len, g_list_model_get_n_items(G_LIST_MODEL(labels)) - clips->len,
                           NULL);
    gtk_drop_down_set_enable_search(GTK_DROP_DOWN(row->clips), clips->len >= LEAST_TO_SEARCH);
    g_array_append_vals(g_array_set_size(row->ids, 0), clips->data, clips->len);
}

static void name_widget(GtkWidget *widget, const char *part, const char *character)
{
    g_autofree char *name = g_strconcat("character-", part, "-", character, NULL);
    gtk_widget_set_name(widget, name);
}

static void show_actor(Row *row, const RgsSession *session, const RgsActor *actor)
{
    row->character = g_intern_string(actor->name);
    const char *source = actor->holder ? rgs_node_get(session->document, actor->holder)->loaded.source : NULL;
    g_autofree char *path = source ? g_filename_display_name(source) : g_strdup("this file");
    g_autofree char *tooltip = g_strconcat(actor->name, ", from ", path, NULL);
    g_object_set(row->name, "label", actor->name, "tooltip-text", tooltip, NULL);
    name_widget(row->name, "name", actor->name);
    name_widget(row->clips, "clip", actor->name);
    name_widget(row->start, "start", actor->name);
    offer_clips(row, session->document, actor);
    float start = 0;
    const RgsId clip = rgs_casting_clip(session, row->panel->cast, actor, &start);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(row->clips), (guint)MAX(rgs_ids_find(row->ids, clip), 0));
    g_autofree char *frame = g_strdup_printf("%d", rgs_frames_nearest(&session->frames, start));
    g_object_set(row->start, "label", clip ? frame : "", "sensitive", clip != RGS_NONE, NULL);
}

static void show_cast(Panel *panel)
{
    const RgsSession *session = panel->editor->session;
    rgs_cast_free(panel->cast);
    panel->cast = rgs_cast_new(session->document);
    panel->is_updating = true;
    GtkWidget *box = gtk_widget_get_first_child(panel->list);
    for (uint32_t i = 0; i < panel->cast->actors->len; i++, box = gtk_widget_get_next_sibling(box)) {
        box = box ? box : add_row(panel);
        show_actor(row_of(box), session, panel->cast->actors->pdata[i]);
    }
    for (GtkWidget *next; box; box = next) {
        next = gtk_widget_get_next_sibling(box);
        gtk_box_remove(GTK_BOX(panel->list), box);
    }
    panel->is_updating = false;
    const RgsClip *clip = rgs_clip_get(session->document, session->clip);
    gtk_label_set_text(GTK_LABEL(panel->advice), panel->cast->actors->len == 0 ? "Load a character to start."
                                                 : clip && clip->shot
                                                     ? "Keys that you set go to the character's clip."
                                                     : "Choose clips to play them together in a new shot.");
}

static void update(void *data, RgsChange changes)
{
    Panel *panel = data;
    if (!gtk_widget_get_mapped(panel->widget))
        return;
    if (changes & (RGS_CHANGED_DOCUMENT | RGS_CHANGED_CONTENT | RGS_CHANGED_CLIP))
        show_cast(panel);
    const RgsActor *actor = rgs_casting_in_hand(panel->editor->session, panel->cast);
    GtkWidget *box = gtk_widget_get_first_child(panel->list);
    for (uint32_t i = 0; box; i++, box = gtk_widget_get_next_sibling(box))
        (panel->cast->actors->pdata[i] == actor ? gtk_widget_add_css_class
                                                : gtk_widget_remove_css_class)(box, "in-hand");
    gtk_widget_set_sensitive(panel->needing_one, actor != NULL);
}

static void appear(Panel *panel)
{
    update(panel, RGS_CHANGED_CONTENT);
}

static void disappear(Panel *panel)
{
    g_clear_pointer(&panel->cast, rgs_cast_free);
}

static void start_renaming(const Panel *panel)
{
    for (GtkWidget *box = gtk_widget_get_first_child(panel->list); box;
         box = gtk_widget_get_next_sibling(box)) {
        if (gtk_widget_has_css_class(box, "in-hand"))
            open_entry(row_of(box), row_of(box)->name);
    }
}

static GtkWidget *new_buttons(Panel *panel)
{
    RgsEditor *editor = panel->editor;
    panel->needing_one = rgs_box_new(
        GTK_ORIENTATION_HORIZONTAL, "character-changes",
        rgs_button_new("character-rename", "Rename", "Rename the character (double-click)",
                       G_CALLBACK(start_renaming), panel),
        rgs_button_new("character-reload", "Reload",
                       "Take its model from its source again, keeping its animation",
                       G_CALLBACK(rgs_action_reload_character), editor),
        rgs_button_new("character-remove", "Remove", "Take it and its clips out of the scene",
                       G_CALLBACK(rgs_action_remove_character), editor),
        rgs_button_new("character-export", "Export", "Write it alone, as a clean file for an engine",
                       G_CALLBACK(rgs_action_export_character), editor),
        NULL);
    return rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "character-buttons",
                       rgs_button_new("character-load", "Load", "Load a character into the scene (Ctrl+I)",
                                      G_CALLBACK(rgs_action_load_character), editor),
                       panel->needing_one, NULL);
}

GtkWidget *rgs_character_panel_new(RgsEditor *editor)
{
    GtkWidget *widget = rgs_box_new(GTK_ORIENTATION_VERTICAL, "characters", NULL);
    Panel *panel = rgs_widget_new_state(widget, sizeof *panel);
    *panel = (Panel){editor, widget, .list = rgs_box_new(GTK_ORIENTATION_VERTICAL, "character-list", NULL),
                     rgs_paragraph_new(NULL, "hint", 1)};
    GtkWidget *content =
        rgs_box_new(GTK_ORIENTATION_VERTICAL, "character-content", panel->list, panel->advice, NULL);
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", content, "vexpand", TRUE,
                                       "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
    panel->overlay = g_object_new(GTK_TYPE_OVERLAY, "child", scroller, NULL);
    panel->home = new_buttons(panel);
    gtk_widget_set_focusable(panel->home, TRUE);
    panel->entry =
        rgs_inline_entry_new(editor, (RgsInlineEntryOwner){"character-entry", GTK_OVERLAY(panel->overlay),
                                                           panel->home, accept, NULL, panel});
    gtk_box_append(GTK_BOX(widget), panel->overlay);
    gtk_box_append(GTK_BOX(widget), panel->home);
    g_signal_connect_swapped(widget, "map", G_CALLBACK(appear), panel);
    g_signal_connect_swapped(widget, "unmap", G_CALLBACK(disappear), panel);
    rgs_editor_follow(editor, widget,
                      RGS_CHANGED_DOCUMENT | RGS_CHANGED_CONTENT | RGS_CHANGED_CLIP | RGS_CHANGED_SELECTION,
                      update, panel);
    return widget;
}
