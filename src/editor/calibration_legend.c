// The overlay's legend: each mark with its share of what is in view. Its height is the same for every
// overlay, so that the findings below stay under the pointer.
#include "editor/calibration_parts.h"

#include "editor/widgets.h"

enum {
    ROWS = 4,
    SWATCH = 12
};

typedef struct Entry {
    GtkWidget *box;
    GtkWidget *swatch;
    GtkWidget *title;
    GtkWidget *share;
} Entry;

typedef struct Legend {
    const RgsCalibrator *calibrator;
    GtkWidget *caption;
    GtkWidget *columns[RGS_MOST_MARKS / ROWS];
    Entry entries[RGS_MOST_MARKS];
} Legend;

static void draw_swatch(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data)
{
    const RgsMark *mark = data;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const double scale =
                (rgs_mark_is_shaded(mark, (uint32_t)x, (uint32_t)y) ? RGS_PATTERN_SHADE : 1) / 255.0;
            cairo_set_source_rgb(cairo, mark->color[0] * scale, mark->color[1] * scale,
                                 mark->color[2] * scale);
            cairo_rectangle(cairo, x, y, 1, 1);
            cairo_fill(cairo);
        }
    }
}

static GtkWidget *new_swatch(const RgsMark *mark)
{
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SWATCH, "content-height", SWATCH,
                                   "valign", GTK_ALIGN_CENTER, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_swatch, (void *)mark, NULL);
    return area;
}

static const char *caption_for(const RgsCalibrator *calibrator)
{
    if (!calibrator->legend.overlay)
        return "Choose an overlay, then point at the model.";
    return calibrator->legend.overlay == RGS_OVERLAY_DENSITY ? "Texels to the metre, and their share in view"
                                                             : "Share of the surface in view";
}

static void update(void *data, RgsChange changes)
{
    const Legend *view = data;
    const RgsLegend *legend = &view->calibrator->legend;
    const RgsMarkCounts *counts = &view->calibrator->counts;
    gtk_label_set_text(GTK_LABEL(view->caption), caption_for(view->calibrator));
    for (uint32_t i = 0; i < RGS_MOST_MARKS; i++) {
        const Entry *entry = &view->entries[i];
        g_autofree char *share = rgs_mark_share_text(counts, i);
        gtk_label_set_text(GTK_LABEL(entry->share), share);
        gtk_widget_set_opacity(entry->share, counts->marked[i] ? 1 : 0.45);
        if (changes == RGS_CHANGED_SHARES)
            continue;
        gtk_widget_set_visible(entry->box, i < legend->calibration.count);
        gtk_widget_set_tooltip_text(entry->box, legend->rows[i].limits);
        gtk_label_set_text(GTK_LABEL(entry->title), legend->rows[i].title);
        gtk_widget_queue_draw(entry->swatch);
        if (i % ROWS == 0)
            gtk_widget_set_visible(view->columns[i / ROWS], i < legend->calibration.count);
    }
}

static Entry new_entry(const RgsMark *mark, uint32_t index)
{
    Entry entry = {NULL, new_swatch(mark), rgs_label_new(NULL, NULL), rgs_label_new(NULL, NULL)};
    g_autofree char *name = g_strdup_printf("legend-share-%u", index);
    g_object_set(entry.share, "name", name, "hexpand", TRUE, "xalign", 1.0, NULL);
    entry.box =
        rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "legend-entry", entry.swatch, entry.title, entry.share, NULL);
    return entry;
}

GtkWidget *rgs_calibration_legend_new(RgsEditor *editor)
{
    GtkWidget *columns = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "legend-columns", NULL);
    gtk_box_set_homogeneous(GTK_BOX(columns), TRUE);
    GtkWidget *caption = rgs_label_new(NULL, "hint");
    gtk_label_set_ellipsize(GTK_LABEL(caption), PANGO_ELLIPSIZE_END);
    // The heat map's three columns must not widen the pane.
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", columns, "hscrollbar-policy",
                                       GTK_POLICY_EXTERNAL, "vscrollbar-policy", GTK_POLICY_NEVER, NULL);
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "legend", caption, scroller, NULL);
    Legend *view = rgs_widget_new_state(box, sizeof *view);
    *view = (Legend){editor->calibrator, .caption = caption};
    for (uint32_t i = 0; i < RGS_MOST_MARKS; i++) {
        if (i % ROWS == 0) {
            view->columns[i / ROWS] = rgs_box_new(GTK_ORIENTATION_VERTICAL, NULL, NULL);
            gtk_box_append(GTK_BOX(columns), view->columns[i / ROWS]);
        }
        view->entries[i] = new_entry(&editor->calibrator->legend.calibration.marks[i], i);
        gtk_box_append(GTK_BOX(view->columns[i / ROWS]), view->entries[i].box);
    }
    rgs_editor_follow(editor, box, RGS_CHANGED_TOGGLES | RGS_CHANGED_TOOL | RGS_CHANGED_SHARES, update, view);
    return box;
}
