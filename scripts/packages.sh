#!/usr/bin/env bash
# Makes sure of the system packages for some jobs: packages.sh build|editor|test|cross|coverage|fuzz|package|bench...
# With apt it installs those that are missing. Elsewhere it prints that system's list if something is missing.
set -euo pipefail

names() {
    case $1:$2 in
    apt:build) echo gcc libc6-dev meson ninja-build pkg-config python3 libglib2.0-dev libjansson-dev libcglm-dev \
        libpng-dev libjpeg-dev libwebp-dev libmeshoptimizer-dev libepoxy-dev libegl1 libegl-mesa0 libgl1 \
        libgl1-mesa-dri g++ libassimp-dev libdraco-dev zlib1g-dev ;;
    apt:editor) echo libgtk-4-dev libadwaita-1-dev adwaita-icon-theme librsvg2-common fonts-dejavu-core ;;
    apt:fuzz) echo clang libclang-rt-dev ;;
    apt:package) echo dpkg-dev ;;
    apt:test) echo clang-format clang-tidy libclang-rt-dev mypy shellcheck xvfb xauth xdotool locales chromium git \
        desktop-file-utils ;;
    apt:cross) echo g++ qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-mingw-w64-x86-64-win32 ;;
    apt:bench) echo blender python3-numpy gltfpack time xvfb ;;
    dnf:build) echo gcc meson glib2-devel jansson-devel cglm-devel libpng-devel libjpeg-turbo-devel libwebp-devel \
        meshoptimizer-devel libepoxy-devel mesa-libEGL mesa-dri-drivers gcc-c++ assimp-devel draco-devel zlib-devel ;;
    dnf:editor) echo gtk4-devel libadwaita-devel ;;
    dnf:test) echo libasan libubsan clang-tools-extra compiler-rt python3-mypy ShellCheck xorg-x11-server-Xvfb xdotool \
        glibc-locale-source glibc-static nodejs npm git desktop-file-utils ;;
    pacman:build) echo base-devel meson glib2-devel jansson cglm libpng libjpeg-turbo libwebp meshoptimizer \
        libepoxy mesa assimp draco ;;
    pacman:test) echo clang compiler-rt mypy shellcheck xorg-server-xvfb xdotool nodejs npm git desktop-file-utils ;;
    brew:build) echo meson pkgconf glib jansson cglm libpng jpeg-turbo webp meshoptimizer libepoxy assimp draco ;;
    brew:test) echo llvm mypy shellcheck node desktop-file-utils ;;
    *:editor) echo gtk4 libadwaita ;;
    *:coverage) echo gcovr ;;
    *:fuzz) echo clang compiler-rt ;;
    *:package) echo dpkg ;;
    *:bench) echo blender gltfpack time xvfb ;;
    esac
}

is_ready() {
    case $1 in
    build) hash meson pkg-config && pkg-config --exists glib-2.0 jansson cglm libpng libjpeg libwebp epoxy assimp zlib ;;
    editor) pkg-config --exists libadwaita-1 ;;
    test) hash clang-format clang-tidy mypy shellcheck Xvfb xdotool npm git desktop-file-validate ;;
    coverage) hash gcovr ;;
    fuzz) hash clang ;;
    package) hash dpkg-deb dpkg-shlibdeps ;;
    cross) ;; # portability.sh says what it has to skip.
    bench) hash blender gltfpack Xvfb ;;
    esac 2>/dev/null
}

install_with_apt() {
    local missing=() name as_root=()
    for name in $(names apt "$1"); do
        dpkg-query -W -f '${db:Status-Status}\n' "$name" 2>/dev/null | grep -qx installed || missing+=("$name")
    done
    # Node.js often comes from elsewhere than Debian, and the two would clash.
    [[ $1 != test && $1 != bench ]] || hash npm 2>/dev/null || missing+=(nodejs npm)
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

print_list() {
    echo "Some packages are missing. Install these, or what your system calls them, and try again:"
    if hash dnf; then
        echo "  sudo dnf install $(names dnf "$1")"
    elif hash pacman; then
        echo "  sudo pacman -S --needed $(names pacman "$1")"
    elif hash brew; then
        echo "  brew install $(names brew "$1")"
    else
        echo "  $(names apt "$1")"
    fi 2>/dev/null
}

for job in "$@"; do
    if hash apt-get 2>/dev/null; then
        install_with_apt "$job"
    elif ! is_ready "$job"; then
        print_list "$job" >&2
        exit 1
    fi
done
