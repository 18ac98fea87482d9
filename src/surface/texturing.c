#include "surface/texturing.h"

#include "document/channel.h"
#include "document/error.h"
#include "document/names.h"
#include "formats/disk.h"
#include "surface/assignment.h"
#include "surface/picture.h"

// Of the pixels of an opacity map. With fewer that are partly clear, it is a cut-out.
#define LEAST_BLENDED_SHARE 0.1

typedef struct Job {
    RgsDocument *document;
    RgsId material;
    const RgsSlotChange *changes;
    GPtrArray *notes;
    GPtrArray *warnings;
    GHashTable *pictures; // By path, for the map in hand.
} Job;

RgsSlotChange rgs_slot_change_for(RgsSlot slot, const char *path)
{
    g_auto(RgsTextureName) name = rgs_texture_name_read(path);
    const RgsReading plain = {true, .plane = slot == RGS_SLOT_OPACITY ? RGS_PLANE_RED : rgs_slot_plane(slot)};
    return (RgsSlotChange){path, .reading = name.readings[slot].is_given ? name.readings[slot] : plain};
}

static const RgsMaterial *material_of(const Job *job)
{
    return rgs_material_get(job->document, job->material);
}

static bool is_touched(const Job *job, RgsSlot slot)
{
    return job->changes[slot].path || job->changes[slot].clears;
}

static const RgsPicture *load(const Job *job, const char *path, GError **error)
{
    RgsPicture *picture = g_hash_table_lookup(job->pictures, path);
    g_autoptr(GBytes) bytes = picture ? NULL : rgs_disk_read(path, error);
    if (bytes && (picture = rgs_picture_new(bytes, path, error)))
        g_hash_table_insert(job->pictures, (char *)path, picture);
    return picture;
}

static void set_factor(const Job *job, const char *name, float value)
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
static void set_factors(const Job *job, RgsSlot slot)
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
    const bool ends =
        change->clears && factors[slot].ends_with_map && material_of(job)->maps[rgs_slot_map(slot)].texture;
    for (const char *const *name = factors[slot].names; *name && (change->path || ends); name++)
        set_factor(job, *name, change->path ? 1 : 0);
}

static bool points_down(const Job *job, const RgsPicture *picture)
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

static bool has_alpha(const RgsPicture *picture)
{
    return rgs_picture_share(picture, RGS_PLANE_ALPHA, UINT8_MAX, UINT8_MAX) < 1;
}

// What else an image asks for, or may have been meant to say.
static void heed(const Job *job, RgsSlot slot, const RgsPicture *picture, RgsPlane plane)
{
    const RgsSlotChange *change = &job->changes[slot];
    g_autofree char *file = g_path_get_basename(change->path);
    const bool is_opaque = material_of(job)->alpha_mode == RGS_ALPHA_OPAQUE;
    if (change->reading.is_inverted)
        g_ptr_array_add(job->notes, g_strdup_printf("the gloss of %s was inverted into roughness", file));
    if (slot == RGS_SLOT_OPACITY && is_opaque) {
        const bool blends = rgs_picture_share(picture, plane, 16, 239) > LEAST_BLENDED_SHARE;
        set_factor(job, "alpha-mode", blends ? RGS_ALPHA_BLEND : RGS_ALPHA_MASK);
    }
    if (slot == RGS_SLOT_BASE_COLOR && has_alpha(picture) && is_opaque &&
        !job->changes[RGS_SLOT_OPACITY].path)
        g_ptr_array_add(job->notes,
                        g_strdup_printf("%s has alpha, which shows once alpha-mode is mask or blend", file));
    if (slot == RGS_SLOT_METALLIC && has_alpha(picture) && !job->changes[RGS_SLOT_ROUGHNESS].path)
        g_ptr_array_add(job->warnings,
                        g_strdup_printf("the alpha of %s is not used; if it is Unity's smoothness, end the "
                                        "file's name with _MetallicSmoothness",
                                        file));
    if (plane == RGS_PLANE_ALPHA && !has_alpha(picture))
        g_ptr_array_add(job->warnings,
                        g_strdup_printf("%s has no alpha to give the smoothness, so it is 1", file));
}

static void take_whole(const RgsPicture *picture, RgsPlaneSource *sources)
{
    for (RgsPlane plane = 0; plane <= RGS_PLANE_ALPHA; plane++)
        sources[plane] = (RgsPlaneSource){picture, plane, false};
}

static bool take_slot(const Job *job, RgsSlot slot, RgsPlaneSource *sources, GError **error)
{
    const RgsSlotChange *change = &job->changes[slot];
    const RgsPicture *picture = change->path ? load(job, change->path, error) : NULL;
    if (change->path && !picture)
        return false;
    // A cut-out often comes as a picture's own alpha.
    const bool is_in_alpha = picture && slot == RGS_SLOT_OPACITY && has_alpha(picture);
    const RgsPlane plane = is_in_alpha ? RGS_PLANE_ALPHA : change->reading.plane;
    if (picture)
        heed(job, slot, picture, plane);
    if (rgs_slot_plane(slot) == RGS_PLANE_COLOR)
        take_whole(picture, sources);
    else
        sources[rgs_slot_plane(slot)] = (RgsPlaneSource){picture, plane, change->reading.is_inverted};
    if (picture && slot == RGS_SLOT_NORMAL)
        sources[RGS_PLANE_GREEN].is_inverted = points_down(job, picture);
    return true;
}

// New occlusion goes into the red of a metallic-roughness map that is being made anyway.
static RgsMap map_of(const Job *job, RgsSlot slot)
{
    const bool packs = slot == RGS_SLOT_OCCLUSION && job->changes[slot].path &&
                       (job->changes[RGS_SLOT_METALLIC].path || job->changes[RGS_SLOT_ROUGHNESS].path);
    return packs ? RGS_MAP_METALLIC_ROUGHNESS : rgs_slot_map(slot);
}

// A slot that is not changed, and whose values must pass from the map's old image into its new one.
static RgsSlot kept_slot(const Job *job, RgsMap map)
{
    const RgsSlot shared[] = {RGS_SLOT_METALLIC, RGS_SLOT_ROUGHNESS, RGS_SLOT_BASE_COLOR};
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++) {
        if (rgs_slot_map(shared[i]) == map && !is_touched(job, shared[i]) &&
            material_of(job)->maps[map].texture)
            return shared[i];
    }
    return RGS_SLOT_COUNT;
}

static RgsPicture *load_kept(const Job *job, RgsSlot slot, GError **error)
{
    const RgsImage *image = rgs_slot_image(job->document, job->material, slot);
    g_autofree char *name = g_strdup_printf("the %s map cannot be kept", rgs_slot_names[slot]);
    if (image && image->bytes)
        return rgs_picture_new(image->bytes, name, error);
    g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE, "%s: its image is missing", name);
    return NULL;
}

// Planes that no slot reads follow the others, so that a file can stand as it is.
static void fill_unread(const Job *job, RgsMap map, RgsPlaneSource *sources)
{
    bool is_read[RGS_PLANE_COLOR + 1] = {false};
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++)
        is_read[rgs_slot_plane(slot)] |= map_of(job, slot) == map;
    const RgsPicture *only = NULL;
    for (int plane = RGS_PLANE_ALPHA; plane >= 0; plane--)
        only = sources[plane].picture ? sources[plane].picture : only;
    for (RgsPlane plane = 0; plane <= RGS_PLANE_ALPHA; plane++) {
        const RgsPlaneSource source = sources[plane];
        if ((is_read[plane] || is_read[RGS_PLANE_COLOR]) &&
            (source.picture != only || source.plane != plane || source.is_inverted))
            return;
    }
    for (RgsPlane plane = 0; only && plane <= RGS_PLANE_ALPHA; plane++)
        sources[plane] = sources[plane].picture ? sources[plane] : (RgsPlaneSource){only, plane, false};
}

// The file's own name, if it is taken as it is.
static char *name_for(const Job *job, RgsMap map, GBytes *bytes)
{
    static const char *const endings[RGS_MAP_COUNT] = {
        "BaseColor", "MetallicRoughness", "NormalGL", "Occlusion", "Emissive", "Clearcoat", "Transmission"};
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        const char *path = job->changes[slot].path;
        const RgsPicture *picture = path ? g_hash_table_lookup(job->pictures, path) : NULL;
        if (picture && picture->bytes == bytes)
            return rgs_disk_stem(path);
    }
    const char *material = material_of(job)->object.name;
    return g_strconcat(
        material ? material : "Material", "_",
        map == RGS_MAP_METALLIC_ROUGHNESS && map_of(job, RGS_SLOT_OCCLUSION) == map ? "ORM" : endings[map],
        NULL);
}

static bool is_blank(const RgsPlaneSource *sources, const RgsPicture *kept, RgsSlot staying)
{
    for (int plane = 0; plane < 4; plane++) {
        if (sources[plane].picture && sources[plane].picture != kept)
            return false;
    }
    return !kept || (rgs_slot_plane(staying) != RGS_PLANE_COLOR &&
                     rgs_picture_share(kept, rgs_slot_plane(staying), UINT8_MAX, UINT8_MAX) == 1);
}

static bool put_map(const Job *job, RgsMap map, const RgsPlaneSource *sources, GError **error)
{
    g_autoptr(GBytes) bytes = rgs_picture_compose(sources, error);
    if (!bytes)
        return false;
    const RgsMaterial *old = material_of(job);
    const bool carries_occlusion = !is_touched(job, RGS_SLOT_OCCLUSION) && sources[RGS_PLANE_RED].picture &&
                                   map == RGS_MAP_METALLIC_ROUGHNESS &&
                                   kept_slot(job, map) < RGS_SLOT_COUNT &&
                                   old->maps[RGS_MAP_OCCLUSION].texture == old->maps[map].texture;
    g_autofree char *name = name_for(job, map, bytes);
    rgs_map_put(job->document, job->material, map, bytes, name);
    if (carries_occlusion || map_of(job, RGS_SLOT_OCCLUSION) == map)
        rgs_map_put(job->document, job->material, RGS_MAP_OCCLUSION, bytes, name);
    return true;
}

static bool change_map(const Job *job, RgsMap map, GError **error)
{
    const RgsSlot staying = kept_slot(job, map);
    g_autoptr(RgsPicture) kept = staying < RGS_SLOT_COUNT ? load_kept(job, staying, error) : NULL;
    if (staying < RGS_SLOT_COUNT && !kept)
        return false;
    RgsPlaneSource sources[4];
    take_whole(kept, sources);
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        if (map_of(job, slot) == map && is_touched(job, slot) && !take_slot(job, slot, sources, error))
            return false;
    }
    if (is_blank(sources, kept, staying)) {
        rgs_map_put(job->document, job->material, map, NULL, NULL);
        return true;
    }
    fill_unread(job, map, sources);
    return put_map(job, map, sources, error);
}

bool rgs_texturing_apply(RgsDocument *document, RgsId material, const RgsSlotChange changes[RGS_SLOT_COUNT],
                         GPtrArray *notes, GPtrArray *warnings, GError **error)
{
    g_autoptr(GHashTable) pictures =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)rgs_picture_free);
    const Job job = {document, material, changes, notes, warnings, pictures};
    bool is_changed[RGS_MAP_COUNT] = {false};
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        set_factors(&job, slot);
        is_changed[map_of(&job, slot)] |= is_touched(&job, slot);
    }
    for (RgsMap map = 0; map < RGS_MAP_COUNT; map++) {
        if (is_changed[map] && !change_map(&job, map, error))
            return false;
        g_hash_table_remove_all(pictures);
    }
    return rgs_material_check_coordinates(document, material, error);
}
