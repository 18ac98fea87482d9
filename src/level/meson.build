level_needs = [document, formats, surface]
level = declare_dependency(
  dependencies: level_needs,
  link_with: static_library(
    'level',
    'catalog.c',
    'links.c',
    'look.c',
    'look_collision.c',
    'look_materials.c',
    'look_mesh.c',
    'model.c',
    'naming.c',
    'place.c',
    'shapes.c',
    'sources.c',
    'type_files.c',
    'world.c',
    implicit_include_directories: false,
    dependencies: level_needs,
  ),
)
