#include "level/naming.h"

#include "document/error.h"

#include <string.h>

// Windows takes these for devices, whatever extension follows.
static bool is_device(const char *name)
{
    return g_regex_match_simple("^(CON|PRN|AUX|NUL|CONIN\\$|CONOUT\\$|(COM|LPT)[0-9¹²³]) *(\\.|$)", name,
                                G_REGEX_CASELESS, 0);
}

static bool check_characters(const char *name, GError **error)
{
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        if (g_unichar_iscntrl(g_utf8_get_char(at)))
            return rgs_fail(error, RGS_ERROR_USAGE, "A name cannot hold a tab, line break or control code.");
        if (strchr("<>:\"/\\|?*", *at))
            return rgs_fail(error, RGS_ERROR_USAGE, "A file name cannot hold “%c” on Windows.", *at);
    }
    return true;
}

bool rgs_level_check_name(const char *name, GError **error)
{
    // A file name has 255 bytes, of which those of side files add up to 35.
    static const size_t most_bytes = 220;
    const size_t length = strlen(name);
    if (!g_utf8_validate(name, -1, NULL))
        return rgs_fail(error, RGS_ERROR_USAGE, "The name is not UTF-8 text.");
    if (strspn(name, " ") == length)
        return rgs_fail(error, RGS_ERROR_USAGE, "The level needs a name.");
    if (g_utf8_strlen(name, -1) > RGS_LONGEST_LEVEL_NAME)
        return rgs_fail(error, RGS_ERROR_USAGE, "The name is too long: %ld characters, of %d at most.",
                        g_utf8_strlen(name, -1), RGS_LONGEST_LEVEL_NAME);
    if (length > most_bytes)
        return rgs_fail(error, RGS_ERROR_USAGE, "The name is too long for a file.");
    if (!check_characters(name, error))
        return false;
    if (name[0] == ' ' || name[0] == '.')
        return rgs_fail(error, RGS_ERROR_USAGE, "A name cannot start with a space or a dot.");
    if (name[length - 1] == ' ' || name[length - 1] == '.')
        return rgs_fail(error, RGS_ERROR_USAGE, "A file name cannot end with a space or a dot on Windows.");
    return !is_device(name) || rgs_fail(error, RGS_ERROR_USAGE, "Windows keeps “%.*s” for a device.",
                                        (int)strcspn(name, " ."), name);
}
