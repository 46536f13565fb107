import copy
import dataclasses
import pickle

import numpy as np
import pytest

import gridfit
import plain
from gridfit import Piece


def assert_apart(result, masks, gap=0):
    for page in range(result.pages):
        labels = np.zeros(result.shape, int)
        for label, at in enumerate(result.placements, 1):
            if at.page == page:
                cells = plain.covered(result.shape, masks[at.piece], at.pose)
                assert not labels[plain.grown(cells, gap)].any()
                labels[cells] = label
        assert np.array_equal(result.labels(page), labels)


@pytest.mark.parametrize(
    "rules",
    [
        {"gap": 1},
        {"cols": 11, "work": 10**5, "threads": 2, "rng": 3},
        {"rows": 8, "cols": 8, "pages": True},
        {"power_of_two": True, "max_aspect": 1, "margin": 1, "align": 2, "boxes": True},
    ],
)
def test_packing(rng, rules):
    masks = [plain.random_mask(rng) for _ in range(30)]
    packed = gridfit.pack(masks, orient="rotate", **rules)
    assert packed
    assert [at.piece for at in packed.placements] == list(range(30))
    assert_apart(packed, masks, rules.get("gap", 0))
    assert packed.bound <= packed.pages * np.prod(packed.shape)
    assert packed.shape[1] == rules.get("cols", packed.shape[1])
    assert (packed.pages > 1) == ("pages" in rules)
    assert "boxes" not in rules or packed.shape in [(16, 16), (32, 32)]


def test_what_does_not_fit_is_listed():
    packed = gridfit.pack(["#####", Piece("##", 2)], max_rows=3, max_cols=3)
    assert (bool(packed), packed.proven, packed.unplaced) == (False, True, (0,))
    assert packed.reason == "a piece has no placement"


def test_holes():
    masks = ["###/#.#/###", "#"]
    assert gridfit.pack(masks).shape == gridfit.smallest_box(*masks).shape == (3, 3)
    assert gridfit.pack(masks, fill_holes=True).shape == (3, 4)
    assert str(gridfit.smallest_box("##/#.", "##/#.", orient="rotate")) == "AAB\nABB"


def test_pentominoes():
    pieces = gridfit.polyominoes(5)
    solved = gridfit.tile((6, 10), pieces)
    assert solved.labels().all()
    assert_apart(solved, [piece.source.mask for piece in pieces])
    assert sorted(str(solved).replace("\n", "")) == sorted("FILNPTUVWXYZ" * 5)
    assert gridfit.count_tilings((3, 20), pieces, distinct=True) == 2
    assert gridfit.count_tilings((6, 10), pieces, distinct=True, threads=2) == 2339
    shares = [gridfit.count_tilings((4, 15), pieces, part=i, parts=7) for i in range(7)]
    assert sum(shares) == 1472
    assert min(shares) > 0


def test_impossible_and_undecided_differ():
    board = gridfit.Board.empty(8, 8)
    board[0, 0] = board[7, 7] = True
    refuted = gridfit.tile(board, Piece("##", (0, None)), orient="rotate")
    assert (bool(refuted), refuted.proven) == (False, True)
    assert "chessboard" in refuted.reason
    stopped = gridfit.tile((6, 10), gridfit.polyominoes(5), work=1)
    assert (bool(stopped), stopped.proven) == (False, False)
    assert "stopped" in stopped.reason


def test_each_solution_is_visited():
    seen = []
    assert gridfit.count_tilings((4, 4), Piece("##", 8), orient="all", visit=seen.append) == 36
    assert len({frozenset(at.pose for at in solution.placements) for solution in seen}) == 36
    with pytest.raises(gridfit.Stopped, match="after 1 solutions"):
        gridfit.count_tilings((4, 4), Piece("##", 8), orient="all", visit=lambda _: False)


@pytest.mark.parametrize("objective", ["pieces", "cells", "value", "weight"])
def test_objectives(rng, objective):
    masks = [gridfit.Shape(rows).mask for rows in ("##/#.", "###", "##/##")]
    for _ in range(3):
        free, weights = rng.random((3, 4)) < 0.85, rng.integers(-5, 9, (3, 4))
        values = rng.integers(-3, 9, 3)
        score = {
            "pieces": lambda piece, cells: 1,
            "cells": lambda piece, cells: cells.sum(),
            "value": lambda piece, cells, values=values: values[piece],
            "weight": lambda piece, cells, weights=weights: weights[cells].sum(),
        }[objective]
        totals = [
            sum(score(piece, cells) for piece, cells in enumerate(way) if cells is not None)
            for way in plain.tilings(free, masks, "rotate")
        ]
        pieces = [Piece(mask, value=value) for mask, value in zip(masks, values, strict=True)]
        rules = {"orient": "rotate", "loose": True, "optional": True}
        assert gridfit.count_tilings(~free, pieces, **rules) == len(totals)
        rules["weights"] = weights if objective == "weight" else None
        for way, best in ("maximize", max(totals)), ("minimize", min(totals)):
            result = gridfit.tile(~free, pieces, **rules, **{way: objective})
            assert (result.objective, result.bound, result.proven) == (best, best, True)
            assert_apart(result, masks)


def test_a_call_overrides_the_orientations_of_a_set_but_not_of_a_piece():
    dominoes = gridfit.polyominoes(2)
    assert gridfit.tile((2, 1), dominoes)
    assert not gridfit.tile((2, 1), dominoes, orient="half")
    assert gridfit.tile((2, 1), Piece("##", orient="rotate"), orient="half")


def test_only_false_stops_a_visit():
    assert gridfit.count_tilings((2, 2), Piece("##", 2), orient="all", visit=lambda _: 0) == 2


def test_ways_to_give_pieces():
    stack = np.ones((2, 1, 2))
    for pieces in list(stack), iter(stack), {"a": "##", 2: Piece("##")}, Piece("##", 2):
        assert len(gridfit.tile((2, 2), pieces).placements) == 2
    assert gridfit.tile((1, 2), stack[0])
    assert gridfit.tile((1, 2), [[1, 1]])
    twice = dataclasses.replace(gridfit.polyominoes(2)[0], copies=2)
    assert gridfit.tile((4, 1), [twice])
    assert gridfit.pack(np.ones((2, 1, 5), bool), cols=5).shape == (2, 5)


@pytest.mark.parametrize(
    "image",
    [np.ones((8, 9, 3), "u1"), np.ones((8, 9, 4), bool), np.ones((8, 9, 1)), np.ones((3, 8, 9))],
)
def test_a_colour_image_is_no_stack_of_masks(image):
    with pytest.raises(ValueError, match="colour image"):
        gridfit.pack(image)


def test_a_text_keeps_all_that_it_says():
    text = "L x3 value=5 orient=rotate: #./##"
    piece = Piece("#./##", 3, value=5, orient="rotate", name="L")
    assert Piece(text) == Piece(text, 3) == piece
    assert Piece(text, name="ell") == dataclasses.replace(piece, name="ell")
    for given in text, [text], {"L": text}:
        assert [at.name for at in gridfit.pack(given).placements] == ["L"] * 3
        assert gridfit.tile((2, 3), given, optional=True, maximize="value").objective == 10
    assert [at.name for at in gridfit.pack("a x2: ##\nb: #").placements] == ["a", "a", "b"]
    assert gridfit.count_tilings((2, 4), "domino x* orient=all: ##") == 5
    assert gridfit.best_windows([[1], [2]], "bar orient=rotate: ##")[0].sum == 3
    for field in {"copies": 1}, {"value": 0}, {"orient": "all"}:
        with pytest.raises(ValueError, match="the text of the piece says"):
            Piece(text, **field)
    with pytest.raises(gridfit.ReadError, match=r"piece 0: .*:2:1: a second picture"):
        gridfit.pack(["a: ##\nb: #"])


@pytest.mark.parametrize("text", ["L x3: #./##", "L value=5: #./##", "L orient=all: #./##"])
def test_a_lone_shape_loses_nothing(text):
    for call in gridfit.Shape, gridfit.Board.empty(9, 9).insert:
        with pytest.raises(ValueError, match="read it with Piece"):
            call(text)
    assert gridfit.Shape("L: #./##") == Piece(text).source


def test_pages_are_sorted_out_apart_from_the_state():
    result = gridfit.pack(gridfit.Piece("##", 3), rows=1, cols=2, pages=True)
    stored = pickle.dumps(result)
    assert sorted(result.labels(page)[0, 1] for page in range(3)) == [1, 2, 3]
    assert pickle.dumps(result) == stored
    assert str(copy.copy(result)) == str(result) == "AA\n\nAA\n\nAA"
