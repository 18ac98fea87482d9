#include "formats/uri.h"

#include "document/error.h"

#include <string.h>

RgsUriKind rgs_uri_kind(const char *uri)
{
    if (!uri)
        return RGS_URI_NONE;
    if (g_ascii_strncasecmp(uri, "data:", strlen("data:")) == 0)
        return RGS_URI_DATA;
    const bool names_host = strstr(uri, "://") || (strspn(uri, "/\\") >= 2);
    return names_host && !g_str_has_prefix(uri, "file:///") ? RGS_URI_REMOTE : RGS_URI_FILE;
}

GBytes *rgs_uri_decode_data(const char *uri, GError **error)
{
    static const char marker[] = ";base64";
    const size_t head = strcspn(uri, ",");
    if (!uri[head] || head < strlen(marker) ||
        g_ascii_strncasecmp(uri + head - strlen(marker), marker, strlen(marker)) != 0) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_INVALID, "its data URI is not base64");
        return NULL;
    }
    // As in any URI, a character may be escaped, and some writers do that to + / and =.
    g_autofree char *unescaped = strchr(uri + head, '%') ? g_uri_unescape_string(uri + head + 1, NULL) : NULL;
    const char *text = unescaped ? unescaped : uri + head + 1;
    // GLib skips what is not base64, which would shift all that follows, and drops an unpadded end.
    const size_t sound = strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+/=\r\n ");
    if (text[sound] != '\0') {
        g_set_error(error, RGS_ERROR, RGS_ERROR_INVALID, "character %zu of its data URI is not base64",
                    head + sound + 2);
        return NULL;
    }
    g_autofree char *padded = g_strconcat(text, &"==="[(sound + 3) % 4], NULL);
    size_t size = 0;
    guchar *data = g_base64_decode(padded, &size);
    return g_bytes_new_take(data, size);
}

char *rgs_uri_encode_data(GBytes *bytes)
{
    g_autofree char *text = g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return g_strconcat("data:application/octet-stream;base64,", text, NULL);
}

char *rgs_uri_to_path(const char *uri, const char *folder)
{
    // Exporters often leave a name unescaped, a bare percent sign too, and on Windows write backslashes.
    g_autofree char *name = g_str_has_prefix(uri, "file:///") ? g_filename_from_uri(uri, NULL, NULL)
                                                              : g_uri_unescape_string(uri, NULL);
    if (!name)
        name = g_strdup(uri);
    return g_canonicalize_filename(g_strdelimit(name, "\\", '/'), folder);
}

char *rgs_uri_from_name(const char *name)
{
    return g_uri_escape_string(name, NULL, FALSE);
}

char *rgs_uri_relative(const char *path, const char *folder)
{
    g_auto(GStrv) to = g_strsplit(path, G_DIR_SEPARATOR_S, -1);
    g_auto(GStrv) from = g_strsplit(folder, G_DIR_SEPARATOR_S, -1);
    size_t shared = 0;
    while (from[shared] && to[shared + 1] && g_str_equal(from[shared], to[shared]))
        shared++;
    GString *uri = g_string_new(NULL);
    for (size_t i = shared; from[i]; i++)
        g_string_append(uri, from[i][0] ? "../" : "");
    for (size_t i = shared; to[i]; i++) {
        g_autofree char *step = g_uri_escape_string(to[i], NULL, TRUE);
        g_string_append_printf(uri, "%s%s", step, to[i + 1] ? "/" : "");
    }
    return g_string_free(uri, FALSE);
}
