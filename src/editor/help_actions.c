#include "editor/help_actions.h"

#include "editor/dialogs.h"
#include "editor/updater.h"
#include "editor/widgets.h"
#include "formats/json.h"

#include <string.h>

#define COMPLAINT "rigstep: "

static const char dialog_key[] = "update-dialog";

typedef struct Update {
    GtkWindow *parent;
    GtkWidget *heading;
    GtkWidget *detail;
    GtkWidget *bar;
    GtkWidget *scroller;
    GtkTextView *log;
    GtkWidget *accept;
    GtkWidget *cancel;
    RgsUpdater *updater; // NULL while nothing runs.
    GString *output;
    bool is_installing;
} Update;

static void tell(const Update *update, const char *heading, const char *detail, const char *log)
{
    gtk_label_set_text(GTK_LABEL(update->heading), heading);
    gtk_label_set_text(GTK_LABEL(update->detail), detail);
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(update->log), log, -1);
    gtk_widget_set_visible(update->scroller, log[0] != '\0');
    gtk_widget_set_visible(update->bar, update->updater && update->is_installing);
    g_object_set(update->accept, "visible", FALSE, "sensitive", FALSE, NULL);
    gtk_button_set_label(GTK_BUTTON(update->cancel), update->updater ? "_Cancel" : "_Close");
}

// The command line's messages start in lower case, and have no full stop.
static char *as_sentence(const char *message)
{
    char *sentence = g_strconcat(message, strchr(message, '\n') ? "" : ".", NULL);
    sentence[0] = g_ascii_toupper(sentence[0]);
    return sentence;
}

static void show_failure(const Update *update)
{
    char *log = g_strchomp(update->output->str);
    char *last = g_strrstr(log, "\n" COMPLAINT);
    const char *complaint = last ? last + 1 : g_str_has_prefix(log, COMPLAINT) ? log : NULL;
    g_autofree char *cause =
        as_sentence(complaint ? complaint + strlen(COMPLAINT) : "the update was stopped");
    if (last)
        *last = '\0';
    tell(update, "Rigstep was not updated", cause, complaint == log ? "" : log);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(update->log);
    gtk_text_view_scroll_to_mark(update->log, gtk_text_buffer_get_insert(buffer), 0, FALSE, 0, 0);
}

static void show_news(const Update *update, const json_t *report)
{
    const json_t *changes = json_object_get(report, "changes");
    if (json_array_size(changes) == 0) {
        tell(update, "Rigstep is up to date", "The installed version is the newest.", "");
        return;
    }
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(changes); i++)
        g_string_append_printf(list, "%s• %s", i ? "\n" : "",
                               json_string_value(json_object_get(json_array_get(changes, i), "subject")));
    const char *obstacle = json_string_value(json_object_get(report, "obstacle"));
    g_autofree char *detail = as_sentence(
        obstacle ? obstacle : "building it takes some minutes, and you can go on working meanwhile");
    tell(update, obstacle ? "A newer version cannot be installed yet" : "There is a newer version", detail,
         list->str);
    g_object_set(update->accept, "visible", !obstacle, "sensitive", !obstacle, NULL);
}

static void take_ending(void *data, bool is_done)
{
    Update *update = data;
    g_clear_pointer(&update->updater, rgs_updater_free);
    g_autoptr(json_t) report = rgs_json_parse(update->output->str, update->output->len, NULL);
    if (is_done && update->is_installing)
        tell(update, "Rigstep is updated", "Save your work and start Rigstep again to use the new version.",
             "");
    else if (is_done && report)
        show_news(update, report);
    else
        show_failure(update);
}

// Ninja's lines start with "[12/480]". They move the bar, and would only bury an error in the log.
static void take_line(void *data, const char *line)
{
    const Update *update = data;
    char *end = NULL;
    const double done = line[0] == '[' ? g_ascii_strtod(line + 1, &end) : 0;
    const double total = end && *end == '/' ? g_ascii_strtod(end + 1, NULL) : 0;
    if (total > 0)
        gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(update->bar), done / total);
    else
        g_string_append_printf(update->output, "%s\n", line);
}

static void start(Update *update, bool installs, const char *heading, const char *detail)
{
    g_autoptr(GError) error = NULL;
    g_string_truncate(update->output, 0);
    update->is_installing = installs;
    update->updater =
        rgs_updater_start(!installs, (RgsUpdaterListener){take_line, take_ending, update}, &error);
    tell(update, heading, detail, "");
    if (error) {
        g_string_printf(update->output, COMPLAINT "%s", error->message);
        show_failure(update);
    }
}

static void install(Update *update)
{
    start(update, true, "Building the new version…",
          "You can go on working. Cancel keeps the version that you have.");
}

// Not on "destroy", which waits for whoever still holds a reference.
static void finish(Update *update)
{
    g_clear_pointer(&update->updater, rgs_updater_free);
    g_string_free(update->output, TRUE);
    g_object_set_data(G_OBJECT(update->parent), dialog_key, NULL);
    g_free(update);
}

static GtkWidget *new_content(Update *update)
{
    update->heading = rgs_paragraph_new("", "heading", 64);
    update->detail = rgs_paragraph_new("", NULL, 64);
    g_object_set(update->detail, "name", "update-detail", "width-chars", 64, NULL);
    update->bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "name", "update-progress", NULL);
    update->log = g_object_new(GTK_TYPE_TEXT_VIEW, "name", "update-log", "editable", FALSE, "cursor-visible",
                               FALSE, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE, NULL);
    update->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", update->log, "min-content-height", 200,
                                    "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
    return rgs_box_new(GTK_ORIENTATION_VERTICAL, "question", update->heading, update->detail, update->bar,
                       update->scroller, NULL);
}

void rgs_action_update(RgsEditor *editor)
{
    GtkWindow *dialog = g_object_get_data(G_OBJECT(editor->window), dialog_key);
    if (dialog) {
        gtk_window_present(dialog);
        return;
    }
    Update *update = g_new(Update, 1);
    *update = (Update){.parent = editor->window, .output = g_string_new(NULL)};
    dialog = rgs_dialog_new(editor, "Update Rigstep " RGS_VERSION, new_content(update));
    gtk_window_set_modal(dialog, FALSE);
    update->accept = rgs_dialog_add_button(dialog, "_Update", true);
    update->cancel = gtk_widget_get_prev_sibling(update->accept);
    gtk_widget_set_name(update->accept, "update-accept");
    g_signal_connect_swapped(update->accept, "clicked", G_CALLBACK(install), update);
    g_signal_connect_swapped(dialog, "unrealize", G_CALLBACK(finish), update);
    g_signal_connect_object(editor->window, "unrealize", G_CALLBACK(gtk_window_destroy), dialog,
                            G_CONNECT_SWAPPED);
    g_object_set_data(G_OBJECT(editor->window), dialog_key, dialog);
    start(update, false, "Looking for a newer version…",
          "Asking the repository that Rigstep was cloned from.");
    gtk_window_present(dialog);
}
