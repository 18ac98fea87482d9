cli_sources = files('check.c', 'help.c', 'invocation.c', 'main.c', 'run.c', 'terminal.c')
