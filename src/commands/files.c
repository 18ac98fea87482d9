#include "commands/files.h"

#include "document/error.h"
#include "formats/bvh.h"
#include "formats/disk.h"
#include "formats/gltf/pointers.h"
#include "formats/open.h"
#include "rig/controls.h"

RgsDocument *rgs_file_open(const char *path, RgsReadOptions options, GPtrArray *warnings, GError **error)
{
    return rgs_model_open(path, (RgsOpenOptions){.reading = options}, NULL, warnings, error);
}

bool rgs_file_check_format(const char *path, GError **error)
{
    return rgs_disk_has_extension(path, ".glb") || rgs_disk_has_extension(path, ".gltf") ||
           rgs_model_format(path) == RGS_MODEL_BVH ||
           rgs_fail(
               error, RGS_ERROR_USAGE,
               "%s: the name must end in .glb or .gltf, or .bvh for motion alone, which picks the format",
               path);
}

RgsDocument *rgs_file_fork_to_save(const RgsDocument *document, const char *path, GPtrArray *warnings)
{
    RgsDocument *fork = rgs_document_fork(document);
    rgs_document_begin(fork);
    rgs_gltf_drop_dangling_pointers(fork);
    rgs_gltf_fold_weight_pointers(fork, warnings);
    if (rgs_model_format(path) == RGS_MODEL_BVH || rgs_gltf_renew_driven(fork))
        rgs_controls_bake_for_saving(fork);
    // It is never committed, since shots would take the driven tracks for edits.
    return fork;
}

bool rgs_file_save(const RgsDocument *document, const char *path, GPtrArray *warnings, GError **error)
{
    if (!rgs_file_check_format(path, error))
        return false;
    g_autoptr(RgsDocument) fork = rgs_file_fork_to_save(document, path, warnings);
    return (rgs_model_format(path) == RGS_MODEL_BVH ? rgs_bvh_write : rgs_gltf_write)(fork, path, warnings,
                                                                                      error);
}
