#include "level/issue_memory.h"

#include "level/surface_floors.h"
#include "level/surface_layout.h"
#include "level/world.h"

#include <string.h>

enum {
    MOST_PLACED_SINGLY = 256 // With more, one walk over all nodes is quicker.
};

static void clear_entry(void *entry)
{
    rgs_object_unref(((RgsIssueEntry *)entry)->node);
}

RgsIssueMemory *rgs_issue_memory_new(void)
{
    RgsIssueMemory *memory = g_new0(RgsIssueMemory, 1);
    memory->entries = g_array_new(FALSE, TRUE, sizeof(RgsIssueEntry));
    g_array_set_clear_func(memory->entries, clear_entry);
    return memory;
}

void rgs_issue_memory_free(RgsIssueMemory *memory)
{
    g_array_unref(memory->entries);
    g_clear_pointer(&memory->overlaps, g_array_unref);
    g_free(memory);
}

static RgsIssueEntry *entry_at(const RgsIssueMemory *memory, uint32_t slot)
{
    return &g_array_index(memory->entries, RgsIssueEntry, slot);
}

static void note_change(RgsIssueMemory *memory, const RgsNode *node)
{
    if (rgs_surface_kind_of(node) >= 0)
        g_clear_pointer(&memory->overlaps, g_array_unref);
}

// Walls, pieces and belts meet at a corner by sharing an origin. Anything else there overlaps, however it is
// turned.
static void place(RgsIssueMemory *memory, uint32_t slot, mat4s world)
{
    RgsIssueEntry *entry = entry_at(memory, slot);
    const RgsNode *node = entry->node;
    if (!node || !node->type)
        return;
    note_change(memory, node);
    const RgsLook *look = &node->type->look;
    const bool extends = look->parts->len == 0 || look->stretch;
    RgsIssueSpot spot = {node->type, extends && !look->model ? node->mesh : RGS_NONE,
                         .hash = g_direct_hash(node->type)};
    for (int i = extends ? 0 : 9; i < 12; i++) {
        spot.matrix[i] = roundf(world.raw[i / 3][i % 3] * 1000) + 0.0F;
        uint32_t bits = 0;
        memcpy(&bits, &spot.matrix[i], sizeof bits);
        spot.hash = (spot.hash ^ bits) * 0x9E3779B1U;
        spot.hash ^= spot.hash >> 15;
    }
    entry->spot = spot;
}

// Gives the nodes (RgsId) that may have moved, or more than MOST_PLACED_SINGLY of them.
static GArray *take_changes(RgsIssueMemory *memory, const RgsDocument *document)
{
    GArray *moved = rgs_ids_new();
    const uint32_t slots = rgs_document_slots(document, RGS_KIND_NODE);
    for (uint32_t slot = slots; slot < memory->entries->len; slot++)
        note_change(memory, entry_at(memory, slot)->node);
    g_array_set_size(memory->entries, slots);
    for (uint32_t slot = 0; slot < memory->entries->len; slot++) {
        const RgsNode *node = rgs_node_at(document, slot);
        RgsIssueEntry *entry = entry_at(memory, slot);
        if (node == entry->node)
            continue;
        note_change(memory, entry->node);
        clear_entry(entry);
        *entry = (RgsIssueEntry){0};
        if (!node)
            continue;
        rgs_object_ref(&node->object);
        *entry = (RgsIssueEntry){node, .id = rgs_placable_id(node), .is_placable = node->placable != NULL};
        if (moved->len <= MOST_PLACED_SINGLY) {
            g_autoptr(GArray) tree = rgs_nodes_under(document, node->object.id);
            g_array_append_vals(moved, tree->data, tree->len);
        }
    }
    return moved;
}

void rgs_issue_memory_update(RgsIssueMemory *memory, const RgsDocument *document)
{
    g_autoptr(GArray) moved = take_changes(memory, document);
    g_autofree mat4s *worlds = moved->len > MOST_PLACED_SINGLY ? rgs_worlds_new(document) : NULL;
    for (uint32_t slot = 0; worlds && slot < memory->entries->len; slot++) {
        if (entry_at(memory, slot)->node)
            place(memory, slot, worlds[slot]);
    }
    for (uint32_t i = 0; !worlds && i < moved->len; i++)
        place(memory, rgs_id_slot(rgs_ids_at(moved, i)), rgs_world_of(document, rgs_ids_at(moved, i)));
    if (!memory->overlaps) {
        g_autoptr(GArray) layout = rgs_layout_read(document);
        memory->overlaps = rgs_layout_find_overlaps(layout);
    }
}

static bool is_same_spot(const RgsIssueSpot *first, const RgsIssueSpot *second)
{
    bool is_same = first->hash == second->hash && first->type == second->type && first->mesh == second->mesh;
    for (size_t i = 0; is_same && i < G_N_ELEMENTS(first->matrix); i++)
        is_same = first->matrix[i] == second->matrix[i];
    return is_same;
}

// In a table that has its full size from the start, which a GHashTable cannot be given.
uint32_t *rgs_issue_memory_find_twins(const RgsIssueMemory *memory)
{
    const uint32_t count = memory->entries->len, mask = (1U << g_bit_storage(2 * (gulong)count)) - 1;
    g_autofree uint32_t *table = g_new0(uint32_t, (size_t)mask + 1); // One more than a slot, or 0.
    uint32_t *twins = g_new(uint32_t, count + 1);
    for (uint32_t slot = 0; slot < count; slot++) {
        const RgsIssueSpot *spot = &entry_at(memory, slot)->spot;
        twins[slot] = slot;
        if (!spot->type)
            continue;
        uint32_t at = spot->hash & mask;
        while (table[at] && !is_same_spot(spot, &entry_at(memory, table[at] - 1)->spot))
            at = (at + 1) & mask;
        table[at] = table[at] ? table[at] : slot + 1;
        twins[slot] = table[at] - 1;
    }
    return twins;
}
