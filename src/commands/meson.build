commands_needs = [demo, document, formats, rig]
commands = declare_dependency(
  dependencies: commands_needs,
  link_with: static_library(
    'commands',
    'call.c',
    'clip_list.c',
    'columns.c',
    'convert.c',
    'files.c',
    'info.c',
    'new.c',
    'report.c',
    'root_motion.c',
    'table.c',
    implicit_include_directories: false,
    dependencies: commands_needs,
  ),
)
