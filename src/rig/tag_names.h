// The tags that Rigstep knows, and how they follow from one another. Users may invent more.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum RgsTag {
    RGS_TAG_LEFT,
    RGS_TAG_RIGHT,
    RGS_TAG_CENTER,
    RGS_TAG_ROOT,
    RGS_TAG_HIPS,
    RGS_TAG_SPINE,
    RGS_TAG_NECK,
    RGS_TAG_HEAD,
    RGS_TAG_FACE,
    RGS_TAG_BROW,
    RGS_TAG_EYE,
    RGS_TAG_JAW,
    RGS_TAG_EAR,
    RGS_TAG_HAIR,
    RGS_TAG_TAIL,
    RGS_TAG_WING,
    RGS_TAG_CLOTH,
    RGS_TAG_ARM,
    RGS_TAG_SHOULDER,
    RGS_TAG_HAND,
    RGS_TAG_WRIST,
    RGS_TAG_FINGER,
    RGS_TAG_THUMB,
    RGS_TAG_LEG,
    RGS_TAG_FOOT,
    RGS_TAG_TOE,
    RGS_TAG_TWIST,
    RGS_TAG_HELPER, // A joint beside the body's chains: a socket, or an IK bone that the file brought along.
    RGS_TAG_TIP,    // It only marks where the last bone ends.
    RGS_TAG_JOINT,
    // These three are never inferred. A control has only the tags that are stored on it, and its side.
    RGS_TAG_CONTROL,
    RGS_TAG_FK,
    RGS_TAG_IK,
    RGS_TAG_COUNT,
} RgsTag;

typedef uint64_t RgsTagSet;

// RGS_TAGS(ARM) is the set of that one tag.
#define RGS_TAGS(NAME) ((RgsTagSet)1 << RGS_TAG_##NAME)
#define RGS_SIDE_TAGS (RGS_TAGS(LEFT) | RGS_TAGS(RIGHT) | RGS_TAGS(CENTER))

enum {
    RGS_LONGEST_TAG = 100
};

// "isLeft" and so on, ended by NULL.
extern const char *const rgs_tag_names[RGS_TAG_COUNT + 1];

// The set of the tag with that name; empty for an invented one.
RgsTagSet rgs_tag_find(const char *name);

// With all that they are part of: a finger is part of a hand, and so of an arm.
RgsTagSet rgs_tags_widen(RgsTagSet set);

// With all that is part of them.
RgsTagSet rgs_tags_narrow(RgsTagSet set);

// What a node with these tags cannot be as well: the other sides, and the other parts of the body.
RgsTagSet rgs_tags_rivals(RgsTagSet set);

// A tag is one word of letters, digits, `_`, `-` and `.`.
bool rgs_tag_check_name(const char *name, GError **error);
