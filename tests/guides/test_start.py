"""Props, the dungeon and the spawn point in a guided world."""

import functools
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import craton as ct
from craton import guides as g
from support.guides_cover import dungeons, paints, points, spawns
from support.walkers import way_to_threshold
from support.world_checks import places

ignore_warnings = pytest.mark.filterwarnings("ignore::craton.CratonWarning")
EVERYWHERE = [(-2000, -2000), (2000, -2000), (2000, 2000), (-2000, 2000)]


@functools.cache
def country():
    return ct.world(7, "highlands", resolution=161, size=1400, props={"density": 4})


@functools.cache
def islands():
    """Two level ones, west and east of a strait along x = 0."""
    x = np.linspace(-600, 600, 101)
    heights = np.tile(np.clip(abs(x) - 60, -5, 5), (101, 1))
    return ct.world(1, ct.Heightmap(heights, spacing=12), sea_level=0, villages=False)


def of_kind(world, kind):
    return next((place for place in world.places if place.kind == kind), None)


def props(world):
    kinds = {prop["name"] for prop in world.style.document["props"]}
    return {place.id: place for place in world.places if place.kind in kinds}


def xz(place):
    return np.array(place.position[::2])


def apart(place, at):
    return float(np.linalg.norm(xz(place) - at))


def nearest_plant(world, at):
    return np.linalg.norm(places(world) - at, axis=1).min()


@ignore_warnings
@settings(max_examples=8)
@given(paints(600) | st.builds(g.Site, st.just("yard"), at=points(600), radius=st.just(20)))
def test_they_stay_unless_their_own_ground_is_disturbed(guide):
    before = country()
    world = before.replace(guides=[guide])
    is_paint = guide.kind == "paint"
    rows, columns = np.nonzero(world.heightmap.heights != before.heightmap.heights)
    changed = (np.c_[columns, rows] - 80) * world.heightmap.spacing
    changed = np.vstack([changed, guide.outline if is_paint else guide.at])

    def is_far(place):
        return np.linalg.norm(changed - xz(place), axis=1).min() > 280

    now = {place.id: place for place in world.places}
    for place in of_kind(before, "dungeon"), of_kind(before, "spawn"):
        if is_paint or is_far(place):
            assert (xz(now[place.id]) == xz(place)).all()
            assert now[place.id].yaw == place.yaw
    for place in props(before).values():
        if is_far(place):
            assert (xz(now[place.id]) == xz(place)).all()


def test_a_painted_wood_leaves_a_clearing_for_the_dungeon():
    world = country().replace(guides=[g.Paint("forest", EVERYWHERE)])
    assert (xz(world.entrance) == xz(country().entrance)).all()
    assert 7 < nearest_plant(world, xz(world.entrance)) < 30
    drawn = sum(len(n.instances) for n in world.scene.find("forests").walk() if n.mesh)
    assert drawn == len(world.plants) < len(world.after("forests").plants)


@pytest.mark.parametrize("kind", ["dungeon", "spawn"])
def test_a_site_pushes_them_only_to_its_edge(kind):
    old = of_kind(islands(), kind)
    world = islands().replace(guides=[g.Site("yard", at=xz(old), radius=20)])
    assert of_kind(world, kind).id == old.id
    assert 20 < apart(of_kind(world, kind), xz(old)) < 45


@settings(max_examples=8)
@given(dungeons(800) | spawns(800))
def test_a_guide_is_met_on_clear_ground_or_says_by_how_much_it_missed(guide):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        world = country().replace(guides=[guide])
    place = of_kind(world, guide.kind)
    miss = apart(place, guide.at)
    told = " ".join(str(warning.message) for warning in caught)
    assert miss < 0.01 or f"guides[0] ({guide.kind}): it was moved {miss:.1f} m" in told
    assert guide.yaw is None or place.yaw == pytest.approx(guide.yaw, abs=1e-6)
    assert nearest_plant(world, xz(place)) > (6.9 if guide.kind == "dungeon" else 0.39)
    assert place.position[1] == pytest.approx(world.height_at(*xz(place)), abs=1e-3)


def test_the_free_one_follows_the_other_to_its_land():
    side = -np.sign(islands().spawn.position[0])
    world = islands().replace(guides=[g.Spawn((300 * side, 0))])
    assert 60 < world.entrance.position[0] * side < 120
    world = islands().replace(guides=[g.Dungeon((300 * side, 0))])
    assert world.spawn.position[0] * side > 60
    with pytest.warns(ct.CratonWarning, match=r"guides\[1\] \(spawn\): water or cliffs part"):
        islands().replace(guides=[g.Dungeon((300, 0)), g.Spawn((-300, 0))])


def test_both_may_stand_on_a_site_and_override_the_stage():
    arena = g.Site("arena", at=(300, 0), radius=60)
    world = islands().replace(guides=[arena, g.Spawn((280, 0)), g.Dungeon((320, 0))])
    assert [world.spawn.position[0], world.entrance.position[0]] == [280, 320]
    with pytest.warns(ct.CratonWarning, match="overrides the spawn stage's position"):
        world.replace(spawn={"position": (200, 200)})


@ignore_warnings
def test_the_spawn_point_goes_with_its_village():
    def home(world):
        return min(world.villages, key=lambda village: apart(village, xz(world.spawn)))

    drawn = islands().replace(
        villages={"count": 0}, guides=[g.Village("Ashby", at=(-350, 300), houses=8)]
    )
    assert apart(home(drawn), xz(drawn.spawn)) < 150
    assert drawn.entrance.position[0] < 0

    settled = islands().replace(villages={"count": 2, "houses": (4, 8)})
    capital = home(settled)
    goal = capital.position[0], -np.copysign(300, capital.position[2])
    moved = settled.replace(guides=[g.Move(capital.id, goal)])
    assert home(moved).id == capital.id
    assert apart(home(moved), xz(moved.spawn)) < 150
    gone = settled.replace(guides=[g.Remove(capital.id)])
    assert apart(home(gone), xz(gone.spawn)) < 150


@pytest.mark.parametrize("kind", ["dungeon", "spawn"])
def test_either_can_be_moved_or_removed(kind):
    old = of_kind(islands(), kind)
    goal = np.copysign(250, old.position[0]), 123
    moved = of_kind(islands().replace(guides=[g.Move(old.id, goal)]), kind)
    assert (moved.id, apart(moved, goal)) == (old.id, 0)
    world = islands().replace(guides=[g.Remove(old.id)])
    assert of_kind(world, kind) is getattr(world, kind) is None
    assert kind not in [node.name for node in world.scene.walk()]
    assert of_kind(world.replace(guides=world.layout), kind) is None


def test_a_prop_takes_its_clearing_along():
    tower = ct.Prop("tower", {"type": "cylinder"}, spacing=300, clear=25)
    before = islands().replace(
        style=ct.Style().replace(props=[None, tower]), biomes={"forest_share": 1}
    )
    old, *others = props(before).values()
    assert nearest_plant(before, xz(old)) > 25
    for guide in g.Remove(old.id), g.Move(old.id, (333, 44)):
        world = before.replace(guides=[guide])
        assert nearest_plant(world, xz(old)) < 12
        assert [place for place in props(world).values() if place.id != old.id] == others
        assert (old.id in props(world)) == (guide.kind == "move")
    assert apart(props(world)[old.id], (333, 44)) == 0
    assert nearest_plant(world, (333, 44)) > 25
    with pytest.warns(ct.CratonWarning, match=r"guides\[0\].*the tower stands \d+"):
        before.replace(guides=[g.Move(old.id, (0, 0))])
    covered = before.replace(guides=[g.Site("yard", at=xz(old), radius=15)])
    assert list(props(covered).values()) == others


def test_a_painted_biome_brings_its_props():
    grave = ct.Prop("grave", {"type": "box"}, where=ct.site.biome("graveyard"), spacing=15)
    style = ct.Style().replace(
        biomes={"graveyard": {"where": 0, "colors": "#444444", "materials": "mud"}},
        props=[None, grave],
    )
    yard = g.Paint("graveyard", [(200, 0), (400, 0), (400, 200), (200, 200)])
    graves = props(islands().replace(style=style, guides=[yard])).values()
    assert len(graves) > 20
    assert max(abs(xz(grave) - (300, 100)).max() for grave in graves) < 140


@ignore_warnings
@pytest.mark.parametrize("change", [{"resolution": 225}, {"style": "tropical"}])
def test_a_layout_holds_both_on_clear_ground(change):
    world = country().replace(guides=country().layout, **change)
    for kind, room in ("dungeon", 6.9), ("spawn", 0.39):
        old, new = of_kind(country(), kind), of_kind(world, kind)
        assert (new.id, new.yaw) == (old.id, old.yaw)
        assert apart(new, xz(old)) < 5
        assert nearest_plant(world, xz(new)) > room


@pytest.mark.unsanitized
@ignore_warnings
def test_the_way_to_the_dungeon_is_wide_enough_for_a_body():
    """This land is otherwise joined only over single triangles of 45 degrees."""
    world = ct.world("skye", style="desert", resolution=257, size=1000)
    route, _ = way_to_threshold(world)
    assert apart(world.entrance, route[-1]) < 8


@pytest.mark.parametrize("kind", [g.Dungeon, g.Spawn])
def test_an_approximate_place_warns_only_of_a_long_move(kind):
    x = np.arange(-64, 65) * 8 + np.zeros((129, 1))
    shore = ct.Heightmap(np.clip(0.1 * x, -5, 3), spacing=8)

    def placed(guide):
        land = ct.World.landform(shore, sea_level=0, guides=[guide]).add_water()
        return land.add_dungeon() if kind is g.Dungeon else land.add_spawn()

    assert placed(kind((-15, 0), approximate=True)).places[-1].position[0] > 0
    for guide in kind((-15, 0)), kind((-100, 0), approximate=True):
        with pytest.warns(ct.CratonWarning, match="it was moved"):
            placed(guide)
