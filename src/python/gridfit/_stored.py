"""The format of pickles.

A pickle names a public class, and holds a version and then cells, poses and the user's own values.
Every release reads the versions before it; tests/python/pickles has what each release wrote.
"""

import copy
import functools
import pickle
from collections.abc import Callable
from dataclasses import fields
from typing import Any, ClassVar, Self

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

    def _assign(self, source: Self) -> None:
        """Makes a new object a shallow copy. A class with a quicker way overrides this."""
        self._restore(source._state())

    def __copy__(self) -> Self:
        twin = type(self).__new__(type(self))
        twin._assign(self)
        getattr(twin, "__dict__", {}).update(getattr(self, "__dict__", {}))
        return twin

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


class StoredCells(Stored):
    """An object whose state holds nothing of the user's, so that a shallow copy of it is deep."""

    __slots__ = ()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.__copy__()
        if hasattr(self, "__dict__"):
            vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin


_names_of: Callable[[Any], list[str]] = functools.lru_cache(
    lambda kind: [field.name for field in fields(kind)]
)


class StoredFields(Stored):
    """A frozen dataclass that is pickled as its fields, in order."""

    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def _state(self) -> tuple[Any, ...]:
        return tuple([getattr(self, name) for name in _names_of(type(self))])

    def _restore(self, state: tuple[Any, ...]) -> None:
        for name, value in zip(_names_of(type(self)), state, strict=True):
            object.__setattr__(self, name, value)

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
