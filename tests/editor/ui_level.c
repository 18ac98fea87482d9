#include "ui_level.h"

#include "document/names.h"
#include "support/files.h"
#include "ui_private.h"

graphene_point_t ui_in_world(float x, float y, float z)
{
    const RgsLens lens = rgs_stage_lens(ui_editor()->stage);
    vec2s pixel;
    g_assert_true(rgs_lens_project(&lens, (vec3s){{x, y, z}}, &pixel));
    return ui_in_viewport(pixel);
}

RgsEditor *ui_new_level(void)
{
    RgsEditor *editor = ui_open(NULL);
    g_autofree char *folder = g_path_get_dirname(test_scratch("levels/any"));
    g_key_file_set_string(editor->settings, "level", "folder", folder);
    ui_click("new-level");
    return editor;
}

static GtkWidget *find_tile(const char *title)
{
    g_autofree char *name = g_strconcat("offer-", title, NULL);
    return ui_find(name);
}

void ui_place(const char *title, float x, float z)
{
    ui_click(gtk_widget_get_name(find_tile(title)));
    ui_click_at(ui_in_world(x, 0, z), 1, NULL);
}

void ui_wait_for_tile(const char *title)
{
    GtkWidget *picture = gtk_widget_get_first_child(gtk_button_get_child(GTK_BUTTON(find_tile(title))));
    ui_wait_until(gtk_image_get_paintable(GTK_IMAGE(picture)));
}

const char *ui_save_level(const char *name)
{
    ui_click("save");
    ui_fill("level-name", name);
    ui_click("level-accept");
    ui_wait_until(ui_editor()->session->path);
    g_autofree char *path = g_strconcat("levels/", name, ".glb", NULL);
    return test_scratch(path);
}

static RgsId find_node(const char *name)
{
    g_autoptr(GError) error = NULL;
    const RgsId node = rgs_names_find(ui_editor()->session->document, RGS_KIND_NODE, name, &error);
    g_assert_no_error(error);
    return node;
}

const char *ui_property(const char *node, const char *property)
{
    return test_json_at(rgs_node_get(ui_editor()->session->document, find_node(node))->placable, property);
}

vec3s ui_position(const char *node)
{
    return rgs_pose_position(ui_editor()->session->pose, find_node(node));
}

void ui_resize(int width, int height)
{
    gtk_window_set_default_size(ui_editor()->window, width, height);
    ui_wait_until(gtk_widget_get_height(GTK_WIDGET(ui_editor()->window)) == height);
    ui_settle();
}
