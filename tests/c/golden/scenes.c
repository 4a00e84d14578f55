/* Scatter, scenes, ray casts and pictures. */
#include "golden.h"

static void scatter(trial *t)
{
    craton_heightmap *ground = sample_heightmap(t, 41, 33);
    craton_field *density = sample_noise(t, 8, 0.05);
    craton_scatter *points;
    DEFAULTS(scatter, options);
    options.seed = 11;
    MUST(craton_scatter_create, t->context, 1.5, (const double[]){1e10, -40, 1e10 + 70, 30},
         density, &options, &points);
    take_scatter(t, points);
    options.lean = 0.6;
    options.sink = 0.2;
    options.max_slope = 0.7;
    options.min_height = 5;
    options.scale[1] = 2;
    MUST(craton_heightmap_scatter, ground, CRATON_DIAGONAL_NORTHWEST, 2, NULL, NULL, ground,
         &options, &points);
    take_scatter(t, points);
    craton_field_release(density);
    craton_heightmap_release(ground);
}

/* Ground with instanced rocks, and a ball that has a collider and a light. */
static craton_scene *sample_scene(trial *t)
{
    craton_scene *scene, *rock;
    craton_scatter *spots;
    craton_node node, ball;
    craton_mesh *mesh = sample_ground(t, 25, 21);
    MUST(craton_scene_create, t->context, &scene);
    MUST(craton_scene_add, scene, CRATON_ROOT_NODE, "gr\xc3\xbcnd", NULL, mesh, &node);
    craton_mesh_release(mesh);

    craton_heightmap *ground = sample_heightmap(t, 25, 21);
    MUST(craton_heightmap_scatter, ground, 0, 7, NULL, NULL, NULL, NULL, &spots);
    MUST(craton_prefab_rock, t->context, NULL, &rock);
    MUST(craton_scene_add_scene_instances, scene, node, "rocks", NULL, rock,
         craton_buffer_data(craton_scatter_instances(spots)), craton_scatter_count(spots), NULL);
    craton_scene_release(rock);
    craton_scatter_release(spots);
    craton_heightmap_release(ground);

    craton_transform place = sample_transform(t);
    place.position[1] = 32;
    MUST(craton_shape_icosphere, t->context, NULL, &mesh);
    MUST(craton_scene_add, scene, node, "ball", &place, mesh, &ball);
    MUST(craton_scene_add_collider, scene, ball, NULL, NULL, NULL);
    MUST(craton_scene_set_light, scene, ball, NULL);
    craton_mesh_release(mesh);
    return scene;
}

static void assembly(trial *t)
{
    craton_scene *scene = sample_scene(t);
    craton_scene_counts counts;
    craton_mesh *mesh;
    craton_buffer *text;
    double bounds[6];
    MUST(craton_scene_count, scene, &counts);
    MUST(craton_scene_bounds, scene, bounds);
    MUST(craton_scene_to_mesh, scene, &mesh);
    MUST(craton_scene_encode, scene, CRATON_MESH_FORMAT_OBJ, NULL, &text);
    HASH(t, counts);
    HASH(t, bounds);
    take_mesh(t, mesh);
    take_buffer(t, text);
    take_scene(t, scene);
}

static void ray_casts(trial *t)
{
    enum { RAYS = 300 };
    static double origins[3 * RAYS], directions[3 * RAYS], places[2][RAYS], heights[RAYS];
    static craton_hit hits[RAYS];
    craton_scene *scene = sample_scene(t);
    craton_raycaster *raycaster;
    draw_rays(t, origins, directions, RAYS, 0, 40);
    draw(t, places[0], 2 * RAYS, 0, 26);
    MUST(craton_raycaster_from_scene, scene, &raycaster);
    MUST(craton_raycaster_cast, raycaster, origins, directions, RAYS, NULL, hits);
    MUST(craton_raycaster_heights_at, raycaster, places[0], places[1], RAYS, heights);
    HASH(t, hits);
    HASH(t, heights);
    craton_raycaster_release(raycaster);
    craton_scene_release(scene);
}

static void renders(trial *t)
{
    craton_scene *scene = sample_scene(t);
    DEFAULTS(render, options);
    options.width = 27;
    options.height = 18;
    options.samples = 2;
    for (craton_time_of_day time = 0; time <= CRATON_TIME_NIGHT; time += 2) {
        craton_buffer *pixels;
        DEFAULTS(environment, environment);
        MUST(craton_environment_preset, time, &environment);
        environment.clouds = 0.5;
        MUST(craton_scene_render, scene, &options, &environment, &pixels);
        take_buffer(t, pixels);
    }
    craton_scene_release(scene);
}

static void mesh_render(trial *t)
{
    craton_mesh *mesh = sample_ground(t, 15, 12);
    craton_buffer *pixels;
    DEFAULTS(render, options);
    options.width = 20;
    options.height = 14;
    options.samples = 1;
    MUST(craton_mesh_render, mesh, &options, NULL, &pixels);
    take_buffer(t, pixels);
    craton_mesh_release(mesh);
}

const golden_case scene_cases[] = {
    {"scene/mesh_render", mesh_render}, {"scene/scatter", scatter}, {"scene/assembly", assembly},
    {"scene/ray_casts", ray_casts},     {"scene/renders", renders}, {NULL, NULL},
};
