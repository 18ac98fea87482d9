#include "tools/outline.h"

#include "document/hierarchy.h"
#include "tools/search.h"
#include "tools/selection.h"

struct RgsOutline {
    RgsSession *session;
    GHashTable *folded; // RgsId
    char **words;       // Of the filter, case-folded.
    GArray *rows;
    uint64_t hierarchy; // Its revision, when the rows were listed.
    bool is_stale;
    bool must_reveal;
};

static void follow(void *data, RgsChange changes)
{
    RgsOutline *outline = data;
    if (changes & RGS_CHANGED_DOCUMENT)
        g_hash_table_remove_all(outline->folded);
    outline->must_reveal |= (changes & RGS_CHANGED_SELECTION) != 0;
    outline->is_stale |= changes & RGS_CHANGED_DOCUMENT || outline->words[0] ||
                         outline->hierarchy != rgs_hierarchy_revision(outline->session->document);
}

RgsOutline *rgs_outline_new(RgsSession *session)
{
    RgsOutline *outline = g_new(RgsOutline, 1);
    *outline = (RgsOutline){rgs_session_ref(session), g_hash_table_new(NULL, NULL), g_new0(char *, 1),
                            g_array_new(FALSE, FALSE, sizeof(RgsOutlineRow)), .is_stale = true};
    rgs_session_listen(session, RGS_CHANGED_DOCUMENT | RGS_CHANGED_CONTENT | RGS_CHANGED_SELECTION, follow,
                       outline);
    return outline;
}

void rgs_outline_free(RgsOutline *outline)
{
    rgs_session_unlisten(outline->session, follow, outline);
    rgs_session_unref(outline->session);
    g_hash_table_unref(outline->folded);
    g_strfreev(outline->words);
    g_array_unref(outline->rows);
    g_free(outline);
}

static void mark_joints(const RgsDocument *document, RgsOutlineRow *by_slot)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_SKIN); slot++) {
        const RgsSkin *skin = rgs_skin_at(document, slot);
        for (uint32_t i = 0; skin && i < skin->joints->len; i++) {
            if (rgs_node_get(document, rgs_ids_at(skin->joints, i)))
                by_slot[rgs_id_slot(rgs_ids_at(skin->joints, i))].kind = RGS_NODE_JOINT;
        }
    }
}

static void mark_selection(const RgsSession *session, const GArray *order, RgsOutlineRow *by_slot)
{
    for (uint32_t i = 0; i < session->selection->len; i++)
        by_slot[rgs_id_slot(rgs_ids_at(session->selection, i))].is_selected = true;
    for (uint32_t i = order->len; i-- > 0;) {
        const RgsId node = rgs_ids_at(order, i);
        const RgsOutlineRow *row = &by_slot[rgs_id_slot(node)];
        const RgsId parent = row->is_selected || row->holds_selected
                                 ? rgs_node_get(session->document, node)->parent
                                 : RGS_NONE;
        if (parent)
            by_slot[rgs_id_slot(parent)].holds_selected = true;
    }
}

// The parent's row is filled in already. `next` follows it in order, or is NULL.
static void fill_in(RgsOutline *outline, const RgsNode *node, const RgsNode *next, RgsOutlineRow *by_slot)
{
    RgsOutlineRow *row = &by_slot[rgs_id_slot(node->object.id)];
    row->node = node->object.id;
    row->kind = node->mesh ? RGS_NODE_MESH : row->kind;
    if (outline->must_reveal && row->holds_selected)
        g_hash_table_remove(outline->folded, GUINT_TO_POINTER(row->node));
    if (outline->words[0])
        return;
    row->depth = node->parent ? by_slot[rgs_id_slot(node->parent)].depth + 1 : 0;
    row->can_fold = next && next->parent == row->node;
    row->is_folded = row->can_fold && g_hash_table_contains(outline->folded, GUINT_TO_POINTER(row->node));
}

// The pose has them in order already, except in the middle of an edit.
static GArray *nodes_in_order(const RgsSession *session)
{
    const bool is_current = !rgs_document_in_transaction(session->document) &&
                            session->posed_hierarchy == rgs_hierarchy_revision(session->document);
    return is_current ? g_array_ref(session->pose->order) : rgs_nodes_in_order(session->document);
}

static void list_rows(RgsOutline *outline)
{
    const RgsDocument *document = outline->session->document;
    g_autoptr(GArray) order = nodes_in_order(outline->session);
    g_autofree RgsOutlineRow *by_slot =
        g_new0(RgsOutlineRow, rgs_document_slots(document, RGS_KIND_NODE) + 1);
    mark_joints(document, by_slot);
    mark_selection(outline->session, order, by_slot);
    g_array_set_size(outline->rows, order->len);
    uint32_t count = 0;
    outline->hierarchy = rgs_hierarchy_revision(document);
    uint32_t deepest_shown = UINT32_MAX;
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsNode *next = i + 1 < order->len ? rgs_node_get(document, rgs_ids_at(order, i + 1)) : NULL;
        fill_in(outline, rgs_node_get(document, rgs_ids_at(order, i)), next, by_slot);
        const RgsOutlineRow *row = &by_slot[rgs_id_slot(rgs_ids_at(order, i))];
        if (outline->words[0] ? !rgs_search_label_has(document, row->node, outline->words)
                              : row->depth > deepest_shown)
            continue;
        deepest_shown = row->is_folded ? row->depth : UINT32_MAX;
        g_array_index(outline->rows, RgsOutlineRow, count++) = *row;
    }
    g_array_set_size(outline->rows, count);
}

// Marks a new selection in the rows as they are. False if a fold hides some of it.
static bool mark_in_place(const RgsOutline *outline)
{
    enum {
        IS_SELECTED = 1,
        HOLDS_SELECTED = 2
    };
    const RgsSession *session = outline->session;
    g_autofree uint8_t *marks = g_new0(uint8_t, rgs_document_slots(session->document, RGS_KIND_NODE) + 1);
    for (uint32_t i = 0; i < session->selection->len; i++) {
        const RgsNode *node = rgs_node_get(session->document, rgs_ids_at(session->selection, i));
        marks[rgs_id_slot(node->object.id)] |= IS_SELECTED;
        for (; node->parent && !(marks[rgs_id_slot(node->parent)] & HOLDS_SELECTED);
             node = rgs_node_get(session->document, node->parent)) {
            if (g_hash_table_contains(outline->folded, GUINT_TO_POINTER(node->parent)))
                return false;
            marks[rgs_id_slot(node->parent)] |= HOLDS_SELECTED;
        }
    }
    for (uint32_t i = 0; i < outline->rows->len; i++) {
        RgsOutlineRow *row = &g_array_index(outline->rows, RgsOutlineRow, i);
        row->is_selected = marks[rgs_id_slot(row->node)] & IS_SELECTED;
        row->holds_selected = marks[rgs_id_slot(row->node)] & HOLDS_SELECTED;
    }
    return true;
}

const GArray *rgs_outline_rows(RgsOutline *outline)
{
    if (outline->is_stale || (outline->must_reveal && !mark_in_place(outline)))
        list_rows(outline);
    outline->is_stale = outline->must_reveal = false;
    return outline->rows;
}

static RgsId node_in(RgsOutline *outline, uint32_t row)
{
    const GArray *rows = rgs_outline_rows(outline);
    return row < rows->len ? g_array_index(rows, RgsOutlineRow, row).node : RGS_NONE;
}

int rgs_outline_find(RgsOutline *outline, RgsId node)
{
    for (uint32_t i = 0; i < rgs_outline_rows(outline)->len; i++) {
        if (node_in(outline, i) == node)
            return (int)i;
    }
    return -1;
}

void rgs_outline_set_filter(RgsOutline *outline, const char *text)
{
    g_autofree char *folded = g_utf8_casefold(text, -1);
    g_strfreev(outline->words);
    outline->words = g_strsplit(g_strstrip(folded), " ", -1);
    outline->is_stale = true;
}

void rgs_outline_toggle_fold(RgsOutline *outline, uint32_t row, bool whole_branch)
{
    const RgsId node = node_in(outline, row);
    if (!node)
        return;
    const bool was_folded = g_hash_table_contains(outline->folded, GUINT_TO_POINTER(node));
    g_autoptr(GArray) branch = rgs_nodes_under(outline->session->document, node);
    for (uint32_t i = 0; i < (whole_branch ? branch->len : 1); i++) {
        if (was_folded)
            g_hash_table_remove(outline->folded, GUINT_TO_POINTER(rgs_ids_at(branch, i)));
        else
            g_hash_table_add(outline->folded, GUINT_TO_POINTER(rgs_ids_at(branch, i)));
    }
    outline->is_stale = true;
}

// The node in row `to` becomes the lead.
static void select_rows(RgsOutline *outline, int from, int to, RgsSelectMode mode)
{
    g_autoptr(GArray) nodes = rgs_ids_new();
    for (int i = 0; i <= ABS(to - from); i++) {
        const RgsId node = node_in(outline, (uint32_t)(from < to ? from + i : from - i));
        g_array_append_val(nodes, node);
    }
    rgs_selection_change(outline->session, (const RgsId *)nodes->data, nodes->len, mode);
}

void rgs_outline_click(RgsOutline *outline, uint32_t row, bool shift, bool control)
{
    const int lead = rgs_outline_find(outline, rgs_selection_lead(outline->session));
    if (shift)
        select_rows(outline, lead < 0 || !node_in(outline, row) ? (int)row : lead, (int)row, RGS_SELECT_ADD);
    else
        select_rows(outline, (int)row, (int)row, control ? RGS_SELECT_TOGGLE : RGS_SELECT_REPLACE);
}

void rgs_outline_select_range(RgsOutline *outline, uint32_t from, uint32_t to)
{
    const uint32_t count = rgs_outline_rows(outline)->len;
    select_rows(outline, (int)MIN(from, count), (int)MIN(to, count), RGS_SELECT_REPLACE);
}

void rgs_outline_step(RgsOutline *outline, int count)
{
    const int last = (int)rgs_outline_rows(outline)->len - 1;
    const int row = rgs_outline_find(outline, rgs_selection_lead(outline->session)) + count;
    if (last >= 0)
        rgs_outline_click(outline, (uint32_t)CLAMP(row, 0, last), false, false);
}

void rgs_outline_select_listed(RgsOutline *outline)
{
    const int last = (int)rgs_outline_rows(outline)->len - 1;
    if (last >= 0)
        select_rows(outline, 0, last, RGS_SELECT_REPLACE);
}
