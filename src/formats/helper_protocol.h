// What `rigstep-import` is told, and what it replies.
//
// Its words are the protocol, the limits in seconds and in megabytes, the job ("model" or "draco"), a path,
// and then the options: scale, up axis, what is wanted, allow outside. It prints one GVariant.
#pragma once

// The two programs must come from one release.
#define RGS_HELPER_PROTOCOL "rigstep-import " RGS_VERSION

// The protocol, an RgsErrorCode, the count of cameras and lights, the error's message or "", warnings, and
// the result.
#define RGS_HELPER_REPLY "(siusasay)"
#define RGS_HELPER_REPLY_PARTS "(sius@as@ay)"

// For each primitive: its compressed bytes and, for each attribute, Draco's id, the component type and the
// width.
#define RGS_HELPER_DRACO_REQUEST "a(aya(uuu))"
// For each primitive: its indices in 32 bits, then each attribute, tightly packed.
#define RGS_HELPER_DRACO_REPLY "aay"
