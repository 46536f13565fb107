#!/bin/sh
# Installs npm packages for the benchmark, the engines and the lint into BUILD/npm:
# npm.sh BUILD [NAME...]
# Their versions are pinned here, and with no name all are installed. CMake never runs this.
set -eu
pinned='dancing-links@4.3.10 oxlint@1.97.0 typescript@5.9.3 @types/node@20.19.0
pixi.js@8.23.0 phaser@4.3.0 playwright-core@1.66.1'

prefix=$1/npm
shift
missing=
for package in $pinned; do
    name=${package%@*}
    case " ${*:-$name} " in *" $name "*)
        grep -qs "\"version\": \"${package##*@}\"" "$prefix/node_modules/$name/package.json" ||
            missing="$missing $package"
        ;;
    esac
done
[ -n "$missing" ] || exit 0

sh "$(dirname "$0")/need.sh" npm
mkdir -p "$prefix"
# shellcheck disable=SC2086 # a list of words
npm install --prefix "$prefix" --save-exact --no-package-lock --ignore-scripts \
    --no-audit --no-fund --loglevel=error $missing >&2
