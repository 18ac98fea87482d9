formats_needs = [document]
formats = declare_dependency(
  dependencies: formats_needs,
  link_with: static_library(
    'formats',
    'json.c',
    implicit_include_directories: false,
    dependencies: formats_needs,
  ),
)
