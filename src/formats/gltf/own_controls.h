// Controls in a file. Engines see the driven joints; a document holds the joints' own values.
#pragma once

#include "formats/gltf/own_data.h"

// A node's control, and its own rest values if the file's are driven. `ours` is its `extras.rigstep`.
void rgs_gltf_read_control(RgsGltfReader *reader, const json_t *ours, RgsNode *node);
void rgs_gltf_write_control(RgsGltfWriter *writer, json_t *json, const RgsNode *node);

// Whether a node, an animation or a channel holds what controls gave.
bool rgs_gltf_is_driven(const json_t *json);

// The channel that names the target of `channel`: itself, or the driven one that hides it.
const json_t *rgs_gltf_aiming_channel(const json_t *clip, const json_t *channel);

// Drops the driven tracks. If another tool has changed them, it keeps them in place of the keys that they
// came from, and gives false.
bool rgs_gltf_read_driven(RgsGltfReader *reader, RgsClip *clip);

// The sampler of the clip's source whose place the track takes, or NULL.
json_t *rgs_gltf_sampler_of(const RgsClip *clip, const RgsTrack *track);

void rgs_gltf_write_driven_channel(RgsGltfWriter *writer, json_t *channel, const RgsClip *clip,
                                   const RgsTrack *track);
void rgs_gltf_write_driven_clip(RgsGltfWriter *writer, json_t *json, const RgsClip *clip);
