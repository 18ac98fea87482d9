runtime_root = include_directories('..')
runtime = declare_dependency(
  include_directories: runtime_root,
  dependencies: libm,
  link_with: static_library(
    'runtime',
    'mirror.c',
    include_directories: runtime_root,
    implicit_include_directories: false,
    dependencies: libm,
  ),
)
