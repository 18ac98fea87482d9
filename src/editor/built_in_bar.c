// A bar that says that a built-in level is read-only, and offers Save As.
#include "editor/actions.h"
#include "editor/panels.h"
#include "editor/widgets.h"

typedef struct BuiltInBar {
    const RgsSession *session;
    GtkWidget *bar;
    GtkLabel *text;
} BuiltInBar;

static void update(void *data, G_GNUC_UNUSED RgsChange changes)
{
    const BuiltInBar *bar = data;
    const char *title = bar->session->built_in;
    g_autofree char *text = g_strconcat(
        title ? title : "", " is built in and read-only. Try anything; to keep it, save a copy.", NULL);
    gtk_label_set_text(bar->text, text);
    gtk_widget_set_visible(bar->bar, title != NULL);
}

GtkWidget *rgs_built_in_bar_new(RgsEditor *editor)
{
    GtkWidget *text = rgs_label_new(NULL, NULL);
    gtk_label_set_ellipsize(GTK_LABEL(text), PANGO_ELLIPSIZE_END);
    GtkWidget *box = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "built-in-bar", text,
                                 rgs_action_button_new("save-as", NULL), NULL);
    BuiltInBar *bar = rgs_widget_new_state(box, sizeof *bar);
    *bar = (BuiltInBar){editor->session, box, GTK_LABEL(text)};
    rgs_editor_follow(editor, box, RGS_CHANGED_FILE, update, bar);
    return box;
}
