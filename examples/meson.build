examples = [
  executable('walk', 'walk.c', dependencies: runtime),
  executable('crowd', 'crowd.c', dependencies: [runtime, dependency('threads')]),
]

install_data('toon.glsl', install_dir: get_option('datadir') / 'rigstep')
