#include "tools/level_jobs.h"

#include "document/error.h"
#include "document/placable.h"
#include "formats/disk.h"
#include "level/clipboard.h"
#include "level/naming.h"
#include "level/world.h"
#include "tools/grip.h"
#include "tools/jobs.h"
#include "tools/node_jobs.h"
#include "tools/selection.h"
#include "tools/spot.h"
#include "tools/values.h"
#include "tools/work.h"

// All that a job's thread may touch.
typedef struct Job {
    const RgsBuiltInLevel *level;
    RgsDocument *document;
    const char *path;
    GPtrArray *warnings;
    GError *error;
} Job;

static bool tell_failure(RgsSession *session, GError *error)
{
    if (error)
        rgs_session_tell(session, RGS_NOTICE_ERROR, error->message);
    return error != NULL;
}

static void make_built_in(void *data)
{
    Job *job = data;
    job->document = rgs_built_in_level_open(job->level, &job->error);
}

void rgs_level_job_open_built_in(RgsSession *session, const RgsBuiltInLevel *level)
{
    Job job = {.level = level};
    rgs_work_run(session, "Opening…", make_built_in, &job);
    g_autoptr(GError) error = job.error;
    if (!tell_failure(session, error))
        rgs_session_replace_level(session, job.document, level->title);
}

char *rgs_level_job_name(const RgsSession *session)
{
    g_autofree char *name = rgs_job_file_name(session);
    return session->path ? rgs_disk_stem(name) : g_steal_pointer(&name);
}

char *rgs_level_job_path(const char *folder, const char *name, const char *extension, GError **error)
{
    // Whoever types the extension too does not want it twice.
    const bool has_extension = rgs_disk_has_extension(name, ".glb") || rgs_disk_has_extension(name, ".gltf");
    g_autofree char *stem =
        has_extension ? g_strndup(name, (size_t)(strrchr(name, '.') - name)) : g_strdup(name);
    if (!rgs_level_check_name(stem, error))
        return NULL;
    const bool is_at_home = folder[0] == '~' && (!folder[1] || folder[1] == '/');
    g_autofree char *place =
        is_at_home ? g_build_filename(g_get_home_dir(), folder + 1, NULL) : g_strdup(folder);
    if (!g_file_test(place, G_FILE_TEST_IS_DIR)) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "There is no such folder.");
        return NULL;
    }
    g_autofree char *file = g_strconcat(stem, extension, NULL);
    g_autofree char *path = g_build_filename(place, file, NULL);
    return g_canonicalize_filename(path, NULL);
}

static void share(void *data)
{
    Job *job = data;
    rgs_level_share(job->document, job->path, job->warnings, &job->error);
}

void rgs_level_job_share(RgsSession *session, const char *path)
{
    rgs_gesture_cancel(session);
    g_autoptr(RgsDocument) fork = rgs_document_fork(session->document);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    Job job = {.document = fork, path, .warnings = warnings};
    rgs_work_run(session, "Packing the level…", share, &job);
    g_autoptr(GError) error = job.error;
    if (tell_failure(session, error))
        return;
    g_autofree char *shown = g_filename_display_name(path);
    g_autofree char *text = g_strdup_printf("Wrote %s\nThat one file is all that a friend needs.", shown);
    rgs_session_tell(session, RGS_NOTICE_REPORT, text);
    rgs_session_add_warnings(session, warnings);
}

void rgs_level_job_select_all(RgsSession *session)
{
    const RgsScene *scene = rgs_scene_get(session->document, rgs_document_shown_scene(session->document));
    if (scene)
        rgs_selection_change(session, (const RgsId *)scene->roots->data, scene->roots->len,
                             RGS_SELECT_REPLACE);
}

char *rgs_level_job_copy(RgsSession *session)
{
    rgs_gesture_cancel(session);
    g_autoptr(GError) error = NULL;
    char *text =
        session->selection->len > 0 ? rgs_level_copy(session->document, session->selection, &error) : NULL;
    tell_failure(session, error);
    return text;
}

// Whether an older sibling of the copy, with its type, stands `shift` along X from it.
static bool is_taken(const RgsDocument *document, const RgsNode *copy, float shift, uint32_t old_slots)
{
    const vec3s place = glms_vec3_add(copy->rest.translation, (vec3s){{shift, 0, 0}});
    for (uint32_t slot = 0; slot < old_slots; slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        if (node && node->type == copy->type && node->parent == copy->parent &&
            glms_vec3_distance(node->rest.translation, place) < 1e-3F)
            return true;
    }
    return false;
}

typedef struct Shifting {
    float step;
    uint32_t old_slots;
} Shifting;

static void shift_copies(const RgsDocument *document, const GArray *copies, GPtrArray *calls,
                         const void *data)
{
    enum {
        MOST_STEPS = 100
    };
    const Shifting *shifting = data;
    const RgsNode *first = copies->len > 0 ? rgs_node_get(document, rgs_ids_at(copies, 0)) : NULL;
    const float stride = rgs_spot_stride(rgs_world_width(document, copies), shifting->step);
    int steps = 0;
    while (first && steps < MOST_STEPS &&
           is_taken(document, first, (float)steps * stride, shifting->old_slots))
        steps++;
    RgsCall *call = NULL;
    for (uint32_t i = 0; i < copies->len && steps > 0; i++) {
        const RgsChannel across = {rgs_ids_at(copies, i), RGS_PROPERTY_TRANSLATION, 0};
        if (rgs_channel_describe(document, across).is_locked)
            continue;
        call = call ? call : rgs_calls_add(calls, "set");
        rgs_call_put_object(call, "node", document, across.object);
    }
    if (call) {
        rgs_call_put(call, "channel", "translate.x");
        rgs_call_put_number(call, "by", (float)steps * stride);
    }
}

static bool make_copies(RgsSession *session, const char *label, GPtrArray *calls, float step)
{
    const Shifting shifting = {step, rgs_document_slots(session->document, RGS_KIND_NODE)};
    return rgs_steps_run_then(session, label, calls, shift_copies, &shifting);
}

bool rgs_level_job_paste(RgsSession *session, const char *text, float step)
{
    if (!text || !rgs_level_is_copy(text)) {
        rgs_session_tell(session, RGS_NOTICE_PASSING,
                         "There is nothing to paste: copy part of a level first.");
        return false;
    }
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    rgs_call_put(rgs_calls_add(calls, "paste"), "text", text);
    return make_copies(session, "Paste", calls, step);
}

void rgs_level_job_duplicate(RgsSession *session, float step)
{
    g_autoptr(GPtrArray) calls = rgs_calls_on_selection(session, "duplicate");
    make_copies(session, "Duplicate", calls, step);
}

void rgs_level_job_group(RgsSession *session)
{
    g_autoptr(GPtrArray) calls = rgs_calls_on_selection(session, "group");
    rgs_steps_run(session, "Group", calls);
}

static bool is_group(const RgsNode *node)
{
    return !node->placable && !node->mesh && node->children->len > 0;
}

bool rgs_level_job_can_ungroup(const RgsSession *session)
{
    for (uint32_t i = 0; i < session->selection->len; i++) {
        if (!is_group(rgs_node_get(session->document, rgs_ids_at(session->selection, i))))
            return false;
    }
    return session->selection->len > 0;
}

void rgs_level_job_ungroup(RgsSession *session)
{
    g_autoptr(GPtrArray) calls = rgs_calls_on_selection(session, "ungroup");
    rgs_steps_run(session, "Ungroup", calls);
}

void rgs_level_job_turn(RgsSession *session, float degrees)
{
    rgs_gesture_cancel(session);
    if (session->selection->len == 0)
        return;
    const vec3s up = {{0, 1, 0}};
    const vec3s pivot = rgs_pose_position(session->pose, rgs_selection_lead(session));
    RgsGrip *turning = rgs_grip_new(session, RGS_TOOL_ROTATE), *moving = rgs_grip_new(session, RGS_TOOL_MOVE);
    g_autoptr(GArray) values = rgs_grip_turn(turning, up, degrees);
    g_autoptr(GArray) places = rgs_grip_swing(moving, pivot, up, degrees);
    g_array_append_vals(values, places->data, places->len);
    rgs_grip_free(turning);
    rgs_grip_free(moving);
    rgs_values_set(session, "Turn", values);
}

void rgs_level_job_update_types(RgsSession *session, const char *path, bool drops_unknown)
{
    rgs_gesture_cancel(session);
    g_autoptr(GPtrArray) calls = rgs_calls_new();
    RgsCall *call = rgs_calls_add(calls, "type update");
    if (path)
        rgs_call_put(call, "types", path);
    if (drops_unknown)
        rgs_call_put(call, "drop-unknown", NULL);
    rgs_steps_run(session, "Update Types", calls);
}
