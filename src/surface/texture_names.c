#include "surface/texture_names.h"

#include "formats/disk.h"
#include "formats/json.h"
#include "textures.json.h"

#include <string.h>

typedef struct Rules {
    json_t *kinds;
    GRegex *ignored;
    GRegex *separators;
    GRegex *word_starts;
} Rules;

static const Rules *the_rules(void)
{
    static Rules rules;
    static gsize is_read;
    if (g_once_init_enter(&is_read)) {
        g_autoptr(json_t) root = rgs_json_parse(textures_json, strlen(textures_json), NULL);
        rules = (Rules){
            json_incref(json_object_get(root, "kinds")),
            g_regex_new(json_string_value(json_object_get(root, "ignored-endings")), G_REGEX_CASELESS, 0,
                        NULL),
            g_regex_new("[^\\pL\\pN\\pM]+", 0, 0, NULL),
            // After an underscore, or at a capital: `RockAO`, `AOMap`, `Rock01Normal`.
            g_regex_new("^|(?<=_)|(?<=\\p{Ll})(?=\\p{Lu})|(?=\\p{Lu}\\p{Ll})", 0, 0, NULL),
        };
        g_once_init_leave(&is_read, 1);
    }
    return &rules;
}

static char *with_underscores(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *normal = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    char *spaced = g_regex_replace_literal(the_rules()->separators, normal, -1, 0, " ", 0, NULL);
    return g_strdelimit(g_strstrip(spaced), " ", '_');
}

char *rgs_texture_words(const char *text)
{
    g_autofree char *words = with_underscores(text);
    return g_utf8_strdown(words, -1);
}

// Any suffix may be followed by "map".
static bool has_suffix(const json_t *kind, const char *ending)
{
    static const char *const tails[] = {"", "map", "_map", NULL};
    const json_t *suffixes = json_object_get(kind, "suffixes");
    for (size_t i = 0; i < json_array_size(suffixes); i++) {
        const char *suffix = json_string_value(json_array_get(suffixes, i));
        if (g_str_has_prefix(ending, suffix) && g_strv_contains(tails, ending + strlen(suffix)))
            return true;
    }
    return false;
}

static RgsReading parse_reading(const char *text)
{
    static const char planes[] = "rgba";
    if (!text)
        return (RgsReading){0};
    RgsReading reading = {true, RGS_PLANE_COLOR, .is_inverted = g_str_has_prefix(text, "1-")};
    text += reading.is_inverted ? strlen("1-") : 0;
    if (!text[1])
        reading.plane = (RgsPixelPlane)strcspn(planes, text);
    else if (!g_str_equal(text, "rgb"))
        reading.normals = g_str_equal(text, "directx") ? RGS_NORMALS_DIRECTX : RGS_NORMALS_OPENGL;
    return reading;
}

static void read_ending(const char *words, int start, RgsTextureName *name)
{
    g_autofree char *ending = g_ascii_strdown(words + start, -1);
    for (uint32_t rank = 0; rank < json_array_size(the_rules()->kinds) && !name->set; rank++) {
        const json_t *kind = json_array_get(the_rules()->kinds, rank);
        if (!has_suffix(kind, ending))
            continue;
        g_autofree char *before = g_strndup(words, (size_t)start);
        *name = (RgsTextureName){rgs_texture_words(before), rank,
                                 .unused = json_string_value(json_object_get(kind, "unused")),
                                 .is_specular = json_is_true(json_object_get(kind, "specular"))};
        for (int slot = 0; slot < RGS_SLOT_COUNT; slot++)
            name->readings[slot] =
                parse_reading(json_string_value(json_object_get(kind, rgs_slot_names[slot])));
    }
}

// The longest suffix wins, so that `MetallicRoughness` is not read as `Roughness`.
RgsTextureName rgs_texture_name_read(const char *path)
{
    g_autofree char *stem = rgs_disk_stem(path);
    g_autofree char *whole = with_underscores(stem);
    g_autofree char *words = g_regex_replace_literal(the_rules()->ignored, whole, -1, 0, "", 0, NULL);
    RgsTextureName name = {0};
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(the_rules()->word_starts, words, 0, &match);
    for (; !name.set && g_match_info_matches(match); g_match_info_next(match, NULL)) {
        int start = 0;
        g_match_info_fetch_pos(match, 0, &start, NULL);
        // A lone letter is a suffix only after a separator: `CrateD` is the fourth crate.
        if (strlen(words + start) > 1 || (start > 0 && words[start - 1] == '_'))
            read_ending(words, start, &name);
    }
    return name;
}

void rgs_texture_name_clear(RgsTextureName *name)
{
    g_free(name->set);
}

static bool has_any_extension(const char *name, const char *const *extensions)
{
    while (*extensions && !rgs_disk_has_extension(name, *extensions))
        extensions++;
    return *extensions != NULL;
}

bool rgs_is_readable_image_name(const char *name)
{
    return has_any_extension(name, (const char *const[]){".png", ".jpg", ".jpeg", ".webp", NULL});
}

bool rgs_is_image_name(const char *name)
{
    static const char *const others[] = {".tga", ".tif",  ".tiff", ".exr", ".bmp",
                                         ".dds", ".ktx2", ".psd",  NULL};
    return rgs_is_readable_image_name(name) || has_any_extension(name, others);
}
