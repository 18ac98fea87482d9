#include "document/names.h"

#include "document/error.h"
#include "document/name_index.h"
#include "document/node.h"

#include <string.h>

enum {
    LONGEST_COMPARED = 96,
    MOST_LISTED = 8,
    LONGEST_PATH = 8
};

static const char *name_at(const RgsDocument *document, RgsKind kind, uint32_t slot)
{
    const RgsObject *object = rgs_document_get(document, rgs_id_make(kind, slot));
    return object ? object->name : NULL;
}

// Insertions, deletions, replacements and exchanges of neighbours, ignoring case.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            const bool differs = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            row[j] = MIN(MIN(row[j - 1], above[j]) + 1, above[j - 1] + differs);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = MIN(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

// As with a name typed without its prefix or suffix: `hips` for `mixamorig:Hips`.
static bool is_part_of(const char *part, const char *whole)
{
    g_autofree char *small_part = g_ascii_strdown(part, -1);
    g_autofree char *small_whole = g_ascii_strdown(whole, -1);
    return strstr(small_whole, small_part) != NULL;
}

void rgs_suggestion_offer(RgsSuggestion *suggestion, const char *candidate)
{
    const size_t typed_length = strlen(suggestion->typed);
    const size_t length = strlen(candidate);
    if (typed_length > LONGEST_COMPARED || length > LONGEST_COMPARED)
        return;
    const size_t distance = edit_distance(suggestion->typed, typed_length, candidate, length);
    const bool is_near =
        distance <= 1 + typed_length / 3 || (typed_length >= 3 && is_part_of(suggestion->typed, candidate));
    if (is_near && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

char *rgs_suggestion_text(const RgsSuggestion *suggestion)
{
    return suggestion->best ? g_strdup_printf("; did you mean '%s'?", suggestion->best) : g_strdup("");
}

// Names may hold slashes themselves, so the path is matched from its end instead of being split.
static bool path_matches(const RgsDocument *document, const RgsNode *node, const char *path)
{
    size_t length = strlen(path);
    for (; node && node->object.name; node = rgs_node_get(document, node->parent)) {
        const size_t name_length = strlen(node->object.name);
        if (name_length > length || memcmp(path + length - name_length, node->object.name, name_length) != 0)
            return false;
        length -= name_length;
        if (length == 0)
            return true;
        if (path[--length] != '/')
            return false;
    }
    return false;
}

// Each of these stops at `most` matches.
static void append_named(const RgsDocument *document, RgsKind kind, const char *name, uint32_t most,
                         GArray *matches)
{
    const GArray *alike = rgs_name_index_find(document, kind, name);
    for (uint32_t i = 0; i < alike->len && matches->len < most; i++) {
        if (g_str_equal(rgs_document_get(document, rgs_ids_at(alike, i))->name, name))
            g_array_append_val(matches, g_array_index(alike, RgsId, i));
    }
}

// The node's own name may start after any of the slashes.
static void append_at_path(const RgsDocument *document, const char *path, uint32_t most, GArray *matches)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        const GArray *alike = rgs_name_index_find(document, RGS_KIND_NODE, slash + 1);
        for (uint32_t i = 0; i < alike->len && matches->len < most; i++) {
            if (path_matches(document, rgs_node_get(document, rgs_ids_at(alike, i)), path))
                g_array_append_val(matches, g_array_index(alike, RgsId, i));
        }
    }
}

static GArray *matches_of(const RgsDocument *document, RgsKind kind, const char *text, uint32_t most)
{
    GArray *matches = rgs_ids_new();
    guint64 index = 0;
    if (text[0] == '@' && g_ascii_string_to_unsigned(text + 1, 10, 0, UINT32_MAX, &index, NULL)) {
        const RgsId id =
            index < rgs_document_slots(document, kind) ? rgs_id_make(kind, (uint32_t)index) : RGS_NONE;
        return rgs_document_get(document, id) ? g_array_append_val(matches, id) : matches;
    }
    append_named(document, kind, text, most, matches);
    if (matches->len == 0 && kind == RGS_KIND_NODE)
        append_at_path(document, text, most, matches);
    if (matches->len > 0)
        return matches;
    const GArray *alike = rgs_name_index_find(document, kind, text);
    return g_array_append_vals(matches, alike->data, MIN(alike->len, most));
}

void rgs_suggestion_offer_names(RgsSuggestion *suggestion, const RgsDocument *document, RgsKind kind)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, kind); slot++) {
        if (name_at(document, kind, slot))
            rgs_suggestion_offer(suggestion, name_at(document, kind, slot));
    }
}

static void fail_unknown(const RgsDocument *document, RgsKind kind, const char *text, GError **error)
{
    RgsSuggestion suggestion = {.typed = text};
    rgs_suggestion_offer_names(&suggestion, document, kind);
    g_autofree char *hint = rgs_suggestion_text(&suggestion);
    g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "there is no %s '%s'%s", rgs_kind_name(kind), text, hint);
}

static void fail_ambiguous(const RgsDocument *document, const GArray *matches, const char *text,
                           GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t i = 0; i < MIN(matches->len, MOST_LISTED); i++) {
        g_autofree char *address = rgs_names_address(document, rgs_ids_at(matches, i));
        g_string_append_printf(list, "%s'%s'", i ? ", " : "", address);
    }
    g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "'%s' names more than one %s; use one of %s%s", text,
                rgs_kind_name(rgs_id_kind(rgs_ids_at(matches, 0))), list->str,
                matches->len > MOST_LISTED ? " and so on" : "");
}

RgsId rgs_names_find(const RgsDocument *document, RgsKind kind, const char *text, GError **error)
{
    g_autoptr(GArray) matches = matches_of(document, kind, text, MOST_LISTED + 1);
    if (matches->len == 1)
        return rgs_ids_at(matches, 0);
    if (matches->len == 0)
        fail_unknown(document, kind, text, error);
    else
        fail_ambiguous(document, matches, text, error);
    return RGS_NONE;
}

char *rgs_names_address(const RgsDocument *document, RgsId id)
{
    g_autoptr(GString) path = g_string_new(NULL);
    const RgsObject *object = rgs_document_get(document, id);
    for (int depth = 0; object && object->name && object->name[0] && depth < LONGEST_PATH; depth++) {
        g_string_prepend(depth ? g_string_prepend_c(path, '/') : path, object->name);
        g_autoptr(GArray) matches = matches_of(document, rgs_id_kind(id), path->str, 2);
        if (matches->len == 1 && rgs_ids_at(matches, 0) == id)
            return g_strdup(path->str);
        const RgsNode *node = rgs_node_get(document, object->id);
        object = node ? rgs_document_get(document, node->parent) : NULL;
    }
    return g_strdup_printf("@%u", rgs_id_slot(id));
}

char *rgs_names_label(const RgsDocument *document, RgsId id)
{
    const RgsObject *object = rgs_document_get(document, id);
    return object && object->name && object->name[0] ? g_strdup(object->name)
                                                     : g_strdup_printf("@%u", rgs_id_slot(id));
}

RgsId rgs_names_first(const RgsDocument *document, RgsKind kind, const char *name)
{
    g_autoptr(GArray) exact = rgs_ids_new();
    append_named(document, kind, name, 1, exact);
    const GArray *matches = exact->len > 0 ? exact : rgs_name_index_find(document, kind, name);
    return matches->len > 0 ? rgs_ids_at(matches, 0) : RGS_NONE;
}
