// JSON text in and out. Jansson holds the values. Parsing and writing are ours, since Jansson's are slow, and
// it prints 0.1 as 0.10000000000000001.
#pragma once

#include "document/object.h"

#define RGS_JSON_DEEPEST 512

// Numbers and strings may be shared within the result, so replace them rather than change them. An error's
// message gives the line and the column.
json_t *rgs_json_parse(const char *text, size_t length, GError **error);

// A whole number past Jansson's 64 signed bits, as unsigned hashes in extras are. It is held as a marked
// string, and written back as its digits.
json_t *rgs_json_wide_number(const char *digits);

// Numbers take the shortest form that reads back the same. With an `indent` of 0 there are no blanks at all.
void rgs_json_write(GString *out, const json_t *value, int indent);

// A number with no more digits than the float has; null if it is not finite.
json_t *rgs_json_float(float value);
json_t *rgs_json_floats(const float *values, size_t count);

// The object or array at `key` of `parent`, replaced by a shallow copy if anyone else holds it, so that it
// can be changed. `parent` must be such a value itself. A member that is missing, or of another type, is
// made.
json_t *rgs_json_own_object(json_t *parent, const char *key);
json_t *rgs_json_own_array(json_t *parent, const char *key);
json_t *rgs_json_own_element(json_t *array, size_t index);

// Follows keys with slashes between them. NULL if one is missing.
json_t *rgs_json_at(const json_t *value, const char *path);

// Sets the member at such a path, owning or making the objects on the way, and takes `member` over. NULL
// removes it, with the objects that this leaves empty.
void rgs_json_put(json_t *object, const char *path, json_t *member);

void rgs_json_set_count(json_t *object, const char *key, size_t value);

// For a member that has been checked; 0 if it is missing.
size_t rgs_json_count(const json_t *object, const char *key);

// Whether `value` is that string.
bool rgs_json_is(const json_t *value, const char *text);
