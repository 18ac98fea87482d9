// Runs `rigstep-import`, the only program that links Assimp, under limits of time and memory. Thread-safe.
//
// Its words are the protocol, the limits in seconds and in megabytes, the job, a path, and then the options:
// scale, up axis, clips only, allow outside. It prints one GVariant.
#pragma once

#include "formats/open.h"

// The two programs must come from one release.
#define RGS_HELPER_PROTOCOL "rigstep-import " RGS_VERSION

// The protocol, an RgsErrorCode, the error's message or "", warnings, and the result.
#define RGS_HELPER_REPLY "(sisasay)"
#define RGS_HELPER_REPLY_PARTS "(sis@as@ay)"

// For each primitive: its compressed bytes, its counts of vertices and indices, and for each attribute
// Draco's id, the component type, the width and whether it is normalised.
#define RGS_HELPER_DRACO_REQUEST "a(ayuua(uuuu))"
// For each primitive: its indices in 32 bits, then each attribute, tightly packed.
#define RGS_HELPER_DRACO_REPLY "aay"

// An FBX, DAE or OBJ file as a GLB. An error's message gives the cause alone.
GBytes *rgs_helper_import(const char *path, RgsOpenOptions options, GPtrArray *warnings, GError **error);

GVariant *rgs_helper_decode_draco(GVariant *request, GError **error);
