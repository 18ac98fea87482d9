manual_pages = files('pages.c')

test(
  'docs/manual',
  executable('manual', 'links.c', 'manual_test.c', 'stand_ins.c', 'three.c', manual_pages, dependencies: support),
  env: test_environment,
  depends: [rigstep, importer],
  protocol: 'tap',
  timeout: 600,
)

if has_editor
  test(
    'docs/menus',
    executable('menus', 'menus_test.c', manual_pages, dependencies: [support, editor]),
    env: test_environment,
    protocol: 'tap',
    timeout: 600,
  )
endif
