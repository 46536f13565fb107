#!/bin/sh
# The three judge examples, as processes: judge.sh BIN
# A case is PROGRAM/NAME.ANSWER.in beside this script; the answers come from brute force.
set -eu
bin=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "$*" >&2
    exit 1
}

answers() { # PROGRAM ANSWER, with the input on stdin
    got=$("$bin/$1") || fail "$1 failed"
    [ "$got" = "$2" ] || fail "$1 gave $got, not $2"
}

refuses() { # PROGRAM INPUT MESSAGE
    status=0
    printf '%b' "$2" | "$bin/$1" >"$scratch/out" 2>"$scratch/err" || status=$?
    [ "$status" -eq 2 ] || fail "$1 gave status $status for: $2"
    [ ! -s "$scratch/out" ] || fail "$1 printed an answer for: $2"
    [ "$(cat "$scratch/err")" = "$3" ] || fail "$1 said: $(cat "$scratch/err")"
}

for input in "$(dirname "$0")"/*/*.in; do
    name=${input%.in}
    program=$(basename "$(dirname "$input")")
    answers "$program" "${name##*.}" <"$input"
done

# Far beyond the judges' sizes and values.
printf '5000 5000 2\n1 2\n1 1\n2 2\n1 0\n0 1\n' | answers stickers 4
printf '1 5\n-9 2147483647 2147483647 2147483647 2147483647\n' | answers tetromino 8589934588
awk 'BEGIN { for (p = 0; p < 2; p++) { print 300, 1; for (r = 0; r < 300; r++) print 1 } }' |
    answers two_puzzles 600

refuses stickers '' 'stdin:1:1: expected an integer, but the input ends'
refuses stickers '3 3 2\n1 1\n1\n' 'stdin:4:1: expected an integer, but the input ends'
refuses stickers '3 3 1\n1 2\n1 2\n' 'stdin:3:3: expected a cell (0, 1, . or #), found "2"'
refuses tetromino '-4 4\n' 'stdin:1:1: -4 is outside the range 1 to 1048576'
refuses tetromino '1 4\n1 2 x 4\n' 'stdin:2:5: expected an integer, found "x"'
refuses tetromino '1 3\n1 2 3\n' 'tetromino: does not fit'
refuses two_puzzles '1 1\n0\n1 1\n1\n' 'stdin:2:1: the shape has no filled cell'
refuses two_puzzles '1 1\n1\n1 1\n1\n1\n' 'stdin:5:1: expected the end of the input, found "1"'
