#include "editor/level_dialog.h"

#include "editor/widgets.h"
#include "formats/disk.h"
#include "tools/level_jobs.h"

static const char dialog_key[] = "level-dialog";

typedef struct Dialog {
    RgsEditor *editor;
    RgsLevelPurpose purpose;
    RgsFileChosen chosen;
    GtkWidget *name;
    GtkWidget *folder;
    GtkWidget *as_text;
    GtkWidget *remark;
    GtkWidget *accept;
} Dialog;

static const struct {
    const char *title;
    const char *about;
    const char *verb;
} texts[] = {
    [RGS_LEVEL_TO_SAVE] = {"Save Level", "A level is a glTF file, which engines open as it is.", "_Save"},
    [RGS_LEVEL_TO_SHARE] =
        {"Share Level",
         "Writes one .glb with the level, its pieces and a picture. Anyone can open and edit it.", "_Share"},
};

static char *path_of(const Dialog *dialog, GError **error)
{
    return rgs_level_job_path(
        gtk_editable_get_text(GTK_EDITABLE(dialog->folder)),
        gtk_editable_get_text(GTK_EDITABLE(dialog->name)),
        gtk_check_button_get_active(GTK_CHECK_BUTTON(dialog->as_text)) ? ".gltf" : ".glb", error);
}

static void check(const Dialog *dialog)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = path_of(dialog, &error);
    g_autofree char *file = path ? g_filename_display_basename(path) : NULL;
    const bool is_own = path && g_strcmp0(path, dialog->editor->session->path) == 0;
    const bool replaces =
        path && g_file_test(path, G_FILE_TEST_EXISTS) && !(is_own && dialog->purpose == RGS_LEVEL_TO_SAVE);
    g_autofree char *remark =
        path ? g_strdup_printf(
                   replaces ? "%s is there already, and will be replaced." : "The file will be %s.", file)
             : g_strdup(error->message);
    gtk_label_set_text(GTK_LABEL(dialog->remark), remark);
    const char *style = replaces ? "warning" : "dim-label";
    gtk_widget_set_css_classes(dialog->remark, (const char *[]){error ? "error" : style, NULL});
    g_object_set(dialog->accept, "sensitive", path != NULL, "label",
                 replaces ? "_Replace" : texts[dialog->purpose].verb, NULL);
}

static void accept_name(const Dialog *shown)
{
    const Dialog dialog = *shown;
    g_autofree char *path = path_of(&dialog, NULL);
    if (!path) {
        check(&dialog);
        return;
    }
    g_key_file_set_string(dialog.editor->settings, "level", "folder",
                          gtk_editable_get_text(GTK_EDITABLE(dialog.folder)));
    rgs_dialog_close(dialog.accept);
    dialog.chosen(dialog.editor, path);
}

// The dialog may have gone while the folder was being chosen.
static void take_folder(void *data, const char *path)
{
    const RgsEditor *editor = data;
    const Dialog *dialog = g_object_get_data(G_OBJECT(editor->window), dialog_key);
    g_autofree char *text = g_filename_display_name(path);
    if (dialog)
        gtk_editable_set_text(GTK_EDITABLE(dialog->folder), text);
}

static void browse(RgsEditor *editor)
{
    rgs_dialog_choose_for(editor, RGS_FILES_LEVEL_FOLDER, take_folder, editor);
}

static void forget(const RgsEditor *editor)
{
    if (editor->window)
        g_object_set_data(G_OBJECT(editor->window), dialog_key, NULL);
}

static char *first_folder(const RgsEditor *editor)
{
    g_autofree char *folder = editor->session->path
                                  ? g_path_get_dirname(editor->session->path)
                                  : g_key_file_get_string(editor->settings, "level", "folder", NULL);
    if (!folder)
        folder = g_get_current_dir();
    return g_filename_display_name(folder);
}

// A shared copy must not take the place of the level that is being worked on.
static char *first_name(const RgsSession *session, RgsLevelPurpose purpose)
{
    g_autofree char *name = rgs_level_job_name(session);
    const bool is_taken =
        purpose == RGS_LEVEL_TO_SHARE && session->path && rgs_disk_has_extension(session->path, ".glb");
    return g_strconcat(name, is_taken ? " (shared)" : NULL, NULL);
}

static GtkWidget *new_entry(Dialog *dialog, const char *name, const char *text)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "name", name, "text", text, "hexpand", TRUE,
                                    "activates-default", TRUE, NULL);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(check), dialog);
    return entry;
}

static void fill(Dialog *dialog, GtkGrid *grid)
{
    const RgsSession *session = dialog->editor->session;
    g_autofree char *name = first_name(session, dialog->purpose);
    g_autofree char *folder = first_folder(dialog->editor);
    const bool saves = dialog->purpose == RGS_LEVEL_TO_SAVE;
    dialog->name = new_entry(dialog, "level-name", name);
    dialog->folder = new_entry(dialog, "level-folder", folder);
    dialog->as_text =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "name", "level-as-text", "label",
                     "As text (.gltf), for version control", "visible", saves, "active",
                     saves && session->path && rgs_disk_has_extension(session->path, ".gltf"), NULL);
    g_signal_connect_swapped(dialog->as_text, "toggled", G_CALLBACK(check), dialog);
    dialog->remark = rgs_paragraph_new(NULL, NULL, 50);
    g_object_set(dialog->remark, "name", "level-remark", "width-chars", 50, "height-request", 32, "yalign",
                 0.0, NULL);
    gtk_grid_attach(grid, rgs_label_new("Name", NULL), 0, 0, 1, 1);
    gtk_grid_attach(grid, dialog->name, 1, 0, 2, 1);
    gtk_grid_attach(grid, rgs_label_new("Folder", NULL), 0, 1, 1, 1);
    gtk_grid_attach(grid, dialog->folder, 1, 1, 1, 1);
    gtk_grid_attach(
        grid,
        rgs_button_new("level-browse", "Choose…", "Choose the folder", G_CALLBACK(browse), dialog->editor), 2,
        1, 1, 1);
    gtk_grid_attach(grid, dialog->as_text, 1, 2, 2, 1);
    gtk_grid_attach(grid, dialog->remark, 1, 3, 2, 1);
}

void rgs_level_dialog_show(RgsEditor *editor, RgsLevelPurpose purpose, RgsFileChosen chosen)
{
    GtkWidget *grid = gtk_grid_new();
    Dialog *dialog = rgs_widget_new_state(grid, sizeof *dialog);
    *dialog = (Dialog){editor, purpose, .chosen = chosen};
    fill(dialog, GTK_GRID(grid));
    GtkWindow *window = rgs_dialog_new(
        editor, texts[purpose].title,
        rgs_box_new(GTK_ORIENTATION_VERTICAL, "form", rgs_label_new(texts[purpose].title, "heading"),
                    rgs_paragraph_new(texts[purpose].about, "dim-label", 56), grid, NULL));
    dialog->accept = rgs_dialog_add_button(window, texts[purpose].verb, true);
    gtk_widget_set_name(dialog->accept, "level-accept");
    g_signal_connect_swapped(dialog->accept, "clicked", G_CALLBACK(accept_name), dialog);
    g_object_set_data(G_OBJECT(editor->window), dialog_key, dialog);
    g_signal_connect_swapped(window, "unrealize", G_CALLBACK(forget), editor);
    check(dialog);
    gtk_window_set_focus(window, dialog->name);
    gtk_window_present(window);
    gtk_editable_select_region(GTK_EDITABLE(dialog->name), 0, -1);
}
