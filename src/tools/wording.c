#include "tools/wording.h"

#include <string.h>

// The argument whose flag `text` starts with, or NULL.
static const RgsArgument *flag_at(const RgsCommand *command, const char *text)
{
    if (!g_str_has_prefix(text, "--"))
        return NULL;
    const size_t length = strspn(text + 2, G_CSET_a_2_z G_CSET_DIGITS "-");
    for (const RgsArgument *argument = command->arguments; argument && argument->name; argument++) {
        if (argument->title && strlen(argument->name) == length && g_str_has_prefix(text + 2, argument->name))
            return argument;
    }
    return NULL;
}

// Past the quotation that starts at `text`. An apostrophe within a word does not end it.
static const char *skip_quotation(const char *text)
{
    const char *end = strchr(text + 1, '\'');
    while (end && g_ascii_isalnum(end[1]))
        end = strchr(end + 1, '\'');
    return end ? end + 1 : text + 1;
}

char *rgs_wording_for_form(const RgsCommand *command, const char *message)
{
    GString *words = g_string_new(NULL);
    const char *text = message;
    g_autofree char *needs = g_strconcat(command->name, " needs ", NULL);
    if (command->title && g_str_has_prefix(text, needs)) {
        g_string_append(words, command->title);
        text += strlen(command->name);
    }
    while (*text) {
        const bool starts_word = text == message || !g_ascii_isalnum(text[-1]);
        const RgsArgument *argument = starts_word ? flag_at(command, text) : NULL;
        const char *next = starts_word && *text == '\'' ? skip_quotation(text) : text + 1;
        if (argument)
            g_string_append_printf(words, "“%s”", argument->title);
        else
            g_string_append_len(words, text, next - text);
        text = argument ? text + 2 + strlen(argument->name) : next;
    }
    return g_string_free(words, FALSE);
}
