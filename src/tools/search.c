#include "tools/search.h"

#include "document/names.h"

#include <string.h>

enum {
    IN_ABOUT = 1,
    IN_TITLE = 3,
    INITIALS = 5,
    STARTS_WORD = 8,
    STARTS_TITLE = 10,
    WHOLE_TITLE = 100,
};

static char *initials_of(const char *title)
{
    GString *initials = g_string_new(NULL);
    for (const char *letter = title; *letter; letter++) {
        if (letter == title || letter[-1] == ' ')
            g_string_append_c(initials, *letter);
    }
    return g_string_free(initials, FALSE);
}

static int score_word(const char *word, const char *title, const char *about)
{
    g_autofree char *after_space = g_strconcat(" ", word, NULL);
    g_autofree char *initials = initials_of(title);
    if (g_str_has_prefix(title, word))
        return STARTS_TITLE;
    if (strstr(title, after_space))
        return STARTS_WORD;
    if (g_str_has_prefix(initials, word))
        return INITIALS;
    if (strstr(title, word))
        return IN_TITLE;
    return g_str_has_prefix(about, word) || strstr(about, after_space) ? IN_ABOUT : 0;
}

int rgs_search_score(const char *query, const char *title, const char *about)
{
    g_autofree char *typed = g_strstrip(g_utf8_casefold(query, -1));
    g_autofree char *plain_title = g_utf8_casefold(title, -1);
    g_autofree char *plain_about = g_utf8_casefold(about, -1);
    g_auto(GStrv) words = g_strsplit(typed, " ", -1);
    int score = g_str_equal(typed, plain_title) ? WHOLE_TITLE : 1;
    for (char **word = words; *word; word++) {
        const int own = score_word(*word, plain_title, plain_about);
        if (own == 0)
            return 0;
        score += own;
    }
    return score;
}

int rgs_search_command(const char *query, const RgsCommand *command)
{
    // Whoever types a command's whole name means that command, whatever its title.
    const int by_name = rgs_search_score(query, command->name, "");
    g_autofree char *about = g_strjoin(" ", command->name, command->summary, command->menu, NULL);
    return by_name >= WHOLE_TITLE ? by_name : rgs_search_score(query, command->title, about);
}

bool rgs_search_label_has(const RgsDocument *document, RgsId object, char *const *words)
{
    g_autofree char *label = rgs_names_label(document, object);
    g_autofree char *name = g_utf8_casefold(label, -1);
    while (*words && strstr(name, *words))
        words++;
    return !*words;
}

bool rgs_search_offers(const RgsCommand *command)
{
    return command->kind == RGS_COMMAND_EDITS || command->kind == RGS_COMMAND_READS;
}

bool rgs_search_is_line(const char *query)
{
    return strstr(query, " --") != NULL;
}
