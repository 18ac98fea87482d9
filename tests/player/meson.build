player_rigs = custom_target(
  output: ['on_hips.rgs', 'on_root.rgs', 'on_parent.rgs'],
  command: [executable('bake_rigs', 'bake_rigs.c', dependencies: support), '@OUTPUT@'],
  build_by_default: true,
)

# The tests' `play` lays its options over the defaults.
playing = declare_dependency(
  compile_args: compiler.get_supported_arguments('-Wno-override-init', '-Wno-initializer-overrides'),
  include_directories: include_directories('..'),
  sources: 'playing.c',
  link_with: runtime_checks,
  dependencies: runtime,
)
foreach name : ['events', 'faults', 'motion', 'poses']
  test(
    'player/' + name,
    executable(name, name + '_test.c', dependencies: playing),
    args: player_rigs,
    env: test_environment,
    protocol: 'tap',
    timeout: 600,
  )
endforeach
