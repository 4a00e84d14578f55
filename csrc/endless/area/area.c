/* An area's options, and which samples it has. */
#include "endless/area/area.h"

#include "core/options.h"

#define OPTIONS craton_area_options
CR_OPTION_TABLE(area,
                CR_INT(resolution, 1100, 9, CRATON_MAX_ENDLESS_RESOLUTION),
                CR_DOUBLE(center, 0, -CRATON_MAX_ENDLESS_DISTANCE, CRATON_MAX_ENDLESS_DISTANCE),
                CR_DOUBLE(size, 2000, 1, CRATON_MAX_ENDLESS_MAP_SIZE))
#undef OPTIONS

cr_window cr_area_window(cr_vec2 center, double size, uint32_t lod)
{
    double pair = 2 * cr_lod_spacing(lod);
    double x = floor(center.x / pair + 0.5);
    double z = floor(center.z / pair + 0.5);
    double off = CR_MAX(fabs(center.x - x * pair), fabs(center.z - z * pair));
    int64_t half = 2 * (int64_t)ceil((size / 2 + off) / pair);
    uint32_t side = 2 * (uint32_t)half + 1;
    return (cr_window){{2 * (int64_t)x - half, 2 * (int64_t)z - half, side, side}, lod};
}

craton_status cr_create_area(const craton_endless_world *world, cr_vec2 center, double size,
                             uint32_t lod, craton_area **area, craton_error *error)
{
    craton_area *made = cr_object_create(world->object.context, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    craton_endless_world_retain(world);
    made->world = world;
    made->square = cr_rect_around(center, size / 2);
    made->window = cr_area_window(center, size, lod);
    cr_rect bounds = cr_window_bounds(made->window);
    made->origin = (cr_vec2){(bounds.west + bounds.east) / 2, (bounds.north + bounds.south) / 2};
    made->grid = (craton_area_grid){.origin = {made->origin.x, 0, made->origin.z},
                                    .spacing = cr_lod_spacing(lod),
                                    .resolution = made->window.box.columns};
    *area = made;
    return CRATON_OK;
}

craton_status craton_endless_world_area(const craton_endless_world *world,
                                        const craton_area_options *options, craton_area **area,
                                        craton_error *error)
{
    CR_REQUIRE_RESULT(area, error);
    CR_REQUIRE(world, error);
    craton_area_options chosen;
    CR_TRY(cr_options_read(&area_table, options, &chosen, error));
    cr_vec2 center = {chosen.center[0], chosen.center[1]};
    CR_TRY(cr_check_endless_square(center, chosen.size, error));
    uint32_t lod = 0;
    while (lod < CR_LAST_AREA_LOD &&
           cr_area_window(center, chosen.size, lod).box.columns > (uint32_t)chosen.resolution)
        lod++;
    return cr_create_area(world, center, chosen.size, lod, area, error);
}

void craton_area_retain(const craton_area *area)
{
    cr_object_retain(area);
}

void cr_feature_buffers_free(cr_feature_buffers *buffers)
{
    for (size_t i = 0; buffers && i < CR_AREA_FEATURE_LISTS; i++)
        craton_buffer_release(buffers->lists[i]);
    cr_free(buffers);
}

void craton_area_release(const craton_area *area)
{
    if (!cr_object_release(area))
        return;
    craton_area *own = (craton_area *)area;
    craton_world_release(own->whole);
    craton_world_release(own->maps);
    for (size_t i = 0; i < CR_AREA_FEATURE_KINDS; i++)
        cr_feature_buffers_free(own->features[i]);
    craton_endless_world_release(own->world);
    cr_object_destroy(own);
}

const craton_area_grid *craton_area_get_grid(const craton_area *area)
{
    return area ? &area->grid : NULL;
}

craton_status cr_keep_area_world(craton_status status, craton_world *made,
                                 craton_world *_Atomic const *place, const craton_world **kept)
{
    craton_world *_Atomic *own = (craton_world * _Atomic *)place;
    craton_world *none = NULL;
    if (status != CRATON_OK || !atomic_compare_exchange_strong(own, &none, made))
        craton_world_release(made);
    *kept = atomic_load(own);
    return status;
}
