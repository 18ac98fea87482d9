// Turns a character's joints into a tree of bones with sides, and runs the steps over it.
#include "rig/anatomy.h"

// A bone with no partner is on a side if it is this share of the skeleton's size from the plane.
#define OFF_CENTRE 0.05F

// Tags that a name gives outright. The others need the right place in the body too.
#define NAMED_TAGS (RGS_TAGS(HAIR) | RGS_TAGS(WING) | RGS_TAGS(CLOTH) | RGS_TAGS(TWIST) | RGS_TAGS(HELPER))

void rgs_anatomy_tag_below(const RgsAnatomy *anatomy, uint32_t top, RgsTagSet set)
{
    for (uint32_t i = top; i < anatomy->bones[top].after; i++)
        anatomy->bones[i].tags |= set;
}

uint32_t rgs_bone_tip(const RgsAnatomy *anatomy, uint32_t bone)
{
    return anatomy->bones[bone].tip ? anatomy->bones[bone].tip : bone;
}

static RgsSide side_of(const RgsAnatomy *anatomy, const RgsBone *bone, const char *name)
{
    const RgsNodeSymmetry *symmetry = rgs_symmetry_of(anatomy->tags->symmetry, bone->node);
    if (symmetry->partner)
        return symmetry->side;
    if (anatomy->bones[bone->parent].side != RGS_SIDE_CENTRE)
        return anatomy->bones[bone->parent].side;
    if (anatomy->character->rig == RGS_NO_RIG || rgs_side_of_name(name) != RGS_SIDE_CENTRE)
        return rgs_side_of_name(name);
    const RgsPlane plane = rgs_symmetry_rig(anatomy->tags->symmetry, anatomy->character->rig)->plane;
    const float offset = rgs_plane_distance(plane, bone->place);
    return !bone->parent || fabsf(offset) < OFF_CENTRE * anatomy->size ? RGS_SIDE_CENTRE
           : offset > 0                                                ? RGS_SIDE_LEFT
                                                                       : RGS_SIDE_RIGHT;
}

static void add_bones(RgsAnatomy *anatomy, RgsTags *tags)
{
    g_autoptr(GHashTable) indices = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 1; i < anatomy->count; i++) {
        const RgsNode *node = rgs_node_get(anatomy->document, rgs_ids_at(anatomy->character->joints, i - 1));
        RgsBone *bone = &anatomy->bones[i];
        *bone = (RgsBone){node->object.id, .after = i + 1, .depth = 1,
                          .place = rgs_symmetry_of(tags->symmetry, node->object.id)->place};
        for (RgsId above = node->parent; above && !bone->parent;
             above = rgs_node_get(anatomy->document, above)->parent)
            bone->parent = GPOINTER_TO_UINT(g_hash_table_lookup(indices, GUINT_TO_POINTER(above)));
        g_hash_table_insert(indices, GUINT_TO_POINTER(bone->node), GUINT_TO_POINTER(i));
        const RgsCorrections stored = rgs_corrections_read(node);
        const RgsTagSet named = rgs_tag_rules_hints(tags->rules, node->object.name,
                                                    &tags->nodes[rgs_id_slot(bone->node)].invented);
        bone->stored = stored.added;
        bone->hints =
            (named & ~rgs_tags_rivals(stored.added) & ~rgs_tags_narrow(stored.removed)) | stored.added;
        bone->hints_below = bone->hints;
        bone->side = side_of(anatomy, bone, node->object.name);
        bone->tags = RGS_TAGS(JOINT) | (named & NAMED_TAGS);
    }
}

static void link_bones(const RgsAnatomy *anatomy)
{
    for (uint32_t i = anatomy->count; i-- > 1;) {
        RgsBone *bone = &anatomy->bones[i];
        RgsBone *parent = &anatomy->bones[bone->parent];
        bone->tags |= bone->first_child ? 0 : bone->hints & RGS_TAGS(TIP);
        bone->next_sibling = parent->first_child;
        parent->first_child = i;
        parent->after = MAX(parent->after, bone->after);
        parent->hints_below |= bone->hints_below;
        const bool is_beside = bone->hints & (RGS_TAGS(HELPER) | RGS_TAGS(CLOTH));
        const float reach = is_beside ? 0 : bone->reach + rgs_bone_distance(anatomy, i, bone->parent);
        if (reach >= parent->reach) {
            parent->reach = reach;
            parent->farthest = i;
            parent->tip = rgs_bone_tip(anatomy, i);
            parent->depth = bone->depth + 1;
        }
    }
}

static void record_tags(const RgsAnatomy *anatomy, RgsTags *tags)
{
    const RgsBody *body = &anatomy->character->body;
    for (uint32_t i = 1; i < anatomy->count; i++) {
        const RgsBone *bone = &anatomy->bones[i];
        tags->nodes[rgs_id_slot(bone->node)].inferred = rgs_tags_widen(bone->tags) | rgs_side_tag(bone->side);
    }
    // These two may be nodes above the skin's joints.
    if (body->hips && !tags->nodes[rgs_id_slot(body->hips)].inferred)
        tags->nodes[rgs_id_slot(body->hips)].inferred = RGS_TAGS(HIPS) | RGS_TAGS(CENTER) | RGS_TAGS(JOINT);
    if (body->root)
        tags->nodes[rgs_id_slot(body->root)].inferred = RGS_TAGS(ROOT) | RGS_TAGS(CENTER) | RGS_TAGS(JOINT);
}

static int compare_limbs(const void *a, const void *b)
{
    const RgsLimb *first = a;
    const RgsLimb *second = b;
    return first->kind != second->kind ? (int)first->kind - (int)second->kind
                                       : (int)first->side - (int)second->side;
}

void rgs_anatomy_read(RgsTags *tags, const RgsDocument *document, RgsCharacter *character)
{
    const uint32_t count = character->joints->len + 1;
    g_autofree RgsBone *bones = g_new0(RgsBone, count);
    g_autoptr(GArray) trunk = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    RgsAnatomy anatomy = {document, tags, character, bones, count, character->body.size, .trunk = trunk};
    add_bones(&anatomy, tags);
    link_bones(&anatomy);
    rgs_anatomy_trace_trunk(&anatomy);
    rgs_anatomy_find_limbs(&anatomy);
    rgs_anatomy_tag_trunk(&anatomy);
    rgs_anatomy_find_facing(&anatomy);
    rgs_anatomy_tag_face(&anatomy);
    g_array_sort(character->limbs, compare_limbs);
    record_tags(&anatomy, tags);
}
