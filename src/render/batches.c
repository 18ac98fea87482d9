#include "render/batches.h"

#include "render/deform.h"

enum {
    FIRST_LOCATION = 12,
    LOCATIONS = 4, // Every OpenGL 3.3 has 16.
    MOST_IN_EXACT_ORDER = 64
};

typedef struct Instance {
    float rows[3][4];
    float tint[4];
} Instance;

typedef struct Entry {
    const RgsDrawItem *item;
    float rank; // The lowest is drawn first.
    bool is_mirrored;
} Entry;

static int by_rank(const void *first, const void *second)
{
    const Entry *a = first, *b = second;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static GArray *rank_items(const GPtrArray *items, const RgsCamera *camera, RgsBatchOrder order)
{
    const vec3s back = rgs_camera_axes(camera).col[2];
    GArray *entries = g_array_sized_new(FALSE, FALSE, sizeof(Entry), items->len);
    for (uint32_t i = 0; i < items->len; i++) {
        const RgsDrawItem *item = items->pdata[i];
        const vec3s center = glms_mat4_mulv3(item->world, rgs_bounds_center(item->mesh->bounds), 1);
        const float nearness = glms_vec3_dot(center, back);
        const Entry entry = {item, order == RGS_BATCH_NEAREST_FIRST ? -nearness : nearness,
                             rgs_is_mirroring(item->world)};
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, by_rank);
    return entries;
}

static guint hash_kind(const void *data)
{
    const Entry *entry = data;
    return g_direct_hash(entry->item->mesh) * 31 + g_direct_hash(entry->item->material) + entry->is_mirrored;
}

static gboolean is_same_kind(const void *first, const void *second)
{
    const Entry *a = first, *b = second;
    return a->item->mesh == b->item->mesh && a->item->material == b->item->material &&
           a->is_mirrored == b->is_mirrored;
}

// Adds the batches, with their counts, and gives the number of each entry's.
static uint32_t *gather(GArray *batches, const GArray *entries, bool may_merge)
{
    g_autoptr(GHashTable) kinds = g_hash_table_new(hash_kind, is_same_kind);
    uint32_t *numbers = g_new(uint32_t, entries->len);
    for (uint32_t i = 0; i < entries->len; i++) {
        Entry *entry = &g_array_index(entries, Entry, i);
        void *number = NULL;
        if (!may_merge || !g_hash_table_lookup_extended(kinds, entry, NULL, &number)) {
            const RgsBatch batch = {.item = entry->item, .is_mirrored = entry->is_mirrored};
            number = GUINT_TO_POINTER(batches->len);
            g_array_append_val(batches, batch);
            g_hash_table_insert(kinds, entry, number);
        }
        numbers[i] = GPOINTER_TO_UINT(number);
        g_array_index(batches, RgsBatch, numbers[i]).count++;
    }
    return numbers;
}

static Instance instance_of(const RgsDrawItem *item, vec3s eye)
{
    Instance instance = {.tint = {item->tint.x, item->tint.y, item->tint.z, item->tint.w}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++)
            instance.rows[row][column] = item->world.raw[column][row];
        instance.rows[row][3] -= eye.raw[row];
    }
    return instance;
}

RgsBatches *rgs_batches_new(const GPtrArray *items, const RgsCamera *camera, RgsBatchOrder order)
{
    RgsBatches *batches = g_new(RgsBatches, 1);
    batches->all = g_array_new(FALSE, FALSE, sizeof(RgsBatch));
    g_autoptr(GArray) entries = rank_items(items, camera, order);
    g_autofree uint32_t *numbers =
        gather(batches->all, entries, order == RGS_BATCH_NEAREST_FIRST || items->len > MOST_IN_EXACT_ORDER);
    // Each `first` starts at its batch's end, and comes down as the batch is filled from the back.
    for (uint32_t i = 0, end = 0; i < batches->all->len; i++) {
        RgsBatch *batch = &g_array_index(batches->all, RgsBatch, i);
        batch->first = end += batch->count;
    }
    const vec3s eye = rgs_camera_eye(camera);
    g_autofree Instance *instances = g_new(Instance, entries->len);
    for (uint32_t i = entries->len; i-- > 0;)
        instances[--g_array_index(batches->all, RgsBatch, numbers[i]).first] =
            instance_of(g_array_index(entries, Entry, i).item, eye);
    glGenBuffers(1, &batches->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, batches->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(entries->len * sizeof *instances), instances, GL_STREAM_DRAW);
    return batches;
}

void rgs_batches_free(RgsBatches *batches)
{
    for (GLuint i = 0; i < LOCATIONS; i++)
        glDisableVertexAttribArray(FIRST_LOCATION + i);
    glDeleteBuffers(1, &batches->buffer);
    g_array_unref(batches->all);
    g_free(batches);
}

void rgs_batches_draw(const RgsBatches *batches, const RgsBatch *batch, RgsUploads *uploads)
{
    glBindBuffer(GL_ARRAY_BUFFER, batches->buffer);
    for (GLuint i = 0; i < LOCATIONS; i++) {
        const size_t offset = batch->first * sizeof(Instance) + i * sizeof(float[4]);
        glVertexAttribPointer(FIRST_LOCATION + i, 4, GL_FLOAT, GL_FALSE, sizeof(Instance),
                              GSIZE_TO_POINTER(offset));
        glVertexAttribDivisor(FIRST_LOCATION + i, 1);
        glEnableVertexAttribArray(FIRST_LOCATION + i);
    }
    glFrontFace(batch->is_mirrored ? GL_CW : GL_CCW);
    rgs_uploads_draw(uploads, batch->item->mesh, batch->count);
}
