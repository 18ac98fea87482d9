// Every place where glTF, or an extension that we know, holds an index into one of the file's arrays.
#pragma once

#include "document/object.h"

#define RGS_GLTF_POINTER_PATH "target/extensions/KHR_animation_pointer/pointer"

// That each is a whole number within its array. Readers rely on it.
bool rgs_gltf_check_references(const json_t *root, GError **error);

// The next two follow pointers too, if the file declares KHR_animation_pointer.

// One flag for each of the first `count` elements of `array`: whether anything refers to it. Free with
// g_free.
bool *rgs_gltf_find_used(const json_t *root, const char *array, size_t count);

// Changes every index i into `array` to map[i]. Values that others hold too are copied before they change.
void rgs_gltf_renumber(json_t *root, const char *array, const size_t *map, size_t count);

// For a pointer such as "/nodes/3/scale" into `array`: the index, and what follows it. NULL if it points
// elsewhere.
const char *rgs_gltf_split_pointer(const char *pointer, const char *array, size_t *index);

// Gives a new value in place of `value`, or NULL to leave it.
typedef json_t *(*RgsGltfVisitor)(const json_t *value, void *data);

// Visits each value at `path`, in which # stands for each element of an array. Values that others hold too
// are copied before they change.
void rgs_gltf_replace_at(json_t *object, const char *path, RgsGltfVisitor visitor, void *data);

// The same for each index into `array` that `element`, one of the file's `owners`, holds.
void rgs_gltf_replace_references(json_t *element, const char *owners, const char *array,
                                 RgsGltfVisitor visitor, void *data);
