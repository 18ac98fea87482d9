#include "rig/cast.h"

#include "document/error.h"
#include "document/shot.h"
#include "rig/tags.h"

#include <string.h>

enum {
    MOST_LISTED = 10
};

static void free_actor(void *data)
{
    RgsActor *actor = data;
    g_free(actor->name);
    g_array_unref(actor->roots);
    g_free(actor);
}

static RgsActor *add_actor(const RgsCast *cast, const char *name, RgsId holder)
{
    RgsActor *actor = g_new(RgsActor, 1);
    *actor = (RgsActor){g_strdup(name), holder, rgs_ids_new()};
    g_ptr_array_add(cast->actors, actor);
    return actor;
}

static void find_loaded(const RgsCast *cast, const RgsDocument *document, const GArray *order)
{
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(order, i));
        const RgsActor *actor = rgs_cast_of_node(cast, node->parent);
        if (!actor && node->loaded.character) {
            actor = add_actor(cast, node->loaded.character, node->object.id);
            g_array_append_vals(actor->roots, node->children->data, node->children->len);
        }
        cast->by_slot[rgs_id_slot(node->object.id)] = actor;
    }
}

static bool may_have_own(const RgsCast *cast, const RgsDocument *document)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_SKIN); slot++) {
        const RgsSkin *skin = rgs_skin_at(document, slot);
        if (skin && skin->joints->len > 0 && !rgs_cast_of_node(cast, rgs_ids_at(skin->joints, 0)))
            return true;
    }
    return cast->actors->len == 0;
}

static void find_own(const RgsCast *cast, const RgsDocument *document)
{
    g_autoptr(RgsTags) tags = rgs_tags_new(document);
    g_autofree const RgsActor **actors = g_new0(const RgsActor *, tags->characters->len + 1);
    guint count = 0;
    for (uint32_t i = 0; i < tags->characters->len; i++) {
        const RgsCharacter *character = rgs_tags_character(tags, i);
        if (rgs_cast_of_node(cast, rgs_ids_at(character->joints, 0)))
            continue;
        actors[i] = add_actor(cast, character->name, RGS_NONE);
        g_ptr_array_insert(cast->actors, (int)count++,
                           g_ptr_array_steal_index(cast->actors, cast->actors->len - 1));
    }
    for (uint32_t i = 0; i < tags->order->len; i++) {
        const RgsId id = rgs_ids_at(tags->order, i);
        const uint32_t index = rgs_tags_of(tags, id)->character;
        if (rgs_cast_of_node(cast, id) || index == RGS_NO_CHARACTER || !actors[index])
            continue;
        const RgsActor *above = rgs_cast_of_node(cast, rgs_node_get(document, id)->parent);
        cast->by_slot[rgs_id_slot(id)] = above ? above : actors[index];
        if (!above)
            g_array_append_val(actors[index]->roots, id);
    }
}

RgsCast *rgs_cast_new(const RgsDocument *document)
{
    RgsCast *cast = g_new(RgsCast, 1);
    *cast = (RgsCast){g_ptr_array_new_with_free_func(free_actor),
                      g_new0(const RgsActor *, rgs_document_slots(document, RGS_KIND_NODE) + 1)};
    g_autoptr(GArray) order = rgs_nodes_in_order(document);
    find_loaded(cast, document, order);
    if (may_have_own(cast, document))
        find_own(cast, document);
    // One that hangs from another is part of that.
    for (uint32_t i = cast->actors->len; i-- > 0;) {
        const RgsActor *actor = cast->actors->pdata[i];
        if (!actor->holder && actor->roots->len == 0)
            g_ptr_array_remove_index(cast->actors, i);
    }
    return cast;
}

void rgs_cast_free(RgsCast *cast)
{
    if (!cast)
        return;
    g_ptr_array_unref(cast->actors);
    g_free(cast->by_slot);
    g_free(cast);
}

bool rgs_cast_has_loaded(const RgsDocument *document)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_NODE); slot++) {
        if (rgs_node_at(document, slot) && rgs_node_at(document, slot)->loaded.character)
            return true;
    }
    return false;
}

const RgsActor *rgs_cast_find(const RgsCast *cast, const char *name, GError **error)
{
    g_autofree char *bare =
        name ? g_strndup(name, strlen(name) - (g_str_has_suffix(name, ":") ? 1 : 0)) : NULL;
    g_autoptr(GString) list = g_string_new(NULL);
    const RgsActor *found = NULL;
    uint32_t matches = 0;
    for (uint32_t i = 0; i < cast->actors->len; i++) {
        const RgsActor *actor = cast->actors->pdata[i];
        if ((!bare || g_str_equal(actor->name, bare)) && matches++ == 0)
            found = actor;
        if (i < MOST_LISTED)
            g_string_append_printf(list, "%s'%s'", i ? ", " : "; there is ", actor->name);
    }
    if (matches == 1)
        return found;
    if (cast->actors->len == 0)
        g_set_error(error, RGS_ERROR, RGS_ERROR_UNSUITABLE, "there is no character in the scene");
    else if (!bare)
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "choose a character with --character%s", list->str);
    else if (matches == 0)
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "there is no character '%s'%s", bare, list->str);
    else
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE,
                    "%u characters are called '%s'; rename the top node of one", matches, bare);
    return NULL;
}

static const RgsActor *actor_by_namespace(const RgsCast *cast, const char *name)
{
    for (uint32_t i = 0; name && i < cast->actors->len; i++) {
        const RgsActor *actor = cast->actors->pdata[i];
        if (actor->holder && g_str_has_prefix(name, actor->name) && name[strlen(actor->name)] == ':')
            return actor;
    }
    return NULL;
}

const RgsActor *rgs_cast_of_clip(const RgsCast *cast, const RgsClip *clip)
{
    if (!clip || clip->shot)
        return NULL;
    const RgsActor *found = NULL;
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsActor *actor = rgs_cast_of_node(cast, rgs_clip_track(clip, i)->object);
        if (actor && found && actor != found)
            return actor_by_namespace(cast, clip->object.name);
        found = actor ? actor : found;
    }
    return found ? found : actor_by_namespace(cast, clip->object.name);
}

bool rgs_cast_is_keyed(const RgsCast *cast, const RgsActor *actor, const RgsClip *clip)
{
    for (uint32_t i = 0; i < clip->tracks->len; i++) {
        const RgsId node = rgs_clip_track(clip, i)->object;
        if (node != actor->holder && rgs_cast_of_node(cast, node) == actor)
            return true;
    }
    return false;
}

GArray *rgs_cast_clips(const RgsCast *cast, const RgsDocument *document, const RgsActor *actor)
{
    GArray *clips = rgs_ids_new();
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_CLIP); slot++) {
        if (rgs_cast_of_clip(cast, rgs_clip_at(document, slot)) == actor)
            g_array_append_vals(clips, &rgs_clip_at(document, slot)->object.id, 1);
    }
    return clips;
}

int rgs_cast_part(const RgsCast *cast, const RgsDocument *document, const RgsActor *actor, RgsId shot)
{
    const RgsClip *clip = rgs_clip_get(document, shot);
    for (uint32_t i = 0; clip && i < rgs_shot_part_count(clip->shot); i++) {
        if (rgs_cast_of_clip(cast, rgs_clip_get(document, rgs_shot_part(clip->shot, i).clip)) == actor)
            return (int)i;
    }
    return -1;
}

// Those of its skins, parents first.
static GArray *list_joints(const RgsCast *cast, const RgsDocument *document, const RgsActor *actor)
{
    g_autofree bool *is_joint = g_new0(bool, rgs_document_slots(document, RGS_KIND_NODE) + 1);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_SKIN); slot++) {
        const RgsSkin *skin = rgs_skin_at(document, slot);
        for (uint32_t i = 0; skin && i < skin->joints->len; i++)
            is_joint[rgs_id_slot(rgs_ids_at(skin->joints, i))] = true;
    }
    g_autoptr(GArray) order = rgs_nodes_in_order(document);
    GArray *joints = rgs_ids_new();
    for (uint32_t i = 0; i < order->len; i++) {
        const RgsId node = rgs_ids_at(order, i);
        if (is_joint[rgs_id_slot(node)] && rgs_cast_of_node(cast, node) == actor)
            g_array_append_val(joints, node);
    }
    return joints;
}

RgsId rgs_cast_hips(const RgsCast *cast, const RgsDocument *document, const RgsActor *actor)
{
    g_autoptr(GArray) joints = list_joints(cast, document, actor);
    if (joints->len > 0) {
        g_autoptr(GPtrArray) skeletons = g_ptr_array_new();
        g_ptr_array_add(skeletons, joints);
        g_autofree RgsBody *bodies = rgs_bodies_find(document, skeletons);
        return bodies[0].hips;
    }
    g_autoptr(RgsTags) tags = rgs_tags_new(document);
    const RgsCharacter *largest = NULL;
    for (uint32_t i = 0; i < tags->characters->len; i++) {
        const RgsCharacter *character = rgs_tags_character(tags, i);
        if (rgs_cast_of_node(cast, character->body.hips) == actor &&
            (!largest || character->joints->len > largest->joints->len))
            largest = character;
    }
    return largest ? largest->body.hips : RGS_NONE;
}

RgsId rgs_cast_hips_in_clip(const RgsDocument *document, RgsId clip, RgsId lead)
{
    const RgsClip *keys = rgs_clip_get(document, clip);
    g_autoptr(RgsCast) cast = keys && rgs_cast_has_loaded(document) ? rgs_cast_new(document) : NULL;
    const RgsActor *led = cast ? rgs_cast_of_node(cast, lead) : NULL;
    if (led && rgs_cast_is_keyed(cast, led, keys))
        return rgs_cast_hips(cast, document, led);
    for (uint32_t i = 0; cast && i < cast->actors->len; i++) {
        if (rgs_cast_is_keyed(cast, cast->actors->pdata[i], keys))
            return rgs_cast_hips(cast, document, cast->actors->pdata[i]);
    }
    return RGS_NONE;
}
