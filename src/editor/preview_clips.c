#include "editor/preview_panel.h"

#include "document/names.h"
#include "editor/widgets.h"

typedef struct Row {
    RgsPreview *preview;
    uint32_t index;
    GtkWidget *box;
    GtkWidget *name;
    GtkWidget *weight;
    GtkWidget *mirror;
} Row;

typedef struct Rows {
    Row rows[RGS_MOST_PREVIEW_CLIPS];
    GtkWidget *advice;
} Rows;

static void fade_to(const Row *row)
{
    rgs_preview_fade_to(row->preview, row->index);
}

static void set_weight(void *data, float weight)
{
    const Row *row = data;
    rgs_preview_set_weight(row->preview, row->index, weight);
}

static void mirror(const Row *row)
{
    rgs_preview_set_mirrored(row->preview, row->index, !row->preview->clips[row->index].is_mirrored);
}

static void remove_clip(const Row *row)
{
    rgs_preview_remove(row->preview, row->index);
}

static void make_row(Row *row)
{
    static const char *const parts[] = {"fade", "weight", "mirror", "remove"};
    char names[G_N_ELEMENTS(parts)][24];
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        g_snprintf(names[i], sizeof names[i], "preview-%s-%u", parts[i], row->index);
    GtkWidget *fade = rgs_preview_button_new(GTK_TYPE_BUTTON, names[0], NULL, NULL, G_CALLBACK(fade_to), row);
    row->name = rgs_label_new(NULL, "clip-name");
    g_object_set(row->name, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "single-line-mode", TRUE, "max-width-chars",
                 1, NULL);
    g_object_set(fade, "child", row->name, "hexpand", TRUE, NULL);
    row->weight = rgs_slider_new((RgsSlider){names[1], "Weight", 0, 1, 2, "", set_weight, row});
    g_object_set(row->weight, "hexpand", FALSE, "width-request", 100, NULL);
    row->mirror = rgs_preview_button_new(GTK_TYPE_TOGGLE_BUTTON, names[2], NULL, "Play it mirrored",
                                         G_CALLBACK(mirror), row);
    gtk_button_set_icon_name(GTK_BUTTON(row->mirror), "object-flip-horizontal-symbolic");
    GtkWidget *remove = rgs_preview_button_new(GTK_TYPE_BUTTON, names[3], NULL, "Take it out of the preview",
                                               G_CALLBACK(remove_clip), row);
    gtk_button_set_icon_name(GTK_BUTTON(remove), "window-close-symbolic");
    row->box =
        rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "preview-clip", fade, row->weight, row->mirror, remove, NULL);
}

static void show_clip(const Row *row)
{
    const RgsPreviewClip *clip = &row->preview->clips[row->index];
    g_autofree char *name = rgs_names_label(row->preview->session->document, clip->clip);
    g_autofree char *tooltip = g_strconcat("Fade to ", name, NULL);
    gtk_label_set_text(GTK_LABEL(row->name), name);
    gtk_widget_set_tooltip_text(gtk_widget_get_parent(row->name), tooltip);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(row->mirror), clip->is_mirrored);
}

static void update(void *data, RgsChange changes)
{
    const Rows *rows = data;
    const RgsPreview *preview = rows->rows[0].preview;
    for (uint32_t i = 0; i < RGS_MOST_PREVIEW_CLIPS; i++) {
        gtk_widget_set_visible(rows->rows[i].box, i < preview->clip_count);
        rgs_slider_show(rows->rows[i].weight, rgs_preview_weight(preview, i));
        if (i < preview->clip_count && changes & RGS_CHANGED_PLAYER)
            show_clip(&rows->rows[i]);
    }
    gtk_widget_set_visible(rows->advice, preview->clip_count < 2);
}

GtkWidget *rgs_preview_clips_new(RgsEditor *editor)
{
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "preview-clips", NULL);
    Rows *rows = rgs_widget_new_state(box, sizeof *rows);
    for (uint32_t i = 0; i < RGS_MOST_PREVIEW_CLIPS; i++) {
        rows->rows[i] = (Row){rgs_stage_preview(editor->stage), .index = i};
        make_row(&rows->rows[i]);
        gtk_box_append(GTK_BOX(box), rows->rows[i].box);
    }
    rows->advice = rgs_paragraph_new("Add clips to blend them. Click a name to fade to it.", "hint", 1);
    gtk_widget_set_name(rows->advice, "preview-advice");
    gtk_box_append(GTK_BOX(box), rows->advice);
    rgs_editor_follow(editor, box, RGS_CHANGED_PLAYER | RGS_CHANGED_PLAYED, update, rows);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", box, "vexpand", TRUE, "hscrollbar-policy",
                        GTK_POLICY_NEVER, "overlay-scrolling", FALSE, NULL);
}
