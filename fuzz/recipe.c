// The target for recipes, which run on a small figure. The seeds are the commands' own examples.
#include "fuzz.h"

#include "commands/files.h"
#include "commands/recipe.h"
#include "commands/recipe_reader.h"
#include "commands/words.h"
#include "formats/disk.h"

#include <string.h>

// What the examples of some commands expect to find, by the start of the command's name.
static const char *const preludes[][2] = {
    {"ik m", "ik add"},
    {"ik p", "ik add"},
    {"ik r", "ik add"},
    {"key", "clip new --name Nod"},
    {"event", "event add --clip Walk --name foot_l --time 0.2"},
    {"channel r", "channel add --node head --name blink"},
    {"selection d", "selection save --name Grip --select isArm"},
    {"character r", "character load --file hero.glb --name guard\ncharacter load --file hero.glb"},
    {"shot", "character load --file hero.glb --name guard\ncharacter load --file hero.glb"},
    {"shot s", "shot new --name Meeting --play hero:Walk"},
    {"surface", "surface room --from 0,0,0 --to 6,0,4"},
    {"link", "place --type button --name Switch\nplace --type door --name Gate"},
    {"group", "place --type button --name Switch\nplace --type door --name Gate"},
};

// With the names that the examples use.
static RgsDocument *fork_base(void)
{
    static RgsDocument *base;
    if (!base) {
        base = fuzz_figure();
        fuzz_do(base, "rename --node Head --name head\nrename --node Hips --name hips\n"
                      "clip duplicate --clip Walk --name Wave\nplace --type crate --name body");
    }
    return rgs_document_fork(base);
}

static GBytes *recipe_for(const RgsCommand *command, const char *example)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(preludes); i++) {
        if (g_str_has_prefix(command->name, preludes[i][0]))
            g_string_append_printf(text, "%s\n", preludes[i][1]);
    }
    g_string_append(text, command->name);
    const char *options = strstr(example, " --");
    g_auto(GStrv) words = rgs_words_split(options ? options : "", NULL);
    for (char **word = words; *word && !g_str_equal(*word, "-o") && !g_str_equal(*word, "--json"); word++) {
        g_autofree char *quoted = rgs_word_quote(*word);
        g_string_append_printf(text, " %s", quoted);
    }
    return g_string_free_to_bytes(g_string_append_c(text, '\n'));
}

static void keep_files(void)
{
    g_autoptr(RgsDocument) figure = fuzz_figure();
    fuzz_do(figure, "ik add");
    rgs_file_save(figure, "hero.glb", NULL, NULL);
    fuzz_try(figure, "pose save --item Hello --clip Walk --time 0.05");
    fuzz_try(figure, "clip save --item Wave --clip Walk");
    static const char *const paths[] = {"hero.glb", "Hello.rgspose", "Wave.rgsclip"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(GBytes) bytes = rgs_disk_read(paths[i], NULL);
        fuzz_keep(paths[i], bytes);
    }
    g_autoptr(GBytes) png = fuzz_png();
    fuzz_keep("wood.png", png);
    fuzz_keep("textures/wood_albedo.png", png);
}

static void seed_recipe(GPtrArray *seeds)
{
    keep_files();
    g_ptr_array_add(
        seeds, fuzz_text("# rigstep recipe 1\r\nadd --name $'a\\nb' --parent \"head\" # why\nundo\nredo\n"
                         "merge Walk.bvh hero.glb --save-map out.map\n"));
    for (const RgsCommand *const *command = rgs_commands; *command; command++) {
        const bool is_allowed =
            (*command)->kind == RGS_COMMAND_READS || (*command)->kind == RGS_COMMAND_EDITS;
        for (const char *const *example = (*command)->examples; is_allowed && *example; example++)
            g_ptr_array_add(seeds, recipe_for(*command, *example));
    }
}

static bool leads_outside(const char *text)
{
    g_auto(GStrv) parts = g_strsplit_set(text, "/\\", -1);
    return g_path_is_absolute(text) || g_strv_contains((const char *const *)parts, "..");
}

static bool is_confined(const RgsCall *call)
{
    for (const RgsArgument *argument = call->command->arguments; argument && argument->name; argument++) {
        g_autoptr(GPtrArray) texts = rgs_call_texts(call, argument->name);
        for (uint32_t i = 0; i < texts->len; i++) {
            if (texts->pdata[i] && leads_outside(texts->pdata[i]))
                return false;
        }
    }
    return !g_str_equal(call->command->name, "update");
}

// Every line is parsed, but a recipe runs only if none could name a path outside the scratch folder.
static bool may_run(const char *text)
{
    RgsRecipeReader reader = {.rest = text};
    g_autoptr(GError) error = NULL;
    for (RgsRecipeLine line; rgs_recipe_next(&reader, &line, &error);) {
        g_autoptr(RgsCall) call = line.call;
        if (call && !is_confined(call))
            return false;
    }
    return true;
}

static bool run_recipe(GBytes *input)
{
    const char *text = g_bytes_get_data(input, NULL);
    if (!may_run(text))
        return false;
    const uint32_t turn = g_bytes_hash(input);
    g_autoptr(RgsDocument) document = fork_base();
    g_autoptr(RgsReport) report = rgs_report_new();
    g_autoptr(GError) error = NULL;
    const bool is_done =
        (turn % 3 ? rgs_recipe_run : rgs_recipe_replay)(document, "input", text, report, &error);
    g_assert(is_done == !error);
    if (is_done && rgs_document_steps_done(document) > 0 && turn / 4 % 2)
        fuzz_show_and_save(document, turn);
    return is_done;
}

const FuzzTarget fuzz_recipe = {"recipe", FUZZ_TEXT, 200, seed_recipe, run_recipe};
