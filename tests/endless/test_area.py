"""Areas of an endless world, near the origin and a billion metres out."""

import dataclasses
import json
from collections import Counter
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest

import craton as ct
from support.node import assert_valid_glb
from support.world_checks import assert_clear

pytestmark = pytest.mark.unsanitized  # tests/c/internal/endless_area.c reaches the same code.

SEED = 7
KINDS = "rivers", "lakes", "villages", "roads", "bridges", "places"
MAPS = "water", "water_level", "water_distance", "flow", "biomes", "moisture", "weights"
MAPS += "biome_colors", "colors", "land_use", "road_mask"
near_and_far = pytest.mark.parametrize("distance", [0, 1e9])


@cache
def world():
    return ct.EndlessWorld(SEED)


@cache
def crossing(distance):
    """An area with a village in its middle, and a bridge."""
    for step in range(60):
        around = world().area((distance + 1500 * step, -distance), 1500)
        for village in around.villages:
            area = world().area(6 * np.rint(np.array(village.position[::2]) / 6), 480)
            if area.rivers and area.bridges:
                return area
    raise AssertionError("no village has a bridge near it")


def bits_of(feature):
    values = feature if isinstance(feature, tuple) else dataclasses.astuple(feature)
    return [value.tobytes() if isinstance(value, np.ndarray) else value for value in values]


def features_of(area):
    return {(kind, each.id): bits_of(each) for kind in KINDS for each in getattr(area, kind)}


def things_of(area):
    """How many of each building and instance stand in its scene."""
    return Counter(
        name
        for node in area.scene.walk()
        if node.mesh and (node.instances is not None or node.kind == "building")
        for name in [node.name] * (1 if node.instances is None else len(node.instances))
        if node.name not in ("terraces", "fences")
    )


@near_and_far
def test_areas_that_overlap_agree_to_the_bit(distance):
    area = crossing(distance)
    other = world().area(np.add(area.origin[::2], (120, 60)), 480)
    ours, theirs = features_of(area), features_of(other)
    shared = ours.keys() & theirs.keys()
    assert {"villages", "places"} <= {kind for kind, _ in shared}
    assert [key for key in shared if ours[key] != theirs[key]] == []
    for name in MAPS:
        assert np.array_equal(getattr(area, name)[20:, 40:], getattr(other, name)[:-20, :-40]), name
    assert np.array_equal(area.heightmap.heights[20:, 40:], other.heightmap.heights[:-20, :-40])


def test_features_are_those_of_a_wider_area_that_touch_it():
    area = crossing(0)
    wider = world().area(area.origin[::2], 800, resolution=9)
    assert wider.spacing > 50

    def reach(points):
        return abs(np.atleast_2d(points) - area.origin)[:, ::2].max(axis=1).min() - 240

    assert area.places == tuple(each for each in wider.places if reach(each.position) < 0)
    for kind in ("rivers", "roads"):
        listed = [each.id for each in getattr(area, kind)]
        assert listed == sorted(set(listed))
        for each in getattr(wider, kind):
            assert reach(each.points) < 40 if each.id in listed else reach(each.points) > 0
    assert features_of(area).items() <= features_of(wider).items()


@near_and_far
def test_features_lie_on_its_maps_and_refer_to_each_other_by_id(distance):
    area = crossing(distance)
    roads = {road.id: road for road in area.roads}
    for bridge in area.bridges:
        ends = roads[bridge.road].points[bridge.span][[0, -1]]
        assert ends == pytest.approx(np.array([bridge.start, bridge.end]), rel=0, abs=0.01)
    named = {place.id: place.name for place in area.places if place.kind == "village"}
    (village,) = (each for each in area.villages if each.id in named)
    assert village.name == named[village.id]
    assert {*village.plots["village"], *village.gates["village"]} == {village.id}
    assert village.id in {end for road in area.roads for end in (road.start, road.end)}

    def under(points, values):
        cells = np.rint((points - area.origin)[:, ::2] / area.spacing).astype(int) + 80
        columns, rows = cells[((cells >= 0) & (cells <= 160)).all(axis=1)].T
        return values[rows, columns]

    houses = village.plots[village.plots["kind"] == 0]["position"]
    assert set(under(houses, area.land_use)) == {ct.LandUse.PLOT}
    assert under(np.vstack([river.points for river in area.rivers]), area.water).all()


@near_and_far
def test_no_plant_stands_in_water_on_a_road_or_in_a_house(distance):
    area = crossing(distance)
    plots = area.plots.copy()
    plots["position"] -= area.origin
    assert len(area.plants) > 200
    assert_clear(
        SimpleNamespace(
            plants=area.plants,
            plots=plots,
            water=area.water,
            heightmap=area.heightmap,
            rivers=[dataclasses.replace(it, points=it.points - area.origin) for it in area.rivers],
            roads=[dataclasses.replace(it, points=it.points - area.origin) for it in area.roads],
        )
    )


@near_and_far
def test_nothing_floats_over_the_scenes_ground(distance):
    area = crossing(distance)
    ground = ct.Scene()
    for tile in area.scene.find("/ground").children:
        ground.add(tile.mesh)
    forest = [node for node in area.scene.find("/forests").walk() if node.mesh]
    feet = np.vstack([node.instances["position"] for node in forest])
    assert sorted(feet.tolist()) == sorted(area.plants["position"].tolist())
    rays = ct.Raycaster(ground)
    assert (feet[:, 1] - rays.height_at(feet[:, 0], feet[:, 2])).max() < 0.01

    x, y, z = (area.plots[area.plots["kind"] == 0]["position"] - area.origin).T
    assert np.nanmax(abs(y - rays.height_at(x, z))) < 0.05
    for node in area.scene.find("/roads").walk():
        if node.mesh and not node.colliders and "bridge" not in node.name:
            x, y, z = node.mesh.positions.T
            assert np.nanmedian(y - rays.height_at(x, z)) == pytest.approx(0.045, abs=0.02)


def test_the_quarters_of_an_area_have_each_thing_once():
    whole = crossing(1e9)
    steps = [(east, south) for east in (-120, 120) for south in (-120, 120)]
    quarters = [world().area(whole.origin[::2] + step, 240) for step in steps]
    assert sum(map(things_of, quarters), Counter()) == things_of(whole)
    groups = [node.name for node in whole.scene.children]
    assert len(groups) == len(set(groups))
    assert {"ground", "water", "villages", "roads", "forests"} <= set(groups)


def test_walkability_is_in_world_metres():
    area = crossing(1e9)
    house = next(plot for plot in area.plots if plot["kind"] == 0)["position"][::2]
    walkable = area.walkability(center=house, size=60)
    assert abs(np.array(walkable.origin) - (house - 30)).max() <= 0.5
    grid = ct.PathGrid(walkable)
    lanes = [gate["position"][::2] for gate in area.gates]
    column, row = grid.to_cells(house)
    assert walkable.costs[row, column] == 0
    whole = area.walkability(cell_size=1)
    columns, rows = ct.PathGrid(whole).to_cells(lanes).T
    assert whole.costs[rows, columns].all()
    with pytest.raises(ct.ArgumentError, match="needs the true ground"):
        world().area(size=9000).walkability()


def test_a_saved_folder_is_valid_and_measured_from_its_origin(tmp_path):
    bridge = crossing(1e9).bridges[0]
    area = world().area(bridge.start[::2], 100)
    area.save(tmp_path, preview_size=32)
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    assert (manifest["origin"], manifest["seed"]) == (area.origin.tolist(), str(SEED))
    saved = {
        each["properties"]["id"]: each
        for each in json.loads((tmp_path / "features.geojson").read_text())["features"]
    }
    assert bridge.id in saved
    for line in area.rivers + area.roads:
        east, north, up = np.array(saved[line.id]["geometry"]["coordinates"]).T
        assert abs(np.c_[east, up, -north] + area.origin - line.points).max() < 0.002
    assert all(saved[river.id]["properties"].get("into") == river.into for river in area.rivers)
    assert_valid_glb(tmp_path / "world.glb")


def saved_spawn(area, folder):
    """In world metres, once its manifest and its scenes agree."""
    area.save(folder, engine="godot", preview_size=32)
    spawn = json.loads((folder / "manifest.json").read_text())["spawn"]["position"]
    assert ct.read_scene(folder / "world.glb").find("spawn").position == pytest.approx(spawn)
    assert '[node name="spawn" type="Marker3D" parent="."' in (folder / "world.tscn").read_text()
    return area.origin + spawn


def test_a_saved_area_starts_the_player_on_open_ground(tmp_path):
    village = crossing(1e9).villages[0]
    area = world().area(village.plots["position"][0, ::2], 60)
    assert area.scene.find("spawn") is None
    x, y, z = saved_spawn(area, tmp_path)
    assert y == pytest.approx(world().height_at(x, z), abs=1e-3)
    grid = area.walkability(cell_size=0.5)
    column, row = (np.subtract((x, z), grid.origin) / 0.5).astype(int)
    assert grid.costs[row, column] == 1


def test_a_saved_area_keeps_the_worlds_spawn_point(tmp_path):
    spawn = world().spawn.position
    area = world().area(np.add(spawn[::2], 15), 40)
    assert saved_spawn(area, tmp_path) == pytest.approx(spawn, abs=1e-3)


def test_a_render_shows_the_land_beyond_the_area():
    """So the same eye sees the same from a small area as from one that has it all."""
    whole = crossing(1e9)
    small = world().area(whole.origin[::2], 24)
    top = float(whole.heightmap.heights.max())
    view = {"position": (0, top + 150, 9), "target": (0, top, 0), "fov": 0.8, "samples": 4}
    light = ct.Environment(fog_start=400, fog_end=500)
    expected = np.array(whole.scene.render(24, 16, environment=light, **view), float)
    alone = np.array(small.scene.render(24, 16, environment=light, **view), float)
    seen = np.array(small.render(24, 16, environment=light, **view), float)
    assert abs(seen - expected).mean() < abs(alone - expected).mean() / 3


def test_the_cameras_stand_in_the_village_and_on_the_highest_ground():
    area = crossing(0)
    x, y, z = area.camera("street")["position"]
    assert np.hypot(x, z) < max(village.radius for village in area.villages)
    heights = area.heightmap.heights
    assert y - heights[round(z / 3) + 80, round(x / 3) + 80] == pytest.approx(1.7, abs=0.6)
    x, y, z = area.camera("summit")["position"]
    assert heights[round(z / 3) + 80, round(x / 3) + 80] == heights.max() < y
    with pytest.raises(ct.ArgumentError, match="no village 99"):
        area.camera("village", village=99)


@pytest.mark.parametrize(("size", "spacing"), [(1, 3), (3270, 3), (20_000, 24), (500_000, 768)])
def test_its_ground_covers_the_square_out_to_the_worlds_limit(size, spacing):
    center = np.array([1e12 - size / 2, 1234.5 - 1e12 + size / 2])
    area = world().area(center, size)
    assert area.spacing == spacing
    assert (area.origin % spacing == 0).all()
    spare = (area.size[0] - size) / 2 - abs(area.origin[::2] - center)
    assert spare.min() >= 0
    assert area.size[0] <= size + 8 * spacing
    with pytest.raises(ct.ArgumentError, match="must be"):
        world().area(center + 1, size)
