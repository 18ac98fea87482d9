// The objects of an FBX 7 file, with their properties and the links between them.
#pragma once

#include "document/object.h"
#include "document/transform.h"
#include "import/fbx/records.h"

typedef struct RgsFbxObject {
    int64_t id;
    const RgsFbxRecord *record;   // Its name is the object's kind, such as "Model". NULL for the scene.
    const RgsFbxRecord *defaults; // The file's template for that kind.
    GArray *links;                // RgsFbxLink: what is connected to it, in the file's order.
    RgsId node;                   // What a model became.
} RgsFbxObject;

typedef struct RgsFbxLink {
    RgsFbxObject *source;
    const RgsFbxRecord *record; // Its value 3 names the property that it feeds, if any.
} RgsFbxLink;

typedef struct RgsFbx {
    const RgsFbxRecord *root;
    RgsFbxObject scene;
    RgsFbxObject settings;
    GPtrArray *objects; // RgsFbxObject, in the file's order.
    GHashTable *by_id;
} RgsFbx;

// The file's bytes must stay, and a zero follow them.
RgsFbx *rgs_fbx_parse(char *data, size_t size, GError **error);

// Whether the object is of that kind and, unless `class` is NULL, of that class, such as "LimbNode".
bool rgs_fbx_object_is(const RgsFbxObject *object, const char *kind, const char *class);

// Those of that kind and class that are connected to the object itself. `object` may be NULL.
GPtrArray *rgs_fbx_sources(const RgsFbxObject *object, const char *kind, const char *class);
RgsFbxObject *rgs_fbx_source(const RgsFbxObject *object, const char *kind, const char *class);

// As valid UTF-8, without its kind.
char *rgs_fbx_name(const RgsFbxObject *object);

double rgs_fbx_number(const RgsFbxObject *object, const char *property, double fallback);
vec3s rgs_fbx_vector(const RgsFbxObject *object, const char *property, vec3s fallback);

// False if the child is not 16 numbers.
bool rgs_fbx_matrix(const RgsFbxRecord *record, const char *child, mat4s *matrix);
