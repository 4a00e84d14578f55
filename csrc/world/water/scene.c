#include "world/water/scene.h"

#include "props/prop.h"
#include "water/colors.h"
#include "water/floes.h"
#include "water/river_mesh.h"
#include "water/still_mesh.h"
#include "world/world.h"

/* The sea has the triangles that the rest leave, so that a default world's water has under 100,000.
 * Floes grow to keep to their number. */
static const double shared_triangles = 84000;
static const double triangles_per_patch = 2.9, triangles_per_river_point = 9;
static const double floe_triangles = 26000;
static const double sea_patches[2] = {5000, 18000};
enum { MAX_LAKE_PATCHES = 3000 };
static const double max_floes = 1300;

typedef struct water_group {
    craton_scene *scene;
    craton_node node;
    cr_raster carved;
    const cr_style_water *style;
    uint64_t seed;
} water_group;

craton_status cr_add_water_mesh(craton_scene *scene, craton_node group, const char *name,
                                craton_mesh *mesh, bool is_solid, craton_error *error)
{
    if (!mesh)
        return CRATON_OK;
    craton_node node;
    craton_status status = craton_scene_add(scene, group, name, NULL, mesh, &node, error);
    craton_mesh_release(mesh);
    if (status != CRATON_OK || !is_solid)
        return status;
    craton_collider_options collider;
    craton_collider_options_init(&collider, sizeof collider);
    collider.shape = CRATON_COLLIDER_MESH;
    return craton_scene_add_collider(scene, node, NULL, NULL, &collider, error);
}

static craton_status add_still_water(const water_group *group, const char *name,
                                     craton_water_kind kind, size_t max_patches,
                                     craton_error *error)
{
    cr_still_mesh_params params = {.style = group->style,
                                   .seed = group->seed,
                                   .kind = kind,
                                   .max_patches = max_patches,
                                   .reaches_horizon = kind == CRATON_WATER_SEA};
    craton_mesh *mesh;
    CR_TRY(cr_mesh_still_water(&group->carved, &params, &mesh, error));
    return cr_add_water_mesh(group->scene, group->node, name, mesh,
                             cr_is_frozen(group->style, kind), error);
}

static craton_status add_floes(const water_group *group, double area, craton_error *error)
{
    const cr_ice_style *ice = &group->style->ice;
    double least_size =
        CR_MAX(sqrt(area / max_floes), 2 * cr_longer_spacing(group->carved.heightmap));
    cr_floe_params params = {
        .ice = ice, .seed = group->seed, .size = CR_MAX(ice->floe_size, least_size)};
    craton_mesh *mesh;
    CR_TRY(cr_mesh_floes(&group->carved, &params, &mesh, error));
    return cr_add_water_mesh(group->scene, group->node, "floes", mesh, true, error);
}

static size_t max_sea_patches(const craton_world *world, bool has_floes)
{
    size_t points = cr_world_count(world, CRATON_WORLD_RIVER_POINTS, sizeof(craton_waypoint));
    double left = shared_triangles - triangles_per_river_point * (double)points -
                  (has_floes ? floe_triangles : 0);
    return (size_t)cr_clamp(left / triangles_per_patch, sea_patches[0], sea_patches[1]);
}

craton_status cr_add_water_to_scene(const craton_world *own, const craton_world *whole,
                                    craton_scene *scene, craton_error *error)
{
    water_group group = {.scene = scene,
                         .carved = cr_world_raster(own),
                         .style = own->style->water,
                         .seed = cr_stage_seed(own)};
    double floe_area = cr_floe_area(&group.carved, &group.style->ice);
    CR_TRY(cr_add_group(scene, "water", CRATON_KIND_WATER, &group.node, error));
    CR_TRY(add_still_water(&group, "sea", CRATON_WATER_SEA, max_sea_patches(own, floe_area > 0),
                           error));
    CR_TRY(add_still_water(&group, "lakes", CRATON_WATER_LAKE, MAX_LAKE_PATCHES, error));

    cr_raster drawn = cr_world_raster(whole);
    cr_features features = cr_world_features(own);
    craton_mesh *mesh;
    cr_river_mesh_params params = {.style = group.style, .seed = group.seed};
    CR_TRY(cr_mesh_rivers(&group.carved, &drawn, &features, &params, &mesh, error));
    CR_TRY(cr_add_water_mesh(scene, group.node, "rivers", mesh, false, error));
    return floe_area > 0 ? add_floes(&group, floe_area, error) : CRATON_OK;
}
