#include "import/dae/text.h"

#include <string.h>

typedef struct Parsing {
    RgsDaeText *text;
    char *node;          // The latest one's name.
    char *controller;    // The latest one's id.
    GHashTable *shapes;  // A controller's id to its bind shape.
    GHashTable *skinned; // A node's name to its controller's id.
} Parsing;

typedef struct Attributes {
    const char **names;
    const char **values;
} Attributes;

static const char *value_of(Attributes attributes, const char *name, const char *fallback)
{
    for (size_t i = 0; attributes.names[i]; i++) {
        if (g_str_equal(attributes.names[i], name))
            return attributes.values[i];
    }
    return fallback;
}

static void start_element(G_GNUC_UNUSED GMarkupParseContext *context, const char *element, const char **names,
                          const char **values, void *data, G_GNUC_UNUSED GError **error)
{
    Parsing *parsing = data;
    const Attributes attributes = {names, values};
    const char *id = value_of(attributes, "id", ""), *name = value_of(attributes, "name", id);
    if (g_str_equal(element, "node")) {
        parsing->node = g_strdup(name);
        if (g_str_equal(value_of(attributes, "type", ""), "JOINT"))
            g_ptr_array_add(parsing->text->joints, parsing->node);
    } else if (g_str_equal(element, "instance_camera") || g_str_equal(element, "instance_light")) {
        parsing->text->props++;
    } else if (g_str_equal(element, "controller")) {
        parsing->controller = g_strconcat("#", id, NULL);
    } else if (g_str_equal(element, "instance_controller") && parsing->node) {
        g_hash_table_insert(parsing->skinned, parsing->node, g_strdup(value_of(attributes, "url", "")));
    } else if (g_str_equal(element, "morph")) {
        parsing->text->has_morphs = true;
    } else if (g_str_equal(element, "animation_clip")) {
        const RgsTimeRange range = {(float)g_ascii_strtod(value_of(attributes, "start", "0"), NULL),
                                    (float)g_ascii_strtod(value_of(attributes, "end", "inf"), NULL)};
        const RgsDaeClip clip = {g_strdup(name), range};
        g_array_append_val(parsing->text->clips, clip);
    }
}

static void read_shape(const Parsing *parsing, char *content)
{
    mat4s shape;
    for (int i = 0; i < 16; i++)
        shape.raw[i % 4][i / 4] = (float)g_ascii_strtod(content, &content);
    if (parsing->controller)
        g_hash_table_insert(parsing->shapes, parsing->controller, g_memdup2(&shape, sizeof shape));
}

static bool is_within(GMarkupParseContext *context, const char *element)
{
    return g_slist_find_custom((GSList *)g_markup_parse_context_get_element_stack(context), element,
                               (GCompareFunc)strcmp) != NULL;
}

static void read_content(GMarkupParseContext *context, const char *start, gsize length, void *data,
                         G_GNUC_UNUSED GError **error)
{
    const Parsing *parsing = data;
    const char *element = g_markup_parse_context_get_element(context);
    const bool is_sampler = (g_str_equal(element, "Name_array") || g_str_equal(element, "IDREF_array")) &&
                            is_within(context, "animation");
    const bool is_shape = g_str_equal(element, "bind_shape_matrix");
    if (!is_sampler && !is_shape && !g_str_equal(element, "authoring_tool"))
        return;
    g_autofree char *content = g_strndup(start, length);
    static const char *const curves[] = {"BEZIER", "HERMITE", "BSPLINE", "CARDINAL", "STEP"};
    for (size_t i = 0; is_sampler && i < G_N_ELEMENTS(curves); i++)
        parsing->text->has_curves |= strstr(content, curves[i]) != NULL;
    if (is_shape)
        read_shape(parsing, content);
    else if (!is_sampler && g_str_has_prefix(content, "Blender "))
        parsing->text->blender = g_ascii_strtod(content + strlen("Blender "), NULL);
}

// The libraries may come in any order.
static void follow_ids(const Parsing *parsing)
{
    GHashTableIter nodes;
    g_hash_table_iter_init(&nodes, parsing->skinned);
    for (void *node, *controller; g_hash_table_iter_next(&nodes, &node, &controller);)
        g_hash_table_insert(parsing->text->shapes, node, g_hash_table_lookup(parsing->shapes, controller));
}

bool rgs_dae_read_text(const char *data, RgsDaeText *text, GError **error)
{
    static const GMarkupParser parser = {.start_element = start_element, .text = read_content};
    *text = (RgsDaeText){.joints = g_ptr_array_new(),
                         .shapes = g_hash_table_new(g_str_hash, g_str_equal),
                         .clips = g_array_new(FALSE, FALSE, sizeof(RgsDaeClip))};
    Parsing parsing = {.text = text,
                       .shapes = g_hash_table_new(g_str_hash, g_str_equal),
                       .skinned = g_hash_table_new(g_str_hash, g_str_equal)};
    g_autofree char *valid = g_utf8_make_valid(data, -1);
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &parsing, NULL);
    const bool is_read = g_markup_parse_context_parse(context, valid, -1, error) &&
                         g_markup_parse_context_end_parse(context, error);
    follow_ids(&parsing);
    return is_read;
}
