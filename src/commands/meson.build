commands_needs = [demo, document, formats, rig]
commands = declare_dependency(
  dependencies: commands_needs,
  link_with: static_library(
    'commands',
    'call.c',
    'convert.c',
    'new.c',
    'report.c',
    'table.c',
    implicit_include_directories: false,
    dependencies: commands_needs,
  ),
)
