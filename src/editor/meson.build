editor_needs = [
  tools,
  toolkit,
  declare_dependency(
    compile_args: ['-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8', '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2'],
    dependencies: dependency('epoxy', include_type: 'system'),
  ),
]
# A library, so that tests can run the window in their own process.
editor = declare_dependency(
  dependencies: editor_needs,
  link_with: static_library(
    'editor',
    'actions.c',
    'busy.c',
    'clip_panel.c',
    'command_form.c',
    'dialogs.c',
    'editor.c',
    'file_actions.c',
    'history_panel.c',
    'menu_bar.c',
    'notice.c',
    'panes.c',
    'preferences.c',
    'ruler.c',
    'start_page.c',
    'toolkit.c',
    'transport.c',
    'view_bar.c',
    'viewport.c',
    'widgets.c',
    'window.c',
    embed.process('../../data/editor.css'),
    implicit_include_directories: false,
    dependencies: editor_needs,
  ),
)
