// What each joint is to retargeting, from its tags and the character's chains.
#include "rig/retarget/skeleton.h"

enum {
    FINGER_BONES = 3
};

typedef struct Reading {
    RgsSkeleton *skeleton;
    const RgsTags *tags;
} Reading;

static void give(const Reading *reading, RgsId id, RgsRole role)
{
    const uint32_t index = rgs_skeleton_index(reading->skeleton, id);
    if (index && !reading->skeleton->nodes[index].role.part)
        reading->skeleton->nodes[index].role = role;
}

static void give_all(const Reading *reading, const GArray *ids, RgsPart part)
{
    for (uint32_t i = 0; i < ids->len; i++)
        give(reading, rgs_ids_at(ids, i), (RgsRole){.part = part});
}

static float distance(const Reading *reading, RgsId from, RgsId to)
{
    const RgsSymmetry *symmetry = reading->tags->symmetry;
    return glms_vec3_distance(rgs_symmetry_of(symmetry, from)->place, rgs_symmetry_of(symmetry, to)->place);
}

// A bone of the palm starts nearer to the wrist than it is long, and is no part of the finger.
static void read_fingers(const Reading *reading, const RgsLimb *limb, uint32_t number)
{
    uint32_t next = 1;
    for (uint32_t i = 0; i < limb->fingers->len && next < RGS_MOST_FINGERS; i++) {
        const GArray *chain = limb->fingers->pdata[i];
        const RgsId base = rgs_ids_at(chain, 0);
        const bool is_thumb = i == 0 && rgs_tags_have(reading->tags, base, RGS_TAGS(THUMB));
        const RgsRole role = {RGS_PART_FINGER, number, is_thumb ? 0 : next++};
        const uint32_t first =
            !is_thumb && chain->len > 2 &&
            distance(reading, limb->end, base) < distance(reading, base, rgs_ids_at(chain, 1));
        for (uint32_t k = first; k < MIN(chain->len, first + FINGER_BONES); k++) {
            if (!rgs_tags_have(reading->tags, rgs_ids_at(chain, k), RGS_TAGS(TIP)))
                give(reading, rgs_ids_at(chain, k), role);
        }
    }
}

static void read_limb(const Reading *reading, const RgsLimb *limb, uint32_t number)
{
    give(reading, limb->upper, (RgsRole){RGS_PART_UPPER, number, 0});
    give(reading, limb->middle, (RgsRole){RGS_PART_MIDDLE, number, 0});
    give(reading, limb->loose_end, (RgsRole){RGS_PART_END, number, 0});
    give(reading, limb->end, (RgsRole){limb->loose_end ? RGS_PART_TIP : RGS_PART_END, number, 0});
    give(reading, limb->toe, (RgsRole){RGS_PART_TOE, number, 0});
    for (uint32_t i = 0; limb->kind == RGS_TAG_ARM && rgs_ids_at(limb->chain, i) != limb->upper; i++)
        give(reading, rgs_ids_at(limb->chain, i), (RgsRole){RGS_PART_COLLAR, number, 0});
    read_fingers(reading, limb, number);
    const RgsSkeletonNode *nodes = reading->skeleton->nodes;
    const uint32_t middle = rgs_skeleton_index(reading->skeleton, limb->middle);
    const uint32_t end = rgs_skeleton_index(reading->skeleton, limb->end);
    for (uint32_t i = middle + 1; i < nodes[middle].after; i = i == end ? nodes[end].after : i + 1) {
        if (rgs_tags_have(reading->tags, nodes[i].id, RGS_TAGS(TWIST)) && !nodes[i].is_tip)
            give(reading, nodes[i].id, (RgsRole){RGS_PART_TWIST, number, 0});
    }
}

static void read_limbs(const Reading *reading, const RgsCharacter *character)
{
    uint32_t next[] = {0, 1, 2, 3};
    for (uint32_t i = 0; i < character->limbs->len; i++) {
        const RgsLimb *limb = rgs_character_limb(character, i);
        uint32_t *number = &next[(limb->kind == RGS_TAG_LEG ? RGS_LIMB_IS_LEG : 0) +
                                 (limb->side == RGS_SIDE_RIGHT ? RGS_LIMB_IS_RIGHT : 0)];
        if (*number < RGS_MOST_LIMBS)
            read_limb(reading, limb, *number);
        *number += G_N_ELEMENTS(next);
    }
}

// Of a face, only a jaw and eyes that hang from the head itself mean the same in every rig.
static void read_extremities(const Reading *reading, RgsId head)
{
    const RgsSkeleton *skeleton = reading->skeleton;
    for (uint32_t i = 1; i < skeleton->count; i++) {
        const RgsSkeletonNode *node = &skeleton->nodes[i];
        const RgsTagSet set = node->is_joint && !node->is_tip ? rgs_tags_of(reading->tags, node->id)->set : 0;
        const bool is_on_head = head && skeleton->nodes[node->parent].id == head;
        if (set & RGS_TAGS(TAIL) && set & RGS_TAGS(CENTER))
            give(reading, node->id, (RgsRole){.part = RGS_PART_TAIL});
        else if (set & RGS_TAGS(JAW) && set & RGS_TAGS(CENTER) && is_on_head)
            give(reading, node->id, (RgsRole){.part = RGS_PART_JAW});
        else if (set & RGS_TAGS(EYE) && !(set & RGS_TAGS(CENTER)) && is_on_head)
            give(reading, node->id,
                 (RgsRole){RGS_PART_EYE, set & RGS_TAGS(RIGHT) ? RGS_LIMB_IS_RIGHT : 0, 0});
    }
}

void rgs_skeleton_read_roles(RgsSkeleton *skeleton, const RgsTags *tags, const RgsCharacter *character)
{
    const Reading reading = {skeleton, tags};
    for (uint32_t i = 0; i < character->joints->len; i++) {
        const RgsId id = rgs_ids_at(character->joints, i);
        RgsSkeletonNode *node = &skeleton->nodes[rgs_skeleton_index(skeleton, id)];
        node->is_bone = true;
        node->is_tip = rgs_tags_have(tags, id, RGS_TAGS(TIP));
        node->is_joint = !node->is_tip || skeleton->is_bound;
    }
    give(&reading, character->body.hips, (RgsRole){.part = RGS_PART_HIPS});
    give(&reading, character->body.root, (RgsRole){.part = RGS_PART_ROOT});
    give_all(&reading, character->spine, RGS_PART_SPINE);
    give_all(&reading, character->neck, RGS_PART_NECK);
    give(&reading, character->head, (RgsRole){.part = RGS_PART_HEAD});
    read_limbs(&reading, character);
    read_extremities(&reading, character->head);
    for (uint32_t i = 1; i < skeleton->count; i++) {
        RgsSkeletonNode *node = &skeleton->nodes[i];
        node->is_joint |= node->role.part == RGS_PART_HIPS || node->role.part == RGS_PART_ROOT;
    }
}
