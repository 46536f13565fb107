"""Shapes, and the masks that they are made from."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any, Self, TypeAlias, Union

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arrays import Cells, Size, as_cells, new_array, size_of, whole
from ._options import Orient, allow_of, orientation_of, orientations_in
from ._picture import Picture, render
from ._stored import StoredCells, packed, unpacked
from ._text import parse_shape

if TYPE_CHECKING:
    from ._native import _Pose, _Shape

Mask: TypeAlias = Union["Shape", str, ArrayLike]
"""A Shape, rows such as "##./.##", or a 2-D array that is empty where it is zero or NaN."""

At: TypeAlias = tuple[int, int] | tuple[int, int, int] | NDArray[np.integer[Any]]
"""(row, col) of the top-left corner of a shape's trimmed box, and perhaps its orientation.

With an array that has empty rows above its cells or empty columns to their left, a bare (row, col)
could as well mean the array's corner, so it is refused.
"""

# The most cells of a box that repr spells out.
MOST_SPELLED = 100


def pose_of(at: At, orientation: int = 0) -> _Pose:
    match tuple(at) if hasattr(at, "__iter__") else at:
        case (row, col):
            return row, col, orientation
        case (row, col, own):
            return row, col, own
    raise TypeError(f"at must be (row, col) or (row, col, orientation) as a .pose is, not {at!r}")


def as_shape(mask: Mask) -> Shape:
    return mask if isinstance(mask, Shape) else Shape(mask)


def _border(mask: Mask, shape: Shape, orientation: int) -> tuple[int, int, int, int] | None:
    """The empty rows and cols at the top, right, bottom and left of the oriented array that the
    shape was made from. None if there are none, or if the mask is no array."""
    if shape._frame == shape._size or shape._frame is None or isinstance(mask, Shape):
        return None
    (top, left), (rows, cols) = shape._trim, shape._size
    bottom, right = shape._frame[0] - top - rows, shape._frame[1] - left - cols
    mirrored, turns = divmod(orientation, 4)
    if mirrored:
        left, right = right, left
    for _ in range(turns):
        top, right, bottom, left = left, top, right, bottom
    return top, right, bottom, left


def pose_for(mask: Mask, shape: Shape, at: At, orientation: int = 0) -> _Pose:
    """As pose_of, for the shape that was made from this mask."""
    pose = pose_of(at, orientation)
    border = _border(mask, shape, orientation)
    if border and any(corner := (border[0], border[3])) and len(at) == 2:
        raise ValueError(
            f"at={at!r} is ambiguous, as the mask has an empty border: it could be the corner of "
            f"the array or that of its filled cells, which start at {corner}. Pass Shape(mask) and "
            f"the corner of the filled cells, which is that of the array plus {corner}"
        )
    return pose


def as_correlated(found: NDArray[Any], mask: Mask, shape: Shape, orientation: int) -> NDArray[Any]:
    """Of an element for each position of a shape's box, those at which the mask that it was made
    from lies inside the grid, border and all."""
    border = _border(mask, shape, orientation)
    if border is None:
        return found
    top, right, bottom, left = border
    return found[top : -bottom or None, left : -right or None]


@functools.total_ordering
class Shape(StoredCells):
    """An immutable, non-empty set of cells, trimmed to its bounding box.

    Every call takes any mask; making a Shape first saves preparing it each time. Shapes compare and
    hash by their cells as given, whatever their trims.
    """

    __slots__ = ("__weakref__", "_area", "_frame", "_handle", "_shift", "_size", "_trim")

    def __init__(self, mask: Mask) -> None:
        if isinstance(mask, Shape):
            self._assign(mask)
        elif isinstance(mask, str):
            self._hold(parse_shape(mask.encode(), "<string>", {}))
        else:
            cells = as_cells(mask, "a mask")
            self._hold(_native.shape_from_array(cells), cells.shape)

    def _hold(
        self, handle: _Shape, frame: tuple[int, ...] | None = None, shift: Size = (0, 0)
    ) -> None:
        self._handle = handle
        self._frame = frame  # the size of the array that it came from, to check pictures against
        self._shift = shift  # from the library's trim to ours, as the library cannot be given one
        self._size, self._area, (row, col) = _native.shape_facts(handle)
        self._trim = row + shift[0], col + shift[1]

    def _assign(self, source: Shape) -> None:
        self._hold(source._handle, source._frame, source._shift)

    @classmethod
    def _of(
        cls, handle: _Shape, frame: tuple[int, ...] | None = None, shift: Size = (0, 0)
    ) -> Self:
        shape = cls.__new__(cls)
        shape._hold(handle, frame, shift)
        return shape

    @classmethod
    def rect(cls, rows: int, cols: int) -> Self:
        """A solid rectangle."""
        return cls._of(_native.shape_rect(*size_of(rows, cols, "a rectangle")))

    @classmethod
    def from_cells(cls, cells: ArrayLike) -> Self:
        """From pairs of (row, col), as numpy.argwhere gives. They may repeat, or be negative."""
        pairs = np.asarray(list(cells) if isinstance(cells, set | frozenset) else cells)
        if pairs.size and (pairs.shape[1:] != (2,) or pairs.dtype.kind not in "iu"):
            raise ValueError(f"cells must be pairs of integers, not {pairs.dtype} {pairs.shape}")
        narrow = np.array(pairs, np.int32, order="C")
        if not np.array_equal(narrow, pairs):
            raise OverflowError("a coordinate is past the 32 bits of an int32")
        return cls._of(_native.shape_from_cells(narrow))

    @property
    def shape(self) -> Size:
        """The rows and cols of the box."""
        return self._size

    @property
    def area(self) -> int:
        """How many cells are filled."""
        return self._area

    @property
    def trim(self) -> tuple[int, int]:
        """Where the top-left corner of the box lay in the mask that the shape came from."""
        return self._trim

    @property
    def mask(self) -> Cells:
        """A new array of the box's cells."""
        return self._export(0)

    def _box(self, orientation: int) -> Size:
        rows, cols = self._size
        return (cols, rows) if orientation % 2 else (rows, cols)

    def _export(self, orientation: int) -> Cells:
        cells = np.empty(self._box(orientation), bool)
        _native.shape_export(self._handle, orientation, cells)
        return cells

    def oriented(self, orientation: int) -> Shape:
        """Turned clockwise 0 to 3 times, or from 4 to 7 mirrored left to right first. No trim."""
        return Shape(self._export(orientation_of(orientation)))

    def orientations(self, orient: Orient = "all") -> tuple[int, ...]:
        """The orientations that give different cells; of those that give the same, the lowest."""
        return orientations_in(_native.shape_distinct(self._handle, allow_of(orient)))

    def canonical(self, orient: Orient = "all") -> Shape:
        """One form for all shapes that "rotate" or "all" can turn into this one. No trim."""
        handle = _native.shape_canonical(self._handle, allow_of(orient))
        size, _, (row, col) = _native.shape_facts(handle)
        return Shape._of(handle, size, (-row, -col))

    def grow(self, cells: int) -> Shape:
        """The shape and every cell within `cells` of it, diagonals included."""
        cells = whole("cells", cells, 0, _native.MAX_SPACING)
        return Shape._of(_native.shape_grow(self._handle, cells), self._frame, self._shift)

    def fill_holes(self) -> Shape:
        """The shape and its holes."""
        return Shape._of(_native.shape_fill_holes(self._handle), self._frame, self._shift)

    def parts(self) -> list[Shape]:
        """The edge-connected parts, with their trims in the mask that this shape came from.

        To only label or measure many parts, Board.inside(mask).regions() is far quicker.
        """
        return self._regions(holes=False)

    def holes(self) -> list[Shape]:
        """The empty regions with no edge-connected way out, with trims as `parts` has them."""
        return self._regions(holes=True)

    def _regions(self, holes: bool) -> list[Shape]:
        found = _native.shape_regions(self._handle, holes)
        return [Shape._of(region, self._frame, self._shift) for region in found]

    def _combine(self, sign: str, other: Mask, at: At) -> Shape | None:
        shape = as_shape(other)
        handle = _native.shape_combine(
            self._handle, sign, shape._handle, pose_for(other, shape, at)
        )
        # A union can reach past the array that this shape came from.
        frame = None if sign == "|" else self._frame
        return None if handle is None else Shape._of(handle, frame, self._shift)

    def union(self, other: Mask, at: At = (0, 0)) -> Shape:
        """The cells of either, when this shape's box is at (0, 0) and the other's at `at`."""
        return self._combine("|", other, at) or self

    def intersection(self, other: Mask, at: At = (0, 0)) -> Shape | None:
        """The cells of both, placed as in `union`; None if there are none."""
        return self._combine("&", other, at)

    def difference(self, other: Mask, at: At = (0, 0)) -> Shape | None:
        """The cells of this shape alone, placed as in `union`; None if there are none."""
        return self._combine("-", other, at)

    def overlap(self, other: Mask, at: At = (0, 0)) -> int:
        """How many cells the two share, placed as in `union`."""
        shape = as_shape(other)
        return _native.shape_overlap(self._handle, shape._handle, pose_for(other, shape, at))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return new_array(self.mask, dtype, copy)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Shape):
            return NotImplemented
        return _native.shape_compare(self._handle, other._handle) == 0

    def __lt__(self, other: Shape) -> bool:
        if not isinstance(other, Shape):
            return NotImplemented
        return _native.shape_compare(self._handle, other._handle) < 0

    def __hash__(self) -> int:
        return _native.shape_hash(self._handle)

    def __str__(self) -> str:
        return render(_native.board_from_array(self.mask), ())

    def __repr__(self) -> str:
        rows, cols = self._size
        if rows * cols > MOST_SPELLED:
            return f"<gridfit.Shape: {self._area} cells in {rows}x{cols}>"
        return "Shape({!r})".format(str(self).replace("\n", "/"))

    def _repr_svg_(self) -> str | None:
        alone = [(self._handle, "", (0, 0, 0))]
        return Picture(render(_native.board_create(*self._size), alone, svg=True))._repr_svg_()

    def _state(self) -> tuple[Any, ...]:
        return packed(self.mask), self._trim, self._frame

    def _restore(self, state: tuple[Any, ...]) -> None:
        cells, trim = unpacked(*state[0]), state[1]
        frame = state[2] if len(state) > 2 else None  # some pickles end before it
        self._hold(_native.shape_from_array(cells), frame, trim)
