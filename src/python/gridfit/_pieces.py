"""Pieces: shapes as a search takes them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np

from . import _native
from ._arrays import whole
from ._options import Orient, allow_of, orientations_in
from ._shape import Mask, Shape, as_shape
from ._stored import StoredFields

if TYPE_CHECKING:
    from ._native import _Pieces, _Set

Copies: TypeAlias = int | tuple[int, int | None]

_INT64 = np.iinfo(np.int64)
_KINDS: dict[str, Orient] = {"fixed": "fixed", "one-sided": "rotate", "free": "all"}


def _checked(copies: Copies) -> Copies:
    if not isinstance(copies, tuple | list):
        return whole("copies", copies, 0, _native.MAX_ITEMS)
    if len(copies) != 2:
        raise ValueError(f"copies must be a number or (least, most), not {copies!r}")
    least, most = whole("the least copies", copies[0], 0, _native.MAX_ITEMS), copies[1]
    if most is not None:
        most = whole("the most copies", most, least, _native.UNLIMITED - 1)
    return least if least == most else (least, most)


@dataclass(frozen=True, init=False)
class Piece(StoredFields):
    """A shape with its copies, and perhaps a value, a name and orientations of its own.

    `copies` is a number, or (least, most) with None for no most. Its orientations are its own
    `orient`, else that of the call, else its `default_orient`. dataclasses.replace makes a piece
    that differs in some field.
    """

    source: Shape
    copies: Copies
    value: int
    orient: tuple[int, ...] | None
    name: str
    default_orient: tuple[int, ...]

    def __init__(
        self,
        source: Mask,
        copies: Copies = 1,
        *,
        value: int = 0,
        orient: Orient | None = None,
        name: str = "",
        default_orient: Orient = "fixed",
    ) -> None:
        value = whole("value", value, _INT64.min, _INT64.max)
        own = None if orient is None else orientations_in(allow_of(orient))
        usual = orientations_in(allow_of(default_orient))
        self._restore((as_shape(source), _checked(copies), value, own, str(name), usual))


Pieces: TypeAlias = Piece | Shape | str | Iterable[Piece | Mask] | Mapping[Any, Piece | Mask]
"""A list of masks or pieces, a mapping of them by name, or a single one."""


def _as_piece(given: Piece | Mask, key: object, name: str | None) -> Piece:
    if isinstance(given, Piece):
        return given if name is None else replace(given, name=name)
    try:
        return Piece(given, name=name or "")
    except (TypeError, ValueError) as error:
        error.args = (f"piece {key!r}: {error}",)
        raise


def _is_single(pieces: Pieces) -> bool:
    if isinstance(pieces, np.ndarray):
        return pieces.ndim == 2 and pieces.dtype != object
    if isinstance(pieces, list | tuple) and pieces and isinstance(pieces[0], list | tuple):
        return all(map(np.isscalar, pieces[0]))
    return isinstance(pieces, Piece | Shape | str)


def as_pieces(pieces: Pieces) -> list[Piece]:
    if isinstance(pieces, Mapping):
        return [_as_piece(piece, key, str(key)) for key, piece in pieces.items()]
    listed: Any = [pieces] if _is_single(pieces) else pieces
    if not isinstance(listed, Iterable):
        raise TypeError(f"masks must be a list or a mapping of masks, not {pieces!r}")
    return [_as_piece(piece, index, None) for index, piece in enumerate(listed)]


def native_pieces(pieces: list[Piece], orient: Orient | None, *, optional: bool = False) -> _Pieces:
    listed, of_call = [], 0 if orient is None else allow_of(orient)
    for piece in pieces:
        least, most = piece.copies if isinstance(piece.copies, tuple) else (piece.copies,) * 2
        allow = (
            allow_of(piece.orient) if piece.orient else of_call or allow_of(piece.default_orient)
        )
        most = _native.UNLIMITED if most is None else most
        listed.append((piece.source._handle, allow, 0 if optional else least, most, piece.value))
    return tuple(listed)


def pieces_of(found: _Set) -> list[Piece]:
    return [
        Piece(
            Shape._of(handle),
            (least, None if most == _native.UNLIMITED else most),
            value=value,
            orient=orientations_in(allow) or None,
            name=name,
        )
        for handle, allow, least, most, value, name in found
    ]


def polyominoes(cells: int, kind: Literal["free", "one-sided", "fixed"] = "free") -> list[Piece]:
    """Every polyomino of this many cells, up to 12, with its usual name.

    Unless a call has an `orient`, free ones turn and mirror, and one-sided ones turn.
    """
    if kind not in _KINDS:
        raise ValueError(f"kind must be 'free', 'one-sided' or 'fixed', not {kind!r}")
    cells = whole("cells", cells, 1, _native.MAX_POLYOMINO_SET)
    found = _native.polyominoes(cells, allow_of(_KINDS[kind]))
    return [Piece(Shape._of(one[0]), name=one[-1], default_orient=_KINDS[kind]) for one in found]
