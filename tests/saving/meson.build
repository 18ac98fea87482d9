# These need Linux: the faults come from a library that is preloaded and reads /proc.
if host_machine.system() == 'linux'
  faults = shared_module(
    'faults',
    'faults.c',
    dependencies: dependency('dl'),
    override_options: ['b_sanitize=none', 'b_coverage=false'],
  )
  test(
    'saving/interrupted',
    executable('interrupted', 'interrupted_test.c', 'tree.c', dependencies: support),
    env: test_environment,
    depends: [rigstep, faults, executable('editor_writes', 'editor_writes.c', dependencies: tools)],
    protocol: 'tap',
    timeout: 600,
  )
  test(
    'saving/targets',
    executable('targets', 'targets_test.c', dependencies: support),
    env: test_environment,
    depends: rigstep,
    protocol: 'tap',
    timeout: 600,
  )
endif
