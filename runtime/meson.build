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
  dependencies: libm,
  install: true,
)
runtime = declare_dependency(include_directories: runtime_root, dependencies: libm, link_with: runtime_library)

install_headers('include/rigstep/runtime.h', subdir: 'rigstep')
import('pkgconfig').generate(runtime_library, description: 'Skeletal animation with root motion')
