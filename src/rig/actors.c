#include "rig/actors_private.h"

#include "document/error.h"
#include "document/labels.h"
#include "document/names.h"
#include "document/namespace.h"
#include "document/subtrees.h"
#include "formats/copy.h"
#include "formats/gltf.h"

#include <string.h>

// What queries and paths give a meaning.
#define RESERVED ":/,!=@ \t\r\n"

static bool has_names_in(const RgsDocument *document, RgsKind kind, const char *prefix)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, kind); slot++) {
        const RgsObject *object = rgs_document_get(document, rgs_id_make(kind, slot));
        if (object && object->name && g_str_has_prefix(object->name, prefix))
            return true;
    }
    return false;
}

bool rgs_actor_check_name(const RgsDocument *document, const char *name, GError **error)
{
    if (!name[0] || name[strcspn(name, RESERVED)])
        return rgs_fail(error, RGS_ERROR_USAGE,
                        "a character's name cannot hold a blank or any of : / , ! = @, as '%s' does", name);
    g_autofree char *prefix = g_strconcat(name, ":", NULL);
    if (rgs_namespace_find(document, name) || has_names_in(document, RGS_KIND_NODE, prefix) ||
        has_names_in(document, RGS_KIND_CLIP, prefix))
        return rgs_fail(error, RGS_ERROR_USAGE, "the namespace '%s' is in use; choose another name", prefix);
    return !rgs_names_first(document, RGS_KIND_NODE, name) ||
           rgs_fail(error, RGS_ERROR_USAGE, "there is a node '%s' already; choose another name", name);
}

char *rgs_actor_unused_name(const RgsDocument *document, const char *wanted)
{
    g_autofree char *stem =
        g_strdelimit(g_utf8_make_valid(wanted[0] ? wanted : "character", -1), RESERVED, '_');
    char *name = g_strdup(stem);
    for (uint32_t number = 2; !rgs_actor_check_name(document, name, NULL); number++) {
        g_free(name);
        name = g_strdup_printf("%s_%u", stem, number);
    }
    return name;
}

static void move_name(RgsObject *object, const char *old, const char *new)
{
    g_autofree char *name = rgs_namespace_move(object->name, old, new);
    rgs_object_set_name(object, name);
}

// Its partner must not be mistaken for that of another character.
static void move_node(RgsNode *node, const char *old, const char *new)
{
    move_name(&node->object, old, new);
    if (node->pair && !g_str_equal(node->pair, RGS_PAIR_SELF)) {
        g_autofree char *pair = rgs_namespace_move(node->pair, old, new);
        node->pair = g_intern_string(pair);
    }
}

// A node's key is its name, with its rank if others have that name too.
static void enter_namespace(RgsDocument *document, const GArray *nodes, const char *character)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < nodes->len; i++) {
        RgsNode *node = rgs_node_edit(document, rgs_ids_at(nodes, i));
        const char *name = g_intern_string(node->object.name ? node->object.name : "");
        const guint rank = GPOINTER_TO_UINT(g_hash_table_lookup(counts, name)) + 1;
        g_hash_table_insert(counts, (char *)name, GUINT_TO_POINTER(rank));
        g_autofree char *key = rank > 1 || !name[0] ? g_strdup_printf("%s#%u", name, rank) : g_strdup(name);
        node->loaded = (RgsLoaded){.key = g_intern_string(key)};
        move_node(node, NULL, character);
    }
}

static void warn(GPtrArray *warnings, char *text)
{
    if (warnings)
        g_ptr_array_add(warnings, text);
    else
        g_free(text);
}

// Those of the shown scene, and those that hold joints, which sloppy files leave out of it.
static GArray *roots_to_load(const RgsDocument *source, GPtrArray *warnings)
{
    const RgsScene *scene = rgs_scene_get(source, rgs_document_shown_scene(source));
    g_autoptr(GArray) order = rgs_nodes_in_order(source);
    g_autofree bool *is_needed = g_new0(bool, rgs_document_slots(source, RGS_KIND_NODE) + 1);
    g_autoptr(GArray) shown = scene ? rgs_nodes_under_all(source, scene->roots) : g_array_ref(order);
    g_autoptr(GHashTable) skins = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < shown->len; i++) {
        const RgsSkin *skin = rgs_skin_get(source, rgs_node_get(source, rgs_ids_at(shown, i))->skin);
        const uint32_t count = skin && g_hash_table_add(skins, (void *)skin) ? skin->joints->len : 0;
        for (uint32_t k = 0; k < count; k++)
            is_needed[rgs_id_slot(rgs_ids_at(skin->joints, k))] = true;
    }
    GArray *roots = scene ? g_array_copy(scene->roots) : rgs_ids_new();
    g_autofree bool *is_listed = g_new0(bool, rgs_document_slots(source, RGS_KIND_NODE) + 1);
    for (uint32_t i = 0; i < roots->len; i++)
        is_listed[rgs_id_slot(rgs_ids_at(roots, i))] = true;
    for (uint32_t i = order->len; i-- > 0;) {
        const RgsNode *node = rgs_node_get(source, rgs_ids_at(order, i));
        if (node->parent)
            is_needed[rgs_id_slot(node->parent)] |= is_needed[rgs_id_slot(node->object.id)];
    }
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsId id = rgs_ids_at(order, i);
        if (!rgs_node_get(source, id)->parent && !is_listed[rgs_id_slot(id)] &&
            (!scene || is_needed[rgs_id_slot(id)]))
            g_array_append_val(roots, id);
    }
    g_autoptr(GArray) loaded = rgs_nodes_under_all(source, roots);
    if (loaded->len < order->len)
        warn(warnings, g_strdup_printf("%u nodes that are not in its shown scene are left out",
                                       order->len - loaded->len));
    return roots;
}

// `taken` holds the names that the clips so far were given.
static char *name_clip(const RgsClip *clip, const char *old, const char *new, GHashTable *taken)
{
    const char *own = clip->object.name && clip->object.name[0] ? clip->object.name : "Clip";
    g_autofree char *stem = rgs_namespace_move(own, old, new);
    char *name = g_strdup(stem);
    for (uint32_t number = 2; g_hash_table_contains(taken, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s_%u", stem, number);
    }
    g_hash_table_add(taken, name);
    return name;
}

static GHashTable *new_names(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

GArray *rgs_actor_import(RgsDocument *document, RgsId holder, RgsActorSource source, GPtrArray *warnings,
                         GError **error)
{
    g_autoptr(GArray) roots = roots_to_load(source.document, warnings);
    if (roots->len == 0) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE, "there is nothing in it to load");
        return NULL;
    }
    g_autoptr(RgsCopy) copy = rgs_copy_new(document, source.document, warnings);
    if (!rgs_copy_nodes(copy, roots, holder, error))
        return NULL;
    if (rgs_cast_has_loaded(source.document))
        warn(warnings, g_strdup("the characters in it become one, and its shots plain clips"));
    RgsLoaded *loaded = &rgs_node_edit(document, holder)->loaded;
    *loaded =
        (RgsLoaded){NULL, loaded->character, g_intern_string(source.path), rgs_gltf_notes(source.document)};
    for (uint32_t i = 0; i < roots->len; i++)
        g_array_index(roots, RgsId, i) = rgs_copy_of(copy, rgs_ids_at(roots, i));
    GArray *nodes = rgs_nodes_under_all(document, roots);
    enter_namespace(document, nodes, loaded->character);
    g_autoptr(GHashTable) taken = new_names();
    for (uint32_t slot = 0; source.with_clips && slot < rgs_document_slots(source.document, RGS_KIND_CLIP);
         slot++) {
        const RgsClip *clip = rgs_clip_at(source.document, slot);
        const char *name = clip ? name_clip(clip, NULL, loaded->character, taken) : NULL;
        if (clip && !rgs_names_first(document, RGS_KIND_CLIP, name))
            rgs_copy_clip(copy, clip->object.id, name);
    }
    return nodes;
}

static RgsId add_holder(RgsDocument *document, const char *name, RgsId parent)
{
    RgsNode *holder = rgs_node_create(document, name, parent);
    holder->loaded.character = g_intern_string(name);
    return holder->object.id;
}

RgsId rgs_actor_load(RgsDocument *document, const char *name, RgsActorSource source, GPtrArray *warnings,
                     GError **error)
{
    const RgsId holder = add_holder(document, name, RGS_NONE);
    g_autoptr(GArray) nodes = rgs_actor_import(document, holder, source, warnings, error);
    return nodes ? holder : RGS_NONE;
}

RgsId rgs_actor_rename(RgsDocument *document, const RgsCast *cast, const RgsActor *actor, const char *name)
{
    const char *old = actor->holder ? actor->name : NULL;
    g_autoptr(GArray) clips = rgs_cast_clips(cast, document, actor);
    g_autoptr(GHashTable) taken = new_names();
    for (uint32_t i = 0; i < clips->len; i++) {
        RgsClip *clip = rgs_clip_edit(document, rgs_ids_at(clips, i));
        rgs_object_set_name(&clip->object, name_clip(clip, old, name, taken));
    }
    g_autoptr(GArray) nodes = rgs_nodes_under_all(document, actor->roots);
    if (actor->holder) {
        for (uint32_t i = 0; i < nodes->len; i++)
            move_node(rgs_node_edit(document, rgs_ids_at(nodes, i)), old, name);
        RgsNode *holder = rgs_node_edit(document, actor->holder);
        holder->loaded.character = g_intern_string(name);
        rgs_object_set_name(&holder->object, name);
        return actor->holder;
    }
    const RgsId holder =
        add_holder(document, name, rgs_node_get(document, rgs_ids_at(actor->roots, 0))->parent);
    rgs_node_edit(document, holder)->loaded.notes = rgs_gltf_notes(document);
    enter_namespace(document, nodes, name);
    for (uint32_t i = 0; i < actor->roots->len; i++)
        rgs_node_set_parent(document, rgs_ids_at(actor->roots, i), holder);
    return holder;
}

bool rgs_actor_remove(RgsDocument *document, const RgsCast *cast, const RgsActor *actor, GError **error)
{
    g_autoptr(GArray) clips = rgs_cast_clips(cast, document, actor);
    g_autoptr(GArray) roots =
        actor->holder ? g_array_append_val(rgs_ids_new(), actor->holder) : g_array_ref(actor->roots);
    RgsDeletion deletion;
    if (!rgs_subtrees_delete(document, roots, &deletion, error))
        return false;
    // One that keys a prop or a camera too still has that to do.
    for (uint32_t i = 0; i < clips->len; i++) {
        const RgsClip *clip = rgs_clip_get(document, rgs_ids_at(clips, i));
        uint32_t foreign = 0;
        while (foreign < clip->tracks->len && rgs_clip_track(clip, foreign)->property == RGS_PROPERTY_FOREIGN)
            foreign++;
        if (foreign == clip->tracks->len)
            rgs_document_delete(document, clip->object.id);
    }
    return true;
}

RgsDocument *rgs_actor_extract(const RgsDocument *document, const RgsActor *actor, const GArray *clips,
                               RgsId *node, GPtrArray *warnings, GError **error)
{
    const RgsNode *holder = rgs_node_get(document, actor->holder);
    const char *old = holder ? actor->name : NULL;
    g_autoptr(RgsDocument) alone =
        rgs_gltf_new_with_notes(holder ? holder->loaded.notes : rgs_gltf_notes(document));
    rgs_document_begin(alone);
    g_autoptr(RgsCopy) copy = rgs_copy_new(alone, document, warnings);
    if (!rgs_copy_nodes(copy, actor->roots, RGS_NONE, error))
        return NULL;
    for (uint32_t slot = 0; slot < rgs_document_slots(alone, RGS_KIND_NODE); slot++) {
        RgsNode *own = rgs_node_edit(alone, rgs_id_make(RGS_KIND_NODE, slot));
        own->loaded = (RgsLoaded){0};
        move_node(own, old, NULL);
    }
    g_autoptr(GHashTable) taken = new_names();
    for (uint32_t i = 0; i < clips->len; i++)
        rgs_copy_clip(copy, rgs_ids_at(clips, i),
                      name_clip(rgs_clip_get(document, rgs_ids_at(clips, i)), old, NULL, taken));
    if (node)
        *node = rgs_copy_of(copy, *node);
    rgs_document_commit(alone, "Export", NULL);
    return g_steal_pointer(&alone);
}
