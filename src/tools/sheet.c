#include "tools/sheet.h"

#include "document/curve.h"
#include "document/names.h"

enum {
    MOST_NODES_OPEN = 2 // More than this start closed.
};

static void clear_row(void *row)
{
    g_clear_pointer(&((RgsSheetRow *)row)->marks, g_array_unref);
}

static void forget_rows(RgsSheet *sheet)
{
    g_clear_pointer(&sheet->rows, g_array_unref);
    g_clear_pointer(&sheet->curves, g_array_unref);
}

static uint32_t node_end(const GArray *curves, uint32_t first)
{
    uint32_t end = first + 1;
    while (end < curves->len &&
           rgs_shown_at(curves, end)->channel.object == rgs_shown_at(curves, first)->channel.object)
        end++;
    return end;
}

static void add_row(RgsSheet *sheet, RgsSheetRowKind kind, uint32_t first, uint32_t end, bool is_open)
{
    const RgsSheetRow row = {kind, rgs_shown_at(sheet->curves, first), end - first, is_open, NULL};
    g_array_append_val(sheet->rows, row);
}

static void make_rows(RgsSheet *sheet)
{
    const GArray *curves = sheet->curves = rgs_shown_curves(sheet->session, RGS_VIEW_TIMELINE);
    sheet->rows = g_array_new(FALSE, FALSE, sizeof(RgsSheetRow));
    g_array_set_clear_func(sheet->rows, clear_row);
    uint32_t nodes = 0;
    for (uint32_t first = 0; first < curves->len; first = node_end(curves, first))
        nodes++;
    if (nodes > 0)
        add_row(sheet, RGS_SHEET_SUMMARY, 0, curves->len, false);
    for (uint32_t first = 0, end = 0; first < curves->len; first = end) {
        end = node_end(curves, first);
        void *fold = GINT_TO_POINTER(nodes <= MOST_NODES_OPEN);
        void *chosen = NULL;
        if (g_hash_table_lookup_extended(
                sheet->folds, GUINT_TO_POINTER(rgs_shown_at(curves, first)->channel.object), NULL, &chosen))
            fold = chosen;
        add_row(sheet, RGS_SHEET_NODE, first, end, fold != NULL);
        g_array_index(sheet->rows, RgsSheetRow, 0).is_open |= fold != NULL;
        for (uint32_t i = first; fold && i < end; i++)
            add_row(sheet, RGS_SHEET_CHANNEL, i, i + 1, false);
    }
}

uint32_t rgs_sheet_row_count(RgsSheet *sheet)
{
    if (!sheet->rows)
        make_rows(sheet);
    const double hidden =
        RGS_SHEET_ROWS_TOP + (double)sheet->rows->len * RGS_SHEET_ROW_HEIGHT - sheet->height;
    sheet->scroll = round(fmax(fmin(sheet->scroll, hidden), 0));
    return sheet->rows->len;
}

const RgsSheetRow *rgs_sheet_row(RgsSheet *sheet, uint32_t index)
{
    return index < rgs_sheet_row_count(sheet) ? &g_array_index(sheet->rows, RgsSheetRow, index) : NULL;
}

const GArray *rgs_sheet_marks(RgsSheet *sheet, uint32_t index)
{
    RgsSheetRow *row = (RgsSheetRow *)rgs_sheet_row(sheet, index);
    if (!row->marks)
        row->marks = rgs_key_marks_new(sheet->session, row->curves, row->count, &sheet->axis);
    return row->marks;
}

char *rgs_sheet_row_title(const RgsSheet *sheet, const RgsSheetRow *row)
{
    const RgsDocument *document = sheet->session->document;
    if (row->kind == RGS_SHEET_NODE)
        return rgs_names_label(document, row->curves->channel.object);
    return g_strdup(row->kind == RGS_SHEET_CHANNEL
                        ? rgs_channel_describe(document, row->curves->channel).title
                        : "All keys");
}

double rgs_sheet_row_top(const RgsSheet *sheet, uint32_t index)
{
    return RGS_SHEET_ROWS_TOP + (double)index * RGS_SHEET_ROW_HEIGHT - (index > 0 ? sheet->scroll : 0);
}

int rgs_sheet_row_at(const RgsSheet *sheet, double y)
{
    const double depth = y - RGS_SHEET_ROWS_TOP;
    if (depth < RGS_SHEET_ROW_HEIGHT)
        return depth < 0 ? -1 : 0;
    return (int)fmin((depth + sheet->scroll) / RGS_SHEET_ROW_HEIGHT, INT_MAX / 2);
}

double rgs_sheet_position(const RgsSheet *sheet, int frame)
{
    return RGS_SHEET_NAMES_WIDTH +
           round(rgs_axis_position(&sheet->axis, frame / sheet->session->frames.rate));
}

double rgs_sheet_frame_at(const RgsSheet *sheet, double x)
{
    const double frame = rgs_axis_time(&sheet->axis, x - RGS_SHEET_NAMES_WIDTH) * sheet->session->frames.rate;
    return fmax(fmin(frame, INT_MAX / 4), INT_MIN / 4);
}

void rgs_sheet_fold(RgsSheet *sheet, uint32_t index)
{
    const RgsSheetRow *row = rgs_sheet_row(sheet, index);
    for (uint32_t i = 0; row && row->kind != RGS_SHEET_CHANNEL && i < row->count; i++)
        g_hash_table_insert(sheet->folds, GUINT_TO_POINTER(row->curves[i].channel.object),
                            GINT_TO_POINTER(!row->is_open));
    forget_rows(sheet);
}

void rgs_sheet_scroll_to(RgsSheet *sheet, double pixels)
{
    sheet->scroll = pixels;
    rgs_sheet_row_count(sheet);
}

void rgs_sheet_pan(RgsSheet *sheet, double pixels)
{
    rgs_axis_pan(&sheet->axis, pixels);
    sheet->is_navigated |= pixels != 0;
    forget_rows(sheet);
}

void rgs_sheet_zoom(RgsSheet *sheet, double x, double factor)
{
    rgs_axis_zoom(&sheet->axis, fmax(x - RGS_SHEET_NAMES_WIDTH, 0), factor);
    sheet->is_navigated = true;
    forget_rows(sheet);
}

bool rgs_sheet_selected_range(RgsSheet *sheet, RgsTimeRange *range)
{
    const GArray *set = rgs_keys_marked(sheet->session);
    const RgsSheetRow *all = set->len > 0 ? rgs_sheet_row(sheet, 0) : NULL;
    *range = (RgsTimeRange){INFINITY, -INFINITY};
    for (uint32_t i = 0; all && i < all->count; i++) {
        const RgsShownCurve *curve = &all->curves[i];
        uint32_t end = 0;
        uint32_t first = rgs_places_of(set, curve->channel, &end);
        while (first < end && rgs_curve_find(curve->keys, rgs_places_at(set, first)->time) < 0)
            first++;
        while (first < end && rgs_curve_find(curve->keys, rgs_places_at(set, end - 1)->time) < 0)
            end--;
        if (first < end && !curve->is_locked)
            *range = (RgsTimeRange){fminf(range->start, rgs_places_at(set, first)->time),
                                    fmaxf(range->end, rgs_places_at(set, end - 1)->time)};
    }
    return range->start <= range->end;
}

// With room for the bar's grips beyond the first and last frames.
static void show(RgsSheet *sheet, RgsTimeRange range)
{
    const float margin = (range.end - range.start) / 40;
    rgs_axis_fit(&sheet->axis, (RgsTimeRange){range.start - margin, range.end + margin});
    forget_rows(sheet);
}

static void show_everything(RgsSheet *sheet)
{
    const RgsClip *clip = rgs_clip_get(sheet->session->document, sheet->session->clip);
    const RgsTimeRange range = sheet->session->frames.range;
    const RgsTimeRange keys = clip && clip->tracks->len > 0 ? rgs_clip_range(clip) : range;
    show(sheet, (RgsTimeRange){fminf(range.start, keys.start), fmaxf(range.end, keys.end)});
    sheet->is_navigated = false;
}

void rgs_sheet_fit(RgsSheet *sheet)
{
    RgsTimeRange range;
    sheet->is_navigated = true;
    if (rgs_sheet_selected_range(sheet, &range) && range.end > range.start)
        show(sheet, range);
    else
        show_everything(sheet);
}

void rgs_sheet_resize(RgsSheet *sheet, double width, double height)
{
    sheet->axis.width = fmax(width - RGS_SHEET_NAMES_WIDTH, 1);
    sheet->height = height;
    forget_rows(sheet);
}

static void follow_session(void *data, RgsChange changes)
{
    RgsSheet *sheet = data;
    const RgsSession *session = sheet->session;
    const RgsTimeRange range = session->frames.range;
    const bool has_new_range = range.start != sheet->range.start || range.end != sheet->range.end;
    if (changes & RGS_CHANGED_DOCUMENT)
        g_hash_table_remove_all(sheet->folds);
    if (changes & RGS_CHANGED_DOCUMENT || session->clip != sheet->clip ||
        (has_new_range && !sheet->is_navigated))
        show_everything(sheet);
    sheet->clip = session->clip;
    sheet->range = range;
    forget_rows(sheet);
}

RgsSheet *rgs_sheet_new(RgsSession *session)
{
    RgsSheet *sheet = g_new0(RgsSheet, 1);
    sheet->session = rgs_session_ref(session);
    sheet->folds = g_hash_table_new(NULL, NULL);
    rgs_session_listen(session, RGS_CHANGED_SHOWN | RGS_CHANGED_KEYS, follow_session, sheet);
    follow_session(sheet, RGS_CHANGED_DOCUMENT);
    return sheet;
}

void rgs_sheet_free(RgsSheet *sheet)
{
    rgs_session_unlisten(sheet->session, follow_session, sheet);
    forget_rows(sheet);
    g_hash_table_unref(sheet->folds);
    rgs_session_unref(sheet->session);
    g_free(sheet);
}
