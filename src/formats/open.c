#include "formats/open.h"

#include "formats/bvh.h"
#include "formats/disk.h"
#include "formats/helper.h"

RgsModelFormat rgs_model_format(const char *path)
{
    static const char *const extensions[] = {[RGS_MODEL_BVH] = ".bvh",
                                             [RGS_MODEL_FBX] = ".fbx",
                                             [RGS_MODEL_DAE] = ".dae",
                                             [RGS_MODEL_OBJ] = ".obj"};
    for (RgsModelFormat format = RGS_MODEL_BVH; format < G_N_ELEMENTS(extensions); format++) {
        if (rgs_disk_has_extension(path, extensions[format]))
            return format;
    }
    return RGS_MODEL_GLTF;
}

static RgsDocument *open_bvh(const char *path, RgsOpenOptions options, RgsOpened *opened, GPtrArray *warnings,
                             GError **error)
{
    const RgsBvhOptions reading = {options.scale, options.up == RGS_UP_Z, options.drops_t_pose};
    RgsBvhFacts facts = {.scale = 1};
    RgsDocument *document = rgs_bvh_read(path, reading, &facts, warnings, error);
    if (opened)
        *opened = (RgsOpened){.scale = facts.scale, .t_pose_frames = facts.t_pose_frames};
    return document;
}

static RgsDocument *open_imported(const char *path, RgsOpenOptions options, RgsOpened *opened,
                                  GPtrArray *warnings, GError **error)
{
    g_autoptr(GBytes) file = rgs_helper_import(path, options, opened, warnings, error);
    g_autofree char *shown = g_filename_display_name(path);
    g_autofree char *prefix = g_strconcat(shown, ": ", NULL);
    if (error && *error && !g_str_has_prefix((*error)->message, prefix))
        g_prefix_error(error, "%s", prefix);
    if (opened && options.scale > 0)
        opened->scale = options.scale;
    return file ? rgs_gltf_decode(file, path, options.reading, warnings, error) : NULL;
}

RgsDocument *rgs_model_open(const char *path, RgsOpenOptions options, RgsOpened *opened, GPtrArray *warnings,
                            GError **error)
{
    if (opened)
        *opened = (RgsOpened){.scale = 1};
    if (rgs_model_format(path) == RGS_MODEL_BVH)
        return open_bvh(path, options, opened, warnings, error);
    if (rgs_model_format(path) != RGS_MODEL_GLTF)
        return open_imported(path, options, opened, warnings, error);
    return rgs_gltf_read(path, options.reading, warnings, error);
}
