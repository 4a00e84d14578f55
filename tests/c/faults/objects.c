/* Calls that make an object from the caller's arrays, or change one in place. */
#include "faults.h"

static void arrays(trial *t)
{
    const float values[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    const uint8_t marks[] = {0, 1, 0, 1, 1, 1, 0, 1, 0};
    craton_heightmap *ground, *twin;
    MUST(craton_heightmap_create, t->context, values, 3, 3, 1, 2, &ground);
    MUST(craton_heightmap_set_voids, ground, marks);
    MUST(craton_heightmap_copy, ground, &twin);
    take_heightmap(t, twin);
    MUST(craton_heightmap_resample, ground, 5, 4, NULL, &twin);
    take_heightmap(t, twin);
    MUST(craton_heightmap_crop, ground, 0, 1, 3, 2, &twin);
    take_heightmap(t, twin);
    take_heightmap(t, ground);

    const craton_samples samples = {.struct_size = sizeof samples,
                                    .data = values,
                                    .width = 3,
                                    .height = 3,
                                    .channels = 1,
                                    .type = CRATON_SAMPLE_FLOAT32,
                                    .has_nodata = 1,
                                    .nodata = 1};
    MUST(craton_heightmap_from_samples, t->context, &samples, NULL, &ground);
    take_heightmap(t, ground);

    craton_mesh *mesh, *copy;
    MUST(craton_mesh_create, t->context, values, 3, (const uint32_t[]){0, 1, 2}, 3, &mesh);
    MUST(craton_mesh_set_attribute, mesh, CRATON_ATTRIBUTE_UV, values, 3);
    MUST(craton_mesh_refresh_normals, mesh, (const uint32_t[]){1}, 1, NULL);
    MUST(craton_mesh_copy, mesh, &copy);
    take_mesh(t, copy);
    take_mesh(t, mesh);

    craton_tile_map *map;
    const craton_room rooms[] = {{1, 0, 1, 1}, {0, 1, 3, 1}};
    const craton_room_link link = {0, 1};
    MUST(craton_tile_map_create, t->context, marks, 3, 3, &map);
    MUST(craton_tile_map_describe, map, 0, rooms, COUNT(rooms), &link, 1);
    hash_tile_map(t, map);
    craton_tile_map_release(map);
}

static void add_colliders(trial *t, craton_scene *scene, craton_node node, craton_mesh *mesh)
{
    craton_heightmap *ground = sample_heightmap(t, 4, 3);
    DEFAULTS(collider, options);
    for (options.shape = 0; options.shape <= CRATON_COLLIDER_HEIGHTFIELD; options.shape++)
        MUST(craton_scene_add_collider, scene, node,
             options.shape == CRATON_COLLIDER_MESH ? mesh : NULL,
             options.shape == CRATON_COLLIDER_HEIGHTFIELD ? ground : NULL, &options);
    craton_heightmap_release(ground);
}

static void scene_edits(trial *t)
{
    const craton_instance copies[] = {{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}},
                                      {{3, 0, 1}, {0, 1, 0, 0}, {1, 2, 1}}};
    craton_mesh *mesh = sample_ground(t, 4, 3);
    craton_scene *part, *scene;
    craton_node node;
    MUST(craton_scene_create, t->context, &part);
    MUST(craton_scene_add, part, CRATON_ROOT_NODE, "first", NULL, NULL, &node);
    MUST(craton_scene_set_name, part, node, "second");
    MUST(craton_scene_set_mesh, part, node, mesh);
    add_colliders(t, part, node, mesh);
    MUST(craton_scene_set_light, part, node, NULL);
    MUST(craton_scene_add, part, CRATON_ROOT_NODE, "copies", NULL, mesh, &node);
    MUST(craton_scene_set_instances, part, node, copies, COUNT(copies));

    MUST(craton_scene_create, t->context, &scene);
    MUST(craton_scene_set_environment, scene, NULL);
    for (int i = 0; i < 6; i++) {
        MUST(craton_scene_add_scene, scene, CRATON_ROOT_NODE, "whole", NULL, part, &node);
        HASH(t, node);
    }
    MUST(craton_scene_remove, scene, node);
    MUST(craton_scene_add_scene_instances, scene, CRATON_ROOT_NODE, "many", NULL, part, copies,
         COUNT(copies), &node);
    HASH(t, node);

    craton_buffer *glb;
    DEFAULTS(export, options);
    options.instancing = !options.instancing;
    options.sun = 1;
    MUST(craton_scene_encode, scene, CRATON_MESH_FORMAT_GLB, &options, &glb);
    take_buffer(t, glb);
    take_scene(t, scene);
    take_scene(t, part);
    craton_mesh_release(mesh);
}

static void builder_meshes(trial *t)
{
    craton_mesh *mesh = sample_ground(t, 20, 20), *built;
    craton_builder *builder;
    MUST(craton_builder_create, t->context, &builder);
    for (int i = 0; i < 20; i++) {
        MUST(craton_builder_push, builder, NULL);
        MUST(craton_builder_mesh, builder, mesh, NULL);
    }
    MUST(craton_builder_pop, builder);
    MUST(craton_builder_to_mesh, builder, &built);
    take_mesh(t, built);
    craton_builder_release(builder);
    craton_mesh_release(mesh);
}

static void graph_parameters(trial *t)
{
    craton_graph *two, *size, *named;
    craton_buffer *parameters;
    double values[16] = {0};
    MUST(craton_graph_numbers, t->context, (const double[]){2}, 1, &two);
    MUST(craton_graph_parameter, t->context, "size", CRATON_GRAPH_NUMBER, two, &size);
    craton_graph *sum;
    const craton_graph_link inputs[] = {{"a", size}, {"b", two}}, given = {"size", two};
    MUST(craton_graph_apply, t->context, "add", NULL, inputs, COUNT(inputs), &sum);
    MUST(craton_graph_named, sum, "total", &named);
    MUST(craton_graph_parameters, named, &parameters);
    MUST(craton_graph_evaluate, named, &given, 1, NULL, values);
    require(values[0] == 4 && craton_buffer_size(parameters) == sizeof(void *), "2 + 2 is 4");
    HASH(t, values);
    craton_buffer_release(parameters);
    craton_graph *nodes[] = {two, size, sum, named};
    for (size_t i = 0; i < COUNT(nodes); i++)
        craton_graph_release(nodes[i]);
}

static void hash_specs(trial *t, const craton_chunk_entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++)
        HASH(t, entries[i].spec);
}

/* Enough strokes on one spot that its heights are cached. */
static void piled_strokes(trial *t)
{
    craton_field *field = sample_noise(t, 1, 0.1);
    craton_terrain *terrain;
    DEFAULTS(brush, brush);
    brush.brush = CRATON_BRUSH_FLATTEN;
    MUST(craton_terrain_create, field, NULL, &terrain);
    for (int step = 0; step < 4; step++) {
        craton_chunk *chunk;
        double x[40], z[40];
        draw(t, x, COUNT(x), 0, 4);
        draw(t, z, COUNT(z), 0, 4);
        MUST(craton_terrain_edit, terrain, x, z, COUNT(x), &brush);
        MUST(craton_terrain_chunk, terrain, &(craton_chunk_spec){.lod = 2}, &chunk);
        hash_mesh(t, craton_chunk_mesh(chunk));
        craton_chunk_release(chunk);
    }
    craton_terrain_release(terrain);
    craton_field_release(field);
}

/* Strokes between updates, so that loaded chunks are built again. */
static void edited_walk(trial *t)
{
    craton_field *field = sample_noise(t, 1, 0.1);
    craton_terrain *terrain;
    craton_streamer *streamer;
    craton_planner *planner;
    craton_window *window;
    const double lods[] = {1};
    DEFAULTS(terrain, ground);
    ground.resolution = 4;
    ground.chunk_size = 4;
    DEFAULTS(streamer, options);
    options.load_radius = options.unload_radius = 2;
    DEFAULTS(window, view);
    view.subdivisions[0] = view.subdivisions[1] = 8;
    MUST(craton_terrain_create, field, &ground, &terrain);
    MUST(craton_streamer_create, terrain, lods, 1, &options, &streamer);
    MUST(craton_planner_create, terrain, lods, 1, &options, &planner);
    MUST(craton_window_from_terrain, terrain, &view, &window);
    for (int step = 0; step < 4; step++) {
        const craton_changes *changes;
        double x[20], z[20];
        draw(t, x, COUNT(x), 3 * step, 9);
        draw(t, z, COUNT(z), 0, 9);
        MUST(craton_terrain_edit, terrain, x, z, COUNT(x), NULL);
        MUST(craton_planner_update, planner, 3 * step, 0, CRATON_NO_BUDGET, &changes);
        hash_specs(t, changes->added, changes->added_count);
        hash_specs(t, changes->updated, changes->updated_count);
        hash_specs(t, changes->removed, changes->removed_count);
        MUST(craton_streamer_update, streamer, 3 * step, 0, CRATON_NO_BUDGET, &changes);
        for (uint32_t i = 0; i < changes->updated_count; i++)
            hash_mesh(t, craton_chunk_mesh(changes->updated[i].chunk));
        MUST(craton_window_update, window, 3 * step, 0, 0, CRATON_LOD_BY_ALTITUDE, NULL);
        hash_mesh(t, craton_window_mesh(window));
        MUST(craton_window_refresh, window);
        hash_mesh(t, craton_window_mesh(window));
    }
    craton_window_release(window);
    craton_planner_release(planner);
    craton_streamer_release(streamer);
    craton_terrain_release(terrain);
    craton_field_release(field);
}

const golden_case object_cases[] = {
    {"objects/arrays", arrays},
    {"objects/scene_edits", scene_edits},
    {"objects/builder_meshes", builder_meshes},
    {"objects/graph_parameters", graph_parameters},
    {"objects/piled_strokes", piled_strokes},
    {"objects/edited_walk", edited_walk},
    {NULL, NULL},
};
