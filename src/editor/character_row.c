// A character's row in the Cast tab: its name, and its clip and its start in the open shot.
#include "document/names.h"
#include "document/namespace.h"
#include "editor/character_parts.h"
#include "editor/drop_down.h"
#include "editor/widgets.h"
#include "tools/selection.h"

typedef struct Row {
    RgsCastPanel *panel;
    const char *character; // Interned.
    GtkWidget *box;
    GtkWidget *name;
    GtkWidget *clips;
    GtkWidget *start;
    GArray *ids; // RgsId: the clip of each choice.
} Row;

static Row *row_of(GtkWidget *box)
{
    return rgs_widget_state(box);
}

static void open_entry(const Row *row, GtkWidget *label)
{
    RgsCastPanel *panel = row->panel;
    GdkRectangle place = rgs_widget_place(row->box, panel->overlay);
    panel->typed = row->character;
    panel->types_name = label == row->name;
    if (!panel->types_name) {
        place.x = rgs_widget_place(label, panel->overlay).x;
        place.width = gtk_widget_get_width(panel->overlay) - place.x;
    }
    rgs_inline_entry_open(panel->entry, place, gtk_label_get_text(GTK_LABEL(label)));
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
    GtkWidget *list = rgs_drop_down_new(gtk_string_list_new(NULL));
    g_autoptr(GtkListItemFactory) whole = g_object_ref(gtk_drop_down_get_factory(GTK_DROP_DOWN(list)));
    g_autoptr(GtkListItemFactory) shortened = gtk_signal_list_item_factory_new();
    g_signal_connect(shortened, "setup", G_CALLBACK(set_up_choice), NULL);
    g_object_set(list, "factory", shortened, "list-factory", whole, "tooltip-text",
                 "The clip that it plays in the shot", NULL);
    g_signal_connect_swapped(list, "notify::selected", G_CALLBACK(choose_clip), row);
    g_signal_connect(rgs_drop_down_popup(list), "closed", G_CALLBACK(leave_list), row);
    return list;
}

static void on_click(GtkWidget *widget, GCallback clicked, Row *row)
{
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "released", clicked, row);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));
}

GtkWidget *rgs_character_row_add(RgsCastPanel *panel)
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

static void offer_clips(const Row *row, const RgsDocument *document, const RgsActor *actor)
{
    g_autoptr(GArray) clips =
        g_array_prepend_vals(rgs_cast_clips(row->panel->cast, document, actor), &(RgsId){RGS_NONE}, 1);
    GtkStringList *labels = GTK_STRING_LIST(gtk_drop_down_get_model(GTK_DROP_DOWN(row->clips)));
    for (uint32_t i = 0; i < clips->len; i++) {
        g_autofree char *label =
            i > 0 ? rgs_names_label(document, rgs_ids_at(clips, i)) : g_strdup("No clip");
        g_autofree char *bare = rgs_namespace_move(label, actor->name, NULL);
        rgs_strings_put(labels, i, bare);
    }
    rgs_strings_cut(labels, clips->len);
    g_array_append_vals(g_array_set_size(row->ids, 0), clips->data, clips->len);
}

static void name_widget(GtkWidget *widget, const char *part, const char *character)
{
    g_autofree char *name = g_strconcat("character-", part, "-", character, NULL);
    gtk_widget_set_name(widget, name);
}

void rgs_character_row_show(GtkWidget *box, const RgsActor *actor)
{
    Row *row = row_of(box);
    const RgsSession *session = row->panel->editor->session;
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

void rgs_character_row_rename(GtkWidget *box)
{
    open_entry(row_of(box), row_of(box)->name);
}
