#include "commands/shader_file.h"

#include "formats/text_file.h"

enum {
    LARGEST_SHADER = 1 << 20
};

bool rgs_shader_file_load(RgsRenderer *renderer, const char *path, GError **error)
{
    g_autofree char *data = rgs_text_file_read(path, "a shader", LARGEST_SHADER, error);
    if (!data)
        return false;
    // Other encodings can differ only in comments.
    g_autofree char *valid = g_utf8_make_valid(data, -1);
    g_autoptr(GString) text = g_string_new(valid);
    g_string_replace(text, RGS_BYTE_ORDER_MARK, "", 0);
    g_string_replace(text, "\r\n", "\n", 0);
    g_autofree char *name = g_filename_display_basename(path);
    return rgs_renderer_set_shader(renderer, name, g_strdelimit(text->str, "\r", '\n'), error);
}
