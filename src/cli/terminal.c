#include "cli/terminal.h"

#include "formats/json.h"

#include <stdio.h>

static void write_safely(FILE *stream, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) safe = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        g_string_append_unichar(safe, g_unichar_iscntrl(letter) && letter != '\n' ? 0xFFFD : letter);
    }
    (void)fputs(safe->str, stream);
}

void rgs_terminal_print(const char *text)
{
    write_safely(stdout, text);
}

void rgs_terminal_print_json(const json_t *json)
{
    g_autoptr(GString) text = g_string_new(NULL);
    rgs_json_write(text, json, 2);
    (void)puts(text->str);
}

void rgs_terminal_complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = g_strconcat("rigstep: ", message, "\n", NULL);
    (void)fflush(stdout);
    write_safely(stderr, line);
}

void rgs_terminal_progress(const char *text)
{
    const int standard_error = 2;
    if (!g_log_writer_supports_color(standard_error))
        return;
    (void)fputs("\r\033[K", stderr);
    write_safely(stderr, text ? text : "");
}
