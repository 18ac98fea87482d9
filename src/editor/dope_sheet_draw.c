#include "editor/dope_sheet.h"
#include "editor/time_canvas.h"
#include "editor/widgets.h"

enum {
    KEY_WIDTH = 7,
    CHANNEL_INDENT = 28,
};

static const GdkRGBA line_color = {0.09F, 0.094F, 0.102F, 1};
static const GdkRGBA grid_color = {1, 1, 1, 0.07F};
static const GdkRGBA outside_color = {0, 0, 0, 0.3F};
static const GdkRGBA box_color = {0.42F, 0.65F, 0.94F, 0.18F};
static const GdkRGBA box_edge_color = {0.42F, 0.65F, 0.94F, 1};
static const GdkRGBA bar_color = {1, 0.82F, 0.29F, 0.3F};
static const GdkRGBA text_color = {0.88F, 0.88F, 0.90F, 1};
static const GdkRGBA dim_text_color = {0.62F, 0.63F, 0.66F, 1};
// By the kind of row.
static const GdkRGBA row_colors[] = {{1, 1, 1, 0.09F}, {1, 1, 1, 0.04F}, {0, 0, 0, 0}};
static const GdkRGBA key_colors[] = {
    {0.80F, 0.81F, 0.84F, 1}, {0.63F, 0.65F, 0.69F, 1}, {0.55F, 0.57F, 0.62F, 1}};
static const GdkRGBA axis_colors[] = {
    {0.80F, 0.38F, 0.38F, 1}, {0.42F, 0.68F, 0.38F, 1}, {0.38F, 0.55F, 0.85F, 1}};

static void clip_to(const RgsTimeCanvas *canvas, double x, double y, double width, double height)
{
    cairo_save(canvas->cairo);
    cairo_rectangle(canvas->cairo, x, y, width, height);
    cairo_clip(canvas->cairo);
}

static void draw_name(const RgsTimeCanvas *canvas, const RgsSheet *sheet, const RgsSheetRow *row,
                      double middle)
{
    const bool is_channel = row->kind == RGS_SHEET_CHANNEL;
    const int indent = is_channel ? CHANNEL_INDENT : RGS_SHEET_ARROW_WIDTH;
    g_autofree char *title = rgs_sheet_row_title(sheet, row);
    pango_layout_set_width(canvas->layout, (RGS_SHEET_NAMES_WIDTH - indent - 4) * PANGO_SCALE);
    rgs_canvas_write(canvas, title, indent, middle, RGS_ANCHOR_LEFT,
                     is_channel ? &dim_text_color : &text_color, NULL);
    pango_layout_set_width(canvas->layout, -1);
    if (!is_channel)
        rgs_draw_fold_arrow(canvas->cairo, 10, middle, row->is_open);
}

static void draw_row(const RgsTimeCanvas *canvas, RgsSheet *sheet, uint32_t index)
{
    const RgsSheetRow *row = rgs_sheet_row(sheet, index);
    const double top = rgs_sheet_row_top(sheet, index);
    const RgsChannel channel = row->curves->channel;
    const bool has_axis = row->kind == RGS_SHEET_CHANNEL && channel.property <= RGS_PROPERTY_SCALE;
    const double inset = row->kind == RGS_SHEET_CHANNEL ? 4 : 3;
    rgs_canvas_fill(canvas, &row_colors[row->kind], 0, top, canvas->width, RGS_SHEET_ROW_HEIGHT - 1);
    draw_name(canvas, sheet, row, top + RGS_SHEET_ROW_HEIGHT / 2.0 - 1);
    clip_to(canvas, canvas->left, top, canvas->width, RGS_SHEET_ROW_HEIGHT);
    rgs_canvas_draw_marks(canvas, rgs_sheet_marks(sheet, index),
                          has_axis ? &axis_colors[channel.component] : &key_colors[row->kind], KEY_WIDTH,
                          top + inset, RGS_SHEET_ROW_HEIGHT - 1 - 2 * inset);
    cairo_restore(canvas->cairo);
}

static void draw_rows(const RgsTimeCanvas *canvas, RgsSheet *sheet)
{
    const double top = RGS_SHEET_ROWS_TOP + RGS_SHEET_ROW_HEIGHT;
    draw_row(canvas, sheet, 0);
    clip_to(canvas, 0, top, canvas->width, sheet->height);
    for (uint32_t i = (uint32_t)rgs_sheet_row_at(sheet, top);
         i < rgs_sheet_row_count(sheet) && rgs_sheet_row_top(sheet, i) < sheet->height; i++)
        draw_row(canvas, sheet, i);
    cairo_restore(canvas->cairo);
}

static void draw_backdrop(const RgsTimeCanvas *canvas, double height)
{
    const RgsTimeRange range = canvas->session->frames.range;
    rgs_canvas_fill(canvas, &rgs_margin_color, 0, 0, canvas->left, height);
    rgs_canvas_fill(canvas, &line_color, canvas->left - 1, 0, 1, height);
    clip_to(canvas, canvas->left, 0, canvas->width, height);
    rgs_canvas_fill(canvas, &outside_color, 0, 0, fmax(rgs_canvas_place(canvas, range.start), 0), height);
    const double end = rgs_canvas_place(canvas, range.end) + 1;
    rgs_canvas_fill(canvas, &outside_color, end, 0, fmax(canvas->width - end, 0), height);
    rgs_canvas_draw_frames(canvas, &grid_color, RGS_SHEET_BAR_TOP, height, height);
    cairo_restore(canvas->cairo);
}

static void draw_bar(const RgsTimeCanvas *canvas, RgsSheet *sheet)
{
    double left = 0;
    double right = 0;
    if (!rgs_sheet_bar(sheet, &left, &right))
        return;
    const bool has_grips = left < right;
    const double height = RGS_SHEET_ROWS_TOP - RGS_SHEET_BAR_TOP - 2;
    const double grip = RGS_SHEET_GRIP_WIDTH - 1;
    left = CLAMP(left, 0, 2 * canvas->width) - grip;
    right = CLAMP(right, 0, 2 * canvas->width) + 1;
    rgs_canvas_fill(canvas, &bar_color, left, RGS_SHEET_BAR_TOP, right + grip - left, height);
    if (has_grips) {
        rgs_canvas_fill(canvas, &rgs_selected_key_color, left, RGS_SHEET_BAR_TOP, grip, height);
        rgs_canvas_fill(canvas, &rgs_selected_key_color, right, RGS_SHEET_BAR_TOP, grip, height);
    }
}

static void draw_drag(const RgsTimeCanvas *canvas, const RgsDopeSheet *panel)
{
    vec2s corners[2];
    if (rgs_sheet_drag_box(panel->drag, corners)) {
        const vec2s size = glms_vec2_sub(corners[1], corners[0]);
        cairo_rectangle(canvas->cairo, roundf(corners[0].x) + 0.5, roundf(corners[0].y) + 0.5, roundf(size.x),
                        roundf(size.y));
        gdk_cairo_set_source_rgba(canvas->cairo, &box_color);
        cairo_fill_preserve(canvas->cairo);
        gdk_cairo_set_source_rgba(canvas->cairo, &box_edge_color);
        cairo_set_line_width(canvas->cairo, 1);
        cairo_stroke(canvas->cairo);
    }
    g_autofree char *text = rgs_sheet_drag_text(panel->drag);
    if (text)
        rgs_canvas_write(canvas, text, canvas->left / 2, RGS_SHEET_ROWS_TOP / 2.0, RGS_ANCHOR_MIDDLE,
                         &line_color, &rgs_selected_key_color);
}

static const char *hint_for(const RgsSession *session)
{
    if (!session->clip)
        return "Open a clip, or make a new one.";
    return session->selection->len > 0 ? "No keys here. S sets one." : "No keys. Select a joint and press S.";
}

void rgs_dope_sheet_draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data)
{
    const RgsDopeSheet *panel = data;
    RgsSheet *sheet = panel->sheet;
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(area), NULL);
    // Joints of one rig mostly differ at the end of their names.
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_START);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    const RgsTimeCanvas canvas = {cairo, layout, sheet->session, &sheet->axis, RGS_SHEET_NAMES_WIDTH, width};
    const bool has_clip = sheet->session->clip != RGS_NONE;
    if (has_clip)
        draw_backdrop(&canvas, height);
    if (rgs_sheet_row_count(sheet) > 0)
        draw_rows(&canvas, sheet);
    else
        rgs_canvas_write(&canvas, hint_for(sheet->session), (width + has_clip * canvas.left) / 2,
                         height / 2.0, RGS_ANCHOR_MIDDLE, &dim_text_color, NULL);
    clip_to(&canvas, canvas.left, 0, width, height);
    draw_bar(&canvas, sheet);
    if (has_clip)
        rgs_canvas_draw_playhead(&canvas, height);
    cairo_restore(cairo);
    if (panel->drag)
        draw_drag(&canvas, panel);
}
