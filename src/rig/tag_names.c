#include "rig/tag_names.h"

#include "document/error.h"

#include <string.h>

const char *const rgs_tag_names[RGS_TAG_COUNT + 1] = {
    "isLeft",     "isRight", "isCenter", "isRoot",    "isHips",  "isSpine", "isNeck", "isHead",  "isFace",
    "isBrow",     "isEye",   "isJaw",    "isEar",     "isHair",  "isTail",  "isWing", "isCloth", "isArm",
    "isShoulder", "isHand",  "isWrist",  "isFinger",  "isThumb", "isLeg",   "isFoot", "isToe",   "isTwist",
    "isHelper",   "isTip",   "isJoint",  "isControl", "isFK",    "isIK",    NULL,
};

// What each tag is part of. A part comes after its whole.
static const RgsTagSet wholes[RGS_TAG_COUNT] = {
    [RGS_TAG_FACE] = RGS_TAGS(HEAD),    [RGS_TAG_BROW] = RGS_TAGS(FACE),  [RGS_TAG_EYE] = RGS_TAGS(FACE),
    [RGS_TAG_JAW] = RGS_TAGS(FACE),     [RGS_TAG_EAR] = RGS_TAGS(HEAD),   [RGS_TAG_SHOULDER] = RGS_TAGS(ARM),
    [RGS_TAG_HAND] = RGS_TAGS(ARM),     [RGS_TAG_WRIST] = RGS_TAGS(HAND), [RGS_TAG_FINGER] = RGS_TAGS(HAND),
    [RGS_TAG_THUMB] = RGS_TAGS(FINGER), [RGS_TAG_FOOT] = RGS_TAGS(LEG),   [RGS_TAG_TOE] = RGS_TAGS(FOOT),
};

RgsTagSet rgs_tag_find(const char *name)
{
    for (RgsTag tag = 0; tag < RGS_TAG_COUNT; tag++) {
        if (g_str_equal(rgs_tag_names[tag], name))
            return (RgsTagSet)1 << tag;
    }
    return 0;
}

RgsTagSet rgs_tags_widen(RgsTagSet set)
{
    for (int tag = RGS_TAG_COUNT - 1; tag >= 0; tag--)
        set |= set >> tag & 1 ? wholes[tag] : 0;
    return set;
}

RgsTagSet rgs_tags_narrow(RgsTagSet set)
{
    for (RgsTag tag = 0; tag < RGS_TAG_COUNT; tag++)
        set |= (RgsTagSet)((set & wholes[tag]) != 0) << tag;
    return set;
}

RgsTagSet rgs_tags_rivals(RgsTagSet set)
{
    const RgsTagSet groups[] = {
        RGS_SIDE_TAGS,
        RGS_TAGS(ROOT) | RGS_TAGS(HIPS) | RGS_TAGS(SPINE) | RGS_TAGS(NECK) | RGS_TAGS(HEAD) | RGS_TAGS(TAIL) |
            RGS_TAGS(WING) | RGS_TAGS(ARM) | RGS_TAGS(LEG),
        RGS_TAGS(BROW) | RGS_TAGS(EYE) | RGS_TAGS(JAW),
    };
    set = rgs_tags_widen(set);
    RgsTagSet rivals = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        rivals |= set & groups[i] ? groups[i] & ~set : 0;
    return rgs_tags_narrow(rivals);
}

bool rgs_tag_check_name(const char *name, GError **error)
{
    bool is_word = name[0] && name[0] != '-';
    for (const char *at = name; *at && is_word; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        is_word = g_unichar_isalnum(letter) || g_unichar_ismark(letter) || strchr("_-.", *at);
    }
    if (g_utf8_strlen(name, -1) > RGS_LONGEST_TAG)
        return rgs_fail(error, RGS_ERROR_LIMIT, "a tag may have at most %d letters", RGS_LONGEST_TAG);
    return is_word ||
           rgs_fail(error, RGS_ERROR_USAGE,
                    "'%s' cannot be a tag: use one word of letters, digits, '_', '-' and '.'", name);
}
