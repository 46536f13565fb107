#!/bin/sh
# Compares what the inventory example prints with inventory.txt: inventory.sh PROGRAM
set -eu
story=$("$1")
printf '%s\n' "$story" | tr -d '\r' | diff "$(dirname "$0")/inventory.txt" -
