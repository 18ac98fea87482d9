// Finds the characters, has each one read, and lays the stored corrections over the result.
#include "rig/anatomy.h"

#include "document/error.h"
#include "document/labels.h"
#include "document/names.h"
#include "document/namespace.h"

#include <string.h>

static void clear_limb(void *data)
{
    const RgsLimb *limb = data;
    g_array_unref(limb->chain);
    g_ptr_array_unref(limb->fingers);
}

static void clear_character(void *data)
{
    const RgsCharacter *character = data;
    g_free(character->name);
    g_array_unref(character->joints);
    g_array_unref(character->spine);
    g_array_unref(character->neck);
    g_array_unref(character->limbs);
}

static RgsNodeTags *entry_of(const RgsTags *tags, RgsId node)
{
    return &tags->nodes[rgs_id_slot(node)];
}

static void add_joint(const RgsTags *tags, uint32_t *index, RgsId joint)
{
    if (*index == RGS_NO_CHARACTER) {
        const RgsCharacter character = {
            .rig = rgs_symmetry_of(tags->symmetry, joint)->rig,
            .joints = rgs_ids_new(),
            .spine = rgs_ids_new(),
            .neck = rgs_ids_new(),
            .limbs = g_array_new(FALSE, FALSE, sizeof(RgsLimb)),
        };
        g_array_set_clear_func(character.limbs, clear_limb);
        *index = tags->characters->len;
        g_array_append_val(tags->characters, character);
    }
    g_array_append_val(rgs_tags_character(tags, *index)->joints, joint);
    entry_of(tags, joint)->character = *index;
}

static void find_characters(const RgsTags *tags, const RgsDocument *document)
{
    const RgsSymmetry *symmetry = tags->symmetry;
    g_autofree uint32_t *characters = g_new(uint32_t, symmetry->skeletons + 1);
    for (uint32_t i = 0; i < symmetry->skeletons; i++)
        characters[i] = RGS_NO_CHARACTER;
    for (uint32_t i = 0; i < tags->order->len; i++) {
        const RgsId id = rgs_ids_at(tags->order, i);
        const RgsNodeSymmetry *node = rgs_symmetry_of(symmetry, id);
        if (node->is_bone && !(rgs_corrections_read(rgs_node_get(document, id)).added & RGS_TAGS(CONTROL)))
            add_joint(tags, &characters[node->skeleton], id);
    }
    for (uint32_t i = 0; i < tags->order->len; i++) {
        const uint32_t skeleton = rgs_symmetry_of(symmetry, rgs_ids_at(tags->order, i))->skeleton;
        if (skeleton != RGS_NO_RIG)
            entry_of(tags, rgs_ids_at(tags->order, i))->character = characters[skeleton];
    }
}

// A node over one character alone belongs to it, and so does all else under that node.
static void adopt_surroundings(const RgsTags *tags, const RgsDocument *document)
{
    const uint32_t several = RGS_NO_CHARACTER - 1;
    for (uint32_t i = tags->order->len; i-- > 0;) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(tags->order, i));
        const RgsSkin *skin = rgs_skin_get(document, node->skin);
        uint32_t *own = &entry_of(tags, node->object.id)->character;
        if (*own == RGS_NO_CHARACTER && skin && skin->joints->len > 0)
            *own = entry_of(tags, rgs_ids_at(skin->joints, 0))->character;
        if (*own == RGS_NO_CHARACTER || !node->parent ||
            rgs_symmetry_of(tags->symmetry, node->parent)->skeleton != RGS_NO_RIG)
            continue;
        uint32_t *above = &entry_of(tags, node->parent)->character;
        *above = *above == RGS_NO_CHARACTER || *above == *own ? *own : several;
    }
    for (uint32_t i = 0; i < tags->order->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(tags->order, i));
        uint32_t *own = &entry_of(tags, node->object.id)->character;
        if (*own >= several)
            *own = node->parent ? entry_of(tags, node->parent)->character : RGS_NO_CHARACTER;
    }
}

static char *name_character(const RgsTags *tags, const RgsDocument *document, uint32_t index)
{
    const RgsNode *node = rgs_node_get(document, rgs_ids_at(rgs_tags_character(tags, index)->joints, 0));
    const RgsNode *holder = rgs_node_get(document, rgs_namespace_of_node(document, node->object.id));
    if (holder)
        return g_strdup(holder->loaded.character);
    const char *colon = node->object.name ? strchr(node->object.name, ':') : NULL;
    if (colon && colon > node->object.name)
        return g_strndup(node->object.name, (size_t)(colon - node->object.name));
    while (node->parent && entry_of(tags, node->parent)->character == index)
        node = rgs_node_get(document, node->parent);
    return rgs_names_label(document, node->object.id);
}

static void read_characters(RgsTags *tags, const RgsDocument *document)
{
    g_autoptr(GPtrArray) skeletons = g_ptr_array_new();
    for (uint32_t i = 0; i < tags->characters->len; i++)
        g_ptr_array_add(skeletons, rgs_tags_character(tags, i)->joints);
    g_autofree RgsBody *bodies = rgs_bodies_find(document, skeletons);
    for (uint32_t i = 0; i < tags->characters->len; i++) {
        RgsCharacter *character = &g_array_index(tags->characters, RgsCharacter, i);
        character->name = name_character(tags, document, i);
        character->body = bodies[i];
        rgs_anatomy_read(tags, document, character);
    }
}

static RgsTagSet opposite_side(RgsTagSet set)
{
    return (set & RGS_TAGS(LEFT) ? RGS_TAGS(RIGHT) : 0) | (set & RGS_TAGS(RIGHT) ? RGS_TAGS(LEFT) : 0);
}

static void correct(const RgsTags *tags, const RgsDocument *document, const RgsNode *node)
{
    RgsNodeTags *entry = entry_of(tags, node->object.id);
    const RgsCorrections stored = rgs_corrections_read(node);
    RgsTagSet added = stored.added;
    if (!(added & RGS_SIDE_TAGS) && entry->partner && (node->tags || entry->inferred))
        added |= opposite_side(rgs_corrections_read(rgs_node_get(document, entry->partner)).added);
    entry->set = (entry->inferred & ~rgs_tags_rivals(added) & ~rgs_tags_narrow(stored.removed)) | added;
    g_auto(GStrv) entries = node->tags ? rgs_list_split(node->tags) : NULL;
    for (size_t i = 0; entries && entries[i]; i++) {
        if (entries[i][0] == '!')
            entry->invented = rgs_list_without(entry->invented, entries[i] + 1);
        else if (!rgs_tag_find(entries[i]))
            entry->invented = rgs_list_with(entry->invented, entries[i]);
    }
}

// The symmetry knows the two sides apart, but the character knows which is its left.
RgsSide rgs_tags_paired_side(const RgsTags *tags, RgsId node)
{
    const RgsNodeSymmetry *own = rgs_symmetry_of(tags->symmetry, node);
    const uint32_t character = entry_of(tags, node)->character;
    if (own->side == RGS_SIDE_CENTRE || character == RGS_NO_CHARACTER)
        return own->side;
    const bool agree = glms_vec3_dot(rgs_symmetry_rig(tags->symmetry, own->rig)->plane.normal,
                                     rgs_tags_character(tags, character)->left) > 0;
    return agree ? own->side : rgs_side_opposite(own->side);
}

RgsTags *rgs_tags_new(const RgsDocument *document)
{
    RgsTags *tags = g_new(RgsTags, 1);
    const uint32_t slots = rgs_document_slots(document, RGS_KIND_NODE);
    *tags = (RgsTags){rgs_symmetry_new(document, RGS_ANY_AXIS), rgs_tag_rules_new(),
                      g_array_new(FALSE, FALSE, sizeof(RgsCharacter)), rgs_nodes_in_order(document),
                      g_new0(RgsNodeTags, slots + 1)};
    g_array_set_clear_func(tags->characters, clear_character);
    g_autofree RgsId *stored = rgs_partners_stored(document);
    for (uint32_t slot = 0; slot < slots; slot++) {
        tags->nodes[slot] = (RgsNodeTags){
            RGS_NO_CHARACTER, .partner = stored[slot] ? stored[slot] : tags->symmetry->nodes[slot].partner};
    }
    find_characters(tags, document);
    adopt_surroundings(tags, document);
    read_characters(tags, document);
    for (uint32_t i = 0; i < tags->order->len; i++) {
        const RgsNode *node = rgs_node_get(document, rgs_ids_at(tags->order, i));
        RgsNodeTags *entry = entry_of(tags, node->object.id);
        if (node->tags && !entry->inferred && rgs_symmetry_of(tags->symmetry, node->object.id)->partner)
            entry->inferred = rgs_side_tag(rgs_tags_paired_side(tags, node->object.id));
        correct(tags, document, node);
    }
    return tags;
}

void rgs_tags_free(RgsTags *tags)
{
    if (!tags)
        return;
    rgs_symmetry_free(tags->symmetry);
    rgs_tag_rules_free(tags->rules);
    g_array_unref(tags->characters);
    g_array_unref(tags->order);
    g_free(tags->nodes);
    g_free(tags);
}

uint32_t rgs_tags_find_character(const RgsTags *tags, const char *name, GError **error)
{
    g_autofree char *bare = g_strndup(name, strlen(name) - (g_str_has_suffix(name, ":") ? 1 : 0));
    g_autoptr(GString) list = g_string_new(NULL);
    uint32_t found = RGS_NO_CHARACTER;
    uint32_t matches = 0;
    for (uint32_t i = 0; i < tags->characters->len; i++) {
        const char *own = rgs_tags_character(tags, i)->name;
        if (g_str_equal(own, bare) && matches++ == 0)
            found = i;
        if (i < 10)
            g_string_append_printf(list, "%s'%s'", i ? ", " : "; there is ", own);
    }
    if (matches == 1)
        return found;
    if (matches == 0)
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "there is no character '%s'%s", bare, list->str);
    else
        g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "%u characters are called '%s'; rename one", matches,
                    bare);
    return RGS_NO_CHARACTER;
}

RgsSide rgs_tags_side(const RgsTags *tags, RgsId node)
{
    return rgs_tags_have(tags, node, RGS_TAGS(LEFT))    ? RGS_SIDE_LEFT
           : rgs_tags_have(tags, node, RGS_TAGS(RIGHT)) ? RGS_SIDE_RIGHT
                                                        : RGS_SIDE_CENTRE;
}

GPtrArray *rgs_tags_names(const RgsTags *tags, RgsId node)
{
    GPtrArray *names = g_ptr_array_new();
    for (RgsTag tag = 0; tag < RGS_TAG_COUNT; tag++) {
        if (rgs_tags_have(tags, node, (RgsTagSet)1 << tag))
            g_ptr_array_add(names, (char *)g_intern_static_string(rgs_tag_names[tag]));
    }
    g_auto(GStrv) invented = rgs_list_split(rgs_tags_of(tags, node)->invented);
    for (size_t i = 0; invented[i]; i++)
        g_ptr_array_add(names, (char *)g_intern_string(invented[i]));
    return names;
}
