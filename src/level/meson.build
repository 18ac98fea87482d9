level_needs = [document, formats, surface]
level = declare_dependency(
  dependencies: level_needs,
  link_with: static_library(
    'level',
    'naming.c',
    implicit_include_directories: false,
    dependencies: level_needs,
  ),
)
