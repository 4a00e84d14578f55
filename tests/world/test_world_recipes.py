import copy
import json
import pickle

import numpy as np
import pytest

import craton as ct
from craton._core.calls import context
from craton._core.library import lib
from support.worlds import STAGES, fingerprint, odd_maps, quiet_world, small_world

pytestmark = pytest.mark.filterwarnings("ignore::craton.CratonWarning")

BARE = dict.fromkeys(STAGES[1:], False)
HILLS = 60 * ct.noise(seed=3, frequency=0.002, fractal="fbm") + 40


def own_heights():
    return odd_maps()["not square"][0]


@pytest.mark.parametrize(
    "make",
    [
        lambda: small_world(1, resolution=129),
        lambda: ct.world(2**64 - 1, "inland", resolution=65, size=900, forests=False),
        lambda: ct.world("fen", HILLS, resolution=65, size=900, dungeon={"size": (20, 24)}),
        lambda: ct.world(3, own_heights(), sea_level=2, villages={"at": [(10.1, -20.7)]}),
    ],
    ids=["island", "inland", "field", "heights"],
)
def test_a_recipe_rebuilds_the_same_bits(make, tmp_path):
    world = make()
    world.save_recipe(tmp_path / "recipe.json")
    loaded = ct.World.load(tmp_path / "recipe.json")
    for again in loaded, ct.World.from_json(world.recipe), pickle.loads(pickle.dumps(world)):
        assert again.recipe == world.recipe
        assert fingerprint(again) == fingerprint(world)
    assert loaded.scene.to_glb() == world.scene.to_glb()
    assert (tmp_path / "recipe.json").stat().st_size < 1000


def test_a_recipe_holds_only_what_was_asked_for():
    world = ct.world(7, resolution=65, villages={"at": [(1.5, 2)]}, roads=False)
    assert world.recipe == {
        "kind": "world",
        "version": 1,
        "seed": "7",
        **{stage: {} for stage in STAGES},
        "landform": {"resolution": 65},
        "villages": {"at": [[1.5, 2]]},
        "roads": False,
    }


@pytest.mark.unsanitized
def test_a_seed_alone_gives_the_world_of_the_one_call():
    called = ct.World._create(lib.craton_world_generate, context, 7)
    assert called.recipe == {"kind": "world", "version": 1, "seed": "7"} | {s: {} for s in STAGES}
    assert fingerprint(ct.World.from_json('{"seed": 7}')) == fingerprint(called)


def test_shorthands_mean_the_same_in_a_recipe_and_in_python():
    recipe = {"seed": "skye", "landform": {"resolution": 65}, "villages": 1, "roads": True}
    assert ct.World.from_json(recipe).recipe == ct.world("skye", resolution=65, villages=1).recipe


def test_own_heights_are_eroded_only_on_request(tmp_path):
    own_heights().save(tmp_path / "ground.r32")
    world = ct.world(1, tmp_path / "ground.r32")
    assert "erosion" not in world.stages
    unsaid = {key: value for key, value in world.recipe.items() if key != "erosion"}
    assert "erosion" not in ct.World.from_json(unsaid).stages
    assert "erosion" in ct.world(1, own_heights(), erosion=True).stages


@pytest.mark.parametrize(
    ("recipe", "words"),
    [
        ({"sead": 1}, "'sead'.*'seed'"),
        ({"vilages": 1}, "'vilages'.*'villages'"),
        ({"villages": {"cuont": 1}}, "villages.*'cuont'.*'count'"),
        ({"landform": {"resolutoin": 9}}, "landform.*'resolution'"),
        ({"landform": False}, "landform.*object"),
        ({"landform": {"spacing": 3}}, "spacing goes with heights"),
        ({"landform": {"field": {}, "heights": {}}}, "not both"),
        ({"roads": {"at": []}}, "roads.*'at'"),
        ({"roads": "yes"}, "roads.*true or false"),
        ({"villages": 2.5}, "villages.*count"),
        ({"villages": {"at": [1, 2]}}, "two numbers"),
        ({"kind": "terrain"}, "kind is 'terrain'"),
        ({"version": 2}, "upgrade"),
        ("[]", "object"),
    ],
)
def test_a_bad_recipe_is_explained(recipe, words):
    with pytest.raises(ct.FormatError, match=words):
        ct.World.from_json(recipe)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"vilages": 3}, "did you mean 'villages'"),
        ({"resolutoin": 3}, "did you mean 'resolution'"),
        ({"dungeon": {"knid": "cave"}}, "option of dungeon 'knid'; did you mean 'kind'"),
        ({"roads": 3}, "roads must be a dict"),
        ({"landform": False}, "cannot be switched off"),
        ({"land": "iland"}, "island"),
    ],
)
def test_a_slip_is_explained_before_any_work(options, words):
    with pytest.raises(ct.ArgumentError, match=words), ct.progress(lambda *_: False):
        ct.world(1, **options)


@pytest.mark.parametrize(
    "change",
    [
        {"water": False},
        {"villages": 1},
        {"roads": False},
        {"forests": False},
        {"dungeon": {"kind": "cave"}},
    ],
    ids=json.dumps,
)
def test_changing_a_stage_leaves_the_earlier_ones_bit_equal(change):
    world = small_world(1, resolution=129)
    replaced, afresh = world.replace(**change), quiet_world(1, resolution=129, **change)
    assert fingerprint(replaced) == fingerprint(afresh) != fingerprint(world)
    for stage in STAGES[: STAGES.index(*change)]:
        assert fingerprint(afresh.after(stage)) == fingerprint(world.after(stage))
        assert replaced.after(stage)._handle == world.after(stage)._handle


@pytest.mark.parametrize("land", ["inland", HILLS, own_heights()], ids=["word", "field", "heights"])
def test_replacing_keeps_all_that_it_does_not_name(land):
    options = BARE | {"villages": {"at": [(5, 6)]}, "dungeon": {"size": (20, 24)}}
    if not isinstance(land, ct.Heightmap):
        options |= {"resolution": 65, "size": 900}
    world = ct.world(1, land, **options)
    assert (
        world.replace() is world.replace(seed=1, roads=False, dungeon={"size": (20, 24)}) is world
    )
    replaced = world.replace(seed=2, dungeon={"kind": "cave"})
    expected = ct.world(2, land, **options | {"dungeon": {"size": (20, 24), "kind": "cave"}})
    assert replaced.recipe == expected.recipe
    assert fingerprint(replaced) == fingerprint(expected)


def test_a_world_keeps_its_own_copy_of_the_heights():
    ground = ct.Heightmap(np.ones((4, 4)))
    world = ct.world(1, ground, **BARE)
    recipe = world.recipe
    ground.heights[:] = 9
    assert world.recipe == copy.deepcopy(world).recipe == recipe
