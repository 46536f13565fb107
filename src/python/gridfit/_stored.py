"""The format of pickles.

A pickle names a public class, and holds a version and then cells, poses and the user's own values.
Every release reads the versions before it; tests/python/pickles has a file of each.
"""

import pickle
from dataclasses import fields
from typing import Any, ClassVar

import numpy as np

from ._arrays import Cells, Size

VERSION = 1


class Stored:
    """An object that is pickled as what `_state` gives and `_restore` takes."""

    __slots__ = ()

    def _state(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def _restore(self, state: tuple[Any, ...]) -> None:
        raise NotImplementedError

    def __getstate__(self) -> tuple[Any, ...]:
        # A subclass may have attributes of its own.
        return VERSION, self._state(), getattr(self, "__dict__", {})

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        if stored[0] != VERSION:
            raise pickle.UnpicklingError(
                f"this {type(self).__name__} was pickled in format {stored[0]}, and this release "
                f"of gridfit reads formats up to {VERSION}"
            )
        self._restore(stored[1])
        getattr(self, "__dict__", {}).update(stored[2])


class StoredFields(Stored):
    """A frozen dataclass that is pickled as its fields, in order."""

    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def _state(self) -> tuple[Any, ...]:
        return tuple(getattr(self, field.name) for field in fields(self))

    def _restore(self, state: tuple[Any, ...]) -> None:
        for field, value in zip(fields(self), state, strict=True):
            object.__setattr__(self, field.name, value)

    def __getstate__(self) -> tuple[Any, ...]:
        own = {k: v for k, v in vars(self).items() if k not in self.__dataclass_fields__}
        return VERSION, self._state(), own


def packed(cells: Cells) -> tuple[Size, bytes]:
    """The size of a grid and its cells, row after row, eight to a byte from the highest bit."""
    return (cells.shape[0], cells.shape[1]), np.packbits(cells).tobytes()


def unpacked(size: Size, bits: bytes) -> Cells:
    count = size[0] * size[1]
    if len(bits) != (count + 7) // 8:
        raise pickle.UnpicklingError(f"{len(bits)} bytes are not the cells of a grid of {size}")
    return np.unpackbits(np.frombuffer(bits, np.uint8), count=count).view(bool).reshape(size)
