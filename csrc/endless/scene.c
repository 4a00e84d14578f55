#include "endless/scene.h"

#include "endless/cover.h"
#include "endless/ground.h"
#include "endless/materials.h"
#include "endless/places/scene.h"
#include "endless/roads.h"
#include "endless/styles.h"
#include "endless/villages/scene.h"
#include "endless/water.h"
#include "scene/scene.h"
#include "vegetation/ground_layers.h"
#include "world/coplanar_overlaps.h"
#include "world/ground_detail.h"

static craton_status materials_of(const cr_query *query, cr_window window,
                                  const cr_endless_materials **materials)
{
    cr_rect bounds = cr_window_bounds(window);
    cr_vec2 middle = {(bounds.west + bounds.east) / 2, (bounds.north + bounds.south) / 2};
    return cr_get_materials(query, cr_style_index_at(query->world, middle), materials);
}

/* Paving and fields are made for the window. Rocks are shared, and come with their material. */
static craton_status texture_surfaces(const cr_query *query, cr_window window, craton_scene *scene)
{
    static const cr_ground_use uses[] = {CR_GROUND_FIELD, CR_GROUND_PAVING};
    const cr_endless_materials *materials = NULL;
    CR_TRY(materials_of(query, window, &materials));
    for (size_t i = 0; i < CR_COUNT(uses); i++)
        if (materials->of_use[uses[i]])
            CR_TRY(cr_dress_use(scene, uses[i], materials->of_use[uses[i]], query->error));
    return CRATON_OK;
}

craton_status cr_add_window_things(cr_query *query, cr_window window, cr_vec2 origin,
                                   craton_scene *scene)
{
    CR_TRY(cr_add_endless_water(query, window, origin, scene));
    size_t unbuilt = scene->nodes.count;
    CR_TRY(cr_add_endless_villages(query, window, origin, scene));
    CR_TRY(cr_add_endless_roads(query, window, origin, scene));
    bool is_built_on = scene->nodes.count > unbuilt;
    if (window.lod == 0)
        CR_TRY(cr_trim_coplanar_overlaps(scene, query->error));
    if (is_built_on && window.lod <= CR_LAST_TEXTURED_LOD)
        CR_TRY(texture_surfaces(query, window, scene));
    CR_TRY(cr_add_endless_entrances(query, window, origin, scene));
    CR_TRY(cr_add_endless_props(query, window, origin, scene));
    return cr_add_endless_plants(query, window, origin, scene);
}

craton_status cr_raster_ground_material(const cr_query *query, const cr_raster *raster,
                                        craton_pbr_material **material)
{
    const cr_endless_materials *materials = NULL;
    CR_TRY(cr_get_materials(query, cr_style_index_at(query->world, raster->origin), &materials));
    return cr_map_ground_layers(raster, materials->style, materials->ground, material,
                                query->error);
}

static craton_status read_layers(cr_query *query, cr_window window, cr_scratch *work,
                                 cr_raster *raster)
{
    CR_TRY(cr_window_raster(query, window, raster));
    size_t count = cr_box_count(window.box);
    raster->weights = cr_scratch_allocate(work, count, CRATON_TEXTURE_COUNT + 2, query->error);
    if (!raster->weights)
        return CRATON_ERROR_MEMORY;
    raster->land_use = raster->weights + CRATON_TEXTURE_COUNT * count;
    raster->road_mask = raster->land_use + count;
    CR_TRY(cr_read_ground(query, window, raster));
    return cr_read_cover(query, window, raster);
}

craton_status cr_window_ground_material(cr_query *query, cr_window window,
                                        craton_pbr_material **material)
{
    cr_scratch work = {.context = query->context};
    cr_raster raster = {0};
    craton_status status = read_layers(query, window, &work, &raster);
    if (status == CRATON_OK)
        status = cr_raster_ground_material(query, &raster, material);
    craton_heightmap_release(raster.heightmap);
    cr_scratch_release(&work);
    return status;
}
