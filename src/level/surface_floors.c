#include "level/surface_floors.h"

#include "level/surface_layout.h"

// The plan is parted into cells, and wraps round, so that its size has no limit.
enum {
    CELL_METRES = 8,
    CELLS_ACROSS = 32
};

struct RgsFloors {
    GArray *cells[CELLS_ACROSS][CELLS_ACROSS]; // RgsExtent; NULL for none.
};

static uint32_t cell_of(float place)
{
    return (uint32_t)(int32_t)floorf(glm_clamp(place / CELL_METRES, -1e9F, 1e9F));
}

static void enter(RgsFloors *floors, RgsExtent extent)
{
    const uint32_t x = cell_of(extent.low.x), z = cell_of(extent.low.z);
    for (uint32_t i = 0; i < CELLS_ACROSS && i <= cell_of(extent.high.x) - x; i++) {
        for (uint32_t k = 0; k < CELLS_ACROSS && k <= cell_of(extent.high.z) - z; k++) {
            GArray **cell = &floors->cells[(x + i) % CELLS_ACROSS][(z + k) % CELLS_ACROSS];
            *cell = g_array_append_val(*cell ? *cell : g_array_new(FALSE, FALSE, sizeof extent), extent);
        }
    }
}

RgsFloors *rgs_floors_new(const GArray *layout)
{
    RgsFloors *floors = g_new0(RgsFloors, 1);
    for (uint32_t i = 0; i < layout->len; i++) {
        const RgsSurface *surface = rgs_layout_at(layout, i);
        if (surface->kind != RGS_SURFACE_FLOOR || surface->is_erased)
            continue;
        vec3s box[2];
        glms_aabb_transform((vec3s[2]){glms_vec3_zero(), surface->size}, surface->world, box);
        if (isfinite(glms_vec3_hadd(box[0]) + glms_vec3_hadd(box[1])))
            enter(floors, (RgsExtent){box[0], box[1]});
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
        const RgsExtent *extent = &g_array_index(cell, RgsExtent, i);
        if (point.x >= extent->low.x && point.x <= extent->high.x && point.z >= extent->low.z &&
            point.z <= extent->high.z && point.y >= extent->low.y && point.y - depth <= extent->high.y)
            return true;
    }
    return false;
}
