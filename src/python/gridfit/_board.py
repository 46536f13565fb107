"""Boards."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias, TypeVar, Union, Unpack, cast

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arrays import Cells, Size, as_cells, as_weights, new_array, size_of, whole
from ._options import Orient, Preference, Rules, allow_of, only
from ._picture import Picture, heat_of, render
from ._placement import Placement, render_placed
from ._query import fit_map_of, poses_of, preference
from ._shape import MOST_SPELLED, At, Mask, Shape, as_correlated, as_shape, pose_for, pose_of
from ._stored import StoredCells, packed, unpacked
from ._text import parse

if TYPE_CHECKING:
    from ._native import _Board, _Item, _Pose, _Shape

BoardLike: TypeAlias = Union["Board", tuple[int, int], str, ArrayLike]
"""A Board, the (rows, cols) of an empty one, or a mask of the cells that are taken, as NaN is."""


def snapshot(board: BoardLike) -> _Board:
    """A board that nothing else refers to, so that a search of it needs no lock."""
    if isinstance(board, Board):
        return _native.board_copy(board._handle)
    if isinstance(board, str):
        return parse(_native.parse_board, board.encode(), "<string>", {})
    if isinstance(board, tuple) and len(board) == 2 and np.isscalar(board[0]):
        size: tuple[Any, ...] = board
        return _native.board_create(*size_of(size[0], size[1], "a board"))
    return _native.board_from_array(as_cells(board, "a board"))


_Rules = TypeVar("_Rules", bound=Rules)


def with_cover(rules: _Rules, size: Size) -> _Rules:
    """The rules for the extension: their cover is a board that nothing changes during a search."""
    cover: Any = rules.get("cover")
    if cover is None:
        return rules
    if isinstance(cover, tuple) and cover and np.isscalar(cover[0]):
        raise TypeError(f"cover must be a board or a mask of the cells to cover, not {cover!r}")
    handle = cover._frozen() if isinstance(cover, Board) else snapshot(cover)
    if (own := _native.board_size(handle)) != size:
        raise ValueError(f"the board is {size[0]}x{size[1]}, but cover is {own[0]}x{own[1]}")
    return cast("_Rules", {**rules, "cover": handle})


def _item(shape: Shape, allow: int, orientation: int = 0) -> _Item:
    return 0, shape._handle, allow, 0, False, (0, 0, orientation)


def _posed(mask: Mask | Placement, at: At | None) -> tuple[_Shape, _Pose]:
    if isinstance(mask, Placement):
        return mask.source._handle, mask.pose if at is None else pose_of(at, mask.orientation)
    if at is None:
        raise TypeError("a mask needs `at`, its (row, col); only a Placement knows where it lies")
    if isinstance(mask, Shape):
        return mask._handle, pose_of(at)
    shape = Shape(mask)
    return shape._handle, pose_for(mask, shape, at)


class Regions(NamedTuple):
    """The free regions of a board, numbered from 1 in row order as scipy.ndimage.label does.

    `labels` has each cell's number, or 0 where it is taken. Region n has `areas[n - 1]` cells.
    """

    labels: NDArray[np.int32]
    areas: NDArray[np.int64]


class Board(StoredCells):
    """A mutable rectangle of cells, each free or taken. It has its own copy of them.

    The calls that take a mask and `at` also take a Placement alone.

    Boards of one size are sets of their taken cells, with |, &, ^, - and ~. Like a set, a board
    compares by its cells and is no dict key. Unlike one, it is true even if `taken` is 0.
    """

    __slots__ = ("__weakref__", "_copy", "_handle", "_lock", "_size")

    def __init__(self, occupied: BoardLike) -> None:
        self._hold(snapshot(occupied))

    def _hold(self, handle: _Board) -> None:
        self._handle = handle
        self._size = _native.board_size(handle)
        self._lock = threading.RLock()  # for changes, which must wait for a search to end
        self._copy: _Board | None = None

    def _frozen(self) -> _Board:
        """A snapshot that is kept until the cells differ, as comparing is quicker than copying."""
        kept = self._copy
        if kept is None or not _native.board_equal(kept, self._handle):
            kept = self._copy = snapshot(self)
        return kept

    @classmethod
    def _of(cls, handle: _Board) -> Self:
        board = cls.__new__(cls)
        board._hold(handle)
        return board

    @classmethod
    def empty(cls, rows: int, cols: int) -> Self:
        """A board with every cell free."""
        return cls._of(_native.board_create(*size_of(rows, cols, "a board")))

    @classmethod
    def inside(cls, region: Mask) -> Self:
        """A board of the region's size, on which only its filled cells are free."""
        if isinstance(region, str):
            return cls._of(parse(_native.parse_board, region.encode(), "<string>", {"region": 1}))
        return cls._of(_native.board_from_array(as_cells(region, "a region"), True))

    @property
    def shape(self) -> Size:
        """The rows and cols."""
        return self._size

    @property
    def taken(self) -> int:
        """How many cells are taken."""
        return _native.board_taken(self._handle)

    @property
    def mask(self) -> Cells:
        """True where a cell is taken now. It is read-only, as writing would not reach the board."""
        cells = self._export()
        cells.flags.writeable = False
        return cells

    def _export(self) -> Cells:
        cells = np.empty(self._size, bool)
        _native.board_export(self._handle, cells)
        return cells

    def _cell(self, cell: tuple[int, int]) -> tuple[int, int]:
        if not isinstance(cell, tuple) or len(cell) != 2 or slice in map(type, cell):
            raise TypeError(f"index a board by [row, col], or its .mask as an array; not {cell!r}")
        (row, col), (rows, cols) = cell, self._size
        if not (-rows <= row < rows and -cols <= col < cols):
            raise IndexError(f"({row}, {col}) is outside a board of {rows}x{cols}")
        return row + rows if row < 0 else row, col + cols if col < 0 else col

    def __getitem__(self, cell: tuple[int, int]) -> bool:
        return _native.board_get(self._handle, self._cell(cell))

    def __setitem__(self, cell: tuple[int, int], taken: bool) -> None:
        with self._lock:
            _native.board_set(self._handle, self._cell(cell), taken)

    def clear(self) -> None:
        """Frees every cell."""
        with self._lock:
            _native.board_clear(self._handle)

    def invert(self) -> None:
        """Frees the taken cells and takes the free ones."""
        with self._lock:
            _native.board_invert(self._handle)

    def remove_row(self, row: int) -> None:
        """As in a falling-block game: the rows above move down one, and the top one is free."""
        with self._lock:
            _native.board_remove_row(self._handle, self._cell((row, 0))[0])

    def assign(self, source: Board) -> None:
        """Takes on the cells of a board of the same size."""
        if not isinstance(source, Board):
            raise TypeError(f"source must be a Board, not {type(source).__name__}")
        with self._lock:
            _native.board_assign(self._handle, source._handle)

    def _combine(self, other: object, operation: int, in_place: bool) -> Self:
        if not isinstance(other, Board):  # an array then combines with this board's mask
            return NotImplemented  # type: ignore[no-any-return]
        board = self if in_place else self.copy()
        with board._lock:
            _native.board_combine(board._handle, other._handle, operation)
        return board

    def __or__(self, other: Board) -> Self:
        return self._combine(other, _native.COMBINE_OR, in_place=False)

    def __ior__(self, other: Board) -> Self:
        return self._combine(other, _native.COMBINE_OR, in_place=True)

    def __and__(self, other: Board) -> Self:
        return self._combine(other, _native.COMBINE_AND, in_place=False)

    def __iand__(self, other: Board) -> Self:
        return self._combine(other, _native.COMBINE_AND, in_place=True)

    def __xor__(self, other: Board) -> Self:
        return self._combine(other, _native.COMBINE_XOR, in_place=False)

    def __ixor__(self, other: Board) -> Self:
        return self._combine(other, _native.COMBINE_XOR, in_place=True)

    def __sub__(self, other: Board) -> Self:
        return self._combine(other, _native.COMBINE_MINUS, in_place=False)

    def __isub__(self, other: Board) -> Self:
        return self._combine(other, _native.COMBINE_MINUS, in_place=True)

    def __invert__(self) -> Self:
        board = self.copy()
        board.invert()
        return board

    def grow(self, cells: int = 1, *, corners: bool = False) -> Self:
        """A new board, with every cell taken that is within so many steps of a taken one.

        A step crosses a side, or with `corners` a side or a corner, as it always does in
        Shape.grow.
        """
        cells, board = whole("cells", cells, 0, _native.MAX_SPACING), self.copy()
        _native.board_grow(board._handle, cells, corners)
        return board

    def regions(self, *, corners: bool = False) -> Regions:
        """The regions of free cells that are connected by sides, or with `corners` by either."""
        labels = np.empty(self._size, np.int32)
        areas = np.empty((labels.size + 1) // 2, np.int64)  # as many as on a chessboard
        count = _native.board_regions(self._handle, corners, labels, areas)
        return Regions(labels, areas[:count].copy())

    def hash(self) -> int:
        """64 bits that equal boards share, on every platform. A later release may give others."""
        return _native.board_hash(self._handle)

    def fits(self, mask: Mask | Placement, at: At | None = None) -> bool:
        """Whether every cell of the shape is on the board, and free."""
        return _native.board_test(self._handle, *_posed(mask, at))

    def overlap(self, mask: Mask | Placement, at: At | None = None) -> int:
        """How many taken cells the shape covers."""
        return _native.board_overlap(self._handle, *_posed(mask, at))

    def place(self, mask: Mask | Placement, at: At | None = None) -> bool:
        """Takes the shape's cells if it fits there, and says whether it did."""
        with self._lock:
            return _native.board_place(self._handle, *_posed(mask, at))

    def paint(self, mask: Mask | Placement, at: At | None = None) -> None:
        """Takes those of the shape's cells that are on the board, with no test."""
        with self._lock:
            _native.board_paint(self._handle, *_posed(mask, at), True)

    def erase(self, mask: Mask | Placement, at: At | None = None) -> None:
        """Frees those of the shape's cells that are on the board, whatever took them."""
        with self._lock:
            _native.board_paint(self._handle, *_posed(mask, at), False)

    def _find(
        self, mask: Mask, orient: Orient, options: Preference, insert: bool
    ) -> Placement | None:
        shape = as_shape(mask)
        item = _item(shape, allow_of(orient))
        given = preference(with_cover(options, self._size), self._size)
        with self._lock:
            pose = _native.find(self._handle, item, given, insert)
        return None if pose is None else Placement(shape, *pose)

    def find(
        self, mask: Mask, *, orient: Orient = "fixed", **options: Unpack[Preference]
    ) -> Placement | None:
        """The best legal placement, or None if there is none. Nothing changes.

        By default that is the lowest orientation that fits anywhere, topmost and then leftmost.

        orient: "fixed", "half", "rotate", "all", or a list of orientations.
        gap, margin: free cells to keep from any taken cell, and from the edge.
        align: the row and col are multiples of this.
        within: the shape lies inside this (row, col, rows, cols).
        cover: the shape covers at least one taken cell of this board, or mask, of the same size.
        order: "first"; "rows" or "cols", the closest to `corner` in any orientation; "nearest" to
            the cell `near`, or to the centre, with a `row_weight` and a `col_weight`; the most
            "contact"; the "largest" or "smallest" sum of `weights`; or "random", from `rng`.
            `near`, `weights` or `rng` alone chooses its order.
        seconds, work, memory, threads, progress: the budget. If it ends first, Stopped is raised.
        """
        return self._find(mask, orient, options, insert=False)

    def insert(
        self, mask: Mask, *, orient: Orient = "fixed", **options: Unpack[Preference]
    ) -> Placement | None:
        """Takes the cells of the placement that `find` gives, and returns it."""
        return self._find(mask, orient, options, insert=True)

    def poses(
        self, mask: Mask, *, orient: Orient = "fixed", **rules: Unpack[Rules]
    ) -> NDArray[np.int32]:
        """Every legal (row, col, orientation). Orientations with the same cells count once.

        As in a Placement, the row and col are those of the trimmed box.
        """
        rules = with_cover(rules, self._size)
        return poses_of(snapshot(self), _item(as_shape(mask), allow_of(orient)), rules)

    def draw(self, *, scale: int | None = None) -> Picture:
        """The taken cells. gridfit.draw also draws placements."""
        return draw(self, scale=scale)

    def copy(self) -> Self:
        """A board with the same cells, of its own."""
        return self._of(snapshot(self))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return new_array(self._export(), dtype, copy)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return _native.board_equal(self._handle, other._handle)

    def __str__(self) -> str:
        return render(snapshot(self), ())

    def __repr__(self) -> str:
        rows, cols = self._size
        if rows * cols > MOST_SPELLED:
            return f"<gridfit.Board: {self.taken} cells of {rows}x{cols} taken>"
        return "Board({!r})".format(str(self).replace("\n", "/"))

    def _repr_svg_(self) -> str | None:
        return draw(self)._repr_svg_()

    def _assign(self, source: Board) -> None:
        self._hold(snapshot(source))

    def _state(self) -> tuple[Any, ...]:
        return packed(self.mask)

    def _restore(self, state: tuple[Any, ...]) -> None:
        self._hold(snapshot(unpacked(*state)))


def fit_map(
    occupied: BoardLike, mask: Mask, *, orientation: int = 0, **rules: Unpack[Rules]
) -> Cells:
    """True at each (row, col) where the top-left corner of the oriented mask can lie.

    It is shaped like correlate(occupied, mask, mode="valid"), and is empty if the mask is the
    larger. An array counts whole, with any empty border; a Shape or a string is trimmed. `gap`,
    `margin`, `align`, `within`, `cover` and the budget are as in Board.find, so they apply to the
    filled cells and their box.
    """
    shape, board = as_shape(mask), snapshot(occupied)
    item = _item(shape, only(orientation), orientation)
    size = _native.board_size(board)
    legal = fit_map_of(board, size, item, shape._box(orientation), with_cover(rules, size))
    return as_correlated(legal, mask, shape, orientation)


def draw(
    board: BoardLike,
    placements: Iterable[Placement] = (),
    *,
    weights: ArrayLike | None = None,
    scale: int | None = None,
) -> Picture:
    """The placements on a board, or as outlines on a heat map. `scale` is in pixels a cell."""
    handle = snapshot(board)
    heat = {} if weights is None else heat_of(as_weights(weights, _native.board_size(handle)))
    return Picture(render_placed(handle, placements, svg=True, scale=scale, **heat))
