/* RFC 7946 puts east before north, and turns an outer ring counter-clockwise. A world's z runs
 * south, so a position is x, -z and y. The RFC's own coordinates are degrees, but it allows others
 * by arrangement, and GDAL takes them from the `crs` of the format's first edition. */
#include "io/world/geojson.h"

#include "core/json_writer.h"
#include "craton/world_places.h"
#include "water/lake_outline.h"
#include "world/excerpt.h"
#include "world/navigation/network.h"
#include "world/water/graph.h"

#define LOCAL_METRES                                                                               \
    "LOCAL_CS[\"Craton world\",UNIT[\"metre\",1],AXIS[\"Easting\",EAST],AXIS[\"Northing\",NORTH]]"

static const double steps_per_metre = 1000;
static const char *const river_end_names[] = {"edge", "sea", "lake", "river", "wash"};

enum { DISC_SIDES = 48 };

typedef struct writer {
    const craton_world *world;
    cr_features features;
    craton_buffer *places;
    cr_json_writer json;
    cr_lake_outline shores;
    int64_t count;
    craton_error *error;
} writer;

/* Adding 0 turns -0 into 0. */
static double rounded(double metres)
{
    return floor(metres * steps_per_metre + 0.5) / steps_per_metre + 0;
}

static void put_position(writer *work, const char *key, cr_point at)
{
    cr_json_put_doubles(&work->json, key,
                        (const double[]){rounded(at.x), rounded(-at.z), rounded(at.y)}, 3);
}

/* An id of 0 is none. */
static void put_id(writer *work, const char *key, uint64_t id)
{
    if (id != 0)
        cr_json_put_integer(&work->json, key, (int64_t)id);
}

/* Leaves its properties open. GDAL wants the feature's own id to be unique, which a place's is not,
 * since a lake is both a point and an outline. */
static void begin_feature(writer *work, const char *layer, const char *kind)
{
    cr_json_open_object(&work->json, NULL);
    cr_json_put_string(&work->json, "type", "Feature");
    cr_json_put_integer(&work->json, "id", work->count++);
    cr_json_open_object(&work->json, "properties");
    cr_json_put_string(&work->json, "layer", layer);
    cr_json_put_string(&work->json, "kind", kind);
}

static void begin_geometry(writer *work, const char *type)
{
    cr_json_close_object(&work->json);
    cr_json_open_object(&work->json, "geometry");
    cr_json_put_string(&work->json, "type", type);
}

static void end_feature(writer *work)
{
    cr_json_close_object(&work->json);
    cr_json_close_object(&work->json);
}

static void end_as_point(writer *work, const double position[3])
{
    begin_geometry(work, "Point");
    put_position(work, "coordinates", cr_point_at(position, 0));
    end_feature(work);
}

/* `ring` may turn either way. */
static void put_ring(writer *work, const cr_vec2 *ring, size_t count, bool is_hole, double y)
{
    double turning = 0;
    for (size_t i = 2; i < count; i++)
        turning += cr_vec2_dot(cr_vec2_perpendicular(cr_vec2_sub(ring[i - 1], ring[0])),
                               cr_vec2_sub(ring[i], ring[0]));
    cr_json_open_array(&work->json, NULL);
    for (size_t i = 0; i <= count && count > 0; i++) {
        cr_vec2 at = ring[((turning < 0) == is_hole ? i : count - i) % count];
        put_position(work, NULL, (cr_point){at.x, y, at.z});
    }
    cr_json_close_array(&work->json);
}

/* The rings after the first are holes. */
static void end_as_polygon(writer *work, const cr_vec2 *points, const size_t *counts, size_t rings,
                           double y)
{
    begin_geometry(work, "Polygon");
    cr_json_open_array(&work->json, "coordinates");
    for (size_t i = 0; i < rings; points += counts[i++])
        put_ring(work, points, counts[i], i > 0, y);
    cr_json_close_array(&work->json);
    end_feature(work);
}

static void put_places(writer *work)
{
    const craton_place *places = work->places->data;
    for (size_t i = 0; i < work->places->size / sizeof *places; i++) {
        begin_feature(work, "place", places[i].kind);
        put_id(work, "id", places[i].id);
        cr_json_put_string(&work->json, "name", places[i].name);
        cr_json_put_double(&work->json, "yaw", places[i].yaw);
        cr_json_put_double(&work->json, "scale", places[i].scale);
        end_as_point(work, places[i].position);
    }
}

static void put_network(writer *work, const cr_network *network)
{
    const craton_network_node *nodes = cr_network_nodes(network);
    for (size_t i = 0; i < cr_network_node_count(network); i++) {
        begin_feature(work, "node", cr_network_node_kind_names[nodes[i].kind]);
        cr_json_put_integer(&work->json, "index", (int64_t)i);
        put_id(work, "place", nodes[i].place);
        cr_json_put_integer(&work->json, "component", nodes[i].component);
        end_as_point(work, nodes[i].position);
    }
    for (size_t i = 0; i < network->index.edge_count; i++) {
        const craton_network_edge *edge = &network->index.edges[i];
        begin_feature(work, "edge", cr_network_edge_kind_names[edge->kind]);
        cr_json_put_integer(&work->json, "start", edge->start);
        cr_json_put_integer(&work->json, "end", edge->end);
        put_id(work, "owner", edge->owner);
        cr_json_put_double(&work->json, "width", rounded(edge->width));
        cr_json_put_double(&work->json, "length", rounded(edge->length));
        begin_geometry(work, "LineString");
        cr_json_open_array(&work->json, "coordinates");
        for (uint32_t k = 0; k < edge->point_count; k++)
            put_position(work, NULL, network->index.points[edge->first_point + k]);
        cr_json_close_array(&work->json);
        end_feature(work);
    }
}

static void end_as_line(writer *work, const craton_waypoint *points, size_t count)
{
    begin_geometry(work, "LineString");
    cr_json_open_array(&work->json, "coordinates");
    for (size_t i = 0; i < count; i++)
        put_position(work, NULL, cr_point_load(points[i].position));
    cr_json_close_array(&work->json);
    end_feature(work);
}

static cr_river_links links_of(const craton_world *world, size_t index)
{
    if (world->excerpt)
        return world->excerpt->river_links[index];
    cr_water_graph graph = cr_world_water_graph(world);
    const craton_river *river = &graph.features.rivers[index];
    cr_river_links links = {.out_of = river->out_of >= 0 ? graph.lakes[river->out_of].id : 0};
    if (river->end == CRATON_RIVER_ENDS_IN_LAKE)
        links.into = graph.lakes[river->into].id;
    if (river->end == CRATON_RIVER_ENDS_IN_RIVER)
        links.into = graph.rivers[river->into].id;
    return links;
}

static void put_river(writer *work, size_t index)
{
    const craton_river *river = &work->features.rivers[index];
    const craton_waypoint *points = work->features.river_points + river->first_point;
    cr_water_graph graph = cr_world_water_graph(work->world);
    begin_feature(work, "river", "river");
    put_id(work, "id", graph.rivers[index].id);
    cr_json_put_string(&work->json, "name", graph.rivers[index].name);
    cr_json_put_string(&work->json, "ends", river_end_names[river->end]);
    cr_river_links links = links_of(work->world, index);
    put_id(work, "into", links.into);
    put_id(work, "out_of", links.out_of);
    cr_json_open_array(&work->json, "widths");
    for (uint32_t i = 0; i < river->point_count; i++)
        cr_json_put_double(&work->json, NULL, rounded((double)points[i].width));
    cr_json_close_array(&work->json);
    end_as_line(work, points, river->point_count);
}

static void put_road(writer *work, size_t index)
{
    const craton_road *road = &work->features.roads[index];
    const craton_road_info *infos = cr_world_items(work->world, CRATON_WORLD_ROAD_INFO);
    begin_feature(work, "road", "road");
    put_id(work, "id", infos[index].id);
    cr_json_put_string(&work->json, "name", infos[index].name);
    put_id(work, "start_place", infos[index].start_place);
    put_id(work, "end_place", infos[index].end_place);
    cr_json_put_double(&work->json, "width", rounded(infos[index].width));
    cr_json_put_double(&work->json, "length", rounded((double)road->length));
    end_as_line(work, work->features.road_points + road->first_point, road->point_count);
}

static craton_status put_lake(writer *work, size_t index)
{
    const craton_lake *lake = &work->features.lakes[index];
    const craton_lake_info *info = &cr_world_water_graph(work->world).lakes[index];
    const craton_world *wet = craton_world_after(work->world, CRATON_STAGE_WATER);
    cr_raster raster = cr_world_raster(wet ? wet : work->world);
    cr_lake_outline *shores = &work->shores;
    CR_TRY(cr_trace_lake_outline(&raster, lake, shores, work->error));
    begin_feature(work, "lake", "lake");
    put_id(work, "id", info->id);
    cr_json_put_string(&work->json, "name", info->name);
    end_as_polygon(work, shores->points.items, shores->counts.items, shores->counts.count,
                   (double)lake->position[1]);
    return CRATON_OK;
}

static void put_site(writer *work, const craton_site *site)
{
    const char *name = work->world->guides->items[site->guide].name;
    begin_feature(work, "site", "site");
    put_id(work, "id", site->id);
    cr_json_put_string(&work->json, "name", name ? name : "site");
    double y = (double)site->position[1];
    if (site->point_count > 0) {
        end_as_polygon(work, work->features.site_points + site->first_point,
                       &(size_t){site->point_count}, 1, y);
        return;
    }
    cr_vec2 disc[DISC_SIDES];
    for (int i = 0; i < DISC_SIDES; i++)
        disc[i] = cr_vec2_step(cr_vec2_xz(site->position),
                               cr_vec2_from_yaw(2 * CR_PI * i / (double)DISC_SIDES),
                               (double)site->radius);
    end_as_polygon(work, disc, &(size_t){DISC_SIDES}, 1, y);
}

/* An excerpt has no network, since its roads lead off its map, so it lists those whole. */
static craton_status put_collection(writer *work, const cr_navigation *navigation)
{
    CR_TRY(craton_world_places(work->world, &work->places, work->error));
    cr_json_open_object(&work->json, NULL);
    cr_json_put_string(&work->json, "type", "FeatureCollection");
    cr_json_open_object(&work->json, "crs");
    cr_json_put_string(&work->json, "type", "name");
    cr_json_open_object(&work->json, "properties");
    cr_json_put_string(&work->json, "name", LOCAL_METRES);
    cr_json_close_object(&work->json);
    cr_json_close_object(&work->json);
    cr_json_open_array(&work->json, "features");
    put_places(work);
    if (navigation)
        put_network(work, &navigation->network);
    for (size_t i = 0; !navigation && i < work->features.road_count; i++)
        put_road(work, i);
    for (size_t i = 0; i < work->features.river_count; i++)
        put_river(work, i);
    for (size_t i = 0; i < work->features.lake_count; i++)
        CR_TRY(put_lake(work, i));
    for (size_t i = 0; i < work->features.site_count; i++)
        put_site(work, &work->features.sites[i]);
    cr_json_close_array(&work->json);
    cr_json_close_object(&work->json);
    return CRATON_OK;
}

/* A save leaves no network behind in a world that had none. */
craton_status cr_world_export_features(cr_world_export *save, const craton_scene *scene,
                                       craton_error *error)
{
    const craton_world *world = save->world;
    cr_navigation *own = NULL;
    const cr_navigation *kept = atomic_load(&((craton_world *)world)->navigation);
    if (!kept && !world->excerpt)
        CR_TRY(cr_world_build_navigation(world, scene, &own, error));
    writer work = {.world = world,
                   .features = cr_world_features(world),
                   .json = cr_json_begin(world->object.context, 2, error),
                   .shores = cr_lake_outline_begin(world->object.context),
                   .error = error};
    craton_status status = put_collection(&work, kept ? kept : own);
    cr_navigation_free(own);
    cr_lake_outline_release(&work.shores);
    craton_buffer_release(work.places);
    if (status != CRATON_OK) {
        cr_text_release(&work.json.text);
        return status;
    }
    craton_buffer *text = NULL;
    CR_TRY(cr_text_finish(&work.json.text, &text));
    return cr_world_export_file(save, CR_FEATURES_NAME, text, error);
}
