// Which extensions a file uses, and how well we know them.
#pragma once

#include "document/object.h"

// Warns of each extension that is kept but not decoded. True if one is unknown, or the file is of a later
// glTF 2, so that it may hold indices that we do not see.
bool rgs_gltf_survey_extensions(const json_t *root, GPtrArray *warnings);

// Whether it is in `extensionsUsed`, and putting it there.
bool rgs_gltf_declares(const json_t *root, const char *name);
void rgs_gltf_declare_extension(json_t *root, const char *name);

// The key of the meshopt extension on a buffer or a view, or NULL.
const char *rgs_gltf_meshopt_name(const json_t *object);

// Whether it is in `extensionsRequired`, and putting it there.
bool rgs_gltf_requires(const json_t *root, const char *name);
void rgs_gltf_require_extension(json_t *root, const char *name);

// An engine refuses a file that requires what it lacks. So a known extension is no longer required once the
// last object to have it, of those in `earlier`, is gone.
void rgs_gltf_drop_lost_requirements(json_t *root, const json_t *earlier);

bool rgs_gltf_knows_extension(const char *name);

// An object whose keys are the extensions that are used in `json`, at any depth.
json_t *rgs_gltf_extensions_within(const json_t *json);

// `json` must share nothing.
void rgs_gltf_drop_unknown_extensions(json_t *json);
