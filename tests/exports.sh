#!/bin/sh
# Fails unless support/calls.inc lists exactly the functions that the public headers declare.
set -eu
cd "$(dirname "$0")"
declared=$(cat ../include/gridfit/*.h | tr '\n' ' ' | grep -oE 'GRIDFIT_API [a-z_0-9 *]+\(' |
    sed -n 's/.*gridfit_\(.*\)(/\1/p')
listed=$(sed -n 's/^[A-Z]*(\([a-z_0-9]*\).*/\1/p' support/calls.inc)
odd=$(printf '%s\n' "$declared" "$listed" | sort | uniq -c | awk '$1 != 2 { print "gridfit_" $2 }')
if [ -n "$odd" ]; then
    printf 'Not once in the headers and once in tests/support/calls.inc:\n%s\n' "$odd" >&2
    exit 1
fi
