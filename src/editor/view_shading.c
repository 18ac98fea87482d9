#include "editor/view_shading.h"

#include "commands/shader_file.h"
#include "editor/dialogs.h"
#include "editor/file_watch.h"
#include "editor/widgets.h"

enum {
    QUIET_MILLISECONDS = 80
};

static const char group[] = "shading";

typedef struct Shading {
    RgsEditor *editor;
    GtkGLArea *area;
    RgsRenderer *const *renderer;
    GtkWidget *label;
    int choice;
    GFile *file; // While that is the choice.
    RgsFileWatch watch;
} Shading;

static GFile *chosen_file(const RgsEditor *editor)
{
    g_autofree char *uri = g_key_file_get_string(editor->settings, group, "file", NULL);
    return uri && g_str_has_prefix(uri, "file:///") ? g_file_new_for_uri(uri) : NULL;
}

static int get_choice(const RgsEditor *editor)
{
    g_autofree char *name = g_key_file_get_string(editor->settings, group, "kind", NULL);
    int choice = 0;
    while (choice < RGS_SHADING_COUNT && g_strcmp0(name, rgs_shading_names[choice]) != 0)
        choice++;
    return choice < RGS_SHADING_COUNT || g_strcmp0(name, "file") == 0 ? choice : RGS_SHADING_PBR;
}

static void store_choice(RgsEditor *editor, const char *name)
{
    g_key_file_set_string(editor->settings, group, "kind", name);
    rgs_session_announce(editor->session, RGS_CHANGED_TOOL);
}

static void take_shader(RgsEditor *editor, const char *path)
{
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    g_key_file_set_string(editor->settings, group, "file", uri);
    store_choice(editor, "file");
}

void rgs_action_choose_shader(RgsEditor *editor)
{
    rgs_dialog_choose_to_open(editor, RGS_FILES_SHADERS, take_shader);
}

static void set_choice(RgsEditor *editor, int choice)
{
    g_autoptr(GFile) file = chosen_file(editor);
    if (choice < RGS_SHADING_COUNT || file)
        store_choice(editor, choice < RGS_SHADING_COUNT ? rgs_shading_names[choice] : "file");
    else
        rgs_action_choose_shader(editor);
}

const RgsActionChoice rgs_shading_choice = {get_choice, set_choice};

static void apply(void *data)
{
    const Shading *shading = data;
    if (!*shading->renderer)
        return;
    gtk_gl_area_make_current(shading->area);
    g_autoptr(GError) error = NULL;
    const char *path = shading->file ? g_file_peek_path(shading->file) : NULL;
    if (path)
        rgs_shader_file_load(*shading->renderer, path, &error);
    else
        rgs_renderer_set_shading(*shading->renderer, (RgsShading)(shading->choice % RGS_SHADING_COUNT));
    g_autofree char *cause = error ? g_utf8_make_valid(error->message, -1) : NULL;
    g_autofree char *text = g_strconcat(cause, "\nThe last shading that worked is shown.", NULL);
    g_object_set(shading->label, "label", text, "visible", error != NULL, NULL);
    gtk_gl_area_queue_render(shading->area);
}

static void stop_watching(Shading *shading)
{
    rgs_file_watch_stop(&shading->watch);
    g_clear_object(&shading->file);
}

static void update(void *data, G_GNUC_UNUSED RgsChange changes)
{
    Shading *shading = data;
    const int choice = get_choice(shading->editor);
    g_autoptr(GFile) file = choice == RGS_SHADING_COUNT ? chosen_file(shading->editor) : NULL;
    if (choice == shading->choice && (!file || (shading->file && g_file_equal(file, shading->file))))
        return;
    stop_watching(shading);
    shading->choice = choice;
    shading->file = g_steal_pointer(&file);
    rgs_file_watch_start(&shading->watch, shading->file);
    apply(shading);
}

GtkWidget *rgs_view_shading_new(RgsEditor *editor, GtkGLArea *area, RgsRenderer *const *renderer)
{
    GtkWidget *label = rgs_paragraph_new("", NULL, 100);
    g_object_set(label, "name", "shader-error", "visible", FALSE, "valign", GTK_ALIGN_START, "halign",
                 GTK_ALIGN_START, "can-target", FALSE, NULL);
    Shading *shading = rgs_widget_new_state(label, sizeof *shading);
    *shading = (Shading){editor, area, renderer, .label = label,
                         .watch = {QUIET_MILLISECONDS, apply, .data = shading}};
    g_signal_connect_data(area, "realize", G_CALLBACK(apply), shading, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_swapped(label, "destroy", G_CALLBACK(stop_watching), shading);
    rgs_editor_follow(editor, label, RGS_CHANGED_TOOL, update, shading);
    return label;
}
