document_needs = [glib, jansson, cglm]
document = declare_dependency(
  include_directories: source_root,
  dependencies: document_needs,
  link_with: static_library(
    'document',
    'accessor.c',
    'clip.c',
    'document.c',
    'error.c',
    'material.c',
    'mesh.c',
    'names.c',
    'node.c',
    'object.c',
    'track.c',
    'transform.c',
    include_directories: source_root,
    implicit_include_directories: false,
    dependencies: document_needs,
  ),
)
