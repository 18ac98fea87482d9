demo_needs = [document]
demo = declare_dependency(
  dependencies: demo_needs,
  link_with: static_library(
    'demo',
    'body.c',
    'demo.c',
    'motion.c',
    'shape.c',
    'skeleton.c',
    'surface.c',
    implicit_include_directories: false,
    dependencies: demo_needs,
  ),
)
