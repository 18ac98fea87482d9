saving_tests = {
  'stored_formats': ['stored.c', 'tree.c'],
  'stored_models': ['stored.c'],
}
saving_needs = [rigstep]

# These need Linux: the faults come from a library that is preloaded and reads /proc.
if host_machine.system() == 'linux'
  saving_tests += {'interrupted': ['tree.c'], 'targets': []}
  saving_needs += [
    executable('editor_writes', 'editor_writes.c', dependencies: tools),
    shared_module(
      'faults',
      'faults.c',
      dependencies: dependency('dl'),
      override_options: ['b_sanitize=none', 'b_coverage=false'],
    ),
  ]
endif

foreach name, sources : saving_tests
  test(
    'saving/' + name,
    executable(name, name + '_test.c', sources, dependencies: support),
    env: test_environment,
    depends: saving_needs,
    protocol: 'tap',
    timeout: 600,
  )
endforeach
