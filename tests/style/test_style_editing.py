"""What a designer tries when changing a style does what it seems to, or is explained."""

import numpy as np
import pytest

import craton as ct
from support.common import ROOT
from support.worlds import quiet_world

PLAIN = ct.Heightmap(np.full((41, 41), 5.0), spacing=7)
BOX = {"type": "box"}
OVERFLOW = (1000 + ct.site.height).exp()


def entry(style, key, name):
    return next(item for item in style.document[key] if item["name"] == name)


def village_of(style):
    stages = dict.fromkeys(["erosion", "roads", "dungeon", "spawn"], False)
    villages = {"count": 1, "at": [(0, 0)], "houses": 6}
    return quiet_world(4, PLAIN, style=style, sea_level=0, villages=villages, **stages)


def houses_of(style):
    nodes = village_of(style).scene.find("villages").walk()
    return [node.mesh for node in nodes if node.name.startswith("house_")]


def test_a_setting_for_the_whole_sky_shows_at_every_time_of_day():
    sky = {"sun_color": "#ff0000", "dusk": {"sun_color": "#00ff00"}}
    world = ct.World.landform(resolution=9, style=ct.Style("desert").replace(sky=sky))
    colors = [world.environment(time).sun_color for time in ("noon", "sunset", "dusk")]
    assert colors == ["#ff0000", "#ff0000", "#00ff00"]
    assert world.environment().sky_color == ct.Style("desert").document["sky"]["noon"]["sky_color"]


def test_a_biomes_materials_replace_the_old_mixture():
    style = ct.Style().replace(biomes={"marsh": {"materials": {"sand": 1}}})
    assert entry(style, "biomes", "marsh")["materials"] == {"sand": 1}


def test_a_prop_keeps_nothing_of_an_earlier_one_of_its_name():
    mesh = ct.shapes.box()
    earlier = ct.Style().replace(props=[ct.Prop("camp", mesh, height=9, slope_alignment=1)])
    camp = ct.Prop("camp", mesh)
    assert earlier.replace(props=[camp]) == ct.Style().replace(props=[camp])
    assert ct.Style().replace(props=camp) == ct.Style().replace(props=[camp])


def test_a_prop_may_stand_in_a_document_with_no_base():
    whole = ct.Style().document | {"props": [ct.Prop("camp", BOX)]}
    style = ct.World.landform(resolution=9, style=whole).style
    assert style == ct.Style().replace(props=[None, ct.Prop("camp", BOX)])


def test_the_constants_name_their_entries():
    assert "oak" not in ct.Style().replace(plants={ct.Species.OAK: None}).species


def test_a_building_that_is_like_a_landmark_is_no_house():
    usual = houses_of(ct.Style())
    ours = houses_of(ct.Style().replace(buildings={"keep": {"like": "chapel", "designs": 32}}))
    assert usual
    assert [mesh.bounds.tolist() for mesh in ours] == [mesh.bounds.tolist() for mesh in usual]


def test_a_buildings_shape_may_be_a_model():
    style = ct.Style().replace(buildings=[None, {"name": "hut", "shape": ct.shapes.box()}])
    assert {len(mesh.positions) for mesh in houses_of(style)} == {len(ct.shapes.box().positions)}


def test_a_rule_about_a_biome_that_is_gone_fails_only_where_it_is_used():
    style = ct.Style().replace(biomes={"beach": None}, plants=[], props=[])
    assert "biome:beach" in str(style.document["rules"]["soil"])
    with pytest.raises(ct.FormatError, match=r"^rules\.soil: unknown biome 'beach'"):
        style.replace(props=ct.Prop("camp", BOX, where="open"))


def where(rule):
    return {"props": ct.Prop("camp", BOX, where=rule, spacing=30)}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (where("broadleaf"), r'"camp"\.where: .*did you mean \'biome:broadleaf\''),
        (where("sand"), "did you mean 'material:sand'"),
        (where("slope < 0.2"), "write a formula as a list"),
        (where(["and", 1, "slope"]), "unknown op 'and'; use 'multiply'"),
        (where(lambda site: 1), r"^props\[0\]\.where: .*as a field over ct\.site"),
        ({"biomes": {"medow": {"colors": "red"}}}, "new entry; did you mean to change 'meadow'"),
        ({"biomes": {"lava": {"colors": "red"}}}, "\"lava\": the key 'where' is missing$"),
        ({"biomes": {"heath": {"colors": (1, 0, 0)}}}, 'must be text, such as "#c04020"'),
        ({"fixtures": {"well": {"shape": {"type": "wel"}}}}, "did you mean 'well'"),
        ({"models": {"dragon": ct.shapes.box()}}, " tufts, house, stone_house, cottage, "),
        ({"base": "desert"}, "^base: it would discard the style"),
    ],
)
def test_a_designers_slip_is_explained(changes, words):
    with pytest.raises(ct.CratonError, match=words):
        ct.Style().replace(**changes)


def test_a_misspelt_rule_is_warned_of_unless_it_is_used():
    with pytest.warns(ct.CratonWarning, match="'sandyy' is new.* did you mean to change 'sandy'"):
        ct.Style().replace(rules={"sandyy": 0})
    style = ct.Style().replace(rules={"sandyy": 0, "sandy": "sandyy", "for_a_paint": 1})
    assert style.document["rules"]["for_a_paint"] == 1


def test_a_prop_cannot_pass_for_another_kind_of_place():
    camp = ct.guides.Site("camp", at=(0, 0), flat=False)
    world = ct.world(7, resolution=129, forests=False, props=False, guides=[camp])
    kinds = {place.kind for place in world.places}
    assert len(kinds) == 9
    for kind in kinds:
        with pytest.raises(ct.FormatError, match="places have that kind already"):
            ct.Style().replace(props=[ct.Prop(kind, {"type": "cylinder"})])


@pytest.mark.parametrize("style", ["desert", ct.Style()])
def test_a_style_in_the_place_of_the_land_is_explained(style):
    with pytest.raises(ct.ArgumentError, match="is a style, not a land; give it as style="):
        ct.world(7, style)


@pytest.mark.parametrize(
    ("changes", "path"),
    [
        (lambda rule: {"climate": {"moisture": rule}}, "climate.moisture"),
        (lambda rule: {"climate": {"woods": rule}}, "climate.woods"),
        (lambda rule: {"biomes": {"heath": {"where": rule}}}, '"heath".where'),
        (lambda rule: {"villages": {"where": rule}}, "villages.where"),
        (lambda rule: {"farmland": {"where": rule}}, "farmland.where"),
        (lambda rule: {"plants": {"oak": {"density": rule}}}, '"oak".density'),
        (lambda rule: {"plants": {"oak": {"density": 1, "scale": rule}}}, '"oak".scale'),
        (where, '"camp".where'),
    ],
)
def test_a_rule_that_gives_nan_is_named_wherever_it_stands(changes, path):
    style = ct.Style().replace(**changes(OVERFLOW - OVERFLOW))
    with pytest.raises(ct.ArgumentError, match=f"{path}: .*NaN"):
        quiet_world(4, PLAIN, style=style, sea_level=0, erosion=False, villages=1)


def test_the_volcanic_example_is_a_look_of_its_own_in_data_alone():
    style = ct.Style.load(ROOT / "examples/styles/volcanic.json")
    assert not set(style.species) & set(ct.Style().species)
    world = quiet_world(7, style=style, resolution=129)
    assert set(world.biomes.flat) == set(range(len(style.biomes)))
    assert set(world.species) == set(range(len(style.species)))
    assert {"village", "fumarole", "idol"} <= {place.kind for place in world.places}

    heights, land = world.heightmap.heights, world.water == 0
    lava = world.biomes == style.biomes.index("lava")
    assert np.median(heights[lava]) > np.percentile(heights[land], 75)
    red, green, _ = world.biome_colors[land].T[:3].astype(float)
    assert (green > 1.1 * red).mean() < 0.01
