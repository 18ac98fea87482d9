// A placable is a node with a type, an id that never changes, and properties. Those are channels like any
// other, except links. A piece of a kit is a placable whose type has only a model.
#pragma once

#include "document/channel.h"
#include "document/type.h"

// Ends the name of a placable's mesh once it has other materials than its look gives it.
#define RGS_REPAINTED " repainted"

// The channels of its properties have this, and a position in the type's `channels` as their component.
#define RGS_PROPERTY_PLACABLE RGS_PROPERTY_FOREIGN

static inline bool rgs_channel_is_property(RgsChannel channel)
{
    return channel.property == RGS_PROPERTY_PLACABLE && rgs_id_kind(channel.object) == RGS_KIND_NODE;
}

// 0 if the node is no placable, or its file gave it no id.
uint32_t rgs_placable_id(const RgsNode *node);

// Also of a type that is unknown. NULL if the node is no placable.
const char *rgs_placable_type_name(const RgsNode *node);

// What to call a copy that has its new id: `crate_9` for one of `crate_4`, and else the name that it has.
char *rgs_placable_copy_name(const RgsNode *node);

// The node with that id, or RGS_NONE. This and the next four take constant time.
RgsId rgs_placable_find(const RgsDocument *document, uint32_t id);
uint32_t rgs_placable_count(const RgsDocument *document);
bool rgs_placable_ids_are_unique(const RgsDocument *document);
uint32_t rgs_placable_next_id(const RgsDocument *document);

// The definition that the level's placables of that type have, or NULL if there are none.
const RgsType *rgs_placable_type_in_use(const RgsDocument *document, const char *name);

// All such types (const RgsType *), by name.
GPtrArray *rgs_placable_types_in_use(const RgsDocument *document);

// Makes a node a placable of that type, or gives it a new definition. It keeps the id and the values that it
// has, and gets a new id and defaults for the rest.
void rgs_placable_adopt(RgsDocument *document, RgsId node, const RgsType *type);

// A field's value, or its default if the file gave none that fits. A choice is its position.
float rgs_placable_number(const RgsNode *node, const RgsField *field);
vec3s rgs_placable_vector(const RgsNode *node, const RgsField *field);
vec4s rgs_placable_color(const RgsNode *node, const RgsPaint *paint);

// What a number, switch, choice or text that the field accepts is as a channel's value.
float rgs_field_number(const RgsField *field, const json_t *value);

// Whether `value` has the form that the field's kind asks for, and is one of its choices.
bool rgs_field_accepts(const RgsField *field, const json_t *value);

// Sets a member of `extras.placable` and takes `value` over; NULL removes it. The look follows when the
// command ends (level/look.h).
void rgs_placable_put(RgsDocument *document, RgsId node, const char *name, json_t *value);

// The channel of one of a field's floats.
RgsChannel rgs_placable_channel(const RgsNode *node, const RgsField *field, uint32_t component);

// The node that an element of a list of links means, or RGS_NONE.
RgsId rgs_placable_follow(const RgsDocument *document, const json_t *link);

// The nodes (RgsId) that it links to, through one field or, for NULL, through all.
GArray *rgs_placable_targets(const RgsDocument *document, const RgsNode *node, const RgsField *field);

// The placables (RgsId) whose values were set since this was last called. One may be listed twice, or be
// gone.
GArray *rgs_placables_take_changed(RgsDocument *document);

// Gives new ids, from `first` on, to nodes (RgsId) that were copied together. Their links to each other
// follow; those to others stay only if `keeps_others`.
void rgs_placables_renumber(RgsDocument *document, const GArray *copies, uint32_t first, bool keeps_others);

// Before nodes are deleted: takes the links to them out of all others. `is_gone` has a flag for each slot.
void rgs_placables_drop_links(RgsDocument *document, const bool *is_gone);
