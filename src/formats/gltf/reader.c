#include "formats/gltf/reader.h"

#include "document/error.h"
#include "formats/disk.h"

#include <float.h>
#include <math.h>

static char *describe(const RgsGltfReader *reader, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);

static char *describe(const RgsGltfReader *reader, const char *format, va_list arguments)
{
    GString *text = g_string_new(NULL);
    if (reader->place.array) {
        g_string_append_printf(text, "%s[%zu]", reader->place.array, reader->place.index);
        if (reader->part.array)
            g_string_append_printf(text, ".%s[%zu]", reader->part.array, reader->part.index);
        const json_t *json =
            json_array_get(json_object_get(reader->origin->root, reader->place.array), reader->place.index);
        if (json_string_length(json_object_get(json, "name")) > 0)
            g_string_append_printf(text, " ('%s')", json_string_value(json_object_get(json, "name")));
        g_string_append(text, ": ");
    }
    g_string_append_vprintf(text, format, arguments);
    return g_string_free(text, FALSE);
}

void rgs_gltf_fault(RgsGltfReader *reader, const char *format, ...)
{
    if (reader->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = describe(reader, format, arguments);
    va_end(arguments);
    reader->error = g_error_new_literal(RGS_ERROR, RGS_ERROR_INVALID, message);
}

void rgs_gltf_remark(RgsGltfReader *reader, const char *format, ...)
{
    if (!reader->warnings || reader->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(reader->warnings, describe(reader, format, arguments));
    va_end(arguments);
}

void rgs_gltf_read_each(RgsGltfReader *reader, const char *array, RgsGltfElementReader read)
{
    const json_t *elements = json_object_get(reader->origin->root, array);
    if (elements && !json_is_array(elements) && !json_is_null(elements))
        rgs_gltf_fault(reader, "\"%s\" must be an array", array);
    if (json_array_size(elements) >= 1U << RGS_SLOT_BITS)
        rgs_gltf_fault(reader, "\"%s\" has more elements than the limit", array);
    for (size_t i = 0; i < json_array_size(elements) && !reader->error; i++) {
        reader->place = (RgsGltfPlace){array, i};
        if (json_is_object(json_array_get(elements, i)))
            read(reader, json_array_get(elements, i), i);
        else
            rgs_gltf_fault(reader, "must be an object");
        reader->place = reader->part = (RgsGltfPlace){0};
    }
}

void *rgs_gltf_add_object(RgsGltfReader *reader, RgsKind kind, const json_t *json)
{
    RgsObject *object =
        rgs_document_add(reader->document, kind, json_string_value(json_object_get(json, "name")));
    object->source = json_incref((json_t *)json);
    return object;
}

static const json_t *member_at(const RgsGltfReader *reader, const json_t *json, const char *path)
{
    const json_t *member = reader->error ? NULL : rgs_json_at(json, path);
    return json_is_null(member) ? NULL : member;
}

size_t rgs_gltf_get_count(RgsGltfReader *reader, const json_t *json, const char *path, size_t fallback)
{
    const json_t *member = member_at(reader, json, path);
    if (!member && fallback != RGS_GLTF_REQUIRED)
        return fallback;
    const double value = json_is_number(member) ? json_number_value(member) : -1;
    if (value >= 0 && value == floor(value) && value <= RGS_LARGEST_FILE)
        return (size_t)value;
    if (member)
        rgs_gltf_fault(reader, "\"%s\" must be a whole number from 0 to %u", path, RGS_LARGEST_FILE);
    else
        rgs_gltf_fault(reader, "\"%s\" is missing", path);
    return 0;
}

bool rgs_gltf_get_bool(RgsGltfReader *reader, const json_t *json, const char *path, bool fallback)
{
    const json_t *member = member_at(reader, json, path);
    if (member && !json_is_boolean(member))
        rgs_gltf_fault(reader, "\"%s\" must be true or false", path);
    return member ? json_is_true(member) : fallback;
}

const char *rgs_gltf_get_text(RgsGltfReader *reader, const json_t *json, const char *path)
{
    const json_t *member = member_at(reader, json, path);
    if (member && !json_is_string(member))
        rgs_gltf_fault(reader, "\"%s\" must be text", path);
    return json_string_value(member);
}

bool rgs_gltf_get_floats(RgsGltfReader *reader, const json_t *json, const char *path, float *values,
                         size_t count)
{
    const json_t *member = member_at(reader, json, path);
    if (!member)
        return false;
    const bool is_bare = count == 1 && json_is_number(member);
    bool is_sound = is_bare || json_array_size(member) == count;
    for (size_t i = 0; i < count && is_sound; i++) {
        const json_t *number = is_bare ? member : json_array_get(member, i);
        is_sound = json_is_number(number) && fabs(json_number_value(number)) <= FLT_MAX;
        values[i] = is_sound ? (float)json_number_value(number) : 0;
    }
    if (!is_sound)
        rgs_gltf_fault(reader, "\"%s\" must be %zu finite number%s", path, count, count == 1 ? "" : "s");
    return is_sound;
}

size_t rgs_gltf_get_choice(RgsGltfReader *reader, const json_t *json, const char *path,
                           const char *const *choices, size_t fallback)
{
    const char *text = rgs_gltf_get_text(reader, json, path);
    if (!text && fallback != RGS_GLTF_REQUIRED)
        return fallback;
    for (size_t i = 0; text && choices[i]; i++) {
        if (g_str_equal(choices[i], text))
            return i;
    }
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    rgs_gltf_fault(reader, "\"%s\" must be one of %s", path, list);
    return 0;
}

RgsId rgs_gltf_id(RgsKind kind, const json_t *reference)
{
    return json_is_number(reference) ? rgs_id_make(kind, (uint32_t)json_number_value(reference)) : RGS_NONE;
}
