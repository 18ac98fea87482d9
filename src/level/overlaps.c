#include "level/overlaps.h"

#include "document/placable.h"
#include "level/world.h"

#include <string.h>

// Equal for copies that lie in one another.
typedef struct Spot {
    const RgsType *type;
    int64_t mesh;
    int64_t matrix[12]; // In millimetres.
} Spot;

// An open table of the placables seen so far. Spots are large, so it holds only their hashes.
typedef struct Bucket {
    uint32_t hash;
    RgsId node;
} Bucket;

typedef struct Search {
    const RgsDocument *document;
    mat4s *worlds; // Made once a placable with a parent is met.
    Bucket *buckets;
    size_t mask;
} Search;

static int64_t millimetres(float metres)
{
    return metres > -1e12F && metres < 1e12F ? (int64_t)((double)metres * 1000 + (metres < 0 ? -0.5 : 0.5))
                                             : 0;
}

// Walls, pieces and belts meet at a corner by sharing an origin. Anything else there overlaps, however it is
// turned.
static Spot spot_of(Search *search, const RgsNode *node)
{
    const RgsLook *look = &node->type->look;
    const bool extends = look->parts->len == 0 || look->stretch;
    if (node->parent && !search->worlds)
        search->worlds = rgs_worlds_new(search->document);
    const mat4s world = node->parent ? search->worlds[rgs_id_slot(node->object.id)]
                        : extends    ? rgs_transform_to_matrix(&node->rest)
                                     : glms_translate_make(node->rest.translation);
    Spot spot = {node->type, extends && !look->model ? node->mesh : RGS_NONE, {0}};
    for (int column = extends ? 0 : 3; column < 4; column++) {
        for (int row = 0; row < 3; row++)
            spot.matrix[3 * column + row] = millimetres(world.raw[column][row]);
    }
    return spot;
}

static uint32_t hash_of(const Spot *spot)
{
    uint64_t hash = (uintptr_t)spot->type + (uint64_t)spot->mesh;
    for (size_t i = 0; i < G_N_ELEMENTS(spot->matrix); i++)
        hash = (hash ^ hash >> 29 ^ (uint64_t)spot->matrix[i]) * 0x9E3779B97F4A7C15U;
    return (uint32_t)(hash >> 32);
}

static bool is_at(Search *search, RgsId node, const Spot *spot)
{
    const Spot own = spot_of(search, rgs_node_get(search->document, node));
    return own.type == spot->type && own.mesh == spot->mesh &&
           memcmp(own.matrix, spot->matrix, sizeof own.matrix) == 0;
}

// The first placable at the node's spot, which may be the node itself.
static RgsId first_at(Search *search, const RgsNode *node)
{
    const Spot spot = spot_of(search, node);
    const uint32_t hash = hash_of(&spot);
    for (size_t place = hash;; place++) {
        Bucket *bucket = &search->buckets[place & search->mask];
        if (!bucket->node)
            *bucket = (Bucket){hash, node->object.id};
        if (bucket->node == node->object.id || (bucket->hash == hash && is_at(search, bucket->node, &spot)))
            return bucket->node;
    }
}

GArray *rgs_level_overlaps(const RgsDocument *document)
{
    const size_t size = (size_t)2 << g_bit_storage(rgs_placable_count(document));
    Search search = {document, NULL, g_new0(Bucket, size), size - 1};
    GArray *overlaps = g_array_new(FALSE, FALSE, sizeof(RgsOverlap));
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        if (!node || !node->type)
            continue;
        const RgsOverlap overlap = {first_at(&search, node), node->object.id};
        if (overlap.first != overlap.copy)
            g_array_append_val(overlaps, overlap);
    }
    g_free(search.worlds);
    g_free(search.buckets);
    return overlaps;
}
