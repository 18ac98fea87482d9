#include "rig/query.h"

#include "document/error.h"
#include "document/labels.h"
#include "document/names.h"

#include <string.h>

#define SET_PREFIX "set="
#define SEPARATORS ",|"

enum {
    LONGEST_QUERY = 4096
};

typedef struct Query {
    const RgsDocument *document;
    const RgsTags *tags;
    bool is_strict;
    bool *matches; // By place in the hierarchy's order: whether it passes all terms so far.
} Query;

static void add_words(GPtrArray *words, GHashTable *seen, const char *list)
{
    g_auto(GStrv) entries = list ? rgs_list_split(list) : NULL;
    for (size_t i = 0; entries && entries[i]; i++) {
        char *word = (char *)g_intern_string(entries[i]);
        if (g_hash_table_add(seen, word))
            g_ptr_array_add(words, word);
    }
}

GPtrArray *rgs_query_vocabulary(const RgsTags *tags)
{
    GPtrArray *words = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (RgsTag tag = 0; tag < RGS_TAG_COUNT; tag++)
        add_words(words, seen, rgs_tag_names[tag]);
    for (uint32_t i = 0; i < tags->order->len; i++)
        add_words(words, seen, rgs_tags_of(tags, rgs_ids_at(tags->order, i))->invented);
    g_autoptr(GList) hinted = g_hash_table_get_values(tags->rules->hints);
    for (const GList *at = hinted; at; at = at->next)
        add_words(words, seen, at->data);
    return words;
}

// `left` suggests isLeft.
static bool check_known(const GPtrArray *known, const char *kind, const char *word, GError **error)
{
    g_autofree char *prefixed = g_strconcat("is", word, NULL);
    RgsSuggestion suggestion = {.typed = word};
    const char *meant = NULL;
    for (uint32_t i = 0; i < known->len; i++) {
        if (g_str_equal(known->pdata[i], word))
            return true;
        rgs_suggestion_offer(&suggestion, known->pdata[i]);
        meant = g_ascii_strcasecmp(known->pdata[i], prefixed) == 0 ? known->pdata[i] : meant;
    }
    suggestion.best = meant ? meant : suggestion.best;
    g_autofree char *hint = rgs_suggestion_text(&suggestion);
    return rgs_fail(error, RGS_ERROR_USAGE, "there is no %s '%s'%s", kind, word, hint);
}

bool rgs_query_check_tag(const RgsTags *tags, const char *name, GError **error)
{
    g_autoptr(GPtrArray) known = rgs_query_vocabulary(tags);
    return check_known(known, "tag", name, error);
}

bool rgs_query_check_set(const RgsDocument *document, const char *name, GError **error)
{
    g_autoptr(GPtrArray) known = rgs_sets_list(document);
    return check_known(known, "selection set", name, error);
}

static bool apply_character(const Query *query, const char *name, bool is_negated, GError **error)
{
    const uint32_t character = rgs_tags_find_character(query->tags, name, query->is_strict ? error : NULL);
    for (uint32_t i = 0; i < query->tags->order->len; i++) {
        const uint32_t own = rgs_tags_of(query->tags, rgs_ids_at(query->tags->order, i))->character;
        query->matches[i] &= (own == character && own != RGS_NO_CHARACTER) != is_negated;
    }
    return character != RGS_NO_CHARACTER || !query->is_strict;
}

static bool apply_label(const Query *query, const char *word, bool is_negated, GError **error)
{
    const bool is_set = g_str_has_prefix(word, SET_PREFIX);
    word += is_set ? strlen(SET_PREFIX) : 0;
    const RgsTagSet tag = rgs_tag_find(word);
    if (query->is_strict && !(is_set ? rgs_query_check_set(query->document, word, error)
                                     : tag || rgs_query_check_tag(query->tags, word, error)))
        return false;
    for (uint32_t i = 0; i < query->tags->order->len; i++) {
        const RgsId node = rgs_ids_at(query->tags->order, i);
        const RgsNodeTags *own = rgs_tags_of(query->tags, node);
        const bool has = is_set ? rgs_list_has(rgs_node_get(query->document, node)->sets, word)
                                : own->set & tag || rgs_list_has(own->invented, word);
        // `!isArm` means the other joints and controls, not every lamp and mesh.
        query->matches[i] &= is_negated ? !has && (is_set || own->set || own->invented) : has;
    }
    return true;
}

static bool apply_term(const Query *query, const char *term, GError **error)
{
    const bool is_negated = term[0] == '!';
    term += is_negated;
    if (!term[0])
        return rgs_fail(error, RGS_ERROR_USAGE, "'!' must stand right before a tag, as in !isHand");
    const char *colon = g_str_has_prefix(term, SET_PREFIX) ? NULL : strchr(term, ':');
    if (!colon)
        return apply_label(query, term, is_negated, error);
    g_autofree char *name = g_strndup(term, (size_t)(colon - term));
    if (!colon[1])
        return apply_character(query, name, is_negated, error);
    if (is_negated)
        return rgs_fail(error, RGS_ERROR_USAGE, "'!%s' is unclear; write '%s: !%s' or '!%s: %s'", term, name,
                        colon + 1, name, colon + 1);
    return apply_character(query, name, false, error) &&
           apply_label(query, colon + 1 + (colon[1] == '!'), colon[1] == '!', error);
}

static const char *skip_blanks(const char *text)
{
    while (g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    return text;
}

// Reads up to the next blank or separator that is not in double quotes.
static char *take_term(const char **text, GError **error)
{
    g_autoptr(GString) term = g_string_new(NULL);
    bool is_quoted = false;
    for (; **text && (is_quoted || (!strchr(SEPARATORS, **text) && skip_blanks(*text) == *text));
         *text = g_utf8_next_char(*text)) {
        if (**text == '"')
            is_quoted = !is_quoted;
        else
            g_string_append_unichar(term, g_utf8_get_char(*text));
    }
    *text = skip_blanks(*text);
    if (!is_quoted)
        return g_utf8_normalize(term->str, -1, G_NORMALIZE_NFC);
    g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "the query has a \" that is not closed");
    return NULL;
}

// One run of terms that must all hold.
static bool apply_terms(const Query *query, const char **text, GError **error)
{
    *text = skip_blanks(*text);
    if (!**text || strchr(SEPARATORS, **text))
        return rgs_fail(error, RGS_ERROR_USAGE,
                        "the query lacks a tag; one looks like 'isArm isLeft, isHead'");
    memset(query->matches, true, query->tags->order->len);
    while (**text && !strchr(SEPARATORS, **text)) {
        g_autofree char *term = take_term(text, error);
        if (!term || !apply_term(query, term, error))
            return false;
    }
    return true;
}

static bool check_query(const RgsTags *tags, const char *text, GError **error)
{
    if (!rgs_tag_rules_check(tags->rules, error))
        return false;
    if (strlen(text) > LONGEST_QUERY)
        return rgs_fail(error, RGS_ERROR_LIMIT, "a query may have at most %d bytes", LONGEST_QUERY);
    return g_utf8_validate(text, -1, NULL) || rgs_fail(error, RGS_ERROR_USAGE, "the query is not UTF-8 text");
}

static GArray *run(Query query, const char *text, uint32_t character, GError **error)
{
    if (!check_query(query.tags, text, error))
        return NULL;
    const GArray *order = query.tags->order;
    g_autofree bool *matches = g_new(bool, order->len + 1);
    g_autofree bool *is_found = g_new0(bool, order->len + 1);
    query.matches = matches;
    do {
        if (!apply_terms(&query, &text, error))
            return NULL;
        for (uint32_t i = 0; i < order->len; i++)
            is_found[i] |= matches[i];
    } while (*text++);
    GArray *nodes = rgs_ids_new();
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsId node = rgs_ids_at(order, i);
        if (is_found[i] &&
            (character == RGS_NO_CHARACTER || rgs_tags_of(query.tags, node)->character == character))
            g_array_append_val(nodes, node);
    }
    return nodes;
}

GArray *rgs_query_run(const RgsDocument *document, const RgsTags *tags, const char *query, uint32_t character,
                      GError **error)
{
    return run((Query){document, tags, .is_strict = true}, query, character, error);
}

GArray *rgs_query_run_rule(const RgsDocument *document, const RgsTags *tags, const char *query,
                           GError **error)
{
    return run((Query){document, tags, .is_strict = false}, query, RGS_NO_CHARACTER, error);
}
