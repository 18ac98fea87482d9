// A review's mapping.
#include "editor/merge_parts.h"

#include "editor/drop_down.h"
#include "editor/widgets.h"

#define UNMATCHED "(unmatched)"

typedef struct Panel {
    RgsReview *review;
    const RgsSkeleton *listed; // Whose joints the rows are.
    bool is_updating;
    GtkWidget *summary;
    GtkListBox *rows;
    GtkWidget *prompt;
    GtkDropDown *targets;
    GtkWidget *unmatched;
} Panel;

static void choose_row(Panel *panel, GtkListBoxRow *row)
{
    if (panel->is_updating || !row)
        return;
    const GArray *joints = rgs_skeleton_joints(panel->listed);
    rgs_review_choose(panel->review, rgs_ids_at(joints, (uint32_t)gtk_list_box_row_get_index(row)));
}

// A search filters the list, so the item tells which it is, and its position does not.
static void choose_target(Panel *panel)
{
    GObject *item = gtk_drop_down_get_selected_item(panel->targets);
    if (!panel->is_updating && item)
        rgs_review_pair(panel->review, GPOINTER_TO_UINT(g_object_get_data(item, "joint")));
}

static GtkWidget *new_name(const char *text)
{
    GtkWidget *label = rgs_label_new(text, NULL);
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, "hexpand", TRUE, NULL);
    return label;
}

static void list_joints(Panel *panel, const RgsSkeleton *skeleton)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(panel->rows, 0));)
        gtk_list_box_remove(panel->rows, GTK_WIDGET(row));
    const GArray *joints = rgs_skeleton_joints(skeleton);
    for (uint32_t i = 0; i < joints->len; i++)
        gtk_list_box_append(panel->rows,
                            rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "merge-pair",
                                        new_name(rgs_skeleton_name(skeleton, rgs_ids_at(joints, i))),
                                        rgs_label_new("→", "hint"), new_name(""), NULL));
    panel->listed = skeleton;
}

static void show_pairs(const Panel *panel, const RgsMapping *mapping)
{
    const GArray *joints = rgs_skeleton_joints(panel->listed);
    for (uint32_t i = 0; i < joints->len; i++) {
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(panel->rows, (int)i);
        GtkWidget *label = gtk_widget_get_last_child(gtk_list_box_row_get_child(row));
        const RgsId target = rgs_mapping_target_of(mapping, rgs_ids_at(joints, i));
        gtk_label_set_text(GTK_LABEL(label),
                           target ? rgs_skeleton_name(panel->review->merging->target, target) : UNMATCHED);
        rgs_widget_set_style(label, "dim-label", !target);
    }
    gtk_list_box_select_row(
        panel->rows, gtk_list_box_get_row_at_index(panel->rows, rgs_ids_find(joints, panel->review->chosen)));
}

static void show_chosen(const Panel *panel, const RgsMapping *mapping)
{
    const RgsId chosen = panel->review->chosen;
    g_autofree char *prompt = chosen ? g_strconcat(rgs_skeleton_name(panel->listed, chosen), " moves", NULL)
                                     : g_strdup("Click a joint to correct it");
    gtk_label_set_text(GTK_LABEL(panel->prompt), prompt);
    gtk_widget_set_child_visible(GTK_WIDGET(panel->targets), chosen != RGS_NONE);
    const GArray *joints = rgs_skeleton_joints(panel->review->merging->target);
    gtk_drop_down_set_selected(
        panel->targets,
        chosen ? (guint)(1 + rgs_ids_find(joints, rgs_mapping_target_of(mapping, chosen))) : 0);
}

static void show_counts(const Panel *panel, const RgsMapping *mapping)
{
    g_autoptr(GArray) pairs = rgs_mapping_pairs(mapping);
    g_autofree char *summary =
        g_strdup_printf(rgs_mapping_is_binding(mapping) ? "The same skeleton: %u joints bind by name"
                                                        : "Another skeleton: %u joints are retargeted",
                        pairs->len);
    gtk_label_set_text(GTK_LABEL(panel->summary), summary);
    g_autoptr(GArray) left = rgs_mapping_unmatched_targets(mapping);
    g_autoptr(GString) text =
        g_string_new(left->len ? "Unmatched in the character:" : "Every joint of the character is matched.");
    for (uint32_t i = 0; i < left->len; i++)
        g_string_append_printf(text, "%s %s", i ? "," : "",
                               rgs_skeleton_name(panel->review->merging->target, rgs_ids_at(left, i)));
    gtk_label_set_text(GTK_LABEL(panel->unmatched), text->str);
}

static void update(void *data, G_GNUC_UNUSED RgsChange changes)
{
    Panel *panel = data;
    const RgsMergeSource *source = rgs_review_source(panel->review);
    panel->is_updating = true;
    if (panel->listed != source->skeleton)
        list_joints(panel, source->skeleton);
    show_pairs(panel, source->mapping);
    show_chosen(panel, source->mapping);
    show_counts(panel, source->mapping);
    panel->is_updating = false;
}

static GtkDropDown *new_targets(const RgsSkeleton *skeleton)
{
    GtkStringList *names = gtk_string_list_new((const char *const[]){UNMATCHED, NULL});
    const GArray *joints = rgs_skeleton_joints(skeleton);
    for (uint32_t i = 0; i < joints->len; i++) {
        gtk_string_list_append(names, rgs_skeleton_name(skeleton, rgs_ids_at(joints, i)));
        g_autoptr(GObject) item = g_list_model_get_item(G_LIST_MODEL(names), i + 1);
        g_object_set_data(item, "joint", GUINT_TO_POINTER(rgs_ids_at(joints, i)));
    }
    GtkWidget *list = rgs_drop_down_new(names);
    g_object_set(list, "name", "merge-target", "width-request", 150, NULL);
    return GTK_DROP_DOWN(list);
}

static GtkWidget *scrolled(GtkWidget *child, int height, bool expands)
{
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", child, "hscrollbar-policy", GTK_POLICY_NEVER,
                        "min-content-height", height, "vexpand", expands, NULL);
}

GtkWidget *rgs_merge_mapping_new(RgsEditor *editor, RgsReview *review)
{
    GtkWidget *rows = g_object_new(GTK_TYPE_LIST_BOX, "name", "merge-pairs", NULL);
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "merge-mapping", NULL);
    Panel *panel = rgs_widget_new_state(box, sizeof *panel);
    *panel = (Panel){review,
                     .summary = rgs_label_new("", "heading"),
                     .rows = GTK_LIST_BOX(rows),
                     .prompt = new_name(""),
                     .targets = new_targets(review->merging->target),
                     .unmatched = rgs_paragraph_new("", "hint", 40)};
    gtk_widget_set_name(panel->summary, "merge-summary");
    g_object_set(panel->unmatched, "name", "merge-unmatched", "valign", GTK_ALIGN_START, NULL);
    g_signal_connect_swapped(rows, "row-selected", G_CALLBACK(choose_row), panel);
    g_signal_connect_swapped(panel->targets, "notify::selected", G_CALLBACK(choose_target), panel);
    gtk_box_append(GTK_BOX(box), panel->summary);
    gtk_box_append(GTK_BOX(box), scrolled(rows, 200, true));
    gtk_box_append(GTK_BOX(box), rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "merge-correction", panel->prompt,
                                             panel->targets, NULL));
    gtk_box_append(GTK_BOX(box), scrolled(panel->unmatched, 64, false));
    rgs_editor_follow(editor, rows, RGS_CHANGED_REVIEW, update, panel);
    return box;
}
