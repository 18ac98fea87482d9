// The joints of one limb. Its two main bones are the longest pair of about equal length that are each
// straight; what comes before them is a shoulder, and what comes after a hand or foot.
#include "rig/anatomy.h"

#include "document/control.h"

#define STRAIGHT_COSINE 0.98F
// Factors on a choice's score.
#define TWIST_DOUBT 0.85F
#define COLLAR_DOUBT 0.7F
#define BEND_DOUBT 0.1F
#define NAME_TRUST 4.0F
#define STORED_TRUST 1000.0F
// A share of the skeleton's size.
#define LOOSE_END_GAP 0.05F

enum {
    LONGEST_CHAIN = 16
};

typedef struct Chain {
    const RgsAnatomy *anatomy;
    uint32_t bones[LONGEST_CHAIN];
    uint32_t count;
} Chain;

// Places in the chain.
typedef struct Choice {
    uint32_t upper;
    uint32_t middle;
    uint32_t end;
} Choice;

static RgsBone *bone_at(const Chain *chain, uint32_t place)
{
    return &chain->anatomy->bones[chain->bones[place]];
}

static vec3s step(const Chain *chain, uint32_t from, uint32_t to)
{
    return glms_vec3_sub(bone_at(chain, to)->place, bone_at(chain, from)->place);
}

// How likely the joints between two are to be twist joints of one bone.
static float straightness(const Chain *chain, uint32_t from, uint32_t to)
{
    float factor = 1;
    for (uint32_t i = from + 1; i < to; i++) {
        const float cosine =
            glms_vec3_dot(glms_vec3_normalize(step(chain, from, i)), glms_vec3_normalize(step(chain, i, to)));
        const float share = glms_vec3_norm(step(chain, from, i)) / glms_vec3_norm(step(chain, from, to));
        const bool is_along = cosine > STRAIGHT_COSINE && fabsf(share - 0.5F) < 0.3F;
        const bool forks = chain->anatomy->bones[bone_at(chain, i)->first_child].next_sibling;
        if (!(bone_at(chain, i)->hints & RGS_TAGS(TWIST)))
            factor = MIN(factor, is_along && !forks ? TWIST_DOUBT : BEND_DOUBT);
    }
    return factor;
}

// A collar bone starts much nearer to its partner than it ends.
static bool starts_at_spine(const Chain *chain)
{
    const RgsSymmetry *symmetry = chain->anatomy->tags->symmetry;
    float spans[2];
    for (uint32_t i = 0; i < 2; i++) {
        const RgsId partner = rgs_symmetry_of(symmetry, bone_at(chain, i)->node)->partner;
        spans[i] =
            partner ? glms_vec3_distance(bone_at(chain, i)->place, rgs_symmetry_of(symmetry, partner)->place)
                    : 0;
    }
    return spans[0] < spans[1] / 2;
}

static float score(const Chain *chain, Choice choice)
{
    const float upper = glms_vec3_norm(step(chain, choice.upper, choice.middle));
    const float lower = glms_vec3_norm(step(chain, choice.middle, choice.end));
    float result = MIN(upper, lower) * sqrtf(MIN(upper, lower) / MAX(MAX(upper, lower), FLT_MIN)) *
                   straightness(chain, choice.upper, choice.middle) *
                   straightness(chain, choice.middle, choice.end);
    // In a T-pose, a collar bone and a short upper arm lie in line as one bone and its twist joint do.
    if (choice.upper == 0 && starts_at_spine(chain))
        result *= straightness(chain, 0, choice.middle) < 1 ? COLLAR_DOUBT * COLLAR_DOUBT : COLLAR_DOUBT;
    // What comes before the upper bone is seldom longer than it.
    result *= glms_vec3_norm(step(chain, 0, choice.upper)) > upper ? COLLAR_DOUBT : 1;
    const RgsTagSet hinges = bone_at(chain, choice.upper)->hints | bone_at(chain, choice.middle)->hints;
    result *= hinges & (RGS_TAGS(SHOULDER) | RGS_TAGS(TWIST)) ? BEND_DOUBT : 1;
    const RgsTagSet ends = RGS_TAGS(HAND) | RGS_TAGS(FOOT);
    const RgsBone *end = bone_at(chain, choice.end);
    const RgsBone *before = bone_at(chain, choice.end - 1);
    if (end->stored & RGS_TAGS(WRIST) || (end->stored & RGS_TAGS(FOOT) && !(before->stored & ends)))
        return result * STORED_TRUST;
    const bool is_named = end->hints & ends && !(end->hints & RGS_TAGS(TWIST)) && !(hinges & ends);
    return is_named ? result * NAME_TRUST : result;
}

static Choice choose(const Chain *chain)
{
    Choice best = {0, 1, 2};
    float highest = 0;
    for (uint32_t end = 2; end < chain->count; end++) {
        for (uint32_t middle = 1; middle < end; middle++) {
            for (uint32_t upper = 0; upper < middle; upper++) {
                const float own = score(chain, (Choice){upper, middle, end});
                best = own > highest ? (Choice){upper, middle, end} : best;
                highest = MAX(highest, own);
            }
        }
    }
    return best;
}

// A child with nothing to draw, as exporters put at the end of a last bone.
static RgsId plain_tip(const RgsDocument *document, RgsId joint)
{
    const GArray *children = rgs_node_get(document, joint)->children;
    for (uint32_t i = 0; i < children->len; i++) {
        const RgsNode *child = rgs_node_get(document, rgs_ids_at(children, i));
        if (!child->mesh && !child->tags && !rgs_node_has_plain_children(document, child))
            return child->object.id;
    }
    return RGS_NONE;
}

// A limb that was posed by IK may end short, with its foot or hand a joint apart that lies at its tip.
static RgsId find_loose_end(const RgsAnatomy *anatomy, const RgsLimb *limb, RgsTagSet part)
{
    const vec3s tip = rgs_symmetry_of(anatomy->tags->symmetry, limb->end)->place;
    for (uint32_t i = 1; i < anatomy->count; i++) {
        const RgsBone *bone = &anatomy->bones[i];
        if (bone->side != limb->side || anatomy->bones[bone->parent].side != RGS_SIDE_CENTRE ||
            bone->tags & (RGS_TAGS(HELPER) | RGS_TAGS(ARM) | RGS_TAGS(LEG)))
            continue;
        if (bone->hints & part || glms_vec3_distance(bone->place, tip) < LOOSE_END_GAP * anatomy->size) {
            rgs_anatomy_tag_below(anatomy, i, rgs_tags_widen(part));
            return bone->node;
        }
    }
    return RGS_NONE;
}

// Twist joints lie along a bone, in the chain or beside it. Whatever else hangs there is a helper.
static void tag_along(const Chain *chain, Choice choice)
{
    const RgsAnatomy *anatomy = chain->anatomy;
    for (uint32_t place = choice.upper; place < choice.end; place++) {
        if (place != choice.upper && place != choice.middle)
            bone_at(chain, place)->tags |= RGS_TAGS(TWIST);
        const vec3s along = step(chain, place, place + 1);
        for (uint32_t i = bone_at(chain, place)->first_child; i; i = anatomy->bones[i].next_sibling) {
            const RgsBone *bone = &anatomy->bones[i];
            if (i == chain->bones[place + 1] ||
                bone->tags & (RGS_TAGS(HAND) | RGS_TAGS(TWIST) | RGS_TAGS(CLOTH)))
                continue;
            const vec3s aside =
                glms_vec3_cross(along, glms_vec3_sub(bone->place, bone_at(chain, place)->place));
            const bool is_along = glms_vec3_norm(aside) < 0.05F * glms_vec3_norm2(along);
            rgs_anatomy_tag_below(anatomy, i, is_along ? RGS_TAGS(TWIST) : RGS_TAGS(HELPER));
        }
    }
}

static void read_parts(const Chain *chain, Choice choice, RgsLimb *limb)
{
    const RgsAnatomy *anatomy = chain->anatomy;
    const uint32_t end = chain->bones[choice.end];
    if (limb->kind == RGS_TAG_ARM) {
        for (uint32_t i = 0; i < choice.upper; i++)
            bone_at(chain, i)->tags |= RGS_TAGS(SHOULDER);
        rgs_anatomy_read_hand(anatomy, end, limb->fingers);
    } else {
        rgs_anatomy_tag_below(anatomy, end, RGS_TAGS(FOOT));
        for (uint32_t i = end + 1; i < anatomy->bones[end].after; i++)
            anatomy->bones[i].tags |= anatomy->bones[i].tags & RGS_TAGS(HELPER) ? 0 : RGS_TAGS(TOE);
        limb->toe = anatomy->bones[anatomy->bones[end].farthest].node;
    }
    tag_along(chain, choice);
}

void rgs_anatomy_read_limb(const RgsAnatomy *anatomy, uint32_t top, RgsTag kind)
{
    Chain chain = {.anatomy = anatomy};
    for (uint32_t i = top; i && chain.count < LONGEST_CHAIN; i = anatomy->bones[i].farthest)
        chain.bones[chain.count++] = i;
    rgs_anatomy_tag_below(anatomy, top, (RgsTagSet)1 << kind);
    const Choice choice = choose(&chain);
    const bool is_short = chain.count < 3;
    const RgsId end =
        is_short ? plain_tip(anatomy->document, bone_at(&chain, 1)->node) : bone_at(&chain, choice.end)->node;
    if (!end)
        return;
    RgsLimb limb = {kind,
                    anatomy->bones[top].side,
                    rgs_ids_new(),
                    bone_at(&chain, choice.upper)->node,
                    bone_at(&chain, choice.middle)->node,
                    end,
                    .fingers = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    const RgsId above = rgs_node_get(anatomy->document, anatomy->bones[top].node)->parent;
    for (RgsId node = end; node != above; node = rgs_node_get(anatomy->document, node)->parent)
        g_array_prepend_val(limb.chain, node);
    if (is_short)
        limb.loose_end =
            find_loose_end(anatomy, &limb, kind == RGS_TAG_ARM ? RGS_TAGS(HAND) : RGS_TAGS(FOOT));
    else
        read_parts(&chain, choice, &limb);
    g_array_append_val(anatomy->character->limbs, limb);
}
