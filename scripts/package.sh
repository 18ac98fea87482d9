#!/usr/bin/env bash
# Makes a .deb of an install that was staged for /usr: package.sh STAGED_ROOT OUTPUT_FOLDER.
set -euo pipefail
umask 022
output=$(realpath "$2")
maintainer="${DEBFULLNAME:-The Rigstep contributors} <${DEBEMAIL:-$(git log -1 --format=%ae 2>/dev/null || echo root@localhost)}>"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# dpkg-shlibdeps expects the layout of a source package.
root=$work/debian/rigstep
mkdir "$work/debian"
cp -a "$1" "$root"
touch "$work/debian/control"
mkdir -p "$root/DEBIAN" "$root/usr/share/lintian/overrides"
cp packaging/lintian-overrides "$root/usr/share/lintian/overrides/rigstep"
cd "$root"
version=$(usr/bin/rigstep --version | cut -d ' ' -f 2)
library=$(find usr/lib -type f -name 'librigstep.so.*')

follow_policy() {
    local manual=usr/share/doc/rigstep
    strip --remove-section=.comment --remove-section=.note usr/bin/* "$library"
    mv usr/share/zsh/{site-functions,vendor-completions}
    mv $manual/{LICENSE,copyright}
    printf 'rigstep (%s) unstable; urgency=medium\n\n  * Built from source. The history is in git.\n\n -- %s  %s\n' \
        "$version" "$maintainer" "$(date --rfc-email --date "@${SOURCE_DATE_EPOCH:-$(date +%s)}")" >$manual/changelog
    gzip -9n $manual/changelog usr/share/man/man1/*
    chmod -R u=rwX,go=rX .
    chmod a-x "$library"
}

# The editor's libraries are only recommended, so that a build server need not have GTK.
write_control() {
    local fields
    fields=$(cd "$work" && dpkg-shlibdeps -O "$root"/usr/bin/rigstep{,-import} "$root/$library" \
        -dRecommends "$root/usr/bin/rigstep-editor")
    # Drawing loads EGL, OpenGL and a driver at run time, where dpkg-shlibdeps cannot see them.
    cat >DEBIAN/control <<END
Package: rigstep
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: $maintainer
Installed-Size: $(du -sk usr | cut -f 1)
Depends: $(sed -n 's/^shlibs:Depends=//p' <<<"$fields"), libegl1, libgl1, libgl1-mesa-dri
Recommends: $(sed -n 's/^shlibs:Recommends=//p' <<<"$fields"), adwaita-icon-theme, librsvg2-common, fonts-dejavu-core
Section: graphics
Priority: optional
Description: editor, command line and runtime for glTF animation
 Rigstep sits between the modelling package and the game engine. It mirrors,
 retargets and edits clips, extracts root motion, checks materials and builds
 levels, and saves glTF with nothing else changed.
 .
 The command line and the C runtime need no display. The editor needs the
 recommended packages.
END
    echo "librigstep ${library##*.} rigstep (>= $version)" >DEBIAN/shlibs
    echo 'activate-noawait ldconfig' >DEBIAN/triggers
    find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums
}

follow_policy
write_control
package=$output/rigstep_${version}_$(dpkg --print-architecture).deb
dpkg-deb --root-owner-group --build . "$package" >/dev/null
echo "Install it with: sudo apt install $(printf %q "$package")"
