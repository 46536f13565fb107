"""Where a shape lies, in the terms that NumPy needs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Cells, Size
from ._options import orientation_of
from ._picture import render
from ._shape import Shape
from ._stored import StoredFields

if TYPE_CHECKING:
    from ._native import _Board


@dataclass(frozen=True)
class Placement(StoredFields):
    """A shape at a pose. To paste a sprite whose mask was placed:

        image[at.slices][at.mask] = at.apply(sprite)[at.mask]

    `row` and `col` are the top-left corner of the oriented shape's trimmed box. From a call that
    takes many pieces, `piece` is the index among them, and `name` the piece's own.
    """

    source: Shape
    row: int
    col: int
    orientation: int = 0
    piece: int = 0
    name: str = ""
    page: int = 0

    @property
    def pose(self) -> tuple[int, int, int]:
        """(row, col, orientation), as an `at` argument takes it."""
        return self.row, self.col, self.orientation

    @property
    def shape(self) -> Size:
        """The rows and cols of the oriented box."""
        return self.source._box(self.orientation)

    @property
    def slices(self) -> tuple[slice, slice]:
        """The oriented box, as an index into an array of the board's size."""
        rows, cols = self.shape
        return slice(self.row, self.row + rows), slice(self.col, self.col + cols)

    @property
    def mask(self) -> Cells:
        """A new array of the oriented box's cells."""
        return self.source._export(orientation_of(self.orientation))

    def apply(self, picture: ArrayLike) -> NDArray[Any]:
        """A view of the picture, trimmed and oriented as the mask was.

        Its first two axes have the size of the mask as it was given, or of the trimmed box. Any
        others, such as colour, are kept.
        """
        pixels, source = np.asanyarray(picture), self.source
        (row, col), (rows, cols) = source.trim, source.shape
        box, size = pixels, pixels.shape[:2]
        if (
            len(size) == 2
            and size != source.shape
            and min(row, col) >= 0
            and source._frame in (size, None)
        ):
            box = pixels[row : row + rows, col : col + cols]
        if box.shape[:2] != source.shape:
            raise ValueError(
                f"a picture of shape {pixels.shape} has neither the size of the mask nor that of "
                f"its box, which is {rows}x{cols} at ({row}, {col})"
            )
        mirrored, turns = divmod(orientation_of(self.orientation), 4)
        return np.rot90(box[:, ::-1] if mirrored else box, -turns)


@dataclass(frozen=True)
class Window(Placement):
    """A placement, and the sum of the weights under it: an int for integer weights."""

    sum: float = 0


def render_placed(board: _Board, placements: Iterable[Placement], **options: Any) -> str:
    listed = list(placements)
    if not all(isinstance(at, Placement) for at in listed):
        raise TypeError("only placements can be drawn; a Layout or a Result has its own .draw()")
    if len({at.page for at in listed}) > 1:
        raise ValueError("the placements lie on several pages: draw each with Result.draw(page)")
    return render(board, ((at.source._handle, at.name, at.pose) for at in listed), **options)
