#include "tools/sheet_drag.h"

#include "tools/key_drag.h"

// Pixels.
enum {
    REACH = 5,      // From a key's middle.
    LEAST_DRAG = 3, // Any less is a click.
};

struct RgsSheetDrag {
    RgsSheet *sheet;
    RgsSheetHit hit;
    RgsSelectMode mode;
    RgsGesture gesture;
    vec2s start;
    vec2s point;
    double start_frame; // With `hit.row`, the box's first corner, which stays put while the sheet scrolls.
    double start_scroll;
    bool has_moved;
    RgsKeyDrag *keys;   // NULL unless they are being dragged.
    RgsTimeRange range; // Of those keys at first.
    int frames;         // How far.
};

bool rgs_sheet_bar(RgsSheet *sheet, double *left, double *right)
{
    RgsTimeRange range;
    if (!rgs_sheet_selected_range(sheet, &range))
        return false;
    *left = rgs_sheet_position(sheet, rgs_key_frame(&sheet->session->frames, range.start));
    *right = rgs_sheet_position(sheet, rgs_key_frame(&sheet->session->frames, range.end));
    return true;
}

static RgsSheetPart part_of_bar(RgsSheet *sheet, double x)
{
    double left = 0;
    double right = 0;
    if (!rgs_sheet_bar(sheet, &left, &right) || x < left - RGS_SHEET_GRIP_WIDTH ||
        x > right + RGS_SHEET_GRIP_WIDTH)
        return RGS_SHEET_ON_NOTHING;
    if (left == right || (x > left && x < right))
        return RGS_SHEET_ON_BAR;
    return x <= left ? RGS_SHEET_ON_START_GRIP : RGS_SHEET_ON_END_GRIP;
}

static void hit_key(RgsSheet *sheet, double position, RgsSheetHit *hit)
{
    const GArray *marks = rgs_sheet_marks(sheet, (uint32_t)hit->row);
    double nearest = REACH + 0.5;
    for (uint32_t i = 0; i < marks->len; i++) {
        const RgsKeyMark *mark = rgs_marks_at(marks, i);
        if (fabs(mark->position - position) >= nearest || mark->state == RGS_MARK_LOCKED)
            continue;
        nearest = fabs(mark->position - position);
        hit->part = RGS_SHEET_ON_KEY;
        hit->mark = *mark;
        hit->is_crowded = false;
        for (uint32_t k = i > 0 ? i - 1 : 1; k <= i + 1 && k < marks->len; k += 2) {
            const RgsKeyMark *neighbour = rgs_marks_at(marks, k);
            hit->is_crowded |= abs(neighbour->frame - mark->frame) == 1 ||
                               abs(neighbour->position - mark->position) <= REACH;
        }
    }
}

RgsSheetHit rgs_sheet_hit(RgsSheet *sheet, vec2s point)
{
    const uint32_t count = rgs_sheet_row_count(sheet);
    RgsSheetHit hit = {.row = rgs_sheet_row_at(sheet, point.y)};
    const bool is_on_row = hit.row >= 0 && (uint32_t)hit.row < count;
    if (point.x < RGS_SHEET_NAMES_WIDTH && is_on_row) {
        const bool has_arrow = rgs_sheet_row(sheet, (uint32_t)hit.row)->kind != RGS_SHEET_CHANNEL;
        hit.part = has_arrow && point.x < RGS_SHEET_ARROW_WIDTH ? RGS_SHEET_ON_ARROW : RGS_SHEET_ON_NAME;
    } else if (is_on_row) {
        hit_key(sheet, point.x - RGS_SHEET_NAMES_WIDTH, &hit);
    } else if (hit.row < 0 && point.x >= RGS_SHEET_NAMES_WIDTH) {
        hit.part = point.y < RGS_SHEET_BAR_TOP ? RGS_SHEET_ON_NUMBERS : part_of_bar(sheet, point.x);
    }
    return hit;
}

static void select_keys(const RgsSheetDrag *drag, int first_row, int last_row, RgsTimeRange stretch)
{
    RgsSheet *sheet = drag->sheet;
    g_autoptr(GArray) places = rgs_places_new();
    const RgsShownCurve *done = NULL;
    for (int i = MAX(first_row, 0); i <= last_row && (uint32_t)i < rgs_sheet_row_count(sheet); i++) {
        const RgsSheetRow *row = rgs_sheet_row(sheet, (uint32_t)i);
        if (done && row->curves < done)
            continue;
        for (done = row->curves; done < row->curves + row->count; done++)
            rgs_places_add_span(places, done, stretch.start, stretch.end);
    }
    rgs_keys_select(sheet->session, places, drag->mode);
}

static void select_hit_key(const RgsSheetDrag *drag)
{
    const int frame = drag->hit.mark.frame;
    select_keys(drag, drag->hit.row, drag->hit.row,
                rgs_key_stretch(&drag->sheet->session->frames, frame, frame));
}

static void scrub(const RgsSheetDrag *drag)
{
    rgs_session_go_to_frame(drag->sheet->session, (int)round(rgs_sheet_frame_at(drag->sheet, drag->point.x)));
}

RgsSheetDrag *rgs_sheet_drag_begin(RgsSheet *sheet, vec2s point, RgsSelectMode mode)
{
    rgs_gesture_cancel(sheet->session);
    RgsSheetDrag *drag = g_new(RgsSheetDrag, 1);
    *drag = (RgsSheetDrag){sheet,          rgs_sheet_hit(sheet, point),
                           mode,           .start = point,
                           .point = point, .start_frame = rgs_sheet_frame_at(sheet, point.x)};
    drag->start_scroll = drag->hit.row > 0 ? sheet->scroll : -1;
    if (drag->hit.part == RGS_SHEET_ON_NUMBERS)
        scrub(drag);
    else
        drag->gesture = rgs_gesture_begin(sheet->session);
    return drag;
}

static bool takes_keys(const RgsSheetDrag *drag)
{
    if (drag->hit.part != RGS_SHEET_ON_KEY)
        return drag->hit.part >= RGS_SHEET_ON_BAR;
    return drag->mode == RGS_SELECT_REPLACE &&
           (drag->hit.mark.state != RGS_MARK_PLAIN || !drag->hit.is_crowded);
}

static void take_keys(RgsSheetDrag *drag)
{
    RgsSession *session = drag->sheet->session;
    if (drag->hit.part == RGS_SHEET_ON_KEY && drag->hit.mark.state == RGS_MARK_PLAIN)
        select_hit_key(drag);
    g_autoptr(GArray) set = rgs_keys_selected(session, RGS_VIEW_TIMELINE);
    drag->range = rgs_places_range(set);
    drag->keys = rgs_key_drag_begin(session, set);
    drag->gesture = drag->keys ? session->gesture : 0;
}

static bool scales(const RgsSheetDrag *drag)
{
    return drag->hit.part == RGS_SHEET_ON_START_GRIP || drag->hit.part == RGS_SHEET_ON_END_GRIP;
}

// A grip takes its end to a frame, and the other end stays.
static RgsKeyEdit edit_of(const RgsSheetDrag *drag)
{
    const RgsFrames *frames = &drag->sheet->session->frames;
    if (!scales(drag) || drag->frames == 0 || drag->range.start == drag->range.end)
        return (RgsKeyEdit){RGS_KEYS_MOVE, .move = {(float)(drag->frames / frames->rate), 0}};
    const bool has_end = drag->hit.part == RGS_SHEET_ON_END_GRIP;
    const double pivot = has_end ? drag->range.start : drag->range.end;
    const double grip = has_end ? drag->range.end : drag->range.start;
    const double lands = (rgs_key_frame(frames, grip) + drag->frames) / frames->rate;
    return (RgsKeyEdit){RGS_KEYS_SCALE, .scale = {(float)((lands - pivot) / (grip - pivot)), (float)pivot, 1,
                                                  0, (float)frames->rate}};
}

static void drag_keys(RgsSheetDrag *drag)
{
    const RgsFrames *frames = &drag->sheet->session->frames;
    const int first = rgs_key_frame(frames, drag->range.start);
    const int last = rgs_key_frame(frames, drag->range.end);
    const bool has_end = drag->hit.part == RGS_SHEET_ON_END_GRIP;
    const int wanted = (int)round(rgs_sheet_frame_at(drag->sheet, drag->point.x) - drag->start_frame);
    const int allowed = MAX(wanted, -MAX(has_end ? last : first, 0));
    const bool collapses = scales(drag) && allowed == (has_end ? first - last : last - first);
    if (allowed == drag->frames || collapses)
        return;
    drag->frames = allowed;
    rgs_key_drag_update(drag->keys, edit_of(drag));
}

static bool is_active(const RgsSheetDrag *drag)
{
    return rgs_gesture_is_active(drag->sheet->session, drag->gesture);
}

void rgs_sheet_drag_move(RgsSheetDrag *drag, vec2s point)
{
    drag->point = point;
    if (drag->hit.part == RGS_SHEET_ON_NUMBERS)
        scrub(drag);
    if (!is_active(drag))
        return;
    if (!drag->has_moved && glms_vec2_distance(point, drag->start) >= LEAST_DRAG) {
        drag->has_moved = true;
        if (takes_keys(drag))
            take_keys(drag);
    }
    if (drag->keys)
        drag_keys(drag);
}

static bool is_on_names(const RgsSheetDrag *drag)
{
    return drag->hit.part == RGS_SHEET_ON_NAME || drag->hit.part == RGS_SHEET_ON_ARROW;
}

bool rgs_sheet_drag_box(const RgsSheetDrag *drag, vec2s corners[2])
{
    const RgsSheet *sheet = drag->sheet;
    const double x = rgs_axis_position(&sheet->axis, drag->start_frame / sheet->session->frames.rate);
    const double scrolled = drag->start_scroll < 0 ? 0 : sheet->scroll - drag->start_scroll;
    corners[0] = (vec2s){
        {is_on_names(drag) ? 0 : (float)(RGS_SHEET_NAMES_WIDTH + x), drag->start.y - (float)scrolled}};
    corners[1] =
        (vec2s){{is_on_names(drag) ? (float)(RGS_SHEET_NAMES_WIDTH + sheet->axis.width) : drag->point.x,
                 drag->point.y}};
    return is_active(drag) && drag->has_moved && !drag->keys;
}

char *rgs_sheet_drag_text(const RgsSheetDrag *drag)
{
    if (!is_active(drag) || !drag->keys)
        return NULL;
    const RgsKeyEdit edit = edit_of(drag);
    if (scales(drag))
        return g_strdup_printf("%.0f%%", edit.kind == RGS_KEYS_SCALE ? edit.scale.factor * 100.0 : 100);
    return g_strdup_printf("%+d frame%s", drag->frames, abs(drag->frames) == 1 ? "" : "s");
}

static void select_box(const RgsSheetDrag *drag)
{
    const int row = rgs_sheet_row_at(drag->sheet, drag->point.y);
    const double frame = rgs_sheet_frame_at(drag->sheet, drag->point.x);
    const double start = drag->hit.part == RGS_SHEET_ON_KEY ? drag->hit.mark.frame : drag->start_frame;
    const int first = (int)ceil(fmin(start, frame));
    const int last = (int)floor(fmax(start, frame));
    RgsTimeRange stretch = {-INFINITY, INFINITY};
    if (!is_on_names(drag))
        stretch = rgs_key_stretch(&drag->sheet->session->frames, first, last);
    // A box along the bar's lane takes all rows.
    select_keys(drag, MIN(row, drag->hit.row), MAX(MAX(row, drag->hit.row), 0), stretch);
}

static void click(const RgsSheetDrag *drag)
{
    if (drag->hit.part == RGS_SHEET_ON_ARROW)
        rgs_sheet_fold(drag->sheet, (uint32_t)drag->hit.row);
    else if (drag->hit.part == RGS_SHEET_ON_NAME)
        select_box(drag);
    else if (drag->hit.part == RGS_SHEET_ON_KEY)
        select_hit_key(drag);
    else if (drag->hit.part == RGS_SHEET_ON_NOTHING)
        rgs_keys_select(drag->sheet->session, NULL, drag->mode);
}

void rgs_sheet_drag_finish(RgsSheetDrag *drag)
{
    if (drag->keys) {
        rgs_key_drag_finish(drag->keys);
    } else if (is_active(drag)) {
        rgs_gesture_cancel(drag->sheet->session);
        (drag->has_moved ? select_box : click)(drag);
    }
    g_free(drag);
}

void rgs_sheet_drag_cancel(RgsSheetDrag *drag)
{
    if (drag->keys)
        rgs_key_drag_cancel(drag->keys);
    else
        rgs_gesture_abandon(drag->sheet->session, drag->gesture);
    g_free(drag);
}
