installed = declare_dependency(
  dependencies: support,
  link_with: static_library('installed', 'installed.c', dependencies: support),
)
foreach name : ['shell', 'update']
  test(
    'install/' + name,
    executable(name, name + '_test.c', dependencies: installed),
    env: test_environment,
    depends: [rigstep, importer],
    protocol: 'tap',
    timeout: 600,
  )
endforeach
test('install/builds', find_program('builds.sh'), env: test_environment, protocol: 'tap', timeout: 900)
