// rigstep-import: reads one file with Assimp for `rigstep` or the editor, so that a crash costs them nothing.
// Its words and its reply are described in formats/helper_protocol.h.
#include "import/import.h"

#include "document/error.h"
#include "formats/disk.h"
#include "formats/helper_protocol.h"
#include "import/draco.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef G_OS_UNIX
#include <sys/resource.h>
#else
#include <fcntl.h>
#include <io.h>
#endif

enum {
    PROTOCOL = 1,
    SECONDS,
    MEGABYTES,
    JOB,
    PATH,
    SCALE,
    UP,
    WANTED,
    ALLOW_OUTSIDE,
    WORD_COUNT
};

// Whoever started it watches the time too. This ends it even if they are gone.
static void prepare_process(G_GNUC_UNUSED char *const *words)
{
#ifdef G_OS_UNIX
    const rlim_t seconds = g_ascii_strtoull(words[SECONDS], NULL, 10) + 1;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
    // AddressSanitizer reserves terabytes.
#ifndef RGS_IS_SANITIZED
    const rlim_t bytes = g_ascii_strtoull(words[MEGABYTES], NULL, 10) << 20;
    setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes});
#endif
#else
    _setmode(_fileno(stdout), _O_BINARY);
#endif
}

static GBytes *decode_draco(const char *path, GError **error)
{
    GBytes *request = rgs_disk_read(path, error);
    GBytes *reply = request ? rgs_import_draco(request) : NULL;
    if (request && !reply)
        g_set_error(error, RGS_ERROR, RGS_ERROR_INVALID, "its data is damaged");
    return reply;
}

static GBytes *work(char *const *words, uint32_t *props, GPtrArray *warnings, GError **error)
{
    if (g_str_equal(words[JOB], "draco"))
        return decode_draco(words[PATH], error);
    const RgsOpenOptions options = {.reading.allow_outside = g_str_equal(words[ALLOW_OUTSIDE], "1"),
                                    .scale = (float)g_ascii_strtod(words[SCALE], NULL),
                                    .up = (RgsUpAxis)g_ascii_strtoull(words[UP], NULL, 10),
                                    .wanted = (RgsWanted)g_ascii_strtoull(words[WANTED], NULL, 10)};
    return rgs_import_model(words[PATH], options, props, warnings, error);
}

static bool send(GBytes *result, uint32_t props, const GPtrArray *warnings, const GError *error)
{
    GVariant *reply = g_variant_new(
        RGS_HELPER_REPLY_PARTS, RGS_HELPER_PROTOCOL, error ? error->code : 0, props,
        g_utf8_make_valid(error ? error->message : "", -1),
        g_variant_new_strv((const char *const *)warnings->pdata, warnings->len),
        g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, result ? result : g_bytes_new(NULL, 0), TRUE));
    return fwrite(g_variant_get_data(reply), g_variant_get_size(reply), 1, stdout) == 1 &&
           fflush(stdout) == 0;
}

int main(int count, char **words)
{
    if (count != WORD_COUNT || !g_str_equal(words[PROTOCOL], RGS_HELPER_PROTOCOL)) {
        g_printerr("rigstep-import is run by rigstep " RGS_VERSION
                   ". Try: rigstep convert MODEL.fbx -o MODEL.glb\n");
        return 2;
    }
    prepare_process(words);
    GPtrArray *warnings = g_ptr_array_new();
    GError *error = NULL;
    uint32_t props = 0;
    GBytes *result = work(words, &props, warnings, &error);
    // Nothing is worth the time that freeing it would take.
    _Exit(send(result, props, warnings, error) ? EXIT_SUCCESS : EXIT_FAILURE);
}
