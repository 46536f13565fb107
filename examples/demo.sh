#!/bin/sh
# Runs the examples on their samples: demo.sh BIN
set -eu
samples=$(dirname "$0")/samples
printf '\nkernel path: %s\n\n' "$("$1/kernel")"
show() {
    printf '%-12s %3s  %s\n' "$2" "$("$1/$2" <"$samples/$2.in")" "$3"
}
show "$1" stickers 'cells covered (Baekjoon 18808)'
show "$1" tetromino 'largest sum (Baekjoon 14500)'
show "$1" two_puzzles 'smallest area (Baekjoon 21277)'
if [ -x "$1/gridfit" ]; then
    printf '\n$ gridfit fit --board bag-board.txt --order contact bag.txt\n'
    "$1/gridfit" fit --board "$samples/bag-board.txt" --order contact "$samples/bag.txt"
fi
