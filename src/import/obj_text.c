#include "import/obj_text.h"

#include "document/error.h"

#include <stdint.h>
#include <string.h>

enum {
    MOST_NUMBERS = 6 // A place and a colour. Some scanners add an opacity.
};

static bool is_vector(const char *line)
{
    const size_t length = strcspn(line, " \t\r\n");
    return line[0] == 'v' && (length == 1 || (length == 2 && strchr("nt", line[1])));
}

// Gives the count of numbers. Assimp does not take ".5" for one.
static int add_vector(GString *text, const char *line, const char *end)
{
    int count = -1;
    for (const char *word = line; word < end && *word != '#' && count < MOST_NUMBERS; count++) {
        const size_t length = strcspn(word, " \t\r\n#");
        if (count >= 0 && !strchr("0123456789+-.nNiI\\", *word))
            return 0;
        g_string_append(text, count < 0 ? "" : *word == '.' ? " 0" : " ");
        g_string_append_len(text, word, (gssize)length);
        word += length + strspn(word + length, " \t");
    }
    return count;
}

bool rgs_obj_tidy(char **data, size_t *size, GError **error)
{
    if (strlen(*data) != *size)
        return rgs_fail(error, RGS_ERROR_INVALID, "it is damaged, or not UTF-8 text: it holds a zero byte");
    GString *text = g_string_sized_new(*size + 1);
    const char *line = *data + (g_str_has_prefix(*data, "\xEF\xBB\xBF") ? 3 : 0);
    for (size_t number = 1; *line; number++) {
        line += strspn(line, " \t");
        const char *next = line + strcspn(line, "\r\n"), *end = next;
        while (end > line && g_ascii_isspace(end[-1]))
            end--;
        const int count = is_vector(line) ? add_vector(text, line, end) : -1;
        if (count < 0)
            g_string_append_len(text, line, end - line);
        else if (end[-1] != '\\' && (line[1] == 't' ? count == 0 : count < 3 || count == 5))
            return rgs_fail(error, RGS_ERROR_INVALID, "it is damaged: line %zu lacks a number", number);
        g_string_append_c(text, '\n');
        line = next + (g_str_has_prefix(next, "\r\n") ? 2 : *next != '\0');
    }
    *size = text->len;
    *data = g_string_free(text, FALSE);
    return true;
}

// What follows the word on each line that starts with it.
static GPtrArray *names_after(const char *text, const char *word)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *line = text; *line; line = strchr(line, '\n') + 1) {
        if (g_str_has_prefix(line, word))
            g_ptr_array_add(names,
                            g_strstrip(g_strndup(line + strlen(word), strcspn(line, "\n") - strlen(word))));
    }
    return names;
}

char *rgs_obj_undefined_material(const char *model, const char *materials)
{
    g_autoptr(GPtrArray) defined = names_after(materials, "newmtl");
    g_autoptr(GPtrArray) used = names_after(model, "usemtl");
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < defined->len; i++)
        g_hash_table_add(known, defined->pdata[i]);
    for (uint32_t i = 0; i < used->len; i++) {
        const char *name = used->pdata[i];
        // Blender's word for none.
        if (name[0] && !g_str_equal(name, "(null)") && !g_hash_table_contains(known, name))
            return g_strdup(name);
    }
    return NULL;
}
