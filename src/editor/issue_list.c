// What is wrong with the level, renewed after every edit. A click selects what an issue is about.
#include "editor/panels.h"

#include "document/names.h"
#include "document/placable.h"
#include "editor/piece_actions.h"
#include "editor/widgets.h"
#include "level/issues.h"
#include "tools/level_jobs.h"
#include "tools/selection.h"

enum {
    MOST_ROWS = 50
};

typedef struct IssueList {
    RgsEditor *editor;
    GtkWidget *rows;
    GtkWidget *summary;
    char *shown; // All that the rows stand for.
    RgsIssueMemory *memory;
    guint idle;
} IssueList;

static void mend_ids(RgsEditor *editor)
{
    rgs_level_job_update_types(editor->session, NULL, false);
}

static void drop_unknown(RgsEditor *editor)
{
    rgs_level_job_update_types(editor->session, NULL, true);
}

// Where `check` advises a command, the list has a button.
typedef struct Remedy {
    const char *rule;
    const char *advice;
    const char *label;
    void (*apply)(RgsEditor *editor);
} Remedy;

static const Remedy *remedy_for(const RgsFinding *issue)
{
    static const Remedy remedies[] = {
        {"level-unknown-type", "Ask whoever made the level for its file of types.", "Add a File of Types…",
         rgs_action_add_types},
        {"level-unknown-property", "It does no harm.", "Remove Unknown Properties", drop_unknown},
        {"level-id", NULL, "Give It Its Own Id", mend_ids},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(remedies); i++) {
        if (g_str_equal(remedies[i].rule, issue->rule))
            return &remedies[i];
    }
    return NULL;
}

static void choose(GtkWidget *button, const IssueList *list)
{
    const GArray *nodes = g_object_get_data(G_OBJECT(button), "nodes");
    if (nodes->len == 0)
        return;
    rgs_stage_set_tool(list->editor->stage, rgs_stage_tool(list->editor->stage));
    rgs_selection_change(list->editor->session, (const RgsId *)nodes->data, nodes->len, RGS_SELECT_REPLACE);
    rgs_stage_reveal(list->editor->stage);
}

static GtkWidget *new_row(IssueList *list, const RgsFinding *issue, const char *advice)
{
    GtkWidget *text = rgs_box_new(GTK_ORIENTATION_VERTICAL, "issue-text",
                                  rgs_paragraph_new(issue->message, NULL, 30), NULL);
    g_autofree char *name =
        issue->nodes->len > 0 ? rgs_names_label(list->editor->session->document, rgs_ids_at(issue->nodes, 0))
                              : NULL;
    if (name)
        gtk_box_prepend(GTK_BOX(text), rgs_paragraph_new(name, "caption-heading", 30));
    if (advice)
        gtk_box_append(GTK_BOX(text), rgs_paragraph_new(advice, "hint", 30));
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "name", issue->rule, "child", text, "can-focus", FALSE, NULL);
    gtk_widget_add_css_class(button, issue->severity == RGS_SEVERITY_ERROR ? "failed" : "warned");
    g_object_set_data_full(G_OBJECT(button), "nodes", g_array_copy(issue->nodes),
                           (GDestroyNotify)g_array_unref);
    g_signal_connect(button, "clicked", G_CALLBACK(choose), list);
    return button;
}

static void add_issue(IssueList *list, const RgsFinding *issue)
{
    const Remedy *remedy = remedy_for(issue);
    gtk_box_append(GTK_BOX(list->rows), new_row(list, issue, remedy ? remedy->advice : issue->advice));
    if (remedy)
        gtk_box_append(GTK_BOX(list->rows),
                       rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "issue-remedy",
                                   rgs_button_new("remedy", remedy->label, NULL, G_CALLBACK(remedy->apply),
                                                  list->editor),
                                   NULL));
}

static char *summary_of(const RgsDocument *document, uint32_t count)
{
    if (rgs_placable_count(document) == 0)
        return g_strdup("The level is empty.");
    if (count > MOST_ROWS)
        return g_strdup_printf("%u issues; these are the first %d.", count, MOST_ROWS);
    return count == 0 ? g_strdup("No issues: ready to share.")
                      : g_strdup_printf("%u issue%s", count, count == 1 ? "" : "s");
}

static char *digest_of(const GPtrArray *issues)
{
    GString *digest = g_string_new(NULL);
    for (uint32_t i = 0; i < MIN(issues->len, MOST_ROWS); i++) {
        const RgsFinding *issue = issues->pdata[i];
        g_string_append_printf(digest, "%d %s\n%s\n", issue->severity, issue->subject, issue->message);
        for (uint32_t k = 0; k < issue->nodes->len; k++)
            g_string_append_printf(digest, "%u ", rgs_ids_at(issue->nodes, k));
    }
    return g_string_free(digest, FALSE);
}

static gboolean renew(void *data)
{
    IssueList *list = data;
    const RgsDocument *document = list->editor->session->document;
    list->idle = 0;
    g_autoptr(RgsFindings) issues = rgs_findings_new();
    rgs_level_find_issues_again(list->memory, document, issues);
    rgs_findings_sort(issues);
    g_autofree char *summary = summary_of(document, issues->list->len);
    gtk_label_set_text(GTK_LABEL(list->summary), summary);
    g_autofree char *before = list->shown;
    list->shown = digest_of(issues->list);
    if (g_strcmp0(before, list->shown) == 0)
        return G_SOURCE_REMOVE;
    for (GtkWidget *row; (row = gtk_widget_get_first_child(list->rows));)
        gtk_box_remove(GTK_BOX(list->rows), row);
    for (uint32_t i = 0; i < MIN(issues->list->len, MOST_ROWS); i++)
        add_issue(list, issues->list->pdata[i]);
    return G_SOURCE_REMOVE;
}

// After the viewport has been drawn, and once for a run of edits.
static void update(void *data, G_GNUC_UNUSED RgsChange changes)
{
    IssueList *list = data;
    if (!list->idle && list->editor->session->toggles[RGS_TOGGLE_LEVEL])
        list->idle = g_idle_add(renew, list);
}

static void stop(IssueList *list)
{
    g_clear_handle_id(&list->idle, g_source_remove);
    g_clear_pointer(&list->shown, g_free);
    g_clear_pointer(&list->memory, rgs_issue_memory_free);
}

GtkWidget *rgs_issue_list_new(RgsEditor *editor)
{
    GtkWidget *summary = rgs_label_new(NULL, "hint");
    gtk_widget_set_name(summary, "issue-summary");
    GtkWidget *rows = rgs_box_new(GTK_ORIENTATION_VERTICAL, "issue-rows", NULL);
    GtkWidget *panel = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "name", "issues", "hscrollbar-policy",
                                    GTK_POLICY_NEVER, "can-focus", FALSE, "child",
                                    rgs_box_new(GTK_ORIENTATION_VERTICAL, NULL, summary, rows, NULL), NULL);
    IssueList *list = rgs_widget_new_state(panel, sizeof *list);
    *list = (IssueList){editor, rows, .summary = summary, .memory = rgs_issue_memory_new()};
    g_signal_connect_swapped(panel, "destroy", G_CALLBACK(stop), list);
    rgs_editor_follow(editor, panel, RGS_CHANGED_CONTENT | RGS_CHANGED_TOGGLES, update, list);
    return panel;
}
