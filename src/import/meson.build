# Draco has no interface for C.
add_languages('cpp', native: false)
draco = meson.get_compiler('cpp').find_library('draco', has_headers: 'draco/compression/decode.h')

import_sources = files(
  'assimp.c',
  'clips.c',
  'dae/bind.c',
  'dae/text.c',
  'draco.cpp',
  'fbx/binary.c',
  'fbx/curve.c',
  'fbx/deformers.c',
  'fbx/model.c',
  'fbx/objects.c',
  'fbx/properties.c',
  'fbx/read.c',
  'fbx/records.c',
  'fbx/take.c',
  'fbx/text.c',
  'fbx/tracks.c',
  'import.c',
  'main.c',
  'materials.c',
  'meshes.c',
  'normalize.c',
  'obj_text.c',
  'other.c',
  'side_files.c',
  'skins.c',
  'tga.c',
  'vertices.c',
  'weights.c',
)
import_needs = [
  surface,
  dependency('assimp', version: '>= 5.2', include_type: 'system'),
  draco,
  dependency('zlib', include_type: 'system'),
]
