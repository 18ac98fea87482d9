// Which of the branches on each side are arms and legs: the two longest that hang from different parts of the
// trunk, and any others like them.
#include "rig/anatomy.h"

// Shares of the skeleton's size.
#define LEAST_REACH 0.1F
#define LEAST_APART 0.12F
#define SAME_HEIGHT 0.03F

#define LIMB_TAGS (RGS_TAGS(ARM) | RGS_TAGS(LEG))
#define OTHER_TAGS                                                                                           \
    (RGS_TAGS(HELPER) | RGS_TAGS(WING) | RGS_TAGS(HAIR) | RGS_TAGS(EAR) | RGS_TAGS(CLOTH) | RGS_TAGS(TAIL))

typedef struct Branch {
    uint32_t top;
    uint32_t place;  // In the trunk, of the bone that it hangs from.
    RgsTagSet named; // One of LIMB_TAGS, if its names or stored tags say.
    float score;
    vec3s tip;
} Branch;

// A tag stored above the hand or foot speaks for the whole limb.
static RgsTagSet stored_kind(const RgsAnatomy *anatomy, uint32_t top)
{
    for (uint32_t i = top; i; i = anatomy->bones[i].farthest) {
        const RgsTagSet stored = anatomy->bones[i].stored;
        if (stored & LIMB_TAGS && !(stored & (RGS_TAGS(HAND) | RGS_TAGS(FOOT))))
            return stored & LIMB_TAGS;
    }
    return 0;
}

// A front leg's names speak of legs too, and so a name that says arm counts for more.
static RgsTagSet named_kind(const RgsAnatomy *anatomy, uint32_t top)
{
    RgsTagSet hints = stored_kind(anatomy, top);
    if (hints)
        return hints;
    for (uint32_t i = top; i; i = anatomy->bones[i].farthest)
        hints |= anatomy->bones[i].hints & ~anatomy->bones[i].stored & LIMB_TAGS;
    return hints & RGS_TAGS(ARM) ? RGS_TAGS(ARM) : hints;
}

static GArray *gather(const RgsAnatomy *anatomy, const uint32_t *places, RgsSide side)
{
    GArray *branches = g_array_new(FALSE, FALSE, sizeof(Branch));
    for (uint32_t i = 1; i < anatomy->count; i++) {
        const RgsBone *bone = &anatomy->bones[i];
        if (bone->side != side || anatomy->bones[bone->parent].side != RGS_SIDE_CENTRE ||
            bone->hints & OTHER_TAGS)
            continue;
        const RgsTagSet named = named_kind(anatomy, i);
        const bool is_on_body = i > anatomy->hips && i < anatomy->bones[anatomy->hips].after;
        const Branch branch = {i, places[i], named, bone->reach * (named ? 3.0F : 1.0F),
                               anatomy->bones[rgs_bone_tip(anatomy, i)].place};
        if (bone->depth >= 2 && bone->reach >= LEAST_REACH * anatomy->size && (is_on_body || named))
            g_array_append_val(branches, branch);
    }
    return branches;
}

static const Branch *best_branch(const RgsAnatomy *anatomy, const GArray *branches, const Branch *apart_from)
{
    const Branch *best = NULL;
    for (uint32_t i = 0; i < branches->len; i++) {
        const Branch *branch = &g_array_index(branches, Branch, i);
        if (apart_from &&
            rgs_bone_distance(anatomy, branch->top, apart_from->top) < LEAST_APART * anatomy->size)
            continue;
        best = !best || branch->score > best->score ? branch : best;
    }
    return best;
}

static bool is_leg(const RgsAnatomy *anatomy, const Branch *branch, const Branch *other)
{
    const RgsTagSet stored = stored_kind(anatomy, branch->top);
    if (stored || branch->named == RGS_TAGS(ARM))
        return stored == RGS_TAGS(LEG);
    if (other && branch->place != other->place && other->named != RGS_TAGS(ARM))
        return branch->place < other->place;
    if (branch->named)
        return true;
    if (other)
        return other->named == RGS_TAGS(ARM) || rgs_bone_distance(anatomy, branch->top, anatomy->hips) <
                                                    rgs_bone_distance(anatomy, other->top, anatomy->hips);
    return branch->tip.y < anatomy->bones[anatomy->hips].place.y - anatomy->bones[branch->top].reach / 2;
}

// A spider's further legs are as long as the first, and stand on the same ground.
static bool is_like(const RgsAnatomy *anatomy, const Branch *branch, const Branch *model)
{
    return model && anatomy->bones[branch->top].reach > 0.75F * anatomy->bones[model->top].reach &&
           anatomy->bones[branch->top].depth == anatomy->bones[model->top].depth &&
           fabsf(branch->tip.y - model->tip.y) < SAME_HEIGHT * anatomy->size;
}

static void read_side(RgsAnatomy *anatomy, const uint32_t *places, RgsSide side)
{
    g_autoptr(GArray) branches = gather(anatomy, places, side);
    const Branch *first = best_branch(anatomy, branches, NULL);
    const Branch *second = first ? best_branch(anatomy, branches, first) : NULL;
    for (uint32_t i = 0; first && i < branches->len; i++) {
        const Branch *branch = &g_array_index(branches, Branch, i);
        const bool is_main = branch == first || branch == second;
        if (!is_main && !branch->named && !is_like(anatomy, branch, first) &&
            !is_like(anatomy, branch, second))
            continue;
        const bool as_leg = is_main ? is_leg(anatomy, branch, branch == first ? second : first)
                                    : branch->named != RGS_TAGS(ARM);
        rgs_anatomy_read_limb(anatomy, branch->top, as_leg ? RGS_TAG_LEG : RGS_TAG_ARM);
        if (is_main)
            *(as_leg ? &anatomy->pelvis : &anatomy->chest) = branch->place;
    }
}

void rgs_anatomy_find_limbs(RgsAnatomy *anatomy)
{
    g_autofree uint32_t *places = g_new0(uint32_t, anatomy->count);
    for (uint32_t i = 0; i < anatomy->trunk->len; i++)
        places[rgs_bones_at(anatomy->trunk, i)] = i;
    for (uint32_t i = 1; i < anatomy->count; i++)
        places[i] = MAX(places[i], places[anatomy->bones[i].parent]);
    read_side(anatomy, places, RGS_SIDE_RIGHT);
    read_side(anatomy, places, RGS_SIDE_LEFT);
    anatomy->chest = MAX(anatomy->chest, anatomy->pelvis);
}
