#include "editor/outliner_rows.h"

#include "document/names.h"
#include "editor/widgets.h"
#include "tools/selection.h"

// Pixels.
enum {
    ROW_HEIGHT = RGS_OUTLINER_ROW_HEIGHT,
    ARROW_WIDTH = 16,
    ICON_WIDTH = 17,
    INDENT = 10,
    NAME_ROOM = 140
};

// Deep rows are indented less, and from the shallowest in sight, so that their names keep their room.
typedef struct Indents {
    uint32_t first_depth;
    double step;
} Indents;

static const RgsOutlineRow *row_of(const RgsOutlinerView *view, uint32_t index)
{
    return &g_array_index(view->rows, RgsOutlineRow, index);
}

uint32_t rgs_outliner_row_at(const RgsOutlinerView *view, double y)
{
    return (uint32_t)(MAX(view->scroll + y, 0) / ROW_HEIGHT);
}

static uint32_t end_of_sight(const RgsOutlinerView *view)
{
    return MIN(rgs_outliner_row_at(view, gtk_widget_get_height(view->area)) + 1, view->rows->len);
}

static Indents indents_of(const RgsOutlinerView *view)
{
    uint32_t shallowest = UINT32_MAX;
    uint32_t deepest = 0;
    for (uint32_t i = rgs_outliner_row_at(view, 0); i < end_of_sight(view); i++) {
        shallowest = MIN(shallowest, row_of(view, i)->depth);
        deepest = MAX(deepest, row_of(view, i)->depth);
    }
    const uint32_t room = (uint32_t)MAX(gtk_widget_get_width(view->area) - NAME_ROOM, 4 * INDENT);
    const uint32_t first = MIN(shallowest, deepest - MIN(deepest, room / INDENT));
    return (Indents){first, MIN(INDENT, (double)room / MAX(deepest - first, 1))};
}

static double left_of(const RgsOutlineRow *row, Indents indents)
{
    return 2 + floor((row->depth - indents.first_depth) * indents.step);
}

bool rgs_outliner_is_on_arrow(const RgsOutlinerView *view, double x, double y)
{
    const uint32_t index = rgs_outliner_row_at(view, y);
    if (index >= end_of_sight(view) || !row_of(view, index)->can_fold)
        return false;
    const double left = left_of(row_of(view, index), indents_of(view));
    return x >= left - 2 && x < left + ARROW_WIDTH;
}

GdkRectangle rgs_outliner_name_place(const RgsOutlinerView *view, uint32_t index)
{
    const int left = (int)left_of(row_of(view, index), indents_of(view)) + ARROW_WIDTH + ICON_WIDTH - 6;
    return (GdkRectangle){left, (int)index * ROW_HEIGHT - (int)round(view->scroll),
                          MAX(gtk_widget_get_width(view->area) - left, 2 * ROW_HEIGHT), ROW_HEIGHT};
}

// A cross for an empty node, a cube for a mesh and a bone for a joint, each in one stroke.
static void draw_icon(cairo_t *cairo, double x, RgsNodeKind kind)
{
    static const struct {
        float colour[3];
        int count;
        int points[12][2];
    } icons[] = {
        [RGS_NODE_EMPTY] = {{0.72F, 0.73F, 0.76F}, 5, {{-4, 0}, {4, 0}, {0, 0}, {0, -4}, {0, 4}}},
        [RGS_NODE_MESH] = {{0.45F, 0.85F, 0.72F},
                           12,
                           {{0, 0},
                            {5, -2},
                            {0, -5},
                            {-5, -2},
                            {-5, 3},
                            {0, 6},
                            {5, 3},
                            {5, -2},
                            {0, 0},
                            {0, 6},
                            {0, 0},
                            {-5, -2}}},
        [RGS_NODE_JOINT] = {{0.96F, 0.74F, 0.4F}, 6, {{-4, -1}, {-5, 5}, {1, 4}, {5, -5}, {-4, -1}, {1, 4}}},
    };
    for (int i = 0; i < icons[kind].count; i++)
        cairo_line_to(cairo, x + 0.5 + icons[kind].points[i][0], icons[kind].points[i][1] - 0.5);
    cairo_set_source_rgb(cairo, icons[kind].colour[0], icons[kind].colour[1], icons[kind].colour[2]);
    cairo_stroke(cairo);
}

static void draw_name(const RgsOutlinerView *view, cairo_t *cairo, double x, RgsId node)
{
    g_autofree char *name = rgs_names_label(view->session->document, node);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(view->area, name);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
    pango_layout_set_width(layout, MAX(gtk_widget_get_width(view->area) - (int)x - 4, 1) * PANGO_SCALE);
    int height = 0;
    pango_layout_get_pixel_size(layout, NULL, &height);
    cairo_move_to(cairo, x, -round(height / 2.0));
    cairo_set_source_rgba(cairo, 1, 1, 1, view->session->pose->shown[rgs_id_slot(node)] ? 0.92 : 0.45);
    pango_cairo_show_layout(cairo, layout);
    cairo_new_path(cairo);
}

// The row's middle is at y = 0.
static void draw_row(const RgsOutlinerView *view, cairo_t *cairo, const RgsOutlineRow *row, double left)
{
    if (row->is_selected || (row->holds_selected && row->is_folded)) {
        const double strength = row->node == rgs_selection_lead(view->session) ? 1 : 0.55;
        cairo_set_source_rgba(cairo, 0.24, 0.455, 0.74, row->is_selected ? strength : 0.22);
        cairo_rectangle(cairo, 0, -ROW_HEIGHT / 2.0, gtk_widget_get_width(view->area), ROW_HEIGHT);
        cairo_fill(cairo);
    }
    if (row->can_fold)
        rgs_draw_fold_arrow(cairo, left + ARROW_WIDTH / 2.0, 0, !row->is_folded);
    draw_icon(cairo, left + ARROW_WIDTH + 5, row->kind);
    draw_name(view, cairo, left + ARROW_WIDTH + ICON_WIDTH, row->node);
}

void rgs_outliner_draw(const RgsOutlinerView *view, cairo_t *cairo)
{
    const Indents indents = indents_of(view);
    cairo_set_line_width(cairo, 1);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    for (uint32_t i = rgs_outliner_row_at(view, 0); i < end_of_sight(view); i++) {
        cairo_save(cairo);
        cairo_translate(cairo, 0, (i + 0.5) * ROW_HEIGHT - round(view->scroll));
        draw_row(view, cairo, row_of(view, i), left_of(row_of(view, i), indents));
        cairo_restore(cairo);
    }
}
