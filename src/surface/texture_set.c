#include "surface/texture_set.h"

#include "formats/disk.h"
#include "surface/check_private.h"

typedef struct File {
    const char *path;
    RgsTextureName meaning;
} File;

void rgs_texture_set_free(RgsTextureSet *set)
{
    for (int slot = 0; slot < RGS_SLOT_COUNT; slot++)
        g_free(set->paths[slot]);
    g_free(set->name);
    g_free(set);
}

static uint64_t rank_of(const File *file)
{
    return (uint64_t)!rgs_is_readable_image_name(file->path) << 32 | file->meaning.rank;
}

static GPtrArray *best_for(const GPtrArray *files, RgsSlot slot)
{
    GPtrArray *best = g_ptr_array_new();
    for (uint32_t i = 0; i < files->len; i++) {
        File *file = files->pdata[i];
        if (!file->meaning.readings[slot].is_given ||
            (best->len > 0 && rank_of(file) > rank_of(best->pdata[0])))
            continue;
        if (best->len > 0 && rank_of(file) < rank_of(best->pdata[0]))
            g_ptr_array_set_size(best, 0);
        g_ptr_array_add(best, file);
    }
    return best;
}

static bool gives(const GPtrArray *files, RgsSlot slot)
{
    g_autoptr(GPtrArray) best = best_for(files, slot);
    return best->len > 0;
}

// Beside roughness or metalness, a specular map is only a level for non-metals. Beside gloss alone it holds
// the colour of the metals, which are black in the diffuse map.
static bool take_specular(const GPtrArray *files)
{
    g_autoptr(GPtrArray) finishes = best_for(files, RGS_SLOT_ROUGHNESS);
    if (finishes->len == 0 ||
        !((File *)finishes->pdata[0])->meaning.readings[RGS_SLOT_ROUGHNESS].is_inverted ||
        gives(files, RGS_SLOT_METALLIC) || !gives(files, RGS_SLOT_BASE_COLOR))
        return false;
    for (uint32_t i = 0; i < files->len; i++) {
        RgsTextureName *meaning = &((File *)files->pdata[i])->meaning;
        meaning->readings[RGS_SLOT_METALLIC] = (RgsReading){meaning->is_specular, .plane = RGS_PLANE_COLOR};
    }
    return gives(files, RGS_SLOT_METALLIC);
}

// The nth set has the nth rival of each slot, or its last.
static void add_sets(GPtrArray *sets, const GPtrArray *files)
{
    const bool is_glossy = take_specular(files);
    GPtrArray *rivals[RGS_SLOT_COUNT];
    uint32_t count = 0;
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        rivals[slot] = best_for(files, slot);
        count = MAX(count, rivals[slot]->len);
    }
    for (uint32_t i = 0; i < count; i++) {
        RgsTextureSet *set = g_new0(RgsTextureSet, 1);
        const char *name = ((const File *)files->pdata[0])->meaning.set;
        set->name = g_strdup(name[0] ? name : "textures");
        set->is_glossy = is_glossy;
        for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
            if (rivals[slot]->len == 0)
                continue;
            const File *file = rivals[slot]->pdata[MIN(i, rivals[slot]->len - 1)];
            set->paths[slot] = g_strdup(file->path);
            set->readings[slot] = file->meaning.readings[slot];
            if (!set->path && rivals[slot]->len == count)
                set->path = set->paths[slot];
        }
        g_ptr_array_add(sets, set);
    }
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++)
        g_ptr_array_unref(rivals[slot]);
}

// UDIM tiles are other parts of a model, where sizes are the same part. After an underscore, 1024 is a size.
static char *group_of(const char *set, const char *name)
{
    static GRegex *tile;
    if (g_once_init_enter(&tile))
        g_once_init_leave(&tile, g_regex_new("(?:\\.|[_-](?!1024))(10\\d\\d)\\.\\w+$", 0, 0, NULL));
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *number = g_regex_match(tile, name, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    return g_strconcat(set, ".", number, NULL);
}

GPtrArray *rgs_texture_sets_gather(const GPtrArray *paths)
{
    g_autofree File *files = g_new(File, paths->len);
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (uint32_t i = 0; i < paths->len; i++) {
        g_autofree char *name = g_filename_display_basename(paths->pdata[i]);
        files[i] = (File){paths->pdata[i], rgs_texture_name_read(name)};
        g_autofree char *set = files[i].meaning.set ? group_of(files[i].meaning.set, name) : NULL;
        if (set && !g_hash_table_contains(by_name, set)) {
            g_ptr_array_add(groups, g_ptr_array_new());
            g_hash_table_insert(by_name, g_strdup(set), groups->pdata[groups->len - 1]);
        }
        if (set)
            g_ptr_array_add(g_hash_table_lookup(by_name, set), &files[i]);
    }
    GPtrArray *sets = g_ptr_array_new_with_free_func((GDestroyNotify)rgs_texture_set_free);
    for (uint32_t i = 0; i < groups->len; i++)
        add_sets(sets, groups->pdata[i]);
    for (uint32_t i = 0; i < paths->len; i++)
        rgs_texture_name_clear(&files[i].meaning);
    return sets;
}

static RgsId load_image(RgsDocument *document, const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    RgsImage *image = rgs_image_add(document, name);
    image->bytes = rgs_is_readable_image_name(path) ? rgs_disk_read(path, NULL) : g_bytes_new(NULL, 0);
    return image->object.id;
}

static void lay_images(const RgsTextureSet *set, RgsDocument *document, RgsLayer layers[RGS_SLOT_COUNT])
{
    for (RgsSlot slot = 0; slot < RGS_SLOT_COUNT; slot++) {
        if (!set->paths[slot])
            continue;
        RgsSlot first = 0;
        while (g_strcmp0(set->paths[first], set->paths[slot]) != 0)
            first++;
        layers[slot] =
            (RgsLayer){true, first < slot ? layers[first].image : load_image(document, set->paths[slot]),
                       set->readings[slot].plane, set->readings[slot].is_inverted, .use.scale = {1, 1}};
    }
    if (!layers[RGS_SLOT_OPACITY].is_present) {
        layers[RGS_SLOT_OPACITY] = layers[RGS_SLOT_BASE_COLOR];
        layers[RGS_SLOT_OPACITY].plane = RGS_PLANE_ALPHA;
    }
}

static void add_square(RgsDocument *document, const RgsTextureSet *set)
{
    static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0},
                       coordinates[] = {0, 0, 1, 0, 0, 1, 1, 1};
    RgsMaterial *material = rgs_material_add(document, set->name);
    material->metallic = set->paths[RGS_SLOT_METALLIC] ? 1 : 0;
    material->alpha_mode = RGS_ALPHA_BLEND;
    RgsPrimitive *square = rgs_mesh_add_primitive(rgs_mesh_add(document, set->name));
    square->mode = RGS_MODE_TRIANGLE_STRIP;
    square->material = material->object.id;
    rgs_primitive_add_attribute(square, "POSITION", 0,
                                rgs_accessor_create(document, RGS_FLOAT, 3, 4, corners));
    rgs_primitive_add_attribute(square, "TEXCOORD_0", 0,
                                rgs_accessor_create(document, RGS_FLOAT, 2, 4, coordinates));
}

RgsFindings *rgs_texture_set_check(const RgsTextureSet *set, RgsDocument *document, RgsCheckOptions options)
{
    rgs_document_begin(document);
    add_square(document, set);
    g_autoptr(GArray) placements = rgs_placements_new(document);
    g_autoptr(GArray) coats = rgs_coats_new(document, placements);
    RgsCoat *coat = &g_array_index(coats, RgsCoat, 0);
    coat->is_loose = true;
    coat->gloss = (RgsGlossiness){set->is_glossy, .specular = {1, 1, 1}, .glossiness = 1};
    lay_images(set, document, coat->layers);
    rgs_document_commit(document, "Load", NULL);
    return rgs_check_coats(document, placements, coats, options);
}
