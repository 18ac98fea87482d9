// NOLINTNEXTLINE(bugprone-reserved-identifier): asks for fdopen and fchown, which GLib has no twins of.
#define _XOPEN_SOURCE 700

#include "formats/disk_stream.h"

#include "document/error.h"
#include "formats/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>

#ifdef G_OS_UNIX
#include <unistd.h>
#define OPEN_FLAGS O_CLOEXEC
#else
#include <io.h>
#define OPEN_FLAGS (O_BINARY | O_NOINHERIT)
#endif

enum {
    MOST_LINKS = 40
};

struct RgsDiskStream {
    char *shown;
    char *target;
    char *draft; // NULL unless there is one to remove.
    FILE *file;
    int fault; // The errno of the first failure.
};

char *rgs_disk_stream_target(const char *path)
{
    char *target = rgs_disk_resolve(path);
    for (int i = 0; i < MOST_LINKS && g_file_test(target, G_FILE_TEST_IS_SYMLINK); i++) {
        g_autofree char *link = target;
        g_autofree char *folder = g_path_get_dirname(link);
        g_autofree char *content = g_file_read_link(link, NULL);
        g_autofree char *next = g_canonicalize_filename(content ? content : link, folder);
        target = rgs_disk_resolve(next);
    }
    return target;
}

static bool fail_with(const RgsDiskStream *stream, const char *cause, GError **error)
{
    return rgs_fail(error, RGS_ERROR_FILE, "%s: cannot be written: %s", stream->shown, cause);
}

// A rename would go through all the same, but version control and colleagues mark files so to guard them.
static const char *why_not_replaceable(const char *target, const GStatBuf *status)
{
    if (!S_ISREG(status->st_mode))
        return S_ISDIR(status->st_mode) ? "it is a folder" : "it is not an ordinary file";
    return (status->st_mode & 0222) == 0 || g_access(target, W_OK) != 0 ? "it is read-only" : NULL;
}

// As far as the file system and the user's rights allow: only root can give a file away.
static void inherit(const char *draft, G_GNUC_UNUSED int descriptor, const GStatBuf *earlier)
{
#ifdef G_OS_UNIX
    if (fchown(descriptor, earlier->st_uid, earlier->st_gid) != 0 &&
        fchown(descriptor, (uid_t)-1, earlier->st_gid) != 0)
        g_debug("%s keeps the writer's group", draft);
#endif
    g_chmod(draft, earlier->st_mode & 0777);
}

// The draft's name is short, so that the target's may be as long as any, and ends in what asset importers and
// version control usually pass over. Gives the cause of a failure.
static const char *open_draft(RgsDiskStream *stream, const GStatBuf *earlier)
{
    g_autofree char *folder = g_path_get_dirname(stream->target);
    g_autofree char *draft = g_build_filename(folder, "rigstep-XXXXXX.tmp", NULL);
    const int descriptor = g_mkstemp_full(draft, O_WRONLY | OPEN_FLAGS, earlier ? 0600 : 0666);
    if (descriptor < 0)
        return errno == EACCES   ? "its folder is read-only"
               : errno == ENOENT ? "its folder does not exist"
                                 : g_strerror(errno);
    stream->draft = g_steal_pointer(&draft);
    if (earlier)
        inherit(stream->draft, descriptor, earlier);
    stream->file = fdopen(descriptor, "wb");
    const char *cause = stream->file ? NULL : g_strerror(errno);
    if (cause)
        g_close(descriptor, NULL);
    return cause;
}

RgsDiskStream *rgs_disk_stream_new(const char *path, GError **error)
{
    g_autoptr(RgsDiskStream) stream = g_new0(RgsDiskStream, 1);
    stream->shown = g_filename_display_name(path);
    stream->target = rgs_disk_stream_target(path);
    GStatBuf status = {0};
    const bool exists = g_stat(stream->target, &status) == 0;
    const char *cause = exists            ? why_not_replaceable(stream->target, &status)
                        : errno != ENOENT ? g_strerror(errno)
                                          : NULL;
    cause = cause ? cause : open_draft(stream, exists ? &status : NULL);
    return !cause || fail_with(stream, cause, error) ? g_steal_pointer(&stream) : NULL;
}

void rgs_disk_stream_free(RgsDiskStream *stream)
{
    if (!stream)
        return;
    if (stream->file)
        (void)fclose(stream->file);
    if (stream->draft)
        g_remove(stream->draft);
    g_free(stream->shown);
    g_free(stream->target);
    g_free(stream->draft);
    g_free(stream);
}

void rgs_disk_stream_put(RgsDiskStream *stream, const void *data, size_t size)
{
    if (!stream->fault && size > 0 && fwrite(data, 1, size, stream->file) != size)
        stream->fault = errno;
}

// So that after a power cut a side file is there if the model that names it is. Not every system can.
static void flush_folder(const char *target)
{
    g_autofree char *folder = g_path_get_dirname(target);
    const int descriptor = g_open(folder, O_RDONLY | OPEN_FLAGS, 0);
    if (descriptor < 0)
        return;
    (void)g_fsync(descriptor);
    g_close(descriptor, NULL);
}

bool rgs_disk_stream_finish(RgsDiskStream *stream, GError **error)
{
    if (stream->fault)
        return fail_with(stream, g_strerror(stream->fault), error);
    if (fflush(stream->file) != 0 || g_fsync(fileno(stream->file)) != 0 ||
        fclose(g_steal_pointer(&stream->file)) != 0 || g_rename(stream->draft, stream->target) != 0)
        return fail_with(stream, g_strerror(errno), error);
    g_clear_pointer(&stream->draft, g_free);
    flush_folder(stream->target);
    return true;
}
