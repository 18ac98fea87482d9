meshoptimizer = compiler.find_library('meshoptimizer', has_headers: 'meshoptimizer.h')
image_libraries = []
foreach name : ['libjpeg', 'libpng', 'libwebp']
  image_libraries += dependency(name, include_type: 'system')
endforeach
formats_needs = [document, meshoptimizer, image_libraries]
formats = declare_dependency(
  dependencies: formats_needs,
  link_with: static_library(
    'formats',
    'disk.c',
    'glb.c',
    'gltf/extensions.c',
    'gltf/layout.c',
    'gltf/origin.c',
    'gltf/own_clips.c',
    'gltf/own_nodes.c',
    'gltf/pack.c',
    'gltf/prune.c',
    'gltf/read.c',
    'gltf/read_accessors.c',
    'gltf/read_buffers.c',
    'gltf/read_clips.c',
    'gltf/read_materials.c',
    'gltf/read_meshes.c',
    'gltf/read_meshopt.c',
    'gltf/read_nodes.c',
    'gltf/read_skins.c',
    'gltf/reader.c',
    'gltf/references.c',
    'gltf/side_files.c',
    'gltf/vocabulary.c',
    'gltf/write.c',
    'gltf/write_accessors.c',
    'gltf/write_check.c',
    'gltf/write_clips.c',
    'gltf/write_materials.c',
    'gltf/write_meshes.c',
    'gltf/write_nodes.c',
    'image.c',
    'json.c',
    'json_parse.c',
    'media_type.c',
    'uri.c',
    implicit_include_directories: false,
    dependencies: formats_needs,
  ),
)
