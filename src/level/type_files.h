// The types that files give. A file is read again only once it has changed. Thread-safe.
#pragma once

#include "document/type.h"

// Those (const RgsType *) of a file of definitions. NULL on an error.
GPtrArray *rgs_type_file_read(const char *path, GError **error);

// That of a kit's piece, named FOLDER/STEM. NULL on an error.
const RgsType *rgs_type_file_read_piece(const char *path, GError **error);

// "dungeon" for dungeon/wall.glb, and for dungeon/models/gltf/wall.glb.
char *rgs_kit_name(const char *piece);

bool rgs_is_piece_file(const char *path);

// The paths (char *) of both kinds in a folder and its folders, in order; or just `path` if it is a file.
// NULL on an error.
GPtrArray *rgs_type_files_list(const char *path, GError **error);
