#include "commands/draw_cache.h"

#include "document/names.h"

struct RgsDrawCache {
    GHashTable *decoded;      // const RgsObject * to RgsDecoded *, which holds a reference to it.
    GHashTable *posed;        // GBytes * to RgsDrawMesh *, for the present job.
    GHashTable *posed_before; // The same for the job before: turning the camera deforms nothing.
    bool was_past_limit;
};

static void free_decoded(void *data)
{
    RgsDecoded *decoded = data;
    rgs_object_unref(decoded->object);
    g_bytes_unref(decoded->values);
    g_bytes_unref(decoded->integers);
    g_free(decoded);
}

static GHashTable *new_posed_table(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                 rgs_draw_mesh_unref);
}

RgsDrawCache *rgs_draw_cache_new(void)
{
    RgsDrawCache *cache = g_new(RgsDrawCache, 1);
    *cache = (RgsDrawCache){g_hash_table_new_full(NULL, NULL, NULL, free_decoded), new_posed_table(),
                            new_posed_table(), false};
    return cache;
}

void rgs_draw_cache_free(RgsDrawCache *cache)
{
    if (!cache)
        return;
    g_hash_table_unref(cache->decoded);
    g_hash_table_unref(cache->posed);
    g_hash_table_unref(cache->posed_before);
    g_free(cache);
}

static gboolean is_stale(void *object, G_GNUC_UNUSED void *decoded, void *document)
{
    return rgs_document_get(document, ((const RgsObject *)object)->id) != object;
}

void rgs_draw_cache_begin(const RgsDrawJob *job)
{
    RgsDrawCache *cache = job->cache;
    if (g_hash_table_foreach_remove(cache->decoded, is_stale, (void *)job->document) > 0)
        g_hash_table_remove_all(cache->posed);
    g_hash_table_unref(cache->posed_before);
    cache->posed_before = cache->posed;
    cache->posed = new_posed_table();
}

RgsDecoded *rgs_draw_cache_get(const RgsDrawJob *job, RgsId id)
{
    const RgsObject *object = rgs_document_get(job->document, id);
    RgsDecoded *decoded = g_hash_table_lookup(job->cache->decoded, object);
    if (!decoded) {
        decoded = g_new0(RgsDecoded, 1);
        decoded->object = rgs_object_ref(object);
        g_hash_table_insert(job->cache->decoded, (void *)object, decoded);
    }
    return decoded;
}

void rgs_draw_cache_fail(const RgsDrawJob *job, RgsId id, const char *cause)
{
    RgsDecoded *decoded = rgs_draw_cache_get(job, id);
    if (cause && job->warnings && !decoded->has_failed) {
        g_autofree char *label = rgs_names_label(job->document, id);
        g_ptr_array_add(job->warnings, g_strdup_printf("%s '%s' is not shown: %s",
                                                       rgs_kind_name(rgs_id_kind(id)), label, cause));
    }
    decoded->has_failed = true;
}

void rgs_draw_cache_note_limit(const RgsDrawJob *job, const GError *error)
{
    if (error && job->warnings && !job->cache->was_past_limit)
        g_ptr_array_add(job->warnings,
                        g_strdup_printf("the scene's meshes are not shown: %s", error->message));
    job->cache->was_past_limit = error && (job->warnings || job->cache->was_past_limit);
}

const RgsDrawMesh *rgs_draw_cache_find_posed(RgsDrawCache *cache, GBytes *key)
{
    void *kept_key = NULL, *mesh = NULL;
    if (g_hash_table_steal_extended(cache->posed_before, key, &kept_key, &mesh))
        g_hash_table_insert(cache->posed, kept_key, mesh);
    return g_hash_table_lookup(cache->posed, key);
}

void rgs_draw_cache_keep_posed(RgsDrawCache *cache, GBytes *key, RgsDrawMesh *mesh)
{
    g_hash_table_insert(cache->posed, g_bytes_ref(key), mesh);
}
