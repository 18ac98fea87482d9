#include "render/custom.h"

#include "custom.glsl.h"
#include "render/renderer.h"

#include <string.h>

#define RENAMED "users_"

enum {
    VERSION = 1,
    MOST_ERRORS = 3,
    LONGEST_QUOTE = 120
};

static GMatchInfo *find(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    GMatchInfo *match = NULL;
    g_regex_match(regex, text, 0, &match);
    return match;
}

static uint64_t number_in(const GMatchInfo *match)
{
    g_autofree char *digits = g_match_info_fetch(match, 1);
    return g_ascii_strtoull(digits, NULL, 10);
}

bool rgs_custom_check_version(const char *name, const char *text, GError **error)
{
    g_autoptr(GMatchInfo) match = find("^\\h*#\\h*pragma\\h+rigstep\\h+(\\d+)", text);
    if (!g_match_info_matches(match))
        g_set_error(
            error, RGS_RENDER_ERROR, 0,
            "%s:1: a shader needs the line '#pragma rigstep %d', and a function 'vec4 shade(Surface surface)'",
            name, VERSION);
    else if (number_in(match) != VERSION)
        g_set_error(error, RGS_RENDER_ERROR, 0,
                    "%s: it is for version %" G_GUINT64_FORMAT
                    " of the shader interface, and this Rigstep has %d%s",
                    name, number_in(match), VERSION, number_in(match) > VERSION ? ": update Rigstep" : "");
    else
        return true;
    return false;
}

// Our declarations start in the first column, and their names end with a bracket, a comma or the like. From
// here on each such name means something else, so a user's shader never depends on which we have.
static void hide_names(GString *source, const char *ours)
{
    g_autoptr(GMatchInfo) line = find("^(?:layout\\(.*?\\) )?(\\w[^(=;{\\[\\n]*)", ours);
    for (; g_match_info_matches(line); g_match_info_next(line, NULL)) {
        g_autofree char *declaration = g_match_info_fetch(line, 1);
        g_auto(GStrv) parts = g_strsplit(declaration, ",", -1);
        for (char **part = parts; *part; part++) {
            const char *space = strrchr(g_strchomp(*part), ' ');
            if (space && !g_str_has_prefix(space + 1, "rgs_"))
                g_string_append_printf(source, "#define %s " RENAMED "%s\n", space + 1, space + 1);
        }
    }
}

char *rgs_custom_join(const char *ours, const char *const *macros, const char *text)
{
    GString *source = g_string_new(ours);
    for (; *macros; macros++)
        g_string_append_printf(source, "#undef %s\n", *macros);
    hide_names(source, ours);
    g_string_append_printf(source, "%s#line 1\n%s\n", custom_glsl, text);
    return g_string_free(source, FALSE);
}

static void quote_line(GString *message, const char *text, uint64_t number)
{
    for (; number > 1 && text; number--)
        text = strchr(text, '\n') ? strchr(text, '\n') + 1 : NULL;
    g_autofree char *line = text ? g_strstrip(g_strndup(text, strcspn(text, "\n"))) : NULL;
    g_autofree char *start = line ? g_utf8_make_valid(line, (gssize)MIN(strlen(line), LONGEST_QUOTE)) : NULL;
    if (start && start[0])
        g_string_append_printf(message, "\n    %s", start);
}

// Mesa writes `0:12(5): error: ...`, NVIDIA `0(12) : error C0000: ...`, and others `ERROR: 0:12: ...`.
char *rgs_custom_explain(const char *log, const char *name, const char *text)
{
    g_autoptr(GString) plain = g_string_new(log);
    g_string_replace(plain, RENAMED, "", 0);
    g_autofree char *valid = g_utf8_make_valid(plain->str, -1);
    g_autoptr(GMatchInfo) match = find(
        "(?|\\d+[:(](\\d+)(?:\\(\\d+\\)|\\)) ?: (?:preprocessor )?error[^:\\n]*|ERROR: \\d+:(\\d+)): *(.*)$",
        valid);
    GString *message = g_string_new(NULL);
    uint64_t last = 0;
    for (int told = 0; told < MOST_ERRORS && g_match_info_matches(match); g_match_info_next(match, NULL)) {
        if (told > 0 && number_in(match) == last)
            continue;
        last = number_in(match);
        g_autofree char *cause = g_match_info_fetch(match, 2);
        g_string_append_printf(message, "%s%s:%" G_GUINT64_FORMAT ": %s", told++ ? "\n" : "", name, last,
                               cause);
        quote_line(message, text, last);
    }
    if (message->len == 0)
        g_string_printf(message, "%s: %s%s", name, g_strchomp(valid),
                        strstr(valid, "shade'") ? "; it needs a function 'vec4 shade(Surface surface)'" : "");
    return g_string_free(message, FALSE);
}
