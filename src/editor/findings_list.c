// What `check` finds in the open model. A click shows a finding in the viewport, and Fix mends it.
#include "editor/calibration_parts.h"

#include "editor/widgets.h"
#include "tools/inspection.h"

enum {
    // Thousands of rows, made anew after each edit, would hold up the window.
    ROWS_AT_ONCE = 200
};

typedef struct List {
    RgsEditor *editor;
    GtkWidget *summary;
    GtkWidget *fix_all;
    GtkWidget *more;
    GtkListBox *rows;
    uint32_t row_count;
    const RgsFindings *shown; // Only to be compared: they may be gone.
} List;

static const RgsFindings *findings_of(const List *list)
{
    return rgs_inspection_findings(list->editor->calibrator->inspection);
}

static const RgsFinding *finding_in(const List *list, GtkWidget *part)
{
    GtkWidget *row = gtk_widget_get_ancestor(part, GTK_TYPE_LIST_BOX_ROW);
    return findings_of(list)->list->pdata[gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row))];
}

static void go_to(const List *list, GtkWidget *row)
{
    rgs_calibrator_go_to(list->editor->calibrator, list->editor->stage, finding_in(list, row));
}

// Only the chosen finding says all that it has to say.
static void unfold(GtkListBox *rows, GtkWidget *chosen)
{
    for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(rows)); row;
         row = gtk_widget_get_next_sibling(row))
        gtk_widget_set_visible(gtk_widget_get_last_child(gtk_widget_get_first_child(row)), row == chosen);
}

static void fix(GtkWidget *button, const List *list)
{
    rgs_calibrator_fix(list->editor->calibrator, finding_in(list, button));
}

static void fix_all(const List *list)
{
    rgs_calibrator_fix(list->editor->calibrator, NULL);
}

// "Too dark, 28%", or an asset check's name as words.
static char *title_of(const RgsFinding *finding)
{
    const RgsRule rule = rgs_rule_find(finding->rule);
    if (rule < RGS_RULE_COUNT)
        return g_strdup_printf("%s, %.0f%%", rgs_rules[rule].title, finding->share * 100);
    char *title = g_strdelimit(g_strdup(finding->rule), "-", ' ');
    title[0] = g_ascii_toupper(title[0]);
    return title;
}

static GtkWidget *new_row(List *list, const RgsFinding *finding)
{
    g_autofree char *text = title_of(finding);
    GtkWidget *title = rgs_label_new(text, rgs_severity_names[finding->severity]);
    GtkWidget *subject = rgs_label_new(finding->subject, "hint");
    g_object_set(subject, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "single-line-mode", TRUE, "hexpand", TRUE,
                 NULL);
    gtk_widget_set_name(title, "finding-title");
    GtkWidget *top = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, NULL,
                                 rgs_box_new(GTK_ORIENTATION_VERTICAL, NULL, title, subject, NULL), NULL);
    if (rgs_calibrator_can_fix(list->editor->calibrator, finding)) {
        g_autofree char *name = g_strconcat("fix-", finding->rule, NULL);
        GtkWidget *button = g_object_new(
            GTK_TYPE_BUTTON, "name", name, "label", "Fix", "valign", GTK_ALIGN_CENTER, "tooltip-text",
            "Bring it into range, as one undo step. Hues and image files stay as they are", NULL);
        g_signal_connect(button, "clicked", G_CALLBACK(fix), list);
        gtk_box_append(GTK_BOX(top), button);
    }
    g_autofree char *whole = g_strconcat(finding->message, finding->advice ? " " : "", finding->advice, NULL);
    GtkWidget *details = rgs_paragraph_new(whole, NULL, 20);
    g_object_set(details, "name", "finding-details", "visible", FALSE, NULL);
    return rgs_box_new(GTK_ORIENTATION_VERTICAL, "finding", top, details, NULL);
}

static char *summary_of(const List *list)
{
    if (!rgs_inspection_is_current(list->editor->calibrator->inspection))
        return g_strdup("Checking…");
    const uint32_t count = findings_of(list)->list->len;
    return count ? g_strdup_printf("%u finding%s", count, count == 1 ? "" : "s") : g_strdup("No findings");
}

static void add_rows(List *list)
{
    const RgsFindings *findings = findings_of(list);
    const uint32_t count = findings ? findings->list->len : 0,
                   end = MIN(count, list->row_count + ROWS_AT_ONCE);
    for (; list->row_count < end; list->row_count++)
        gtk_list_box_append(list->rows, new_row(list, findings->list->pdata[list->row_count]));
    g_autofree char *label = g_strdup_printf("%u of %u shown: Show More", end, count);
    g_object_set(list->more, "label", label, "visible", end < count, NULL);
}

static void update(void *data, RgsChange changes)
{
    List *list = data;
    const RgsFindings *findings = findings_of(list);
    g_autofree char *summary = summary_of(list);
    gtk_label_set_text(GTK_LABEL(list->summary), summary);
    if (findings == list->shown && !(changes & RGS_CHANGED_DOCUMENT))
        return;
    list->shown = findings;
    gtk_list_box_unselect_all(list->rows);
    for (GtkWidget *row; (row = gtk_widget_get_last_child(GTK_WIDGET(list->rows)));)
        gtk_list_box_remove(list->rows, row);
    list->row_count = 0;
    add_rows(list);
    bool can_fix = false;
    for (uint32_t i = 0; findings && i < findings->list->len && !can_fix; i++)
        can_fix = rgs_calibrator_can_fix(list->editor->calibrator, findings->list->pdata[i]);
    gtk_widget_set_sensitive(list->fix_all, can_fix);
}

GtkWidget *rgs_findings_list_new(RgsEditor *editor)
{
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_VERTICAL, "findings", NULL);
    List *list = rgs_widget_new_state(box, sizeof *list);
    *list = (List){editor, rgs_label_new(NULL, "heading"),
                   rgs_button_new("fix-all", "Fix All",
                                  "Fix every colour, roughness and metalness, as one undo step",
                                  G_CALLBACK(fix_all), list),
                   rgs_button_new("more-findings", "", NULL, G_CALLBACK(add_rows), list),
                   .rows = GTK_LIST_BOX(gtk_list_box_new())};
    gtk_widget_set_valign(list->fix_all, GTK_ALIGN_CENTER);
    g_object_set(list->summary, "name", "findings-summary", "hexpand", TRUE, NULL);
    GtkWidget *heading =
        rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "findings-heading", list->summary, list->fix_all, NULL);
    gtk_widget_add_css_class(heading, "strip");
    gtk_box_append(GTK_BOX(box), heading);
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "name", "findings-scroller", "child",
                                              list->rows, "vexpand", TRUE, "hscrollbar-policy",
                                              GTK_POLICY_NEVER, "overlay-scrolling", FALSE, NULL));
    gtk_box_append(GTK_BOX(box), list->more);
    gtk_widget_set_visible(list->more, FALSE);
    gtk_widget_set_can_focus(box, FALSE);
    g_signal_connect_swapped(list->rows, "row-activated", G_CALLBACK(go_to), list);
    g_signal_connect(list->rows, "row-activated", G_CALLBACK(unfold), NULL);
    rgs_editor_follow(editor, box, RGS_CHANGED_DOCUMENT | RGS_CHANGED_CONTENT | RGS_CHANGED_FINDINGS, update,
                      list);
    return box;
}
