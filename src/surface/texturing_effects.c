#include "surface/texturing_private.h"

#include "document/channel.h"

// Of the pixels of an opacity map. With fewer that are partly clear, it is a cut-out.
#define LEAST_BLENDED_SHARE 0.1

static void set_factor(const RgsTexturing *job, const char *name, float value)
{
    RgsChannel channel;
    if (!rgs_channel_find(job->document, job->material, name, &channel, NULL) ||
        rgs_channel_rest(job->document, channel) == value)
        return;
    const RgsValueRange range = rgs_channel_describe(job->document, channel).range;
    g_autofree char *old = rgs_value_text(&range, rgs_channel_rest(job->document, channel));
    g_autofree char *text = rgs_value_text(&range, value);
    g_ptr_array_add(job->notes, g_strdup_printf("%s was %s, and is now %s", name, old, text));
    rgs_channel_set_rest(job->document, channel, value);
}

// A factor multiplies its map. Left at 1 without one, some would make all of the surface metal, or glow.
void rgs_texturing_set_factors(const RgsTexturing *job, RgsSlot slot)
{
    static const struct {
        const char *names[4];
        bool ends_with_map;
    } factors[RGS_SLOT_COUNT] = {
        [RGS_SLOT_BASE_COLOR] = {{"base-color.r", "base-color.g", "base-color.b"}, false},
        [RGS_SLOT_METALLIC] = {{"metallic"}, true},
        [RGS_SLOT_ROUGHNESS] = {{"roughness"}, false},
        [RGS_SLOT_EMISSIVE] = {{"emissive.r", "emissive.g", "emissive.b"}, true},
        [RGS_SLOT_OPACITY] = {{"alpha"}, false},
        [RGS_SLOT_CLEARCOAT] = {{"clearcoat"}, true},
        [RGS_SLOT_TRANSMISSION] = {{"transmission"}, true},
    };
    const RgsSlotChange *change = &job->changes[slot];
    const bool ends = change->clears && factors[slot].ends_with_map &&
                      rgs_texturing_material(job)->maps[rgs_slot_map(slot)].texture;
    for (const char *const *name = factors[slot].names; *name && (change->path || ends); name++)
        set_factor(job, *name, change->path ? 1 : 0);
}

bool rgs_texturing_points_down(const RgsTexturing *job, const RgsPicture *picture)
{
    const RgsSlotChange *change = &job->changes[RGS_SLOT_NORMAL];
    g_autofree char *file = g_path_get_basename(change->path);
    const RgsNormals stated = change->reading.normals;
    const RgsNormals normals = stated ? stated : rgs_picture_measure_normals(picture);
    if (normals == RGS_NORMALS_DIRECTX)
        g_ptr_array_add(job->notes, g_strdup_printf("%s is a DirectX normal map%s, so its green was inverted",
                                                    file, stated ? "" : " by its slopes"));
    else if (!normals)
        g_ptr_array_add(
            job->warnings,
            g_strdup_printf("neither the name nor the slopes of %s tell OpenGL from DirectX; it is "
                            "taken as OpenGL, and --normals directx inverts its green",
                            file));
    return normals == RGS_NORMALS_DIRECTX;
}

void rgs_texturing_heed(const RgsTexturing *job, RgsSlot slot, const RgsPicture *picture, RgsPixelPlane plane)
{
    const RgsSlotChange *change = &job->changes[slot];
    g_autofree char *file = g_path_get_basename(change->path);
    const bool is_opaque = rgs_texturing_material(job)->alpha_mode == RGS_ALPHA_OPAQUE;
    if (change->reading.is_inverted)
        g_ptr_array_add(job->notes, g_strdup_printf("the gloss of %s was inverted into roughness", file));
    if (slot == RGS_SLOT_OPACITY && is_opaque) {
        const bool blends = rgs_picture_share(picture, plane, 16, 239) > LEAST_BLENDED_SHARE;
        set_factor(job, "alpha-mode", blends ? RGS_ALPHA_BLEND : RGS_ALPHA_MASK);
    }
    if (slot == RGS_SLOT_BASE_COLOR && rgs_picture_has_alpha(picture) && is_opaque &&
        !job->changes[RGS_SLOT_OPACITY].path)
        g_ptr_array_add(job->notes,
                        g_strdup_printf("%s has alpha, which shows once alpha-mode is mask or blend", file));
    if (slot == RGS_SLOT_METALLIC && rgs_picture_has_alpha(picture) && !job->changes[RGS_SLOT_ROUGHNESS].path)
        g_ptr_array_add(job->warnings,
                        g_strdup_printf("the alpha of %s is not used; if it is Unity's smoothness, end the "
                                        "file's name with _MetallicSmoothness",
                                        file));
    if (plane == RGS_PLANE_ALPHA && !rgs_picture_has_alpha(picture))
        g_ptr_array_add(job->warnings,
                        g_strdup_printf("%s has no alpha to give the smoothness, so it is 1", file));
}
