tools = declare_dependency(
  dependencies: commands,
  link_with: static_library(
    'tools',
    'follow.c',
    'form.c',
    'frames.c',
    'jobs.c',
    'navigation.c',
    'session.c',
    'stage.c',
    implicit_include_directories: false,
    dependencies: commands,
  ),
)
