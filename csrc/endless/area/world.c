/* The chain of such a world has three links, since a finite world keeps its villages' layouts and
 * its props as the details of their stages. The first link is the area's maps. */
#include "endless/area/world.h"

#include "endless/area/maps.h"
#include "endless/area/rough.h"
#include "endless/area/waters.h"
#include "endless/cover.h"
#include "endless/places.h"
#include "endless/recipe.h"
#include "endless/roads.h"
#include "endless/styles.h"
#include "endless/villages.h"
#include "endless/water/stems.h"
#include "vegetation/forest_mask.h"
#include "world/excerpt.h"

/* Past it, finding even the villages' seats would need finer land than the area's own. */
enum { LAST_SETTLED_LOD = 3 };

typedef struct details {
    cr_village_set set; /* First, for `cr_world_villages`. It borrows the layouts. */
    cr_stored_villages villages;
    cr_list river_links;
    cr_list marks, strokes;
    cr_excerpt excerpt;
} details;

static void release_details(void *data)
{
    details *own = data;
    cr_stored_villages_release(&own->villages);
    cr_list_release(&own->river_links);
    cr_list_release(&own->marks);
    cr_list_release(&own->strokes);
    cr_free(own);
}

static void release_props(void *buffer)
{
    craton_buffer_release(buffer);
}

static const cr_stage villages_stage = {
    .info = {.id = CRATON_STAGE_VILLAGES, .name = "area", .table = &cr_no_stage_options},
    .release = release_details};
static const cr_stage props_stage = {
    .info = {.id = CRATON_STAGE_PROPS, .name = "area", .table = &cr_no_stage_options},
    .release = release_props};

typedef struct assembler {
    const craton_area *area;
    cr_query query;
    cr_rect bounds; /* Of the ground, in world metres. */
    craton_world *world;
    details *details;
    cr_list props, plants;
} assembler;

static craton_status copy_list(const assembler *work, const cr_list *list, craton_world_array array)
{
    return cr_buffer_copy(work->query.context, list->items, list->count, list->item_size,
                          &work->world->arrays[array], work->query.error);
}

static craton_status add_villages(assembler *work)
{
    cr_stored_villages *stored = &work->details->villages;
    CR_TRY(cr_store_villages(&work->query, work->bounds, work->area->origin, stored));
    work->details->set = (cr_village_set){.style = work->world->style, .villages = stored->layouts};
    CR_TRY(copy_list(work, &stored->features.villages, CRATON_WORLD_VILLAGES));
    CR_TRY(copy_list(work, &stored->features.plots, CRATON_WORLD_PLOTS));
    CR_TRY(copy_list(work, &stored->features.gates, CRATON_WORLD_GATES));
    CR_TRY(copy_list(work, &stored->sites, CRATON_WORLD_SITES));
    return copy_list(work, &stored->site_points, CRATON_WORLD_SITE_POINTS);
}

static craton_status add_roads(assembler *work)
{
    cr_stored_roads stored;
    craton_status status = cr_store_roads(&work->query, work->bounds, work->area->origin, &stored);
    const cr_list *lists[] = {&stored.roads, &stored.infos, &stored.points, &stored.bridges,
                              &stored.bridge_ids};
    static const craton_world_array arrays[] = {CRATON_WORLD_ROADS, CRATON_WORLD_ROAD_INFO,
                                                CRATON_WORLD_ROAD_POINTS, CRATON_WORLD_BRIDGES,
                                                CRATON_WORLD_BRIDGE_IDS};
    for (size_t i = 0; i < CR_COUNT(arrays) && status == CRATON_OK; i++)
        status = copy_list(work, lists[i], arrays[i]);
    cr_stored_roads_release(&stored);
    return status;
}

static craton_status add_plants(assembler *work)
{
    craton_error *error = work->query.error;
    craton_world *world = work->world;
    if (work->area->window.lod <= CR_LAST_PLANT_LOD)
        CR_TRY(cr_find_plants(&work->query, work->bounds, work->area->window.lod,
                              work->area->origin, &work->plants));
    size_t count = work->plants.count;
    craton_buffer **instances = &world->arrays[CRATON_WORLD_PLANTS];
    craton_buffer **species = &world->arrays[CRATON_WORLD_SPECIES];
    CR_TRY(cr_buffer_create(work->query.context, count, sizeof(craton_instance), instances, error));
    CR_TRY(cr_buffer_create(work->query.context, count, 1, species, error));
    uint8_t *mask = cr_world_new_map(world, CRATON_WORLD_FOREST_MASK, 1, error);
    if (!mask)
        return CRATON_ERROR_MEMORY;
    cr_raster raster = cr_world_raster(world);
    const cr_endless_plant *plants = work->plants.items;
    for (size_t i = 0; i < count; i++) {
        ((craton_instance *)(*instances)->data)[i] = plants[i].instance;
        ((uint8_t *)(*species)->data)[i] = plants[i].species;
        cr_placed_plant crown = {cr_vec2_xz(plants[i].instance.position), plants[i].species,
                                 (double)plants[i].instance.scale[0], 0};
        cr_draw_forest_mask(&raster, world->style->plants, &crown, 1, mask);
    }
    return CRATON_OK;
}

static craton_status add_props(assembler *work)
{
    CR_TRY(cr_find_props(&work->query, work->bounds, work->area->window.lod, work->area->origin,
                         &work->props));
    craton_buffer *placed = NULL;
    CR_TRY(cr_buffer_create(work->query.context, work->props.count, sizeof(cr_placed_prop), &placed,
                            work->query.error));
    for (size_t i = 0; i < work->props.count; i++)
        ((cr_placed_prop *)placed->data)[i] =
            ((const cr_endless_prop *)work->props.items)[i].placed;
    work->world->details = placed;
    return CRATON_OK;
}

/* What the world asks of its area */

static craton_status make_scene(const void *area, craton_scene **scene, craton_error *error)
{
    return craton_area_scene(area, scene, error);
}

/* Where villages are only marked, the marks are all the places. */
static craton_status list_places(const craton_world *world, cr_list *places, craton_error *error)
{
    const cr_excerpt *excerpt = world->excerpt;
    const craton_area *area = excerpt->source;
    if (area->window.lod > CR_LAST_VILLAGE_LOD)
        return cr_list_append(places, excerpt->marks, excerpt->mark_count, error);
    craton_buffer *found = NULL;
    CR_TRY(craton_area_features(area, CRATON_AREA_PLACES, &found, error));
    craton_status status = CRATON_OK;
    for (size_t i = 0; i < found->size / sizeof(craton_place) && status == CRATON_OK; i++) {
        craton_place place = ((const craton_place *)found->data)[i];
        place.position[0] -= area->origin.x;
        place.position[2] -= area->origin.z;
        status = cr_list_append(places, &place, 1, error);
    }
    craton_buffer_release(found);
    return status;
}

static void put_seed(const void *source, cr_json_writer *json)
{
    const craton_endless_world *world = ((const craton_area *)source)->world;
    const craton_option_table *all = craton_endless_options_table();
    craton_option_table seed = {all->size, 1, all->name, cr_option_find(all, "seed", NULL)};
    cr_recipe_put_seeded_options(json, &seed, &world->options, world->seed_text);
}

static craton_status to_recipe(const void *area, const cr_recipe_folder *folder,
                               craton_buffer **json, craton_error *error)
{
    return cr_endless_to_recipe(((const craton_area *)area)->world, folder, json, error);
}

static craton_status mark_entrances(assembler *work)
{
    cr_list *marks = &work->details->marks;
    CR_TRY(cr_find_some_places(&work->query, work->bounds, CR_LIST_ENTRANCES, marks));
    craton_place *places = marks->items;
    for (size_t i = 0; i < marks->count; i++) {
        places[i].position[0] -= work->area->origin.x;
        places[i].position[2] -= work->area->origin.z;
    }
    return CRATON_OK;
}

static craton_status follow(assembler *work, const craton_world *previous, const cr_stage *stage)
{
    craton_world *link = cr_area_link(work->area, previous, stage, work->query.error);
    craton_world_release(work->world);
    work->world = link;
    return link ? CRATON_OK : CRATON_ERROR_MEMORY;
}

static craton_status add_features(assembler *work)
{
    const craton_area *area = work->area;
    uint32_t lod = area->window.lod;
    details *own = work->details;
    if (lod <= CR_LAST_REACH_LOD)
        CR_TRY(cr_add_area_waters(&work->query, area, work->world, &own->river_links));
    else
        CR_TRY(cr_add_rough_rivers(&work->query, area, work->world->heightmap, &own->strokes));
    if (lod <= CR_LAST_VILLAGE_LOD) {
        CR_TRY(add_villages(work));
        CR_TRY(add_roads(work));
        CR_TRY(mark_entrances(work));
    } else if (lod <= LAST_SETTLED_LOD) {
        CR_TRY(cr_add_village_marks(&work->query, area, &own->marks));
        CR_TRY(cr_add_rough_roads(&work->query, area, &own->strokes));
    }
    own->excerpt = (cr_excerpt){.origin = area->origin,
                                .styles = area->world->options.style.items,
                                .style_count = cr_style_count(area->world),
                                .river_links = own->river_links.items,
                                .marks = own->marks.items,
                                .mark_count = own->marks.count,
                                .strokes = own->strokes.items,
                                .stroke_count = own->strokes.count,
                                .source = area,
                                .make_scene = make_scene,
                                .list_places = list_places,
                                .put_seed = put_seed,
                                .to_recipe = to_recipe};
    work->world->excerpt = &own->excerpt;
    return add_plants(work);
}

static craton_status assemble(assembler *work)
{
    craton_context *context = work->query.context;
    const craton_world *maps = NULL;
    CR_TRY(cr_area_maps(work->area, &maps, work->query.error));
    CR_TRY(follow(work, maps, &villages_stage));
    work->details = cr_allocate(context, 1, sizeof *work->details, work->query.error);
    if (!work->details)
        return CRATON_ERROR_MEMORY;
    *work->details = (details){.river_links = CR_LIST(context, cr_river_links),
                               .marks = CR_LIST(context, craton_place),
                               .strokes = CR_LIST(context, cr_footprint)};
    work->world->details = work->details;
    CR_TRY(add_features(work));
    CR_TRY(follow(work, work->world, &props_stage));
    return work->area->window.lod <= CR_LAST_PROP_LOD ? add_props(work) : CRATON_OK;
}

craton_status cr_area_world(const craton_area *area, const craton_world **world,
                            craton_error *error)
{
    *world = atomic_load(&((craton_area *)area)->whole);
    if (*world)
        return CRATON_OK;
    assembler work = {.area = area,
                      .query = cr_query_begin(area->world, error),
                      .bounds = cr_window_bounds(area->window),
                      .props = CR_LIST(area->object.context, cr_endless_prop),
                      .plants = CR_LIST(area->object.context, cr_endless_plant)};
    craton_status status = assemble(&work);
    cr_query_end(&work.query);
    cr_list_release(&work.props);
    cr_list_release(&work.plants);
    return cr_keep_area_world(status, work.world, &area->whole, world);
}

craton_status craton_area_buffer(const craton_area *area, craton_world_array array,
                                 craton_buffer **buffer, craton_error *error)
{
    CR_REQUIRE_RESULT(buffer, error);
    CR_REQUIRE(area, error);
    const craton_world *world = NULL;
    if (cr_is_area_map(array))
        CR_TRY(cr_area_maps(area, &world, error));
    else if (array == CRATON_WORLD_PLANTS || array == CRATON_WORLD_SPECIES ||
             array == CRATON_WORLD_FOREST_MASK)
        CR_TRY(cr_area_world(area, &world, error));
    else
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "array must be a map of water, biomes, land use, roads, colours or forest, "
                       "the plants or their species, got %d",
                       array);
    craton_buffer_retain(*buffer = craton_world_buffer(world, array));
    return CRATON_OK;
}

craton_status craton_area_preview(const craton_area *area,
                                  const craton_world_preview_options *options, uint32_t *width,
                                  uint32_t *height, craton_buffer **pixels, craton_error *error)
{
    CR_REQUIRE_RESULT(pixels, error);
    CR_REQUIRE(area, error);
    CR_REQUIRE(width, error);
    CR_REQUIRE(height, error);
    craton_world_preview_options chosen;
    CR_TRY(cr_options_read(craton_world_preview_options_table(), options, &chosen, error));
    const craton_world *world = NULL;
    CR_TRY(cr_area_world(area, &world, error));
    return craton_world_preview(world, &chosen, width, height, pixels, error);
}
