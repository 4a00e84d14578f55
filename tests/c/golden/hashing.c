#include "golden.h"

void hash_bytes(trial *t, const void *bytes, size_t size)
{
    uint64_t hash = t->hash;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    t->hash = hash;
}

void hash_buffer(trial *t, const craton_buffer *buffer)
{
    hash_bytes(t, craton_buffer_data(buffer), craton_buffer_size(buffer));
}

void take_buffer(trial *t, craton_buffer *buffer)
{
    hash_buffer(t, buffer);
    craton_buffer_release(buffer);
}

void hash_mesh(trial *t, const craton_mesh *mesh)
{
    for (craton_attribute attribute = 0; craton_attribute_width(attribute) > 0; attribute++)
        hash_buffer(t, craton_mesh_attribute(mesh, attribute));
    hash_buffer(t, craton_mesh_indices(mesh));
}

void take_mesh(trial *t, craton_mesh *mesh)
{
    hash_mesh(t, mesh);
    craton_mesh_release(mesh);
}

void hash_heightmap(trial *t, const craton_heightmap *heightmap)
{
    const double spacing[] = {craton_heightmap_spacing_x(heightmap),
                              craton_heightmap_spacing_z(heightmap)};
    hash_buffer(t, craton_heightmap_heights(heightmap));
    hash_buffer(t, craton_heightmap_voids(heightmap));
    HASH(t, spacing);
}

void take_heightmap(trial *t, craton_heightmap *heightmap)
{
    hash_heightmap(t, heightmap);
    craton_heightmap_release(heightmap);
}

void hash_tile_map(trial *t, const craton_tile_map *map)
{
    hash_buffer(t, craton_tile_map_tiles(map));
    hash_buffer(t, craton_tile_map_rooms(map));
    hash_buffer(t, craton_tile_map_links(map));
}

void take_scatter(trial *t, craton_scatter *scatter)
{
    require(craton_scatter_count(scatter) > 0, "a scatter has points");
    hash_bytes(t, craton_scatter_origin(scatter), 3 * sizeof(double));
    hash_buffer(t, craton_scatter_instances(scatter));
    hash_buffer(t, craton_scatter_positions(scatter));
    hash_buffer(t, craton_scatter_ids(scatter));
    craton_scatter_release(scatter);
}

void take_scene(trial *t, craton_scene *scene)
{
    craton_buffer *glb;
    MUST(craton_scene_encode, scene, CRATON_MESH_FORMAT_GLB, NULL, &glb);
    take_buffer(t, glb);
    craton_scene_release(scene);
}

void take_field(trial *t, craton_field *field, double step)
{
    float values[19][21];
    MUST(craton_field_grid, field, 21, 19, (const int64_t[]){-10, -9}, (const double[]){step, step},
         values[0]);
    HASH(t, values);
    craton_field_release(field);
}
