"""The Python package from array to array, beside SciPy: arrays.py [--quick] [--seed N]"""

import argparse
import time
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray
from scipy import ndimage, signal

import gridfit

Array = NDArray[Any]
Contenders = dict[str, Callable[[], Array]]

ROUNDS = 12
# An FFT rounds, most of all in float32.
TOLERANCE = 1e-4


def blob(rng: np.random.Generator, side: int) -> Array:
    """An ellipse with a wavy edge that fills a box of this side."""
    y, x = np.indices((16 * side, 16 * side)) * 3 / (16 * side) - 1.5
    angle = np.arctan2(y, x)
    waves = sum(rng.uniform(0, 0.16) * np.sin(n * angle + rng.uniform(0, 6.28)) for n in (2, 3, 5))
    large = gridfit.Shape(np.hypot(y, x) <= 0.78 + waves).mask
    rows, cols = (np.linspace(0, length - 1, side).astype(int) for length in large.shape)
    return gridfit.Shape(large[np.ix_(rows, cols)]).mask


def scattered(rng: np.random.Generator, side: int, share: float) -> Array:
    """A board with this share of its cells under blobs of 8 to 64 cells a side."""
    board = gridfit.Board.empty(side, side)
    blobs = [blob(rng, size) for size in range(8, 65, 4)]
    while board.taken < share * side * side:
        row, col = rng.integers(-32, side, 2)
        board.paint(blobs[rng.integers(len(blobs))], (row, col))
    return board.mask


def correlations(grid: Array, mask: Array) -> Contenders:
    """SciPy's FFTs, on float32 as that is their fastest type."""

    def run(convolve: Callable[..., Array]) -> Callable[[], Array]:
        kernel = mask[::-1, ::-1]
        return lambda: convolve(np.asarray(grid, "f4"), kernel.astype("f4"), mode="valid")

    return {"fftconvolve": run(signal.fftconvolve), "oaconvolve": run(signal.oaconvolve)}


def mappers(board: Array, mask: Array) -> Contenders:
    def uncovered(count: Callable[[], Array]) -> Callable[[], Array]:
        return lambda: count() < 0.5

    def erode() -> Array:
        (rows, cols), (height, width) = board.shape, mask.shape
        free: Array = ndimage.binary_erosion(~board, mask)
        return free[height // 2 :, width // 2 :][: rows - height + 1, : cols - width + 1]

    counters = correlations(board, mask).items()
    return {"binary_erosion": erode} | {name: uncovered(count) for name, count in counters}


def race(
    workload: str, floor: int, goal: int, ours: Callable[[], Array], peers: Contenders, rounds: int
) -> None:
    expected = ours()
    for name, peer in peers.items():
        if not np.allclose(peer(), expected, rtol=TOLERANCE, atol=0):
            raise SystemExit(f"{workload}: {name} has another answer")
    contenders = {"gridfit": ours} | peers
    best = dict.fromkeys(contenders, np.inf)
    for _ in range(rounds):
        for name, run in contenders.items():
            best[name] = min(
                best[name], *timeit.repeat(run, timer=time.thread_time, repeat=2, number=1)
            )
    rival = min(peers, key=best.__getitem__)
    ratio = best[rival] / best["gridfit"]
    print(
        f"| {workload} | {best['gridfit'] * 1e3:.3g} ms | {rival} | {best[rival] * 1e3:.3g} ms "
        f"| {ratio:.3g}x{' (short)' * (ratio < floor)} | {floor}x | {goal}x |"
    )


def time_calls(rounds: int) -> None:
    board, shape = gridfit.Board.empty(10, 10), gridfit.Shape("##./.##")
    mask = shape.mask
    calls: dict[str, Callable[[], object]] = {
        "`fits`, with a `Shape`": lambda: board.fits(shape, (2, 3)),
        "`find`, with a `Shape`": lambda: board.find(shape),
        "`find`, with an array": lambda: board.find(mask),
    }
    print("\n| one call on a 10x10 board | time |\n|---|--:|")
    for name, call in calls.items():
        print(f"| {name} | {min(timeit.repeat(call, repeat=rounds, number=1000)) * 1e3:.2g} µs |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="check the answers at a small size")
    parser.add_argument("--seed", type=int, default=0)
    flags = parser.parse_args()
    rng = np.random.default_rng(flags.seed)
    side, rounds = (200, 1) if flags.quick else (1024, ROUNDS)
    print(f"\n| NumPy {np.__version__}, SciPy {scipy.__version__}, {side}x{side} ", end="")
    print(
        "| gridfit | SciPy's fastest | its time | ratio | floor | goal |\n|---" + "|--:" * 6 + "|"
    )

    board, small, large = scattered(rng, side, 0.25), blob(rng, 32), blob(rng, 64)
    workload = "fit map of a 32x32 blob, 25% taken"
    race(workload, 20, 50, partial(gridfit.fit_map, board, small), mappers(board, small), rounds)
    whole = rng.integers(1, 1001, (side, side))
    tables = {
        "int32 of 1..1000": whole.astype(np.int32),
        "int64 of 1..1000": whole,
        "float32 of 1..1000, whole": whole.astype(np.float32),
        "float32 of 1..1000, any": rng.uniform(1, 1000, (side, side)).astype(np.float32),
        "float64 of 1..1000, any": rng.uniform(1, 1000, (side, side)),
    }
    for name, weights in tables.items():
        ours = partial(gridfit.window_sums, weights, large)
        race(f"sums of a 64x64 blob, {name}", 3, 10, ours, correlations(weights, large), rounds)
    time_calls(rounds)


if __name__ == "__main__":
    main()
