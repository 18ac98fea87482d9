// A level's issues, and that the search which remembers gives what a fresh one does.
#include "level/issues.h"
#include "support/levels.h"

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
        {"surface room --from 0,0,0 --to 9,0,4", false},
        {"surface floor --from 9,0,0 --to 12,0,4 --name porch", false},
        {"group --node porch --name wing", false},
        {"set --node wing --channel tx --by -1", true},
        {"set --node porch --channel ty --by 1", false},
        {"surface wall --from 2,0,1 --to 5,0,1 --name screen", false},
        {"set --node screen --channel tz --value 0", true},
        {"delete --node screen", false},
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

static RgsSeverity worst_of(const RgsDocument *document)
{
    g_autoptr(RgsFindings) findings = rgs_findings_new();
    rgs_level_find_issues(document, findings);
    rgs_findings_sort(findings);
    return ((const RgsFinding *)findings->list->pdata[0])->severity;
}

static void test_scenery_needs_no_start(void)
{
    RgsDocument *level = test_level("surface room --from 0,0,0 --to 4,0,4");
    test_run(level, "place --asset '%s'", test_piece("kit/tile.gltf", 0));
    g_assert_cmpint(worst_of(level), ==, RGS_SEVERITY_WARNING);
    test_run(level, "place --type crate");
    g_assert_cmpint(worst_of(level), ==, RGS_SEVERITY_ERROR);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/issues/memory-follows-edits", test_memory_follows_edits);
    g_test_add_func("/issues/scenery-needs-no-start", test_scenery_needs_no_start);
    return g_test_run();
}
