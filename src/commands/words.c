#include "commands/words.h"

#include "document/error.h"

#include <string.h>

// Each `take_` gives the place after what it took, or NULL if a quote is not closed.
static const char *take_single(const char *at, GString *word)
{
    const char *end = strchr(at, '\'');
    g_string_append_len(word, at, end ? end - at : 0);
    return end ? end + 1 : NULL;
}

static const char *take_double(const char *at, GString *word)
{
    for (; *at && *at != '"'; at++) {
        at += at[0] == '\\' && at[1] && strchr("\"\\$`", at[1]);
        g_string_append_c(word, *at);
    }
    return *at ? at + 1 : NULL;
}

static const char *take_escaped(const char *at, GString *word)
{
    const char *end = at;
    while (*end && *end != '\'')
        end += end[0] == '\\' && end[1] ? 2 : 1;
    if (!*end)
        return NULL;
    g_autofree char *escaped = g_strndup(at, (gsize)(end - at));
    g_autofree char *plain = g_strcompress(escaped);
    g_string_append(word, plain);
    return end + 1;
}

static const char *take_part(const char *at, GString *word)
{
    if (*at == '\'')
        return take_single(at + 1, word);
    if (*at == '"')
        return take_double(at + 1, word);
    if (g_str_has_prefix(at, "$'"))
        return take_escaped(at + 2, word);
    at += *at == '\\';
    g_string_append_unichar(word, g_utf8_get_char(at));
    return g_utf8_next_char(at);
}

// Word processors and chat programs put these in unasked. Inside a word, as in Bob’s, they are just letters.
static bool check_typography(const char *at, const GString *word, GError **error)
{
    const gunichar letter = g_utf8_get_char(at);
    const bool starts_value = word->len == 0 || word->str[word->len - 1] == '=';
    if (starts_value && g_utf8_strchr("“”„‘’‚«»", -1, letter))
        return rgs_fail(error, RGS_ERROR_USAGE, "%.*s is a typographic quote; use a straight \" or '",
                        (int)(g_utf8_next_char(at) - at), at);
    if (word->len == 0 && g_utf8_strchr("–—−", -1, letter))
        return rgs_fail(error, RGS_ERROR_USAGE,
                        "%.3s is a typographic dash; use -- before an option and - before a number", at);
    return true;
}

static bool is_blank(const char *at)
{
    return g_unichar_isspace(g_utf8_get_char(at));
}

static const char *take_word(const char *at, GString *word, GError **error)
{
    while (at && *at && !is_blank(at)) {
        if (!check_typography(at, word, error))
            return NULL;
        if (at[0] == '\\' && !at[1]) {
            g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "the line ends in \\, but a command is one line");
            return NULL;
        }
        at = take_part(at, word);
    }
    if (!at)
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "a quote is not closed");
    return at;
}

char **rgs_words_split(const char *line, GError **error)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autoptr(GString) word = g_string_new(NULL);
    for (const char *at = line; *at && *at != '#';) {
        if (is_blank(at)) {
            at = g_utf8_next_char(at);
            continue;
        }
        at = take_word(at, g_string_truncate(word, 0), error);
        if (!at)
            return NULL;
        g_strv_builder_add(words, word->str);
    }
    return g_strv_builder_end(words);
}

static char *quote_with_escapes(const char *word)
{
    GString *text = g_string_new("$'");
    for (; *word; word++) {
        if (*word == '\n')
            g_string_append(text, "\\n");
        else if (g_ascii_iscntrl(*word))
            g_string_append_printf(text, "\\%03o", (unsigned)*word);
        else
            g_string_append_printf(text, "%s%c", strchr("'\\", *word) ? "\\" : "", *word);
    }
    return g_string_free(g_string_append_c(text, '\''), FALSE);
}

char *rgs_word_quote(const char *word)
{
    bool is_plain = word[0] != '\0';
    for (const char *at = word; *at; at++) {
        if (g_ascii_iscntrl(*at))
            return quote_with_escapes(word);
        is_plain = is_plain && (g_ascii_isalnum(*at) || strchr("@+,-./:_", *at));
    }
    return is_plain ? g_strdup(word) : g_shell_quote(word);
}
