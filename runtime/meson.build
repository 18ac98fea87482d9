runtime_root = include_directories('..', 'include')
runtime_arguments = compiler.get_supported_arguments('-fno-math-errno')
unaligned_moves = '-Wa,-muse-unaligned-vector-move' # See kernels.h.
if host_machine.system() == 'windows' and compiler.has_argument(unaligned_moves)
  runtime_arguments += [unaligned_moves, '-DRGS_UNALIGNED_MOVES']
endif
runtime_library = static_library(
  'rigstep',
  'algebra.c',
  'blend.c',
  'checksum.c',
  'crowd.c',
  'kernels.c',
  'kernels_1.c',
  'kernels_4.c',
  'kernels_8.c',
  'kernels_16.c',
  'load.c',
  'load_animation.c',
  'mask.c',
  'memory.c',
  'mirror.c',
  'motion.c',
  'playback.c',
  'player.c',
  'player_events.c',
  'player_part.c',
  'player_pose.c',
  'player_step.c',
  'plan.c',
  'plan_animation.c',
  'pose.c',
  'reach.c',
  'reader.c',
  'rig.c',
  'sample.c',
  'status.c',
  c_args: runtime_arguments,
  include_directories: runtime_root,
  implicit_include_directories: false,
  override_options: 'c_std=c17', # A subproject would get its parent's.
  dependencies: libm,
  install: not meson.is_subproject(),
)
runtime = declare_dependency(include_directories: runtime_root, dependencies: libm, link_with: runtime_library)

# What dependency('rigstep') gives a game that has this tree as a subproject.
meson.override_dependency(
  'rigstep',
  declare_dependency(include_directories: 'include', dependencies: libm, link_with: runtime_library),
)
if meson.is_subproject()
  subdir_done()
endif

header = files('include/rigstep/runtime.h')
exports = configure_file(
  input: header,
  output: 'exports.map',
  command: [find_program('../scripts/exports.py'), '@INPUT@', '@OUTPUT@'],
)
# Asking the linker would not do: mold refuses the script in a trial program, which lacks its symbols.
has_scripts = host_machine.system() not in ['darwin', 'windows']
only_exports = has_scripts ? ['-Wl,--version-script=' + meson.current_build_dir() / 'exports.map'] : []
shared_runtime = shared_library(
  'rigstep',
  objects: runtime_library.extract_all_objects(recursive: false),
  link_language: 'c',
  link_args: only_exports,
  link_depends: exports,
  dependencies: libm,
  # Structures may grow with each version of the header, so each has a library of its own.
  soversion: compiler.get_define(
    'RGS_RUNTIME_VERSION',
    prefix: '#include <rigstep/runtime.h>',
    include_directories: runtime_root,
  ),
  install: true,
)

install_headers(header, subdir: 'rigstep')
import('pkgconfig').generate(
  shared_runtime,
  description: 'Skeletal animation with root motion',
  libraries_private: libm,
)
