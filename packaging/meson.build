# What an install holds beside the programs and the runtime. scripts/install.py puts it in place.
data_folder = get_option('datadir')
manual_folder = data_folder / 'doc/rigstep'

install_data('../README.md', '../LICENSE', install_dir: manual_folder)
install_subdir('../docs', install_dir: manual_folder)
install_subdir('../examples', install_dir: manual_folder, exclude_files: 'meson.build')
# The programs hold these too; the copies are for starting one's own. They have a folder to themselves because
# ~/.local/share/rigstep/types is the user's.
foreach folder : ['levels', 'profiles', 'types']
  install_subdir('../data' / folder, install_dir: data_folder / 'rigstep/built-in')
endforeach

install_data('completions/rigstep.bash', rename: 'rigstep', install_dir: data_folder / 'bash-completion/completions')
install_data('completions/rigstep.zsh', rename: '_rigstep', install_dir: data_folder / 'zsh/site-functions')
install_data('completions/rigstep.fish', install_dir: data_folder / 'fish/vendor_completions.d')

if meson.can_run_host_binaries()
  man_folder = get_option('mandir') / 'man1'
  custom_target(
    output: 'rigstep.1',
    command: [rigstep, 'help', '--man'],
    capture: true,
    install: true,
    install_dir: man_folder,
  )
  foreach program : ['rigstep-import'] + (has_editor ? ['rigstep-editor'] : [])
    install_data('see-rigstep.1', rename: program + '.1', install_dir: man_folder)
  endforeach
endif

if has_editor
  # The whole path, since a desktop's PATH often lacks ~/.local/bin. Exec is unescaped twice: as a value, and as
  # a quoted word.
  program = get_option('prefix') / get_option('bindir') / 'rigstep-editor'
  foreach letter : ['\\', '"', '`', '$']
    program = program.replace(letter, '\\' + letter)
  endforeach
  # It has the program's name, by which a desktop knows the window.
  configure_file(
    input: 'rigstep-editor.desktop.in',
    output: 'rigstep-editor.desktop',
    configuration: {'PROGRAM': program.replace('\\', '\\\\').replace('%', '%%')},
    install_dir: data_folder / 'applications',
  )
  install_data('rigstep.svg', install_dir: data_folder / 'icons/hicolor/scalable/apps')
  install_data('rigstep.xml', install_dir: data_folder / 'mime/packages')
endif
