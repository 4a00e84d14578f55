#include "endless/villages/layout.h"

#include "endless/villages/works.h"
#include "settlement/features.h"

#include <string.h>

/* Metres past a village's radius in which grass grows, and past the last sample that it uses in
 * which a hedge or a tree may stand. */
static const double radius_margin = 10, sample_margin = 6;

typedef struct owned_village {
    cr_endless_village village; /* Its `designs` are NULL if there is none. */
    cr_village_set designs;
    cr_village_features features;
    cr_scratch memory;
} owned_village;

typedef struct request {
    cr_query *query;
    const cr_village_seat *seat;
} request;

static void release_village(void *data)
{
    owned_village *own = data;
    cr_village_layout_release(&own->village.layout);
    cr_village_set_release(&own->designs);
    cr_village_features_release(&own->features);
    cr_scratch_release(&own->memory);
    cr_free(own);
}

/* In world metres. */
static cr_rect used_bounds(const cr_village_works *works)
{
    const cr_raster *raster = &works->survey.raster;
    cr_rect used = cr_rect_around(cr_raster_to_world(raster, works->village->center), 0);
    for (size_t i = 0; i < cr_heightmap_count(raster->heightmap); i++)
        if (cr_is_sample_used(works, i))
            used = cr_rect_with(
                used, cr_raster_to_world(raster, cr_sample_position(raster->heightmap, i)));
    return used;
}

static craton_status cut_patch(const cr_village_works *works, cr_rect used, owned_village *own)
{
    const cr_raster *raster = &works->survey.raster;
    cr_ground_patch *patch = &own->village.patch;
    cr_cell_box box = patch->box = cr_window_over(used, 0).box;
    patch->heights = cr_scratch_allocate(&own->memory, cr_box_count(box), sizeof(float) + 1,
                                         works->query->error);
    if (!patch->heights)
        return CRATON_ERROR_MEMORY;
    patch->land_use = (uint8_t *)(patch->heights + cr_box_count(box));
    for (int64_t z = box.top; z < box.top + box.rows; z++) {
        for (int64_t x = box.left; x < box.left + box.columns; x++) {
            size_t from = cr_box_index(works->survey.window.box, x, z);
            float height = cr_heights(raster->heightmap)[from];
            patch->heights[cr_box_index(box, x, z)] = height == works->natural[from] ? NAN : height;
            patch->land_use[cr_box_index(box, x, z)] = raster->land_use[from];
        }
    }
    return CRATON_OK;
}

static cr_rect whole_bounds(const cr_endless_village *village, cr_rect used)
{
    cr_rect all =
        cr_rect_union(cr_rect_expand(used, sample_margin),
                      cr_rect_around(village->middle, village->layout.radius + radius_margin));
    cr_rect most = cr_seat_bounds(&village->seat);
    return (cr_rect){CR_MAX(all.west, most.west), CR_MAX(all.north, most.north),
                     CR_MIN(all.east, most.east), CR_MIN(all.south, most.south)};
}

static craton_status keep_village(cr_village_works *works, owned_village *own)
{
    const cr_raster *raster = &works->survey.raster;
    cr_endless_village *village = &own->village;
    craton_error *error = works->query->error;
    cr_rect used = used_bounds(works);
    CR_TRY(cut_patch(works, used, own));
    CR_TRY(cr_copy_village_layout(works->village, (cr_vec2){0}, &village->layout, error));
    CR_TRY(cr_list_village_features(raster, works->village, &own->features, error));
    cr_point_at_village_features(&own->features, &village->features);
    village->origin = raster->origin;
    village->middle = cr_raster_to_world(raster, village->layout.center);
    village->bounds = whole_bounds(village, used);
    village->designs = &own->designs;
    return cr_village_set_begin(works->query->context, works->set.style, works->set.seed,
                                &own->designs, error);
}

static size_t size_of(const owned_village *own)
{
    const cr_village_layout *layout = &own->village.layout;
    const cr_list *lists[] = {&layout->buildings,     &layout->fixtures,    &layout->parcels,
                              &layout->borders,       &own->features.plots, &own->features.gates,
                              &own->features.villages};
    size_t size = sizeof *own + cr_box_count(own->village.patch.box) * (sizeof(float) + 1) +
                  own->designs.design_count * sizeof(cr_design);
    for (size_t i = 0; i < CR_COUNT(lists); i++)
        size += lists[i]->capacity * lists[i]->item_size;
    return size;
}

static craton_status finish(cr_village_works *works, owned_village *own)
{
    const cr_village_editor silent = {.guides = works->query->world->options.guides};
    CR_TRY(cr_build_village(works, &silent));
    CR_TRY(cr_farm_round_village(works));
    return keep_village(works, own);
}

static craton_status make_village(void *user, cr_cache_key key, cr_cache_value *value)
{
    (void)key;
    const request *asked = user;
    craton_context *context = asked->query->context;
    owned_village *own = cr_allocate(context, 1, sizeof *own, asked->query->error);
    if (!own)
        return CRATON_ERROR_MEMORY;
    memset(own, 0, sizeof *own);
    own->village.seat = *asked->seat;
    own->features = cr_village_features_begin(context);
    own->memory.context = context;
    cr_village_works works;
    craton_status status = cr_village_works_begin(asked->query, asked->seat, &works);
    if (status == CRATON_OK && works.village)
        status = finish(&works, own);
    cr_village_works_release(&works);
    *value = (cr_cache_value){own, size_of(own), release_village};
    return status;
}

cr_cache_key cr_village_key(const cr_village_seat *seat)
{
    if (seat->pin)
        return (cr_cache_key){(int64_t)seat->id, 0, CR_LAYER_VILLAGES, CR_PART_PINNED_VILLAGE};
    return (cr_cache_key){(int64_t)seat->at.x, (int64_t)seat->at.z, CR_LAYER_VILLAGES,
                          CR_PART_PLANNED_VILLAGE};
}

craton_status cr_get_village(cr_query *query, const cr_village_seat *seat,
                             const cr_endless_village **village)
{
    const void *data = NULL;
    CR_TRY(cr_cache_get(&query->cache, cr_village_key(seat), make_village, &(request){query, seat},
                        &data));
    const cr_endless_village *made = data;
    *village = made->designs ? made : NULL;
    return CRATON_OK;
}
