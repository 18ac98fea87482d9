// Fingers are the branches of a hand after its last forks.
#include "rig/anatomy.h"

typedef struct Finger {
    uint32_t base;
    float rank;
} Finger;

static bool is_digit(const RgsAnatomy *anatomy, uint32_t bone)
{
    return anatomy->bones[bone].tags & RGS_TAGS(HAND) && !(anatomy->bones[bone].tags & RGS_TAGS(HELPER));
}

// A bone whose descendants form one line.
static bool is_line(const RgsAnatomy *anatomy, uint32_t bone)
{
    return anatomy->bones[bone].after - bone == anatomy->bones[bone].depth;
}

static int compare_fingers(const void *a, const void *b)
{
    const float first = ((const Finger *)a)->rank;
    const float second = ((const Finger *)b)->rank;
    return (first > second) - (first < second);
}

// Some rigs have no hand joint: the fingers hang from the forearm, and one of them stands in for the wrist.
static bool tag_siblings(const RgsAnatomy *anatomy, uint32_t end)
{
    const uint32_t forearm = anatomy->bones[end].parent;
    bool found = false;
    for (uint32_t i = anatomy->bones[forearm].first_child; i; i = anatomy->bones[i].next_sibling) {
        const RgsBone *bone = &anatomy->bones[i];
        if (i != end && bone->depth >= 2 && is_line(anatomy, end) &&
            !(bone->tags & (RGS_TAGS(TWIST) | RGS_TAGS(HELPER) | RGS_TAGS(CLOTH))) &&
            rgs_bone_distance(anatomy, i, end) < rgs_bone_distance(anatomy, i, forearm) / 2) {
            rgs_anatomy_tag_below(anatomy, i, RGS_TAGS(HAND));
            found = true;
        }
    }
    return found;
}

// Of a hand that does not fork, such as a mitten, only a name can say where the fingers start.
static GArray *find_bases(const RgsAnatomy *anatomy, uint32_t end, bool has_siblings)
{
    GArray *fingers = g_array_new(FALSE, FALSE, sizeof(Finger));
    const uint32_t forearm = anatomy->bones[end].parent;
    for (uint32_t i = forearm + 1; i < anatomy->bones[forearm].after; i++) {
        const RgsBone *bone = &anatomy->bones[i];
        if (i == end || !is_digit(anatomy, i) || !is_line(anatomy, i))
            continue;
        uint32_t siblings = 0;
        for (uint32_t k = anatomy->bones[bone->parent].first_child; k && siblings < 2;
             k = anatomy->bones[k].next_sibling)
            siblings += is_digit(anatomy, k);
        if (siblings < 2 && !(has_siblings && bone->parent == end) &&
            !(bone->hints & (RGS_TAGS(FINGER) | RGS_TAGS(THUMB))))
            continue;
        const Finger finger = {i, bone->hints_below & RGS_TAGS(THUMB)
                                      ? -1
                                      : rgs_bone_distance(anatomy, forearm, rgs_bone_tip(anatomy, i))};
        g_array_append_val(fingers, finger);
        i = bone->after - 1;
    }
    return fingers;
}

// Palm bones may all start at the wrist, so there the second joint is the knuckle.
static vec3s knuckle_of(const RgsAnatomy *anatomy, uint32_t end, const Finger *finger)
{
    const uint32_t second = anatomy->bones[finger->base].first_child;
    const bool is_palm = second && rgs_bone_distance(anatomy, end, finger->base) <
                                       rgs_bone_distance(anatomy, finger->base, second);
    return glms_vec3_sub(anatomy->bones[is_palm ? second : finger->base].place, anatomy->bones[end].place);
}

// Along the line of the knuckles, away from the thumb, which is first. A fist leaves that line as it is.
static void order_across(const RgsAnatomy *anatomy, uint32_t end, GArray *found)
{
    Finger *fingers = (Finger *)found->data;
    vec3s along = GLMS_VEC3_ZERO;
    for (uint32_t i = 1; i < found->len; i++)
        along = glms_vec3_add(along, knuckle_of(anatomy, end, &fingers[i]));
    along = glms_vec3_normalize(along);
    vec3s across = GLMS_VEC3_ZERO;
    for (uint32_t i = 1; i < found->len; i++) {
        const vec3s aside = glms_vec3_cross(along, knuckle_of(anatomy, end, &fingers[i]));
        across = glms_vec3_norm2(aside) > glms_vec3_norm2(across) ? aside : across;
    }
    across = glms_vec3_normalize(glms_vec3_cross(across, along));
    const RgsBone *thumb = &anatomy->bones[fingers[0].base];
    const vec3s joint = thumb->first_child ? anatomy->bones[thumb->first_child].place : thumb->place;
    const float away = glms_vec3_dot(across, glms_vec3_sub(joint, anatomy->bones[end].place)) > 0 ? -1 : 1;
    for (uint32_t i = 0; i < found->len; i++)
        fingers[i].rank =
            i == 0 ? -INFINITY : away * glms_vec3_dot(across, knuckle_of(anatomy, end, &fingers[i]));
    g_array_sort(found, compare_fingers);
}

// The thumb is the one that is named so, or else ends nearest to the elbow. The others follow from it.
void rgs_anatomy_read_hand(const RgsAnatomy *anatomy, uint32_t end, GPtrArray *fingers)
{
    rgs_anatomy_tag_below(anatomy, end, RGS_TAGS(HAND));
    anatomy->bones[end].tags |= RGS_TAGS(WRIST);
    g_autoptr(GArray) found = find_bases(anatomy, end, tag_siblings(anatomy, end));
    if (found->len == 0)
        return;
    g_array_sort(found, compare_fingers);
    const Finger thumb = g_array_index(found, Finger, 0);
    if (thumb.rank < 0 || (found->len > 1 && !(anatomy->bones[thumb.base].hints_below & RGS_TAGS(FINGER))))
        rgs_anatomy_tag_below(anatomy, thumb.base, RGS_TAGS(THUMB));
    order_across(anatomy, end, found);
    for (uint32_t i = 0; i < found->len; i++) {
        const uint32_t base = g_array_index(found, Finger, i).base;
        GArray *chain = rgs_ids_new();
        for (uint32_t k = base; k < anatomy->bones[base].after; k++)
            g_array_append_val(chain, anatomy->bones[k].node);
        rgs_anatomy_tag_below(anatomy, base, RGS_TAGS(FINGER));
        g_ptr_array_add(fingers, chain);
    }
}
