// The files beside a model. None is ever overwritten with other bytes, since another model may use it, and
// none is written outside the output's folder.
#include "formats/gltf/writer.h"

#include "document/error.h"
#include "document/material.h"
#include "formats/disk.h"
#include "formats/disk_stream.h"
#include "formats/media_type.h"
#include "formats/uri.h"

#include <glib/gstdio.h>
#include <string.h>

enum {
    HASH_LENGTH = 12,
    LONGEST_STEM = 200
};

typedef struct Destination {
    const char *model; // The resolved path of the model itself.
    const char *folder;
    GPtrArray *created;
    // If the model is a link into another folder: that end of it, from where it must open too.
    const struct Destination *linked;
} Destination;

static char *short_hash(GBytes *bytes)
{
    char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    hash[HASH_LENGTH] = '\0';
    return hash;
}

static bool holds(const char *path, GBytes *bytes)
{
    g_autoptr(GBytes) present = rgs_disk_read(path, NULL);
    return present && g_bytes_equal(present, bytes);
}

static bool is_taken(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

static void make_folder(const Destination *destination, const char *folder)
{
    if (is_taken(folder) || !rgs_disk_below(folder, destination->folder))
        return;
    g_autofree char *above = g_path_get_dirname(folder);
    make_folder(destination, above);
    if (g_mkdir(folder, 0777) == 0)
        g_ptr_array_add(destination->created, g_strdup(folder));
}

static bool provide_at(const Destination *destination, const char *path, GBytes *bytes, GError **error)
{
    if (is_taken(path))
        return holds(path, bytes);
    g_autofree char *real = rgs_disk_resolve(path);
    const char *below = rgs_disk_below(real, destination->folder);
    // A hidden name would let a shared model plant a settings file.
    if (!below || below[0] == '.' || strstr(below, G_DIR_SEPARATOR_S ".") ||
        g_str_equal(real, destination->model))
        return false;
    g_autofree char *folder = g_path_get_dirname(real);
    make_folder(destination, folder);
    if (!rgs_disk_write(real, bytes, error))
        return false;
    g_ptr_array_add(destination->created, g_steal_pointer(&real));
    return true;
}

// Whether `uri` now leads to the bytes. False with no error means that it cannot be used.
static bool provide(const Destination *destination, const char *uri, GBytes *bytes, GError **error)
{
    g_autofree char *path = rgs_uri_to_path(uri, destination->folder);
    return provide_at(destination, path, bytes, error) &&
           (!destination->linked || provide(destination->linked, uri, bytes, error));
}

// The URI of a file called `name` in the output's folder, with the bytes; NULL if that cannot be.
static char *provide_named(const Destination *destination, const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *uri = rgs_uri_from_name(name);
    return provide(destination, uri, bytes, error) ? g_steal_pointer(&uri) : NULL;
}

static char *provide_hashed(const Destination *destination, const char *like, const char *extension,
                            GBytes *bytes, GError **error)
{
    g_autofree char *stem = rgs_disk_stem(like);
    g_autofree char *hash = short_hash(bytes);
    const char *visible = strlen(stem) > LONGEST_STEM ? "data" : stem + strspn(stem, ".");
    g_autofree char *name = g_strconcat(visible, "-", hash, extension, NULL);
    char *uri = provide_named(destination, name, bytes, error);
    if (!uri && !*error)
        g_set_error(error, RGS_ERROR, RGS_ERROR_FILE,
                    "%s: its side file %s is there already, with other content", destination->model, name);
    return uri;
}

// For an unchanged side file: its own URI if that serves, else its name, else its name with a hash.
static char *provide_kept(const RgsGltfWriter *writer, const Destination *destination, const char *uri,
                          GBytes *bytes, GError **error)
{
    g_autofree char *path = rgs_uri_to_path(uri, destination->folder);
    const bool is_inside = rgs_disk_below(path, destination->folder) != NULL;
    const bool stays_put = g_strcmp0(destination->folder, writer->origin->folder) == 0;
    if ((is_inside || stays_put) && provide(destination, uri, bytes, error))
        return g_strdup(uri);
    g_autofree char *name = g_path_get_basename(path);
    char *plain = is_inside || *error ? NULL : provide_named(destination, name, bytes, error);
    if (plain || *error)
        return plain;
    const char *dot = strrchr(name, '.');
    return provide_hashed(destination, name, dot && dot != name ? dot : "", bytes, error);
}

static void put_uri(RgsGltfWriter *writer, const char *array, size_t index, const char *uri)
{
    const json_t *json = json_array_get(json_object_get(writer->root, array), index);
    if (g_strcmp0(json_string_value(json_object_get(json, "uri")), uri) != 0)
        rgs_json_put(rgs_json_own_element(rgs_json_own_array(writer->root, array), index), "uri",
                     json_string(uri));
}

static char *buffer_uri(const RgsGltfWriter *writer, const Destination *destination, size_t index,
                        GError **error)
{
    const json_t *json = json_array_get(json_object_get(writer->root, "buffers"), index);
    const char *uri = json_string_value(json_object_get(json, "uri"));
    GBytes *bytes = writer->buffers->pdata[index];
    if (!bytes || (index == 0 && rgs_gltf_has_binary_chunk(writer)))
        return NULL;
    const bool is_unchanged = bytes == rgs_gltf_origin_resource(writer->origin, json);
    if (rgs_uri_kind(uri) == RGS_URI_DATA ||
        (writer->is_glb && (writer->packs_all || !writer->origin->glb.json || !is_unchanged)))
        return is_unchanged && rgs_uri_kind(uri) == RGS_URI_DATA ? g_strdup(uri) : rgs_uri_encode_data(bytes);
    if (is_unchanged)
        return provide_kept(writer, destination, uri, bytes, error);
    g_autoptr(GBytes) content = g_bytes_new_from_bytes(bytes, 0, rgs_json_count(json, "byteLength"));
    return provide_hashed(destination, destination->model, ".bin", content, error);
}

// A new image is called by its name, as far as every system allows that, or else gets a hash too.
static char *provide_image(const Destination *destination, const RgsImage *image, GError **error)
{
    const char *type = rgs_media_type(image->bytes);
    const char *format = type ? type + strlen("image/") : "data";
    g_autofree char *extension = g_strconcat(".", g_str_equal(format, "jpeg") ? "jpg" : format, NULL);
    const char *stem = image->object.name && image->object.name[0] ? image->object.name : "image";
    g_autofree char *name = g_strconcat(stem, rgs_disk_has_extension(stem, extension) ? "" : extension, NULL);
    for (char *letter = name; *letter; letter++)
        *letter = g_ascii_iscntrl(*letter) || strchr("/\\:*?\"<>|", *letter) ? '_' : *letter;
    char *plain = strlen(name) > LONGEST_STEM ? NULL : provide_named(destination, name, image->bytes, error);
    return plain || *error ? plain : provide_hashed(destination, name, extension, image->bytes, error);
}

static void place_image(RgsGltfWriter *writer, const Destination *destination, size_t index, GError **error)
{
    json_t *image = json_array_get(json_object_get(writer->root, "images"), index);
    const char *uri = json_string_value(json_object_get(image, "uri"));
    GBytes *bytes = rgs_gltf_origin_resource(writer->origin, image);
    g_autofree char *provided = NULL;
    const uint32_t slot = (uint32_t)rgs_json_count(image, RGS_GLTF_UNPLACED_IMAGE);
    const RgsImage *fresh =
        json_object_get(image, RGS_GLTF_UNPLACED_IMAGE) ? rgs_image_at(writer->document, slot) : NULL;
    if (fresh && fresh->bytes && fresh != rgs_gltf_origin_object(writer->origin, fresh->object.id)) {
        json_object_del(image, RGS_GLTF_UNPLACED_IMAGE);
        provided = rgs_uri_kind(uri) == RGS_URI_FILE
                       ? provide_kept(writer, destination, uri, fresh->bytes, error)
                       : provide_image(destination, fresh, error);
    } else if (bytes && rgs_uri_kind(uri) == RGS_URI_FILE) {
        provided = provide_kept(writer, destination, uri, bytes, error);
    }
    if (provided)
        put_uri(writer, "images", index, provided);
}

bool rgs_gltf_write_side_files(RgsGltfWriter *writer, const char *path, GPtrArray *created, GError **error)
{
    g_autofree char *folder = rgs_disk_folder(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *model = g_build_filename(folder, name, NULL);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return rgs_fail(error, RGS_ERROR_FILE, "%s: cannot be written: its folder does not exist", path);
    g_autofree char *target = rgs_disk_stream_target(path);
    g_autofree char *target_folder = g_path_get_dirname(target);
    const Destination linked = {target, target_folder, created, NULL};
    const Destination destination = {model, folder, created,
                                     g_str_equal(folder, target_folder) ? NULL : &linked};
    GError *fault = NULL;
    for (size_t i = 0; i < writer->buffers->len && !fault; i++) {
        g_autofree char *uri = buffer_uri(writer, &destination, i, &fault);
        put_uri(writer, "buffers", i, uri);
    }
    for (size_t i = 0; i < json_array_size(json_object_get(writer->root, "images")) && !fault; i++)
        place_image(writer, &destination, i, &fault);
    if (fault)
        g_propagate_prefixed_error(error, fault, "%s: ", path);
    return !fault;
}

// The "-HASH.bin" that ends the name of a buffer of ours, or NULL.
static const char *hashed_end(const char *name)
{
    const char *dash = strrchr(name, '-');
    const bool is_hashed = dash && strspn(dash + 1, "0123456789abcdef") == HASH_LENGTH &&
                           g_str_equal(dash + 1 + HASH_LENGTH, ".bin");
    return is_hashed ? dash : NULL;
}

static void find_own_buffers_in(const char *folder, GBytes *model, GPtrArray *paths)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!hashed_end(name) || !strstr(g_bytes_get_data(model, NULL), hashed_end(name)))
            continue;
        g_autofree char *buffer = g_build_filename(folder, name, NULL);
        g_autoptr(GBytes) bytes = rgs_disk_read(buffer, NULL);
        g_autofree char *hash = bytes ? short_hash(bytes) : NULL;
        if (hash && g_str_has_prefix(hashed_end(name) + 1, hash))
            g_ptr_array_add(paths, g_steal_pointer(&buffer));
    }
}

GPtrArray *rgs_gltf_find_own_buffers(const char *path)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GBytes) model = rgs_disk_read(path, NULL);
    g_autofree char *folder = rgs_disk_folder(path);
    g_autofree char *target = rgs_disk_stream_target(path);
    g_autofree char *target_folder = g_path_get_dirname(target);
    if (model)
        find_own_buffers_in(folder, model, paths);
    if (model && !g_str_equal(folder, target_folder))
        find_own_buffers_in(target_folder, model, paths);
    return paths;
}

// A model that cannot be read might name it.
static bool is_named(const char *buffer)
{
    g_autofree char *folder = g_path_get_dirname(buffer);
    g_autofree char *own_name = g_path_get_basename(buffer);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!rgs_disk_has_extension(name, ".gltf"))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GBytes) model = rgs_disk_read(path, NULL);
        if (!model || strstr(g_bytes_get_data(model, NULL), hashed_end(own_name)))
            return true;
    }
    return !listing;
}

void rgs_gltf_remove_unnamed_buffers(const GPtrArray *paths)
{
    for (uint32_t i = 0; i < paths->len; i++) {
        if (!is_named(paths->pdata[i]))
            g_remove(paths->pdata[i]);
    }
}
