// The shortcuts and menu items that the manual names are those of the editor's tables of actions.
#include "commands/command.h"
#include "docs/pages.h"
#include "editor/actions.h"

#include <string.h>

#define KEY "(?:Ctrl\\+|Shift\\+)*(?:F\\d|[A-Z0-9]|Space|Delete)"

static const char *kept(char *text)
{
    g_test_queue_free(text);
    return text;
}

static const char *title_of(const RgsAction *action)
{
    g_autofree char *title = rgs_action_title(action);
    GString *bare = g_string_new(title);
    g_string_replace(bare, "…", "", 0);
    return kept(g_string_free(bare, FALSE));
}

// As the manual writes them. Some releases of GTK put Shift first.
static const char *keys_of(const RgsAction *action)
{
    g_autofree char *keys = rgs_action_keys(action);
    GString *text = g_string_new(keys);
    g_string_replace(text, "Shift+Ctrl+", "Ctrl+Shift+", 0);
    return kept(g_string_free(text, FALSE));
}

static int by_text(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

// A line for each shortcut, sorted.
static const char *listing(GPtrArray *lines)
{
    g_ptr_array_sort(lines, by_text);
    return kept(g_strjoinv("\n", (char **)lines->pdata));
}

static void test_page_of_shortcuts(const void *data)
{
    const bool is_level = data;
    g_autoptr(GPtrArray) real = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (const RgsAction *action = rgs_actions_of(is_level); action->name; action++) {
        if (action->shortcut)
            g_ptr_array_add(real, g_strjoin(" ", action->menu, title_of(action), keys_of(action), NULL));
    }
    const GPtrArray *tables =
        test_matches("^\\| Menu .*\\n.*\\n((\\|.*\\n)+)", test_page("docs/shortcuts.md")->prose->str);
    const GPtrArray *rows =
        test_matches("^\\| *(.*?) \\| (.*?) \\| *(.*?) \\| *(.*?) \\|$", ((char **)tables->pdata[0])[1]);
    g_autoptr(GPtrArray) written = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    const char *menu = "";
    for (guint i = 0; i < rows->len; i++) {
        char **row = rows->pdata[i];
        menu = *row[1] ? row[1] : menu;
        if (*row[3 + is_level])
            g_ptr_array_add(written, g_strjoin(" ", menu, row[2], row[3 + is_level], NULL));
    }
    g_assert_cmpstr(listing(written), ==, listing(real));
}

// A button shows the first words of its action's title.
static bool may_have_keys(const char *words, const char *keys)
{
    bool is_action = false;
    for (const RgsAction *action = rgs_actions_all(); action->name; action++) {
        if (strstr(title_of(action), words) && g_str_equal(keys_of(action), keys))
            return true;
        is_action |= g_str_equal(title_of(action), words);
    }
    return !is_action;
}

// Those of a command's form are made from the table of commands.
static bool is_in_menu(const char *menu, const char *text)
{
    bool is_menu = false, is_found = false;
    for (const RgsAction *action = rgs_actions_all(); action->name; action++) {
        is_menu |= g_strcmp0(action->menu, menu) == 0;
        is_found |= g_strcmp0(action->menu, menu) == 0 && g_str_has_prefix(text, title_of(action));
    }
    for (const RgsCommand *const *command = rgs_commands; *command; command++) {
        is_menu |= g_strcmp0((*command)->menu, menu) == 0;
        is_found |= g_strcmp0((*command)->menu, menu) == 0 && g_str_has_prefix(text, (*command)->title);
    }
    return is_found || !is_menu || g_str_has_prefix(text, "Open Recent") ||
           g_str_has_prefix(text, "Built-in Levels");
}

static guint check_mentions(const char *pattern, bool (*holds)(const char *first, const char *second))
{
    guint count = 0;
    for (guint i = 0; i < test_pages()->len; i++) {
        const TestPage *page = test_pages()->pdata[i];
        // That page names the menus of other programs.
        if (page == test_page("docs/engines.md"))
            continue;
        g_autoptr(GString) text = g_string_new(page->prose->str);
        g_string_replace(text, "**", "", 0);
        g_string_replace(text, "…", "", 0);
        const GPtrArray *mentions = test_matches(pattern, g_strdelimit(text->str, "\n", ' '));
        for (guint j = 0; j < mentions->len; j++, count++) {
            char **mention = mentions->pdata[j];
            if (holds(mention[1], mention[2]))
                continue;
            g_test_message("%s: the editor has no \"%s\"", page->name, mention[0]);
            g_test_fail();
        }
    }
    return count;
}

static void test_keys_in_brackets(void)
{
    g_assert_cmpuint(check_mentions("((?:[A-Z][\\w-]+ )*[A-Z][\\w-]+) \\((" KEY ")\\)", may_have_keys), >=,
                     20);
}

static void test_menu_paths(void)
{
    g_assert_cmpuint(check_mentions("([A-Z]\\w+) (?:>|▸) (.{1,40})", is_in_menu), >=, 8);
}

int main(int count, char **words)
{
    g_test_init(&count, &words, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_data_func("/menus/animate-shortcuts", NULL, test_page_of_shortcuts);
    g_test_add_data_func("/menus/level-shortcuts", "level", test_page_of_shortcuts);
    g_test_add_func("/menus/keys-in-brackets", test_keys_in_brackets);
    g_test_add_func("/menus/paths", test_menu_paths);
    return g_test_run();
}
