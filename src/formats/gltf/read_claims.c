// What a file may claim beyond its size. Each budget has a base and grows with the bytes of the model's
// files, so that a small file cannot ask for a huge job and a large one is never refused.
#include "formats/gltf/reader.h"

#include "document/error.h"
#include "formats/image.h"

enum {
    BASE_BYTES = 256 << 20,
    BYTES_PER_BYTE = 32,
    BASE_ELEMENTS = 100000,
    BASE_PIXELS = 1 << 25,
    PIXELS_PER_BYTE = 1000, // A plain colour in an RGB PNG comes to about 300.
};

static bool fail_on_limit(RgsGltfReader *reader, const char *message)
{
    if (!reader->error) {
        rgs_gltf_fault(reader, "%s", message);
        reader->error->code = RGS_ERROR_LIMIT;
    }
    return false;
}

bool rgs_gltf_charge(RgsGltfReader *reader, uint64_t bytes)
{
    reader->unpacked += bytes;
    if (reader->unpacked > BASE_BYTES + BYTES_PER_BYTE * reader->size)
        return fail_on_limit(
            reader, "the data would unpack to more than the limit of 256 MiB plus 32 times the model's size");
    return !reader->error;
}

bool rgs_gltf_claim(RgsGltfReader *reader, const RgsAccessor *accessor)
{
    if (accessor && !accessor->data.bytes && !accessor->undecoded)
        reader->claimed += accessor->count;
    if (reader->claimed > BASE_ELEMENTS + reader->size)
        return fail_on_limit(reader,
                             "the vertices, keys and instances that have no data are more than the limit "
                             "of 100,000 plus one for each byte of the model");
    return !reader->error;
}

static void append_children(const json_t *node, bool *is_met, GArray *list)
{
    const json_t *children = json_object_get(node, "children");
    for (size_t i = 0; i < json_array_size(children); i++) {
        const uint32_t child = (uint32_t)json_number_value(json_array_get(children, i));
        if (json_is_null(json_array_get(children, i)) || is_met[child])
            continue;
        g_array_append_val(list, child);
        is_met[child] = true;
    }
}

// Level by level from the roots, which never reach a cycle.
void rgs_gltf_check_depth(RgsGltfReader *reader)
{
    const json_t *nodes = json_object_get(reader->origin->root, "nodes");
    const size_t count = json_array_size(nodes);
    if (count <= RGS_GLTF_DEEPEST_NODE)
        return;
    g_autofree bool *is_child = g_new0(bool, count);
    g_autofree bool *is_met = g_new0(bool, count);
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (size_t i = 0; i < count; i++)
        append_children(json_array_get(nodes, i), is_child, queue);
    g_array_set_size(queue, 0);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_child[i])
            g_array_append_val(queue, i);
    }
    uint32_t next = 0;
    for (uint32_t depth = 0; depth < RGS_GLTF_DEEPEST_NODE; depth++) {
        for (const uint32_t end = queue->len; next < end; next++)
            append_children(json_array_get(nodes, g_array_index(queue, uint32_t, next)), is_met, queue);
    }
    if (next < queue->len)
        fail_on_limit(reader, "its nodes nest deeper than the limit of 10,000");
}

void rgs_gltf_weigh_images(RgsGltfReader *reader)
{
    uint64_t left = BASE_PIXELS + PIXELS_PER_BYTE * reader->size;
    for (uint32_t slot = 0; slot < rgs_document_slots(reader->document, RGS_KIND_IMAGE); slot++) {
        GBytes *bytes = rgs_image_at(reader->document, slot)->bytes;
        const uint64_t pixels = bytes ? rgs_image_count_pixels(bytes) : 0;
        if (pixels <= left)
            left -= pixels;
        else
            g_hash_table_insert(reader->origin->outsized_images, GUINT_TO_POINTER(slot), g_bytes_ref(bytes));
    }
}
