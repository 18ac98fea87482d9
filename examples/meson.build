examples = [
  executable('walk', 'walk.c', dependencies: runtime, build_by_default: get_option('tests')),
  executable('crowd', 'crowd.c', dependencies: [runtime, dependency('threads')], build_by_default: get_option('tests')),
]

install_data('toon.glsl', install_dir: get_option('datadir') / 'rigstep')
