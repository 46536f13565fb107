"""Drawing, by the library."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    from ._native import _Board, _Pose, _Shape

# A notebook keeps each picture in its file, and a browser stalls on an SVG much larger than this.
_MOST_SHOWN = 4 << 20


class Picture(str):
    """The text of an SVG file, which a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str | None:
        return str(self) if len(self) <= _MOST_SHOWN else None

    def __repr__(self) -> str:
        return f"<gridfit.Picture: {len(self)} characters of SVG>"


def render(board: _Board, placed: Iterable[tuple[_Shape, str, _Pose]], **options: Any) -> str:
    """Named shapes on a board, as letters unless `svg` is set."""
    named = tuple((shape, name.encode(errors="replace"), pose) for shape, name, pose in placed)
    return b"".join(_native.draw(board, named, options)).decode().rstrip("\n")
