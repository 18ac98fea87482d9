importing = static_library('importing', 'importing.c', dependencies: support)
foreach name : ['assets', 'dae', 'draco', 'fbx', 'helper', 'mocap', 'obj']
  is_draco = name == 'draco'
  test(
    'import/' + name,
    executable(
      name,
      name + '_test.c',
      is_draco ? 'draco_strip.cpp' : [],
      link_with: importing,
      dependencies: [support, is_draco ? draco : []],
      override_options: 'cpp_std=c++17',
    ),
    env: test_environment,
    depends: importer,
    protocol: 'tap',
    timeout: 600,
  )
endforeach
