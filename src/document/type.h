// A type of placable, as its definition in a text file gives it. docs/placables.md describes that format.
#pragma once

#include "document/object.h"
#include "document/value.h"

#include <cglm/struct.h>

// In metres, along each axis.
#define RGS_FARTHEST_POINT 1e5F

// The first four are the types of their channels.
typedef enum RgsFieldKind {
    RGS_FIELD_NUMBER,
    RGS_FIELD_BOOL,
    RGS_FIELD_CHOICE,
    RGS_FIELD_TEXT,
    RGS_FIELD_COLOR, // Linear [r, g, b].
    RGS_FIELD_POINT, // [x, y, z] in the node's space.
    RGS_FIELD_LINKS, // The ids of other placables. It is no channel.
    RGS_FIELD_DATA,  // Any JSON, which a tool of its own edits. It is no channel.
} RgsFieldKind;

// One property. Here and below, strings are interned, and NULL if left out.
typedef struct RgsField {
    const char *name;
    const char *title;
    const char *help;
    RgsFieldKind kind;
    RgsValueRange range; // Of each of its channels.
    json_t *fallback;
    bool is_required; // Links: having none is an issue.
} RgsField;

// One float of a field: "speed", or "end.z".
typedef struct RgsFieldChannel {
    const RgsField *field;
    uint32_t component;
    const char *name;
    const char *title;
} RgsFieldChannel;

// A colour, which may depend on a property.
typedef struct RgsPaint {
    const RgsField *by; // A colour, choice or switch; NULL if there is just the one.
    GArray *colors;     // vec4s, linear, with opacity: one for each choice. NULL for no paint.
} RgsPaint;

typedef enum RgsShape {
    RGS_SHAPE_BOX,
    RGS_SHAPE_CYLINDER, // Along Y, as the cone and the ring's hole are.
    RGS_SHAPE_CONE,
    RGS_SHAPE_SPHERE,
    RGS_SHAPE_RING,
    RGS_SHAPE_ARCH,  // The half of a ring at -Z.
    RGS_SHAPE_ARROW, // A flat chevron that points to +Z.
} RgsShape;

// Where a part goes in a look that stretches to a point, which then lies on the part's +Z.
typedef enum RgsAlong {
    RGS_ALONG_NOTHING,
    RGS_ALONG_START,
    RGS_ALONG_END,
    RGS_ALONG_WHOLE,
    RGS_ALONG_REPEATED,
} RgsAlong;

typedef struct RgsPart {
    RgsShape shape;
    mat4s matrix; // From the shape, which fills a cube of side 1 around the origin.
    RgsPaint paint;
    bool glows;
    float hole; // Of a ring or an arch, as a share of its width.
    RgsAlong along;
    float spacing;
    const RgsField *when; // It shows only while this is within `shown`, whose ends count.
    float shown[2];
} RgsPart;

typedef struct RgsLook {
    GArray *parts;     // RgsPart. With none and no model, the mesh is left to whoever places it.
    const char *model; // A path from the folder of the definition's file.
    RgsPaint tint;     // Of the model's material called `tinted`, or of all.
    const char *tinted;
    const RgsField *stretch; // A point.
    const RgsField *range;   // A number: the radius to draw while it is selected.
    RgsPaint light;          // It is a point light.
    const RgsField *brightness;
} RgsLook;

typedef enum RgsCollision {
    RGS_COLLISION_NONE,
    RGS_COLLISION_BOX,
    RGS_COLLISION_MESH,
} RgsCollision;

// "none", "box" and "mesh", ended by NULL.
extern const char *const rgs_collision_names[];

typedef enum RgsRole {
    RGS_ROLE_NONE,
    RGS_ROLE_START,
    RGS_ROLE_EXIT,
} RgsRole;

// What the editor fixes it to when it is placed.
typedef enum RgsMount {
    RGS_MOUNT_NONE,
    RGS_MOUNT_DOORWAY,
    RGS_MOUNT_WALL, // With its base, if the pointer is on one.
    RGS_MOUNT_CEILING,
} RgsMount;

typedef enum RgsEffect {
    RGS_EFFECT_NONE,
    RGS_EFFECT_SET,
    RGS_EFFECT_TOGGLE, // A switch turns over; a choice goes on to the next.
    RGS_EFFECT_NEGATE,
} RgsEffect;

// It never changes and is never freed, and equal definitions give the same pointer.
typedef struct RgsType {
    const char *name;  // "force_field"; for a piece of a kit, "dungeon/wall".
    const char *title; // "Force field"
    const char *category;
    const char *help;
    RgsField *fields;
    uint32_t field_count;
    RgsFieldChannel *channels;
    uint32_t channel_count;
    bool allows[3][3]; // Translating, rotating and scaling, by axis.
    RgsLook look;
    RgsCollision collision;
    RgsRole role;
    RgsMount mount;
    bool takes_links; // Something may link to it.
    RgsEffect effect; // What a link does to `affected`.
    const RgsField *affected;
    float effect_value;
    json_t *definition;
    const char *hash; // Of the definition.
} RgsType;

// NULL if it has no such property.
const RgsField *rgs_type_field(const RgsType *type, const char *name);

// Whether it is a property, or one of the members that every placable has.
bool rgs_type_knows(const RgsType *type, const char *name);

// Its first property of that kind, or NULL. `type` may be NULL.
const RgsField *rgs_type_first(const RgsType *type, RgsFieldKind kind);

static inline bool rgs_type_has_look(const RgsType *type)
{
    return type->look.parts->len > 0 || type->look.model;
}
