// Asset checks of meshes: budgets, degenerate triangles and bad weights.
#include "surface/check_private.h"

#include <inttypes.h>
#include <math.h>

// More than rounding four weights to bytes can lose.
#define WEIGHT_TOLERANCE 0.01F

typedef struct Meshes {
    const RgsCheck *check;
    RgsFindings *findings;
    GHashTable *seen; // Vertices and indices (two RgsId in a gint64) to the RgsFinding about them, or NULL.
    const RgsMesh *mesh;
    const RgsPlacement *placement;
} Meshes;

static void add_nodes(const Meshes *job, RgsFinding *finding)
{
    g_array_append_vals(finding->nodes, job->placement->nodes->data, job->placement->nodes->len);
}

static RgsFinding *add(const Meshes *job, const char *rule, RgsSeverity severity, char *taken_message,
                       const char *advice)
{
    g_autofree char *message = taken_message;
    g_autofree char *subject = rgs_finding_subject(job->check->document, job->mesh->object.id);
    RgsFinding *finding = rgs_findings_add(job->findings, rule, severity, subject, "%s", message);
    rgs_finding_advise(finding, "%s", advice);
    add_nodes(job, finding);
    return finding;
}

static const RgsPrimitive *primitive_at(const Meshes *job, uint32_t index)
{
    return &g_array_index(job->mesh->primitives, RgsPrimitive, index);
}

static void check_budgets(const Meshes *job, uint64_t triangles)
{
    const RgsAssetLimits *limits = &job->check->options.profile->assets;
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    uint64_t vertices = 0;
    for (uint32_t i = 0; i < job->mesh->primitives->len; i++) {
        const RgsId positions = rgs_primitive_attribute(primitive_at(job, i), "POSITION", 0);
        if (positions && g_hash_table_add(counted, GUINT_TO_POINTER(positions)))
            vertices += rgs_accessor_get(job->check->document, positions)->count;
    }
    if (rgs_check_wants(job->check, RGS_ASSET_VERTEX_BUDGET) && limits->mesh_vertices > 0 &&
        (double)vertices > limits->mesh_vertices)
        add(job, "vertex-budget", RGS_SEVERITY_WARNING,
            g_strdup_printf("It has %" PRIu64 " vertices; the profile allows %.0f.", vertices,
                            limits->mesh_vertices),
            "Simplify it, or join vertices that hard edges and UV seams split.");
    if (rgs_check_wants(job->check, RGS_ASSET_TRIANGLE_BUDGET) && limits->mesh_triangles > 0 &&
        (double)triangles > limits->mesh_triangles)
        add(job, "triangle-budget", RGS_SEVERITY_WARNING,
            g_strdup_printf("It has %" PRIu64 " triangles; the profile allows %.0f.", triangles,
                            limits->mesh_triangles),
            "Simplify it.");
}

// Strips are joined by such triangles on purpose, and a morph target may open one up.
static uint32_t count_degenerate(const Meshes *job, const RgsPrimitive *primitive)
{
    if (primitive->mode != RGS_MODE_TRIANGLES || job->mesh->target_names->len > 0)
        return 0;
    g_auto(RgsTriangles) triangles = rgs_triangles_read(job->check->document, primitive);
    uint32_t count = 0;
    for (uint32_t i = 0; i < triangles.count; i++) {
        const vec3s first = rgs_triangles_corner(&triangles, i, 0);
        const vec3s normal = glms_vec3_cross(glms_vec3_sub(rgs_triangles_corner(&triangles, i, 1), first),
                                             glms_vec3_sub(rgs_triangles_corner(&triangles, i, 2), first));
        const float size = fabsf(normal.x) + fabsf(normal.y) + fabsf(normal.z);
        count += size == 0 || !isfinite(size);
    }
    return count;
}

// Meshes that share their triangles share one finding.
static void check_degenerate(const Meshes *job, uint64_t triangles)
{
    uint64_t count = 0;
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    void *earlier = NULL;
    for (uint32_t i = 0; i < job->mesh->primitives->len; i++) {
        const RgsPrimitive *primitive = primitive_at(job, i);
        const uint64_t key =
            (uint64_t)rgs_primitive_attribute(primitive, "POSITION", 0) << 32 | primitive->indices;
        void *finding = NULL;
        if (g_hash_table_lookup_extended(job->seen, &key, NULL, &finding)) {
            earlier = finding ? finding : earlier;
            continue;
        }
        const uint32_t own = count_degenerate(job, primitive);
        void *kept = g_memdup2(&key, sizeof key);
        g_hash_table_insert(job->seen, kept, NULL);
        if (own > 0)
            g_ptr_array_add(fresh, kept);
        count += own;
    }
    if (count == 0 && earlier)
        add_nodes(job, earlier);
    if (count == 0)
        return;
    RgsFinding *finding = add(job, "degenerate-triangles", RGS_SEVERITY_WARNING,
                              g_strdup_printf("%" PRIu64 " of its %" PRIu64 " triangles %s no area.", count,
                                              triangles, count == 1 ? "has" : "have"),
                              "Merge vertices that lie on one another, and dissolve what is left.");
    for (uint32_t i = 0; i < fresh->len; i++)
        g_hash_table_insert(job->seen, g_memdup2(fresh->pdata[i], sizeof(uint64_t)), finding);
}

static uint32_t count_bad_weights(const RgsDocument *document, const RgsPrimitive *primitive)
{
    const RgsAccessor *positions =
        rgs_accessor_get(document, rgs_primitive_attribute(primitive, "POSITION", 0));
    if (!positions)
        return 0;
    g_autofree float *sums = g_new0(float, positions->count);
    for (uint32_t set = 0;; set++) {
        const RgsAccessor *of_weights = rgs_primitive_numbered(document, primitive, "WEIGHTS", set);
        if (!of_weights)
            break;
        g_autoptr(GBytes) weight_bytes = rgs_accessor_floats(of_weights);
        const float *weights = g_bytes_get_data(weight_bytes, NULL);
        for (size_t i = 0; i < (size_t)positions->count * 4; i++)
            sums[i / 4] += weights[i] < 0 ? NAN : weights[i];
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < positions->count; i++)
        count += !(fabsf(sums[i] - 1) <= WEIGHT_TOLERANCE);
    return count;
}

static void check_weights(const Meshes *job)
{
    const RgsDocument *document = job->check->document;
    bool is_skinned = false;
    for (uint32_t i = 0; i < job->placement->nodes->len; i++)
        is_skinned |= rgs_node_get(document, rgs_ids_at(job->placement->nodes, i))->skin != RGS_NONE;
    uint64_t count = 0;
    for (uint32_t i = 0; is_skinned && i < job->mesh->primitives->len; i++)
        count += count_bad_weights(document, primitive_at(job, i));
    if (count > 0)
        add(job, "bad-weights", RGS_SEVERITY_WARNING,
            g_strdup_printf("The weights of %" PRIu64 " %s do not sum to 1, or are negative.", count,
                            count == 1 ? "vertex" : "vertices"),
            "Give every vertex a joint, normalise the weights, and export again.");
}

static void check_mesh(const Meshes *job, uint64_t triangles)
{
    check_budgets(job, triangles);
    for (uint32_t i = 0; i < job->mesh->primitives->len; i++) {
        if (rgs_primitive_is_readable(job->check->document, primitive_at(job, i)))
            continue;
        add(job, "unreadable-mesh", RGS_SEVERITY_UNCHECKED,
            g_strdup("Not checked: its vertices are compressed in a way that is not read."),
            "Check the model before it is compressed.");
        return;
    }
    if (rgs_check_wants(job->check, RGS_ASSET_DEGENERATE_TRIANGLES))
        check_degenerate(job, triangles);
    if (rgs_check_wants(job->check, RGS_ASSET_BAD_WEIGHTS))
        check_weights(job);
}

// GLib's own hash of 64 bits folds the halves together, and these two count up side by side.
static guint hash_pair(const void *key)
{
    return (guint)(*(const uint64_t *)key * 0x9E3779B97F4A7C15U >> 32);
}

void rgs_check_meshes(const RgsCheck *check, RgsFindings *findings)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(hash_pair, g_int64_equal, g_free, NULL);
    double drawn = 0;
    for (uint32_t slot = 0; slot < check->placements->len && !rgs_check_is_cancelled(check); slot++) {
        const Meshes job = {check, findings, seen, rgs_mesh_at(check->document, slot),
                            &g_array_index(check->placements, RgsPlacement, slot)};
        if (job.placement->copies == 0)
            continue;
        const uint64_t triangles = rgs_mesh_triangle_count(check->document, job.mesh);
        check_mesh(&job, triangles);
        drawn += (double)triangles * (double)job.placement->copies;
    }
    const double most = check->options.profile->assets.file_triangles;
    if (rgs_check_wants(check, RGS_ASSET_TRIANGLE_BUDGET) && most > 0 && drawn > most)
        rgs_finding_advise(rgs_findings_add(findings, "triangle-budget", RGS_SEVERITY_WARNING, "file",
                                            "It draws %.0f triangles; the profile allows %.0f.", drawn, most),
                           "Simplify the meshes that are drawn most often.");
}
