// The one table of commands, in the order in which help and menus list them.
#include "commands/command.h"

#include "document/error.h"
#include "document/names.h"

extern const RgsCommand rgs_command_convert;
extern const RgsCommand rgs_command_info;
extern const RgsCommand rgs_command_mirror;
extern const RgsCommand rgs_command_new;
extern const RgsCommand rgs_command_root_motion;
extern const RgsCommand rgs_command_render;

const RgsCommand *const rgs_commands[] = {
    &rgs_command_info,        &rgs_command_new,    &rgs_command_convert,
    &rgs_command_mirror,
    &rgs_command_root_motion, &rgs_command_render, NULL,
};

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
