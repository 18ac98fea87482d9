test(
  'monkey/monkey',
  executable('monkey', 'commands.c', 'gestures.c', 'library.c', 'materials.c', 'monkey_test.c', dependencies: support),
  env: test_environment,
  protocol: 'tap',
  timeout: 1800,
)
