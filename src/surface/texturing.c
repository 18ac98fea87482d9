#include "surface/texturing.h"

#include "document/error.h"
#include "formats/disk.h"
#include "surface/assignment.h"
#include "surface/packing.h"
#include "surface/texturing_private.h"

RgsSlotChange rgs_slot_change_for(RgsSlot slot, const char *path)
{
    g_auto(RgsTextureName) name = rgs_texture_name_read(path);
    const RgsReading plain = {true, .plane = slot == RGS_SLOT_OPACITY ? RGS_PLANE_RED : rgs_slot_plane(slot)};
    return (RgsSlotChange){path, .reading = name.readings[slot].is_given ? name.readings[slot] : plain};
}

static bool is_touched(const RgsTexturing *job, RgsSlot slot)
{
    return job->changes[slot].path || job->changes[slot].clears;
}

static const RgsPicture *load(const RgsTexturing *job, const char *path, GError **error)
{
    RgsPicture *picture = g_hash_table_lookup(job->pictures, path);
    g_autoptr(GBytes) bytes = picture ? NULL : rgs_disk_read(path, error);
    if (bytes && (picture = rgs_picture_new(bytes, path, error))) {
        picture->path = path;
        g_hash_table_insert(job->pictures, (char *)path, picture);
    }
    return picture;
}

static void take_whole(const RgsPicture *picture, RgsPlaneSource *sources)
{
    for (RgsPixelPlane plane = 0; plane <= RGS_PLANE_ALPHA; plane++)
        sources[plane] = (RgsPlaneSource){picture, plane, false};
}

static bool is_white(RgsPlaneSource source)
{
    return !source.picture || rgs_picture_share(source.picture, source.plane, UINT8_MAX, UINT8_MAX) == 1;
}

// A cut-out outlasts a new colour that brings none.
static void take_color(const RgsPicture *picture, RgsPlaneSource *sources)
{
    const RgsPlaneSource alpha = sources[RGS_PLANE_ALPHA];
    take_whole(picture, sources);
    if (picture && !is_white(alpha) && !rgs_picture_has_alpha(picture))
        sources[RGS_PLANE_ALPHA] = alpha;
}

static bool take_slot(const RgsTexturing *job, RgsSlot slot, RgsPlaneSource *sources, GError **error)
{
    const RgsSlotChange *change = &job->changes[slot];
    const RgsPicture *picture = change->path ? load(job, change->path, error) : NULL;
    if (change->path && !picture)
        return false;
    // A cut-out often comes as a picture's own alpha.
    const bool is_in_alpha = picture && slot == RGS_SLOT_OPACITY && rgs_picture_has_alpha(picture);
    const RgsPixelPlane plane = is_in_alpha ? RGS_PLANE_ALPHA : change->reading.plane;
    if (picture)
        rgs_texturing_heed(job, slot, picture, plane);
    if (rgs_slot_plane(slot) == RGS_PLANE_COLOR)
        take_color(picture, sources);
    else if (picture || !is_white(sources[rgs_slot_plane(slot)]))
        sources[rgs_slot_plane(slot)] = (RgsPlaneSource){picture, plane, change->reading.is_inverted};
    if (picture && slot == RGS_SLOT_NORMAL)
        sources[RGS_PLANE_GREEN].is_inverted = rgs_texturing_points_down(job, picture);
    return true;
}

// New occlusion goes into the red of a metallic-roughness map that is being made anyway.
static RgsMap map_of(const RgsTexturing *job, RgsSlot slot)
{
    const bool packs = slot == RGS_SLOT_OCCLUSION && job->changes[slot].path &&
                       (job->changes[RGS_SLOT_METALLIC].path || job->changes[RGS_SLOT_ROUGHNESS].path);
    return packs ? RGS_MAP_METALLIC_ROUGHNESS : rgs_slot_map(slot);
}

// A slot that is not changed, and whose values must pass from the map's old image into its new one.
static RgsSlot kept_slot(const RgsTexturing *job, RgsMap map)
{
    const RgsSlot shared[] = {RGS_SLOT_METALLIC, RGS_SLOT_ROUGHNESS, RGS_SLOT_BASE_COLOR};
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++) {
        if (rgs_slot_map(shared[i]) == map && !is_touched(job, shared[i]) &&
            rgs_texturing_material(job)->maps[map].texture)
            return shared[i];
    }
    const RgsMaterial *material = rgs_texturing_material(job);
    const bool keeps_opacity = map == RGS_MAP_BASE_COLOR && material->maps[map].texture &&
                               material->alpha_mode != RGS_ALPHA_OPAQUE &&
                               job->changes[RGS_SLOT_BASE_COLOR].path && !is_touched(job, RGS_SLOT_OPACITY);
    return keeps_opacity ? RGS_SLOT_OPACITY : RGS_SLOT_COUNT;
}

static RgsPicture *load_kept(const RgsTexturing *job, RgsSlot slot, GError **error)
{
    const RgsImage *image = rgs_slot_image(job->document, job->material, slot);
    g_autofree char *name = g_strdup_printf("the %s map cannot be kept", rgs_slot_names[slot]);
    if (image && image->bytes)
        return rgs_picture_new(image->bytes, name, error);
    g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE, "%s: its image is missing", name);
    return NULL;
}

// Planes that no slot reads follow the others, so that a file can stand as it is.
static void fill_unread(const RgsTexturing *job, RgsMap map, RgsPlaneSource *sources)
{
    bool is_read[RGS_PLANE_COLOR + 1] = {false};
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++)
        is_read[rgs_slot_plane(slot)] |= map_of(job, slot) == map;
    const RgsPicture *only = NULL;
    for (int plane = RGS_PLANE_ALPHA; plane >= 0; plane--)
        only = sources[plane].picture ? sources[plane].picture : only;
    for (RgsPixelPlane plane = 0; plane <= RGS_PLANE_ALPHA; plane++) {
        const RgsPlaneSource source = sources[plane];
        if ((is_read[plane] || is_read[RGS_PLANE_COLOR]) &&
            (source.picture != only || source.plane != plane || source.is_inverted))
            return;
    }
    for (RgsPixelPlane plane = 0; only && plane <= RGS_PLANE_ALPHA; plane++)
        sources[plane] = sources[plane].picture ? sources[plane] : (RgsPlaneSource){only, plane, false};
}

// The file's own name, if it is taken as it is.
static char *name_for(const RgsTexturing *job, RgsMap map, GBytes *bytes)
{
    static const char *const endings[RGS_MAP_COUNT] = {
        "BaseColor", "MetallicRoughness", "NormalGL", "Occlusion", "Emissive", "Clearcoat", "Transmission"};
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        const char *path = job->changes[slot].path;
        const RgsPicture *picture = path ? g_hash_table_lookup(job->pictures, path) : NULL;
        if (picture && g_bytes_equal(picture->bytes, bytes))
            return rgs_disk_stem(path);
    }
    const char *material = rgs_texturing_material(job)->object.name;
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

static bool put_map(const RgsTexturing *job, RgsMap map, const RgsPlaneSource *sources, GError **error)
{
    g_autoptr(GBytes) bytes = rgs_packing_compose(sources, error);
    if (!bytes)
        return false;
    const RgsMaterial *old = rgs_texturing_material(job);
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

static bool change_map(const RgsTexturing *job, RgsMap map, GError **error)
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
    const RgsTexturing job = {document, material, changes, notes, warnings, pictures};
    bool is_changed[RGS_MAP_COUNT] = {false};
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        rgs_texturing_set_factors(&job, slot);
        is_changed[map_of(&job, slot)] |= is_touched(&job, slot);
    }
    for (RgsMap map = 0; map < RGS_MAP_COUNT; map++) {
        if (is_changed[map] && !change_map(&job, map, error))
            return false;
        g_hash_table_remove_all(pictures);
    }
    return rgs_material_check_coordinates(document, material, error);
}
