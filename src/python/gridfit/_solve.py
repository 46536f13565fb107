"""Problems with many pieces: the smallest box, packing and tiling."""

from collections.abc import Callable, Generator, Iterable
from typing import Any, Literal, TypeAlias, Unpack

from numpy.typing import ArrayLike

from . import _native
from ._arrays import as_weights, whole
from ._board import Board, BoardLike
from ._handover import solutions_of
from ._options import Budget, Orient, Progress, Rng, allow_of, callback, keywords
from ._pieces import Piece, Pieces, as_pieces, native_pieces
from ._placement import Placement
from ._result import Count, Outcome, Result, result_of
from ._shape import Mask, Shape, as_shape

Objective: TypeAlias = Literal["pieces", "cells", "value", "weight"]


class PackOptions(Budget, total=False):
    rows: int | None
    cols: int | None
    max_rows: int | None
    max_cols: int | None
    max_aspect: float | None
    power_of_two: bool
    pages: bool
    gap: int
    margin: int
    align: int
    fill_holes: bool
    boxes: bool
    rng: Rng


class TileOptions(Budget, total=False):
    loose: bool
    gap: int
    margin: int
    given: Result | Iterable[Placement] | None


class CountOptions(TileOptions, total=False):
    distinct: bool
    limit: int | None
    part: int | None
    parts: int | None


def smallest_box(
    first: Mask, second: Mask, *, orient: Orient = "fixed", **budget: Unpack[Budget]
) -> Result:
    """The smallest box that holds both, exactly. The first stays as given, and the second turns."""
    one, other = as_shape(first), as_shape(second)
    size, here, there = _native.smallest_box(
        one._handle, other._handle, allow_of(orient), keywords(budget)
    )
    placements = Placement(one, *here), Placement(other, *there, piece=1)
    return Result(True, size, 1, placements, proven=True, bound=size[0] * size[1])


def pack(masks: Pieces, *, orient: Orient | None = None, **options: Unpack[PackOptions]) -> Result:
    """Interlocks every copy of every piece in as small a box as it can find.

    Without `seconds` or `work` the answer is a fast one; with either, the search goes on until it
    is spent or the box is proven smallest. The result is false if any copy is left unplaced.

    rows, cols: the box has exactly this many; with `pages`, there are as many boxes as it takes.
    max_rows, max_cols, max_aspect, power_of_two: other rules for its sides.
    gap, margin, align: as in Board.find.
    fill_holes, boxes: nothing is put in a piece's holes, or in its bounding box.
    rng: a seed or a generator. Without one, a run repeats.
    """
    pieces = as_pieces(masks)
    for index, piece in enumerate(pieces):
        if isinstance(piece.copies, tuple):
            raise ValueError(
                f"piece {index} has a range of copies, which only `tile` can choose in"
            )
    if options.get("pages") and None in (options.get("rows"), options.get("cols")):
        raise ValueError("pages needs the rows and the cols of a page")
    if 0 < (options.get("max_aspect") or 0) < 1:
        raise ValueError("max_aspect is the longer side over the shorter, so it is at least 1")
    outcome = _native.pack(native_pieces(pieces, orient), keywords(options))
    return result_of(Outcome(*outcome), pieces)


def _placements_of(given: Result | Iterable[Placement] | None) -> tuple[Placement, ...]:
    if isinstance(given, Result):
        return given.placements
    if given is not None and not isinstance(given, Iterable):
        raise TypeError(f"given must be a Result or a list of placements, not {given!r}")
    return () if given is None else tuple(given)


def _first_pieces(pieces: list[Piece]) -> dict[tuple[Shape, str], int]:
    """The first piece with each shape and name. The name "" stands for any."""
    first: dict[tuple[Shape, str], int] = {}
    for index, piece in enumerate(pieces):
        first.setdefault((piece.source, piece.name), index)
        first.setdefault((piece.source, ""), index)
    return first


def _native_given(
    index: int, at: Placement, pieces: list[Piece], first: dict[tuple[Shape, str], int]
) -> tuple[Any, ...]:
    """A placement that was made by hand, or by `find`, has no index of a piece. So its piece is the
    one with its shape, of which its `name` and then its `piece` choose among several."""
    place = f"given[{index}]"
    if not isinstance(at, Placement):
        raise TypeError(f"{place} must be a Placement, not {at!r}")
    shape = as_shape(at.source)
    own = pieces[at.piece] if at.piece in range(len(pieces)) else None
    matches = own is not None and own.source == shape and at.name in ("", own.name)
    piece = at.piece if matches else first.get((shape, at.name))
    if piece is None:
        named = f" and the name {at.name!r}" if at.name else ""
        raise ValueError(f"{place}: no piece has its shape, as it was drawn{named}")
    side = _native.MAX_SIDE
    pose = (
        whole(f"the row of {place}", at.row, -side, side),
        whole(f"the col of {place}", at.col, -side, side),
        whole(f"the orientation of {place}", at.orientation, 0, 7),
    )
    return piece, whole(f"the page of {place}", at.page, 0, 0), pose


def _search(
    board: Board,
    pieces: list[Piece],
    orient: Orient | None,
    optional: bool,
    asked: dict[str, Any],
    count: bool,
) -> Outcome:
    if (asked.get("gap") or asked.get("margin")) and not asked.get("loose"):
        raise ValueError("a gap or a margin leaves cells empty, so it needs loose=True")
    listed = native_pieces(pieces, orient, optional=optional)
    given = _placements_of(asked.get("given"))
    first = _first_pieces(pieces) if given else {}
    asked["given"] = tuple(_native_given(i, at, pieces, first) for i, at in enumerate(given))
    return Outcome(*_native.tile(board._handle, listed, asked, count))


def tile(
    board: BoardLike,
    masks: Pieces,
    *,
    orient: Orient | None = None,
    optional: bool = False,
    maximize: Objective | None = None,
    minimize: Objective | None = None,
    weights: ArrayLike | None = None,
    rng: Rng = None,
    **options: Unpack[TileOptions],
) -> Result:
    """Covers every free cell with the pieces, or proves that they cannot. The search is exact.

    loose: cells may stay empty; then a `gap` and a `margin` can be kept.
    optional: each piece is used from no times up to its copies.
    given: copies that are placed already, and are part of the solution: a Result, or placements.
    maximize, minimize: the number of "pieces", their "cells", the "value" of each Piece, or the
        "weight" under them. `weights` may have fractions, and NaN where no piece may lie. If the
        budget ends first, the result is the best so far, and is not proven. Nor is one that ties
        with another on fractions that are not short decimals, but its bound is then very close.
    rng: a seed or a generator. Without one, a run repeats.
    """
    own, pieces, objective = Board(board), as_pieces(masks), maximize or minimize
    if maximize and minimize:
        raise ValueError("give maximize or minimize, not both")
    if (objective == "weight") != (weights is not None):
        raise ValueError(
            'weights go with maximize="weight" or minimize="weight", and both are needed'
        )
    if objective == "value" and pieces and not any(piece.value for piece in pieces):
        raise ValueError("no piece has a value: give each as Piece(mask, value=...)")
    table = None if weights is None else as_weights(weights, own.shape)
    asked = keywords(options, maximize=maximize, minimize=minimize, weights=table, rng=rng)
    outcome = _search(own, pieces, orient, optional, asked, count=False)
    return result_of(outcome, pieces, own, scored=objective is not None)


def count_tilings(
    board: BoardLike,
    masks: Pieces,
    *,
    orient: Orient | None = None,
    optional: bool = False,
    visit: Callable[[Result], object] | None = None,
    **options: Unpack[CountOptions],
) -> Count:
    """How many solutions `tile` has to choose from. Copies of one piece are not told apart.

    distinct: solutions that are turns or mirror images of each other count once.
    limit: the count ends there, and is then not `.complete`. With 2, it is 1 for a unique solution.
    part, parts: counts only one part of the search, from 0 up to `parts`. The counts of all parts
        add up to the whole, so they can run on many machines.
    visit: gets each solution. If it returns False, or the budget ends, Stopped is raised, which has
        the `.count` so far.
    """
    own, pieces = Board(board), as_pieces(masks)
    if (options.get("part") is None) != (options.get("parts") is None):
        raise ValueError("part and parts go together: the count is of part `part` of `parts`")
    asked = keywords(options)
    if visit is not None:
        asked["visit"] = callback(
            "visit", visit, lambda *found: result_of(Outcome(*found), pieces, own)
        )
    outcome = _search(own, pieces, orient, optional, asked, count=True)
    if outcome.stopped:
        stopped = _native.Stopped(f"the count was stopped after {outcome.solutions} solutions")
        stopped.count = outcome.solutions
        raise stopped
    return Count(outcome.solutions, outcome.proven)


def tilings(
    board: BoardLike,
    masks: Pieces,
    *,
    orient: Orient | None = None,
    optional: bool = False,
    **options: Unpack[CountOptions],
) -> Generator[Result, None, None]:
    """The solutions that `count_tilings` counts, each searched for when it is asked for.

    Closing or dropping the iterator ends the search. If the budget ends first, Stopped is raised.
    `seconds` count from the first request, and include the time between requests. The search has a
    thread of its own, on which `progress` is called.
    """
    own, pieces = Board(board), as_pieces(masks)
    options["given"] = _placements_of(options.get("given"))
    told = keywords(options).get("progress")

    def search(visit: Callable[[Result], bool], is_open: Callable[[], bool]) -> None:
        def progress(report: Progress) -> bool:
            return is_open() and (told is None or told(*report))

        options["progress"] = progress
        count_tilings(own, pieces, orient=orient, optional=optional, visit=visit, **options)

    return solutions_of(search)
