"""Sites are level, dry and clear, change only what is near, and carry their models."""

import functools
import shutil
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from matplotlib.path import Path

import craton as ct
from craton import guides as g
from support.guides_sites import sites
from support.worlds import fingerprint, quiet_world

PLAIN = ct.Heightmap(np.full((65, 65), 10.0), spacing=5)


@functools.cache
def island():
    return quiet_world(3, resolution=161, size=1100, peak=110)


def shaped(land, *guides, **options):
    return ct.World.landform(land, guides=guides, **options).add_shaping()


def holds(site, points):
    if site.outline:
        return Path(site.outline).contains_points(points)
    return np.hypot(*(points - site.at).T) <= site.radius


def warnings_of(make):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return make(), [str(each.message) for each in caught]


@settings(max_examples=6)
@given(sites(400))
def test_a_site_is_level_dry_and_clear(site):
    """To a millimetre on the finished triangles."""
    world, said = warnings_of(lambda: island().replace(guides=[site]))
    assert not [text for text in said if text.startswith("guides[")]
    (place,) = [place for place in world.places if place.kind == "site"]
    near = np.random.default_rng(0).uniform(-140, 140, (20_000, 2)) + place.position[::2]
    inside = near[holds(site, near)]
    assert len(inside) > 0
    assert world.height_at(*inside.T) == pytest.approx(place.position[1], abs=1e-3)

    rows, columns = np.rint(inside / world.heightmap.spacing + 80).astype(int).T[::-1]
    assert not world.water[rows, columns].any()
    assert not world.land_use[rows, columns].any()
    others = [other.position for other in world.places if other.kind not in ("site", "peak")]
    standing = [others, world.plants["position"], world.plots["position"]]
    for positions in standing + [road.points for road in world.roads]:
        assert not holds(site, np.reshape(positions, (-1, 3))[:, ::2]).any()


@settings(max_examples=10)
@given(sites(400))
def test_an_apron_reaches_no_more_than_240_m(site):
    before = island().after("erosion")
    after = before.replace(guides=[site])
    rows, columns = np.nonzero(after.heightmap.heights != before.heightmap.heights)
    changed = (np.column_stack([columns, rows]) - 80) * before.heightmap.spacing
    middle, diagonal = site.at or np.mean(site.outline, axis=0), 10
    radius = site.radius or np.hypot(*(site.outline - middle).T).max()
    assert 0 < np.hypot(*(changed - middle).T).max() <= radius + diagonal + 240


def test_an_apron_is_no_cylinder_or_cone():
    mound = shaped(PLAIN, g.Site(at=(0, 0), radius=30, height=25))
    turns = np.linspace(0, 2 * np.pi, 64)
    assert np.ptp(mound.height_at(75 * np.cos(turns), 75 * np.sin(turns))) > 2
    assert np.hypot(*np.gradient(mound.heightmap.heights, 5)).max() < 1


def test_a_site_in_a_hollow_or_the_sea_is_lifted_out():
    z, x = np.mgrid[-32:33, -32:33]
    bowl = ct.Heightmap(np.minimum(np.hypot(x, z), 20), spacing=5)
    assert shaped(bowl, g.Site(at=(0, 0), radius=10)).height_at(0, 0) == 20.5
    assert shaped(PLAIN, g.Site(at=(0, 0)), sea_level=30).height_at(0, 0) == 31.5
    with pytest.warns(ct.CratonWarning, match=r"guides\[0\] \(site\): it was raised by 10.5 m"):
        shaped(PLAIN, g.Site(at=(0, 0), height=20), sea_level=30)


def tarn(*guides):
    """A lake at a height of 20 m, with a low bank all round and a notch in it to the east."""
    z, x = np.mgrid[-320:321:5, -320:321:5]
    out = np.hypot(x, z)
    heights = np.interp(out, [0, 100, 110, 120, 160, 450], [14, 19, 23, 23, 10, 2])
    heights = np.where((x > 0) & (abs(z) < 8), np.minimum(heights, 20), heights)
    return ct.World.landform(ct.Heightmap(heights, spacing=5), guides=guides).add_water()


@pytest.mark.parametrize("at", [(0, 0), (-110, 0), (-125, 0), (0, 150), (0, -175), (105, 45)])
def test_a_site_by_a_lake_leaves_its_level(at):
    (old,), (new,) = tarn().lakes, tarn(g.Site(at=at, radius=20)).lakes
    assert (new.id, new.position[1]) == (old.id, 20)


def test_a_site_on_a_lakes_outlet_warns_of_the_rise():
    with pytest.warns(ct.CratonWarning, match=r"guides\[0\] \(site\): it dams the lake"):
        tarn(g.Site(at=(110, 0), radius=20, height=25))


def test_neighbours_leave_each_other_level():
    low, high = g.Site("low", at=(-50, 0), height=5), g.Site("high", at=(50, 0), height=30)
    world = shaped(PLAIN, low, high, g.Site("annex", at=(50, 50)))
    assert world.height_at([-21, 21, 50], [0, 0, 79]).tolist() == [5, 30, 30]
    with pytest.warns(ct.CratonWarning, match=r'\(site "high"\): it touches .* 25 m off level'):
        shaped(PLAIN, low, high.replace(at=(0, 0)))


def test_a_site_that_is_not_flat_only_clears_the_ground():
    glade = g.Site(at=np.median(island().plants["position"], axis=0)[::2], radius=120, flat=False)
    world, _ = warnings_of(lambda: island().replace(guides=[glade]))
    assert (
        world.after("shaping").heightmap.heights == world.after("erosion").heightmap.heights
    ).all()
    assert holds(glade, island().plants["position"][:, ::2]).any()
    assert not holds(glade, world.plants["position"][:, ::2]).any()


@pytest.mark.parametrize(
    ("at", "message"),
    [((400, 0), "lies 210 m off the map"), ((150, 0), "20 m past the map's edge")],
)
def test_a_site_off_the_map_is_warned_of(at, message):
    with pytest.warns(ct.CratonWarning, match=message):
        shaped(PLAIN, g.Site(at=at))


def test_a_site_is_moved_and_removed_by_its_id():
    yard = g.Site("yard", [(0, 0), (40, 0), (40, 20), (0, 20)], height=14)
    (place,) = shaped(PLAIN, yard).places
    assert place == (g.place_id(yard), "site", "yard", (20, 14, 10), 0, 1)
    moved = shaped(PLAIN, yard, g.Move(place, (-80, -90)))
    assert moved.places == (place._replace(position=(-80, 14, -90)),)
    assert moved.height_at([-99, 20], [-99, 10]).tolist() == [14, 10]
    assert shaped(PLAIN, yard, g.Remove(place)).places == ()


def test_a_model_stands_on_its_site_and_is_solid():
    keep = ct.shapes.box(size=(6, 10, 8))
    world = shaped(
        PLAIN, g.Site("keep", at=(20, 30), model=keep, height=12, scale=2, yaw=np.pi / 2)
    )
    node = world.scene.find("sites/keep")
    world.scene.remove("ground")
    assert np.ravel(world.scene.bounds) == pytest.approx([12, 2, 24, 28, 22, 36], abs=1e-4)
    assert [each.shape for part in node.walk() for each in part.colliders] == ["mesh"]
    assert world.height_at(20 + 14, 30) == 12  # Its half diagonal, and 4 m more.


def test_a_saved_folder_with_masks_and_models_rebuilds_after_a_move(tmp_path):
    ct.shapes.box().save(tmp_path / "keep.obj")
    guides = [
        g.Site("../keep", at=(0, 0), model=tmp_path / "keep.obj"),
        g.Paint("conifer", np.eye(8)),
        g.Paint("heath", ct.Heightmap(np.eye(4), spacing=50).to_field()),
    ]
    world = ct.World.landform(PLAIN, guides=guides).add_biomes()
    (tmp_path / "keep.obj").unlink()
    world.save(tmp_path / "here", preview_size=16)
    shutil.move(tmp_path / "here", tmp_path / "there")
    assert "base64" not in (tmp_path / "there" / "recipe.json").read_text()
    again = ct.World.load(tmp_path / "there" / "recipe.json")
    assert again.guides == guides
    assert fingerprint(again) == fingerprint(world)
    assert again.scene.to_glb() == world.scene.to_glb()


def test_a_typed_recipe_names_its_model(tmp_path):
    recipe = '{"landform": {"resolution": 9}, "guides": [{"kind": "site", "at": [0, 0], %s}]}'
    (tmp_path / "w.json").write_text(recipe % '"model": "keep.obj"')
    with pytest.raises(ct.MissingFileError, match=r"guides\[0\] \(site\): model: .*keep.obj"):
        ct.World.load(tmp_path / "w.json")
    ct.shapes.box().save(tmp_path / "keep.obj")
    world, _ = warnings_of(lambda: ct.World.load(tmp_path / "w.json"))
    assert world.guides[0].model.startswith(b"glTF")
