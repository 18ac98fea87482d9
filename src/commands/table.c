// The one table of commands, in the order in which help and menus list them.
#include "commands/topics.h"

#include "document/error.h"
#include "document/names.h"

#include <string.h>

#define COMMANDS(X)                                                                                          \
    X(info)                                                                                                  \
    X(new)                                                                                                   \
    X(convert)                                                                                               \
    X(merge)                                                                                                 \
    X(mirror)                                                                                                \
    X(pose_mirror)                                                                                           \
    X(root_motion)                                                                                           \
    X(bake)                                                                                                  \
    X(check)                                                                                                 \
    X(travel)                                                                                                \
    X(render)                                                                                                \
    X(run)                                                                                                   \
    X(get)                                                                                                   \
    X(set)                                                                                                   \
    X(key)                                                                                                   \
    X(add)                                                                                                   \
    X(delete)                                                                                                \
    X(duplicate)                                                                                             \
    X(rename)                                                                                                \
    X(keys_move)                                                                                             \
    X(keys_scale)                                                                                            \
    X(keys_delete)                                                                                           \
    X(keys_paste)                                                                                            \
    X(keys_tangent)                                                                                          \
    X(keys_offset)                                                                                           \
    X(keys_reduce)                                                                                           \
    X(keys_euler_filter)                                                                                     \
    X(clip_new)                                                                                              \
    X(clip_rename)                                                                                           \
    X(clip_duplicate)                                                                                        \
    X(clip_trim)                                                                                             \
    X(clip_set)                                                                                              \
    X(clip_save)                                                                                             \
    X(clip_apply)                                                                                            \
    X(clip_delete)                                                                                           \
    X(event_list)                                                                                            \
    X(event_add)                                                                                             \
    X(event_move)                                                                                            \
    X(event_rename)                                                                                          \
    X(event_delete)                                                                                          \
    X(channel_list)                                                                                          \
    X(channel_add)                                                                                           \
    X(channel_remove)                                                                                        \
    X(channel_lock)                                                                                          \
    X(channel_unlock)                                                                                        \
    X(channel_hide)                                                                                          \
    X(channel_show)                                                                                          \
    X(channel_order)                                                                                         \
    X(select)                                                                                                \
    X(tag_list)                                                                                              \
    X(tag_add)                                                                                               \
    X(tag_remove)                                                                                            \
    X(tag_pair)                                                                                              \
    X(tag_reset)                                                                                             \
    X(ik_add)                                                                                                \
    X(ik_list)                                                                                               \
    X(ik_match)                                                                                              \
    X(ik_pin)                                                                                                \
    X(ik_remove)                                                                                             \
    X(selection_list)                                                                                        \
    X(selection_save)                                                                                        \
    X(selection_delete)                                                                                      \
    X(character_list)                                                                                        \
    X(character_load)                                                                                        \
    X(character_reload)                                                                                      \
    X(character_rename)                                                                                      \
    X(character_remove)                                                                                      \
    X(character_export)                                                                                      \
    X(shot_new)                                                                                              \
    X(shot_set)                                                                                              \
    X(material_list)                                                                                         \
    X(material_new)                                                                                          \
    X(material_rename)                                                                                       \
    X(material_assign)                                                                                       \
    X(material_texture)                                                                                      \
    X(material_clear)                                                                                        \
    X(material_fill)                                                                                         \
    X(material_fix)                                                                                          \
    X(material_reload)                                                                                       \
    X(place)                                                                                                 \
    X(link)                                                                                                  \
    X(unlink)                                                                                                \
    X(press)                                                                                                 \
    X(surface_room)                                                                                          \
    X(surface_floor)                                                                                         \
    X(surface_wall)                                                                                          \
    X(surface_ceiling)                                                                                       \
    X(surface_push)                                                                                          \
    X(surface_doorway)                                                                                       \
    X(surface_erase)                                                                                         \
    X(surface_paint)                                                                                         \
    X(group)                                                                                                 \
    X(ungroup)                                                                                               \
    X(copy)                                                                                                  \
    X(paste)                                                                                                 \
    X(type_list)                                                                                             \
    X(type_update)                                                                                           \
    X(share)                                                                                                 \
    X(pose_save)                                                                                             \
    X(pose_apply)                                                                                            \
    X(library_list)                                                                                          \
    X(library_update)                                                                                        \
    X(library_rename)                                                                                        \
    X(library_move)                                                                                          \
    X(library_delete)                                                                                        \
    X(library_restore)

#define DECLARE(name) extern const RgsCommand rgs_command_##name;
#define LIST(name) &rgs_command_##name,

COMMANDS(DECLARE)

const RgsCommand *const rgs_commands[] = {COMMANDS(LIST) NULL};

const char *rgs_command_topic(const RgsCommand *command)
{
    static const struct {
        const RgsCommand *first;
        const char *title;
    } topics[] = {
        {&rgs_command_info, "Whole files"},
        {&rgs_command_get, "Values and nodes"},
        {&rgs_command_keys_move, "Keys, clips and events"},
        {&rgs_command_channel_list, "Channels, tags and controls"},
        {&rgs_command_character_list, "Characters and shots"},
        {&rgs_command_material_list, "Materials"},
        {&rgs_command_place, "Levels"},
        {&rgs_command_pose_save, "The library"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(topics); i++) {
        if (topics[i].first == command)
            return topics[i].title;
    }
    return NULL;
}

const char *rgs_command_in_group(const RgsCommand *command, const char *group)
{
    const size_t length = strlen(group);
    return g_str_has_prefix(command->name, group) && command->name[length] == ' ' ? command->name + length + 1
                                                                                  : NULL;
}

bool rgs_command_is_group(const char *word)
{
    for (const RgsCommand *const *command = rgs_commands; *command; command++) {
        if (rgs_command_in_group(*command, word))
            return true;
    }
    return false;
}

// What other tools, or the editor's menus, call a command.
static const char *command_known_as(const char *name)
{
    static const char *const words[][2] = {
        {"clip list", "info"},
        {"clip mirror", "mirror"},
        {"flip", "mirror"},
        {"import", "convert"},
        {"list", "info"},
        {"open", "edit"},
        {"recipe", "run"},
        {"replay", "run"},
        {"retarget", "merge"},
        {"clip store", "clip save"},
        {"pose store", "pose save"},
        {"validate", "check"},
        {"version", "--version"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_str_equal(words[i][0], name))
            return words[i][1];
    }
    return NULL;
}

// `trim` and `clip-trim` suggest 'clip trim', and `clips` suggests 'clip'.
static void fail_unknown(const char *name, GError **error)
{
    RgsSuggestion suggestion = {.typed = name};
    for (const RgsCommand *const *command = rgs_commands; *command; command++) {
        g_autofree char *first = g_strndup((*command)->name, strcspn((*command)->name, " "));
        rgs_suggestion_offer(&suggestion, g_intern_string(first));
        rgs_suggestion_offer(&suggestion, (*command)->name);
    }
    if (command_known_as(name))
        suggestion.best = command_known_as(name);
    g_autofree char *hint =
        suggestion.best ? rgs_suggestion_text(&suggestion) : g_strdup("; see 'rigstep help'");
    g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "there is no command '%s'%s", name, hint);
}

const RgsCommand *rgs_command_find(const char *name, GError **error)
{
    for (const RgsCommand *const *command = rgs_commands; *command; command++) {
        if (g_str_equal((*command)->name, name))
            return *command;
    }
    fail_unknown(name, error);
    return NULL;
}

static const RgsCommand *find_in_group(const char *group, const char *word, GError **error)
{
    RgsSuggestion suggestion = {.typed = word};
    g_autoptr(GString) list = g_string_new(NULL);
    for (const RgsCommand *const *command = rgs_commands; *command; command++) {
        const char *member = rgs_command_in_group(*command, group);
        if (!member)
            continue;
        if (g_str_equal(member, word))
            return *command;
        rgs_suggestion_offer(&suggestion, member);
        g_string_append_printf(list, "%s%s", list->len ? ", " : "", member);
    }
    g_autofree char *name = g_strjoin(" ", group, word, NULL);
    if (command_known_as(name))
        fail_unknown(name, error);
    else if (word[0] && suggestion.best)
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "there is no command '%s %s'; did you mean '%s %s'?",
                    group, word, group, suggestion.best);
    else
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "'%s' must be followed by one of %s", group,
                    list->str);
    return NULL;
}

const RgsCommand *rgs_command_take(const char *const **words, GError **error)
{
    const char *first = *(*words)++;
    if (!rgs_command_is_group(first))
        return rgs_command_find(first, error);
    return find_in_group(first, **words ? *(*words)++ : "", error);
}
