#!/bin/sh
# Reads the cloud example's SVG back into cells: cloud.sh PROGRAM. The first path is what lies
# outside the heart. Every word must be 3 cells clear of that and of the other words, the words must
# fill the heart, and the largest must be centred.
set -eu
svg=$("$1")
printf '%s\n' "$svg" | tr -d '\r' | awk '
  function fail(why) { print "path " paths ": " why; failed = 1; exit 1 }

  # Marks the upright edges of an outline, and finds its box.
  function trace(outline,    step, steps, i, kind, value, x, y, row) {
    gsub(/[Mhvz]/, ",&", outline)
    steps = split(outline, step, ",")
    top = left = 1000; bottom = right = 0
    for (i = 2; i <= steps; i++) {
      kind = substr(step[i], 1, 1); split(substr(step[i], 2), value, " ")
      if (kind == "M") { x = value[1] + 0; y = value[2] + 0 }
      if (kind == "h") x += value[1]
      if (kind == "v") {
        for (row = y + (value[1] < 0 ? value[1] : 0); row < y + (value[1] > 0 ? value[1] : 0); row++)
          edge[paths, row, x]++
        y += value[1]
      }
      if (x < left) left = x; if (x > right) right = x
      if (y < top) top = y; if (y > bottom) bottom = y
    }
  }

  function take(row, col,    r, c) {
    for (r = row - 3; paths > 1 && r <= row + 3; r++)
      for (c = col - 3; c <= col + 3; c++)
        if ((r * 1000 + c) in owner && owner[r * 1000 + c] != paths) fail("the gap is not kept")
    owner[row * 1000 + col] = paths
    if (paths == 1) outside++; else ink++
  }

  NR == 1 && !/^<svg / { fail("no svg element") }
  { last = $0 }
  /^<path / && match($0, / d="[^"]*"/) {
    paths++
    trace(substr($0, RSTART + 4, RLENGTH - 5))
    for (row = top; row < bottom; row++) {
      crossed = 0
      for (col = left; col < right; col++) {
        if ((paths, row, col) in edge) crossed += edge[paths, row, col]
        if (crossed % 2) take(row, col)
      }
    }
    if (paths > 1 && right - left > widest) {
      widest = right - left
      off_centre = (top + bottom - 440) ^ 2 + (left + right - 480) ^ 2
    }
  }
  END {
    if (failed) exit 1
    if (last != "</svg>") fail("the svg element is not closed")
    if (paths < 200 || !outside || ink < (440 * 480 - outside) / 4) fail("the heart is not filled")
    if (off_centre > 2) fail("the largest word is not centred")
    print paths - 1 " words"
  }'
