# Both drivers need AddressSanitizer. run.py makes the build that has libFuzzer.
has_libfuzzer = '-fsanitize=fuzzer-no-link' in get_option('c_args')
if not get_option('b_sanitize').contains('address') or not (has_libfuzzer or get_option('tests'))
  subdir_done()
endif

import_objects = []
foreach source : import_sources
  if import('fs').name(source) != 'main.c'
    import_objects += importer.extract_objects(source)
  endif
endforeach

fuzzer = executable(
  'fuzzer',
  'fbx.c',
  'jobs.c',
  'models.c',
  'mutate.c',
  'mutate_json.c',
  'recipe.c',
  'rgs.c',
  'samples.c',
  'scratch.c',
  'targets.c',
  'users_files.c',
  '../src/tools/settings.c',
  has_libfuzzer ? 'libfuzzer.c' : 'fuzz_test.c',
  embed.process(meson.project_source_root() / 'data/profiles/default.json'),
  objects: import_objects,
  include_directories: include_directories('../tests'),
  dependencies: [commands, import_needs],
  link_language: 'cpp',
  link_args: ['-Wl,--wrap=rgs_disk_read,--wrap=rgs_disk_stream_new,--wrap=g_dir_open']
  + (has_libfuzzer ? ['-fsanitize=fuzzer'] : []),
)
if not has_libfuzzer
  test('fuzz/seeded', fuzzer, env: test_environment, protocol: 'tap', timeout: 600)
endif
