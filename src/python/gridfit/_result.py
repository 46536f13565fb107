"""What packing and tiling return."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import Size, whole
from ._board import Board, draw, snapshot
from ._picture import Picture
from ._pieces import Piece
from ._placement import Placement, render_placed
from ._stored import StoredFields

if TYPE_CHECKING:
    from ._native import _Pose


class Outcome(NamedTuple):
    """A result as the extension gives it."""

    solved: bool
    stopped: bool
    proven: bool
    reason: str
    size: Size
    pages: int
    placements: list[tuple[int, int, _Pose]]
    unplaced: list[int]
    objective: float
    bound: float
    solutions: int


class Count(int):
    """A number of solutions. One that reached its limit is not `complete`, and prints as "at least
    2". In all else it is an int."""

    complete: bool

    def __new__(cls, solutions: int, complete: bool = True) -> Self:
        count = super().__new__(cls, solutions)
        count.complete = complete
        return count

    def __repr__(self) -> str:
        return f"{int(self)}" if self.complete else f"at least {int(self)}"


@dataclass(frozen=True, repr=False)
class Result(StoredFields):
    """A packing or a tiling. It is true if it is a solution, and then str() draws it in letters.

    shape: the rows and cols of the board, the box or each page.
    placements: in the order of the pieces.
    unplaced: from packing, the index of the piece for each copy that found no room.
    proven: that no solution is better; or, if the result is false, that there is none. A false
        result that is not proven was stopped first.
    reason: that proof in words, or that it was stopped; else "".
    objective, bound: the objective of this tiling, and one that no solution beats. For packing,
        the bound is an area. Each is an int, unless weights give it a fraction.
    board: from tiling, a copy of the board as it was given.
    """

    __slots__ = ("__dict__", "__weakref__", "_by_page")  # the last is no part of a pickle

    solved: bool
    shape: Size
    pages: int
    placements: tuple[Placement, ...]
    unplaced: tuple[int, ...] = ()
    proven: bool = False
    reason: str = ""
    objective: float | None = None
    bound: float | None = None
    board: Board | None = None

    def __bool__(self) -> bool:
        return self.solved

    def __hash__(self) -> int:
        return hash(self.placements)

    def _on(self, page: int) -> dict[int, Placement]:
        """The placements on a page, by label. All pages are sorted out at the first call."""
        by_page: dict[int, dict[int, Placement]] = getattr(self, "_by_page", {})
        if not by_page:
            for label, at in enumerate(self.placements, 1):
                by_page.setdefault(at.page, {})[label] = at
            object.__setattr__(self, "_by_page", by_page)
        return by_page.get(whole("page", page, 0, max(self.pages - 1, 0)), {})

    def labels(self, page: int = 0) -> NDArray[np.int32]:
        """An array that is 0 where no piece lies, and i + 1 under placements[i]."""
        labels = np.zeros(self.shape, np.int32)
        placed = [(label, at.source._handle, at.pose) for label, at in self._on(page).items()]
        _native.paint_labels(tuple(placed), labels)
        return labels

    def draw(
        self, page: int = 0, *, weights: ArrayLike | None = None, scale: int | None = None
    ) -> Picture:
        """One page, as gridfit.draw draws it."""
        if not self.pages:
            raise ValueError("there is no page to draw, as nothing was placed")
        return draw(self.board or self.shape, self._on(page).values(), weights=weights, scale=scale)

    def __str__(self) -> str:
        if not self.solved:
            return f"no solution: {self.reason}" if self.proven else self.reason
        pages = (self._on(page).values() for page in range(self.pages))
        return "\n\n".join(render_placed(snapshot(self.board or self.shape), on) for on in pages)

    def __repr__(self) -> str:
        facts = [f"{len(self.placements)} placed in {self.shape[0]}x{self.shape[1]}"]
        facts += [f"{self.pages} pages"] * (self.pages > 1)
        facts += [f"{len(self.unplaced)} unplaced"] * bool(self.unplaced)
        facts += [f"objective {self.objective}"] * (self.objective is not None)
        facts += ["proven best"] * self.proven if self.solved else [str(self)]
        return f"<gridfit.Result: {', '.join(facts)}>"

    def _repr_svg_(self) -> str | None:
        return self.draw()._repr_svg_() if self.solved and self.pages else None


def result_of(
    outcome: Outcome, pieces: list[Piece], board: Board | None = None, *, scored: bool = False
) -> Result:
    """Of a tiling if there is a board, which is `scored` if it has an objective."""
    placements = tuple(
        Placement(pieces[i].source, *pose, i, pieces[i].name, page)
        for i, page, pose in outcome.placements
    )
    bounded = board is None or (scored and (outcome.solved or outcome.stopped))
    return Result(
        outcome.solved,
        outcome.size,
        outcome.pages,
        placements,
        tuple(outcome.unplaced),
        outcome.proven,
        outcome.reason if outcome.proven or outcome.stopped else "",
        outcome.objective if scored and outcome.solved else None,
        outcome.bound if bounded else None,
        board,
    )
