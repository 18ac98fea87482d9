rig_needs = [document]
rig = declare_dependency(
  dependencies: rig_needs,
  link_with: static_library(
    'rig',
    'body.c',
    'pose.c',
    'root_joint.c',
    'root_keys.c',
    'root_motion.c',
    'stir.c',
    'travel.c',
    'travel_smooth.c',
    implicit_include_directories: false,
    dependencies: rig_needs,
  ),
)
