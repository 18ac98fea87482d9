#include "editor/dialogs.h"

#include "editor.css.h"
#include "editor/busy.h"
#include "editor/widgets.h"
#include "formats/disk.h"
#include "tools/jobs.h"

void rgs_style_load(void)
{
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
    gtk_css_provider_load_from_data(provider, editor_css, -1);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

// Enter presses a button after a delay, so its click may come during the work that another click has started.
static void hold_click(GtkWidget *button, const RgsSession *session)
{
    if (session->busy)
        g_signal_stop_emission_by_name(button, "clicked");
}

GtkWidget *rgs_dialog_add_button(GtkWindow *dialog, const char *label, bool is_default)
{
    GtkWidget *button = gtk_button_new_with_mnemonic(label);
    g_signal_connect(button, "clicked", G_CALLBACK(hold_click),
                     g_object_get_data(G_OBJECT(dialog), "session"));
    gtk_box_append(GTK_BOX(gtk_widget_get_last_child(gtk_window_get_child(dialog))), button);
    if (is_default) {
        gtk_widget_add_css_class(button, "suggested-action");
        gtk_window_set_default_widget(dialog, button);
        gtk_window_set_focus(dialog, button);
    }
    return button;
}

// A closed dialog lives on until its last event is handled. GTK 4.8 then touches its parent, which an answer
// such as Discard may have destroyed.
static void leave_parent(GtkWindow *dialog)
{
    gtk_window_set_transient_for(dialog, NULL);
}

GtkWindow *rgs_dialog_new(RgsEditor *editor, const char *title, GtkWidget *content)
{
    GtkWidget *buttons = rgs_box_new(GTK_ORIENTATION_HORIZONTAL, "dialog-buttons", NULL);
    gtk_widget_set_halign(buttons, GTK_ALIGN_END);
    GtkWindow *dialog = g_object_new(GTK_TYPE_WINDOW, "title", title, "transient-for", editor->window,
                                     "modal", TRUE, "destroy-with-parent", TRUE, "resizable", FALSE, NULL);
    g_signal_connect(dialog, "unrealize", G_CALLBACK(leave_parent), NULL);
    g_object_set_data(G_OBJECT(dialog), "session", editor->session);
    rgs_busy_hold_input(editor, dialog);
    gtk_widget_add_css_class(GTK_WIDGET(dialog), "rigstep");
    gtk_window_set_child(dialog, rgs_box_new(GTK_ORIENTATION_VERTICAL, "dialog", content, buttons, NULL));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(rgs_dialog_add_button(dialog, "_Cancel", false)),
                                   "window.close");
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0), gtk_named_action_new("window.close")));
    gtk_widget_add_controller(GTK_WIDGET(dialog), keys);
    return dialog;
}

GtkWindow *rgs_dialog_question_new(RgsEditor *editor, const char *title, const char *question,
                                   const char *detail)
{
    return rgs_dialog_new(editor, title,
                          rgs_box_new(GTK_ORIENTATION_VERTICAL, "question",
                                      rgs_paragraph_new(question, "heading", 56),
                                      rgs_paragraph_new(detail, "dim-label", 56), NULL));
}

void rgs_dialog_close(GtkWidget *widget)
{
    gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(widget)));
}

static const struct {
    const char *open_title;
    const char *save_title;
    const char *filter;
    const char *suffixes[7]; // The first is that of a new file. None means a folder.
} kinds[] = {
    [RGS_FILES_MODELS] = {"Open", "Save As", "glTF models (.glb, .gltf)", {"glb", "gltf"}},
    [RGS_FILES_CHARACTERS] = {"Choose a Character",
                              "Export Character",
                              "glTF models (.glb, .gltf)",
                              {"glb", "gltf"}},
    [RGS_FILES_ANY_MODELS] = {"Open",
                              NULL,
                              "Models (glTF, FBX, DAE, OBJ, BVH)",
                              {"glb", "gltf", "fbx", "dae", "obj", "bvh"}},
    [RGS_FILES_CLIPS] = {"Merge Clips",
                         NULL,
                         "Clips (glTF, FBX, DAE, BVH)",
                         {"glb", "gltf", "fbx", "dae", "bvh"}},
    [RGS_FILES_MAPPINGS] = {"Load Mapping", "Save Mapping", "Mappings (.map, .txt)", {"map", "txt"}},
    [RGS_FILES_RECIPES] = {"Run Recipe", "Save Recipe", "Recipes (.rigstep)", {"rigstep"}},
    [RGS_FILES_IMAGES] = {"Choose Image", NULL, "Images (.png, .jpg, .webp)", {"png", "jpg", "jpeg", "webp"}},
    [RGS_FILES_TEXTURE_FOLDER] = {.open_title = "Folder of Textures"},
    [RGS_FILES_LEVEL_FOLDER] = {.open_title = "Folder of the Level"},
    [RGS_FILES_KIT] = {.open_title = "Folder of glTF Pieces"},
    [RGS_FILES_TYPES] = {"Add Types", NULL, "Definitions of types (.json)", {"json"}},
    [RGS_FILES_LIBRARY] = {.open_title = "Folder of the Library"},
    [RGS_FILES_PROFILES] = {"Choose Profile", NULL, "Profiles (.json)", {"json"}},
    [RGS_FILES_SHADERS] = {"Choose Shader", NULL, "GLSL shaders (.glsl, .frag)", {"glsl", "frag"}},
};

typedef struct Choosing {
    RgsEditor *editor;
    RgsFileKind kind;
    RgsFileChosen chosen; // Or else:
    void (*chosen_for)(void *data, const char *path);
    void *data;
    RgsFilesChosen chosen_many;
} Choosing;

static void tell_not_local(const Choosing *choosing)
{
    rgs_session_tell(choosing->editor->session, RGS_NOTICE_ERROR, "Choose a file on this computer.");
}

static void hand_over_many(GtkFileChooser *chooser, const Choosing *choosing)
{
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        if (!g_file_peek_path(file)) {
            tell_not_local(choosing);
            return;
        }
        g_strv_builder_add(builder, g_file_peek_path(file));
    }
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    if (paths[0])
        choosing->chosen_many(choosing->editor, (const char *const *)paths);
}

static void end_choosing(GtkFileChooserNative *chooser, int response, Choosing *choosing)
{
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser)) : NULL;
    if (file && choosing->chosen_many)
        hand_over_many(GTK_FILE_CHOOSER(chooser), choosing);
    else if (file && g_file_peek_path(file) && choosing->chosen_for)
        choosing->chosen_for(choosing->data, g_file_peek_path(file));
    else if (file && g_file_peek_path(file))
        choosing->chosen(choosing->editor, g_file_peek_path(file));
    else if (file)
        tell_not_local(choosing);
    g_free(choosing);
    g_object_unref(chooser);
}

static void add_filter(GtkFileChooser *chooser, RgsFileKind kind)
{
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, kinds[kind].filter);
    for (const char *const *suffix = kinds[kind].suffixes; *suffix; suffix++)
        gtk_file_filter_add_suffix(filter, *suffix);
    gtk_file_chooser_add_filter(chooser, filter);
}

// The desktop keeps a chooser above its parent only, so a modal dialog that asks for one must be that.
static GtkWindow *front_window(const RgsEditor *editor)
{
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
        if (gtk_window_get_transient_for(window) == editor->window && gtk_window_get_modal(window) &&
            gtk_widget_get_visible(GTK_WIDGET(window)))
            return window;
    }
    return editor->window;
}

static GtkFileChooser *new_chooser(Choosing choosing, const char *title, GtkFileChooserAction action)
{
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(
        gtk_file_chooser_native_new(title, front_window(choosing.editor), action, NULL, NULL));
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    if (kinds[choosing.kind].filter)
        add_filter(chooser, choosing.kind);
    const char *path = choosing.editor->session->path;
    g_autofree char *folder_path = path ? g_path_get_dirname(path) : g_get_current_dir();
    g_autoptr(GFile) folder = g_file_new_for_path(folder_path);
    gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    g_signal_connect(chooser, "response", G_CALLBACK(end_choosing), g_memdup2(&choosing, sizeof choosing));
    return chooser;
}

void rgs_dialog_choose_to_open(RgsEditor *editor, RgsFileKind kind, RgsFileChosen chosen)
{
    GtkFileChooser *chooser = new_chooser((Choosing){editor, kind, .chosen = chosen}, kinds[kind].open_title,
                                          GTK_FILE_CHOOSER_ACTION_OPEN);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void rgs_dialog_choose_many(RgsEditor *editor, RgsFileKind kind, RgsFilesChosen chosen)
{
    GtkFileChooser *chooser = new_chooser((Choosing){editor, kind, .chosen_many = chosen},
                                          kinds[kind].open_title, GTK_FILE_CHOOSER_ACTION_OPEN);
    gtk_file_chooser_set_select_multiple(chooser, TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void rgs_dialog_choose_to_save_as(RgsEditor *editor, RgsFileKind kind, const char *name, RgsFileChosen chosen)
{
    GtkFileChooser *chooser = new_chooser((Choosing){editor, kind, .chosen = chosen}, kinds[kind].save_title,
                                          GTK_FILE_CHOOSER_ACTION_SAVE);
    gtk_file_chooser_set_current_name(chooser, name);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void rgs_dialog_choose_to_save(RgsEditor *editor, RgsFileKind kind, RgsFileChosen chosen)
{
    g_autofree char *name = rgs_job_file_name(editor->session);
    g_autofree char *stem = rgs_disk_stem(name);
    g_autofree char *fresh = g_strconcat(stem, ".", kinds[kind].suffixes[0], NULL);
    rgs_dialog_choose_to_save_as(
        editor, kind, rgs_job_can_save_in_place(editor->session) && kind == RGS_FILES_MODELS ? name : fresh,
        chosen);
}

void rgs_dialog_choose_for(RgsEditor *editor, RgsFileKind kind, void (*chosen)(void *data, const char *path),
                           void *data)
{
    GtkFileChooser *chooser = new_chooser(
        (Choosing){editor, kind, .chosen_for = chosen, data}, kinds[kind].open_title,
        kinds[kind].filter ? GTK_FILE_CHOOSER_ACTION_OPEN : GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}
