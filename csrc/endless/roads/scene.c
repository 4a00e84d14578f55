/* A window meshes each stretch of road that comes into it, with a margin, on the finished ground of
 * its own LOD, and keeps the triangles whose middles it holds. Each row of a strip has a random
 * stream of its own, so the stretches of two windows fit together. */
#include "endless/roads/scene.h"

#include "core/draw.h"
#include "endless/cover/colors.h"
#include "endless/ground.h"
#include "endless/mesh_crop.h"
#include "endless/roads/network.h"
#include "endless/styles.h"
#include "roads/bridge_placement.h"
#include "roads/surface_mesh.h"
#include "style/stonework.h"

#include <inttypes.h>
#include <stdio.h>

/* Waypoints past the window, after which a cut end no longer shows in the rows. */
enum { MARGIN = 8 };

/* From a waypoint to the edge of the widest strip, in widths. */
static const double strip_reach = 1.5;
static const double ramp_reach = 12; /* Metres from the end of a bridge. */

typedef struct mesher {
    cr_query *query;
    cr_window window;
    cr_vec2 origin;
    craton_scene *scene;
    craton_node group; /* CRATON_NO_NODE until it is needed. */
    const cr_endless_road *road;
    const craton_style *style;
} mesher;

/* The finished ground under some of a road's waypoints, and the whole road in its frame. */
typedef struct stretch {
    cr_window window;
    cr_raster raster;
    cr_stored_roads stored;
    cr_features features;
    cr_scratch memory;
} stretch;

static craton_status read_stretch(const mesher *work, uint32_t first, uint32_t last, double margin,
                                  stretch *own)
{
    cr_query *query = work->query;
    cr_rect bounds = CR_NO_RECT;
    for (uint32_t i = first; i <= last; i++)
        bounds = cr_rect_with(bounds, cr_road_point(work->road, i));
    margin += strip_reach * work->road->info.width + cr_lod_spacing(work->window.lod);
    *own = (stretch){.window = cr_window_over(cr_rect_expand(bounds, margin), work->window.lod),
                     .stored = cr_stored_roads_begin(query->context),
                     .memory = {.context = query->context}};
    CR_TRY(cr_ground_raster(query, own->window, &own->memory, &own->raster));
    CR_TRY(cr_store_road(work->road, own->raster.origin, &own->stored, query->error));
    cr_set_road_features(&own->stored, &own->features);
    return CRATON_OK;
}

static void release_stretch(stretch *own)
{
    craton_heightmap_release(own->raster.heightmap);
    cr_stored_roads_release(&own->stored);
    cr_scratch_release(&own->memory);
}

static craton_status need_group(mesher *work)
{
    if (work->group != CRATON_NO_NODE)
        return CRATON_OK;
    return cr_add_group(work->scene, "roads", CRATON_KIND_ROAD, &work->group, work->query->error);
}

static craton_status make_surface(const mesher *work, uint32_t first, uint32_t last, stretch *own,
                                  craton_mesh **mesh)
{
    cr_query *query = work->query;
    CR_TRY(read_stretch(work, first, last, 0, own));
    uint8_t *colors =
        cr_scratch_allocate(&own->memory, cr_box_count(own->window.box), 3, query->error);
    if (!colors)
        return CRATON_ERROR_MEMORY;
    CR_TRY(cr_read_ground_colors(query, own->window, colors));
    craton_road *part = own->stored.roads.items;
    *part = (craton_road){first, last - first + 1, first == 0 ? part->start : 0,
                          last + 1 == part->point_count ? part->end : 0, 0};
    uint64_t seed =
        cr_seed_at(cr_seed_for(query->world->options.seed, "road"), work->road->info.id);
    cr_road_surface surface = {.raster = &own->raster,
                               .ground_colors = colors,
                               .roads = &own->features,
                               .max_grade = work->road->info.max_grade,
                               .style = work->style->roads,
                               .joints = work->road->joints,
                               .row_seed = seed | 1};
    return cr_road_surface_mesh(&surface, 0, (craton_random){0}, mesh, query->error);
}

static craton_status add_surface(mesher *work, uint32_t first, uint32_t last)
{
    craton_error *error = work->query->error;
    stretch own;
    craton_mesh *whole = NULL;
    craton_mesh *mesh = NULL;
    craton_status status = make_surface(work, first, last, &own, &whole);
    if (status == CRATON_OK)
        status = cr_crop_mesh(whole, own.raster.origin, work->window, work->origin, &mesh, error);
    if (status == CRATON_OK && mesh)
        status = need_group(work);
    char name[32];
    (void)snprintf(name, sizeof name, "road_%" PRIu64, work->road->info.id);
    if (status == CRATON_OK && mesh)
        status = craton_scene_add(work->scene, work->group, name, NULL, mesh, NULL, error);
    craton_mesh_release(whole);
    craton_mesh_release(mesh);
    release_stretch(&own);
    return status;
}

/* Abutments too. */
static bool is_on_deck(const cr_features *road, uint32_t point)
{
    for (size_t i = 0; i < road->bridge_count; i++)
        if (point >= road->bridges[i].first_point &&
            point < road->bridges[i].first_point + road->bridges[i].point_count)
            return true;
    return false;
}

static craton_status add_surfaces(mesher *work)
{
    const cr_endless_road *road = work->road;
    uint32_t count = road->features.roads->point_count;
    double reach = strip_reach * road->info.width + cr_endless_road_params(0).waypoint_spacing;
    cr_rect near = cr_rect_expand(cr_window_bounds(work->window), reach);
    for (uint32_t last = 0; last < count; last++) {
        if (!cr_rect_contains(near, cr_road_point(road, last)))
            continue;
        uint32_t first = last - CR_MIN(last, (uint32_t)MARGIN);
        while (first > 0 && is_on_deck(&road->features, first))
            first--;
        for (int gap = 0; last + 1 < count && (gap <= MARGIN || is_on_deck(&road->features, last));)
            gap = cr_rect_contains(near, cr_road_point(road, ++last)) ? 0 : gap + 1;
        CR_TRY(add_surface(work, first, last));
    }
    return CRATON_OK;
}

static craton_status add_bridge(mesher *work, size_t index, stretch *own, cr_prop *prop)
{
    craton_error *error = work->query->error;
    const craton_bridge *bridge = &work->road->features.bridges[index];
    uint64_t id = work->road->bridge_ids[index];
    CR_TRY(read_stretch(work, bridge->first_point, bridge->first_point + bridge->point_count - 1,
                        ramp_reach, own));
    craton_transform transform;
    CR_TRY(cr_place_bridge(&own->raster, &own->features, index, &work->style->stonework->bridge,
                           cr_stream(work->query->world->options.seed, "bridge", id), prop,
                           &transform, error));
    transform.position[0] += own->raster.origin.x - work->origin.x;
    transform.position[2] += own->raster.origin.z - work->origin.z;
    char name[32];
    (void)snprintf(name, sizeof name, "bridge_%" PRIu64, id);
    CR_TRY(need_group(work));
    return cr_prop_add(prop, work->scene, work->group, name, &transform, NULL, error);
}

static craton_status add_bridges(mesher *work)
{
    const cr_endless_road *road = work->road;
    for (size_t i = 0; i < road->features.bridge_count; i++) {
        const craton_bridge *bridge = &road->features.bridges[i];
        cr_vec2 middle = cr_vec2_lerp(cr_vec2_xz(bridge->start), cr_vec2_xz(bridge->end), 0.5);
        if (!cr_window_holds(work->window, cr_vec2_step(road->origin, middle, 1)))
            continue;
        stretch own;
        cr_prop prop = {0};
        craton_status status = add_bridge(work, i, &own, &prop);
        craton_mesh_release(prop.mesh);
        release_stretch(&own);
        CR_TRY(status);
    }
    return CRATON_OK;
}

craton_status cr_add_endless_roads(cr_query *query, cr_window window, cr_vec2 origin,
                                   craton_scene *scene)
{
    if (window.lod > CR_LAST_ROAD_LOD)
        return CRATON_OK;
    mesher work = {query, window, origin, scene, .group = CRATON_NO_NODE};
    cr_list roads;
    craton_status status = cr_find_roads(query, cr_window_bounds(window), &roads);
    for (size_t i = 0; i < roads.count && status == CRATON_OK; i++) {
        work.road = cr_road_at(&roads, i);
        work.style = cr_ruling_style(query->world, work.road->origin);
        status = add_surfaces(&work);
        if (status == CRATON_OK)
            status = add_bridges(&work);
    }
    cr_list_release(&roads);
    return status;
}
