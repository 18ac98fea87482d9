#include "ui_channels.h"

#include "support/files.h"

RgsSession *ui_open_pair(void)
{
    const char *path = test_write_json(
        "pair.gltf", "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0,1]}],'nodes':["
                     "{'name':'A','translation':[1,0,0]},{'name':'B','translation':[4,2,3]}]}");
    RgsSession *session = ui_open(path)->session;
    ui_click_at(ui_outliner_row(1), 1, NULL);
    ui_click_at(ui_outliner_row(0), 1, "ctrl");
    return session;
}

const char *ui_channel_text(const char *field)
{
    return gtk_inscription_get_text(GTK_INSCRIPTION(ui_find(field)));
}

bool ui_channel_is(const char *title, const char *style)
{
    return gtk_widget_has_css_class(gtk_widget_get_parent(ui_find(title)), style);
}

const char *ui_saved(const RgsSession *session, const char *member)
{
    ui_press("ctrl+s");
    return test_json_at(test_read_json(session->path), member);
}

void ui_channel_type(const char *field, const char *text)
{
    ui_click(field);
    ui_type(text);
    ui_press("Return");
}

graphene_point_t ui_channel_point(const char *field, float pixels)
{
    const graphene_point_t point = ui_point(field, 0.1F, 0.5F);
    return (graphene_point_t){point.x + pixels, point.y};
}

void ui_channel_scrub(const char *field, float pixels, const char *modifier)
{
    ui_drag(ui_channel_point(field, 0), ui_channel_point(field, pixels), 1, modifier);
}

void ui_channel_highlight(const char *first, const char *last)
{
    ui_drag(ui_point(first, 0.8F, 0.5F), ui_point(last, 0.8F, 0.5F), 1, NULL);
}

void ui_channel_choose(const char *row, const char *item)
{
    ui_click_at(ui_point(row, 0.2F, 0.5F), 3, NULL);
    ui_click(item);
}
