// Runs Assimp. It opens nothing itself: it is handed the model and, for an OBJ, what material files it may
// see.
#include "import/import.h"

#include "document/error.h"
#include "formats/disk.h"
#include "import/obj_text.h"
#include "import/side_files.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <string.h>

typedef struct Stream {
    struct aiFile file;
    const char *data;
    size_t size;
    size_t at;
} Stream;

typedef struct Shelf {
    struct aiFileIO io;
    RgsImport *import;
    const char *model;
    char *missed;       // The first other file that was asked for in vain.
    GString *materials; // The text of all that were read, or NULL.
    bool is_barred;     // It is there, but outside the model's folder.
} Shelf;

static size_t read_stream(struct aiFile *file, char *to, size_t size, size_t count)
{
    Stream *stream = (Stream *)file;
    count = size > 0 ? MIN(count, (stream->size - stream->at) / size) : 0;
    memcpy(to, stream->data + stream->at, size * count);
    stream->at += size * count;
    return count;
}

static size_t tell_place(struct aiFile *file)
{
    return ((const Stream *)file)->at;
}

static size_t tell_size(struct aiFile *file)
{
    return ((const Stream *)file)->size;
}

static enum aiReturn seek_stream(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    Stream *stream = (Stream *)file;
    const size_t at = offset + (origin == aiOrigin_SET   ? 0
                                : origin == aiOrigin_CUR ? stream->at
                                                         : stream->size);
    stream->at = MIN(at, stream->size);
    return at == stream->at ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static struct aiFile *new_stream(const char *data, size_t size)
{
    const Stream stream = {
        {.ReadProc = read_stream, .TellProc = tell_place, .FileSizeProc = tell_size, .SeekProc = seek_stream},
        data,
        size,
        0};
    return g_memdup2(&stream, sizeof stream);
}

// A shared model must not be able to pull a private file into the output, and any text passes for materials.
static struct aiFile *open_materials(Shelf *shelf, const char *name)
{
    RgsImport *import = shelf->import;
    g_autofree char *folder = rgs_disk_folder(import->path);
    g_auto(GStrv) places = rgs_side_file_places(import, name);
    bool is_barred = false;
    for (size_t i = 0; places[i]; i++) {
        g_autofree char *real = rgs_disk_resolve(places[i]);
        const bool is_allowed = import->options.reading.allow_outside || rgs_disk_below(real, folder);
        is_barred |= !is_allowed && g_file_test(real, G_FILE_TEST_IS_REGULAR);
        GBytes *bytes = is_allowed ? rgs_disk_read(real, NULL) : NULL;
        size_t size = 0;
        char *data = bytes ? g_bytes_unref_to_data(bytes, &size) : NULL;
        if (data && rgs_obj_tidy(&data, &size, NULL)) {
            import->material_folder = g_path_get_dirname(places[i]);
            shelf->materials =
                g_string_append(shelf->materials ? shelf->materials : g_string_new(NULL), data);
            return new_stream(data, size);
        }
    }
    shelf->is_barred |= is_barred;
    shelf->missed = shelf->missed ? shelf->missed : g_strdup(name);
    return NULL;
}

// Assimp's second try, which finds the materials of a model that was renamed along with them.
static struct aiFile *open_namesake(Shelf *shelf)
{
    g_autofree char *stem = rgs_disk_stem(shelf->import->path);
    g_autofree char *name = g_strconcat(stem, ".mtl", NULL);
    struct aiFile *file = open_materials(shelf, name);
    if (file && !shelf->is_barred)
        g_clear_pointer(&shelf->missed, g_free);
    return file;
}

static struct aiFile *open_stream(struct aiFileIO *io, const char *name, G_GNUC_UNUSED const char *mode)
{
    Shelf *shelf = (Shelf *)io;
    if (g_str_equal(name, shelf->model))
        return new_stream(shelf->import->data, shelf->import->size);
    if (shelf->import->format != RGS_MODEL_OBJ || shelf->import->options.wanted != RGS_WANT_ALL)
        return NULL;
    return g_str_equal(name, "rigstep.mtl") ? open_namesake(shelf) : open_materials(shelf, name);
}

static void close_stream(G_GNUC_UNUSED struct aiFileIO *io, struct aiFile *file)
{
    g_free(file);
}

static struct aiPropertyStore *choose_settings(void)
{
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_CAMERAS, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_LIGHTS, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    return settings;
}

static bool fail_as_assimp(GError **error)
{
    g_autofree char *cause = g_strstrip(g_utf8_make_valid(aiGetErrorString(), -1));
    if (strstr(cause, "bad_alloc"))
        return rgs_fail(
            error, RGS_ERROR_LIMIT,
            "importing it needs more memory than the limit; RIGSTEP_IMPORT_MEGABYTES sets another");
    return rgs_fail(error, RGS_ERROR_INVALID, "it is damaged, or uses what Assimp cannot read: %.300s",
                    g_strdelimit(cause, "\r\n", ' '));
}

bool rgs_import_run_assimp(RgsImport *import, GError **error)
{
    // Assimp would rewrite blanks and escapes in the true name, which the user's folder need not survive.
    static const char *const names[] = {
        [RGS_MODEL_FBX] = "rigstep.fbx", [RGS_MODEL_DAE] = "rigstep.dae", [RGS_MODEL_OBJ] = "rigstep.obj"};
    if (import->format == RGS_MODEL_OBJ && !rgs_obj_tidy(&import->data, &import->size, error))
        return false;
    Shelf shelf = {{open_stream, close_stream, NULL}, import, names[import->format], NULL, NULL, false};
    import->scene =
        aiImportFileExWithProperties(shelf.model, aiProcess_Triangulate, &shelf.io, choose_settings());
    if (!import->scene || !import->scene->mRootNode)
        return fail_as_assimp(error);
    g_autofree char *undefined = shelf.materials && !shelf.missed
                                     ? rgs_obj_undefined_material(import->data, shelf.materials->str)
                                     : NULL;
    if (undefined)
        rgs_import_warn(import, "its material '%s' is not in its .mtl file, so it is plain grey", undefined);
    if (shelf.missed && shelf.is_barred)
        rgs_import_warn(
            import,
            "its materials in '%s' lie outside its folder and were not read; if you trust the model, add --allow-outside",
            shelf.missed);
    else if (shelf.missed)
        rgs_import_warn(import,
                        "its materials in '%s' were not found; put that file beside the model, as UTF-8 text",
                        shelf.missed);
    return true;
}
