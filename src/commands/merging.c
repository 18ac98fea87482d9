#include "commands/merging.h"

#include "commands/merge_corrections.h"
#include "document/error.h"

// What the threads share.
typedef struct Batch {
    const RgsSkeleton *target;
    RgsMergeCorrections *corrections;
    RgsMergeDepth depth;
    GAsyncQueue *ended;
} Batch;

static void forget_file(RgsMergeSource *source)
{
    g_clear_pointer(&source->mapping, rgs_mapping_free);
    g_clear_pointer(&source->skeleton, rgs_skeleton_free);
    g_clear_pointer(&source->document, rgs_document_free);
    g_array_set_size(source->clips, 0);
    g_ptr_array_set_size(source->warnings, 0);
}

static void free_source(void *data)
{
    RgsMergeSource *source = data;
    forget_file(source);
    g_array_unref(source->clips);
    g_ptr_array_unref(source->carried);
    g_ptr_array_unref(source->warnings);
    g_clear_error(&source->error);
    g_free(source);
}

void rgs_merging_free(RgsMerging *merging)
{
    if (!merging)
        return;
    g_ptr_array_unref(merging->sources);
    rgs_skeleton_free(merging->target);
    rgs_tags_free(merging->tags);
    g_free(merging);
}

static bool is_cancelled(const int *cancel)
{
    return cancel && g_atomic_int_get(cancel);
}

static void read_and_pair(RgsMergeSource *source, const Batch *batch)
{
    source->document =
        rgs_model_open(source->path, source->options, &source->opened, source->warnings, &source->error);
    if (!source->document || batch->depth == RGS_MERGE_OPEN)
        return;
    for (uint32_t slot = 0; slot < rgs_document_slots(source->document, RGS_KIND_CLIP); slot++) {
        const RgsClip *clip = rgs_clip_at(source->document, slot);
        if (clip && clip->tracks->len > 0)
            g_array_append_val(source->clips, clip->object.id);
    }
    if (source->clips->len == 0)
        return;
    source->skeleton = rgs_skeleton_new(source->document, NULL, RGS_NO_CHARACTER);
    source->mapping = rgs_mapping_new(source->skeleton, batch->target);
}

static void carry(RgsMergeSource *source, const Batch *batch)
{
    const RgsMappingEnds ends = {source->mapping, source->skeleton, batch->target};
    if (!rgs_merge_corrections_apply(batch->corrections, ends, &source->error) ||
        (batch->depth == RGS_MERGE_CARRY && !rgs_mapping_check(source->mapping, &source->error))) {
        g_prefix_error(&source->error, "%s: ", source->path);
        return;
    }
    for (uint32_t i = 0;
         batch->depth == RGS_MERGE_CARRY && i < source->clips->len && !is_cancelled(source->options.cancel);
         i++)
        g_ptr_array_add(source->carried,
                        rgs_retarget(source->mapping, source->document, rgs_ids_at(source->clips, i)));
}

// Binding needs no mesh, but retargeting goes by the bind pose, which comes with the skin.
static void work(void *data, void *shared)
{
    RgsMergeSource *source = data;
    const Batch *batch = shared;
    if (!is_cancelled(source->options.cancel))
        read_and_pair(source, batch);
    if (source->mapping && source->options.wanted == RGS_WANT_CLIPS &&
        !rgs_mapping_is_binding(source->mapping)) {
        forget_file(source);
        source->options.wanted = RGS_WANT_SHAPES;
        read_and_pair(source, batch);
    }
    if (source->mapping)
        carry(source, batch);
    g_async_queue_push(batch->ended, source);
}

static void show_progress(RgsProgress *progress, uint32_t done, uint32_t total)
{
    if (!progress)
        return;
    g_atomic_int_set(&progress->total, (int)total);
    g_atomic_int_set(&progress->done, (int)done);
    if (progress->changed)
        progress->changed(progress);
}

static void work_on_all(const RgsMerging *merging, Batch batch, RgsProgress *progress)
{
    g_autoptr(GAsyncQueue) ended = batch.ended = g_async_queue_new();
    GThreadPool *pool = g_thread_pool_new(work, &batch, (int)g_get_num_processors(), FALSE, NULL);
    for (uint32_t i = 0; i < merging->sources->len; i++)
        g_thread_pool_push(pool, merging->sources->pdata[i], NULL);
    for (uint32_t done = 0; done < merging->sources->len; done++) {
        show_progress(progress, done, merging->sources->len);
        g_async_queue_pop(ended);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
}

static bool has_morph_targets(const RgsDocument *document)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        if (rgs_node_at(document, slot) && rgs_node_at(document, slot)->weights->len > 0)
            return true;
    }
    return false;
}

static GPtrArray *list_sources(const RgsDocument *document, const RgsCall *call)
{
    GPtrArray *sources = g_ptr_array_new_with_free_func(free_source);
    g_autoptr(GPtrArray) paths = rgs_call_texts(call, "file");
    const bool needs_meshes = has_morph_targets(document);
    for (uint32_t i = 0; i < paths->len; i++) {
        RgsMergeSource source = {.path = paths->pdata[i],
                                 .options =
                                     rgs_import_options(call, paths->pdata[i], rgs_gltf_options(document)),
                                 .clips = rgs_ids_new(),
                                 .carried = g_ptr_array_new_with_free_func((GDestroyNotify)rgs_carried_free),
                                 .warnings = g_ptr_array_new_with_free_func(g_free)};
        if (rgs_model_format(source.path) > RGS_MODEL_BVH)
            source.options.wanted = needs_meshes ? RGS_WANT_SHAPES : RGS_WANT_CLIPS;
        g_ptr_array_add(sources, g_memdup2(&source, sizeof source));
    }
    return sources;
}

static bool check_sources(const RgsMerging *merging, GError **error)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    uint32_t count = 0;
    for (uint32_t i = 0; i < merging->sources->len; i++) {
        const GError *failure = rgs_merging_source(merging, i)->error;
        count += failure != NULL;
        if (failure)
            g_string_append_printf(lines, "\n  %s", failure->message);
    }
    return count == 0 || rgs_fail(error, RGS_ERROR_INVALID, "%u file%s cannot be used:%s", count,
                                  count == 1 ? "" : "s", lines->str);
}

static bool check_corrections(const RgsMerging *merging, const RgsMergeCorrections *corrections,
                              GError **error)
{
    for (uint32_t i = 0; i < merging->sources->len; i++) {
        const RgsMergeSource *source = rgs_merging_source(merging, i);
        if (source->mapping)
            return rgs_merge_corrections_check(
                corrections, (RgsMappingEnds){source->mapping, source->skeleton, merging->target}, error);
    }
    return true;
}

static bool find_character(RgsMerging *merging, const RgsCall *call, GError **error)
{
    const GArray *characters = merging->tags->characters;
    const char *name = rgs_call_text(call, "character");
    merging->character = name                   ? rgs_tags_find_character(merging->tags, name, error)
                         : characters->len == 1 ? 0
                                                : RGS_NO_CHARACTER;
    if (name || characters->len < 2)
        return !name || merging->character != RGS_NO_CHARACTER;
    g_autoptr(GString) names = g_string_new(NULL);
    for (uint32_t i = 0; i < characters->len; i++)
        g_string_append_printf(names, "%s'%s'", i ? ", " : "", rgs_tags_character(merging->tags, i)->name);
    return rgs_fail(error, RGS_ERROR_USAGE,
                    "there are several characters; say with --character which gets the clips: %s",
                    names->str);
}

RgsMerging *rgs_merging_new(const RgsDocument *document, const RgsCall *call, RgsMergeDepth depth,
                            GError **error)
{
    g_autoptr(RgsMergeCorrections) corrections = rgs_merge_corrections_new(call, error);
    if (!corrections)
        return NULL;
    g_autoptr(RgsMerging) merging = g_new0(RgsMerging, 1);
    merging->sources = list_sources(document, call);
    merging->tags = rgs_tags_new(document);
    if (depth > RGS_MERGE_OPEN && !find_character(merging, call, error))
        return NULL;
    if (depth > RGS_MERGE_OPEN)
        merging->target = rgs_skeleton_new(document, merging->tags, merging->character);
    work_on_all(merging, (Batch){merging->target, corrections, .depth = depth}, call->progress);
    if (call->progress && is_cancelled(&call->progress->is_cancelled)) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "it was cancelled");
        return NULL;
    }
    return check_sources(merging, error) && check_corrections(merging, corrections, error)
               ? g_steal_pointer(&merging)
               : NULL;
}

void rgs_merging_name_bad_files(const RgsCall *call, GError **error)
{
    if (!rgs_import_reads_files(call))
        return;
    g_autoptr(RgsDocument) empty = rgs_document_new();
    g_autoptr(GError) failure = NULL;
    rgs_merging_free(rgs_merging_new(empty, call, RGS_MERGE_OPEN, &failure));
    if (!failure)
        return;
    g_prefix_error(&failure, "%s\nBesides, ", (*error)->message);
    g_clear_error(error);
    g_propagate_error(error, g_steal_pointer(&failure));
}

GPtrArray *rgs_merging_groups(const RgsMerging *merging)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_text = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < merging->sources->len; i++) {
        RgsMergeSource *source = rgs_merging_source(merging, i);
        if (!source->mapping)
            continue;
        char *text = rgs_mapping_text(source->mapping);
        GPtrArray *group = g_hash_table_lookup(by_text, text);
        if (!group)
            g_ptr_array_add(groups, group = g_ptr_array_new());
        g_hash_table_insert(by_text, text, group);
        g_ptr_array_add(group, source);
    }
    return groups;
}
