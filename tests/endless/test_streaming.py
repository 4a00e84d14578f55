"""An endless world's chunks and its streamer."""

import math
import pickle
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import pytest
from scipy.spatial import KDTree

import craton as ct
from support.chunks import face_normals
from support.streaming import apply_changes, bits_of, settle

SEED = 1
SIZE = 384
CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))
near_and_far = pytest.mark.parametrize("distance", [0, 1e9])


@cache
def world():
    return ct.EndlessWorld(SEED)


@cache
def dry_place(distance):
    """The middle of the nearest chunk that is well above the sea, and below the trees' limit."""
    side = 65
    middle = (distance // SIZE + 0.5) * SIZE
    heights = world().heightmap((middle, middle), 2 * SIZE * (side - 1), side).heights
    rows, columns = (axis - side // 2 for axis in np.nonzero((heights > 30) & (heights < 120)))
    nearest = np.argmin(np.hypot(rows, columns))
    return middle + 2 * SIZE * int(columns[nearest]), middle + 2 * SIZE * int(rows[nearest])


@cache
def village_place(distance):
    """The middle of a chunk that has a village."""
    areas = (world().area(dry_place(distance), size) for size in (1600, 3200, 6400))
    village = next(village for area in areas for village in area.villages)
    return tuple((np.array(village.position)[::2] // SIZE + 0.5) * SIZE)


def key_at(place):
    return tuple(int(value // SIZE) for value in place)


def drawn_edge(chunk, axis, end):
    """The triangles' edges that lie along one side, each as all the values of its two ends."""
    mesh = chunk.mesh
    on_side = mesh.positions[:, axis] == end * SIZE
    starts, ends = mesh.indices.ravel(), np.roll(mesh.indices, 1, axis=1).ravel()
    along = on_side[starts] & on_side[ends]

    def values(vertices):
        places = mesh.positions[vertices] + chunk.origin
        return map(tuple, np.hstack([places, mesh.normals[vertices], mesh.colors[vertices]]))

    edges = sorted(zip(values(starts[along]), values(ends[along]), strict=True))
    assert sum(abs(a[2 - axis] - b[2 - axis]) for a, b in edges) == SIZE
    return edges


def assert_watertight(chunks, changed):
    pairs = {(x - i, z, 0) for x, z in changed for i in (0, 1)}
    pairs |= {(x, z - j, 2) for x, z in changed for j in (0, 1)}
    for x, z, axis in pairs:
        first, second = chunks.get((x, z)), chunks.get((x + (axis == 0), z + (axis == 2)))
        if first and second:
            twins = sorted((b, a) for a, b in drawn_edge(second, axis, 0))
            assert drawn_edge(first, axis, 1) == twins, f"a crack between {first} and {second}"


def things_on(scene, origin):
    """The place in the world of every instance."""
    places = []
    for node in scene.walk():
        if node.instances is not None:
            local = node.instances["position"].astype(float)
            places.append(local @ node.matrix[:3, :3].T + node.matrix[:3, 3] + origin)
    return np.concatenate([np.empty((0, 3)), *places])


def contents_of(chunk):
    meshes = [node.mesh.positions.tobytes() for node in chunk.scene.walk() if node.mesh]
    return bits_of(chunk), meshes, things_on(chunk.scene, chunk.origin).tobytes()


@pytest.mark.unsanitized
@pytest.mark.parametrize(("distance", "background"), [(0, False), (1e9, True)])
def test_loaded_chunks_are_watertight_after_every_update(distance, background):
    streamer = world().streamer(view_distance=400, detail=0.25, background=background)
    shown, lods = {}, set()
    for step, updates in (((0, 0), 4), ((1, 0), 2), ((0, 0), 2)):
        for _ in range(updates):
            changes = streamer.update(*(village_place(distance) + SIZE * np.array(step)), budget=9)
            streamer.wait()
            apply_changes(shown, changes)
            assert_watertight(shown, [chunk.key for chunk in changes.added + changes.updated])
            lods |= {chunk.lod for chunk in changes.added}
    assert shown == streamer.chunks
    assert len(lods) >= 3


def assert_specs_agree(specs):
    corners = defaultdict(set)
    for (x, z), spec in specs.items():
        for side, beyond in ((1, (x + 1, z)), (2, (x, z + 1))):
            if other := specs.get(beyond):
                lod = max(spec.lod, other.lod)
                assert spec.neighbor_lods[side] == other.neighbor_lods[(side + 2) % 4] == lod
        for corner, (i, j) in enumerate(CORNERS):
            assert spec.corner_lods[corner] >= spec.neighbor_lods[corner]
            assert spec.corner_lods[corner] >= spec.neighbor_lods[corner - 1]
            corners[x + i, z + j].add(spec.corner_lods[corner])
    assert all(len(lods) == 1 for lods in corners.values())


@near_and_far
def test_chunks_agree_on_their_edges_and_corners_after_any_walk(distance):
    random = np.random.default_rng(1)
    planner, shown = world().planner(view_distance=1800, detail=0.25), {}
    place = np.full(2, float(distance))
    for _ in range(150):
        place += random.normal(0, random.choice([0, 300, 1200]), 2)
        apply_changes(shown, planner.update(*place, budget=int(random.choice([1, 7, 60]))))
        assert_specs_agree(shown)


@near_and_far
def test_any_mixture_of_lods_is_watertight(distance):
    x, z = key_at(dry_place(distance))
    table = np.random.default_rng(2).integers(4, 7, (6, 6))
    chunks = {}
    for row, column in np.ndindex(4, 4):
        around = table[row : row + 3, column : column + 3]
        chunks[x + column, z + row] = world().chunk(
            x + column,
            z + row,
            around[1, 1],
            neighbor_lods=around[[0, 1, 2, 1], [1, 2, 1, 0]],
            corner_lods=[around[j : j + 2, i : i + 2].max() for i, j in CORNERS],
        )
    assert_watertight(chunks, chunks)


def surfaces_of(scenes):
    """Square metres of triangles, for each kind of thing."""
    totals = Counter()
    for node in (node for scene in scenes for node in scene.walk()):
        if node.mesh and node.instances is None and node.kind != "ground":
            totals[node.kind] += np.linalg.norm(face_normals(node.mesh), axis=1).sum() / 2
    return totals


@pytest.mark.unsanitized
@near_and_far
def test_the_near_chunks_hold_the_true_ground_and_each_thing_exactly_once(distance):
    middle = np.array(village_place(distance))
    streamer, area = world().streamer(view_distance=1), world().area(middle, size=3 * SIZE)
    chunks = streamer.update(*middle).added

    offsets = np.random.default_rng(3).uniform(-1.5 * SIZE, 1.5 * SIZE, (500, 2))
    true_heights = area.heightmap.to_mesh().height_at(*offsets.T)
    assert streamer.height_at(*(middle + offsets).T) == pytest.approx(true_heights, abs=1e-3)

    streamed = np.concatenate([things_on(chunk.scene, chunk.origin) for chunk in chunks])
    expected = things_on(area.scene, area.origin)
    assert len(streamed) == len(expected) > 1000
    misses, _ = KDTree(streamed).query(expected)
    assert misses.max() < 1e-3  # A float32 is rounded otherwise from each origin.

    surfaces = surfaces_of(chunk.scene for chunk in chunks)
    assert surfaces == pytest.approx(surfaces_of([area.scene]), rel=1e-3)
    assert surfaces["building"] > 0 < surfaces["road"]


@pytest.mark.unsanitized
@pytest.mark.parametrize(("distance", "lods"), [(0, (4, 5, 6)), (1e9, (0, 1, 4, 6))])
def test_threads_order_and_cache_size_change_no_bit(distance, lods):
    specs = [(*key_at(village_place(distance)), lod) for lod in lods]
    uncached = ct.EndlessWorld(SEED, cache_size=0)
    with ThreadPoolExecutor(4) as jobs:
        built = list(jobs.map(lambda spec: uncached.chunk(*spec), specs[::-1]))[::-1]
    for spec, chunk in zip(specs, built, strict=True):
        assert contents_of(chunk) == contents_of(world().chunk(*spec))


def test_a_restitched_chunk_keeps_its_scene_and_equals_a_new_one():
    old = world().chunk(2, 3, 4, neighbor_lods=6)
    edges = {"neighbor_lods": (0, 5, 0, 0), "corner_lods": (6, 0, 0, 0)}
    new = world().chunk(2, 3, 4, previous=old, **edges)
    assert new.scene is old.scene
    assert (new.neighbor_lods, new.corner_lods) == ((4, 5, 4, 4), (6, 5, 5, 4))
    assert contents_of(new) == contents_of(world().chunk(2, 3, 4, **edges))
    assert world().chunk(2, 3, 5, previous=old).scene is not old.scene
    assert world().chunk(2, 4, 4, previous=old).scene is not old.scene


@pytest.mark.parametrize(("before", "after"), [(6, 4), (4, 5), (4, 4)])
def test_a_chunk_eases_in_from_the_surface_that_it_replaces(before, after):
    x, z = key_at(dry_place(0))
    old, new = world().chunk(x, z, before, neighbor_lods=(0, 6, 0, 0)), world().chunk(x, z, after)
    places = new.mesh.positions.clip(1e-3, SIZE - 1e-3)
    expected = old.mesh.height_at(places[:, 0], places[:, 2])
    assert new.morph_heights(old) == pytest.approx(expected, abs=0.01)
    with pytest.raises(ct.ArgumentError, match="previous must be chunk"):
        new.morph_heights(world().chunk(x + 1, z, before))


def test_a_chunk_s_heightfield_lies_on_its_vertices():
    chunk = world().chunk(*key_at(dry_place(1e9)), 5, neighbor_lods=(6, 0, 0, 0))
    field = chunk.heightfield("bullet")
    assert field.heights.tolist() == chunk.mesh.positions[:, 1].tolist()
    assert field.scale == (96, 1, 96)
    assert field.position[::2] == tuple(chunk.origin[::2] + SIZE / 2)
    with pytest.raises(ct.ArgumentError, match="give it the chunk's mesh"):
        chunk.heightfield("jolt")


@pytest.mark.parametrize("view_distance", [1, 384, 385, 2000, 10_000])
def test_no_edge_lies_within_the_view_distance(view_distance):
    planner = world().planner(view_distance)
    planner.update(0, 0)
    assert view_distance <= planner.fog_distance < view_distance + SIZE
    turns = np.linspace(0, math.tau, 500)
    for corner in CORNERS:
        rim = (
            np.array(corner) * (SIZE - 0.01)
            + 0.999 * view_distance * np.c_[np.cos(turns), np.sin(turns)]
        )
        assert set(map(tuple, (rim // SIZE).astype(int).tolist())) <= planner.chunks.keys()


def test_a_far_view_is_mostly_coarse():
    lods = Counter(spec.lod for spec in world().planner(20_000).update(0, 0).added)
    assert lods[0] == 9
    assert sum(count * 2 * (128 >> lod) ** 2 for lod, count in lods.items()) < 1_100_000


@pytest.mark.unsanitized
def test_in_the_background_a_jump_drops_a_few_chunks_at_a_time():
    streamer = world().streamer(view_distance=2500, detail=0.25, background=True)
    x, z = village_place(0)
    settle(streamer, x, z)
    before = streamer.chunks
    shown = dict(before)
    changes = streamer.update(x + 50_000, z, budget=0)
    assert 0 < len(changes.removed) <= 64 < len(before)
    while True:  # Back again, before all have gone.
        apply_changes(shown, changes)
        assert_specs_agree(shown)
        if not changes.pending:
            break
        streamer.wait()
        changes = streamer.update(x, z)
    assert shown.keys() == before.keys()
    assert all(bits_of(shown[key]) == bits_of(before[key]) for key in shown)


def test_a_chunk_pickles_with_its_scene():
    chunk = world().chunk(2, 3, 5, corner_lods=6)
    copy = pickle.loads(pickle.dumps(chunk))
    assert (copy.corner_lods, contents_of(copy)) == (chunk.corner_lods, contents_of(chunk))
    with pytest.raises(ct.ArgumentError, match="previous is a copy"):
        world().chunk(2, 3, 5, previous=copy)


def test_places_past_the_world_s_limit_are_refused():
    with pytest.raises(ct.LimitError, match="world's limit"):
        world().streamer().update(2e12, 0)
    with pytest.raises(ct.LimitError, match="world's limit"):
        world().chunk(2**62, 0)


def test_the_horizon_is_there_at_the_world_s_limit():
    specs = world().planner(20_000).update(1e12, -1e12).added
    assert np.isfinite(world().chunk(*max(specs)[:3]).mesh.positions).all()
