// A profile's members other than its rules: one table of keys, and its reader.
#include "surface/profile_private.h"

#include "document/error.h"

#include <stddef.h>
#include <string.h>

typedef enum Type {
    NUMBER, // A double, from 0 to `most`.
    FLAG,   // A bool.
} Type;

typedef struct Setting {
    const char *group; // The object that holds it, or "" at the top.
    const char *key;
    Type type;
    size_t offset;
    double most;
} Setting;

#define ASSETS(member) offsetof(RgsProfile, assets.member)

static const Setting settings[] = {
    {"", "allowance", NUMBER, offsetof(RgsProfile, allowance), 1},
    {"", "metal-from", NUMBER, offsetof(RgsProfile, metal_from), 1},
    {"", "warnings-fail", FLAG, ASSETS(warnings_fail), 0},
    {"warnings", "texel-density", FLAG, ASSETS(is_on[RGS_ASSET_TEXEL_DENSITY]), 0},
    {"warnings", "vertex-budget", FLAG, ASSETS(is_on[RGS_ASSET_VERTEX_BUDGET]), 0},
    {"warnings", "triangle-budget", FLAG, ASSETS(is_on[RGS_ASSET_TRIANGLE_BUDGET]), 0},
    {"warnings", "degenerate-triangles", FLAG, ASSETS(is_on[RGS_ASSET_DEGENERATE_TRIANGLES]), 0},
    {"warnings", "bad-weights", FLAG, ASSETS(is_on[RGS_ASSET_BAD_WEIGHTS]), 0},
    {"warnings", "texture-size", FLAG, ASSETS(is_on[RGS_ASSET_TEXTURE_SIZE]), 0},
    {"warnings", "texture-format", FLAG, ASSETS(is_on[RGS_ASSET_TEXTURE_FORMAT]), 0},
    {"warnings", "texture-memory", FLAG, ASSETS(is_on[RGS_ASSET_TEXTURE_MEMORY]), 0},
    {"warnings", "needless-blending", FLAG, ASSETS(is_on[RGS_ASSET_NEEDLESS_BLENDING]), 0},
    {"warnings", "normal-map", FLAG, ASSETS(is_on[RGS_ASSET_NORMAL_MAP]), 0},
    {"warnings", "default-metalness", FLAG, ASSETS(is_on[RGS_ASSET_DEFAULT_METALNESS]), 0},
    {"texel-density", "least", NUMBER, ASSETS(least_density), 1e9},
    {"texel-density", "most", NUMBER, ASSETS(most_density), 1e9},
    {"budgets", "mesh-vertices", NUMBER, ASSETS(mesh_vertices), 1e12},
    {"budgets", "mesh-triangles", NUMBER, ASSETS(mesh_triangles), 1e12},
    {"budgets", "file-triangles", NUMBER, ASSETS(file_triangles), 1e12},
    {"textures", "largest-side", NUMBER, ASSETS(largest_side), 1e9},
    {"textures", "megabytes", NUMBER, ASSETS(megabytes), 1e9},
    {"textures", "power-of-two", FLAG, ASSETS(needs_power_of_two), 0},
    {"textures", "png", FLAG, ASSETS(allows_png), 0},
    {"textures", "jpeg", FLAG, ASSETS(allows_jpeg), 0},
    {"textures", "webp", FLAG, ASSETS(allows_webp), 0},
    {"textures", "jpeg-normals", FLAG, ASSETS(allows_jpeg_normals), 0},
};

bool rgs_profile_read_number(const char *key, const json_t *value, double most, double *number,
                             GError **error)
{
    *number = json_number_value(value);
    if (json_is_number(value) && *number >= 0 && *number <= most)
        return true;
    g_autoptr(GString) found = g_string_new(NULL);
    rgs_json_write(found, value, 0);
    g_autofree char *shown = g_utf8_substring(found->str, 0, MIN(40, g_utf8_strlen(found->str, -1)));
    return rgs_fail(error, RGS_ERROR_INVALID, "'%s' must be a number from 0 to %.15g, not %s", key, most,
                    shown);
}

bool rgs_profile_refuse_key(const char *group, const RgsSuggestion *suggestion, GError **error)
{
    g_autofree char *hint = rgs_suggestion_text(suggestion);
    if (!*group)
        return rgs_fail(error, RGS_ERROR_INVALID, "a profile has no key '%s'%s", suggestion->typed, hint);
    return rgs_fail(error, RGS_ERROR_INVALID, "'%s' has no key '%s'%s", group, suggestion->typed, hint);
}

static bool read_value(RgsProfile *profile, const Setting *setting, const json_t *value, GError **error)
{
    void *member = (char *)profile + setting->offset;
    g_autofree char *key = g_strconcat(setting->group, *setting->group ? "." : "", setting->key, NULL);
    if (setting->type == NUMBER)
        return rgs_profile_read_number(key, value, setting->most, member, error);
    *(bool *)member = json_is_true(value);
    return json_is_boolean(value) || rgs_fail(error, RGS_ERROR_INVALID, "'%s' must be true or false", key);
}

static bool read_member(RgsProfile *profile, const char *group, RgsSuggestion *suggestion,
                        const json_t *value, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        const bool is_here = g_str_equal(settings[i].group, group);
        if (is_here && g_str_equal(settings[i].key, suggestion->typed))
            return read_value(profile, &settings[i], value, error);
        if (is_here || !*group)
            rgs_suggestion_offer(suggestion, is_here ? settings[i].key : settings[i].group);
    }
    return rgs_profile_refuse_key(group, suggestion, error);
}

static bool is_group(const char *key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        if (*key && g_str_equal(settings[i].group, key))
            return true;
    }
    return false;
}

bool rgs_profile_read_setting(RgsProfile *profile, RgsSuggestion *suggestion, json_t *value, GError **error)
{
    const char *group = suggestion->typed;
    if (!is_group(group))
        return read_member(profile, "", suggestion, value, error);
    if (!json_is_object(value))
        return rgs_fail(error, RGS_ERROR_INVALID, "'%s' must be an object, in braces", group);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        RgsSuggestion inner = {.typed = json_object_iter_key(at)};
        if (!read_member(profile, group, &inner, json_object_iter_value(at), error))
            return false;
    }
    return true;
}
