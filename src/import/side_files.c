#include "import/side_files.h"

#include "formats/disk.h"
#include "formats/image.h"
#include "formats/media_type.h"
#include "import/tga.h"

#include <assimp/scene.h>
#include <string.h>

static char *with_slashes(const char *name)
{
    return g_strstrip(g_strdelimit(g_strdelimit(g_strdup(name), "\\", '/'), "\"", ' '));
}

char *rgs_side_file_base(const char *name)
{
    g_autofree char *path = with_slashes(name);
    return g_utf8_make_valid(strrchr(path, '/') ? strrchr(path, '/') + 1 : path, -1);
}

static void add_place(GStrvBuilder *places, const char *folder, const char *name)
{
    g_autofree char *path = g_canonicalize_filename(name, folder);
    g_strv_builder_add(places, path);
}

// Windows and macOS do not mind the case of a name, so models made there often have it wrong.
static void add_in_any_case(GStrvBuilder *places, const char *folder, const char *name)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    add_place(places, folder, name);
    for (const char *entry; listing && (entry = g_dir_read_name(listing));) {
        if (g_ascii_strcasecmp(entry, name) == 0)
            add_place(places, folder, entry);
    }
}

GStrv rgs_side_file_places(const RgsImport *import, const char *name)
{
    g_autoptr(GStrvBuilder) places = g_strv_builder_new();
    g_autofree char *folder = rgs_disk_folder(import->path);
    g_autofree char *path = with_slashes(name);
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *stem = rgs_disk_stem(import->path);
    g_autofree char *extracted = g_strconcat(stem, ".fbm", NULL);
    // Two slashes lead onto a network.
    if (import->material_folder && !g_str_has_prefix(path, "//"))
        add_place(places, import->material_folder, path);
    if (!g_str_has_prefix(path, "//"))
        add_place(places, folder, path);
    const char *const near[] = {".", extracted, "textures", "Textures", "../textures", "../Textures"};
    for (size_t i = 0; i < G_N_ELEMENTS(near); i++) {
        g_autofree char *below = g_canonicalize_filename(near[i], folder);
        add_in_any_case(places, below, base);
    }
    return g_strv_builder_end(places);
}

// NULL unless it is an image that we can read, which is what keeps other files out of the output.
static GBytes *as_gltf_image(GBytes *bytes, const char *name)
{
    const char *type = rgs_media_type(bytes);
    if (!g_strcmp0(type, "image/png") || !g_strcmp0(type, "image/jpeg"))
        return g_bytes_ref(bytes);
    RgsPixels pixels = {0};
    const bool is_decoded = rgs_disk_has_extension(name, ".tga") ? rgs_tga_decode(bytes, &pixels)
                                                                 : rgs_image_decode(bytes, &pixels, NULL);
    GBytes *png = is_decoded ? rgs_image_encode_png(&pixels, NULL) : NULL;
    g_free(pixels.rgba);
    return png;
}

static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name)
{
    g_autofree char *base = rgs_side_file_base(name);
    const struct aiTexture *alike = NULL;
    for (uint32_t i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        g_autofree char *own_base = rgs_side_file_base(texture->mFilename.data);
        // With a height it would be bare pixels, which none of our formats embeds.
        if (texture->mHeight != 0 || !texture->pcData)
            continue;
        if (g_str_equal(texture->mFilename.data, name) ||
            (name[0] == '*' && g_ascii_strtoull(name + 1, NULL, 10) == i))
            return texture;
        alike = !alike && g_str_equal(base, own_base) ? texture : alike;
    }
    return alike;
}

static GBytes *find_bytes(const RgsImport *import, const char *name)
{
    const struct aiTexture *embedded = find_embedded(import->scene, name);
    if (embedded)
        return g_bytes_new_static(embedded->pcData, embedded->mWidth);
    g_auto(GStrv) places = rgs_side_file_places(import, name);
    GBytes *bytes = NULL;
    for (size_t i = 0; places[i] && !bytes; i++)
        bytes = rgs_disk_read(places[i], NULL);
    return bytes;
}

GBytes *rgs_side_file_image(RgsImport *import, const char *name)
{
    void *known = NULL;
    if (g_hash_table_lookup_extended(import->images, name, NULL, &known))
        return known;
    g_autoptr(GBytes) bytes = find_bytes(import, name);
    GBytes *image = bytes ? as_gltf_image(bytes, name) : NULL;
    if (!bytes)
        rgs_import_warn(
            import, "the texture '%s' was not found; put it beside the model, or embed it on export", name);
    else if (!image)
        rgs_import_warn(import, "the texture '%s' is left out: it is no PNG, JPEG, WebP or TGA image", name);
    g_hash_table_insert(import->images, g_strdup(name), image);
    return image;
}
