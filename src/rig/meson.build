rig_needs = [document]
rig = declare_dependency(
  dependencies: rig_needs,
  link_with: static_library(
    'rig',
    'pose.c',
    implicit_include_directories: false,
    dependencies: rig_needs,
  ),
)
