/* The inside of an endless world, and a query on one.
 *
 * It is made in layers. Each is a pure function of its key, which reads only the layers before it,
 * within a bounded margin. So the cache may drop anything. */
#ifndef CR_ENDLESS_ENDLESS_H
#define CR_ENDLESS_ENDLESS_H

#include "core/options.h"
#include "craton/endless.h"
#include "drainage/pyramid.h"
#include "geometry/rect_index.h"

/* In the order in which they depend on each other. */
enum {
    CR_LAYER_PYRAMID,
    CR_LAYER_OUTLET_LAKES,
    CR_LAYER_RIVER_NETWORK,
    CR_LAYER_BASINS,
    CR_LAYER_REACHES,
    CR_LAYER_NATURAL_GROUND,
    CR_LAYER_VILLAGE_CANDIDATES,
    CR_LAYER_VILLAGES,
    CR_LAYER_ROAD_LINKS,
    CR_LAYER_ROADS,
    CR_LAYER_ENTRANCES,
    CR_LAYER_STYLE_NUMBERS,
    CR_LAYER_SURROUNDINGS,
    CR_LAYER_COVER,
    CR_LAYER_PROP_SITES,
    CR_LAYER_PROPS,
    CR_LAYER_PLANTS,
    CR_LAYER_COVER_MESHES
};

/* A terrain that stands in for all of a world's ground. terrain_cover.c makes such worlds. */
typedef struct cr_covered_terrain {
    const struct craton_terrain *terrain; /* NULL in any other. */
    double base;
    bool has_sea;
} cr_covered_terrain;

struct craton_endless_world {
    cr_object object;
    craton_endless_options options; /* It owns their values. */
    const craton_style *style;      /* The first. endless/styles.h says which rules a place. */
    struct cr_joined_styles *joined;
    struct cr_endless_materials *_Atomic materials[CRATON_MAX_ENDLESS_STYLES];
    cr_pyramid pyramid; /* It owns the fields. */
    uint32_t finest_depth;
    cr_cache *cache;
    cr_scratch memory; /* Of what is made once, with the world. */
    cr_rect_index guide_index;
    struct cr_shaping *shaping;          /* The levels of brushes and flat sites, for each guide. */
    struct cr_village_pin *village_pins; /* Those that guides put somewhere, in order of right. */
    size_t village_pin_count;
    cr_list drawn_roads, site_roads;           /* endless/roads/pinned.h describes them. */
    const struct cr_paint_shape *paint_shapes; /* One for each guide, if any is a paint. */
    struct cr_chunk_common *chunks;
    cr_covered_terrain covered;
    struct cr_spawn_site *_Atomic spawn_site; /* NULL until it is first asked for. */
    char *seed_text;                          /* NULL if it has only the integer. */
};

/* One thread's. What it reads stays valid until it ends. */
typedef struct cr_query {
    const craton_endless_world *world;
    craton_context *context;
    craton_error *error;
    cr_cache_query cache;
} cr_query;

static inline cr_query cr_query_begin(const craton_endless_world *world, craton_error *error)
{
    return (cr_query){world, world->object.context, error,
                      cr_cache_query_begin(world->cache, error)};
}

/* It may then be used again. */
static inline void cr_query_end(cr_query *query)
{
    cr_cache_query_end(&query->cache);
}

/* Refuses NaN, and a square that reaches past the world's limit. */
static inline craton_status cr_check_endless_square(cr_vec2 center, double size,
                                                    craton_error *error)
{
    double most = (double)CRATON_MAX_ENDLESS_DISTANCE - size / 2;
    CR_TRY(cr_check_range("x", center.x, -most, most, error));
    return cr_check_range("z", center.z, -most, most, error);
}

#endif
