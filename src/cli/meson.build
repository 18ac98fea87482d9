cli_sources = files(
  'check.c',
  'clone.c',
  'completion.c',
  'help.c',
  'installation.c',
  'invocation.c',
  'main.c',
  'man_page.c',
  'run.c',
  'terminal.c',
  'update.c',
  'usage.c',
)
