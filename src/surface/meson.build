profiles = []
foreach name : ['default', 'linear', 'strict', 'substance', 'unity']
  profiles += meson.project_source_root() / 'data/profiles' / name + '.json'
endforeach

surface_needs = [document, formats]
surface = declare_dependency(
  dependencies: surface_needs,
  link_with: static_library(
    'surface',
    'assignment.c',
    'check.c',
    'check_images.c',
    'check_measure.c',
    'check_meshes.c',
    'check_rules.c',
    'check_settings.c',
    'coat.c',
    'color_range.c',
    'crew.c',
    'findings.c',
    'fix.c',
    'fix_finish.c',
    'fix_multiplier.c',
    'fix_texels.c',
    'image_store.c',
    'mask.c',
    'packing.c',
    'picture.c',
    'placement.c',
    'profile.c',
    'profile_rules.c',
    'profile_settings.c',
    'rules.c',
    'sampling.c',
    'slots.c',
    'tally.c',
    'texture_folder.c',
    'texture_names.c',
    'texture_set.c',
    'texturing.c',
    'texturing_effects.c',
    'triangles.c',
    embed.process(meson.project_source_root() / 'data/textures.json'),
    embed.process(profiles),
    implicit_include_directories: false,
    dependencies: surface_needs,
  ),
)
