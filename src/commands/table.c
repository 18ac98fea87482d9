// The one table of commands, in the order in which help and menus list them.
#include "commands/command.h"

#include "document/error.h"
#include "document/names.h"

#define COMMANDS(X)                                                                                          \
    X(info)                                                                                                  \
    X(new)                                                                                                   \
    X(convert)                                                                                               \
    X(mirror)                                                                                                \
    X(root_motion)                                                                                           \
    X(render)                                                                                                \
    X(get)                                                                                                   \
    X(set)                                                                                                   \
    X(key)

#define DECLARE(name) extern const RgsCommand rgs_command_##name;
#define LIST(name) &rgs_command_##name,

COMMANDS(DECLARE)

const RgsCommand *const rgs_commands[] = {COMMANDS(LIST) NULL};

const RgsCommand *rgs_command_find(const char *name, GError **error)
{
    RgsSuggestion suggestion = {.typed = name};
    for (const RgsCommand *const *command = rgs_commands; *command; command++) {
        if (g_str_equal((*command)->name, name))
            return *command;
        rgs_suggestion_offer(&suggestion, (*command)->name);
    }
    g_autofree char *hint = rgs_suggestion_text(&suggestion);
    g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "there is no command '%s'%s", name, hint);
    return NULL;
}
