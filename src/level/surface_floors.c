#include "level/surface_floors.h"

#include "level/surface_layout.h"

// The plan is parted into cells, and wraps round, so that its size has no limit.
enum {
    CELL_METRES = 8,
    CELLS_ACROSS = 32
};

typedef struct Entry {
    RgsExtent extent;
    uint32_t index; // In the layout.
} Entry;

struct RgsFloors {
    GArray *cells[CELLS_ACROSS][CELLS_ACROSS]; // Entry; NULL for none.
};

// A block of cells, which may wrap round.
typedef struct Block {
    uint32_t x;
    uint32_t z;
    uint32_t across;
    uint32_t count;
} Block;

static uint32_t cell_of(float place)
{
    return (uint32_t)(int32_t)floorf(glm_clamp(place / CELL_METRES, -1e9F, 1e9F));
}

static Entry entry_of(const GArray *layout, uint32_t index)
{
    const RgsSurface *surface = rgs_layout_at(layout, index);
    vec3s box[2];
    glms_aabb_transform((vec3s[2]){glms_vec3_zero(), surface->size}, surface->world, box);
    return (Entry){{box[0], box[1]}, index};
}

static Block block_under(RgsExtent extent)
{
    if (!isfinite(glms_vec3_hadd(extent.low) + glms_vec3_hadd(extent.high)))
        return (Block){0};
    const uint32_t x = cell_of(extent.low.x), z = cell_of(extent.low.z);
    const uint32_t across = MIN(cell_of(extent.high.x) - x + 1, CELLS_ACROSS);
    return (Block){x, z, across, across * MIN(cell_of(extent.high.z) - z + 1, CELLS_ACROSS)};
}

static GArray **cell_in(RgsFloors *plan, Block block, uint32_t number)
{
    return &plan->cells[(block.x + number % block.across) % CELLS_ACROSS]
                       [(block.z + number / block.across) % CELLS_ACROSS];
}

static void enter(RgsFloors *plan, Entry entry)
{
    const Block block = block_under(entry.extent);
    for (uint32_t i = 0; i < block.count; i++) {
        GArray **cell = cell_in(plan, block, i);
        *cell = g_array_append_val(*cell ? *cell : g_array_new(FALSE, FALSE, sizeof entry), entry);
    }
}

RgsFloors *rgs_floors_new(const GArray *layout)
{
    RgsFloors *floors = g_new0(RgsFloors, 1);
    for (uint32_t i = 0; i < layout->len; i++) {
        if (rgs_layout_at(layout, i)->kind == RGS_SURFACE_FLOOR && !rgs_layout_at(layout, i)->is_erased)
            enter(floors, entry_of(layout, i));
    }
    return floors;
}

void rgs_floors_free(RgsFloors *floors)
{
    for (int x = 0; x < CELLS_ACROSS; x++) {
        for (int z = 0; z < CELLS_ACROSS; z++)
            g_clear_pointer(&floors->cells[x][z], g_array_unref);
    }
    g_free(floors);
}

bool rgs_floors_lie_under(const RgsFloors *floors, vec3s point, float depth)
{
    if (!isfinite(point.x + point.z))
        return false;
    const GArray *cell = floors->cells[cell_of(point.x) % CELLS_ACROSS][cell_of(point.z) % CELLS_ACROSS];
    for (uint32_t i = 0; cell && i < cell->len; i++) {
        const RgsExtent *extent = &g_array_index(cell, Entry, i).extent;
        if (point.x >= extent->low.x && point.x <= extent->high.x && point.z >= extent->low.z &&
            point.z <= extent->high.z && point.y >= extent->low.y && point.y - depth <= extent->high.y)
            return true;
    }
    return false;
}

static bool touch(const RgsExtent *first, const RgsExtent *second)
{
    for (int axis = 0; axis < 3; axis++) {
        if (first->low.raw[axis] > second->high.raw[axis] + RGS_SURFACE_TOLERANCE ||
            second->low.raw[axis] > first->high.raw[axis] + RGS_SURFACE_TOLERANCE)
            return false;
    }
    return true;
}

// The node of a surface on the plan that the entry's lies in, or RGS_NONE.
static RgsId find_covered(RgsFloors *plan, const GArray *layout, const Entry *entry)
{
    const Block block = block_under(entry->extent);
    for (uint32_t i = 0; i < block.count; i++) {
        const GArray *cell = *cell_in(plan, block, i);
        for (uint32_t k = 0; cell && k < cell->len; k++) {
            const Entry *other = &g_array_index(cell, Entry, k);
            if (touch(&entry->extent, &other->extent) &&
                rgs_surfaces_overlap(rgs_layout_at(layout, other->index),
                                     rgs_layout_at(layout, entry->index)))
                return rgs_layout_at(layout, other->index)->node;
        }
    }
    return RGS_NONE;
}

GArray *rgs_layout_find_overlaps(const GArray *layout)
{
    GArray *overlaps = g_array_new(FALSE, FALSE, sizeof(RgsOverlap));
    g_autoptr(RgsFloors) plan = g_new0(RgsFloors, 1);
    for (uint32_t i = 0; i < layout->len; i++) {
        const Entry entry = entry_of(layout, i);
        const RgsOverlap overlap = {rgs_layout_at(layout, i)->node, find_covered(plan, layout, &entry)};
        if (overlap.earlier)
            g_array_append_val(overlaps, overlap);
        enter(plan, entry);
    }
    return overlaps;
}
