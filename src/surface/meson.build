surface_needs = [document, formats]
surface = declare_dependency(
  dependencies: surface_needs,
  link_with: static_library(
    'surface',
    'assignment.c',
    'findings.c',
    'picture.c',
    'slots.c',
    'texture_folder.c',
    'texture_names.c',
    'texturing.c',
    'texturing_effects.c',
    embed.process(meson.project_source_root() / 'data/textures.json'),
    implicit_include_directories: false,
    dependencies: surface_needs,
  ),
)
