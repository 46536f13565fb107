#!/bin/sh
# Installs what a make target needs and this machine lacks: need.sh NAME...
# A name is a row of the table below, or else a Debian package. CMake never runs this.
set -eu

# name | test for it | apt-get | dnf | pacman | apk | brew
table='
cc|command -v cc|gcc libc6-dev|gcc|gcc|build-base|gcc
cmake|command -v cmake|cmake|cmake|cmake|cmake|cmake
pkg-config|command -v pkg-config|pkg-config|pkgconf-pkg-config|pkgconf|pkgconf|pkgconf
cmocka|pkg-config --exists cmocka|libcmocka-dev|libcmocka-devel|cmocka|cmocka-dev|cmocka
libpng|pkg-config --exists libpng|libpng-dev|libpng-devel|libpng|libpng-dev|libpng
python3|command -v python3|python3|python3|python|python3|python
npm|command -v npm|nodejs npm|nodejs npm|nodejs npm|nodejs npm|node
json-c|pkg-config --exists json-c|libjson-c-dev|json-c-devel|json-c|json-c-dev|json-c
'

field() {
    printf '%s' "$table" | awk -F '|' -v name="$1" -v n="$2" '$1 == name { print $n }'
}

present() {
    check=$(field "$1" 2)
    if [ -n "$check" ]; then
        sh -c "$check" >/dev/null 2>&1
    else
        dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed'
    fi
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

missing=
for name in "$@"; do
    present "$name" || missing="$missing $name"
done
[ -n "$missing" ] || exit 0
echo "Missing:$missing" >&2

column=2
for manager in apt-get dnf pacman apk brew none; do
    column=$((column + 1))
    if command -v "$manager" >/dev/null 2>&1; then break; fi
done

set --
for name in $missing; do
    packages=$(field "$name" "$column")
    if [ -z "$packages" ] && [ "$manager" != apt-get ]; then
        echo "Cannot install $name on this system. Install it yourself, and try again." >&2
        exit 1
    fi
    for package in ${packages:-$name}; do set -- "$@" "$package"; done
done

echo "Installing with $manager: $*" >&2
case $manager in
apt-get)
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
    ;;
dnf) as_root dnf install -y "$@" ;;
pacman) as_root pacman -S --needed --noconfirm "$@" ;;
apk) as_root apk add "$@" ;;
brew) brew install "$@" ;;
esac
