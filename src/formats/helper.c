#include "formats/helper.h"

#include "document/error.h"
#include "formats/disk.h"
#include "formats/process.h"
#include "formats/programs.h"

#include <glib/gstdio.h>

enum {
    BASE_SECONDS = 60, // And one more for each megabyte of the file.
    BASE_MEGABYTES = 2048,
    MEMORY_PER_FILE_SIZE = 100,
};

#define PROGRAM "rigstep-import"

static char *find_program(GError **error)
{
    const char *chosen = g_getenv("RIGSTEP_IMPORT");
    char *found = chosen ? g_find_program_in_path(chosen) : rgs_programs_find(PROGRAM);
    if (!found)
        g_set_error(
            error, RGS_ERROR, RGS_ERROR_FILE,
            "that needs the program %s, which is missing; install it beside rigstep, or name it in RIGSTEP_IMPORT",
            chosen ? chosen : PROGRAM);
    return found;
}

static uint32_t limit_from(const char *variable, uint64_t fallback)
{
    guint64 chosen = fallback;
    if (g_getenv(variable))
        g_ascii_string_to_unsigned(g_getenv(variable), 10, 1, G_MAXINT32, &chosen, NULL);
    return (uint32_t)chosen;
}

static bool check_ending(const RgsProcessResult *result, uint32_t seconds, uint32_t megabytes, GError **error)
{
    if (result->ending == RGS_PROCESS_CANCELLED)
        return rgs_fail(error, RGS_ERROR_USAGE, "the import was cancelled");
    if (result->ending == RGS_PROCESS_TIMED_OUT)
        return rgs_fail(
            error, RGS_ERROR_LIMIT,
            "the importer was stopped at its limit of %u s: the file is damaged or very large; RIGSTEP_IMPORT_SECONDS sets another",
            seconds);
    g_autoptr(GError) cause = NULL;
    if (g_spawn_check_wait_status(result->status, &cause))
        return true;
    if (g_error_matches(cause, G_SPAWN_EXIT_ERROR, 2))
        return rgs_fail(error, RGS_ERROR_FILE,
                        PROGRAM " is from another release; install that of " RGS_VERSION);
    if (g_error_matches(cause, G_SPAWN_EXIT_ERROR, 127))
        return rgs_fail(error, RGS_ERROR_FILE,
                        PROGRAM " cannot start, as if Assimp were missing; run it to see why");
    return rgs_fail(
        error, RGS_ERROR_INVALID,
        "the importer crashed (%s): the file is damaged, or needs more than the limit of %u MB that RIGSTEP_IMPORT_MEGABYTES sets",
        cause->message, megabytes);
}

static GBytes *read_reply(GBytes *output, RgsOpened *opened, GPtrArray *warnings, GError **error)
{
    g_autoptr(GVariant) reply =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(RGS_HELPER_REPLY), output, FALSE));
    g_autofree char *protocol = NULL;
    g_autofree char *message = NULL;
    g_autoptr(GVariant) remarks = NULL;
    g_autoptr(GVariant) result = NULL;
    int code = 0;
    uint32_t props = 0;
    g_variant_get(reply, RGS_HELPER_REPLY_PARTS, &protocol, &code, &props, &message, &remarks, &result);
    const bool is_understood = g_str_equal(protocol, RGS_HELPER_PROTOCOL);
    if (!is_understood || message[0]) {
        g_set_error_literal(error, RGS_ERROR, code,
                            is_understood ? message : "the importer's reply makes no sense");
        return NULL;
    }
    if (opened)
        opened->props = props;
    for (size_t i = 0; warnings && i < g_variant_n_children(remarks); i++) {
        char *remark = NULL;
        g_variant_get_child(remarks, i, "s", &remark);
        g_ptr_array_add(warnings, remark);
    }
    // As rgs_disk_read gives them: aligned, and followed by a zero byte.
    return g_string_free_to_bytes(
        g_string_new_len(g_variant_get_data(result), (gssize)g_variant_get_size(result)));
}

static GBytes *run(const char *job, const char *path, RgsOpenOptions options, RgsOpened *opened,
                   GPtrArray *warnings, GError **error)
{
    g_autofree char *program = find_program(error);
    if (!program)
        return NULL;
    GStatBuf status = {0};
    const uint64_t file_megabytes =
        g_stat(path, &status) == 0 ? MIN((uint64_t)status.st_size, RGS_LARGEST_FILE) >> 20 : 0;
    const uint32_t seconds = limit_from("RIGSTEP_IMPORT_SECONDS", BASE_SECONDS + file_megabytes);
    const uint32_t megabytes =
        limit_from("RIGSTEP_IMPORT_MEGABYTES", BASE_MEGABYTES + MEMORY_PER_FILE_SIZE * file_megabytes);
    char numbers[5][G_ASCII_DTOSTR_BUF_SIZE];
    const double values[] = {seconds, megabytes, options.scale, options.up, options.wanted};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        g_ascii_dtostr(numbers[i], sizeof numbers[i], values[i]);
    const char *const protocol = RGS_HELPER_PROTOCOL;
    const char *const words[] = {
        program, protocol,   numbers[0], numbers[1], job,
        path,    numbers[2], numbers[3], numbers[4], options.reading.allow_outside ? "1" : "0",
        NULL};
    RgsProcessResult result;
    if (!rgs_process_run(words, seconds, options.cancel, &result, error))
        return NULL;
    g_autoptr(GBytes) output = result.output;
    return check_ending(&result, seconds, megabytes, error) ? read_reply(output, opened, warnings, error)
                                                            : NULL;
}

GBytes *rgs_helper_import(const char *path, RgsOpenOptions options, RgsOpened *opened, GPtrArray *warnings,
                          GError **error)
{
    return run("model", path, options, opened, warnings, error);
}

GVariant *rgs_helper_decode_draco(GVariant *request, GError **error)
{
    g_autofree char *path = NULL;
    const int file = g_file_open_tmp("rigstep-draco-XXXXXX", &path, error);
    if (file < 0)
        return NULL;
    g_close(file, NULL);
    const bool is_written =
        g_file_set_contents_full(path, g_variant_get_data(request), (gssize)g_variant_get_size(request),
                                 G_FILE_SET_CONTENTS_NONE, 0600, error);
    g_autoptr(GBytes) reply = is_written ? run("draco", path, (RgsOpenOptions){0}, NULL, NULL, error) : NULL;
    g_remove(path);
    return reply ? g_variant_ref_sink(
                       g_variant_new_from_bytes(G_VARIANT_TYPE(RGS_HELPER_DRACO_REPLY), reply, FALSE))
                 : NULL;
}
