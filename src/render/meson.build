shaders = []
foreach name : [
  'backdrop.frag',
  'blinn_phong.glsl',
  'blur.frag',
  'calibration.frag',
  'custom.glsl',
  'gbuffer.frag',
  'glossiness.glsl',
  'overlay.frag',
  'overlay.vert',
  'screen.vert',
  'shadow.frag',
  'shadow.vert',
  'studio.glsl',
  'surface.frag',
  'surface.vert',
]
  shaders += embed.process(meson.project_source_root() / 'data/shaders' / name)
endforeach
shaders += embed.process(meson.project_source_root() / 'examples/toon.glsl')

render_needs = [glib, cglm, dependency('epoxy', include_type: 'system')]
render = declare_dependency(
  include_directories: source_root,
  dependencies: render_needs,
  link_with: static_library(
    'render',
    'backdrop.c',
    'batches.c',
    'bounds.c',
    'camera.c',
    'custom.c',
    'deform.c',
    'draw_list.c',
    'gbuffer.c',
    'offscreen.c',
    'overlay.c',
    'program.c',
    'renderer.c',
    'shadow.c',
    'surface.c',
    'surface_programs.c',
    'target.c',
    'uploads.c',
    shaders,
    include_directories: source_root,
    implicit_include_directories: false,
    dependencies: render_needs,
  ),
)
