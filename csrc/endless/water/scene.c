/* The meshers see a margin round the window, so that two windows agree where they meet. */
#include "endless/water/scene.h"

#include "endless/styles.h"
#include "endless/water/basins.h"
#include "endless/water/ground.h"
#include "endless/water/outlets.h"
#include "endless/water/stems.h"
#include "mesh/mesh.h"
#include "props/prop.h"
#include "water/floes.h"
#include "water/river_mesh.h"
#include "water/still_mesh.h"
#include "world/water/scene.h"

/* Metres round a window: of ground, which holds a river's rows and a floe; and of rivers, whose
 * colour goes by how far off their mouth is. */
static const double ground_margin = 54, river_margin = 240;
enum { MARGIN_SAMPLES = 3 }; /* At least. */

/* One patch of still water to this many cells, at most. */
enum { CELLS_PER_PATCH = 8, LEAST_PATCHES = 64 };

enum { LAST_FLOE_LOD = 1 };
static const double least_floe = 24, largest_floe = 36; /* Metres. */

typedef struct water_scene {
    cr_stream_network network;
    cr_window window;
    uint32_t margin;
    cr_raster raster;
    cr_water_mixer mixer;
    cr_vec2 origin;
    uint64_t seed;
    craton_scene *scene;
    craton_node group;
    bool has_group;
    cr_scratch memory;
    cr_list lakes, stems;
    cr_water_bodies bodies;
    craton_error *error;
} water_scene;

static cr_water_mix mix_at(const void *world, cr_vec2 at)
{
    cr_style_mix mix = cr_style_mix_at(world, at);
    return (cr_water_mix){cr_endless_style(world, mix.first)->water,
                          cr_endless_style(world, mix.first + (mix.next > 0))->water, mix.next};
}

/* Takes over `mesh`, which is in the raster's frame, and may be NULL. */
static craton_status add_mesh(water_scene *work, const char *name, craton_mesh *mesh, bool is_solid)
{
    if (!mesh)
        return CRATON_OK;
    cr_vec2 shift = cr_vec2_sub(work->raster.origin, work->origin);
    float *at = cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION);
    for (size_t i = 0; i < mesh->vertex_count; i++, at += 3) {
        at[0] = (float)((double)at[0] + shift.x);
        at[2] = (float)((double)at[2] + shift.z);
    }
    craton_status status = CRATON_OK;
    if (!work->has_group)
        status = cr_add_group(work->scene, "water", CRATON_KIND_WATER, &work->group, work->error);
    work->has_group = true;
    if (status == CRATON_OK)
        return cr_add_water_mesh(work->scene, work->group, name, mesh, is_solid, work->error);
    craton_mesh_release(mesh);
    return status;
}

static bool has_water(const cr_raster *raster, craton_water_kind kind)
{
    return memchr(raster->water, kind, cr_heightmap_count(raster->heightmap));
}

static craton_status add_still_water(water_scene *work, const cr_raster *raster,
                                     craton_water_kind kind, const cr_style_water *style)
{
    if (!has_water(raster, kind))
        return CRATON_OK;
    cr_still_mesh_params params = {
        .style = style,
        .mixer = kind == CRATON_WATER_SEA ? work->mixer : (cr_water_mixer){0},
        .seed = work->seed,
        .kind = kind,
        .has_flats = true,
        .max_patches = CR_MAX(cr_box_count(work->window.box) / CELLS_PER_PATCH, LEAST_PATCHES),
        .margin = work->margin};
    craton_mesh *mesh;
    CR_TRY(cr_mesh_still_water(raster, &params, &mesh, work->error));
    return add_mesh(work, kind == CRATON_WATER_SEA ? "sea" : "lakes", mesh,
                    cr_is_frozen(style, kind));
}

/* That of the lake which a sample is in. A lake is frozen or open as a whole. */
static uint32_t style_of_lake(const water_scene *work, size_t sample)
{
    const cr_raster *raster = &work->raster;
    cr_vec2 at = cr_raster_to_world(raster, cr_sample_position(raster->heightmap, sample));
    cr_vec2 nearest = at;
    double least = HUGE_VAL;
    for (size_t i = 0; i < work->lakes.count; i++) {
        const cr_lake *lake = ((const cr_lake **)work->lakes.items)[i];
        double distance = cr_vec2_distance(lake->at, at);
        if ((float)lake->level == raster->water_level[sample] && distance < least) {
            least = distance;
            nearest = lake->at;
        }
    }
    return cr_style_index_at(work->network.world, nearest);
}

static craton_status add_lakes(water_scene *work)
{
    const craton_endless_world *world = work->network.world;
    const cr_raster *raster = &work->raster;
    if (cr_style_count(world) == 1 || !has_water(raster, CRATON_WATER_LAKE))
        return add_still_water(work, raster, CRATON_WATER_LAKE, world->style->water);
    CR_TRY(cr_find_outlet_lakes(&work->network.cells, cr_raster_area(raster), &work->lakes));
    if (work->window.lod <= CR_LAST_BASIN_LOD)
        CR_TRY(cr_find_basins(&work->network, cr_raster_area(raster), &work->lakes));
    size_t count = cr_heightmap_count(raster->heightmap);
    cr_raster own = *raster;
    own.water = cr_scratch_allocate(&work->memory, count, 2, work->error);
    if (!own.water)
        return CRATON_ERROR_MEMORY;
    uint8_t *styles = own.water + count;
    for (size_t i = 0; i < count; i++)
        styles[i] = raster->water[i] == CRATON_WATER_LAKE ? (uint8_t)style_of_lake(work, i) : 0;
    for (uint32_t style = 0; style < cr_style_count(world); style++) {
        for (size_t i = 0; i < count; i++)
            own.water[i] = raster->water[i] == CRATON_WATER_LAKE && styles[i] != style
                               ? CRATON_WATER_NONE
                               : raster->water[i];
        CR_TRY(
            add_still_water(work, &own, CRATON_WATER_LAKE, cr_endless_style(world, style)->water));
    }
    return CRATON_OK;
}

static craton_status add_rivers(water_scene *work)
{
    const cr_raster *raster = &work->raster;
    if (!has_water(raster, CRATON_WATER_RIVER))
        return CRATON_OK;
    double margin = work->window.lod <= CR_LAST_REACH_LOD ? river_margin - ground_margin : 0;
    CR_TRY(cr_list_stems(&work->network, raster, work->window.lod, margin, &work->stems));
    for (size_t i = 0; i < work->stems.count; i++)
        CR_TRY(cr_river_store(cr_stem_at(&work->stems, i), &work->bodies, work->error));
    cr_features features = cr_water_bodies_features(&work->bodies);
    cr_rect clip = cr_rect_expand(cr_raster_bounds(raster),
                                  -(double)work->margin * raster->heightmap->spacing_x);
    cr_river_mesh_params params = {.style = work->network.world->style->water,
                                   .mixer = work->mixer,
                                   .seed = work->seed,
                                   .clip = &clip};
    craton_mesh *mesh;
    CR_TRY(cr_mesh_rivers(raster, raster, &features, &params, &mesh, work->error));
    return add_mesh(work, "rivers", mesh, false);
}

typedef struct floe_owner {
    const water_scene *work;
    uint32_t style;
} floe_owner;

static bool owns_floe(const void *data, cr_vec2 at)
{
    const floe_owner *owner = data;
    return cr_window_holds(owner->work->window, at) &&
           cr_style_index_at(owner->work->network.world, at) == owner->style;
}

static craton_status add_floes(water_scene *work)
{
    const craton_endless_world *world = work->network.world;
    for (uint32_t i = 0; i < cr_style_count(world); i++) {
        const cr_ice_style *ice = &cr_endless_style(world, i)->water->ice;
        if (work->window.lod > LAST_FLOE_LOD || cr_floe_area(&work->raster, ice) == 0)
            continue;
        cr_floe_params params = {.ice = ice,
                                 .seed = work->seed,
                                 .size = cr_clamp(ice->floe_size, least_floe, largest_floe),
                                 .is_kept = owns_floe,
                                 .data = &(floe_owner){work, i}};
        craton_mesh *mesh;
        CR_TRY(cr_mesh_floes(&work->raster, &params, &mesh, work->error));
        CR_TRY(add_mesh(work, "floes", mesh, true));
    }
    return CRATON_OK;
}

static craton_status add_water(water_scene *work)
{
    cr_query *query = work->network.cells.query;
    cr_raster *raster = &work->raster;
    cr_window wide = {cr_box_grown(work->window.box, work->margin), work->window.lod};
    size_t count = cr_box_count(wide.box);
    CR_TRY(cr_window_raster(query, wide, raster));
    raster->water_level = cr_scratch_allocate(&work->memory, count, sizeof(float) + 1, work->error);
    if (!raster->water_level)
        return CRATON_ERROR_MEMORY;
    raster->water = (uint8_t *)(raster->water_level + count);
    CR_TRY(cr_read_natural_ground(query, wide, raster));
    CR_TRY(add_still_water(work, raster, CRATON_WATER_SEA, query->world->style->water));
    CR_TRY(add_lakes(work));
    CR_TRY(add_rivers(work));
    return add_floes(work);
}

craton_status cr_add_endless_water(cr_query *query, cr_window window, cr_vec2 origin,
                                   craton_scene *scene)
{
    const craton_endless_world *world = query->world;
    water_scene work = {.network = cr_stream_network_begin(query),
                        .window = window,
                        .margin = (uint32_t)CR_MAX(ceil(ground_margin / cr_lod_spacing(window.lod)),
                                                   (double)MARGIN_SAMPLES),
                        .mixer = {cr_style_count(world) > 1 ? mix_at : NULL, world},
                        .origin = origin,
                        .seed = cr_seed_for(world->options.seed, "water"),
                        .scene = scene,
                        .memory = {.context = query->context},
                        .lakes = CR_LIST(query->context, const cr_lake *),
                        .stems = CR_LIST(query->context, cr_river),
                        .bodies = cr_water_bodies_begin(query->context),
                        .error = query->error};
    craton_status status = cr_cell_reader_end(&work.network.cells, add_water(&work));
    craton_heightmap_release(work.raster.heightmap);
    cr_scratch_release(&work.memory);
    cr_list_release(&work.lakes);
    cr_stems_release(&work.stems);
    cr_water_bodies_release(&work.bodies);
    return status;
}
