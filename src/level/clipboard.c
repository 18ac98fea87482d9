// A copy is a small level of its own: a GLB, in Base64.
#include "level/clipboard.h"

#include "document/error.h"
#include "document/mesh.h"
#include "document/names.h"
#include "formats/copy.h"
#include "formats/gltf.h"
#include "level/look.h"
#include "level/world.h"

#include <string.h>

#define MARK "rigstep-level-"
#define HEADING MARK "1:"
#define SHOWN_NAME "the copy"

char *rgs_level_copy(const RgsDocument *document, const GArray *roots, GError **error)
{
    g_autoptr(GArray) topmost = rgs_topmost_nodes(document, roots);
    g_autoptr(RgsDocument) fork = rgs_document_fork(document);
    rgs_document_begin(fork);
    rgs_world_reparent(fork, topmost, RGS_NONE);
    g_autoptr(RgsDocument) part = rgs_document_new();
    rgs_document_begin(part);
    g_autoptr(RgsCopy) copy = rgs_copy_new(part, fork, NULL);
    if (!rgs_copy_nodes(copy, topmost, RGS_NONE, error))
        return NULL;
    for (uint32_t slot = 0; slot < rgs_document_slots(part, RGS_KIND_NODE); slot++)
        rgs_node_edit(part, rgs_id_make(RGS_KIND_NODE, slot))->loaded = (RgsLoaded){0};
    g_autoptr(GBytes) bytes = rgs_gltf_encode(part, SHOWN_NAME, error);
    g_autofree char *digits =
        bytes ? g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
    return digits ? g_strconcat(HEADING, digits, NULL) : NULL;
}

bool rgs_level_is_copy(const char *text)
{
    return g_str_has_prefix(text + strspn(text, " \t\r\n"), MARK);
}

static RgsDocument *decode(const char *text, GError **error)
{
    text += strspn(text, " \t\r\n");
    if (!g_str_has_prefix(text, HEADING)) {
        g_set_error_literal(error, RGS_ERROR, RGS_ERROR_UNSUITABLE,
                            rgs_level_is_copy(text)
                                ? "a newer Rigstep copied this: update Rigstep to paste it"
                                : "the text is no copy of a level, as 'copy' gives one");
        return NULL;
    }
    GString *data = g_string_new(text + strlen(HEADING));
    size_t size = 0;
    if (data->len > 1)
        g_base64_decode_inplace(data->str, &size);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_string_truncate(data, size));
    return rgs_gltf_decode(bytes, SHOWN_NAME, (RgsReadOptions){.forbids_side_files = true}, NULL, error);
}

// A look's name stands for its content, unless it was given other materials.
static void share_look(RgsDocument *document, const RgsNode *node)
{
    const RgsObject *mesh = rgs_document_get(document, node->mesh);
    const RgsId own = node->type && rgs_type_has_look(node->type) && mesh && mesh->name &&
                              !g_str_has_suffix(mesh->name, RGS_REPAINTED)
                          ? rgs_names_first(document, RGS_KIND_MESH, mesh->name)
                          : RGS_NONE;
    if (own && own != node->mesh)
        rgs_node_edit(document, node->object.id)->mesh = own;
}

// One that is taken gets its id in place of the number at its end.
static void make_name_unique(RgsDocument *document, const RgsNode *node)
{
    const char *name = node->object.name;
    if (!name || rgs_names_first(document, RGS_KIND_NODE, name) == node->object.id)
        return;
    g_autofree char *wanted = rgs_placable_copy_name(node);
    g_autofree char *unused = rgs_names_unused(document, RGS_KIND_NODE, wanted);
    rgs_object_set_name(rgs_document_edit(document, node->object.id), unused);
}

GArray *rgs_level_paste(RgsDocument *document, const char *text, GPtrArray *warnings, GError **error)
{
    g_autoptr(RgsDocument) part = decode(text, error);
    if (!part)
        return NULL;
    const RgsScene *scene = rgs_scene_get(part, rgs_document_shown_scene(part));
    g_autoptr(GArray) roots = scene ? g_array_copy(scene->roots) : rgs_ids_new();
    const uint32_t first_slot = rgs_document_slots(document, RGS_KIND_NODE);
    g_autoptr(RgsCopy) copy = rgs_copy_new(document, part, warnings);
    if (!rgs_copy_nodes(copy, roots, RGS_NONE, error))
        return NULL;
    for (uint32_t slot = first_slot; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        rgs_node_edit(document, rgs_id_make(RGS_KIND_NODE, slot))->loaded = (RgsLoaded){0};
        share_look(document, rgs_node_at(document, slot));
        make_name_unique(document, rgs_node_at(document, slot));
    }
    for (uint32_t i = 0; i < roots->len; i++)
        g_array_index(roots, RgsId, i) = rgs_copy_of(copy, rgs_ids_at(roots, i));
    return g_steal_pointer(&roots);
}
