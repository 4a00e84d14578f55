#include "io/world/manifest.h"

#include "core/json_writer.h"
#include "craton/world_ground.h"
#include "craton/world_villages.h"
#include "io/files/world_names.h"
#include "io/heightmap/note.h"
#include "io/model/engine.h"
#include "io/world/geojson.h"
#include "io/world/materials.h"
#include "io/world/owned_files.h"
#include "scene/scene.h"
#include "world/excerpt.h"
#include "world/recipe.h"
#include "world/villages.h"

#include <math.h>
#include <string.h>

typedef struct measures {
    double size[2];    /* Metres along x and z. */
    double spacing[2]; /* Of the saved heights. */
} measures;

static void put_grid(cr_json_writer *json, const cr_world_export *save, const char *name,
                     const uint32_t size[2], const double spacing[2], uint32_t checksum)
{
    cr_json_put_string(json, "file", name);
    cr_json_put_integer(json, "width", size[0]);
    cr_json_put_integer(json, "height", size[1]);
    cr_json_put_doubles(json, "spacing", spacing, 2);
    cr_json_put_double(json, "min", save->low);
    cr_json_put_double(json, "max", save->high);
    cr_note_put_checksum(json, checksum);
}

static void put_heightmap(cr_json_writer *json, const cr_world_export *save, const measures *map)
{
    cr_json_open_object(json, "heightmap");
    put_grid(json, save, save->heights_name, save->heights_size, map->spacing,
             save->heights_checksum);
    cr_json_close_object(json);
}

static void put_vector(cr_json_writer *json, const char *key, double x, double y, double z)
{
    cr_json_put_doubles(json, key, (const double[]){x, y, z}, 3);
}

/* In centimetres with z up. A sample of 32768 is at the location, and at a scale of 1 it takes 128
 * steps to rise by one. */
static void put_unreal(cr_json_writer *json, const cr_world_export *save, const measures *map)
{
    uint32_t cells = save->heights_size[0] - 1;
    uint32_t quads = cells % 63 == 0 ? 63 : 127;
    double step = 100 * (save->high - save->low) / UINT16_MAX;
    cr_json_put_integer(json, "section_size", quads);
    cr_json_put_integer(json, "sections_per_component", 4);
    cr_json_put_integer(json, "components_per_side", cells / quads / 2);
    put_vector(json, "scale", 100 * map->spacing[0], 100 * map->spacing[1], 128 * step);
    put_vector(json, "location", -50 * map->size[0], -50 * map->size[1],
               100 * save->low + 32768 * step);
}

/* Terrain3D 1.0 takes whole metres, and rounds down to a region in floats. */
static double import_position(double samples, double spacing)
{
    double metres = ceil(samples * spacing);
    return (float)metres / (float)spacing < (float)samples ? metres + 1 : metres;
}

static void put_regions(cr_json_writer *json, const cr_world_export *save)
{
    const uint32_t *size = save->regions.size;
    double spacing = save->regions.spacing;
    const double corner[2] = {-0.5 * size[0], -0.5 * size[1]};
    const double metres[2] = {import_position(corner[0], spacing),
                              import_position(corner[1], spacing)};
    cr_json_open_object(json, "regions");
    put_grid(json, save, CR_REGION_HEIGHTS_NAME, size, (const double[]){spacing, spacing},
             save->regions.checksum);
    cr_json_put_integer(json, "region_size", CR_REGION_SIZE);
    cr_json_put_doubles(json, "import_position", metres, 2);
    cr_json_put_doubles(json, "import_position_in_samples", corner, 2);
    cr_json_close_object(json);
}

static void put_terrain(cr_json_writer *json, const cr_world_export *save, const measures *map)
{
    double range = save->high - save->low;
    cr_json_open_object(json, "terrain");
    if (save->engine == CRATON_ENGINE_UNREAL) {
        put_unreal(json, save, map);
    } else {
        put_vector(json, "size", map->size[0], range, map->size[1]);
        put_vector(json, "position", -0.5 * map->size[0], save->low, -0.5 * map->size[1]);
    }
    if (save->engine == CRATON_ENGINE_GODOT)
        cr_json_put_double(json, "vertex_spacing", map->spacing[0]);
    cr_json_close_object(json);
}

static void put_places(cr_json_writer *json, const craton_world *world)
{
    if (cr_world_count(world, CRATON_WORLD_SPAWN, 4 * sizeof(double)) > 0) {
        const double *spawn = cr_world_items(world, CRATON_WORLD_SPAWN);
        cr_json_open_object(json, "spawn");
        cr_json_put_doubles(json, "position", spawn, 3);
        cr_json_put_double(json, "yaw", spawn[3]);
        cr_json_close_object(json);
    }
    if (cr_world_count(world, CRATON_WORLD_ENTRANCE, sizeof(craton_plot)) > 0) {
        const craton_plot *entrance = cr_world_items(world, CRATON_WORLD_ENTRANCE);
        cr_json_open_object(json, "entrance");
        cr_json_put_floats(json, "position", entrance->position, 3);
        cr_json_put_float(json, "yaw", entrance->yaw);
        cr_json_close_object(json);
    }
    const craton_settlement *villages = cr_world_items(world, CRATON_WORLD_VILLAGES);
    cr_json_open_array(json, "villages");
    for (size_t i = 0; i < cr_world_count(world, CRATON_WORLD_VILLAGES, sizeof *villages); i++) {
        cr_json_open_object(json, NULL);
        cr_json_put_integer(json, "id", (int64_t)cr_world_village(world, i)->id);
        cr_json_put_string(json, "name", cr_world_village(world, i)->name);
        cr_json_put_floats(json, "position", villages[i].position, 3);
        cr_json_put_float(json, "radius", villages[i].radius);
        cr_json_put_integer(json, "houses", villages[i].houses);
        cr_json_close_object(json);
    }
    cr_json_close_array(json);
}

static int64_t instances_below(const craton_scene *scene, craton_node group)
{
    int64_t count = 0;
    for (craton_node at = group; at != CRATON_NO_NODE; at = craton_scene_next(scene, group, at)) {
        const cr_scene_node *node = cr_node_at(scene, at);
        count += node->mesh && node->instances ? (int64_t)cr_node_copies(node) : 0;
    }
    return count;
}

/* Of all the groups that share this one's name, or 0 if an earlier one stands for them. */
static int64_t instances_by_name(const craton_scene *scene, craton_node group)
{
    int64_t count = 0;
    for (craton_node other = craton_scene_first_child(scene, CRATON_ROOT_NODE);
         other != CRATON_NO_NODE; other = craton_scene_next_sibling(scene, other)) {
        if (strcmp(craton_scene_name(scene, other), craton_scene_name(scene, group)) != 0)
            continue;
        count += instances_below(scene, other);
        if (count > 0 && other < group)
            return 0;
    }
    return count;
}

/* For each of the scene's groups, the copies that its instanced meshes have. */
static void put_instances(cr_json_writer *json, const craton_scene *scene)
{
    cr_json_open_object(json, "instances");
    for (craton_node group = craton_scene_first_child(scene, CRATON_ROOT_NODE);
         group != CRATON_NO_NODE; group = craton_scene_next_sibling(scene, group)) {
        int64_t count = instances_below(scene, group) > 0 ? instances_by_name(scene, group) : 0;
        if (count > 0)
            cr_json_put_integer(json, craton_scene_name(scene, group), count);
    }
    cr_json_close_object(json);
}

craton_status cr_world_export_manifest(cr_world_export *save, craton_buffer **manifest,
                                       craton_error *error)
{
    const craton_world *world = save->world;
    cr_rect bounds = cr_grid_bounds(world->heightmap);
    measures map = {.size = {cr_rect_width(bounds), cr_rect_depth(bounds)}};
    for (int axis = 0; axis < 2; axis++)
        map.spacing[axis] = map.size[axis] / (save->heights_size[axis] - 1);

    cr_json_writer json = cr_json_begin(save->job.context, 2, error);
    cr_json_open_object(&json, NULL);
    cr_json_put_string(&json, "kind", "manifest");
    cr_json_put_integer(&json, "version", 1);
    cr_json_put_string(&json, "engine", cr_engine_names[save->engine]);
    cr_world_put_seed(&json, world);
    cr_json_put_string(&json, "style", craton_style_name(world->style));
    if (save->is_scene_edited)
        cr_json_put_bool(&json, "scene_edited", true);
    if (save->omits_instances)
        cr_json_put_bool(&json, "instances_omitted", true);
    if (world->excerpt)
        put_vector(&json, "origin", world->excerpt->origin.x, 0, world->excerpt->origin.z);
    cr_json_put_doubles(&json, "size", map.size, 2);
    if (cr_world_has_sea(world))
        cr_json_put_double(&json, "sea_level", world->sea_level);
    put_heightmap(&json, save, &map);
    put_terrain(&json, save, &map);
    if (save->engine == CRATON_ENGINE_GODOT)
        put_regions(&json, save);
    cr_json_open_object(&json, "ground");
    cr_json_put_double(&json, "max_error", craton_world_ground_error(world));
    cr_json_put_integer(&json, "triangles", (int64_t)craton_world_ground_triangle_count(world));
    cr_json_close_object(&json);
    put_places(&json, world);
    cr_json_put_string(&json, "features", CR_FEATURES_NAME);
    put_instances(&json, save->scene);
    cr_put_world_materials(&json, world);
    return cr_finish_manifest(&save->folder, &json, manifest);
}
