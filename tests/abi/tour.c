/* Each area of the ABI, at a small size. */
#include "released_program.h"

static void take_buffer(craton_buffer *buffer)
{
    note(craton_buffer_data(buffer), craton_buffer_size(buffer));
    craton_buffer_release(buffer);
}

static void note_mesh(const craton_mesh *mesh)
{
    craton_buffer *file = NULL;
    MUST(craton_mesh_encode, mesh, CRATON_MESH_FORMAT_GLB, &file);
    take_buffer(file);
}

static void take_mesh(craton_mesh *mesh)
{
    note_mesh(mesh);
    craton_mesh_release(mesh);
}

static void take_scene(craton_scene *scene)
{
    craton_buffer *file = NULL;
    MUST(craton_scene_encode, scene, CRATON_MESH_FORMAT_GLB, DEFAULTS(export), &file);
    take_buffer(file);
    craton_scene_release(scene);
}

static void take_field(craton_field *field)
{
    float values[4 * 4];
    MUST(craton_field_grid, field, 4, 4, NULL, (const double[]){9, 9}, values);
    note(values, sizeof values);
    craton_field_release(field);
}

static void take_heightmap(craton_heightmap *heightmap)
{
    const craton_buffer *heights = craton_heightmap_heights(heightmap);
    note(craton_buffer_data(heights), craton_buffer_size(heights));
    craton_heightmap_release(heightmap);
}

/* Calls a function whose last result is a `craton_<kind>`, and notes and releases that. */
#define TAKE(kind, function, ...)                                                                  \
    do {                                                                                           \
        craton_##kind *made = NULL;                                                                \
        MUST(function, __VA_ARGS__, &made);                                                        \
        take_##kind(made);                                                                         \
    } while (0)

static const double above[3] = {0.1, 50, 0.2};
static const double down[3] = {0, -1, 0};

static void fields(craton_context *context, const craton_field *land)
{
    const float grid[4] = {0, 1, 2, 3};
    const double path[4] = {0, 0, 30, 10};
    TAKE(field, craton_field_samples, context, grid, 2, 2, DEFAULTS(samples));
    TAKE(field, craton_field_warp, land, 5, DEFAULTS(noise));
    TAKE(field, craton_field_carve_valley, land, path, 2, 2, DEFAULTS(valley));
    TAKE(field, craton_field_flatten_arena, land, DEFAULTS(arena));
    TAKE(field, craton_field_hills, context, DEFAULTS(hills));
    TAKE(field, craton_field_mountains, context, DEFAULTS(mountains));
    TAKE(field, craton_field_dunes, context, DEFAULTS(dunes));
    TAKE(field, craton_field_archipelago, context, DEFAULTS(archipelago));
    TAKE(field, craton_field_canyons, context, DEFAULTS(canyons));

    craton_random random;
    craton_random_init(&random, craton_seed_parse("isle"));
    double drawn = craton_random_uniform(&random);
    note(&drawn, sizeof drawn);
}

static void heightmaps(craton_context *context, const craton_field *land)
{
    craton_heightmap *ground = NULL;
    MUST(craton_heightmap_generate, land, 17, 17, DEFAULTS(heightmap), &ground);
    MUST(craton_heightmap_erode_thermal, ground, DEFAULTS(thermal));
    MUST(craton_heightmap_erode, ground, 1, CRATON_AUTO, DEFAULTS(erosion));
    MUST(craton_heightmap_incise, ground, DEFAULTS(incision));
    TAKE(heightmap, craton_heightmap_resample, ground, 9, 9, DEFAULTS(resample));
    uint32_t width = 0;
    uint32_t height = 0;
    TAKE(buffer, craton_heightmap_preview, ground, DEFAULTS(heightmap_preview), &width, &height);

    craton_mesh *mesh = NULL;
    MUST(craton_heightmap_to_mesh, ground, DEFAULTS(meshing), &mesh);
    MUST(craton_mesh_color_ground, mesh, DEFAULTS(ground_colors));
    take_mesh(mesh);
    take_heightmap(ground);

    const uint8_t pixels[4] = {0, 60, 120, 255};
    craton_buffer *png = NULL;
    MUST(craton_picture_encode, context, pixels, 2, 2, 1, &png);
    TAKE(heightmap, craton_heightmap_decode, context, craton_buffer_data(png),
         craton_buffer_size(png), NULL, DEFAULTS(heightmap_read));
    take_buffer(png);
    craton_samples samples = {
        .struct_size = sizeof samples, .data = pixels, .width = 2, .height = 2, .channels = 1};
    TAKE(heightmap, craton_heightmap_from_samples, context, &samples, NULL);
}

static void shapes(craton_context *context)
{
    TAKE(mesh, craton_shape_box, context, DEFAULTS(box));
    TAKE(mesh, craton_shape_plane, context, DEFAULTS(plane));
    TAKE(mesh, craton_shape_grid, context, DEFAULTS(grid_shape));
    TAKE(mesh, craton_shape_disc, context, DEFAULTS(disc));
    TAKE(mesh, craton_shape_sphere, context, DEFAULTS(sphere));
    TAKE(mesh, craton_shape_icosphere, context, DEFAULTS(icosphere));
    TAKE(mesh, craton_shape_cylinder, context, DEFAULTS(cylinder));
    TAKE(mesh, craton_shape_cone, context, DEFAULTS(cone));
    TAKE(mesh, craton_shape_capsule, context, DEFAULTS(capsule));
    TAKE(mesh, craton_shape_torus, context, DEFAULTS(torus));
    TAKE(mesh, craton_shape_ribbon, context, NULL, 0, 0, DEFAULTS(ribbon));
    TAKE(mesh, craton_shape_tube, context, NULL, NULL, 0, DEFAULTS(tube));
    TAKE(mesh, craton_shape_lathe, context, NULL, 0, DEFAULTS(lathe));
    TAKE(mesh, craton_shape_extruded_polygon, context, NULL, NULL, 0, DEFAULTS(extruded_polygon));
}

static craton_mesh *meshes(craton_context *context, const craton_field *land)
{
    craton_material material;
    craton_material_init(&material, 0xe8dcc8, 0.1F, 0);
    craton_transform transform;
    craton_transform_init(&transform);
    craton_builder *builder = NULL;
    craton_mesh *mesh = NULL;
    MUST(craton_builder_create, context, &builder);
    MUST(craton_builder_push, builder, &transform);
    MUST(craton_builder_cone, builder, down, &material, DEFAULTS(cone));
    MUST(craton_builder_to_mesh, builder, &mesh);
    craton_builder_release(builder);

    TAKE(mesh, craton_mesh_welded, mesh, DEFAULTS(weld));
    TAKE(mesh, craton_mesh_shaded, mesh, DEFAULTS(shading));
    TAKE(mesh, craton_mesh_subdivided, mesh, DEFAULTS(subdivision));
    craton_deformer *deformer = NULL;
    MUST(craton_deformer_create, mesh, &deformer);
    MUST(craton_deformer_displace, deformer, land, DEFAULTS(displace));
    craton_deformer_release(deformer);
    MUST(craton_mesh_refresh_normals, mesh, NULL, 0, DEFAULTS(refresh));
    return mesh;
}

static void scenes(craton_context *context, craton_mesh *mesh)
{
    const craton_instance copies[2] = {{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}},
                                       {{3, 0, 0}, {0, 0, 0, 1}, {2, 2, 2}}};
    craton_scene *scene = NULL;
    craton_node node = CRATON_NO_NODE;
    MUST(craton_scene_create, context, &scene);
    MUST(craton_scene_add, scene, CRATON_ROOT_NODE, "cone", NULL, mesh, &node);
    MUST(craton_scene_set_instances, scene, node, copies, 2);
    MUST(craton_scene_add_collider, scene, node, NULL, NULL, DEFAULTS(collider));
    MUST(craton_scene_set_light, scene, node, DEFAULTS(light));
    MUST(craton_scene_set_environment, scene, DEFAULTS(environment));

    /* These write to the caller's struct. */
    MUST(craton_scene_get_collider, scene, node, 0, DEFAULTS(collider), NULL, NULL);
    require(craton_scene_get_light(scene, node, DEFAULTS(light)), "the node has a light");
    craton_scene_get_environment(scene, DEFAULTS(environment));
    MUST(craton_environment_preset, CRATON_TIME_DUSK, DEFAULTS(environment));
    craton_scene_counts counts;
    MUST(craton_scene_count, scene, &counts);
    require(counts.nodes == 1 && counts.lights == 1 && counts.colliders == 2, "the scene's counts");

    craton_raycaster *raycaster = NULL;
    craton_hit hit;
    MUST(craton_raycaster_from_scene, scene, &raycaster);
    MUST(craton_raycaster_cast, raycaster, above, down, 1, DEFAULTS(raycast), &hit);
    require(hit.node == node && hit.instance == 0, "the ray hits the first cone");
    craton_raycaster_release(raycaster);

    craton_render_options *picture = UP_TO(render, height);
    picture->width = picture->height = 8;
    TAKE(buffer, craton_scene_render, scene, picture, DEFAULTS(environment));
    take_scene(scene);
}

static void levels(craton_context *context)
{
    craton_tile_map *map = NULL;
    MUST(craton_caves, context, 16, 16, DEFAULTS(caves), &map);
    TAKE(buffer, craton_tile_map_to_text, map);
    craton_tile_map_release(map);

    MUST(craton_dungeon, context, 24, 16, DEFAULTS(dungeon), &map);
    TAKE(scene, craton_tile_map_to_scene, map, DEFAULTS(level));
    float costs[24 * 16];
    craton_cell start;
    craton_cell goal;
    MUST(craton_tile_map_to_costs, map, NULL, costs);
    MUST(craton_tile_map_find_ends, map, &start, &goal);
    craton_tile_map_release(map);

    craton_path_grid *grid = NULL;
    craton_buffer *cells = NULL;
    MUST(craton_path_grid_create, context, costs, 24, 16, DEFAULTS(path_grid), &grid);
    MUST(craton_path_grid_find_path, grid, &start, &goal, &cells, NULL);
    require(cells != NULL, "the dungeon's ends are joined");
    take_buffer(cells);
    craton_path_grid_release(grid);
}

static void moving_over(craton_terrain *terrain)
{
    craton_streamer_options *near = UP_TO(streamer, load_radius);
    near->load_radius = 1;
    craton_streamer *streamer = NULL;
    const craton_changes *changes = NULL;
    MUST(craton_streamer_create, terrain, NULL, 0, near, &streamer);
    MUST(craton_streamer_update, streamer, 0, 0, 3, &changes);
    require(changes->added_count == 3 && changes->pending == 2, "three chunks of five come first");
    note_mesh(craton_chunk_mesh(changes->added[2].chunk));
    craton_streamer_release(streamer);

    craton_window *window = NULL;
    MUST(craton_window_from_terrain, terrain, DEFAULTS(window), &window);
    note_mesh(craton_window_mesh(window));
    craton_window_release(window);

    craton_grass_options *few = UP_TO(grass, count);
    few->count = 64;
    craton_grass *grass = NULL;
    MUST(craton_grass_create, terrain, NULL, few, DEFAULTS(scatter), &grass);
    MUST(craton_grass_update, grass, 5, 5);
    note(craton_buffer_data(craton_grass_instances(grass)), 64 * sizeof(craton_instance));
    craton_grass_release(grass);
}

static void terrains(craton_context *context, const craton_field *land)
{
    craton_terrain_options *coarse = UP_TO(terrain, resolution);
    coarse->resolution = 4;
    craton_terrain *terrain = NULL;
    MUST(craton_terrain_create, land, coarse, &terrain);
    MUST(craton_terrain_add_layer, terrain, NULL, DEFAULTS(layer));
    MUST(craton_terrain_edit, terrain, above, above + 2, 1, DEFAULTS(brush));

    craton_chunk_spec spec = {.x = 3, .z = -2, .neighbor_lods = {1}};
    craton_chunk *chunk = NULL;
    craton_scatter *scatter = NULL;
    MUST(craton_terrain_chunk, terrain, &spec, &chunk);
    MUST(craton_terrain_scatter_chunk, terrain, chunk, 10, NULL, DEFAULTS(scatter), &scatter);
    note(craton_buffer_data(craton_scatter_ids(scatter)),
         craton_scatter_count(scatter) * sizeof(uint64_t));
    craton_scatter_release(scatter);
    craton_chunk_release(chunk);

    craton_hit hit;
    MUST(craton_terrain_raycast, terrain, above, down, 1, DEFAULTS(terrain_raycast), &hit);
    note(&hit, sizeof hit);
    craton_heightfield collider;
    TAKE(buffer, craton_terrain_heightfield, terrain, 0, 0, DEFAULTS(region), DEFAULTS(heightfield),
         &collider);
    require(collider.samples[0] == 5 && collider.samples[1] == 5, "a sample for each vertex");
    moving_over(terrain);

    craton_buffer *json = NULL;
    MUST(craton_terrain_to_json, terrain, &json);
    TAKE(scene, craton_recipe_build, context, craton_buffer_data(json), craton_buffer_size(json),
         DEFAULTS(recipe));
    take_buffer(json);
    craton_terrain_release(terrain);
}

static void graphs(craton_context *context)
{
    craton_graph *size = NULL;
    craton_graph *box = NULL;
    MUST(craton_graph_numbers, context, (const double[]){1, 2, 3}, 3, &size);
    craton_graph_link link = {"size", size};
    MUST(craton_graph_apply, context, "box", NULL, &link, 1, &box);
    TAKE(mesh, craton_graph_build, box, NULL, 0, DEFAULTS(graph));
    craton_graph_release(box);
    craton_graph_release(size);
}

static void villages(craton_context *context)
{
    const uint32_t red = 0xaa3322;
    craton_palette palette = {.roof_colors = &red, .roof_color_count = 1};
    TAKE(scene, craton_prefab_house, context, &palette, DEFAULTS(house));
    TAKE(scene, craton_prefab_tree, context, DEFAULTS(tree));
    TAKE(scene, craton_prefab_rock, context, DEFAULTS(rock));
    TAKE(scene, craton_prefab_grass_tuft, context, DEFAULTS(grass_tuft));
    TAKE(scene, craton_prefab_lamp_post, context, DEFAULTS(lamp_post));
    TAKE(scene, craton_prefab_well, context, DEFAULTS(well));
    TAKE(scene, craton_prefab_stall, context, DEFAULTS(stall));
    TAKE(scene, craton_prefab_fence, context, DEFAULTS(fence));
    TAKE(scene, craton_prefab_ground, context, DEFAULTS(prefab_ground));
    const craton_house_ring rings[2] = {{.radius = 15, .houses = 1}, {.radius = 30, .houses = 2}};
    TAKE(scene, craton_village, context, &palette, rings, 2, DEFAULTS(village), DEFAULTS(house));
}

#define ADD(stage, ...)                                                                            \
    do {                                                                                           \
        craton_world *before = world;                                                              \
        MUST(craton_world_add_##stage, before, __VA_ARGS__, &world);                               \
        craton_world_release(before);                                                              \
    } while (0)

static void worlds(craton_context *context)
{
    craton_landform_options *land = UP_TO(landform, resolution);
    land->size = 400;
    land->peak = 20;
    land->resolution = 33;
    craton_forests_options *sparse = UP_TO(forests, max_count);
    sparse->max_count = 50;
    craton_world_dungeon_options *cellar = UP_TO(world_dungeon, size);
    cellar->size[0] = cellar->size[1] = 12;

    craton_world *world = NULL;
    MUST(craton_world_from_seed, context, land, &world);
    ADD(erosion, DEFAULTS(erosion));
    ADD(water, DEFAULTS(water));
    ADD(biomes, DEFAULTS(biomes));
    ADD(villages, NULL, 0, DEFAULTS(villages));
    ADD(roads, DEFAULTS(roads));
    ADD(ground, DEFAULTS(world_ground));
    ADD(forests, sparse);
    ADD(dungeon, cellar);
    ADD(spawn, DEFAULTS(spawn));
    require(craton_world_climate(world, DEFAULTS(biomes)), "the world has a climate");
    MUST(craton_world_environment, world, CRATON_TIME_SUNSET, DEFAULTS(environment));

    craton_camera camera;
    MUST(craton_world_camera, world, NULL, DEFAULTS(world_camera), &camera);
    note(&camera, sizeof camera);
    craton_world_preview_options *small = UP_TO(world_preview, size);
    small->size = 16;
    uint32_t width = 0;
    uint32_t height = 0;
    TAKE(buffer, craton_world_preview, world, small, &width, &height);
    TAKE(buffer, craton_world_to_json, world);
    TAKE(scene, craton_world_scene, world);

    craton_world_save_options *files = UP_TO(world_save, preview_size);
    files->preview_size = 64;
    MUST(craton_world_save, world, "released_world", files);
    craton_world_release(world);
}

void tour(craton_context *context)
{
    craton_field *land = NULL;
    MUST(craton_field_noise, context, DEFAULTS(noise), &land);
    fields(context, land);
    heightmaps(context, land);
    shapes(context);
    craton_mesh *mesh = meshes(context, land);
    scenes(context, mesh);
    take_mesh(mesh);
    levels(context);
    terrains(context, land);
    graphs(context);
    villages(context);
    worlds(context);
    take_field(land);
}
