// What Rigstep keeps under `extras.rigstep`, beyond what glTF can say. docs/file-format.md describes it.
#pragma once

#include "document/clip.h"
#include "document/node.h"
#include "formats/gltf/reader.h"
#include "formats/gltf/writer.h"

// Typed angles, custom channels, locks.
void rgs_gltf_read_node_data(RgsGltfReader *reader, const json_t *json, RgsNode *node);
void rgs_gltf_write_node_data(RgsGltfWriter *writer, json_t *json, const RgsNode *node);

// Of the keys that engines play, so that a change by another tool shows.
char *rgs_gltf_hash_keys(const RgsTrack *track);

// The curves behind a channel. False if there are some but another tool has changed the sampler since.
bool rgs_gltf_read_curves(RgsGltfReader *reader, RgsTrack *track);
void rgs_gltf_write_curves(RgsGltfWriter *writer, json_t *channel, const RgsTrack *track);

// A clip's frame rate, working range and events.
void rgs_gltf_read_clip_data(RgsGltfReader *reader, const json_t *json, RgsClip *clip);
void rgs_gltf_write_clip_data(RgsGltfWriter *writer, json_t *json, const RgsClip *clip);

// Beside an unknown extension, a deleted object leaves a placeholder, so that the others keep their numbers.
json_t *rgs_gltf_placeholder(RgsGltfWriter *writer, RgsKind kind, const json_t *source);
bool rgs_gltf_is_placeholder(const json_t *json);

// What a loaded character's nodes say of it. `ours` is the node's `extras.rigstep`.
void rgs_gltf_read_loaded(RgsGltfReader *reader, const json_t *ours, RgsLoaded *loaded);
void rgs_gltf_write_loaded(RgsGltfWriter *writer, json_t *json, const RgsLoaded *loaded);

// Makes every character's source relative to the model at `path`, edited or not.
void rgs_gltf_write_sources(RgsGltfWriter *writer, const char *path);

void rgs_gltf_write_shot(RgsGltfWriter *writer, json_t *json, const RgsClip *clip);
