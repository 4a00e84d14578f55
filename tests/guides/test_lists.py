"""Guides as values, as JSON and in recipes, and the errors that name them."""

import codecs
import copy
import json
import pickle

import numpy as np
import pytest
from PIL import Image

import craton as ct
from craton import guides as g
from support.worlds import fingerprint, quiet_world

RING = [(-200, -150), (220, -120), (180, 200), (-160, 170)]
LINE = [(-300, 20), (0, 60), (280, -90)]
CAMP = g.Site("camp", at=(40, 40))
EVERY_KIND = [
    g.Land(RING, holes=[[(0, 0), (20, 0), (0, 20)]]),
    g.Sea(np.eye(5), size=(80, 60), center=(200, 0)),
    g.Ridge(LINE, height=60),
    g.Peak((0, 90), height=80, name='Ben "Höhe"'),
    g.Brush("crater", LINE),
    g.Lake(ct.distance((-100, -60)) < 30),
    g.River(LINE, name="Ouse"),
    g.Village("Ashby", at=(90, -40), seed=2**64 - 2),
    CAMP,
    g.Road(LINE),
    g.Paint("conifer", RING),
    g.Dungeon((-50, 100)),
    g.Spawn((60, -20)),
    g.Move(g.place_id(CAMP), (50, 60)),
    g.Remove(g.place_id(g.Spawn((0, 0)))),
    g.Hold(roads=False),
]


def start(*guides):
    return ct.World.landform(resolution=9, guides=guides)


@pytest.mark.parametrize("guide", EVERY_KIND, ids=lambda guide: guide.kind)
def test_a_guide_is_an_immutable_value(guide):
    pickled = pickle.dumps(guide)
    assert b"craton._" not in pickled
    assert b"guides._" not in pickled
    alike = [pickle.loads(pickled), copy.deepcopy(guide), guide.replace()]
    assert {guide, *alike, *g.from_json(g.to_json([guide]))} == {guide}
    assert EVERY_KIND.count(guide) == 1
    with pytest.raises(AttributeError, match="replace"):
        guide.name = "other"


def test_a_guide_keeps_its_own_copy():
    mask, points = np.eye(4, dtype=np.float32), np.array(LINE, float)
    guides = [g.Sea(mask), g.Ridge(points)]
    before = g.to_json(guides)
    mask[:], points[:] = 0, 0
    assert g.to_json(guides) == before
    assert not guides[0].mask.flags.writeable


def test_a_recipe_and_a_pickle_rebuild_a_guided_world():
    world = quiet_world("skye", resolution=65, size=800, guides=EVERY_KIND)
    assert world.guides == world.after("landform").guides == EVERY_KIND
    assert world.recipe["guides"] == json.loads(g.to_json(EVERY_KIND))
    with pytest.warns(ct.CratonWarning):
        again = pickle.loads(pickle.dumps(world))
    assert (fingerprint(again), again.places) == (fingerprint(world), world.places)
    assert again.to_json() == world.to_json()


def test_a_recipe_with_guides_and_no_version_is_version_2(tmp_path):
    (tmp_path / "w.json").write_text('{"guides":[], "landform":{"resolution":33}, "villages":0}')
    assert ct.World.load(tmp_path / "w.json").style.name == "temperate"


@pytest.mark.parametrize(
    "mask",
    [
        np.eye(4) > 0,
        np.eye(4, dtype=np.uint8),
        255 * np.eye(4, dtype=np.uint8),
        Image.fromarray(255 * np.eye(4, dtype=np.uint8)).convert("RGB"),
        Image.fromarray(65535 * np.eye(4, dtype=np.uint16)),
        Image.fromarray(np.eye(4, dtype=np.uint8)[..., None] * np.uint8([9, 9, 9, 255])),
    ],
    ids=["booleans", "ones", "bytes", "colour", "16 bits", "dark paint on nothing"],
)
def test_a_mask_has_many_forms(mask, tmp_path):
    assert g.Sea(mask) == g.Sea(mask=np.eye(4))
    if isinstance(mask, Image.Image):
        mask.save(tmp_path / "mask.png")
        assert g.Sea(tmp_path / "mask.png") == g.Sea(mask)


def test_json_is_read_as_people_type_it():
    typed = '[\r\n\t{"name": "Ashby", "kind": "Village", "at": [1, 2.0], "houses": null},\r\n'
    typed += '{"kind": "SEA", "mask": [[true, 0], [0.5, 1]], "size": 40}]\r\n'
    wanted = [g.Village("Ashby", at=(1, 2)), g.Sea(mask=[[1, 0], [0.5, 1]], size=(40, 40))]
    for text in typed, typed.encode("utf-8-sig"), codecs.BOM_UTF16_LE + typed.encode("utf-16-le"):
        assert g.from_json(text) == wanted


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"kind": "lake"}, "guides must be a list"),
        ([3], r"guides\[0\]: it must be an object"),
        ([{"type": "lake"}], r"guides\[0\]: .*'kind'"),
        ([{"kind": "rivers"}], r"guides\[0\]: unknown kind 'rivers'.*'river'"),
        ([{"kind": "river", "name": "Ouse", "point": LINE}], r'\(river "Ouse"\): .*.points.'),
        ([{"kind": "river", "points": [[1, 2, 3]]}], r"points\[0\] must be two numbers"),
        ([{"kind": "sea", "mask": [[0, 255]]}], "mask: each value must be 0 to 1, got 255"),
        ([{"kind": "sea", "mask": [[0, 1], [1]]}], "rows of one length"),
        ([{"kind": "site", "at": [0, 0], "model": "a.glb"}], "load the recipe by its path"),
        ([{"kind": "site", "at": [0, 0], "model": {"base64": "abc"}}], "base64 is damaged"),
    ],
)
def test_a_slip_in_json_is_explained(typed, message):
    with pytest.raises(ct.FormatError, match=message):
        g.from_json(typed)


@pytest.mark.parametrize(
    ("guide", "message"),
    [
        (
            g.Lake([(0, 0), (9, 9), (9, 0), (0, 7)], name="Mere"),
            r'lake "Mere"\): the edges .* cross',
        ),
        (g.Lake([(0, 0), (1, 1), (2, 2)]), "encloses no ground"),
        (g.Lake(RING, holes=[[(0, 0), (1, 1)]]), r"holes\[0\] must be an outline"),
        (g.Lake(), "give an outline, a mask or a field"),
        (g.Lake(RING, mask=np.eye(3)), "only one"),
        (g.Sea(mask=[[0, np.nan]]), r"mask\[0\]\[1\] must be 0 to 1"),
        (g.River([(0, 0), (np.nan, 5)]), r"points\[1\]"),
        (g.River([(3, 4), (3, 4)]), "two points that differ"),
        (g.Site("camp", at=(9, 9)), r'same id as guides\[0\] \(site "camp"\)'),
        (g.Site(at=(0, 0), model=b"no model"), "model"),
        (g.Village(at=(0, 0), id=g.place_id(CAMP)), "no village has the id"),
        (g.Remove(31), "no place has the id 31"),
        (g.Hold(land="moon"), "land must be"),
    ],
)
def test_a_malformed_guide_is_an_error_that_names_it(guide, message):
    with pytest.raises(ct.CratonError, match=rf"^guides\[1\] \((?={guide.kind}).*{message}"):
        start(CAMP, guide)


def test_a_long_outline_is_checked_against_all_of_itself():
    turns = np.linspace(0, 2 * np.pi, 16_000, endpoint=False)
    ring = 500 * np.column_stack([np.cos(turns), np.sin(turns)])
    start(g.Lake(ring))
    ring[5] = -600, 1
    with pytest.raises(ct.ArgumentError, match=r"outline\[4\] and outline\[799\d\] cross"):
        start(g.Lake(ring))


def test_a_bad_number_or_type_is_refused_at_once():
    with pytest.raises(ct.ArgumentError, match=r'^village "Ashby": at must be'):
        g.Village("Ashby", at=(np.nan, 0))
    with pytest.raises(ct.ArgumentError, match=r"guides\[1\] must be one of craton.guides"):
        start(CAMP, {"kind": "site"})
    with pytest.raises(ct.ArgumentError, match="did you mean 'radius'"):
        g.Site(at=(0, 0), radus=3)
