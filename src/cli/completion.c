// The scripts in packaging/completions ask for these, so no shell has a list of its own to go stale.
#include "cli/help.h"

#include "cli/usage.h"
#include "document/names.h"
#include "formats/disk.h"
#include "formats/gltf.h"

#include <string.h>

typedef struct Offers {
    const char *typed; // What there is of the last word.
    GString *text;
} Offers;

static bool is_printable(const char *text)
{
    for (; *text; text = g_utf8_next_char(text)) {
        if (g_unichar_iscntrl(g_utf8_get_char(text)))
            return false;
    }
    return true;
}

static void offer(Offers *offers, const char *word, const char *description)
{
    if (g_str_has_prefix(word, offers->typed) && is_printable(word))
        g_string_append_printf(offers->text, "%s\t%s\n", word, description);
}

static void offer_first_words(Offers *offers)
{
    offer(offers, "edit", rgs_usage_edit_summary);
    offer(offers, "help", "Describe a command");
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) commands = rgs_usage_commands();
    for (uint32_t i = 0; i < commands->len; i++) {
        const RgsCommand *command = commands->pdata[i];
        g_autofree char *first = g_strndup(command->name, strcspn(command->name, " "));
        if (g_hash_table_add(groups, g_strdup(first)))
            offer(offers, first, strchr(command->name, ' ') ? "A group of commands" : command->summary);
    }
}

static void offer_members(Offers *offers, const char *group)
{
    for (const RgsCommand *const *command = rgs_commands; *command; command++) {
        const char *member = rgs_command_in_group(*command, group);
        if (member)
            offer(offers, member, (*command)->summary);
    }
}

// Only from glTF, since an import would keep the shell waiting.
static RgsDocument *open_first_model(const char *const *words)
{
    while (*words && !rgs_disk_has_extension(*words, ".glb") && !rgs_disk_has_extension(*words, ".gltf"))
        words++;
    if (!*words)
        return NULL;
    g_autofree char *path = g_str_has_prefix(*words, "~/")
                                ? g_build_filename(g_get_home_dir(), *words + 2, NULL)
                                : g_strdup(*words);
    return rgs_gltf_read(path, (RgsReadOptions){0}, NULL, NULL);
}

static void offer_names(Offers *offers, RgsKind kind, const char *const *words)
{
    g_autoptr(RgsDocument) document = open_first_model(words);
    for (uint32_t slot = 0; document && slot < rgs_document_slots(document, kind); slot++) {
        g_autofree char *name = rgs_names_label(document, rgs_id_make(kind, slot));
        offer(offers, name, "");
    }
}

static void offer_values(Offers *offers, const RgsArgument *option, const char *const *words)
{
    for (const char *const *choice = option->choices; choice && *choice; choice++)
        offer(offers, *choice, "");
    // `key --clip` is text, since the clip may be new.
    if (option->type == RGS_ARGUMENT_CLIP || g_str_equal(option->name, "clip"))
        offer_names(offers, RGS_KIND_CLIP, words);
    else if (option->type == RGS_ARGUMENT_NODE)
        offer_names(offers, RGS_KIND_NODE, words);
}

// `words` follow the command's name.
static void offer_options(Offers *offers, const RgsCommand *command, const char *const *words)
{
    const char *previous = *words ? words[g_strv_length((char **)words) - 1] : "";
    g_autoptr(GPtrArray) options = rgs_usage_options(command, true);
    for (uint32_t i = 0; i < options->len; i++) {
        const RgsArgument *option = options->pdata[i];
        g_autofree char *word = g_strconcat("--", option->name, NULL);
        if (option->type != RGS_ARGUMENT_FLAG && g_str_equal(word, previous)) {
            g_string_truncate(offers->text, 0);
            offer_values(offers, option, words);
            return;
        }
        if (offers->typed[0] == '-' || !rgs_command_takes_file(command))
            offer(offers, word, option->help);
    }
}

// `words` are the whole ones after "rigstep".
static void offer_after(Offers *offers, const char *const *words)
{
    words += g_strcmp0(words[0], "help") == 0;
    if (!words[0]) {
        offer_first_words(offers);
    } else if (!words[1] && rgs_command_is_group(words[0])) {
        offer_members(offers, words[0]);
    } else {
        const RgsCommand *command = rgs_usage_take_command(&words, NULL);
        if (command && !(words[0] && g_str_equal(words[g_strv_length((char **)words) - 1], "-o")))
            offer_options(offers, command, words);
    }
}

// The last word may be empty, or have an open quote. A letter is added, so that it is always there.
static GStrv split(const char *line)
{
    static const char *const endings[] = {"x", "x'", "x\""};
    GStrv words = NULL;
    for (size_t i = 0; !words && i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *whole = g_strconcat(line, endings[i], NULL);
        g_shell_parse_argv(whole, NULL, &words, NULL);
    }
    return words;
}

char *rgs_help_completions(const char *line)
{
    g_auto(GStrv) words = split(line);
    const guint count = words ? g_strv_length(words) : 0;
    if (count < 2 || !g_str_has_suffix(words[count - 1], "x"))
        return g_strdup("");
    g_autofree char *typed = g_steal_pointer(&words[count - 1]);
    typed[strlen(typed) - 1] = '\0';
    Offers offers = {typed, g_string_new(NULL)};
    offer_after(&offers, (const char *const *)words + 1);
    return g_string_free(offers.text, FALSE);
}
