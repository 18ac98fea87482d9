// The middle of the body: hips, spine, neck, head and tail.
#include "rig/anatomy.h"

#include "rig/root_joint.h"

static uint32_t find_hips(const RgsAnatomy *anatomy)
{
    RgsBody *body = &anatomy->character->body;
    uint32_t stored = 0;
    uint32_t found = 0;
    for (uint32_t i = anatomy->count; i-- > 1;) {
        const RgsBone *bone = &anatomy->bones[i];
        stored = bone->stored & RGS_TAGS(HIPS) ? i : stored;
        body->root = bone->stored & RGS_TAGS(ROOT) ? bone->node : body->root;
        // Hips that are no joint stand above the topmost ones.
        const bool is_larger_top =
            !bone->parent && (!found || (anatomy->bones[found].node != body->hips &&
                                         bone->after - i >= anatomy->bones[found].after - found));
        found = bone->node == body->hips || is_larger_top ? i : found;
    }
    if (stored)
        body->hips = anatomy->bones[stored].node;
    body->root = body->root == body->hips ? RGS_NONE : body->root;
    return stored ? stored : found;
}

// A tail may have more joints than a spine, but has no limbs. Of two alike, the higher leads to the head.
static float promise(const RgsAnatomy *anatomy, const uint32_t *sided_before, uint32_t index)
{
    const RgsBone *bone = &anatomy->bones[index];
    const RgsTagSet aside = RGS_TAGS(TAIL) | RGS_TAGS(HAIR) | RGS_TAGS(CLOTH) | RGS_TAGS(HELPER);
    if (bone->side != RGS_SIDE_CENTRE || bone->hints & aside)
        return -INFINITY;
    const float rise = (anatomy->bones[rgs_bone_tip(anatomy, index)].place.y - bone->place.y) / anatomy->size;
    const float climb = (bone->place.y - anatomy->bones[bone->parent].place.y) / anatomy->size;
    const float sided = (float)(sided_before[bone->after] - sided_before[index]);
    // Legs that hang from a joint of their own go down from it.
    return (bone->hints_below & RGS_TAGS(HEAD) ? 1e6F : 0) + sided * (rise < -0.3F ? 0.6F : 1) + rise + climb;
}

void rgs_anatomy_trace_trunk(RgsAnatomy *anatomy)
{
    g_autofree uint32_t *sided_before = g_new0(uint32_t, anatomy->count + 1);
    for (uint32_t i = 1; i < anatomy->count; i++)
        sided_before[i + 1] = sided_before[i] + (anatomy->bones[i].side != RGS_SIDE_CENTRE);
    anatomy->hips = find_hips(anatomy);
    for (uint32_t next = anatomy->hips; next;) {
        g_array_append_val(anatomy->trunk, next);
        const uint32_t first = anatomy->bones[next].first_child;
        float best = -INFINITY;
        next = 0;
        for (uint32_t i = first; i; i = anatomy->bones[i].next_sibling) {
            const float own = promise(anatomy, sided_before, i);
            next = own > best ? i : next;
            best = MAX(best, own);
        }
    }
}

static RgsBone *trunk_at(const RgsAnatomy *anatomy, uint32_t place)
{
    return &anatomy->bones[rgs_bones_at(anatomy->trunk, place)];
}

// The trunk's last joint marks the top of the head if the one before it moves vertices and it moves none.
// With no mesh, if it ends a longer bone than a neck has.
static bool ends_in_tip(const RgsAnatomy *anatomy)
{
    const uint32_t last = anatomy->trunk->len - 1;
    if (trunk_at(anatomy, last)->tags & RGS_TAGS(TIP))
        return last > anatomy->chest + 1;
    if (last < anatomy->chest + 3)
        return false;
    if (rgs_joint_has_vertices(anatomy->document, trunk_at(anatomy, last - 1)->node))
        return !rgs_joint_has_vertices(anatomy->document, trunk_at(anatomy, last)->node);
    const vec3s top = trunk_at(anatomy, last - 1)->place;
    return glms_vec3_distance(top, trunk_at(anatomy, last)->place) >
           1.3F * glms_vec3_distance(top, trunk_at(anatomy, last - 2)->place);
}

static uint32_t find_head(const RgsAnatomy *anatomy)
{
    const uint32_t count = anatomy->trunk->len;
    for (int by_name = 0; by_name < 2; by_name++) {
        for (uint32_t i = 1; i < count; i++) {
            if ((by_name ? trunk_at(anatomy, i)->hints : trunk_at(anatomy, i)->stored) & RGS_TAGS(HEAD))
                return i;
        }
    }
    if (anatomy->character->limbs->len == 0 || anatomy->chest + 1 >= count)
        return count;
    for (uint32_t i = anatomy->chest + 1; i + 1 < count; i++) {
        const bool forks = anatomy->bones[trunk_at(anatomy, i)->first_child].next_sibling;
        if (forks && !(trunk_at(anatomy, i)->hints & (RGS_TAGS(SPINE) | RGS_TAGS(NECK))))
            return i;
    }
    if (!ends_in_tip(anatomy))
        return count - 1;
    trunk_at(anatomy, count - 1)->tags |= RGS_TAGS(TIP);
    return count - 2;
}

static RgsTagSet part_at(const RgsAnatomy *anatomy, uint32_t place, RgsTagSet before)
{
    const RgsBone *bone = trunk_at(anatomy, place);
    const RgsTagSet stored = bone->stored & (RGS_TAGS(HIPS) | RGS_TAGS(SPINE) | RGS_TAGS(NECK));
    if (stored)
        return stored & -stored;
    if (before == RGS_TAGS(NECK) || bone->hints & RGS_TAGS(NECK))
        return RGS_TAGS(NECK);
    if (before == RGS_TAGS(HIPS) &&
        (bone->hints & RGS_TAGS(HIPS) || (place <= anatomy->pelvis && !(bone->hints & RGS_TAGS(SPINE)))))
        return RGS_TAGS(HIPS);
    const bool has_arms = anatomy->chest > anatomy->pelvis;
    return has_arms && place > anatomy->chest ? RGS_TAGS(NECK) : RGS_TAGS(SPINE);
}

// What hangs from the hips in the middle is more of the hips if it carries the legs, or else may be a tail.
static void tag_beside_hips(const RgsAnatomy *anatomy, const RgsBone *hips, uint32_t onward)
{
    for (uint32_t i = hips->first_child; i; i = anatomy->bones[i].next_sibling) {
        RgsBone *bone = &anatomy->bones[i];
        const RgsTagSet aside = RGS_TAGS(HELPER) | RGS_TAGS(CLOTH) | RGS_TAGS(HIPS);
        if (i == onward || bone->side != RGS_SIDE_CENTRE)
            continue;
        if (anatomy->bones[rgs_bone_tip(anatomy, i)].tags & RGS_TAGS(LEG))
            bone->tags |= RGS_TAGS(HIPS);
        else if (bone->depth >= 3 && !(bone->hints & aside))
            rgs_anatomy_tag_below(anatomy, i, RGS_TAGS(TAIL));
    }
}

// Such as a rib cage.
static void tag_beside_spine(const RgsAnatomy *anatomy, const RgsBone *spine, uint32_t onward)
{
    for (uint32_t i = spine->first_child; i; i = anatomy->bones[i].next_sibling) {
        const RgsBone *bone = &anatomy->bones[i];
        const bool is_plain =
            bone->side == RGS_SIDE_CENTRE && !(bone->hints & ~(RGS_TAGS(SPINE) | RGS_TAGS(TIP)));
        if (i != onward && is_plain && bone->after - i <= 2)
            rgs_anatomy_tag_below(anatomy, i, RGS_TAGS(SPINE));
    }
}

void rgs_anatomy_tag_trunk(RgsAnatomy *anatomy)
{
    RgsCharacter *character = anatomy->character;
    anatomy->head = find_head(anatomy);
    RgsTagSet part = RGS_TAGS(HIPS);
    for (uint32_t i = 0; i < anatomy->head; i++) {
        RgsBone *bone = trunk_at(anatomy, i);
        part = i > 0 ? part_at(anatomy, i, part) : part;
        bone->tags |= part;
        const uint32_t onward = i + 1 < anatomy->trunk->len ? rgs_bones_at(anatomy->trunk, i + 1) : 0;
        if (part == RGS_TAGS(SPINE))
            tag_beside_spine(anatomy, bone, onward);
        if (part == RGS_TAGS(HIPS))
            tag_beside_hips(anatomy, bone, onward);
        else
            g_array_append_val(part == RGS_TAGS(SPINE) ? character->spine : character->neck, bone->node);
    }
    if (anatomy->head < anatomy->trunk->len)
        character->head = trunk_at(anatomy, anatomy->head)->node;
    for (uint32_t i = 1; i < anatomy->count; i++) {
        RgsBone *bone = &anatomy->bones[i];
        bone->tags |= (bone->hints | anatomy->bones[bone->parent].tags) & RGS_TAGS(TAIL);
        const bool is_off_body =
            (i < anatomy->hips && bone->after <= anatomy->hips) || i >= anatomy->bones[anatomy->hips].after;
        if (is_off_body && !(bone->tags & (RGS_TAGS(ARM) | RGS_TAGS(LEG) | RGS_TAGS(TAIL))))
            bone->tags |= RGS_TAGS(HELPER);
    }
}
