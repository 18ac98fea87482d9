#include "formats/open.h"

#include "formats/disk.h"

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

RgsDocument *rgs_model_open(const char *path, RgsOpenOptions options, RgsOpened *opened, GPtrArray *warnings,
                            GError **error)
{
    if (opened)
        *opened = (RgsOpened){.scale = 1};
    return rgs_gltf_read(path, options.reading, warnings, error);
}
