#include "rig/bake/baker.h"

#include "document/error.h"
#include "rig/controls.h"

#include <string.h>

uint32_t rgs_baker_name(RgsBaker *baker, const char *name)
{
    name = name ? name : "";
    void *place = NULL;
    if (!g_hash_table_lookup_extended(baker->text_places, name, NULL, &place)) {
        place = GUINT_TO_POINTER(baker->text->len);
        g_hash_table_insert(baker->text_places, g_strdup(name), place);
        rgs_bytes_put(baker->text, name, strlen(name) + 1);
    }
    return GPOINTER_TO_UINT(place);
}

static void remember_row(RgsBaker *baker, uint32_t index)
{
    GBytes *row = g_bytes_new(baker->rows->data + index * sizeof(RgsFloatRow), sizeof(RgsFloatRow));
    g_hash_table_insert(baker->row_places, row, GUINT_TO_POINTER(index + 1));
}

uint32_t rgs_baker_row(RgsBaker *baker, const float *row)
{
    g_autoptr(GBytes) key = g_bytes_new_static(row, sizeof(RgsFloatRow));
    const uint32_t place = GPOINTER_TO_UINT(g_hash_table_lookup(baker->row_places, key));
    if (place > 0)
        return place - 1;
    const uint32_t index = baker->rows->len / sizeof(RgsFloatRow);
    rgs_bytes_put(baker->rows, row, sizeof(RgsFloatRow));
    remember_row(baker, index);
    return index;
}

static RgsBaker start_baker(const RgsDocument *document, RgsBakeOptions options, GPtrArray *warnings)
{
    RgsBaker baker = {
        document,
        options,
        warnings,
        .body = rgs_body_find(document, options.hips),
        .rest = rgs_pose_new(document),
        .symmetry = rgs_symmetry_new(document, RGS_ANY_AXIS),
        .header = {RGS_FORMAT_MAGIC, RGS_FORMAT_VERSION, .size = 0},
        .rows = g_byte_array_new(),
        .row_places = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        .text = g_byte_array_new(),
        .text_places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    baker.looks = rgs_look_mirrors_new(document, baker.symmetry);
    rgs_baker_name(&baker, "");
    rgs_bake_list_joints(&baker);
    rgs_bake_list_values(&baker);
    baker.pose_rows = baker.rows->len / sizeof(RgsFloatRow);
    for (uint32_t row = 0; row < baker.pose_rows; row++)
        remember_row(&baker, row);
    return baker;
}

static void clear_baker(RgsBaker *baker)
{
    for (uint32_t slot = 0; slot < baker->symmetry->slots; slot++)
        g_free(baker->looks[slot].targets);
    g_free(baker->looks);
    rgs_symmetry_free(baker->symmetry);
    rgs_pose_free(baker->rest);
    g_free(baker->joints);
    g_free(baker->reaches);
    g_array_unref(baker->values);
    g_free(baker->first_values);
    g_byte_array_unref(baker->rows);
    g_hash_table_unref(baker->row_places);
    g_byte_array_unref(baker->text);
    g_hash_table_unref(baker->text_places);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RgsBaker, clear_baker)

// The rows and the text come first in the file, but are only complete once `sections` is.
static GBytes *assemble(RgsBaker *baker, const GByteArray *sections)
{
    rgs_bytes_align(baker->text);
    baker->header.row_count = baker->rows->len / sizeof(RgsFloatRow);
    baker->header.text_size = baker->text->len;
    GByteArray *out = g_byte_array_new();
    rgs_bytes_put(out, &baker->header, sizeof baker->header);
    rgs_bytes_put(out, baker->rows->data, baker->rows->len);
    if (baker->header.can_mirror)
        rgs_bake_rules(baker, out);
    rgs_bytes_put(out, baker->text->data, baker->text->len);
    rgs_bytes_put(out, sections->data, sections->len);
    RgsFileHeader *header = (RgsFileHeader *)out->data;
    header->size = out->len;
    header->checksum = rgs_file_checksum(out->data, out->len);
    return g_byte_array_free_to_bytes(out);
}

static GBytes *write_file(const RgsDocument *document, const GArray *clips, RgsBakeOptions options,
                          GPtrArray *warnings, GError **error)
{
    g_autoptr(RgsDocument) flat = rgs_controls_flatten(document, clips);
    document = flat;
    g_auto(RgsBaker) baker = start_baker(document, options, warnings);
    g_autoptr(GByteArray) sections = g_byte_array_new();
    rgs_bake_joints(&baker, sections);
    rgs_bake_values(&baker, sections);
    rgs_bake_skins(&baker, sections);
    for (uint32_t i = 0; i < (clips ? clips->len : rgs_document_slots(document, RGS_KIND_CLIP)); i++) {
        const RgsClip *clip = clips ? rgs_clip_get(document, rgs_ids_at(clips, i)) : rgs_clip_at(document, i);
        if (clip)
            rgs_bake_animation(&baker, clip, sections);
        if ((size_t)sections->len + baker.rows->len > 1U << 30) {
            g_set_error(error, RGS_ERROR, RGS_ERROR_LIMIT, "the baked clips are past the limit of 1 GiB");
            return NULL;
        }
    }
    return assemble(&baker, sections);
}

// The loader knows the format's limits, so whatever it refuses is not written.
static RgsRig *load(GBytes *bytes, GError **error)
{
    if (!bytes)
        return NULL;
    RgsLoadError failure;
    RgsRig *rig = rgs_rig_load(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL, &failure);
    if (!rig) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_LIMIT,
                    "it is past the runtime's limits (%d joints, %d values, numbers up to %g): %s",
                    RGS_MOST_JOINTS, RGS_MOST_JOINTS, (double)RGS_LARGEST_NUMBER, failure.message);
    }
    return rig;
}

GBytes *rgs_bake(const RgsDocument *document, const GArray *clips, RgsBakeOptions options,
                 GPtrArray *warnings, GError **error)
{
    g_autoptr(GBytes) bytes = write_file(document, clips, options, warnings, error);
    g_autoptr(RgsRig) rig = load(bytes, error);
    return rig ? g_steal_pointer(&bytes) : NULL;
}

RgsRig *rgs_bake_rig(const RgsDocument *document, const GArray *clips, RgsBakeOptions options, GError **error)
{
    g_autoptr(GBytes) bytes = write_file(document, clips, options, NULL, error);
    return load(bytes, error);
}
