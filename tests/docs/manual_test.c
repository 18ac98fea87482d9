// Runs the commands and recipes in the manual's blocks of code. Each page has a scratch folder, in which its
// lines run in order; in the command reference, each section has one. stand_ins.c makes the files they name.
#include "commands/command.h"
#include "docs/links.h"
#include "docs/pages.h"
#include "docs/stand_ins.h"
#include "docs/three.h"
#include "support/files.h"
#include "support/program.h"
#include "support/support.h"

#include <string.h>

enum {
    LEAST_LINES = 200,
    LEAST_RECIPES = 2
};

// A block in any other language is a file, a program or, as `console`, a record of installing.
static const char *const shell_languages[] = {"", "sh", "yaml", NULL};

// A line runs if it starts so. Others, such as ./dev, git, apt and cc, need the tree, the network or root.
#define RUNS "^(rigstep|mkdir|cp|mv) "

// It is left out all the same if it
static const char *const exceptions[] = {
    "^rigstep (edit\\b|\\S*[./])",      // opens the editor,
    "^rigstep update\\b",               // replaces the install,
    "^rigstep (COMMAND|\\[)",           // is a synopsis,
    "^rigstep mapping \\d",             // is the first line of a mapping file,
    "^[^#]*( [~/]|=[~/]|\\$|`|\\.\\./)" // or could reach outside the scratch folder.
};

// A line's comment gives its exit code, if that is not 0.
#define EXIT_CODE "#.*exits with (\\d)"

typedef struct Case {
    const TestPage *page;
    const char *section; // NULL: all of it.
    char model[256];     // What the latest line wrote. A recipe runs on it.
} Case;

static int lines_run, recipes_run;

static bool matches(const char *pattern, const char *text)
{
    return test_matches(pattern, text)->len > 0;
}

static const char *group_or(const char *pattern, const char *text, const char *fallback)
{
    const GPtrArray *found = test_matches(pattern, text);
    return found->len > 0 ? ((char **)found->pdata[0])[1] : fallback;
}

static bool can_run(const char *line)
{
    for (size_t i = 0; i < G_N_ELEMENTS(exceptions); i++) {
        if (matches(exceptions[i], line))
            return false;
    }
    return matches(RUNS, line);
}

static void run_line(Case *test, const TestBlock *block, const char *line)
{
    test_provide_files(line);
    const TestOutcome outcome = test_shell(line);
    g_autofree char *model = g_strdup(group_or("-o (\\S+\\.gl(b|tf))", line, test->model));
    g_strlcpy(test->model, model, sizeof test->model);
    lines_run++;
    if (outcome.code == g_ascii_digit_value(*group_or(EXIT_CODE, line, "0")))
        return;
    g_test_message("%s:%d: exit code %d from: %s\n%s%s", test->page->name, block->line, outcome.code, line,
                   outcome.code == 1 ? outcome.out : "", outcome.errors);
    g_test_fail();
}

// One line that starts with a command is enough, so that a misspelt command fails the test.
static bool is_recipe(const TestBlock *block)
{
    const GPtrArray *words = test_matches("^([a-z-]+)( [a-z-]+)? --", block->text->str);
    for (guint i = 0; i < words->len && !*block->language; i++) {
        const char *word = ((char **)words->pdata[i])[1];
        if (rgs_command_is_group(word) || rgs_command_find(word, NULL))
            return true;
    }
    return false;
}

static void run_recipe(Case *test, const TestBlock *block)
{
    test_write("block.rigstep", block->text->str, -1);
    g_autofree char *words = g_strdelimit(g_strdup(block->text->str), "\n", ' ');
    test_provide_files(words);
    g_autofree char *line = g_strdup_printf("rigstep run %s block.rigstep", test->model);
    run_line(test, block, line);
    recipes_run++;
}

static void run_shell(Case *test, const TestBlock *block)
{
    g_autoptr(GString) text = g_string_new(block->text->str);
    g_string_replace(text, "\\\n", " ", 0);
    // After the dash of a CI script's list.
    const GPtrArray *lines = test_matches("^ *(?:- )?(?:build/)?(\\S.*)$", text->str);
    for (guint i = 0; i < lines->len; i++) {
        const char *line = ((char **)lines->pdata[i])[1];
        if (can_run(line))
            run_line(test, block, line);
        else
            g_test_message("Not run: %s", line);
    }
}

static void test_blocks(const void *data)
{
    Case test = *(const Case *)data;
    if (test.section)
        test_prepare_reference(test.section);
    for (guint i = 0; i < test.page->blocks->len; i++) {
        const TestBlock *block = test.page->blocks->pdata[i];
        if (test.section && !g_str_equal(block->section, test.section))
            continue;
        if (is_recipe(block))
            run_recipe(&test, block);
        else if (g_strv_contains(shell_languages, block->language))
            run_shell(&test, block);
    }
}

static void test_enough_ran(void)
{
    g_test_message("%d lines ran, of which %d ran recipes", lines_run, recipes_run);
    g_assert_cmpint(lines_run, >=, LEAST_LINES);
    g_assert_cmpint(recipes_run, >=, LEAST_RECIPES);
}

static void add_case(const TestPage *page, const char *section)
{
    g_autofree char *name = g_path_get_basename(page->name);
    g_autofree char *path = g_strjoin("/", "/manual/run", name, section, NULL);
    const Case test = {page, section, "hero.glb"};
    g_test_add_data_func_full(path, g_memdup2(&test, sizeof test), test_blocks, g_free);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    // One run names every line that fails.
    g_test_set_nonfatal_assertions();
    test_add_link_tests();
    test_add_three_tests();
    const TestPage *reference = test_page("docs/commands.md");
    for (guint i = 0; i < test_pages()->len; i++) {
        const TestPage *page = test_pages()->pdata[i];
        if (page != reference && page->blocks->len > 0)
            add_case(page, NULL);
    }
    for (guint i = 0; i < reference->anchors->len; i++)
        add_case(reference, reference->anchors->pdata[i]);
    // GLib runs a suite's own tests before the suites in it.
    g_test_add_func("/manual/total/enough-ran", test_enough_ran);
    return g_test_run();
}
