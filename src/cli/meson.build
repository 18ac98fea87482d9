cli_sources = files('help.c', 'invocation.c', 'main.c', 'run.c', 'terminal.c')
