"""OR-Tools CP-SAT on one worker: cp_sat.py SECONDS < PROBLEM

Prints the proven optimum, or "none", and the seconds of the search without building the model.
A problem is JSON, with either
  "rectangles": [[rows, cols], ...] and "turn", for the smallest box; or
  "pieces": [[least, most, [[gain, cell, ...], ...]], ...] and "exact", the cells to be covered,
  for the largest gain.
"""

import collections
import json
import sys
from typing import Any

from ortools.sat.python import cp_model


def state_tiling(model: Any, problem: dict[str, Any]) -> None:
    covering = collections.defaultdict(list)
    gains = []
    areas = []
    for least, most, placements in problem["pieces"]:
        taken = [model.NewBoolVar("") for _ in placements]
        model.AddLinearConstraint(cp_model.LinearExpr.Sum(taken), least, most)
        copies = model.NewIntVar(0, len(taken), "")
        model.Add(copies == cp_model.LinearExpr.Sum(taken))
        areas.append(copies * (len(placements[0]) - 1 if placements else 0))
        for variable, (gain, *cells) in zip(taken, placements, strict=True):
            gains.append(gain * variable)
            for cell in cells:
                covering[cell].append(variable)
    model.Add(sum(areas) <= len(covering))  # implied, but it shortens proofs
    for variables in covering.values():
        model.AddAtMostOne(variables)
    for cell in problem["exact"]:
        model.AddExactlyOne(covering[cell])
    model.Maximize(sum(gains))


def state_box(model: Any, problem: dict[str, Any]) -> None:
    sizes = sorted(problem["rectangles"], key=lambda size: (-size[0] * size[1], size))
    line = sum(max(size) for size in sizes)
    sides = [model.NewIntVar(1, line, "") for _ in range(2)]
    spans: list[list[Any]] = [[], []]
    lengths: list[list[int]] = [[], []]
    corners = [[model.NewIntVar(0, line, "") for _ in range(2)] for _ in sizes]
    for index, (size, corner) in enumerate(zip(sizes, corners, strict=True)):
        ways = {tuple(size), tuple(size[::-1])} if problem["turn"] else {tuple(size)}
        chosen = [model.NewBoolVar("") for _ in ways]
        model.AddExactlyOne(chosen)
        if index > 0 and size == sizes[index - 1]:
            model.Add(corners[index - 1][0] <= corner[0])
        for way, present in zip(sorted(ways), chosen, strict=True):
            for axis in range(2):
                halves = 2 if index == 0 else 1  # mirror images are left out
                model.Add(halves * corner[axis] + way[axis] <= sides[axis]).OnlyEnforceIf(present)
                spans[axis].append(
                    model.NewOptionalFixedSizeIntervalVar(corner[axis], way[axis], present, "")
                )
                lengths[axis].append(way[axis])
    model.AddNoOverlap2D(*spans)
    for axis in range(2):
        model.AddCumulative(spans[axis], lengths[1 - axis], sides[1 - axis])
    if problem["turn"] or all(rows == cols for rows, cols in sizes):
        model.Add(sides[0] <= sides[1])
    area = model.NewIntVar(sum(rows * cols for rows, cols in sizes), line * line, "")
    model.AddMultiplicationEquality(area, sides)
    model.Minimize(area)


def main() -> None:
    problem = json.load(sys.stdin)
    model = cp_model.CpModel()
    (state_box if "rectangles" in problem else state_tiling)(model, problem)
    solver = cp_model.CpSolver()
    solver.parameters.num_search_workers = 1
    solver.parameters.linearization_level = 1 if "rectangles" in problem else 2
    solver.parameters.max_time_in_seconds = float(sys.argv[1])
    proven = solver.Solve(model) == cp_model.OPTIMAL
    print(round(solver.ObjectiveValue()) if proven else "none", solver.WallTime())


main()
