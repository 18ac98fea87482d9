examples = [
  executable('walk', 'walk.c', dependencies: runtime),
  executable('crowd', 'crowd.c', dependencies: [runtime, dependency('threads')]),
]
