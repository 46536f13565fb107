"""The library knows the items and zones of a layout by number. This keeps what the numbers mean."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from . import _native
from ._options import Orient, allow_of
from ._shape import Shape

if TYPE_CHECKING:
    from ._native import _Item, _Layout, _Pose

Key = TypeVar("Key", bound=Hashable)


class Item(NamedTuple):
    """What is known of an item but its pose, which only the library keeps."""

    id: int
    shape: Shape
    allow: int
    zone: int
    pinned: bool

    def at(self, pose: _Pose = (0, 0, 0)) -> _Item:
        return self.id, self.shape._handle, self.allow, self.zone, self.pinned, pose


class Register(Generic[Key]):
    """Ctrl-C can come between any two steps, so the library has the last word on which items there
    are: an item that may have come or gone is noted, and looked up before the next reading."""

    def __init__(self, layout: _Layout) -> None:
        self._layout = layout
        self._items: dict[Key, Item] = {}
        self._keys: dict[int, Key] = {}
        self._doubtful: tuple[Key, Item] | None = None
        self._last_id = 0
        self._numbers: dict[tuple[Shape, tuple[int, int]], int] = {}
        self.zones: dict[int, Shape] = {}  # each lies at its trim

    def _settle(self) -> None:
        if self._doubtful:
            key, item = self._doubtful
            if _native.layout_get(self._layout, item.id):
                self._items[key], self._keys[item.id] = item, key
            else:
                self._items.pop(key, None)
                self._keys.pop(item.id, None)
            self._doubtful = None

    @property
    def items(self) -> dict[Key, Item]:
        self._settle()
        return self._items

    def key(self, number: int) -> Key:
        self._settle()
        return self._keys[number]

    @contextmanager
    def changing(self, key: Key, item: Item) -> Iterator[None]:
        """Around a call that may add the item or remove it."""
        self._settle()
        self._doubtful = key, item
        yield
        self._doubtful = key, item  # again, in case a signal handler has read the layout
        self._settle()

    def new(self, key: Key, shape: Shape, orient: Orient, zone: Shape | None, pinned: bool) -> Item:
        """An item that is not in the layout yet."""
        if key in self.items:
            raise ValueError(f"the layout already has an item {key!r}")
        self._last_id += 1
        number = self._number(zone) if zone else 0
        return Item(self._last_id, shape, allow_of(orient), number, bool(pinned))

    def _number(self, zone: Shape) -> int:
        if (zone, zone.trim) not in self._numbers:
            number = _native.layout_add_zone(self._layout, zone._handle)
            self.zones[number] = zone
            self._numbers[zone, zone.trim] = number
        return self._numbers[zone, zone.trim]
