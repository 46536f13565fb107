#!/bin/sh
# Reads the cloud example's SVG back into cells: cloud.sh PROGRAM. The first path is the region.
# Every word must lie inside it, 3 cells clear of its edge and of the others, and the first word
# must be centred.
set -eu
svg=$("$1")
printf '%s\n' "$svg" | awk '
  function fail(why) { print "path " paths ": " why; failed = 1; exit 1 }
  function clear_around(x, y, length_,    row, col) {
    for (row = y - 3; row <= y + 3; row++)
      for (col = x - 3; col < x + length_ + 3; col++) {
        if (!((row * 1000 + col) in owner)) fail("too near the edge of the region")
        if (owner[row * 1000 + col] > 1 && owner[row * 1000 + col] != paths) fail("too near a word")
      }
  }
  NR == 1 && !/^<svg .*viewBox="0 0 480 440"/ { fail("no svg element") }
  { last = $0 }
  /^<path / {
    paths++
    runs = split($0, run, "M")
    for (i = 2; i <= runs; i++) {
      split(run[i], number, /[ hv]/)
      x = number[1] + 0; y = number[2] + 0; cells = number[3] + 0
      if (paths > 1) clear_around(x, y, cells)
      for (col = x; col < x + cells; col++) owner[y * 1000 + col] = paths
      if (paths == 1) region += cells; else ink += cells
      if (paths == 2 && i == 2) top = y
    }
    if (paths == 2 && (top + y + 1 - 440) ^ 2 > 1) fail("the first word is not centred")
  }
  END {
    if (failed) exit 1
    if (last != "</svg>") fail("the svg element is not closed")
    if (paths < 200 || ink < region / 4) fail("the region is not filled")
    print paths - 1 " words"
  }'
