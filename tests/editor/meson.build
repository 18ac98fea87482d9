# Each program runs the real window on an X server of its own. See ui.h.
editor_test_files = [
  'building',
  'calibration',
  'channel_box',
  'channel_menu',
  'characters',
  'commands',
  'controls',
  'crash',
  'disk',
  'events',
  'files',
  'graph',
  'level',
  'level_files',
  'level_tutorial',
  'library',
  'material',
  'merge',
  'merge_files',
  'no_opengl',
  'outliner',
  'preview',
  'stored_settings',
  'suite',
  'tags',
  'timeline',
  'toolkit',
  'update',
  'viewing',
  'viewport',
  'window',
]

ui_needs = [support, editor, dependency('gtk4-x11', include_type: 'system'), dependency('x11', include_type: 'system')]
ui = declare_dependency(
  dependencies: ui_needs,
  link_whole: static_library(
    'ui',
    'ui.c',
    'ui_channels.c',
    'ui_drop.c',
    'ui_gizmo.c',
    'ui_input.c',
    'ui_level.c',
    'ui_outliner.c',
    'ui_picture.c',
    dependencies: ui_needs,
  ),
)

foreach file : editor_test_files
  test(
    'editor/' + file,
    executable(file, file + '_test.c', dependencies: [ui, file == 'update' ? installed : []]),
    env: test_environment,
    protocol: 'tap',
    timeout: 900,
  )
endforeach
