// A mapping as text, and a file's lines laid over a mapping.
#include "rig/retarget/mapping_file.h"

#include "document/error.h"
#include "document/names.h"

#include <string.h>

enum {
    WIDEST_COLUMN = 40
};

static const char *const side_names[] = {"source", "target"};

static char *written(const char *name)
{
    bool is_plain = name[0] != '#' && !g_unichar_isspace(g_utf8_get_char(name));
    bool was_blank = false;
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        is_plain &= !strchr("=\"\r\n", *at) && !(*at == '#' && was_blank);
        was_blank = g_unichar_isspace(g_utf8_get_char(at));
    }
    if (is_plain && !was_blank)
        return g_strdup(name);
    GString *text = g_string_new(name);
    const char *const escapes[][2] = {{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\n"}, {"\r", "\\r"}};
    for (size_t i = 0; i < G_N_ELEMENTS(escapes); i++)
        g_string_replace(text, escapes[i][0], escapes[i][1], 0);
    return g_string_free(g_string_append_c(g_string_prepend_c(text, '"'), '"'), FALSE);
}

static void write_line(GString *text, int column, const char *source, const char *target)
{
    g_autofree char *left = source ? written(source) : g_strdup("");
    g_autofree char *right = target ? written(target) : g_strdup("");
    g_string_append_printf(text, "%s%*s =%s%s\n", left, MAX(column - (int)g_utf8_strlen(left, -1), 0), "",
                           target ? " " : "", right);
}

char *rgs_mapping_text(const RgsMapping *mapping)
{
    const RgsSkeleton *source = mapping->source;
    const RgsSkeleton *target = mapping->target;
    int column = 0;
    for (uint32_t i = 0; i < source->joints->len; i++)
        column =
            MAX(column, (int)g_utf8_strlen(rgs_skeleton_name(source, rgs_ids_at(source->joints, i)), -1));
    column = MIN(column, WIDEST_COLUMN);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s %d\n# SOURCE = TARGET. A name alone on either side is left unmatched.\n",
                    RGS_MAPPING_HEADING, RGS_MAPPING_VERSION);
    for (uint32_t i = 1; i < source->count; i++) {
        if (source->nodes[i].is_joint || mapping->targets[i])
            write_line(text, column, source->nodes[i].name, target->nodes[mapping->targets[i]].name);
    }
    for (uint32_t i = 1; i < target->count; i++) {
        if (target->nodes[i].is_joint && !mapping->sources[i])
            write_line(text, column, NULL, target->nodes[i].name);
    }
    return g_string_free(text, FALSE);
}

static const RgsMappingLine *line_at(const RgsMappingFile *file, uint32_t index)
{
    return &g_array_index(file->lines, RgsMappingLine, index);
}

// For each line, the node that it names on that side, or 0. Free with g_free.
static uint32_t *look_up(const RgsMappingFile *file, int side, const RgsSkeleton *skeleton)
{
    g_autoptr(RgsNameLookup) lookup = rgs_name_lookup_new(skeleton->names);
    uint32_t *nodes = g_new0(uint32_t, file->lines->len + 1);
    for (uint32_t i = 0; i < file->lines->len; i++) {
        const char *name = line_at(file, i)->names[side];
        nodes[i] = name ? rgs_skeleton_index(skeleton, rgs_name_lookup_find(lookup, name)) : 0;
    }
    return nodes;
}

bool rgs_mapping_file_is_for(const RgsMappingFile *file, const RgsSkeleton *source)
{
    g_autofree uint32_t *nodes = look_up(file, 0, source);
    uint32_t named = 0;
    uint32_t found = 0;
    for (uint32_t i = 0; i < file->lines->len; i++) {
        named += line_at(file, i)->names[0] != NULL;
        found += nodes[i] != 0;
    }
    return found * 4 >= named * 3;
}

static bool fail_unknown(const RgsSkeleton *skeleton, int side, const char *name, GError **error)
{
    RgsSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < skeleton->names->names->len; i++)
        rgs_suggestion_offer(&suggestion, skeleton->names->names->pdata[i]);
    g_autofree char *hint = rgs_suggestion_text(&suggestion);
    return rgs_fail(error, RGS_ERROR_USAGE, "the %s has no joint '%s'%s", side_names[side], name, hint);
}

// A joint may be in one pair. A line that only leaves it unmatched gives way to that, and may name a joint
// that one source lacks among several that the file is for.
static bool check_side(const RgsMappingFile *file, int side, const RgsSkeleton *skeleton,
                       uint32_t *const nodes[2], GError **error)
{
    g_autofree uint32_t *paired_on = g_new0(uint32_t, skeleton->count);
    const bool may_lack = side == 0 && rgs_mapping_file_is_for(file, skeleton);
    for (uint32_t i = 0; i < file->lines->len; i++) {
        const RgsMappingLine *line = line_at(file, i);
        const uint32_t node = nodes[side][i];
        const uint32_t earlier = line->names[!side] ? paired_on[node] : 0;
        if (!line->names[side] || (may_lack && !line->names[1]) ||
            (node && (!earlier || nodes[!side][earlier - 1] == nodes[!side][i]))) {
            paired_on[node] = node && line->names[!side] ? i + 1 : paired_on[node];
            continue;
        }
        if (node)
            g_set_error(error, RGS_ERROR, RGS_ERROR_USAGE, "the %s's '%s' is already paired on line %u",
                        side_names[side], line->names[side], line_at(file, earlier - 1)->number);
        else
            fail_unknown(skeleton, side, line->names[side], error);
        g_prefix_error(error, "%s%sline %u: ", file->path ? file->path : "", file->path ? ": " : "",
                       line->number);
        return false;
    }
    return true;
}

bool rgs_mapping_correct(RgsMapping *mapping, const RgsMappingFile *file, GError **error)
{
    g_autofree uint32_t *sources = look_up(file, 0, mapping->source);
    g_autofree uint32_t *targets = look_up(file, 1, mapping->target);
    uint32_t *const nodes[] = {sources, targets};
    if (!check_side(file, 0, mapping->source, nodes, error) ||
        !check_side(file, 1, mapping->target, nodes, error))
        return false;
    for (int are_pairs = 0; are_pairs < 2; are_pairs++) {
        for (uint32_t i = 0; i < file->lines->len; i++) {
            if ((sources[i] && targets[i]) == are_pairs)
                rgs_mapping_link(mapping, sources[i], targets[i]);
        }
    }
    return true;
}
