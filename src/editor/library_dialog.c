// Asks for a name and a folder: to store under, to move to, or for a new folder.
#include "editor/library_parts.h"

#include "document/error.h"
#include "document/names.h"
#include "editor/dialogs.h"
#include "editor/widgets.h"
#include "formats/disk.h"
#include "tools/storing.h"

#include <string.h>

typedef struct Asking {
    RgsLibraryPanel *panel;
    RgsLibraryQuestion question;
    const char *subject;
    GtkWidget *name;
    GtkWidget *folder;
    GtkWidget *only_selection;
    GtkWidget *failure;
    GtkWidget *accept;
    bool replaces; // The user was told that the name is taken.
} Asking;

static const char *const titles[][2] = {
    [RGS_ASK_STORE_POSE] = {"Store Pose", "_Store"},
    [RGS_ASK_STORE_CLIP] = {"Store Clip", "_Store"},
    [RGS_ASK_NEW_FOLDER] = {"New Folder", "_Make"},
    [RGS_ASK_MOVE] = {"Rename or Move", "_OK"},
};

static char *full_name(const Asking *asking)
{
    GtkDropDown *folders = GTK_DROP_DOWN(asking->folder);
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(asking->name))));
    if (gtk_drop_down_get_selected(folders) == 0 || !name[0])
        return g_steal_pointer(&name);
    return g_strconcat(gtk_string_object_get_string(gtk_drop_down_get_selected_item(folders)), "/", name,
                       NULL);
}

static void start_afresh(Asking *asking)
{
    asking->replaces = false;
    gtk_button_set_label(GTK_BUTTON(asking->accept), titles[asking->question][1]);
    gtk_widget_set_visible(asking->failure, FALSE);
}

static bool store(Asking *asking, const char *name, GError **error)
{
    const RgsLibraryPanel *panel = asking->panel;
    const RgsStoreOptions options = {asking->question == RGS_ASK_STORE_POSE ? RGS_ITEM_POSE : RGS_ITEM_CLIP,
                                     gtk_check_button_get_active(GTK_CHECK_BUTTON(asking->only_selection)),
                                     .replaces = asking->replaces};
    g_autofree char *path = rgs_library_new_path(panel->shelf->root, name, error);
    if (!path)
        return false;
    g_autofree char *file = g_strconcat(path, rgs_item_extensions[options.kind], NULL);
    if (asking->replaces || !g_file_test(file, G_FILE_TEST_EXISTS))
        return rgs_storing_run(panel->editor->session, panel->shelf->root, name, options, error);
    asking->replaces = true;
    gtk_button_set_label(GTK_BUTTON(asking->accept), "_Replace");
    return rgs_fail(error, RGS_ERROR_USAGE, "there is a %s of that name. Replace puts it in the trash",
                    rgs_item_kind_names[options.kind]);
}

static bool carry_out(Asking *asking, const char *name, GError **error)
{
    const char *root = asking->panel->shelf->root;
    if (!name[0])
        return rgs_fail(error, RGS_ERROR_USAGE, "type a name");
    if (asking->question == RGS_ASK_NEW_FOLDER)
        return rgs_library_make_folder(root, name, error);
    if (asking->question != RGS_ASK_MOVE)
        return store(asking, name, error);
    g_autofree char *moved = rgs_library_move(root, asking->subject, name, error);
    return moved != NULL;
}

static void accept_answer(Asking *asking)
{
    RgsLibraryPanel *panel = asking->panel;
    g_autofree char *name = full_name(asking);
    g_autoptr(GError) error = NULL;
    if (!carry_out(asking, name, &error)) {
        g_autofree char *text =
            g_strdup_printf("%c%s.", g_ascii_toupper(error->message[0]), error->message + 1);
        g_object_set(asking->failure, "label", text, "visible", TRUE, NULL);
        return;
    }
    const bool is_folder = asking->question == RGS_ASK_NEW_FOLDER || g_str_has_suffix(asking->subject, "/");
    rgs_dialog_close(asking->name);
    rgs_session_set_toggle(panel->editor->session, RGS_TOGGLE_LIBRARY, true);
    if (is_folder) {
        rgs_shelf_filter(panel->shelf, name, NULL);
        rgs_library_panel_refresh(panel);
    } else {
        rgs_library_panel_reveal(panel, name);
    }
}

static GtkWidget *new_folder_list(const RgsShelf *shelf, const char *chosen)
{
    GtkStringList *names = gtk_string_list_new((const char *[]){"Top of the library", NULL});
    guint selected = 0;
    for (uint32_t i = 0; shelf->listing && i < shelf->listing->folders->len; i++) {
        gtk_string_list_append(names, shelf->listing->folders->pdata[i]);
        selected = g_str_equal(shelf->listing->folders->pdata[i], chosen) ? i + 1 : selected;
    }
    GtkWidget *list = gtk_drop_down_new(G_LIST_MODEL(names), NULL);
    g_object_set(list, "name", "library-ask-folder", "selected", selected, NULL);
    return list;
}

static GtkWidget *new_scope(const RgsSession *session)
{
    const uint32_t count = session->selection->len;
    g_autofree char *label = g_strdup_printf("Only the selection (%u node%s)", count, count == 1 ? "" : "s");
    // One node is mostly selected just to say which character is meant.
    return g_object_new(GTK_TYPE_CHECK_BUTTON, "name", "library-ask-selection", "label", label, "active",
                        count > 1, "sensitive", count > 0, NULL);
}

static void fill(Asking *asking, GtkGrid *form)
{
    const RgsSession *session = asking->panel->editor->session;
    const bool is_move = asking->question == RGS_ASK_MOVE;
    g_autofree char *old = g_str_has_suffix(asking->subject, "/")
                               ? g_strndup(asking->subject, strlen(asking->subject) - 1)
                               : g_strdup(asking->subject);
    g_autofree char *folder = is_move ? g_path_get_dirname(old) : g_strdup(asking->panel->shelf->folder);
    g_autofree char *name =
        is_move ? (g_str_equal(old, asking->subject) ? rgs_disk_stem(old) : g_path_get_basename(old))
        : asking->question == RGS_ASK_STORE_CLIP ? rgs_names_label(session->document, session->clip)
                                                 : g_strdup("");
    asking->name = g_object_new(GTK_TYPE_ENTRY, "name", "library-ask-name", "text", name, "activates-default",
                                TRUE, "width-chars", 32, NULL);
    asking->folder = new_folder_list(asking->panel->shelf, folder);
    asking->only_selection = new_scope(session);
    asking->failure = rgs_paragraph_new(NULL, "error", 44);
    gtk_widget_set_name(asking->failure, "library-ask-failure");
    gtk_widget_set_visible(asking->only_selection, asking->question <= RGS_ASK_STORE_CLIP);
    gtk_grid_attach(form, rgs_label_new("Name", NULL), 0, 0, 1, 1);
    gtk_grid_attach(form, asking->name, 1, 0, 1, 1);
    gtk_grid_attach(form, rgs_label_new("In", NULL), 0, 1, 1, 1);
    gtk_grid_attach(form, asking->folder, 1, 1, 1, 1);
    gtk_grid_attach(form, asking->only_selection, 1, 2, 1, 1);
    gtk_grid_attach(form, asking->failure, 0, 3, 2, 1);
}

void rgs_library_ask(RgsLibraryPanel *panel, RgsLibraryQuestion question, const char *subject)
{
    GtkWidget *form = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 10, NULL);
    Asking *asking = rgs_widget_new_state(form, sizeof *asking);
    *asking = (Asking){panel, question, .subject = g_intern_string(subject ? subject : "")};
    fill(asking, GTK_GRID(form));
    GtkWindow *dialog = rgs_dialog_new(panel->editor, titles[question][0], form);
    asking->accept = rgs_dialog_add_button(dialog, titles[question][1], true);
    start_afresh(asking);
    g_signal_connect_swapped(asking->accept, "clicked", G_CALLBACK(accept_answer), asking);
    g_signal_connect_swapped(asking->name, "changed", G_CALLBACK(start_afresh), asking);
    g_signal_connect_swapped(asking->folder, "notify::selected", G_CALLBACK(start_afresh), asking);
    gtk_window_present(dialog);
    gtk_widget_grab_focus(asking->name);
}
