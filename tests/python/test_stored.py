"""Copies, pickles and pictures."""

import copy
import pickle
import pickletools
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import gridfit
from gridfit import Board, Count, Layout, Piece, Placement, Result, Shape, Window

ELL = Shape(".../.#./.##")


def layout():
    bag = Layout(6, 8, blocked=np.eye(6, 8, 6), gap=1, margin=1)
    bag.add("axe", ELL, (1, 1, 2), orient="half", pinned=True)
    bag.add(("gem", 1), "#", (4, 4), zone=np.arange(48).reshape(6, 8) >= 36)
    return bag


# What the files in pickles/ hold. Those never change: a release that writes otherwise adds files.
STORED = {
    "shape": ELL,
    "board": Board("#.../..#./...."),
    "layout": layout(),
    "piece": Piece(ELL, (1, None), value=-7, orient="half", name="L"),
    "placement": Placement(ELL, 1, 2, 3, piece=4, name="L", page=5),
    "window": Window(ELL, 1, 2, 3, sum=6.5),
    "result": gridfit.tile("#./..", Piece(ELL, orient="rotate"), maximize="cells"),
}
SINCE_1_2 = {
    "count": gridfit.count_tilings((2, 4), Piece("##", 4, orient="rotate"), limit=2),
    "weighed": gridfit.tile((1, 2), "##", maximize="weight", weights=[[0.25, 1.5]]),
}


def facts(value):
    """All that == leaves out, too."""
    if isinstance(value, Layout):
        legal = [value.poses(key).tolist() for key in value]
        each = [(key, facts(at), value.is_pinned(key)) for key, at in value.items()]
        return each, legal, value.board()
    if isinstance(value, Count):
        return int(value), value.complete
    if isinstance(value, Result):
        return value, str(value), [facts(at) for at in value.placements]
    return type(value), value, getattr(getattr(value, "source", value), "trim", None)


@pytest.mark.parametrize("name", STORED)
def test_a_stored_file_opens(name):
    stored = (Path(__file__).parent / "pickles" / f"{name}-1.pickle").read_bytes()
    assert facts(pickle.loads(stored)) == facts(STORED[name])


def test_a_stored_file_of_release_1_2_opens():
    stored = pickle.loads((Path(__file__).parent / "pickles" / "all-1.2.0.pickle").read_bytes())
    assert {name: facts(value) for name, value in stored.items()} == {
        name: facts(value) for name, value in (STORED | SINCE_1_2).items()
    }
    assert (repr(stored["count"]), stored["weighed"].objective) == ("at least 2", 1.75)


@pytest.mark.parametrize("name", STORED)
def test_copies_and_pickles_are_whole(name):
    value = STORED[name]
    pickles = [pickle.dumps(value, protocol) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    for again in copy.copy(value), copy.deepcopy(value), *map(pickle.loads, pickles):
        assert facts(again) == facts(value)
    words = " ".join(str(argument) for _, argument, _ in pickletools.genops(pickles[-1]))
    assert "numpy" not in words
    assert "gridfit." not in words


def test_a_picture_of_another_size_stays_refused():
    mask = np.pad([[1, 1], [1, 0]], 1)
    shape = Shape(mask)
    stored = (Path(__file__).parent / "pickles" / "framed-shape-1.pickle").read_bytes()
    copies = [pickle.loads(stored), copy.copy(shape), shape.fill_holes(), shape.parts()[0]]
    placed = [Placement(again, 0, 0) for again in copies]
    for at in *placed, pickle.loads(pickle.dumps(Placement(shape, 0, 0))):
        assert np.array_equal(at.apply(mask), at.mask)
        with pytest.raises(ValueError, match="neither the size"):
            at.apply(np.ones((8, 8)))


@pytest.mark.parametrize("corner", [(0, 0), (3, 1), (-5, 2**30)])
def test_what_is_made_from_a_pickled_shape_has_its_trim(corner):
    shape = Shape.from_cells(np.argwhere(Shape("###.#/#.#../###..").mask) + corner)
    again = pickle.loads(pickle.dumps(shape))

    def trims(of):
        made = [of, Shape(of), copy.copy(of), of.grow(2), of.fill_holes(), of.union("#", (-1, 1))]
        return [one.trim for one in (*made, *of.parts(), *of.holes(), of.canonical())]

    assert trims(again) == trims(shape)
    assert (again.trim, again.canonical().trim) == (corner, (0, 0))


def test_a_copied_layout_keeps_its_order_and_zones():
    bag, low = layout(), np.arange(48).reshape(6, 8) >= 36
    del bag["axe"]
    bag.add("bow", "#")
    for twin in bag.copy(), pickle.loads(pickle.dumps(bag)):
        assert twin.add("cap", "#", zone=low).pose == (4, 6, 0)
        assert twin.add("dart", "#", zone=np.eye(6, 8, 1)).pose == (2, 3, 0)
        assert [twin.labels()[at.row, at.col] for at in twin.values()] == [1, 2, 3, 4]
    assert list(bag) == [("gem", 1), "bow"]


def test_labels_stay_inside_their_array():
    for row, col in (-1, 0), (0, -1), (1, 0), (0, 1):
        with pytest.raises(ValueError, match="outside"):
            Result(True, (2, 2), 1, (Placement(ELL, row, col),)).labels()


def test_a_later_format_is_refused():
    later = pickle.dumps(ELL, 0).replace(b"(I1\n", b"(I2\n", 1)
    with pytest.raises(pickle.UnpicklingError, match="format 2"):
        pickle.loads(later)


def test_a_copy_changes_alone():
    board, bag = Board.empty(2, 2), layout()
    for clone in copy.copy, copy.deepcopy, lambda value: value.copy():
        clone(board).invert()
        del clone(bag)["axe"]
    assert (board.taken, facts(bag)) == (0, facts(layout()))


class Sword:
    pass


class Bag(Layout):
    pass


def test_a_key_may_refer_to_its_layout():
    bag, sword = Bag(2, 2), Sword()
    bag.owner, sword.bag = "Ann", bag
    bag.add(sword, "##")
    again = pickle.loads(pickle.dumps(bag))
    assert [key.bag is again for key in again] == [True]
    assert (type(again), again.owner) == (Bag, "Ann")


def test_a_subclass_keeps_its_attributes():
    class Level(Board):
        pass

    level = Level("#.")
    level.doors = [level]
    shallow, deep = copy.copy(level), copy.deepcopy(level)
    assert (type(shallow), type(deep), shallow, deep) == (Level, Level, level, level)
    assert shallow.doors is level.doors
    assert deep.doors[0] is deep


@pytest.mark.parametrize("name", ["shape", "board", "layout", "result"])
def test_a_notebook_gets_a_picture(name):
    assert ElementTree.fromstring(STORED[name]._repr_svg_()).tag.endswith("svg")


def test_names_stay_text_in_a_picture():
    name = "</title><script>&\"'"
    picture = gridfit.pack({name: "##", "\0\x1b\ud800": "#"}).draw(scale=3)
    titles = [title.text for title in ElementTree.fromstring(picture).findall(".//{*}title")]
    assert name in titles


@pytest.mark.parametrize(
    ("weights", "labels"),
    [([1, 2], ["1", "2"]), ([3, np.nan, -0.1], ["3.0", "-0.1"]), ([0, 100 / 3], ["0.0", "33.3"])],
)
def test_a_heat_map_labels_every_weight(weights, labels):
    picture = gridfit.draw((1, len(weights)), weights=[weights])
    assert [text.text for text in ElementTree.fromstring(picture).findall(".//{*}text")] == labels


def test_a_huge_picture_is_not_shown(rng):
    assert Board(rng.random((1500, 1500)) < 0.5)._repr_svg_() is None
