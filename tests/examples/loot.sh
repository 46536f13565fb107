#!/bin/sh
# The loot example on its sample, whose optimum CP-SAT confirms, and on bad input: loot.sh PROGRAM
set -eu
sample=$(dirname "$0")/../../examples/samples/loot.txt
"$1" 5 6 <"$sample" | grep -q 'worth 385, and no bag is worth more than 385'
"$1" 1 1 <"$sample" | grep -q '^gem'
if "$1" 5 <"$sample" 2>/dev/null || "$1" 5 6 </dev/null 2>/dev/null; then
    echo 'loot took bad input' >&2
    exit 1
fi
