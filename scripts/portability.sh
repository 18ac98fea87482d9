#!/usr/bin/env bash
# Checks the runtime where games use it: portability.sh BUILD_FOLDER, from the project's root, after the tests are
# built there. Its tests run for aarch64 under qemu, it links with MinGW, and its header serves C++.
set -euo pipefail
build=$1
out=$build/portability
mkdir -p "$out"
warnings=(-Wall -Wextra -Wconversion -Wshadow -Werror)
flags=(-std=c17 -O2 "${warnings[@]}" -I. -Iruntime/include -Itests)

# library FOLDER COMPILER [FLAG...] compiles the runtime as a game's own build would: every file, and nothing else.
library() {
    local folder=$out/$1 source
    shift
    rm -rf "$folder"
    mkdir -p "$folder"
    for source in runtime/*.c; do
        "$@" "${flags[@]}" -c "$source" -o "$folder/$(basename "$source" .c).o"
    done
}

can() {
    hash "$@" 2>/dev/null && return
    echo "Skipped what needs $*: see scripts/packages.sh."
    return 1
}

check_aarch64() {
    local compiler=aarch64-linux-gnu-gcc source test rigs=("$build"/tests/player/*.rgs)
    library aarch64 $compiler
    for source in tests/runtime/{check,emulated_8,emulated_16}.c; do
        $compiler "${flags[@]}" -c "$source" -o "$out/aarch64/$(basename "$source" .c).o"
    done
    for test in tests/runtime/*_test.c tests/player/*_test.c; do
        local more=()
        [[ $test == tests/runtime/* ]] || more=(-Wno-override-init tests/player/playing.c)
        $compiler "${flags[@]}" -static "$test" "${more[@]}" "$out"/aarch64/*.o -lm -o "$out/aarch64/test"
        qemu-aarch64 "$out/aarch64/test" "${rigs[@]}" >"$out/log" || {
            cat "$out/log"
            exit 1
        }
        echo "aarch64: $test: $(grep -c '^ok' "$out/log") passed"
    done
}

check_mingw() {
    local compiler=x86_64-w64-mingw32-gcc
    library mingw $compiler -Wa,-muse-unaligned-vector-move -DRGS_UNALIGNED_MOVES
    $compiler "${flags[@]}" examples/walk.c "$out"/mingw/*.o -o "$out/mingw/walk.exe"
    echo "MinGW: the runtime and examples/walk.c link"
}

# Linking with the C compiler also shows that the library needs nothing but libc and libm.
check_cplusplus() {
    library native cc
    c++ -std=c++11 -pedantic "${warnings[@]}" -Iruntime/include -c tests/runtime/header.cpp -o "$out/native/header.o"
    cc "$out"/native/*.o -lm -o "$out/native/header"
    "$out/native/header"
    echo "C++: the header compiles and links"
}

if can aarch64-linux-gnu-gcc qemu-aarch64; then check_aarch64; fi
if can x86_64-w64-mingw32-gcc; then check_mingw; fi
if can c++; then check_cplusplus; fi
