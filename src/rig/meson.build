rig_needs = [document]
rig = declare_dependency(
  dependencies: rig_needs,
  link_with: static_library(
    'rig',
    'body.c',
    'pose.c',
    'stir.c',
    implicit_include_directories: false,
    dependencies: rig_needs,
  ),
)
