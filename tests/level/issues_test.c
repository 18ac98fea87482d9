// The search for issues that remembers gives what a fresh one does.
#include "level/issues.h"
#include "support/edits.h"

static char *describe(const RgsFindings *findings)
{
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < findings->list->len; i++) {
        const RgsFinding *finding = findings->list->pdata[i];
        g_string_append_printf(text, "%s: %s\n", finding->subject, finding->message);
    }
    return g_string_free(text, FALSE);
}

// Gives whether there is an overlap.
static bool compare(RgsIssueMemory *memory, const RgsDocument *document)
{
    g_autoptr(RgsFindings) fresh = rgs_findings_new();
    g_autoptr(RgsFindings) again = rgs_findings_new();
    rgs_level_find_issues(document, fresh);
    rgs_level_find_issues_again(memory, document, again);
    g_autofree char *want = describe(fresh), *got = describe(again);
    g_assert_cmpstr(got, ==, want);
    return g_strrstr(got, "overlaps") != NULL;
}

static void test_memory_follows_edits(void)
{
    static const struct {
        const char *line;
        bool overlaps;
    } steps[] = {
        {"add --name shelf", false},
        {"place --type crate --name first --parent shelf", false},
        {"place --type crate --name second --at 2,0,0", false},
        {"set --node shelf --channel tx --value 2", true},
        {"place --type button --name switch", true},
        {"place --type door --name gate", true},
        {"link --from switch --to gate", true},
        {"set --node second --channel tz --value 1", false},
        {"place --type exit --name end", false},
        {"delete --node gate --node end", false},
        {"duplicate --node shelf", true},
    };
    g_autoptr(RgsDocument) document = rgs_document_new();
    g_autoptr(RgsIssueMemory) memory = rgs_issue_memory_new();
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        test_run(document, "%s", steps[i].line);
        g_assert_cmpint(compare(memory, document), ==, steps[i].overlaps);
    }
    GRand *random = test_random(3);
    for (int i = 0; i < 60; i++) {
        const uint32_t last = (uint32_t)g_rand_int_range(random, 0, G_N_ELEMENTS(steps));
        rgs_document_go_to_step(document, last + 1);
        g_assert_cmpint(compare(memory, document), ==, steps[last].overlaps);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/issues/memory-follows-edits", test_memory_follows_edits);
    return g_test_run();
}
