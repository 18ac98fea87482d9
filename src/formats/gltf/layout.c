// Where the bytes of each view go. Bytes that no view of ours dropped are never touched, only moved by a
// multiple of four, so alignment and whatever an unknown extension keeps between the views stay.
#include "formats/gltf/writer.h"

#include "formats/disk.h"
#include "formats/gltf/extensions.h"
#include "formats/gltf/references.h"
#include "formats/media_type.h"

typedef struct Range {
    size_t start;
    size_t end;
    bool is_dropped;
    size_t cut_before; // For a cut: the bytes that earlier cuts take out.
} Range;

// What becomes of one buffer.
typedef struct Move {
    GArray *ranges; // Its views; then the cuts made from them.
    size_t buffer;  // The one it goes into,
    size_t offset;  // and where.
} Move;

static size_t round_up(size_t offset)
{
    return (offset + 3) & ~(size_t)3;
}

// The object that says where a view's compressed data lies, or NULL.
static json_t *compression_of(const json_t *view)
{
    const char *name = rgs_gltf_meshopt_name(view);
    return name ? json_object_get(json_object_get(view, "extensions"), name) : NULL;
}

static void gather_ranges(const json_t *views, bool is_dropped, Move *moves)
{
    for (size_t i = 0; i < json_array_size(views); i++) {
        const json_t *places[] = {json_array_get(views, i), compression_of(json_array_get(views, i))};
        for (int k = 0; k < 2 && places[k]; k++) {
            const size_t start = rgs_json_count(places[k], "byteOffset");
            const Range range = {start, start + rgs_json_count(places[k], "byteLength"),
                                 .is_dropped = is_dropped};
            g_array_append_val(moves[rgs_json_count(places[k], "buffer")].ranges, range);
        }
    }
}

static int by_start(const void *a, const void *b)
{
    const Range *ranges[] = {a, b};
    return (ranges[0]->start > ranges[1]->start) - (ranges[0]->start < ranges[1]->start);
}

// The parts of dropped views that no other view overlaps.
static void find_cuts(Move *move, size_t size)
{
    g_autoptr(GArray) ranges = g_steal_pointer(&move->ranges);
    g_array_sort(ranges, by_start);
    g_autofree size_t *next_kept = g_new(size_t, ranges->len + 1);
    next_kept[ranges->len] = round_up(size);
    for (uint32_t i = ranges->len; i-- > 0;) {
        const Range *range = &g_array_index(ranges, Range, i);
        next_kept[i] = range->is_dropped ? next_kept[i + 1] : range->start & ~(size_t)3;
    }
    move->ranges = g_array_new(FALSE, FALSE, sizeof(Range));
    size_t reached = 0;
    size_t total = 0;
    for (uint32_t i = 0; i < ranges->len; i++) {
        const Range *range = &g_array_index(ranges, Range, i);
        const Range cut = {round_up(MAX(range->start, reached)), MIN(round_up(range->end), next_kept[i]),
                           true, total};
        if (range->is_dropped && cut.start < cut.end) {
            g_array_append_val(move->ranges, cut);
            total += cut.end - cut.start;
        }
        reached = MAX(reached, range->is_dropped ? cut.end : range->end);
    }
}

static size_t moved_offset(const Move *move, size_t offset)
{
    uint32_t low = 0;
    for (uint32_t high = move->ranges->len; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (g_array_index(move->ranges, Range, middle).end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    const Range *last = low > 0 ? &g_array_index(move->ranges, Range, low - 1) : NULL;
    return move->offset + offset - (last ? last->cut_before + last->end - last->start : 0);
}

static void append_kept(GByteArray *out, Move *move, const uint8_t *data, size_t size)
{
    if (size > 0)
        g_byte_array_append(out, (const guint8[3]){0}, -out->len % 4);
    move->offset = out->len;
    size_t at = 0;
    for (uint32_t i = 0; i <= move->ranges->len && at < size; i++) {
        const Range cut =
            i < move->ranges->len ? g_array_index(move->ranges, Range, i) : (Range){.start = size};
        g_byte_array_append(out, data + at, (guint)(cut.start - at));
        at = cut.end;
    }
}

static void move_views(RgsGltfWriter *writer, const Move *moves)
{
    for (size_t i = 0; i < json_array_size(json_object_get(writer->root, "bufferViews")); i++) {
        for (int is_compression = 0; is_compression < 2; is_compression++) {
            const json_t *view = json_array_get(json_object_get(writer->root, "bufferViews"), i);
            const json_t *place = is_compression ? compression_of(view) : view;
            const size_t offset = rgs_json_count(place, "byteOffset");
            const size_t moved =
                place ? moved_offset(&moves[rgs_json_count(place, "buffer")], offset) : offset;
            if (moved == offset)
                continue;
            json_t *own = rgs_json_own_element(rgs_json_own_array(writer->root, "bufferViews"), i);
            if (is_compression)
                own = rgs_json_own_object(rgs_json_own_object(own, "extensions"), rgs_gltf_meshopt_name(own));
            rgs_json_set_count(own, "byteOffset", moved);
        }
    }
}

// Images that name the same file share one view.
static void take_images_in(RgsGltfWriter *writer)
{
    g_autoptr(GHashTable) views = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < json_array_size(json_object_get(writer->root, "images")); i++) {
        const json_t *source = json_array_get(json_object_get(writer->root, "images"), i);
        GBytes *bytes = rgs_gltf_origin_resource(writer->origin, source);
        if (!rgs_media_type(bytes))
            continue;
        json_t *image = rgs_json_own_element(rgs_json_own_array(writer->root, "images"), i);
        json_object_del(image, "uri");
        json_object_set_new(image, "mimeType", json_string(rgs_media_type(bytes)));
        if (!g_hash_table_contains(views, bytes)) {
            const size_t view =
                rgs_gltf_add_view(writer, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
            g_hash_table_insert(views, bytes, GSIZE_TO_POINTER(view));
        }
        rgs_json_set_count(image, "bufferView", GPOINTER_TO_SIZE(g_hash_table_lookup(views, bytes)));
    }
}

static const json_t *buffer_at(const RgsGltfWriter *writer, size_t index)
{
    return json_array_get(json_object_get(writer->root, "buffers"), index);
}

// One that holds data and has no special role.
static bool is_plain(const RgsGltfWriter *writer, size_t index)
{
    return index < writer->buffers->len && writer->buffers->pdata[index] &&
           !json_object_get(buffer_at(writer, index), "extensions");
}

static bool is_packing(const RgsGltfWriter *writer)
{
    return writer->is_glb && (writer->packs_all || !writer->origin->glb.json);
}

bool rgs_gltf_has_binary_chunk(const RgsGltfWriter *writer)
{
    const bool has_data = writer->buffers->len > 0 && writer->buffers->pdata[0];
    return writer->is_glb && has_data &&
           (is_packing(writer) || !json_object_get(buffer_at(writer, 0), "uri"));
}

// New data is the buffer past the last. It, and when packing all plain buffers, go into the first plain one.
static void plan_moves(const RgsGltfWriter *writer, Move *moves, size_t count)
{
    size_t home = 0;
    while (home < count - 1 && !is_plain(writer, home))
        home++;
    for (size_t i = 0; i < count; i++) {
        const bool is_packed = is_packing(writer) && !writer->origin->has_unknown_extension &&
                               is_plain(writer, i) && !json_object_get(buffer_at(writer, i), "extras");
        moves[i] = (Move){g_array_new(FALSE, FALSE, sizeof(Range)),
                          .buffer = i == count - 1 || is_packed ? home : i};
    }
    if (json_array_size(writer->dropped_views) == 0)
        return;
    gather_ranges(json_object_get(writer->root, "bufferViews"), false, moves);
    gather_ranges(writer->dropped_views, true, moves);
    for (size_t i = 0; i < count; i++) {
        // The buffer that compressed views unpack into has no bytes to cut.
        if (!writer->buffers->pdata[i])
            g_array_set_size(moves[i].ranges, 0);
        find_cuts(&moves[i], rgs_json_count(buffer_at(writer, i), "byteLength"));
    }
}

// Only the buffer that takes the new data grows.
static bool fits_limit(const RgsGltfWriter *writer, const Move *moves, size_t count)
{
    uint64_t size = 0;
    for (size_t i = 0; i < count; i++) {
        if (moves[i].buffer == moves[count - 1].buffer)
            size += round_up(rgs_json_count(buffer_at(writer, i), "byteLength"));
    }
    return size <= RGS_LARGEST_FILE && !writer->is_too_large;
}

// Builds each buffer that changes. `contents` gets NULL for one that stays as it is.
static void fill_buffers(const RgsGltfWriter *writer, Move *moves, GByteArray **contents, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const bool has_data = rgs_json_count(buffer_at(writer, i), "byteLength") > 0;
        const bool changes = moves[i].ranges->len > 0 || (moves[i].buffer != i && has_data);
        if (changes && !contents[moves[i].buffer])
            contents[moves[i].buffer] = g_byte_array_new();
    }
    for (size_t i = 0; i < count; i++) {
        if (contents[moves[i].buffer]) {
            append_kept(contents[moves[i].buffer], &moves[i],
                        g_bytes_get_data(writer->buffers->pdata[i], NULL),
                        rgs_json_count(buffer_at(writer, i), "byteLength"));
        }
    }
}

static void replace_buffers(RgsGltfWriter *writer, const Move *moves, GByteArray **contents, size_t count)
{
    json_t *buffers = rgs_json_own_array(writer->root, "buffers");
    g_autofree size_t *map = g_new0(size_t, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (contents[i]) {
            rgs_json_set_count(rgs_json_own_element(buffers, kept), "byteLength", contents[i]->len);
            g_bytes_unref(writer->buffers->pdata[kept]);
            writer->buffers->pdata[kept] = g_byte_array_free_to_bytes(contents[i]);
        }
        const bool is_empty = rgs_json_count(json_array_get(buffers, kept), "byteLength") == 0;
        const bool goes = moves[i].buffer != i || (is_empty && (contents[i] || i == count - 1));
        map[i] = moves[i].buffer != i ? map[moves[i].buffer] : kept;
        if (goes) {
            json_array_remove(buffers, kept);
            g_ptr_array_remove_index(writer->buffers, (guint)kept);
        }
        kept += !goes;
    }
    if (kept == 0)
        json_object_del(writer->root, "buffers");
    rgs_gltf_renumber(writer->root, "buffers", map, count);
}

bool rgs_gltf_lay_out(RgsGltfWriter *writer)
{
    if (is_packing(writer))
        take_images_in(writer);
    if (writer->added->len == 0 && json_array_size(writer->dropped_views) == 0 && !is_packing(writer))
        return !writer->is_too_large;
    json_array_append_new(rgs_json_own_array(writer->root, "buffers"),
                          json_pack("{s:I}", "byteLength", (json_int_t)writer->added->len));
    g_ptr_array_add(writer->buffers, g_bytes_new(writer->added->data, writer->added->len));
    const size_t count = writer->buffers->len;
    g_autofree Move *moves = g_new0(Move, count);
    g_autofree GByteArray **contents = g_new0(GByteArray *, count);
    plan_moves(writer, moves, count);
    const bool fits = fits_limit(writer, moves, count);
    if (fits) {
        fill_buffers(writer, moves, contents, count);
        move_views(writer, moves);
        replace_buffers(writer, moves, contents, count);
    }
    for (size_t i = 0; i < count; i++)
        g_array_unref(moves[i].ranges);
    return fits;
}
