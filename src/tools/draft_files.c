#include "tools/draft_files.h"

#include "commands/levels.h"
#include "document/error.h"
#include "formats/disk.h"
#include "formats/json.h"
#include "level/level.h"
#include "tools/history.h"
#include "tools/jobs.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>

// GLib has no file locks. The system drops these when their process ends, however it ends.
#ifdef G_OS_WIN32
#include <io.h>
#include <sys/locking.h>
#define try_lock(file) (_locking(file, _LK_NBLCK, 1) == 0)
#else
#include <sys/file.h>
#define try_lock(file) (flock(file, LOCK_EX | LOCK_NB) == 0)
#endif

static char *path_of(const RgsDraft *draft, const char *extension)
{
    return g_strconcat(draft->stem, extension, NULL);
}

// NULL, with errno set, if it cannot be locked.
static RgsDraft *claim(const char *folder, const char *name)
{
    RgsDraft *draft = g_new0(RgsDraft, 1);
    draft->stem = g_build_filename(folder, name, NULL);
    g_autofree char *path = path_of(draft, ".lock");
    draft->lock = g_open(path, O_RDWR | O_CREAT, 0600);
    if (draft->lock < 0 || !try_lock(draft->lock))
        g_clear_pointer(&draft, rgs_draft_free);
    return draft;
}

RgsDraft *rgs_draft_new(const char *folder, GError **error)
{
    g_autofree char *name = g_uuid_string_random();
    RgsDraft *draft = g_mkdir_with_parents(folder, 0700) == 0 ? claim(folder, name) : NULL;
    if (!draft)
        g_set_error(error, RGS_ERROR, RGS_ERROR_FILE, "%s: cannot be written: %s", folder, g_strerror(errno));
    return draft;
}

void rgs_draft_free(RgsDraft *draft)
{
    if (draft->lock >= 0)
        g_close(draft->lock, NULL);
    json_decref(draft->record);
    g_free(draft->stem);
    g_free(draft);
}

void rgs_draft_discard(RgsDraft *draft)
{
    g_autofree char *record = path_of(draft, ".json");
    g_autofree char *source = path_of(draft, ".source");
    g_autofree char *lock = path_of(draft, ".lock");
    g_remove(record);
    g_remove(source);
    rgs_draft_free(draft);
    g_remove(lock);
}

static bool write_part(const RgsDraft *draft, const char *extension, GBytes *taken, GError **error)
{
    g_autoptr(GBytes) bytes = taken;
    g_autofree char *path = path_of(draft, extension);
    return rgs_disk_write(path, bytes, error);
}

bool rgs_draft_write(RgsDraft *draft, const RgsDocument *document, const json_t *record, GError **error)
{
    draft->has_source =
        draft->has_source || write_part(draft, ".source", rgs_gltf_pack_source(document), error);
    if (!draft->has_source)
        return false;
    GString *text = g_string_new(NULL);
    rgs_json_write(text, record, 2);
    return write_part(draft, ".json", g_string_free_to_bytes(text), error);
}

static json_t *read_record(const RgsDraft *draft, GError **error)
{
    g_autofree char *path = path_of(draft, ".json");
    g_autoptr(GBytes) text = rgs_disk_read(path, error);
    g_autoptr(json_t) record =
        text ? rgs_json_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), error) : NULL;
    if (record && rgs_json_count(record, "version") == 0) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_INVALID, "It has no version number");
        return NULL;
    }
    return g_steal_pointer(&record);
}

const char *rgs_draft_start_of(const RgsSession *session)
{
    if (rgs_document_origin(session->document)->data)
        return NULL;
    for (const RgsBuiltInLevel *level = rgs_built_in_levels; level->name; level++) {
        if (g_strcmp0(level->title, session->built_in) == 0)
            return level->name;
    }
    if (rgs_document_slots(session->document, RGS_KIND_NODE) > 0)
        return "demo";
    return rgs_is_level(session->document) ? "level" : "empty";
}

static RgsDocument *make_start(const char *start, GError **error)
{
    // A record of an earlier Rigstep names none.
    if (!start || g_str_equal(start, "demo"))
        return rgs_job_make_demo(error);
    if (g_str_equal(start, "empty"))
        return rgs_document_new();
    if (g_str_equal(start, "level"))
        return rgs_level_new();
    for (const RgsBuiltInLevel *level = rgs_built_in_levels; level->name; level++) {
        if (g_str_equal(level->name, start))
            return rgs_built_in_level_open(level, error);
    }
    g_set_error(error, RGS_ERROR, RGS_ERROR_INVALID, "It starts from '%s', which is no built-in level",
                start);
    return NULL;
}

RgsDocument *rgs_draft_read(const RgsDraft *draft, GError **error)
{
    g_autoptr(json_t) record = read_record(draft, error);
    if (!record)
        return NULL;
    g_autofree char *path = path_of(draft, ".source");
    g_autoptr(GBytes) pack = rgs_disk_read(path, error);
    if (!pack)
        return NULL;
    const char *start = json_string_value(json_object_get(record, "start"));
    g_autoptr(RgsDocument) document =
        g_bytes_get_size(pack) > 0 ? rgs_gltf_unpack_source(pack, error) : make_start(start, error);
    g_autoptr(RgsReport) report = rgs_report_new();
    if (!document || !rgs_history_replay(document, json_object_get(record, "steps"), report, error))
        return NULL;
    return g_steal_pointer(&document);
}

char *rgs_draft_model_path(const RgsDraft *draft)
{
    const char *uri = json_string_value(json_object_get(draft->record, "file"));
    return uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
}

static gint64 time_of(const RgsDraft *draft)
{
    return (gint64)rgs_json_count(draft->record, "time");
}

char *rgs_draft_describe(const RgsDraft *draft)
{
    if (!draft->record)
        return g_strdup("A draft that is damaged. Restore tells where it is, and what is wrong.");
    g_autofree char *path = rgs_draft_model_path(draft);
    g_autofree char *name = path ? g_filename_display_name(path) : g_strdup("Untitled");
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(time_of(draft));
    g_autofree char *when = time ? g_date_time_format(time, "%x at %X") : g_strdup("an unknown day");
    const size_t steps = json_array_size(json_object_get(draft->record, "steps"));
    return g_strdup_printf("%s\n%zu %s, the last on %s", name, steps, steps == 1 ? "step" : "steps", when);
}

static RgsDraft *claim_abandoned(const char *folder, const char *file_name)
{
    g_autofree char *name = rgs_disk_stem(file_name);
    RgsDraft *draft = g_str_has_suffix(file_name, ".source") ? claim(folder, name) : NULL;
    if (!draft)
        return NULL;
    g_autofree char *path = path_of(draft, ".json");
    // Its editor ended before it had written a step.
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        rgs_draft_discard(draft);
        return NULL;
    }
    draft->has_source = true;
    // A damaged one is offered too: passing over it would hide work that may yet be mended.
    draft->record = read_record(draft, NULL);
    if (rgs_json_count(draft->record, "version") > RGS_DRAFT_VERSION)
        g_clear_pointer(&draft, rgs_draft_free);
    return draft;
}

RgsDraft *rgs_draft_find(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    RgsDraft *newest = NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        RgsDraft *draft = claim_abandoned(folder, name);
        if (!draft)
            continue;
        const bool is_newer = !newest || time_of(draft) > time_of(newest);
        RgsDraft *older = is_newer ? newest : draft;
        newest = is_newer ? draft : newest;
        g_clear_pointer(&older, rgs_draft_free);
    }
    return newest;
}
