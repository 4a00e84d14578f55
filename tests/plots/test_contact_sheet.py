"""Many seeds as one picture."""

import itertools

import numpy as np
import pytest
from PIL import Image

import craton as ct
from craton import nodes as g


def built(seed):
    builder = ct.MeshBuilder()
    builder.box((0, 0, 0), (1, seed, 1))
    return builder


MAKERS = {
    "field": ct.noise,
    "array": lambda seed: ct.noise(seed=seed).grid(90, 40),
    "heightmap": lambda seed: ct.heightmap(20, 50, seed=seed),
    "tiles": lambda seed: ct.caves(70, 30, seed=seed),
    "scene": ct.prefabs.house,
    "mesh": lambda seed: built(seed).to_mesh(),
    "builder": built,
    "graph": lambda _: g.box(size=g.random((1, 1, 1), 5, per="build")),
    "terrain": lambda seed: ct.Terrain(ct.presets.hills(seed), resolution=4),
    "chunk": lambda seed: ct.Terrain(30 * ct.noise(seed=seed), resolution=4).chunk(0, 0),
    "world": lambda seed: ct.World.landform(seed=seed, resolution=33),
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_each_picture_depends_on_its_seed_alone(make):
    sheet = np.asarray(ct.contact_sheet(make, [1, 2, 1], columns=3, size=48))
    first, second, third = np.hsplit(sheet[:, 8:], 3)
    assert (first == third).all()
    assert (first[:-30] != second[:-30]).any(), "the pictures differ"
    assert (first[-30:] != second[-30:]).any(), "the labels differ"


def test_pictures_go_in_reading_order_and_keep_their_shape():
    sheet = ct.contact_sheet(lambda n: Image.new("L", (20, 10), n), range(5), columns=3, size=100)
    assert sheet.size == (8 + 3 * 108, 8 + 2 * 80)
    grays = [sheet.getpixel((58 + 108 * x, 33 + 80 * y))[0] for y in range(2) for x in range(3)]
    assert grays == [0, 1, 2, 3, 4, 255]


def test_a_long_label_stays_under_its_picture():
    sheet = np.asarray(ct.contact_sheet(ct.noise, ["$Ærø\n" * 999], size=64))
    assert sheet[-30:, 8:-8].min() < 100
    assert sheet[:, :7].min() == sheet[:, -7:].min() == 255


def test_a_stream_is_labelled_with_the_seed_that_it_gave():
    drawn = ct.Random(4).next_u64()
    assert ct.contact_sheet(ct.noise, [ct.Random(4)]) == ct.contact_sheet(ct.noise, [drawn])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"function": ct.noise()}, "must make something from a seed, got Field"),
        ({"function": lambda seed: None}, "for seed 0 the function returned NoneType"),
        ({"seeds": "skye"}, "a list or a range"),
        ({"seeds": 8}, "a list or a range"),
        ({"seeds": []}, "empty"),
        ({"seeds": itertools.count()}, "at most 1,024"),
        ({"seeds": range(99), "size": 2048}, "past the limit"),
        ({"size": 5}, "size must be 32 to 2048"),
        ({"columns": 0}, "at least 1"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(ct.CratonError, match=message):
        ct.contact_sheet(**{"function": ct.noise} | options)
