#include "commands/recipe_reader.h"

#include "commands/recipe.h"
#include "commands/words.h"
#include "document/error.h"
#include "document/names.h"
#include "formats/text_file.h"

#include <string.h>

char *rgs_recipe_read(const char *path, GError **error)
{
    return rgs_text_file_read(path, "a recipe", RGS_LARGEST_RECIPE, error);
}

// Without the program's name, which comes along when a line is copied from a terminal.
static const char *const *command_words(char **words)
{
    return (const char *const *)words + (g_strcmp0(words[0], "rigstep") == 0 && words[1]);
}

static int take_option(RgsCall *call, const char *const *words, GError **error)
{
    if (g_strv_contains((const char *const[]){"-o", "--output", "--json", NULL}, words[0]))
        return rgs_fail(error, RGS_ERROR_USAGE, "%s belongs to 'rigstep run', not to a line of a recipe",
                        words[0]);
    const RgsArgument *first = call->command->arguments;
    if (words[0][0] != '-' && first && first->is_positional && first->repeats)
        return rgs_call_add(call, first->name, words[0], error);
    if (words[0][0] != '-')
        return rgs_fail(
            error, RGS_ERROR_USAGE,
            "'%s' is not an option of %s; a line names no file, and a name with blanks needs quotes",
            words[0], call->command->name);
    return rgs_call_take_option(call, words, error);
}

static RgsCall *parse_call(const char *const *words, GError **error)
{
    const RgsCommand *command = rgs_command_take(&words, error);
    if (!command)
        return NULL;
    g_autoptr(RgsCall) call = rgs_call_new(command);
    for (int used = 0; *words; words += used) {
        used = take_option(call, words, error);
        if (used == 0)
            return NULL;
    }
    return g_steal_pointer(&call);
}

static char **split(const char *line, GError **error)
{
    if (g_utf8_validate(line, -1, NULL))
        return rgs_words_split(line, error);
    g_set_error(error, RGS_ERROR, RGS_ERROR_INVALID, "this is not UTF-8 text; save the recipe as UTF-8");
    return NULL;
}

RgsCall *rgs_recipe_parse_line(const char *line, GError **error)
{
    g_auto(GStrv) words = split(line, error);
    if (words && !words[0])
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "the line has no command");
    return words && words[0] ? parse_call(command_words(words), error) : NULL;
}

static bool check_version(const char *comment, GError **error)
{
    if (g_ascii_strncasecmp(comment, RGS_RECIPE_HEADING, strlen(RGS_RECIPE_HEADING)) != 0)
        return true;
    const guint64 version = g_ascii_strtoull(comment + strlen(RGS_RECIPE_HEADING), NULL, 10);
    return version <= RGS_RECIPE_VERSION || rgs_fail(error, RGS_ERROR_INVALID,
                                                     "this recipe is of version %" G_GUINT64_FORMAT
                                                     " and needs a newer Rigstep; this one reads %d",
                                                     version, RGS_RECIPE_VERSION);
}

static bool check_not_misspelt(const char *first, GError **error)
{
    RgsSuggestion suggestion = {.typed = first};
    rgs_suggestion_offer(&suggestion, "undo");
    rgs_suggestion_offer(&suggestion, "redo");
    return !suggestion.best || suggestion.distance > 1 ||
           rgs_fail(error, RGS_ERROR_USAGE, "there is no command '%s'; did you mean '%s'?", first,
                    suggestion.best);
}

static bool parse_words(const char *const *words, RgsRecipeLine *line, GError **error)
{
    if (g_str_equal(words[0], "undo") || g_str_equal(words[0], "redo")) {
        line->kind = words[0][0] == 'u' ? RGS_LINE_UNDO : RGS_LINE_REDO;
        return !words[1] || rgs_fail(error, RGS_ERROR_USAGE, "%s takes nothing after it", words[0]);
    }
    g_autoptr(RgsCall) call = check_not_misspelt(words[0], error) ? parse_call(words, error) : NULL;
    if (!call)
        return false;
    if (call->command->kind != RGS_COMMAND_READS && call->command->kind != RGS_COMMAND_EDITS)
        return rgs_fail(error, RGS_ERROR_USAGE, "%s writes a file of its own, so it cannot be in a recipe",
                        call->command->name);
    line->call = g_steal_pointer(&call);
    return true;
}

// Recipes that were joined end to end have a byte order mark, and a heading, in the middle too.
static char *take_line(RgsRecipeReader *reader)
{
    const char *start = reader->rest;
    start += strncmp(start, RGS_BYTE_ORDER_MARK, strlen(RGS_BYTE_ORDER_MARK)) == 0
                 ? strlen(RGS_BYTE_ORDER_MARK)
                 : 0;
    const char *end = start;
    while (*end && *end != '\r' && *end != '\n')
        end++;
    reader->rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
    reader->number++;
    return g_strchug(g_strndup(start, (gsize)(end - start)));
}

bool rgs_recipe_next(RgsRecipeReader *reader, RgsRecipeLine *line, GError **error)
{
    while (*reader->rest && !*error) {
        g_autofree char *text = take_line(reader);
        g_auto(GStrv) words = check_version(text, error) && text[0] != '#' ? split(text, error) : NULL;
        *line = (RgsRecipeLine){.number = reader->number};
        if (words && words[0])
            return parse_words(command_words(words), line, error);
    }
    return false;
}
