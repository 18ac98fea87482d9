#include "editor/graph_actions.h"

#include "editor/dialogs.h"
#include "editor/widgets.h"
#include "tools/graph_filters.h"
#include "tools/graph_keys.h"
#include "tools/key_drag.h"

enum {
    TEXT_WIDTH = 52 // Characters.
};

// A dialog that asks for one amount.
typedef struct Question {
    const char *title;
    const char *before; // The explanation, on both sides of the curves that it is about.
    const char *after;
    const char *field;
    const char *text;
    bool (*apply)(RgsGraph *graph, const char *text, GError **error);
} Question;

typedef struct Asking {
    Question question;
    RgsGraph *graph;
    GtkWindow *dialog;
    GtkWidget *entry;
    GtkWidget *problem;
} Asking;

bool rgs_graph_has_curves(const RgsSession *session)
{
    return session->clip && session->selection->len > 0;
}

bool rgs_graph_has_keys(const RgsSession *session)
{
    return rgs_graph_has_curves(session) && rgs_keys_marked(session)->len > 0;
}

static void edit_selected(RgsEditor *editor, RgsKeyEdit edit)
{
    rgs_gesture_cancel(editor->session);
    g_autoptr(GArray) set = rgs_graph_selected_keys(editor->graph);
    rgs_keys_edit(editor->session, set, edit);
}

#define TANGENT_ACTION(name, kind)                                                                           \
    void rgs_action_curve_##name(RgsEditor *editor)                                                          \
    {                                                                                                        \
        edit_selected(editor, (RgsKeyEdit){RGS_KEYS_TANGENT, .tangent.type = (kind)});                       \
    }

TANGENT_ACTION(auto, RGS_TANGENT_AUTO)
TANGENT_ACTION(flat, RGS_TANGENT_FLAT)
TANGENT_ACTION(linear, RGS_TANGENT_LINEAR)
TANGENT_ACTION(step, RGS_TANGENT_STEP)
TANGENT_ACTION(broken, RGS_TANGENT_BROKEN)
TANGENT_ACTION(unify, RGS_TANGENT_FIXED)

void rgs_action_insert_keys(RgsEditor *editor)
{
    rgs_graph_insert(editor->graph);
}

void rgs_action_delete_curve_keys(RgsEditor *editor)
{
    edit_selected(editor, (RgsKeyEdit){.kind = RGS_KEYS_DELETE});
}

void rgs_action_euler_filter(RgsEditor *editor)
{
    rgs_graph_filter_euler(editor->graph);
}

void rgs_action_frame_curves(RgsEditor *editor)
{
    rgs_graph_frame(editor->graph, true);
}

static void answer(Asking *asking)
{
    g_autoptr(GError) error = NULL;
    if (asking->question.apply(asking->graph, gtk_editable_get_text(GTK_EDITABLE(asking->entry)), &error)) {
        gtk_window_destroy(asking->dialog);
        return;
    }
    g_object_set(asking->problem, "label", error->message, "visible", TRUE, NULL);
}

static void ask(RgsEditor *editor, Question question)
{
    g_autofree char *targets = rgs_graph_targets_text(editor->graph);
    g_autofree char *summary = g_strconcat(question.before, targets, question.after, NULL);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "name", "amount", "text", question.text,
                                    "activates-default", TRUE, "hexpand", TRUE, NULL);
    GtkWidget *row = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "amount-row",
                                 rgs_label_new(question.field, NULL), entry, NULL);
    GtkWidget *problem = rgs_paragraph_new(NULL, "error", TEXT_WIDTH);
    g_object_set(problem, "name", "amount-problem", "visible", FALSE, NULL);
    GtkWidget *content =
        rgs_box_new(GTK_ORIENTATION_VERTICAL, "form", rgs_label_new(question.title, "heading"),
                    rgs_paragraph_new(summary, "dim-label", TEXT_WIDTH), row, problem, NULL);
    Asking *asking = rgs_widget_new_state(content, sizeof *asking);
    *asking =
        (Asking){question, editor->graph, rgs_dialog_new(editor, question.title, content), entry, problem};
    g_signal_connect_swapped(rgs_dialog_add_button(asking->dialog, "_Apply", true), "clicked",
                             G_CALLBACK(answer), asking);
    gtk_widget_grab_focus(entry);
    gtk_window_present(asking->dialog);
}

void rgs_action_reduce_keys(RgsEditor *editor)
{
    ask(editor, (Question){"Reduce Keys", "Replace the keys of ",
                           " with few smooth ones. A translation may stray by a centimetre for each degree.",
                           "Tolerance (degrees)", "0.5", rgs_graph_reduce});
}

void rgs_action_offset_curves(RgsEditor *editor)
{
    ask(editor, (Question){"Offset Curves", "Add to every key of ", ", from the clip's start to its end.",
                           "Offset", "0", rgs_graph_offset});
}
