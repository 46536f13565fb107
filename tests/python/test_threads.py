"""Searches beside other threads, signals, callbacks and the garbage collector."""

import contextlib
import gc
import itertools
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import gridfit
from gridfit import Board, Layout, Shape


def reals():
    return np.random.default_rng(0).random((3000, 3000))


# Each of these would take many seconds, or for ever.
ENDLESS = {
    "count": lambda **budget: gridfit.count_tilings(
        (10, 21), gridfit.polyominoes(6), loose=True, optional=True, **budget
    ),
    "pack": lambda **budget: gridfit.pack(gridfit.polyominoes(8), seconds=600, **budget),
    "sums": lambda **budget: gridfit.window_sums(reals(), np.tri(1000), **budget),
}


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("search", ENDLESS)
def test_ctrl_c_from_a_thread_that_runs_meanwhile(search, threads):
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        timer.start()
        with pytest.raises(KeyboardInterrupt):
            ENDLESS[search](threads=threads)
    finally:
        timer.join()
        signal.signal(signal.SIGINT, handler)


@pytest.mark.parametrize("search", ENDLESS)
def test_progress_is_told_and_may_stop(search):
    told = []
    with contextlib.suppress(gridfit.Stopped):
        ENDLESS[search](progress=lambda now: told.append(now) or len(told) < 3)
    assert len(told) == 3
    assert told[0].seconds < told[2].seconds
    assert told[0].work < told[2].work
    with pytest.raises(ZeroDivisionError):
        ENDLESS[search](progress=lambda _: 1 / 0)


def test_ctrl_c_at_any_step_leaves_a_layout_whole():
    def interrupt_after(steps):
        def trace(frame, *_):
            frame.f_trace_opcodes = True
            if next(left, None) is None:
                raise KeyboardInterrupt
            return trace

        left = iter(range(steps))
        return trace

    changes = [lambda: bag.add("b", "#"), lambda: bag.add("b", "##"), lambda: bag.__delitem__("a")]
    for change in changes:
        for steps in itertools.count():
            bag = Layout(1, 3)
            bag.add("a", "##")
            try:
                sys.settrace(interrupt_after(steps))
                change()
                break
            except KeyboardInterrupt:
                pass
            finally:
                sys.settrace(None)
            assert bag.board().taken == sum(at.source.area for at in bag.values())
        assert steps > 10


def test_a_callback_cannot_change_what_is_searched():
    board, bag = Board.empty(5, 5), Layout(5, 5)
    axe = bag.add("axe", "##")
    for search in (
        lambda: board.insert("#", progress=lambda _: board.invert()),
        lambda: bag.add("bow", "#", progress=lambda _: bag.__delitem__("axe")),
        lambda: bag.sort(progress=lambda _: bag.add("bow", "#")),
    ):
        with pytest.raises(RuntimeError, match="in use by a search"):
            search()
    assert (board.taken, dict(bag)) == (0, {"axe": axe})
    assert board.insert("#", progress=lambda _: board.taken == 0)
    assert gridfit.tile(board, gridfit.Piece("#", 24), progress=lambda _: board.invert())


@pytest.fixture
def restless():
    """Switches threads, and collects garbage, as often as Python will."""
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    sys.setswitchinterval(1e-6)
    gc.set_threshold(1, 10**6, 10**6)
    yield
    sys.setswitchinterval(interval)
    gc.set_threshold(*thresholds)


@pytest.mark.usefixtures("restless")
def test_threads_share_a_board_and_a_layout():
    board, bag, shape = Board.empty(200, 200), Layout(70, 70, gap=1), Shape("###/#..")

    def work(thread):
        placed = []
        for step in range(100):
            placed.append(board.insert(shape, orient="all", order="random", gap=1))
            assert gridfit.fit_map(board, shape).any()
            assert bag.add((thread, step), shape, orient="all", order="random")
            assert (thread, step) in dict(bag.items())
            if step % 2:
                del bag[thread, step - 1]
            elif step % 20 == 0:
                bag.sort()
                assert bag.copy().labels().any()
        return placed

    with ThreadPoolExecutor(4) as pool:
        placed = [at for some in pool.map(work, range(4)) for at in some]
    assert (board.taken, len(bag), np.count_nonzero(bag.labels())) == (1600, 200, 800)
    assert all(
        board.overlap(at.source.oriented(at.pose[2]).grow(1), (at.row - 1, at.col - 1)) == 4
        for at in placed
    )


@pytest.mark.parametrize("dtype", ["i4", "f4"])
def test_weights_that_change_meanwhile_crash_nothing(rng, dtype):
    weights, done = np.ones((300, 300), dtype), threading.Event()

    def scribble():
        while not done.is_set():
            weights.view("i4")[...] = rng.integers(-(2**31), 2**31, 300) >> rng.integers(32)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(scribble)
        try:
            for mask in [np.tri(20), np.ones((9, 9)), "##/#."] * 5:
                assert len(gridfit.best_windows(weights, mask, 3, disjoint=True)) <= 3
                assert gridfit.window_sums(weights, mask).size
        finally:
            done.set()


def test_what_is_returned_outlives_what_it_came_from():
    bag = Layout(4, 4)
    bag.add("axe", np.ones((2, 2)))
    kept = bag["axe"], bag.board(), gridfit.tile(Board("#./.."), [Shape(".#/##")])
    bag.__init__(1, 1)
    del bag
    gc.collect()
    assert (kept[0].mask.sum(), kept[1].taken, str(kept[2])) == (4, 4, "#A\nAA")


def test_a_search_outlives_its_arguments():
    pieces, board = gridfit.polyominoes(5), Board.empty(3, 20)

    def drop(_):
        pieces.clear()
        board.__init__((1, 1))
        gc.collect()

    assert gridfit.count_tilings(board, pieces, progress=drop, visit=drop) == 8


def test_python_may_exit_during_a_search():
    # So many threads that the C runtime would unmap the stacks of some.
    program = """
import sys, threading, time, gridfit
class SlowExit:
    def __del__(self, sleep=time.sleep): sleep(0.3)
sys.slow_exit = SlowExit()
puzzle = (10, 21), gridfit.polyominoes(6)
rules = dict(loose=True, optional=True, threads=2)
for _ in range(8):
    threading.Thread(target=gridfit.count_tilings, args=puzzle, kwargs=rules, daemon=True).start()
time.sleep(0.3)
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")
