"""Named materials, textures and kinds in the viewer."""

import io

import numpy as np
import pytest
from PIL import Image

import craton as ct
from craton.viewer.terrain import TerrainSubject
from support.browser import picture, viewing
from support.pictures import card, dark, layered_yard, linear, rgba

pytestmark = pytest.mark.browser

SIDE = 160  # With a pixel for each quarter of a metre.
LIT = 0.6 * np.sqrt(0.5)
AS_CODE = 'a\n#error "</script><img src=x>" é'
CORNERS = np.uint8([[[200, 0, 0], [0, 200, 0]], [[0, 0, 200], [90, 90, 90]]])
IS_LEAF = np.random.default_rng(1).random((512, 512)) < 0.2
SPARSE = np.where(IS_LEAF[..., None], np.uint8([0, 200, 0, 255]), np.uint8([255, 0, 0, 0]))
BUMP = np.array([170, 200, 220])

LOOK_DOWN = """([x, y, z, fov]) => {
    viewer.paused = true;
    viewer.orbit.target.set(x, 0, z);
    viewer.camera.position.set(x, y, z);
    viewer.camera.rotation.set(-Math.PI / 2, 0, 0);
    viewer.camera.fov = fov;
}"""


def nearest(source):
    return ct.Texture(source, filter="nearest", name=AS_CODE)


def turned_photograph():
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x112] = 3  # Upside down.
    Image.fromarray(CORNERS.repeat(16, 0).repeat(16, 1)).save(file, "JPEG", exif=exif, quality=95)
    return file.getvalue()


def samples():
    """Cards of 8 m in a grid, with the sun in the east."""
    scene = ct.Scene(
        dark(sun_intensity=0.6, sun_azimuth=np.pi / 2, sun_elevation=np.pi / 4, clouds=0)
    )

    def place(x, z, y=0, rotation=(0, 0, 0, 1), scale=1, **options):
        batch = scene.add(name=AS_CODE, position=(x, y, z), rotation=rotation, scale=scale)
        mesh = card(ct.Material(name=AS_CODE, **options), size=8)
        batch.add(mesh, instances=[(0, 0, 0)], extras={"name": "ceiling", "pivot": [9, 9, 9]})

    mask = {"alpha_mode": "mask", "double_sided": True}
    place(-15, -15, texture=nearest(CORNERS), unlit=True)
    place(-5, -15, texture=nearest(turned_photograph()), unlit=True)
    place(5, -15, texture=nearest(rgba(200, [[0]])), unlit=True)
    place(15, -15, texture=nearest(rgba(200, [[255, 128]])), unlit=True, alpha_mode="blend")
    place(-15, -5, texture=nearest(SPARSE), **mask)
    place(-5, -5, rotation=(1, 0, 0, 0), texture=nearest(CORNERS), unlit=True)
    place(5, -5, rotation=(1, 0, 0, 0), texture=nearest(rgba(200, [[255]])), **mask)
    textures = {
        "normal_texture": nearest(np.uint8([[BUMP]])),
        "occlusion_texture": nearest(CORNERS),
    }
    place(-15, 5, **textures, metallic=1)
    place(-5, 5, rotation=np.pi / 2, scale=(-1, 1, 1), normal_texture=textures["normal_texture"])
    place(-5, 15)
    place(5, 15, y=10, texture=nearest(rgba(200, [[255, 0]])), **mask)
    return scene


@pytest.fixture(scope="module")
def patch(browser, tmp_path_factory):
    """Gives the linear light in a square of a saved page's picture."""
    folder = tmp_path_factory.mktemp("page")
    with viewing(samples(), saved_in=folder, size=(SIDE, SIDE), browser=browser) as page:
        page.evaluate(LOOK_DOWN, [0, 400, 0, np.degrees(2 * np.arctan(0.05))])
        light = linear(picture(page))

    def around(x, z, reach=1):
        rows, columns = (slice(80 + 4 * (at - reach), 80 + 4 * (at + reach)) for at in (z, x))
        return light[rows, columns].mean(axis=(0, 1))

    return around


@pytest.mark.parametrize("x", [-15, -5], ids=["PNG", "JPEG with Exif"])
def test_a_texture_lies_as_it_is_stored(patch, x):
    found = [[patch(x + east, -15 + south) for east in (-2, 2)] for south in (-2, 2)]
    assert np.array(found) == pytest.approx(linear(CORNERS), abs=0.02)


def test_opaque_ignores_alpha_and_blend_does_not(patch):
    assert patch(5, -15) == pytest.approx(linear(200), abs=0.01)
    assert patch(13, -15) == pytest.approx(linear(200), abs=0.01)
    assert patch(17, -15) == pytest.approx(linear(100), abs=0.01)  # A canvas blends in sRGB.


def test_far_masked_foliage_keeps_its_cover_and_its_colour(patch):
    red, green, _ = patch(-15, -5, reach=3)
    assert green == pytest.approx(IS_LEAF.mean() * linear(200) * LIT, rel=0.3)
    assert red < 0.05 * green


def test_only_a_double_sided_material_shows_its_back(patch):
    assert patch(-5, -5) == pytest.approx(0, abs=0.002)
    assert patch(5, -5) == pytest.approx(linear(200) * LIT, abs=0.02)


def test_a_masked_card_casts_the_shadow_of_its_texture(patch):
    assert patch(-7, 15) == pytest.approx(0, abs=0.02)
    assert patch(-3, 15) == pytest.approx(LIT, abs=0.02)


@pytest.mark.parametrize("x", [-15, -5], ids=["metal", "mirrored"])
def test_bumps_are_as_the_ray_tracer_draws_them(patch, x):
    traced = samples().render(4, 4, position=(x, 400, 5), target=(x, 0, 5), fov=0.005)
    assert patch(x, 5) == pytest.approx(linear(traced).mean(), abs=0.02)


def test_layers_are_as_the_ray_tracer_draws_them(browser):
    scene = layered_yard()
    fov = 2 * np.arctan(0.01)
    with viewing(scene, size=(80, 80), browser=browser) as page:
        page.evaluate(LOOK_DOWN, [0, 1000, 0, np.degrees(fov)])
        shown = linear(picture(page))
    traced = linear(
        scene.render(80, 80, position=(0, 1000, 0), target=(0, 0, 0), fov=fov, samples=1)
    )
    assert np.abs(shown - traced).mean() < 0.15 * traced.std()


def test_a_nodes_kind_makes_it_water_whatever_its_name(browser):
    scene = ct.Scene()
    scene.add(card(ct.Material(name="turf"), size=200), "land", kind="ground")
    scene.add(card(ct.Material(name="wet"), y=3), "pond", kind="water")
    with viewing(scene, size=(32, 32), browser=browser) as page:
        depths = page.evaluate("""() => {
            viewer.paused = true;
            viewer.setMode("walk");
            const { collision } = viewer.walker.body;
            return [collision.waterAt(1, 2), collision.surfacesAt(1, 10, 2).floor];
        }""")
    assert depths == [3, 0]


def test_a_styles_own_models_are_drawn_on_a_terrain(browser):
    leaf = nearest(rgba([255, 0, 255], [[255, 0], [255, 255]]))
    bush = ct.shapes.box(8).with_material(ct.Material(texture=leaf, alpha_mode="mask"))
    style = ct.Style().replace(models={"oak": bush})
    terrain = ct.Terrain(ct.constant(0), chunk_size=64, resolution=4)
    options = {"start": (0, 0), "view_distance": 1, "trees": 0.2, "environment": "noon"}
    subject = TerrainSubject(terrain, style=style, **options)
    with viewing(subject, size=(64, 64), browser=browser) as page:
        page.evaluate("""async () => {
            viewer.paused = true;
            await viewer.terrain.settled();
            const batches = viewer.content.getObjectsByProperty("isInstancedMesh", true);
            const oaks = batches.find(({ material }) => material.alphaTest > 0);
            const { target } = viewer.orbit;
            target.fromArray(oaks.instanceMatrix.array, 12).add(oaks.parent.position).y += 3;
            viewer.orbit.lookAt(target.clone(), 30, 0.8, 0);
        }""")
        red, green, blue = picture(page).transpose(2, 0, 1)
    assert (np.minimum(red, blue) > green + 60).mean() > 0.02
