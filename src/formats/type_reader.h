// What the parts of formats/types.h share. The first fault sticks, and the getters go on with fallbacks.
#pragma once

#include "formats/types.h"

typedef struct RgsTypeReader {
    RgsType *type;
    char place[160]; // For messages: "look.shapes[2]".
    GError *error;
} RgsTypeReader;

void rgs_type_go_to(RgsTypeReader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);
void rgs_type_fault(RgsTypeReader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);

// That `json` is missing or an object with no members but `keys`, which end with NULL.
void rgs_type_check_keys(RgsTypeReader *reader, const json_t *json, const char *const *keys);

// Each gives its fallback for a member that is missing; one of the wrong form is a fault.
const char *rgs_type_get_text(RgsTypeReader *reader, const json_t *json, const char *key,
                              const char *fallback);
bool rgs_type_get_bool(RgsTypeReader *reader, const json_t *json, const char *key);
float rgs_type_get_number(RgsTypeReader *reader, const json_t *json, const char *key, float fallback);
vec3s rgs_type_get_vector(RgsTypeReader *reader, const json_t *json, const char *key, vec3s fallback);

// A position among `words`, which end with NULL. With a fallback of -1 the member is required.
int rgs_type_get_word(RgsTypeReader *reader, const json_t *json, const char *key, const char *const *words,
                      int fallback);

// The property that a member names, or NULL. `kinds` has the bit 1 << kind of each that serves.
const RgsField *rgs_type_get_field(RgsTypeReader *reader, const json_t *json, const char *key,
                                   uint32_t kinds);

// From "#rrggbb" or "#rrggbbaa" in sRGB to linear.
vec4s rgs_type_get_color(RgsTypeReader *reader, const json_t *json, const char *key);

// A value of that property, as its channel holds it.
float rgs_type_get_value(RgsTypeReader *reader, const json_t *json, const char *key, const RgsField *field);

// "Force field" for "force_field". Interned.
const char *rgs_type_title_for(const char *name);

extern const char *const rgs_field_kind_names[];

void rgs_type_read_fields(RgsTypeReader *reader, const json_t *properties);
void rgs_type_read_look(RgsTypeReader *reader, const json_t *json);
