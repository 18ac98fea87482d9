#include "docs/pages.h"

#include <stdbool.h>
#include <string.h>

typedef struct Reader {
    TestPage *page;
    TestBlock *block; // The one that is open.
    bool is_fenced;
    bool follows_blank;
    int line;
} Reader;

// As GitHub makes it.
static char *anchor_of(const char *heading)
{
    GString *anchor = g_string_new(NULL);
    for (const char *letter = heading + strspn(heading, "# "); *letter; letter++) {
        if (g_ascii_isalnum(*letter) || strchr(" -_", *letter))
            g_string_append_c(anchor, *letter == ' ' ? '-' : g_ascii_tolower(*letter));
    }
    return g_string_free(anchor, FALSE);
}

static void open_block(Reader *reader, const char *language)
{
    const GPtrArray *anchors = reader->page->anchors;
    reader->block = g_new(TestBlock, 1);
    *reader->block = (TestBlock){g_strdup(anchors->len ? anchors->pdata[anchors->len - 1] : ""),
                                 g_strdup(language), g_string_new(NULL), reader->line + reader->is_fenced};
    g_ptr_array_add(reader->page->blocks, reader->block);
}

static void read_line(Reader *reader, const char *line)
{
    const char *bare = line + strspn(line, " ");
    const bool is_indented = g_str_has_prefix(line, "    ") && (reader->block || reader->follows_blank);
    if (g_str_has_prefix(bare, "```")) {
        reader->is_fenced = !reader->is_fenced;
        reader->block = NULL;
        if (reader->is_fenced)
            open_block(reader, bare + strlen("```"));
    } else if (reader->is_fenced || is_indented || (reader->block && !*line)) {
        if (!reader->block)
            open_block(reader, "");
        g_string_append_printf(reader->block->text, "%s\n", reader->is_fenced ? line : bare);
    } else {
        reader->block = NULL;
        if (line[0] == '#')
            g_ptr_array_add(reader->page->anchors, anchor_of(line));
        g_string_append_printf(reader->page->prose, "%s\n", line);
    }
    reader->follows_blank = !*line;
}

static TestPage *read_page(char *name)
{
    TestPage *page = g_new(TestPage, 1);
    *page = (TestPage){name, g_string_new(NULL), g_ptr_array_new(), g_ptr_array_new()};
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, name, NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        g_error("%s cannot be read", path);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (Reader reader = {page, .line = 1}; lines[reader.line - 1]; reader.line++)
        read_line(&reader, lines[reader.line - 1]);
    return page;
}

static int by_name(const void *first, const void *second)
{
    return strcmp((*(TestPage *const *)first)->name, (*(TestPage *const *)second)->name);
}

const GPtrArray *test_pages(void)
{
    static GPtrArray *pages;
    if (pages)
        return pages;
    pages = g_ptr_array_new();
    g_ptr_array_add(pages, read_page(g_strdup("README.md")));
    g_ptr_array_add(pages, read_page(g_strdup("CONTRIBUTING.md")));
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "docs", NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (g_str_has_suffix(name, ".md"))
            g_ptr_array_add(pages, read_page(g_strconcat("docs/", name, NULL)));
    }
    g_ptr_array_sort(pages, by_name);
    return pages;
}

const TestPage *test_page(const char *name)
{
    for (guint i = 0; i < test_pages()->len; i++) {
        const TestPage *page = test_pages()->pdata[i];
        if (g_str_equal(page->name, name))
            return page;
    }
    return NULL;
}

const GPtrArray *test_matches(const char *pattern, const char *text)
{
    GPtrArray *matches = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_test_queue_destroy((GDestroyNotify)g_ptr_array_unref, matches);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL))
        g_ptr_array_add(matches, g_match_info_fetch_all(match));
    return matches;
}
