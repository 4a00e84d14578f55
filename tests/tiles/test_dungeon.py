"""The dungeon's promises, judged from its tiles."""

import numpy as np
import pytest
import scipy.ndimage
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist

import craton as ct
from support.common import assert_golden, digest, seeds

AROUND = np.ones((3, 3), bool)

may_drop_rooms = pytest.mark.filterwarnings("ignore:.*rooms were left out")


@st.composite
def plans(draw):
    smallest = draw(st.sampled_from([1, 2, 4, 4, 7]))
    return {
        "width": smallest + draw(st.integers(2, 90)),
        "height": smallest + draw(st.integers(2, 60)),
        "seed": draw(seeds),
        "attempts": draw(st.sampled_from([1, 60, 60, 1000])),
        "min_room_size": smallest,
        "max_room_size": smallest + draw(st.sampled_from([0, 1, 6, 200])),
        "loops": draw(st.sampled_from([0, 0.3, 1, 9])),
    }


def rooms_in(tiles):
    """Each patch of floor, counting those that touch at a corner as one, with its bounds."""
    labels, _ = scipy.ndimage.label(tiles == ct.Tile.FLOOR, AROUND)
    boxes = scipy.ndimage.find_objects(labels)
    return labels, [ct.Room(x.start, y.start, x.stop - x.start, y.stop - y.start) for y, x in boxes]


def links_in(tiles):
    """The rooms that each stretch of corridor leads to."""
    labels, rooms = rooms_in(tiles)
    corridors, count = scipy.ndimage.label(tiles >= ct.Tile.CORRIDOR, AROUND)
    ends = [[] for _ in range(count)]
    for y, x in np.argwhere(tiles == ct.Tile.DOOR):
        ends[corridors[y, x] - 1].append(rooms[labels[y - 1 : y + 2, x - 1 : x + 2].max() - 1])
    return [tuple(sorted(pair)) for pair in ends]


@may_drop_rooms
@settings(max_examples=150)
@given(plans())
def test_rooms_doors_and_corridors_keep_their_promises(plan):
    check_promises(ct.dungeon(**plan), plan)


@pytest.mark.parametrize("seed", range(5))
def test_rooms_that_no_corridor_reaches_are_left_out_with_a_warning(seed):
    plan = {"attempts": 5000, "min_room_size": 1, "max_room_size": 1, "loops": 1}
    with pytest.warns(Warning, match=r"\d+ of \d+ rooms were left out") as caught:
        level = ct.dungeon(60, 40, seed=seed, **plan)
    dropped, _, placed = str(caught[0].message).split()[:3]
    assert len(level.rooms) == int(placed) - int(dropped)
    check_promises(level, plan)


def check_promises(level, plan):
    tiles = level.tiles
    assert scipy.ndimage.label(tiles)[1] == 1
    assert tiles.sum() == tiles[1:-1, 1:-1].sum()

    _, rooms = rooms_in(tiles)
    assert sorted(rooms) == sorted(level.rooms)
    assert 1 <= len(rooms) <= plan["attempts"]
    assert sum(room.width * room.height for room in rooms) == np.sum(tiles == ct.Tile.FLOOR)
    sides = [side for room in rooms for side in room[2:]]
    assert plan["min_room_size"] <= min(sides) <= max(sides) <= plan["max_room_size"]

    beside_a_room = scipy.ndimage.binary_dilation(tiles == ct.Tile.FLOOR, AROUND)
    assert not np.any(beside_a_room & (tiles == ct.Tile.CORRIDOR))
    for y, x in np.argwhere(tiles == ct.Tile.DOOR):
        across, down = sorted(tiles[y, [x - 1, x + 1]]), sorted(tiles[[y - 1, y + 1], x])
        assert sorted([across, down]) == [[0, 0], [ct.Tile.FLOOR, ct.Tile.CORRIDOR]]

    links = links_in(tiles)
    listed = level.rooms
    assert sorted(links) == sorted(tuple(sorted((listed[a], listed[b]))) for a, b in level.links)
    assert len(set(links)) == len(links)
    extra = len(links) - (len(rooms) - 1)
    assert 0 <= extra <= np.ceil(plan["loops"] * len(rooms))


@given(seeds)
def test_without_loops_the_rooms_form_a_minimum_spanning_tree(seed):
    tiles = ct.dungeon(100, 60, seed=seed, loops=0).tiles
    centers = np.array([room.center for room in rooms_in(tiles)[1]])
    length = sum(np.hypot(*np.subtract(a.center, b.center)) for a, b in links_in(tiles))
    assert length == pytest.approx(minimum_spanning_tree(cdist(centers, centers)).sum())


@pytest.mark.parametrize("loops", [0.1, 0.5, 1])
def test_loops_is_the_expected_number_of_extra_links_for_each_room(loops):
    maps = [ct.dungeon(100, 60, seed=seed, loops=loops).tiles for seed in range(60)]
    rooms = sum(len(rooms_in(tiles)[1]) for tiles in maps)
    extra = sum(len(links_in(tiles)) for tiles in maps) - rooms + len(maps)
    assert extra / rooms == pytest.approx(loops, abs=0.01)


@given(seeds)
def test_without_doors_the_doorways_are_corridor(seed):
    with_doors = ct.dungeon(60, 40, seed=seed).tiles
    expected = np.minimum(with_doors, ct.Tile.CORRIDOR)
    np.testing.assert_array_equal(ct.dungeon(60, 40, seed=seed, doors=False).tiles, expected)


@may_drop_rooms
@given(plans())
def test_the_exit_is_the_floor_farthest_from_the_start(plan):
    level = ct.dungeon(**plan)
    assert level.start in [room.center for room in level.rooms]
    reached = np.zeros(level.tiles.shape, bool)
    reached[level.start[::-1]] = True
    newest = reached
    while np.any((level.tiles == ct.Tile.FLOOR) & ~reached):
        newest = scipy.ndimage.binary_dilation(reached, mask=level.tiles > 0) & ~reached
        reached = reached | newest
    assert newest[level.exit[::-1]]
    assert level.get(*level.exit) == ct.Tile.FLOOR


def test_rooms_far_apart_are_still_joined():
    level = ct.dungeon(1500, 900, attempts=12)
    assert (len(level.rooms), scipy.ndimage.label(level.tiles)[1]) == (12, 1)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"min_room_size": 19, "max_room_size": 30}, "no room fits in 40 x 20 cells"),
        ({"min_room_size": 8, "max_room_size": 6}, "min_room_size 8 is above max_room_size 6"),
        ({"attempts": 0}, "attempts must be 1 to"),
        ({"loops": -1}, "loops must be 0 to"),
    ],
)
def test_bad_input_is_named(options, words):
    with pytest.raises(ct.ArgumentError, match=words):
        ct.dungeon(40, 20, **options)


def test_golden_hash():
    def make():
        level = ct.dungeon(130, 70, seed="golden", attempts=200)
        return digest(level.tiles, level.links, np.array([level.start, level.exit], np.int32))

    assert_golden(make, "eb7035be592eccc4")
