project(
  'rigstep',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c17', 'warning_level=2', 'buildtype=release'],
)

compiler = meson.get_compiler('c')
add_project_arguments(
  compiler.get_supported_arguments(
    '-Wconversion',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    # A fused multiply-add would make the bytes of a saved file depend on the processor.
    '-ffp-contract=off',
  ),
  '-DRGS_VERSION="@0@"'.format(meson.project_version()),
  language: 'c',
)

libm = compiler.find_library('m', required: false)
subdir('runtime')
if meson.is_subproject() or not get_option('programs')
  subdir_done()
endif

glib = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
jansson = dependency('jansson', version: '>= 2.14', include_type: 'system')
# Only cglm's inline functions are used. Unaligned, its types can live in any GLib container.
cglm = declare_dependency(
  compile_args: '-DCGLM_ALL_UNALIGNED',
  dependencies: [dependency('cglm', include_type: 'system').partial_dependency(compile_args: true), libm],
)

# embed.process('a/b.frag') gives "b.frag.h", which defines the string b_frag.
embed = generator(
  find_program('scripts/embed.py'),
  arguments: ['@INPUT@', '@OUTPUT@'],
  output: '@PLAINNAME@.h',
)

source_root = include_directories('src')
subdir('src/document')
subdir('src/formats')
subdir('src/rig')
subdir('src/surface')
subdir('src/level')
subdir('src/demo')
subdir('src/render')
subdir('src/commands')
subdir('src/tools')
subdir('src/cli')
subdir('src/import')
subdir('examples')

# The programs are declared here so that they land side by side, at the top of the build folder.
rigstep = executable('rigstep', cli_sources, dependencies: commands, install: true)
importer = executable(
  'rigstep-import',
  import_sources,
  c_args: get_option('b_sanitize').contains('address') ? ['-DRGS_IS_SANITIZED'] : [],
  override_options: 'cpp_std=c++17',
  dependencies: import_needs,
  install: true,
)

# Like the examples, these are built with the tests, so that lint sees them, and else only when asked for.
benchmarks = []
foreach name, needs : {
  'decoding': surface,
  'editing': tools,
  'levels': tools,
  'library': tools,
  'runtime': runtime,
}
  benchmarks += executable(
    'bench-' + name,
    'bench' / name + '.c',
    dependencies: needs,
    build_by_default: get_option('tests'),
  )
endforeach
alias_target('benchmarks', benchmarks)

toolkit = [
  dependency('gtk4', version: '>= 4.8', required: get_option('editor'), include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', required: get_option('editor'), include_type: 'system'),
]
has_editor = toolkit[0].found() and toolkit[1].found()
if has_editor
  subdir('src/editor')
  executable('rigstep-editor', 'src/editor/main.c', dependencies: editor, install: true)
endif

subdir('packaging')

if get_option('tests')
  subdir('tests')
endif
subdir('fuzz')
