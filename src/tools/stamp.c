// Strict C hides the fractions of a second in a file's times.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
#define _DEFAULT_SOURCE
#include "tools/stamp.h"

#include "formats/file_time.h"

char *rgs_stamp_of(const char *path)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return NULL;
    return g_strdup_printf("%lld %lld.%09lld", (long long)status.st_size, (long long)status.st_mtime,
                           (long long)rgs_nanoseconds_of(status, m));
}

RgsFileState rgs_stamp_check(const RgsSession *session)
{
    if (!session->path)
        return RGS_FILE_SAME;
    g_autofree char *stamp = rgs_stamp_of(session->path);
    if (g_strcmp0(stamp, session->stamp) == 0)
        return RGS_FILE_SAME;
    return stamp ? RGS_FILE_CHANGED : RGS_FILE_GONE;
}

void rgs_stamp_overrule(RgsSession *session)
{
    if (rgs_stamp_check(session) == RGS_FILE_SAME)
        return;
    g_free(session->stamp);
    session->stamp = rgs_stamp_of(session->path);
    rgs_session_mark_unsaved(session, session->saved_revision);
}
