#!/bin/sh
# Installs OR-Tools for the benchmark from conda-forge into BUILD/ortools: ortools.sh BUILD
# Its version is pinned here. CMake never runs this.
set -eu

if [ -x "$1/ortools/bin/python" ]; then
    exit 0
elif command -v micromamba >/dev/null; then
    mkdir -p "$1"
    micromamba create --quiet --yes --prefix "$(cd "$1" && pwd)/ortools" --channel conda-forge \
        ortools-python=9.6 >&2
else
    echo 'Without micromamba, the benchmark leaves out CP-SAT.' >&2
fi
