// Which way the character looks, and the parts of its head.
#include "rig/anatomy.h"

// How much further forward than up a head must lie for the body to be on all fours.
#define PRONE_SLOPE 0.7F

// Against the legs, since the bind pose leans as the hips do at rest.
static vec3s body_up(const RgsAnatomy *anatomy)
{
    vec3s sum = {{0, 1e-3F * anatomy->size, 0}};
    for (uint32_t i = 1; i < anatomy->count; i++) {
        const RgsBone *bone = &anatomy->bones[i];
        const RgsBone *parent = &anatomy->bones[bone->parent];
        if (parent->tags & RGS_TAGS(LEG) && parent->farthest == i && !(parent->tags & RGS_TAGS(FOOT)))
            sum = glms_vec3_add(sum, glms_vec3_sub(parent->place, bone->place));
    }
    return glms_vec3_normalize(sum);
}

// Positive if `left` is the body's left. On all fours the head tells its front; else the toes do, and the
// thumbs.
static float forwardness(const RgsAnatomy *anatomy, vec3s left)
{
    const RgsBone *bones = anatomy->bones;
    const vec3s up = body_up(anatomy);
    const vec3s front = glms_vec3_normalize(glms_vec3_cross(left, up));
    const vec3s trunk = glms_vec3_sub(bones[rgs_bones_at(anatomy->trunk, anatomy->trunk->len - 1)].place,
                                      bones[anatomy->hips].place);
    if (fabsf(glms_vec3_dot(trunk, front)) > PRONE_SLOPE * fabsf(glms_vec3_dot(trunk, up)))
        return glms_vec3_dot(trunk, front);
    float sum = 0;
    for (uint32_t i = 1; i < anatomy->count; i++) {
        const RgsTagSet tags = bones[i].tags;
        const float step = glms_vec3_dot(front, glms_vec3_sub(bones[i].place, bones[bones[i].parent].place));
        if (tags & RGS_TAGS(TOE))
            sum += step;
        else if (tags & RGS_TAGS(THUMB))
            sum += 0.3F * step;
        else if (tags & (RGS_TAGS(TAIL) | RGS_TAGS(FOOT)) && !(tags & RGS_TAGS(HELPER)))
            sum -= 0.1F * step;
    }
    return sum;
}

// Positive if names and stored tags agree with the sides that the bones have.
static int side_votes(const RgsAnatomy *anatomy)
{
    int votes = 0;
    for (uint32_t i = 1; i < anatomy->count; i++) {
        const RgsBone *bone = &anatomy->bones[i];
        const RgsSide said = bone->stored & RGS_TAGS(LEFT) ? RGS_SIDE_LEFT
                             : bone->stored & RGS_TAGS(RIGHT)
                                 ? RGS_SIDE_RIGHT
                                 : rgs_side_of_name(rgs_document_get(anatomy->document, bone->node)->name);
        if (said != RGS_SIDE_CENTRE && bone->side != RGS_SIDE_CENTRE)
            votes += said == bone->side ? 1 : -1;
    }
    return votes;
}

void rgs_anatomy_find_facing(RgsAnatomy *anatomy)
{
    RgsCharacter *character = anatomy->character;
    const bool has_plane = character->rig != RGS_NO_RIG;
    const vec3s left =
        has_plane ? rgs_symmetry_rig(anatomy->tags->symmetry, character->rig)->plane.normal : GLMS_XUP;
    const vec3s front =
        glms_vec3_normalize(glms_vec3_cross(left, fabsf(left.y) < 0.98F ? GLMS_YUP : GLMS_XUP));
    const int votes = side_votes(anatomy);
    const bool is_turned =
        has_plane && (votes ? votes < 0 : forwardness(anatomy, left) < -1e-3F * anatomy->size);
    character->up = glms_vec3_cross(front, left);
    character->left = is_turned ? glms_vec3_negate(left) : left;
    character->facing = is_turned ? glms_vec3_negate(front) : front;
    for (uint32_t i = 1; is_turned && i < anatomy->count; i++)
        anatomy->bones[i].side = rgs_side_opposite(anatomy->bones[i].side);
    for (uint32_t i = 0; is_turned && i < character->limbs->len; i++) {
        RgsLimb *limb = &g_array_index(character->limbs, RgsLimb, i);
        limb->side = rgs_side_opposite(limb->side);
    }
}

// With no names to go by, one pair of lone joints in front of the head is the eyes, and a second, higher one
// the brows.
static void guess_eyes(const RgsAnatomy *anatomy, uint32_t head, RgsSide side)
{
    RgsBone *found[2] = {0};
    uint32_t count = 0;
    for (uint32_t i = head + 1; i < anatomy->bones[head].after; i++) {
        RgsBone *bone = &anatomy->bones[i];
        const vec3s offset = glms_vec3_sub(bone->place, anatomy->bones[head].place);
        const bool is_ahead = glms_vec3_dot(offset, anatomy->character->facing) >
                              fabsf(glms_vec3_dot(offset, anatomy->character->left));
        if (bone->side == side && anatomy->bones[bone->parent].side == RGS_SIDE_CENTRE &&
            !bone->first_child && is_ahead && !bone->hints && count++ < 2)
            found[count - 1] = bone;
    }
    const bool is_first_higher = count == 2 && found[0]->place.y > found[1]->place.y;
    if (count == 1 || count == 2)
        found[is_first_higher]->tags |= RGS_TAGS(EYE);
    if (count == 2)
        found[!is_first_higher]->tags |= RGS_TAGS(BROW);
}

void rgs_anatomy_tag_face(const RgsAnatomy *anatomy)
{
    if (anatomy->head >= anatomy->trunk->len)
        return;
    const uint32_t head = rgs_bones_at(anatomy->trunk, anatomy->head);
    const RgsTagSet features =
        RGS_TAGS(BROW) | RGS_TAGS(EYE) | RGS_TAGS(JAW) | RGS_TAGS(EAR) | RGS_TAGS(HAIR);
    const RgsTagSet not_face = RGS_TAGS(EAR) | RGS_TAGS(HAIR) | RGS_TAGS(HELPER) | RGS_TAGS(CLOTH);
    rgs_anatomy_tag_below(anatomy, head, RGS_TAGS(HEAD));
    for (uint32_t i = head + 1; i < anatomy->bones[head].after; i++) {
        RgsBone *bone = &anatomy->bones[i];
        const RgsBone *parent = &anatomy->bones[bone->parent];
        const bool is_named = bone->hints & (features | RGS_TAGS(FACE));
        bone->tags |= (is_named ? bone->hints : parent->tags) & features;
        const bool is_crown = bone->tags & RGS_TAGS(TIP) && bone->parent == head && !is_named;
        const bool is_behind = glms_vec3_dot(glms_vec3_sub(bone->place, anatomy->bones[head].place),
                                             anatomy->character->facing) < 0;
        if (!(bone->tags & not_face) && !is_crown && (is_named || !is_behind))
            bone->tags |= RGS_TAGS(FACE);
    }
    if (!(anatomy->bones[head].hints_below & RGS_TAGS(EYE))) {
        guess_eyes(anatomy, head, RGS_SIDE_LEFT);
        guess_eyes(anatomy, head, RGS_SIDE_RIGHT);
    }
}
