"""A planet: one field raises the land, and height and latitude paint it."""

import craton as ct
from craton import nodes as g

# A field has its own seed, so the build's seed picks where in it the planet lies.
place = g.position.normalize() + g.random((0, 0, 0), 100, per="build")
continents = g.sample(ct.noise(seed=1, frequency=0.8, fractal="fbm", octaves=7, gain=0.52), place)
ridges = g.sample(ct.noise(seed=2, frequency=2.6, fractal="ridged", octaves=5), place)
detail = g.sample(ct.noise(seed=3, frequency=3, fractal="fbm", octaves=5), place)

shore = continents - g.parameter("sea_level", 0.06)
height = shore.max(0) * 0.3 + shore.smoothstep(0.04, 0.35) * (ridges * 0.5 + 0.5) ** 2
latitude = abs(g.position.normalize().y) + detail * 0.12

sea = g.lerp("#0d2f5c", "#2f8fa8", shore.smoothstep(-0.18, 0.02) ** 2)
green = g.lerp("#2f5f2a", "#6f9440", detail.smoothstep(-0.4, 0.4))
land = green.lerp("#c9aa6a", (latitude + detail * 0.4).smoothstep(0.36, 0.12))
land = g.lerp("#d9cb98", land, shore.smoothstep(0.004, 0.02))
land = land.lerp("#75685a", height.smoothstep(0.25, 0.5))
ice = height.smoothstep(0.68, 0.8).max(latitude.smoothstep(0.88, 0.9))
paint = sea.lerp(land, shore.smoothstep(-0.004, 0.004)).lerp("#f4f7fa", ice)

radius = g.parameter("radius", 10)
graph = (
    g.icosphere(radius, subdivisions=g.parameter("detail", 160))
    .weld()
    .set_material(paint, gloss=0.35 * (shore < 0))
    .displace(height * radius * 0.04)
)

if __name__ == "__main__":
    graph.save("planet.json")
    planet = graph.build(seed=3)
    planet.save("planet.glb")
    space = ct.Environment(
        sky_color="#03050c",
        horizon_color="#03050c",
        fog_color="#03050c",
        fog_end=0,
        sun_azimuth=2.8,
        sun_elevation=0.45,
    )
    planet.render(1200, 750, position=(32, 12, 28), fov=0.52, environment=space).save("planet.png")
