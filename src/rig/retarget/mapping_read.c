// Reads a mapping's text. No skeleton is needed yet.
#include "rig/retarget/mapping_file.h"

#include "document/error.h"
#include "formats/disk.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static void clear_line(void *data)
{
    const RgsMappingLine *line = data;
    g_free(line->names[0]);
    g_free(line->names[1]);
}

void rgs_mapping_file_free(RgsMappingFile *file)
{
    if (!file)
        return;
    g_free(file->path);
    g_array_unref(file->lines);
    g_free(file);
}

static bool is_blank(const char *at)
{
    return g_unichar_isspace(g_utf8_get_char(at)) || g_str_has_prefix(at, BYTE_ORDER_MARK);
}

static const char *skip_blanks(const char *at)
{
    while (is_blank(at))
        at = g_utf8_next_char(at);
    return at;
}

static bool is_over(const char *at)
{
    return !*at || *at == '#';
}

static bool read_quoted(const char **at, char **name, GError **error)
{
    const char *start = *at + 1;
    const char *end = start;
    while (*end && *end != '"')
        end += *end == '\\' && end[1] ? 2 : 1;
    if (!*end)
        return rgs_fail(error, RGS_ERROR_INVALID, "a quote is not closed");
    g_autofree char *escaped = g_strndup(start, (size_t)(end - start));
    *name = g_strcompress(escaped);
    *at = skip_blanks(end + 1);
    return g_utf8_validate(*name, -1, NULL) ||
           rgs_fail(error, RGS_ERROR_INVALID, "an escape gives no UTF-8 text");
}

// Up to `=`, or to a `#` after a blank. Leaves `at` there.
static bool read_name(const char **at, char **name, GError **error)
{
    const char *start = *at = skip_blanks(*at);
    if (*start == '"')
        return read_quoted(at, name, error);
    const char *end = start;
    while (**at && **at != '=' && !(**at == '#' && (end == start || end < *at))) {
        const bool is_part = !is_blank(*at);
        *at = g_utf8_next_char(*at);
        end = is_part ? *at : end;
    }
    *name = end > start ? g_strndup(start, (size_t)(end - start)) : NULL;
    return true;
}

static bool read_pair(const char *at, RgsMappingLine *line, GError **error)
{
    if (!read_name(&at, &line->names[0], error))
        return false;
    if (*at++ != '=')
        return rgs_fail(error, RGS_ERROR_INVALID, "it has no '='; write SOURCE = TARGET");
    if (!read_name(&at, &line->names[1], error))
        return false;
    return is_over(at) ||
           rgs_fail(error, RGS_ERROR_INVALID,
                    "it goes on after the target; write one pair a line, and put a name with '=' in quotes");
}

static bool read_heading(const char *line, GError **error)
{
    g_autoptr(GRegex) pattern =
        g_regex_new("^rigstep\\s+mapping\\s+([0-9]{1,9})\\s*(#|$)", G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *digits = g_regex_match(pattern, line, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    const guint64 version = digits ? g_ascii_strtoull(digits, NULL, 10) : 0;
    if (version > RGS_MAPPING_VERSION)
        return rgs_fail(error, RGS_ERROR_INVALID,
                        "it is of version %s and needs a newer Rigstep; this one reads %d", digits,
                        RGS_MAPPING_VERSION);
    return version > 0 || rgs_fail(error, RGS_ERROR_INVALID, "this is no mapping: it must start with '%s %d'",
                                   RGS_MAPPING_HEADING, RGS_MAPPING_VERSION);
}

static bool read_lines(RgsMappingFile *file, const char *text, GError **error)
{
    bool has_heading = false;
    for (uint32_t number = 1; *text; number++) {
        const size_t length = strcspn(text, "\r\n");
        g_autofree char *whole = g_strndup(text, length);
        text += length;
        text += g_str_has_prefix(text, "\r\n") ? 2 : *text != '\0';
        const char *start = skip_blanks(whole);
        if (is_over(start))
            continue;
        if (has_heading)
            g_array_append_vals(file->lines, &(RgsMappingLine){.number = number}, 1);
        if (has_heading
                ? !read_pair(start, &g_array_index(file->lines, RgsMappingLine, file->lines->len - 1), error)
                : !read_heading(start, error)) {
            g_prefix_error(error, "line %u: ", number);
            return false;
        }
        has_heading = true;
    }
    return has_heading || read_heading("", error);
}

static bool check_text(const char *text, size_t length, GError **error)
{
    if (length > RGS_LARGEST_MAPPING)
        return rgs_fail(error, RGS_ERROR_LIMIT, "a mapping may have at most %d MiB",
                        RGS_LARGEST_MAPPING >> 20);
    return g_utf8_validate_len(text, length, NULL) ||
           rgs_fail(error, RGS_ERROR_INVALID, "it is not UTF-8 text; save it with that encoding");
}

RgsMappingFile *rgs_mapping_file_parse(const char *text, size_t length, GError **error)
{
    if (!check_text(text, length, error))
        return NULL;
    g_autofree char *ended = g_strndup(text, length);
    g_autoptr(RgsMappingFile) file = g_new(RgsMappingFile, 1);
    *file = (RgsMappingFile){NULL, g_array_new(FALSE, FALSE, sizeof(RgsMappingLine))};
    g_array_set_clear_func(file->lines, clear_line);
    return read_lines(file, ended, error) ? g_steal_pointer(&file) : NULL;
}

RgsMappingFile *rgs_mapping_file_read(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = rgs_disk_read(path, error);
    if (!bytes)
        return NULL;
    const size_t size = g_bytes_get_size(bytes);
    RgsMappingFile *file = rgs_mapping_file_parse(size ? g_bytes_get_data(bytes, NULL) : "", size, error);
    g_autofree char *shown = g_filename_display_name(path);
    if (file)
        file->path = g_steal_pointer(&shown);
    else
        g_prefix_error(error, "%s: ", shown);
    return file;
}
