tools = declare_dependency(
  dependencies: commands,
  link_with: static_library(
    'tools',
    'follow.c',
    'form.c',
    'frames.c',
    'gesture.c',
    'jobs.c',
    'navigation.c',
    'selection.c',
    'session.c',
    'stage.c',
    'unkeyed.c',
    'values.c',
    implicit_include_directories: false,
    dependencies: commands,
  ),
)
