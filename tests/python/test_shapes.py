import numpy as np
import pytest

import gridfit
import plain
from gridfit import Placement, Shape


def cells(shape):
    return set() if shape is None else set(map(tuple, np.argwhere(shape.mask) + shape.trim))


def test_every_spelling_gives_one_shape():
    same = ["##./.##", "##.\n.##\n", [[1, 1, 0], [0, 1, 1]], np.pad([[1, 1, 0], [0, 1, 1]], 2)]
    shapes = [*map(Shape, same), Shape.from_cells({(-1, 5), (-1, 6), (0, 6), (0, 7)})]
    assert len(set(shapes)) == 1
    assert [shape.trim for shape in shapes[2:]] == [(0, 0), (2, 2), (-1, 5)]
    assert (shapes[0].shape, shapes[0].area, repr(shapes[0])) == ((2, 3), 4, "Shape('##./.##')")
    assert np.asarray(shapes[0], int).tolist() == same[2]
    assert Shape.rect(1, 2) < Shape("#/#") != "#/#"


def test_orientations(rng):
    for _ in range(50):
        mask = plain.random_mask(rng)
        shape, forms = Shape(mask), [Shape(plain.oriented(mask, o)) for o in range(8)]
        assert [shape.oriented(o) for o in range(8)] == forms
        assert shape.orientations() == tuple(sorted({forms.index(form) for form in forms}))
        assert {form.canonical() for form in forms} == {min(forms)}


def test_a_picture_follows_its_mask(rng):
    for _ in range(50):
        mask = plain.random_mask(rng)
        sprite = rng.integers(1, 255, (*mask.shape, 3)) * mask[..., None]
        at = Placement(Shape(mask), 1, 2, rng.integers(8))
        image = np.zeros((12, 12, 3), int)
        image[at.slices][at.mask] = at.apply(sprite)[at.mask]
        assert np.array_equal(image.all(axis=2), plain.covered((12, 12), mask, at.pose))
        assert np.array_equal(at.apply(sprite)[..., 0], plain.oriented(sprite[..., 0], at.pose[2]))
        assert np.array_equal(at.apply(plain.trimmed(mask)), at.mask)
    for wrong in (3, 3), (10, 12), (5,):
        with pytest.raises(ValueError, match="neither the size"):
            Placement(Shape(np.pad([[1, 1]], 2)), 0, 0).apply(np.ones(wrong))


def test_combining(rng):
    for _ in range(50):
        first, second = (Shape(plain.trimmed(plain.random_mask(rng))) for _ in range(2))
        at = (*rng.integers(-3, 4, 2), rng.integers(8))
        here = cells(first)
        there = {(row + at[0], col + at[1]) for row, col in cells(second.oriented(at[2]))}
        assert cells(first.union(second, at)) == here | there
        assert cells(first.intersection(second, at)) == here & there
        assert cells(first.difference(second, at)) == here - there
        assert first.overlap(second, at) == len(here & there)


def test_regions():
    ring = Shape("###.#/#.#../###..")
    assert [(part.area, part.trim) for part in ring.parts()] == [(8, (0, 0)), (1, (0, 4))]
    assert [cells(hole) for hole in ring.holes()] == [{(1, 1)}]
    assert ring.fill_holes() == Shape("###.#/###../###..")
    assert np.array_equal(ring.grow(2).mask, plain.grown(np.pad(ring.mask, 2), 2))


def test_polyominoes():
    assert "".join(piece.name for piece in gridfit.polyominoes(5)) == "FILNPTUVWXYZ"
    assert [len(gridfit.polyominoes(4, kind)) for kind in ("free", "one-sided", "fixed")] == [
        5,
        7,
        19,
    ]
