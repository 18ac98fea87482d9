# Each file is one GLib test program. Lists are kept in alphabetical order.
test_files = [
  'cli/check',
  'cli/cli',
  'cli/examples',
  'commands/bake',
  'commands/channels',
  'commands/characters',
  'commands/clips',
  'commands/draw',
  'commands/events',
  'commands/ik',
  'commands/ik_files',
  'commands/info',
  'commands/keys_edit',
  'commands/keys_filter',
  'commands/library',
  'commands/library_files',
  'commands/library_retarget',
  'commands/material_fill',
  'commands/material_fix',
  'commands/materials',
  'commands/merge',
  'commands/mirror',
  'commands/mirror_replace',
  'commands/nodes',
  'commands/overlay',
  'commands/pose_mirror',
  'commands/recipe',
  'commands/root_motion',
  'commands/root_motion_assets',
  'commands/shots',
  'commands/shading',
  'commands/surfaces',
  'commands/tags',
  'demo/demo',
  'document/curve_filter',
  'document/document',
  'document/keying',
  'document/transform',
  'formats/bvh_read',
  'formats/bvh_write',
  'formats/gltf_materials',
  'formats/gltf_read',
  'formats/gltf_specification',
  'formats/gltf_write',
  'formats/image',
  'formats/json',
  'formats/limits',
  'formats/side_files',
  'level/browser',
  'level/files',
  'level/issues',
  'level/placables',
  'level/types',
  'rig/bake',
  'rig/bake_assets',
  'rig/body',
  'rig/mirror_assets',
  'rig/pose',
  'rig/retarget',
  'rig/retarget_assets',
  'rig/retarget_binding',
  'rig/retarget_feet',
  'rig/retarget_mapping',
  'rig/sides',
  'rig/symmetry',
  'rig/tags',
  'surface/assets',
  'surface/glossiness',
  'surface/shares',
  'tools/building',
  'surface/profile',
  'tools/drafts',
  'tools/library',
  'tools/expression',
  'tools/event_marks',
  'tools/form',
  'tools/gizmo',
  'tools/graph',
  'tools/outline',
  'tools/placing',
  'tools/pointer',
  'tools/rows',
  'tools/preview',
  'tools/session',
  'tools/sheet',
  'tools/stage',
  'tools/values',
]

support = declare_dependency(
  include_directories: include_directories('.'),
  dependencies: tools,
  link_with: static_library(
    'support',
    'support/baking.c',
    'support/card.c',
    'support/controls.c',
    'support/edits.c',
    'support/files.c',
    'support/keys.c',
    'support/levels.c',
    'support/mocap.c',
    'support/motion.c',
    'support/program.c',
    'support/retargeting.c',
    'support/scene.c',
    'support/support.c',
    'support/surfaces.c',
    'support/swatches.c',
    'support/textures.c',
    dependencies: commands,
  ),
)

test_environment = {
  'G_SLICE': 'always-malloc',
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'G_TEST_SRCDIR': meson.project_source_root(),
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}

foreach file : test_files
  test(
    file,
    executable(file.underscorify(), file + '_test.c', dependencies: support),
    env: test_environment,
    depends: [rigstep, importer, examples],
    protocol: 'tap',
    timeout: 600,
  )
endforeach

# These need only libc, so scripts/portability.sh runs them on other processors too.
runtime_checks = static_library(
  'check',
  'runtime/check.c',
  'runtime/emulated_8.c',
  'runtime/emulated_16.c',
  c_args: compiler.get_supported_arguments('-Wno-psabi'),
  dependencies: runtime,
)
tree_rig = custom_target(
  output: 'tree.rgs',
  command: [executable('bake_tree', 'runtime/bake_tree.c', dependencies: support), '@OUTPUT@'],
  build_by_default: true,
)
foreach name : ['kernels', 'load', 'motion', 'poses', 'reach']
  test(
    'runtime/' + name,
    executable('runtime_' + name, 'runtime' / name + '_test.c', link_with: runtime_checks, dependencies: runtime),
    args: name == 'kernels' ? [tree_rig] : [],
    env: test_environment,
    protocol: 'tap',
    timeout: 600,
  )
endforeach

subdir('docs')
subdir('import')
subdir('install')
subdir('monkey')
subdir('player')
subdir('saving')

if has_editor
  subdir('editor')
endif
