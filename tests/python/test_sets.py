import operator

import numpy as np
import pytest

import gridfit
from gridfit import Board

OPERATORS = [
    (operator.or_, operator.ior, np.logical_or),
    (operator.and_, operator.iand, np.logical_and),
    (operator.xor, operator.ixor, np.logical_xor),
    (operator.sub, operator.isub, np.greater),
]


@pytest.mark.parametrize(("new", "in_place", "expected"), OPERATORS)
def test_operators(rng, new, in_place, expected):
    first, second = rng.random((2, 9, 70)) < 0.5
    board = Board(first)
    assert new(board, Board(second)) == Board(expected(first, second))
    assert ~board == Board(~first)
    assert board == Board(first)
    assert in_place(board, Board(second)) is board
    with pytest.raises(ValueError, match="same size"):
        in_place(board, Board.empty(70, 9))
    with pytest.raises(TypeError):
        in_place(board, "#.")
    assert board == Board(expected(first, second))


def test_a_board_and_an_array_give_an_array():
    board, array = Board("#./.."), np.eye(2, dtype=bool)
    for joined in board ^ array, array ^ board:
        assert joined.tolist() == [[False, False], [False, True]]


def test_a_board_is_true_and_no_key():
    board = Board.empty(2, 2)
    assert board
    with pytest.raises(TypeError, match="unhashable"):
        hash(board)
    before = board.hash()
    board.assign(Board("#./.."))
    assert board.hash() == Board("#./..").hash() != before


@pytest.mark.parametrize("corners", [False, True])
def test_growing_and_regions_are_scipy_s(rng, corners):
    ndimage = pytest.importorskip("scipy.ndimage")
    steps = ndimage.generate_binary_structure(2, 1 + corners)
    chessboard = np.indices((5, 7)).sum(axis=0) % 2 == 1
    noise = [rng.random(rng.integers(1, 150, 2)) < share for share in (0, 0.01, 0.4, 0.6, 1)]
    for taken in chessboard, *noise:
        board = Board(taken)
        grown = board.grow(3, corners=corners)
        assert np.array_equal(grown, ndimage.binary_dilation(taken, steps, 3))
        labels, areas = board.regions(corners=corners)
        assert np.array_equal(labels, ndimage.label(~taken, steps)[0])
        assert np.array_equal(areas, np.bincount(labels.ravel())[1:])


def test_every_query_takes_a_cover():
    board, layout = Board.empty(2, 3), gridfit.Layout(2, 3)
    for cover in ".../..#", Board(".../..#"), [[0, 0, 0], [0, 0, 1]]:
        assert board.find("##", cover=cover).pose == (1, 1, 0)
        assert board.poses("##", cover=cover).tolist() == [[1, 1, 0]]
        assert gridfit.fit_map(board, "##", cover=cover).tolist() == [[0, 0], [0, 1]]
        assert layout.find("bar", mask="##", cover=cover).pose == (1, 1, 0)
        assert layout.poses("bar", mask="##", cover=cover).tolist() == [[1, 1, 0]]
    assert layout.add("bar", "##", cover=cover).pose == (1, 1, 0)
    with pytest.raises(ValueError, match="the board is 2x3, but cover is 1x2"):
        board.find("#", cover="##")
    with pytest.raises(TypeError, match="cover must be a board"):
        board.find("#", cover=(2, 3))


def test_a_search_sees_the_cover_as_it_is_now():
    board, cover = Board.empty(2, 3), Board("#../...")
    assert board.find("#", cover=cover).pose == (0, 0, 0)
    cover[0, 0], cover[1, 2] = False, True
    assert board.insert("#", cover=cover).pose == (1, 2, 0)
    assert board.find("#", cover=cover) is None
    assert board.find("#", cover=board) is None
