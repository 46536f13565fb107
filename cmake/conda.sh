#!/bin/sh
# Makes an environment of conda-forge packages, unless it is already there:
# conda.sh PREFIX PACKAGE...
# CMake never runs this.
set -eu

mkdir -p "$(dirname "$1")"
prefix=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
shift
# The list is written last, so an install that was cut short, or is of other packages, is redone.
list=$prefix/conda-meta/requested
[ "$(cat "$list" 2>/dev/null)" != "$*" ] || exit 0

if ! command -v micromamba >/dev/null; then
    echo "Cannot install $* from conda-forge without micromamba. Install that, and try again." >&2
    exit 1
fi
micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 || {
    echo "Cannot install $* from conda-forge." >&2 # a quiet micromamba does not say so
    exit 1
}
echo "$*" >"$list"
