#include "tools/review.h"

#include "commands/merge_corrections.h"
#include "document/error.h"
#include "document/names.h"
#include "tools/gesture.h"
#include "tools/tagging.h"
#include "tools/work.h"

static RgsCall *new_call(const RgsReview *review, RgsBvhOptions options)
{
    RgsCall *call = rgs_call_new(rgs_command_find("merge", NULL));
    if (review->character)
        rgs_call_put(call, "character", review->character);
    if (options.drops_t_pose)
        rgs_call_put(call, "drop-t-pose", NULL);
    if (options.is_z_up)
        rgs_call_put(call, "up", "z");
    return call;
}

static RgsMappingEnds ends_of(const RgsReview *review, const RgsMergeSource *source)
{
    return (RgsMappingEnds){source->mapping, source->skeleton, review->merging->target};
}

static void apply_corrections(const RgsReview *review, uint32_t index)
{
    RgsMergeSource *source = rgs_merging_source(review->merging, index);
    if (!source->mapping || !review->corrections[index])
        return;
    rgs_mapping_free(source->mapping);
    source->mapping = rgs_mapping_new(source->skeleton, review->merging->target);
    for (char **pair = review->corrections[index]; *pair; pair++)
        rgs_merge_pair(ends_of(review, source), *pair, NULL);
}

static void set_side(RgsReviewSide *side, const RgsDocument *document, RgsId clip, float scale)
{
    rgs_pose_free(side->pose);
    *side = (RgsReviewSide){document, clip, rgs_pose_new(document),
                            side->cache ? side->cache : rgs_draw_cache_new(), scale};
}

typedef struct Carrying {
    const RgsMergeSource *source;
    RgsId clip;
    RgsCarried *carried;
} Carrying;

static void carry(void *data)
{
    Carrying *carrying = data;
    if (rgs_mapping_check(carrying->source->mapping, NULL))
        carrying->carried =
            rgs_retarget(carrying->source->mapping, carrying->source->document, carrying->clip);
}

void rgs_review_show(RgsReview *review, uint32_t index)
{
    if (index >= review->clips->len)
        return;
    review->time = index == review->shown ? review->time : 0;
    review->chosen = index == review->shown ? review->chosen : RGS_NONE;
    review->shown = index;
    Carrying carrying = {rgs_review_source(review),
                         .clip = g_array_index(review->clips, RgsReviewClip, index).clip};
    rgs_work_run(review->session, "Retargeting…", carry, &carrying);
    g_autoptr(RgsCarried) carried = carrying.carried;
    g_autoptr(RgsDocument) old = review->result;
    review->result = rgs_document_fork(review->session->document);
    rgs_document_begin(review->result);
    const RgsId clip = carried ? rgs_carried_add(carried, review->result, NULL) : RGS_NONE;
    rgs_document_commit(review->result, "Review", NULL);
    set_side(&review->sides[0], carrying.source->document, carrying.clip,
             carried ? carried->travel_scale : 1);
    set_side(&review->sides[1], review->result, clip, 1);
    rgs_session_announce(review->session, RGS_CHANGED_REVIEW);
}

typedef struct Reading {
    RgsDocument *fork;
    RgsCall *call;
    RgsMerging *merging;
    GError **error;
} Reading;

static void read_files(void *data)
{
    Reading *reading = data;
    reading->merging = rgs_merging_new(reading->fork, reading->call, RGS_MERGE_PAIR, reading->error);
}

bool rgs_review_configure(RgsReview *review, RgsBvhOptions options, GError **error)
{
    g_autoptr(RgsCall) call = new_call(review, options);
    for (char **path = review->paths; *path; path++) {
        if (!rgs_call_add(call, "file", *path, error))
            return false;
    }
    g_autoptr(RgsDocument) fork = rgs_document_fork(review->session->document);
    Reading reading = {fork, call, .error = error};
    RgsProgress progress = {0};
    call->progress = &progress;
    rgs_work_run_cancellable(review->session, "Reading the clips…", read_files, &reading, &progress);
    call->progress = NULL;
    if (!reading.merging)
        return false;
    g_autoptr(RgsCall) old_call = review->call;
    g_autoptr(RgsMerging) old = review->merging;
    review->call = g_steal_pointer(&call);
    review->merging = reading.merging;
    review->options = options;
    g_array_set_size(review->clips, 0);
    for (uint32_t i = 0; review->paths[i]; i++) {
        const GArray *clips = rgs_merging_source(review->merging, i)->clips;
        for (uint32_t j = 0; j < clips->len; j++)
            g_array_append_vals(review->clips, &(RgsReviewClip){i, rgs_ids_at(clips, j)}, 1);
        apply_corrections(review, i);
    }
    rgs_review_show(review, review->shown < review->clips->len ? review->shown : 0);
    return true;
}

RgsReview *rgs_review_new(RgsSession *session, const char *const *paths, GError **error)
{
    rgs_gesture_cancel(session);
    g_autoptr(RgsReview) review = g_new(RgsReview, 1);
    *review = (RgsReview){.session = rgs_session_ref(session),
                          .paths = g_strdupv((char **)paths),
                          .corrections = g_new0(GStrv, g_strv_length((char **)paths)),
                          .clips = g_array_new(FALSE, FALSE, sizeof(RgsReviewClip))};
    const RgsTags *tags = rgs_tagging_tags(session);
    const uint32_t in_hand = rgs_tagging_character(session);
    if (tags->characters->len > 1 && in_hand != RGS_NO_CHARACTER)
        review->character = g_strdup(rgs_tags_character(tags, in_hand)->name);
    if (tags->characters->len > 1 && !review->character) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE,
                    "there are several characters; first select the one that gets the clips");
        return NULL;
    }
    return rgs_review_configure(review, (RgsBvhOptions){.drops_t_pose = true}, error)
               ? g_steal_pointer(&review)
               : NULL;
}

void rgs_review_free(RgsReview *review)
{
    if (!review)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(review->sides); i++) {
        rgs_pose_free(review->sides[i].pose);
        g_clear_pointer(&review->sides[i].cache, rgs_draw_cache_free);
    }
    for (uint32_t i = 0; review->paths[i]; i++)
        g_strfreev(review->corrections[i]);
    rgs_document_free(review->result);
    rgs_merging_free(review->merging);
    rgs_call_free(review->call);
    g_array_unref(review->clips);
    g_free(review->corrections);
    g_free(review->character);
    g_strfreev(review->paths);
    rgs_session_unref(review->session);
    g_free(review);
}

RgsMergeSource *rgs_review_source(const RgsReview *review)
{
    return rgs_merging_source(review->merging,
                              g_array_index(review->clips, RgsReviewClip, review->shown).source);
}

char *rgs_review_clip_label(const RgsReview *review, uint32_t index)
{
    const RgsReviewClip entry = g_array_index(review->clips, RgsReviewClip, index);
    const RgsMergeSource *source = rgs_merging_source(review->merging, entry.source);
    g_autofree char *file = g_filename_display_basename(source->path);
    g_autofree char *clip = rgs_names_label(source->document, entry.clip);
    return source->clips->len == 1 ? g_steal_pointer(&file) : g_strconcat(file, ": ", clip, NULL);
}

void rgs_review_choose(RgsReview *review, RgsId joint)
{
    review->chosen = joint;
    rgs_session_announce(review->session, RGS_CHANGED_REVIEW);
}

// Where the shown mapping differs from the one that is found unaided, so that a recipe needs no mapping file.
static GStrv list_corrections(const RgsReview *review)
{
    const RgsMergeSource *source = rgs_review_source(review);
    g_autoptr(RgsMapping) found = rgs_mapping_new(source->skeleton, review->merging->target);
    g_autoptr(GStrvBuilder) pairs = g_strv_builder_new();
    const GArray *joints = rgs_skeleton_joints(source->skeleton);
    for (uint32_t i = 0; i < joints->len; i++) {
        const RgsId joint = rgs_ids_at(joints, i);
        const RgsId target = rgs_mapping_target_of(source->mapping, joint);
        g_autofree char *pair =
            g_strconcat(rgs_skeleton_name(source->skeleton, joint), "=",
                        target ? rgs_skeleton_name(review->merging->target, target) : "", NULL);
        if (target != rgs_mapping_target_of(found, joint))
            g_strv_builder_add(pairs, pair);
    }
    return g_strv_builder_end(pairs);
}

// `before` is the text that the shown mapping had.
static void spread_corrections(RgsReview *review, const char *before)
{
    g_auto(GStrv) pairs = list_corrections(review);
    for (uint32_t i = 0; review->paths[i]; i++) {
        const RgsMergeSource *source = rgs_merging_source(review->merging, i);
        g_autofree char *text = source->mapping ? rgs_mapping_text(source->mapping) : NULL;
        if (source != rgs_review_source(review) && g_strcmp0(text, before) != 0)
            continue;
        g_strfreev(review->corrections[i]);
        review->corrections[i] = g_strdupv(pairs);
        apply_corrections(review, i);
    }
    rgs_review_show(review, review->shown);
}

void rgs_review_pair(RgsReview *review, RgsId target)
{
    RgsMapping *mapping = rgs_review_source(review)->mapping;
    if (!review->chosen || rgs_mapping_target_of(mapping, review->chosen) == target)
        return;
    g_autofree char *before = rgs_mapping_text(mapping);
    rgs_mapping_set(mapping, review->chosen, target);
    spread_corrections(review, before);
}

bool rgs_review_load_mapping(RgsReview *review, const char *path, GError **error)
{
    RgsMapping *mapping = rgs_review_source(review)->mapping;
    g_autofree char *before = rgs_mapping_text(mapping);
    g_autoptr(RgsMappingFile) file = rgs_mapping_file_read(path, error);
    if (!file || !rgs_mapping_correct(mapping, file, error))
        return false;
    spread_corrections(review, before);
    return true;
}

bool rgs_review_save_mapping(const RgsReview *review, const char *path, GError **error)
{
    return rgs_merging_save_mapping(rgs_review_source(review), path, error);
}

// Files in a row share a command for as long as they have the same corrections.
GPtrArray *rgs_review_calls(const RgsReview *review, GError **error)
{
    static const char *const none[] = {NULL};
    g_autoptr(GPtrArray) calls = g_ptr_array_new_with_free_func((GDestroyNotify)rgs_call_free);
    const char *const *current = NULL;
    g_ptr_array_add(calls, new_call(review, review->options));
    for (uint32_t i = 0; review->paths[i]; i++) {
        const char *const *pairs =
            review->corrections[i] ? (const char *const *)review->corrections[i] : none;
        const RgsMapping *mapping = rgs_merging_source(review->merging, i)->mapping;
        if (mapping && !rgs_mapping_check(mapping, error)) {
            g_prefix_error(error, "%s: ", review->paths[i]);
            return NULL;
        }
        if (mapping && !(current && g_strv_equal(current, pairs))) {
            if (current)
                g_ptr_array_add(calls, new_call(review, review->options));
            for (current = pairs; *pairs; pairs++)
                rgs_call_put(calls->pdata[calls->len - 1], "pair", *pairs);
        }
        rgs_call_put(calls->pdata[calls->len - 1], "file", review->paths[i]);
    }
    return g_steal_pointer(&calls);
}
