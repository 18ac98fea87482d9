// From a take to a file.
#include "formats/bvh/take.h"

#include "document/error.h"
#include "formats/disk.h"

#include <string.h>

enum {
    DEEPEST_INDENT = 64,
    ANGLE_DECIMALS = 4,
};

static void append_number(GString *text, double number, int decimals)
{
    char format[16];
    char digits[80];
    g_snprintf(format, sizeof format, "%%.%df", decimals);
    g_ascii_formatd(digits, sizeof digits, format, number);
    g_string_append(text, digits + (digits[0] == '-' && strspn(digits, "-0.") == strlen(digits)));
}

// Six digits of the longest bone, in whichever unit.
static int length_decimals(const RgsBvhTake *take)
{
    float longest = 0;
    for (uint32_t i = 0; i < take->joints->len; i++) {
        if (rgs_bvh_joint(take, i)->parent != RGS_BVH_NO_JOINT)
            longest = fmaxf(longest, glms_vec3_norm(rgs_bvh_joint(take, i)->offset));
    }
    return longest > 0 && isfinite(longest) ? CLAMP(5 - (int)floorf(log10f(longest)), 4, 20) : 6;
}

static void start_line(GString *text, uint32_t depth, const char *words)
{
    g_string_append_c(text, '\n');
    for (uint32_t i = 0; i < MIN(depth, DEEPEST_INDENT); i++)
        g_string_append_c(text, '\t');
    g_string_append(text, words);
}

static void open_joint(GString *text, const RgsBvhJoint *joint, uint32_t depth, int decimals)
{
    start_line(text, depth, !joint->name ? RGS_BVH_END_SITE : depth == 0 ? "ROOT " : "JOINT ");
    g_autofree char *name = g_strdup(joint->name ? joint->name : "");
    g_string_append(text, g_strdelimit(name, "{}\r\n", '_'));
    start_line(text, depth, "{");
    start_line(text, depth + 1, "OFFSET");
    for (int axis = 0; axis < 3; axis++)
        append_number(g_string_append_c(text, ' '), joint->offset.raw[axis], decimals);
    if (!joint->name)
        return;
    g_autofree char *channels = rgs_bvh_layout_text(&joint->layout);
    start_line(text, depth + 1, "CHANNELS");
    g_string_append_printf(text, " %u%s%s", joint->layout.count, channels[0] ? " " : "", channels);
}

static void append_hierarchy(GString *text, const RgsBvhTake *take, int decimals)
{
    uint32_t depth = 0;
    for (uint32_t i = 0; i < take->joints->len; i++) {
        open_joint(text, rgs_bvh_joint(take, i), depth++, decimals);
        const uint32_t kept =
            i + 1 < take->joints->len ? rgs_bvh_joint(take, i + 1)->parent : RGS_BVH_NO_JOINT;
        for (uint32_t open = i; open != kept; open = rgs_bvh_joint(take, open)->parent)
            start_line(text, --depth, "}");
    }
}

static void append_frame(GString *text, const RgsBvhTake *take, uint32_t frame, int decimals)
{
    char before = '\n';
    for (uint32_t i = 0; i < take->joints->len; i++) {
        const RgsBvhJoint *joint = rgs_bvh_joint(take, i);
        for (uint32_t place = 0; place < joint->layout.count; place++, before = ' ')
            append_number(g_string_append_c(text, before), rgs_bvh_values(take, joint, frame)[place],
                          joint->layout.channels[place] < RGS_BVH_ROTATION ? decimals : ANGLE_DECIMALS);
    }
}

static bool are_within_limit(const float *numbers, uint32_t count)
{
    bool all = true;
    for (uint32_t i = 0; i < count; i++)
        all &= fabs((double)numbers[i]) <= RGS_BVH_LARGEST_NUMBER;
    return all;
}

// What would not open again must not replace a good file.
static bool check_numbers(const RgsBvhTake *take, GError **error)
{
    for (uint32_t i = 0; i < take->joints->len; i++) {
        const RgsBvhJoint *joint = rgs_bvh_joint(take, i);
        bool fits = are_within_limit(joint->offset.raw, 3);
        for (uint32_t frame = 0; fits && joint->layout.count > 0 && frame < take->frames; frame++)
            fits = are_within_limit(rgs_bvh_values(take, joint, frame), joint->layout.count);
        if (!fits)
            return rgs_fail(error, RGS_ERROR_LIMIT,
                            "cannot be written: '%s' has a value past the limit of %g, or no number",
                            joint->name ? joint->name : RGS_BVH_END_SITE, RGS_BVH_LARGEST_NUMBER);
    }
    return true;
}

bool rgs_bvh_write(const RgsDocument *document, const char *path, GPtrArray *warnings, GError **error)
{
    g_autoptr(RgsBvhTake) take = rgs_bvh_sample(document, warnings, error);
    if (!take || !check_numbers(take, error)) {
        g_prefix_error(error, "%s: ", path);
        return false;
    }
    const int decimals = length_decimals(take);
    GString *text = g_string_new("HIERARCHY");
    append_hierarchy(text, take, decimals);
    g_string_append_printf(text, "\nMOTION\nFrames: %u\nFrame Time: ", take->frames);
    append_number(text, take->frame_time, 9);
    for (uint32_t frame = 0; frame < take->frames && text->len <= RGS_BVH_LARGEST_FILE; frame++)
        append_frame(text, take, frame, decimals);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_string_append_c(text, '\n'));
    if (g_bytes_get_size(bytes) > RGS_BVH_LARGEST_FILE)
        return rgs_fail(error, RGS_ERROR_LIMIT, "%s: cannot be written: it would pass the limit of %d MiB",
                        path, RGS_BVH_LARGEST_FILE >> 20);
    return rgs_disk_write(path, bytes, error);
}
