#!/usr/bin/env bash
# The size of a small static program, and of the judge examples' bundles with the time that they
# take to compile, beside 1.0.0's examples under its single header: size.sh BUILD [--quick]
set -euo pipefail
export LC_ALL=C
build=$(realpath "$1")
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
release=ecf5144
most_ratio=0.5

static_program() {
    cc -O2 -s -Iinclude tests/bundle/first_fit.c "$build/lib/libgridfit.a" -Wl,--gc-sections -o "$scratch/static"
    "$scratch/static"
    printf '\n| static program | stripped bytes |\n|---|--:|\n'
    echo "| \`tests/bundle/first_fit.c\`, linked with \`--gc-sections\` | $(wc -c <"$scratch/static") |"
}

make_old_header() {
    mkdir "$scratch/old"
    git archive $release | tar -x -C "$scratch/old"
    cmake -S "$scratch/old" -B "$scratch/old/build" -DGRIDFIT_BUILD_{TESTS,CLI,EXAMPLES}=OFF >/dev/null
    cmake --build "$scratch/old/build" --target gridfit_single >/dev/null
}

# Prints the CPU seconds that it takes to make FILE.out.
compile() { # FILE
    local TIMEFORMAT='%U %S'
    { time gcc -O2 "$1" -o "$1.out" 2>&3; } 3>&2 2>"$scratch/time"
    awk '{ printf "%.2f", $1 + $2 }' "$scratch/time"
}

# Fails unless FILE.out answers the example's sample as the linked example does.
check() { # FILE NAME
    "$1.out" <"examples/samples/$2.in" | cmp - <("$build/bin/$2" <"examples/samples/$2.in")
}

bundle_row() { # NAME
    local new=$scratch/$1.c old=$scratch/old/$1.c seconds old_seconds
    python3 cmake/bundle.py -- "examples/$1.c" "$scratch" >/dev/null
    seconds=$(compile "$new")
    check "$new" "$1"
    echo -n "| \`$1\` | $(wc -c <"$new") | $seconds s | "
    if [ ! -d "$scratch/old" ]; then
        echo "| | ${most_ratio}x |"
        return
    fi
    echo '#define GRIDFIT_IMPLEMENTATION' |
        cat - "$scratch/old/build/include/gridfit_single.h" "$scratch/old/examples/$1.c" >"$old"
    old_seconds=$(compile "$old")
    check "$old" "$1"
    awk -v new="$seconds" -v old="$old_seconds" -v most=$most_ratio 'BEGIN {
        printf "%s s | %.2fx%s | %sx |\n", old, new / old, (new / old > most ? " (short)" : ""), most }'
}

static_program
[ "${2-}" != --quick ] || exit 0
if git cat-file -e "$release^{commit}" 2>/dev/null; then make_old_header; fi
printf '\n| bundle | bytes | gcc -O2 | 1.0.0, single header | ratio | limit |\n|---|--:|--:|--:|--:|--:|\n'
for name in stickers tetromino two_puzzles; do bundle_row "$name"; done
