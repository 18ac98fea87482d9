#!/usr/bin/env bash
# Installing, and the ways in which a game takes the runtime. Meson runs it, and reads its output as TAP.
set -euo pipefail
sources=$G_TEST_SRCDIR
build=$G_TEST_BUILDDIR
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"$build/rigstep" new --demo -o hero.glb >&2
"$build/rigstep" bake hero.glb -o hero.rgs >&2

walks() {
    [[ $("$1" "$scratch/hero.rgs") == *"The hero went 3."* ]]
}

# Any library that the build asks for is then missing.
meson_without_libraries() {
    PKG_CONFIG_LIBDIR=$scratch/none CMAKE=false meson "$@"
}

runtime_with_only_a_compiler() {
    cp -R "$sources/runtime" .
    cc -std=c17 -I. -Iruntime/include runtime/*.c "$sources/examples/walk.c" -lm -o walk
    walks ./walk
}

runtime_as_a_subproject() {
    mkdir subprojects
    ln -s "$sources" subprojects/rigstep
    cp "$sources"/examples/{walk.c,read_rig.h} .
    cat >meson.build <<'END'
project('game', 'c', default_options: 'c_std=c99')
executable('walk', 'walk.c', dependencies: dependency('rigstep', fallback: 'rigstep'))
END
    meson_without_libraries setup --buildtype plain out
    meson compile -C out
    walks out/walk
}

runtime_through_pkg_config() {
    local prefix="$PWD/my gäme" shared static
    meson_without_libraries setup --buildtype plain -Dprograms=false --prefix "$prefix" --libdir lib out "$sources"
    meson install -C out
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
    # xargs undoes the backslashes that pkg-config puts into such a path.
    pkg-config --cflags --libs rigstep | xargs cc "$sources/examples/walk.c" -o shared
    pkg-config --static --cflags --libs rigstep | xargs cc -static "$sources/examples/walk.c" -o static
    LD_LIBRARY_PATH=$prefix/lib walks ./shared
    walks ./static
    # It exports the header's functions, and nothing else.
    shared=$(nm --dynamic --defined-only --format=just-symbols "$prefix/lib/librigstep.so" | sort)
    static=$(nm --extern-only --defined-only --format=just-symbols "$prefix/lib/librigstep.a" | sort -u)
    [ "$shared" = "$(cc -E "$prefix/include/rigstep/runtime.h" | grep -ow 'rgs_\w*' | sort -u | comm -12 - <(echo "$static"))" ]
}

install_and_remove() {
    local prefix="$PWD/préfix two" staged file
    meson install -C "$build" --no-rebuild --destdir "$PWD/staged"
    staged=$(dirname "$(dirname "$(find "$PWD/staged" -path '*/bin/rigstep')")")
    mkdir -p "$prefix/share/rigstep/library"
    echo mine >"$prefix/share/rigstep/library/Fist"
    "$sources/scripts/install.py" place "$staged" "$prefix"
    [ "$(find "$prefix/bin" -type f ! -name rigstep-editor | wc -l)" -eq 2 ]
    for file in include/rigstep/runtime.h share/{man/man1/rigstep.1,doc/rigstep/docs/install.md} \
        share/{bash-completion/completions/rigstep,zsh/site-functions/_rigstep,fish/vendor_completions.d/rigstep.fish}; do
        [ -s "$prefix/$file" ]
    done
    if [ -e "$prefix/bin/rigstep-editor" ]; then
        desktop-file-validate "$prefix/share/applications/rigstep-editor.desktop"
        grep -q 'model/gltf-binary=rigstep-editor' "$prefix/share/applications/mimeinfo.cache"
    fi
    printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >triangle.obj
    "$prefix/bin/rigstep" convert triangle.obj -o triangle.glb
    "$sources/dev" uninstall --prefix "préfix two"
    [ "$(find "$prefix" ! -type d ! -path '*/share/mime/*' ! -name mimeinfo.cache)" = "$prefix/share/rigstep/library/Fist" ]
}

number=0
for check in runtime_with_only_a_compiler runtime_as_a_subproject runtime_through_pkg_config install_and_remove; do
    mkdir $check
    # Not as the condition of an `if`, where a failing line would not end it.
    set +e
    (
        set -ex
        cd $check
        $check
    ) >log 2>&1
    status=$?
    set -e
    [ $status -eq 0 ] || { cat log >&2 && printf 'not '; }
    echo "ok $((++number)) /install/${check//_/-}"
done
echo "1..$number"
