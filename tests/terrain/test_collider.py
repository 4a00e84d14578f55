"""Heightfields in each engine's layout, and triangle-mesh colliders."""

import json

import numpy as np
import pytest

import craton as ct
from support.common import assert_golden, assert_same_bits, digest
from support.node import run_in_node

LAND = 40 + 25 * ct.noise("perlin", seed=2, frequency=0.09, fractal="fbm", octaves=3)
MATCHES = [
    ("rapier", "northeast"),
    ("bullet", "northeast"),
    ("bullet", "northwest"),
    ("physx", "northeast"),
    ("physx", "northwest"),
    ("jolt", "northwest"),
]


def engine_height(field, x, z):
    """The ground that the engine builds from its constructor's arguments alone."""
    first, second = field.counts
    cell = np.array(field.scale)[[0, 2]]
    corner, base = np.array(field.position)[[0, 2]], field.position[1]
    if field.engine == "rapier":
        grid = field.heights.reshape(second + 1, first + 1)
        corner, cell = corner - cell / 2, cell / (second, first)
    elif field.engine == "physx":
        grid = field.heights.reshape(first, second)
    else:
        grid = field.heights.reshape(second, first).T
    if field.engine == "bullet":
        corner = corner - cell * (first - 1, second - 1) / 2
        base -= (field.min_height + field.max_height) / 2
    (u, v), whole = np.modf([(x - corner[0]) / cell[0], (z - corner[1]) / cell[1]])
    i, j = whole.astype(int)
    a, b, c, d = (grid[i + di, j + dj].astype(np.float64) for dj in (0, 1) for di in (0, 1))
    if field.engine == "jolt" or field.flip_diagonal:
        y = a + np.where(u > v, (b - a) * u + (d - b) * v, (d - c) * u + (c - a) * v)
    else:
        far = d + (c - d) * (1 - u) + (b - d) * (1 - v)
        y = np.where(u + v < 1, a + (b - a) * u + (c - a) * v, far)
    return base + y * field.scale[1]


def points_in(corner, size, count=400):
    return (
        np.random.default_rng(0).uniform(0.01, np.subtract(size, 0.01), (count, 2)).T
        + np.c_[list(corner)]
    )


@pytest.mark.parametrize(("engine", "diagonal"), MATCHES)
@pytest.mark.parametrize(("index", "lod"), [(-1, 0), (5 * 10**7, 2)])
def test_a_regions_heightfield_is_the_drawn_ground(engine, diagonal, index, lod):
    terrain = ct.Terrain(LAND, chunk_size=20, resolution=16, diagonal=diagonal)
    terrain.edit("crater", 20 * index + 30, -50, radius=8, amount=3)
    field = terrain.heightfield(index, -3, engine, chunks=(3, 2), lod=lod)
    x, z = points_in((20 * index, -60), (60, 40))
    expected = terrain.height_at(x, z, lod=lod)
    tolerance = 5e-4 if engine == "physx" else 1e-6
    np.testing.assert_allclose(engine_height(field, x, z), expected, 0, tolerance)
    assert field.center == (20 * index + 30, (field.min_height + field.max_height) / 2, -40)


@pytest.mark.parametrize(("engine", "diagonal"), MATCHES)
def test_a_heightmaps_heightfield_lies_as_its_mesh_does(engine, diagonal):
    ground = ct.Heightmap(LAND.grid(5, 3, step=4), spacing=(2, 3))
    field = ground.heightfield(engine, diagonal=diagonal)
    x, z = points_in((-4, -3), (8, 6))
    expected = ground.to_mesh(diagonal=diagonal).height_at(x, z)
    np.testing.assert_allclose(engine_height(field, x, z), expected, 0, 5e-4)
    assert (field.min_height, field.max_height) == (ground.heights.min(), ground.heights.max())


def test_jolt_gets_a_square_padded_with_holes():
    field = ct.Heightmap(np.ones((3, 5))).heightfield("Jolt", diagonal="northwest")
    assert field.samples == (5, 5)
    assert field.heights.tolist() == [1] * 15 + [np.finfo(np.float32).max] * 10


def test_physx_neighbours_meet_exactly():
    fields = [ct.Terrain(LAND).heightfield(x, 0, "physx") for x in (0, 1)]
    west, east = (f.heights.reshape(65, 65) * f.scale[1] + f.position[1] for f in fields)
    assert fields[0].heights.dtype == np.int16
    assert_same_bits(west[-1], east[0])


@pytest.mark.parametrize(("low", "high"), [(5, 5), (-400, 8848), (0, 65534 / 1024), (0, 64)])
def test_physx_integers_hold_any_range(low, high):
    field = ct.Heightmap([[low, high], [low, high]]).heightfield("physx")
    found = field.heights[1:3] * field.scale[1] + field.position[1]
    np.testing.assert_allclose(found, [low, high], 0, max(1 / 2048, (high - low) / 65534))


@pytest.mark.parametrize("diagonal", ["northeast", "northwest"])
def test_a_collision_mesh_is_the_drawn_ground_with_no_skirt_or_seam(diagonal):
    terrain = ct.Terrain(LAND, chunk_size=20, resolution=16, diagonal=diagonal, skirt=3)
    terrain.edit("crater", -1e9 + 20, 40, radius=8, amount=3)
    mesh = terrain.collision_mesh(-5 * 10**7, 1, chunks=(2, 3), lod=1)
    assert (mesh.vertex_count, mesh.triangle_count) == (17 * 25, 2 * 16 * 24)
    x, z = points_in((0, 0), (40, 60))
    expected = terrain.height_at(x - 1e9, z + 20, lod=1)
    np.testing.assert_allclose(mesh.height_at(x, z), expected, 0, 1e-5)


def cast_in(script, folder, collider, origins, directions):
    job = {"collider": collider, "origins": origins, "directions": directions}
    (folder / "job.json").write_text(json.dumps(job, default=np.ndarray.tolist))
    return np.array(run_in_node(script, [folder / "job.json"]), np.float64)


@pytest.mark.parametrize(
    ("shape", "index", "lod"), [("field", -2, 0), ("field", 15_625_000, 1), ("mesh", -2, 0)]
)
def test_rapier_agrees_with_height_at_to_a_millimetre(tmp_path, shape, index, lod):
    terrain = ct.Terrain(LAND)
    terrain.edit("crater", 64 * index + 64, -30, radius=15, amount=3)
    # Rapier works in floats, so far out a game moves the world's origin to the player.
    shift = np.array([64.0 * index if index > 0 else 0, 0, 0])
    if shape == "field":
        field = terrain.heightfield(index, -1, chunks=(2, 1), lod=lod)
        collider = {**field._asdict(), "position": field.position - shift}
    else:
        mesh = terrain.collision_mesh(index, -1, chunks=(2, 1))
        arrays = {"vertices": mesh.positions.ravel(), "indices": mesh.indices.ravel()}
        collider = {**arrays, "position": terrain.chunk(index, -1).origin}
    x, z = points_in((64 * index + 8, -56), (112, 48), 2000)
    origins = np.column_stack([x, np.full(2000, 70), z])
    ways = np.tile([(0, -1, 0), (0.08, -1, -0.06)], (1000, 1))
    distances = cast_in("rapier.js", tmp_path, collider, origins - shift, ways)
    points = origins + ways * distances[:, None]
    expected = terrain.height_at(points[:, 0], points[:, 2], lod=lod)
    np.testing.assert_allclose(points[:, 1], expected, 0, 1e-3)
    np.testing.assert_allclose(terrain.raycast(origins, ways, lod=lod).point, points, 0, 1e-3)


@pytest.mark.parametrize(("diagonal", "lod"), [("northeast", 0), ("northwest", 1)])
def test_the_manuals_call_in_ammo_agrees_with_height_at_to_a_millimetre(tmp_path, diagonal, lod):
    terrain = ct.Terrain(LAND, diagonal=diagonal)
    field = terrain.heightfield(-2, -1, "bullet", chunks=(2, 1), lod=lod)
    x, z = points_in((-120, -56), (112, 48))
    origins = np.column_stack([x, np.full(400, 70), z])
    ways = np.tile([(0, -1, 0), (0.08, -1, -0.06)], (200, 1))
    distances = cast_in("ammo.js", tmp_path, field._asdict(), origins, ways)
    assert np.isfinite(distances).all()
    x, y, z = (origins + ways * distances[:, None]).T
    np.testing.assert_allclose(y, terrain.height_at(x, z, lod=lod), 0, 1e-3)


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda: ct.Terrain(LAND).heightfield(0, 0, "jolt"), 'diagonal="northwest" on the terrain'),
        (lambda: ct.Terrain(LAND, diagonal="northwest").heightfield(0, 0), 'diagonal="northeast"'),
        (lambda: ct.heightmap(4, 4).heightfield("jolt"), 'diagonal="northwest" here'),
        (lambda: ct.Heightmap([[1, 2]]).heightfield(), "2 x 2"),
        (lambda: ct.Terrain(LAND).heightfield(0, 0, "havok"), "rapier"),
        (lambda: ct.Terrain(LAND).heightfield(0, 0, "physx", height_step=1e-6), "16 bits"),
        (lambda: ct.Terrain(LAND).heightfield(0, 0, chunks=0), "chunks"),
        (lambda: ct.Terrain(LAND).heightfield(0, 0, chunks=10**6), "limit"),
        (lambda: ct.Terrain(LAND).collision_mesh(2**62, 0), "1e12|1000000000000"),
        (lambda: ct.Terrain(LAND).collision_mesh(0, 0, lod=7), "(?i)lod"),
    ],
)
def test_bad_input_is_refused_with_the_way_out(act, words):
    with pytest.raises(ct.CratonError, match=words):
        act()


def test_golden():
    def make():
        parts = []
        for engine, diagonal in MATCHES:
            terrain = ct.Terrain(LAND, chunk_size=44.8, diagonal=diagonal)
            parts += terrain.heightfield(-7, 10**7, engine, chunks=(2, 1), lod=1)[1:]
        mesh = terrain.collision_mesh(-7, 10**7)
        return digest(*parts, mesh.positions, mesh.indices)

    assert_golden(make, "aff9f8918fdbed12")
