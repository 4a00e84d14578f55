"""What a streamer loads, when, and at what LOD."""

import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from support.streaming import (
    SIZE,
    apply_changes,
    assert_watertight,
    bits_of,
    disc,
    is_idle,
    keys_of,
    middle_of,
    rough_terrain,
    settle,
    world_triangles,
)

steps = st.tuples(st.integers(-3, 3), st.integers(-3, 3), st.sampled_from([0, 1, 2, 5, None]))
walks = st.lists(steps, min_size=4, max_size=10)
starts = st.sampled_from([0, -7, 125_000_000, -125_000_000])


def lods_of(streamer):
    return {key: chunk.lod for key, chunk in streamer.chunks.items()}


def test_chunks_come_nearest_first():
    streamer = rough_terrain().streamer(load_radius=5)
    keys = [key for _ in range(30) for key in keys_of(streamer.update(-0.5, 9, budget=3).added)]
    distances = [math.dist(key, (-1, 1)) for key in keys]
    assert distances == sorted(distances)
    assert sorted(keys) == sorted(disc(5, -1, 1))


def test_an_update_builds_no_more_than_its_budget_and_counts_the_rest():
    streamer = rough_terrain().streamer(load_radius=2)
    found = [streamer.update(0, 0, budget) for budget in (0, 4, 1, 100, 1)]
    assert [(len(c.added), c.pending) for c in found] == [(0, 13), (4, 9), (1, 8), (8, 0), (0, 0)]


def test_changing_a_lod_takes_budget_and_dropping_takes_none():
    streamer = rough_terrain().streamer(4, 4, lod_distances=(1, 2), lod_hysteresis=0)
    streamer.update(0, 0)
    assert set(streamer.update(*middle_of(2, 0), budget=0).removed) == disc(4) - disc(4, 2, 0)
    pending = True
    while pending:
        before = lods_of(streamer)
        pending = streamer.update(*middle_of(2, 0), budget=1).pending
        assert len(lods_of(streamer).items() - before.items()) == 1


@pytest.mark.parametrize("radius", [0, 1, 2.5, 6])
def test_the_area_is_round_or_square(radius):
    span = range(-int(radius), int(radius) + 1)
    for shape, keys in ("round", disc(radius)), ("square", {(x, z) for x in span for z in span}):
        streamer = rough_terrain().streamer(radius, shape=shape)
        streamer.update(1, 1)
        assert streamer.chunks.keys() == keys


def test_a_chunk_stays_until_it_is_past_the_unload_radius():
    streamer = rough_terrain().streamer(load_radius=2, unload_radius=4)
    streamer.update(0, 0)
    assert streamer.update(*middle_of(2, 0)).removed == []
    assert sorted(streamer.update(*middle_of(3, 0)).removed) == [(-2, 0), (-1, -1), (-1, 1)]
    assert streamer.chunks.keys() == (disc(2) | disc(2, 2, 0) | disc(2, 3, 0)) & disc(4, 3, 0)


@pytest.mark.parametrize("shape", ["round", "square"])
def test_pacing_over_a_border_or_round_a_corner_builds_nothing(shape):
    streamer = rough_terrain().streamer(5, lod_distances=(1, 2, 4), shape=shape)
    lap = [(0.1, 0.1), (-0.1, 0.1), (0.1, 0.1), (-0.1, -0.1), (0.1, -0.1), (-0.1, 0.1)]
    for position in lap:
        streamer.update(*position)
    assert all(is_idle(streamer.update(*position)) for position in lap * 2)


def test_lod_goes_by_distance():
    streamer = rough_terrain().streamer(6, lod_distances=(1, 2.5, 4))
    streamer.update(0, 0)
    assert lods_of(streamer) == {
        key: sum(math.hypot(*key) > limit for limit in (1, 2.5, 4)) for key in disc(6)
    }


@pytest.mark.parametrize(("hysteresis", "away"), [(0, [0, 0, 0, 1, 1, 1]), (2, [0, 0, 0, 0, 0, 1])])
def test_a_chunk_coarsens_late_and_refines_on_time(hysteresis, away):
    streamer = rough_terrain().streamer(6, lod_distances=(2,), lod_hysteresis=hysteresis)
    lods = []
    for x in (0, 1, 2, 3, 4, 5, 4, 3, 2):
        streamer.update(*middle_of(x, 0))
        lods.append(streamer.chunks[0, 0].lod)
    assert lods == [*away, 1, 1, 0]


def test_restitching_a_neighbour_is_a_free_update():
    streamer = rough_terrain().streamer(1, lod_distances=(0,))
    (before,) = streamer.update(0, 0, budget=1).added
    changes = streamer.update(0, 0, budget=1)
    (added,), (after,) = changes.added, changes.updated
    assert (added.lod, after.key, after.lod, changes.pending) == (1, (0, 0), 0, 3)
    assert_watertight({added.key: added, after.key: after})
    with pytest.raises(AssertionError, match="crack"):
        assert_watertight({added.key: added, before.key: before})


@pytest.mark.parametrize("shape", ["round", "square"])
@pytest.mark.parametrize("radius", [1, 2, 4.5, 8])
def test_the_fog_ends_where_the_edge_can_come_nearest(shape, radius):
    streamer = rough_terrain().streamer(radius, shape=shape)
    streamer.update(0, 0)
    missing = disc(20) - streamer.chunks.keys()
    corners = {(x + i, z + j) for x, z in missing for i in (0, 1) for j in (0, 1)}
    nearest = min(math.dist(corner, (i, j)) for corner in corners for i in (0, 1) for j in (0, 1))
    assert streamer.fog_distance == pytest.approx(nearest * SIZE)


@pytest.mark.parametrize("background", [False, True])
@given(starts, walks, st.sampled_from(["round", "square"]), st.booleans())
def test_after_any_walk_only_the_rim_is_open(background, start, walk, shape, digs):
    terrain = rough_terrain()
    streamer = terrain.streamer(
        3, 4, (0, 1, 2), lod_hysteresis=0.5, shape=shape, background=background
    )
    x, z, shown = start, -start, {}
    for east, south, budget in walk:
        x, z = x + east, z + south
        if digs:
            terrain.edit("raise", x * SIZE, z * SIZE, radius=7, amount=2)
        apply_changes(shown, streamer.update(*middle_of(x, z), budget))
        assert shown == streamer.chunks
        assert_watertight(shown)
        if east % 2:
            streamer.wait()
    settle(streamer, *middle_of(x, z), budget=7)
    assert streamer.chunks.keys() >= disc(3, x, z)
    assert_watertight(streamer.chunks)


@given(starts, walks)
def test_a_planner_plans_what_a_streamer_builds(start, walk):
    terrain = rough_terrain()
    streamer, planner = (make(2, 3, (0, 1)) for make in (terrain.streamer, terrain.planner))
    x = z = start
    for east, south, budget in walk:
        x, z = x + east, z + south
        terrain.edit("raise", x * SIZE, z * SIZE, radius=3, amount=1)
        built, plan = (each.update(*middle_of(x, z), budget) for each in (streamer, planner))
        assert (plan.removed, plan.pending) == (built.removed, built.pending)
        for specs, chunks in (plan.added, built.added), (plan.updated, built.updated):
            assert keys_of(specs) == keys_of(chunks)
            assert [bits_of(terrain.chunk(**spec._asdict())) for spec in specs] == list(
                map(bits_of, chunks)
            )
    assert planner.chunks.keys() == streamer.chunks.keys()
    assert planner.fog_distance == streamer.fog_distance


@pytest.mark.parametrize("background", [False, True])
def test_an_edit_rebuilds_the_chunks_that_it_touches_at_once_and_no_others(background):
    terrain = rough_terrain()
    streamer = terrain.streamer(3, background=background)
    settle(streamer, 0, 0)
    terrain.edit("raise", SIZE, SIZE / 2, radius=2, amount=5)
    assert sorted(keys_of(streamer.update(0, 0, budget=0).updated)) == [(0, 0), (1, 0)]
    assert all(bits_of(c) == bits_of(terrain.chunk(*key)) for key, c in streamer.chunks.items())
    terrain.edit("raise", 500, 500, radius=2, amount=5)
    assert is_idle(streamer.update(0, 0))


@pytest.mark.parametrize("start", [0, -125_000_000])
def test_heights_and_normals_are_those_of_the_shown_triangles(start):
    streamer = rough_terrain().streamer(3, lod_distances=(0, 1, 2))
    streamer.update(*middle_of(start, start))
    streamer.update(*middle_of(start + 2, start), budget=5)
    triangles = world_triangles(streamer.chunks.values())
    x, y, z = np.einsum("k,tkc->ct", [0.25, 0.125, 0.625], triangles)
    facing = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    facing /= np.linalg.norm(facing, axis=1, keepdims=True)
    np.testing.assert_allclose(streamer.height_at(x, z), y, atol=1e-6)
    np.testing.assert_allclose(streamer.normal_at(x, z), facing, atol=1e-6)
    x, y, z = triangles.reshape(-1, 3).T
    np.testing.assert_allclose(streamer.height_at(x, z), y, atol=1e-6)


def test_there_is_no_height_where_nothing_is_loaded():
    streamer = rough_terrain().streamer(0)
    assert math.isnan(streamer.height_at(1, 1))
    streamer.update(1, 1)
    assert np.isnan(streamer.height_at([-0.01, 0, SIZE, 8.01], 1)).tolist() == [1, 0, 0, 1]
    assert np.isnan(streamer.normal_at(50, 1)).all()


def test_a_jump_of_a_billion_metres_just_works():
    streamer = rough_terrain().streamer(3, lod_distances=(1,))
    streamer.update(0, 0)
    changes = streamer.update(1e9, -1e9)
    assert set(changes.removed) == disc(3)
    assert set(keys_of(changes.added)) == disc(3, 125_000_000, -125_000_000)
    assert_watertight(streamer.chunks)


def test_threads_may_share_a_streamer():
    streamer = rough_terrain().streamer(6)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda _: streamer.update(0, 0, budget=1), range(200)))
    assert sorted(key for changes in found for key in keys_of(changes.added)) == sorted(disc(6))


def test_changes_pickle():
    plan = rough_terrain().planner(1).update(0, 0)
    assert pickle.loads(pickle.dumps(plan)) == plan


@pytest.mark.parametrize(
    ("kind", "more"), [("streamer", {}), ("streamer", {"background": True}), ("planner", {})]
)
def test_a_pickled_follower_is_put_down_where_the_original_stands(kind, more):
    def loaded(follower):
        return {key: chunk.lod for key, chunk in follower.chunks.items()}

    terrain = rough_terrain()
    original = getattr(terrain, kind)(2, lod_distances=[1], shape="square", **more)
    assert pickle.loads(pickle.dumps(original)).chunks == {}
    original.update(0, 0, budget=3)
    original.update(500, -90, budget=1)
    stored = pickle.dumps(original)
    copy = pickle.loads(stored)
    fresh = terrain.planner(2, lod_distances=[1], shape="square")
    fresh.update(500, -90)
    assert b"craton._" not in stored
    assert type(copy) is type(original)
    assert loaded(copy) == loaded(fresh)
    assert len(copy.chunks) == 25


@pytest.mark.parametrize("kind", ["streamer", "planner"])
@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"load_radius": 5, "unload_radius": 4}, r"unload_radius \(4\) must not be below"),
        ({"load_radius": 257}, "load_radius must be 0 to 256"),
        ({"load_radius": math.nan}, "load_radius"),
        ({"unload_radius": 1e9}, "unload_radius must be 0 to 258"),
        ({"lod_distances": (1, 2, 3, 4)}, "LOD 4, which cannot divide a resolution of 8"),
        ({"lod_distances": (3, 2)}, "must rise, got 2 after 3"),
        ({"lod_distances": (math.nan,)}, "lod_distances must be 0 to 256"),
        ({"lod_distances": [[1, 2]]}, "flat list"),
        ({"lod_hysteresis": -1}, "lod_hysteresis"),
        ({"shape": "oval"}, "round"),
        ({"load_raduis": 3}, "did you mean 'load_radius'"),
    ],
)
def test_bad_settings_are_refused_with_the_reason(kind, options, reason):
    with pytest.raises(ct.CratonError, match=reason):
        getattr(rough_terrain(), kind)(**options)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((math.nan, 0), "(?i)nan"),
        ((0, -math.inf), "(?i)inf"),
        ((2e12, 0), "limit|within"),
        (("3", 0), "x must be a number"),
        ((0, 0, -1), "budget must not be negative"),
        ((0, 0, 1.5), "budget must be a whole number"),
    ],
)
def test_a_bad_update_is_refused_and_changes_nothing(arguments, reason):
    streamer = rough_terrain().streamer(1)
    streamer.update(0, 0)
    with pytest.raises(ct.CratonError, match=reason):
        streamer.update(*arguments)
    assert is_idle(streamer.update(0, 0))
    assert streamer.chunks.keys() == disc(1)
