#include "rig/rig_names.h"

#include "rig/sides.h"

#include <string.h>

#define SEPARATORS "_-. "

enum {
    FEWEST_PREFIXED = 3,
    MOST_PREFIX_WORDS = 8
};

static const char *without_namespace(const char *name)
{
    const char *bare = name ? name : "";
    for (const char *at = bare; *at; at++)
        bare = (*at == ':' || *at == '|') && at[1] ? at + 1 : bare;
    return bare;
}

static const char *bare_name(const RgsDocument *document, RgsId node)
{
    return without_namespace(rgs_document_get(document, node)->name);
}

// Up to and with a separator, or up to a capital after a small letter or a digit. 0 if the name is one word.
static size_t first_word_length(const char *name)
{
    for (size_t i = 1; name[0] && name[i]; i++) {
        if (strchr(SEPARATORS, name[i - 1]) ||
            (g_ascii_isupper(name[i]) && (g_ascii_islower(name[i - 1]) || g_ascii_isdigit(name[i - 1]))))
            return i;
    }
    return 0;
}

// The word that follows `prefix` in more than two thirds of the joints, or NULL. A side is no prefix.
static char *next_word(const RgsDocument *document, const GArray *joints, const GString *prefix)
{
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < joints->len; i++) {
        const char *name = bare_name(document, rgs_ids_at(joints, i));
        const size_t length = g_str_has_prefix(name, prefix->str) ? first_word_length(name + prefix->len) : 0;
        if (length == 0)
            continue;
        char *word = g_strndup(name + prefix->len, length);
        const uint32_t count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, word)) + 1;
        if (count >= FEWEST_PREFIXED && count * 3 > joints->len * 2 &&
            rgs_side_of_name(word) == RGS_SIDE_CENTRE)
            return word;
        g_hash_table_insert(counts, word, GUINT_TO_POINTER(count));
    }
    return NULL;
}

static char *prefix_of(const RgsDocument *document, const GArray *joints)
{
    GString *prefix = g_string_new(NULL);
    for (int words = 0; words < MOST_PREFIX_WORDS; words++) {
        g_autofree char *word = next_word(document, joints, prefix);
        if (!word)
            break;
        g_string_append(prefix, word);
    }
    return g_string_free(prefix, FALSE);
}

static void add_nodes(RgsRigNames *names, const RgsDocument *document, const RgsTags *tags,
                      uint32_t character, GHashTable *counts)
{
    for (uint32_t i = 0; i < tags->order->len; i++) {
        const RgsId node = rgs_ids_at(tags->order, i);
        if (rgs_tags_of(tags, node)->character != character)
            continue;
        const char *bare = bare_name(document, node);
        const uint32_t count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, bare)) + 1;
        g_hash_table_insert(counts, (char *)bare, GUINT_TO_POINTER(count));
        g_array_append_val(names->nodes, node);
        const bool is_plain = count == 1 && bare[0] && !strchr(bare, '#');
        g_ptr_array_add(names->names, is_plain ? g_strdup(bare) : g_strdup_printf("%s#%u", bare, count));
    }
}

RgsRigNames *rgs_rig_names_new(const RgsDocument *document, const RgsTags *tags, uint32_t character)
{
    RgsRigNames *names = g_new(RgsRigNames, 1);
    *names = (RgsRigNames){rgs_ids_new(), .names = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    add_nodes(names, document, tags, character, counts);
    names->own_count = names->nodes->len;
    if (character != RGS_NO_CHARACTER)
        add_nodes(names, document, tags, RGS_NO_CHARACTER, counts);
    names->prefix = character == RGS_NO_CHARACTER
                        ? g_strdup("")
                        : prefix_of(document, rgs_tags_character(tags, character)->joints);
    return names;
}

void rgs_rig_names_free(RgsRigNames *names)
{
    if (!names)
        return;
    g_array_unref(names->nodes);
    g_ptr_array_unref(names->names);
    g_free(names->prefix);
    g_free(names);
}

// With a NULL `prefix`, the name itself.
static char *key_of(const char *name, const char *prefix)
{
    if (!prefix)
        return g_strdup(name);
    g_autofree char *folded =
        g_utf8_casefold(name + (g_str_has_prefix(name, prefix) ? strlen(prefix) : 0), -1);
    char *key = g_utf8_normalize(folded, -1, G_NORMALIZE_NFC);
    char *end = key;
    for (const char *at = key; *at; at++) {
        if (!strchr(SEPARATORS, *at))
            *end++ = *at;
    }
    *end = '\0';
    return key;
}

static void match_keys(const RgsRigNames *names, const GPtrArray *wanted, const char *prefix, int *places,
                       bool *is_taken)
{
    g_autoptr(GHashTable) offered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = names->names->len; i-- > 0;) {
        if (!is_taken[i])
            g_hash_table_insert(offered, key_of(names->names->pdata[i], prefix ? names->prefix : NULL),
                                GUINT_TO_POINTER(i + 1));
    }
    for (uint32_t i = 0; i < wanted->len; i++) {
        g_autofree char *key = places[i] < 0 ? key_of(wanted->pdata[i], prefix) : NULL;
        const int place = key ? GPOINTER_TO_INT(g_hash_table_lookup(offered, key)) - 1 : -1;
        if (place >= 0 && !is_taken[place]) {
            places[i] = place;
            is_taken[place] = true;
        }
    }
}

int *rgs_rig_names_match(const RgsRigNames *names, const GPtrArray *wanted, const char *prefix)
{
    int *places = g_new(int, wanted->len + 1);
    g_autofree bool *is_taken = g_new0(bool, names->names->len + 1);
    for (uint32_t i = 0; i < wanted->len; i++)
        places[i] = -1;
    match_keys(names, wanted, NULL, places, is_taken);
    match_keys(names, wanted, prefix, places, is_taken);
    return places;
}

struct RgsNameLookup {
    const char *prefix;
    GHashTable *exact;
    GHashTable *loose;
};

RgsNameLookup *rgs_name_lookup_new(const RgsRigNames *names)
{
    RgsNameLookup *lookup = g_new(RgsNameLookup, 1);
    *lookup = (RgsNameLookup){names->prefix, g_hash_table_new(g_str_hash, g_str_equal),
                              g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (uint32_t i = names->names->len; i-- > 0;) {
        void *node = GUINT_TO_POINTER(rgs_ids_at(names->nodes, i));
        g_hash_table_insert(lookup->exact, names->names->pdata[i], node);
        g_hash_table_insert(lookup->loose, key_of(names->names->pdata[i], names->prefix), node);
    }
    return lookup;
}

void rgs_name_lookup_free(RgsNameLookup *lookup)
{
    if (!lookup)
        return;
    g_hash_table_unref(lookup->exact);
    g_hash_table_unref(lookup->loose);
    g_free(lookup);
}

RgsId rgs_name_lookup_find(const RgsNameLookup *lookup, const char *name)
{
    const char *bare = without_namespace(name);
    g_autofree char *key = key_of(bare, lookup->prefix);
    const void *exact = g_hash_table_lookup(lookup->exact, bare);
    return GPOINTER_TO_UINT(exact ? exact : g_hash_table_lookup(lookup->loose, key));
}
