#include "endless/villages/surface.h"

#include "endless/ground.h"

#include <string.h>

craton_status cr_village_surface_begin(cr_query *query, const cr_endless_village *village,
                                       uint32_t lod, cr_village_surface *surface)
{
    memset(surface, 0, sizeof *surface);
    surface->memory.context = query->context;
    cr_raster *raster = &surface->raster;
    /* A cell of the coarsest LOD that has villages may add as much again. */
    cr_rect area = cr_rect_expand(village->bounds, CR_VILLAGE_SURFACE_MARGIN / 2);
    CR_TRY(cr_ground_raster(query, cr_window_over(area, lod), &surface->memory, raster));
    CR_TRY(cr_copy_village_layout(&village->layout, cr_raster_to_local(raster, village->origin),
                                  &surface->layout, query->error));
    if (lod <= CR_LAST_ROAD_LOD) {
        CR_TRY(cr_store_roads(query, area, raster->origin, &surface->roads));
        cr_set_road_features(&surface->roads, &surface->features);
    }
    return cr_drape_surface_begin(raster, &surface->features, &surface->drape, query->error);
}

void cr_village_surface_release(cr_village_surface *surface)
{
    cr_drape_surface_release(&surface->drape);
    cr_village_layout_release(&surface->layout);
    cr_stored_roads_release(&surface->roads);
    craton_heightmap_release(surface->raster.heightmap);
    cr_scratch_release(&surface->memory);
}
