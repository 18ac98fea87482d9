// From text to a take.
#include "formats/bvh/take.h"

#include "document/clip.h"
#include "document/error.h"
#include "formats/bvh/scanner.h"
#include "formats/text_file.h"
#include "formats/warnings.h"

#include <string.h>

typedef struct Parser {
    RgsBvhScanner scanner;
    RgsBvhTake *take;
    GPtrArray *warnings;
    bool has_garbled_name;
    uint32_t open; // The innermost joint whose brace is open.
} Parser;

// It reaches to the brace or the line's end, so it may hold blanks.
static char *take_name(Parser *parser)
{
    RgsBvhScanner *scanner = &parser->scanner;
    rgs_bvh_skip_lines(scanner);
    const char *start = scanner->at;
    const char *end = start;
    while (rgs_bvh_skip_blanks(scanner) && *scanner->at != '{')
        end = scanner->at += rgs_bvh_word_length(scanner);
    parser->has_garbled_name |= !g_utf8_validate(start, end - start, NULL);
    return g_utf8_make_valid(start, end - start);
}

// Takes `name` over. An end site's is dropped: "Site", which a few exporters follow with more.
static bool open_joint(Parser *parser, char *name, bool is_end_site, GError **error)
{
    if (is_end_site)
        g_clear_pointer(&name, g_free);
    const RgsBvhJoint joint = {.name = name, .parent = parser->open};
    parser->open = parser->take->joints->len;
    g_array_append_val(parser->take->joints, joint);
    if (parser->take->joints->len > RGS_BVH_MOST_JOINTS)
        return rgs_fail(error, RGS_ERROR_LIMIT, "there are more joints than the limit of %d",
                        RGS_BVH_MOST_JOINTS);
    return rgs_bvh_expect(&parser->scanner, "{", error);
}

static bool read_offset(Parser *parser, RgsBvhJoint *joint, GError **error)
{
    for (int axis = 0; axis < 3; axis++) {
        double number = 0;
        if (!rgs_bvh_number(&parser->scanner, &number, error))
            return false;
        joint->offset.raw[axis] = (float)number;
    }
    return true;
}

static bool read_channels(Parser *parser, RgsBvhJoint *joint, GError **error)
{
    RgsBvhScanner *scanner = &parser->scanner;
    double count = 0;
    if (!rgs_bvh_number(scanner, &count, error))
        return false;
    if (joint->layout.count > 0)
        return rgs_fail(error, RGS_ERROR_INVALID, "this joint has its CHANNELS already");
    joint->column = parser->take->width;
    while (joint->layout.count < count) {
        rgs_bvh_skip_lines(scanner);
        if (!rgs_bvh_layout_add(&joint->layout, scanner->at, rgs_bvh_word_length(scanner)))
            return rgs_bvh_unexpected(scanner, "another channel, such as Xposition or Zrotation", error);
        scanner->at += rgs_bvh_word_length(scanner);
    }
    parser->take->width += joint->layout.count;
    return true;
}

static bool read_member(Parser *parser, GError **error)
{
    RgsBvhScanner *scanner = &parser->scanner;
    RgsBvhJoint *joint = rgs_bvh_joint(parser->take, parser->open);
    if (rgs_bvh_accept(scanner, "OFFSET"))
        return read_offset(parser, joint, error);
    if (rgs_bvh_accept(scanner, "CHANNELS"))
        return read_channels(parser, joint, error);
    if (joint->name && rgs_bvh_accept(scanner, "JOINT"))
        return open_joint(parser, take_name(parser), false, error);
    if (joint->name && rgs_bvh_accept(scanner, "End"))
        return open_joint(parser, take_name(parser), true, error);
    if (!rgs_bvh_accept(scanner, "}"))
        return rgs_bvh_unexpected(scanner, joint->name ? "OFFSET, CHANNELS, JOINT, End Site or }" : "}",
                                  error);
    parser->open = joint->parent;
    return true;
}

static bool read_hierarchy(Parser *parser, GError **error)
{
    RgsBvhScanner *scanner = &parser->scanner;
    if (!rgs_bvh_accept(scanner, "HIERARCHY"))
        return rgs_bvh_unexpected(scanner, "the HIERARCHY of a BVH file", error);
    if (!rgs_bvh_expect(scanner, "ROOT", error))
        return false;
    do {
        bool is_sound = open_joint(parser, take_name(parser), false, error);
        while (is_sound && parser->open != RGS_BVH_NO_JOINT)
            is_sound = read_member(parser, error);
        if (!is_sound)
            return false;
    } while (rgs_bvh_accept(scanner, "ROOT"));
    return true;
}

static bool read_setting(RgsBvhScanner *scanner, const char *word, double *number, GError **error)
{
    if (!rgs_bvh_expect(scanner, word, error))
        return false;
    rgs_bvh_accept(scanner, ":");
    return rgs_bvh_number(scanner, number, error);
}

static bool read_frame(Parser *parser, GError **error)
{
    RgsBvhTake *take = parser->take;
    uint32_t count = 0;
    for (double number = 0; rgs_bvh_skip_blanks(&parser->scanner); count++) {
        if (!rgs_bvh_number(&parser->scanner, &number, error))
            return false;
        const float value = (float)number;
        g_array_append_val(take->values, value);
    }
    take->frames++;
    if (take->frames > RGS_BVH_MOST_FRAMES)
        return rgs_fail(error, RGS_ERROR_LIMIT, "there are more frames than the limit of %d",
                        RGS_BVH_MOST_FRAMES);
    return count == take->width ||
           rgs_fail(error, RGS_ERROR_INVALID, "this frame has %u value%s, but the joints have %u channels",
                    count, count == 1 ? "" : "s", take->width);
}

static bool read_motion(Parser *parser, GError **error)
{
    RgsBvhScanner *scanner = &parser->scanner;
    RgsBvhTake *take = parser->take;
    double stated = 0;
    if (!rgs_bvh_expect(scanner, "MOTION", error) || !read_setting(scanner, "Frames", &stated, error) ||
        !rgs_bvh_expect(scanner, "Frame", error) || !read_setting(scanner, "Time", &take->frame_time, error))
        return false;
    const uint32_t time_line = scanner->line;
    while (rgs_bvh_skip_lines(scanner)) {
        if (!read_frame(parser, error))
            return false;
    }
    if (take->frames != stated && take->width > 0)
        rgs_warn(parser->warnings, "it says that it has %.0f frames, but has %u; those were read", stated,
                 take->frames);
    if (take->frames < 2 || take->frame_time * RGS_HIGHEST_FRAME_RATE >= 1)
        return true;
    scanner->line = time_line;
    return rgs_fail(error, RGS_ERROR_LIMIT, "the Frame Time must be at least 0.001 seconds");
}

RgsBvhTake *rgs_bvh_parse(const char *text, size_t length, GPtrArray *warnings, GError **error)
{
    if (strlen(text) != length) {
        g_set_error(error, RGS_ERROR, RGS_ERROR_INVALID,
                    "1: this is UTF-16, or no text at all; a BVH file must be saved as UTF-8");
        return NULL;
    }
    g_autoptr(RgsBvhTake) take = rgs_bvh_take_new();
    text += g_str_has_prefix(text, RGS_BYTE_ORDER_MARK) ? strlen(RGS_BYTE_ORDER_MARK) : 0;
    Parser parser = {{text, 1}, take, warnings, .open = RGS_BVH_NO_JOINT};
    if (!read_hierarchy(&parser, error) || !read_motion(&parser, error)) {
        g_prefix_error(error, "%u: ", parser.scanner.line);
        return NULL;
    }
    if (parser.has_garbled_name)
        rgs_warn(warnings, "a joint's name is not UTF-8 and has lost letters; save the file as UTF-8");
    return g_steal_pointer(&take);
}
