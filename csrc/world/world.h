/* The inside of a world. */
#ifndef CR_WORLD_WORLD_H
#define CR_WORLD_WORLD_H

#include "craton/world_water.h"
#include "guides/guides.h"
#include "heightmap/heightmap.h"
#include "raster/features.h"
#include "raster/raster.h"
#include "style/style.h"
#include "world/stage.h"

enum { CR_WORLD_ARRAY_COUNT = CRATON_WORLD_BRIDGE_IDS + 1 };

/* One stage's result. */
struct craton_world {
    cr_object object;
    const craton_world *previous; /* NULL for the landform. */
    const cr_pipeline *pipeline;
    const cr_stage *stage;
    const craton_style *style;   /* The landform's options own it. */
    const craton_guides *guides; /* Those too. NULL if there are none. */
    /* The same world with only its global guides, as that stood at this stage, if it has others. */
    const craton_world *twin;
    /* No local guide bears on this stage or an earlier one, so it borrows the twin's `details` and
     * `options`. */
    bool is_as_twin;
    struct cr_guided_run *guided_run; /* Only while its stage runs, if it has a twin. */
    uint64_t seed;
    char *seed_text;             /* The landform's alone, and NULL if it has only the integer. */
    double sea_level;            /* CRATON_AUTO if it has no sea. */
    craton_heightmap *heightmap; /* Shared with `previous` until `cr_world_own_heights`. */
    craton_buffer *arrays[CR_WORLD_ARRAY_COUNT]; /* Those of this stage alone. */
    void *details;                               /* Whatever else the stage keeps. */
    uint64_t source_hash; /* Of the file that `craton_world_load` built it from, or 0. */
    const cr_tin *tin;    /* Set by the stage that makes triangles, and handed on. */
    const struct cr_excerpt *excerpt;         /* NULL unless it is an area of an endless world. */
    struct cr_navigation *_Atomic navigation; /* Built when it is first asked for. */
    _Alignas(8) unsigned char options[CR_MAX_STAGE_OPTIONS_SIZE]; /* It owns their values. */
};

/* Gives a running stage a copy of the ground to change. */
craton_status cr_world_own_heights(craton_world *world, craton_error *error);

/* Gives a running stage one of its maps, zeroed. NULL when out of memory. */
void *cr_world_new_map(craton_world *world, craton_world_array array, size_t item_size,
                       craton_error *error);

/* An array of this or an earlier stage, or NULL. */
static inline const void *cr_world_items(const craton_world *world, craton_world_array array)
{
    const craton_buffer *buffer = craton_world_buffer(world, array);
    return buffer ? buffer->data : NULL;
}

static inline size_t cr_world_count(const craton_world *world, craton_world_array array,
                                    size_t item_size)
{
    const craton_buffer *buffer = craton_world_buffer(world, array);
    return buffer ? buffer->size / item_size : 0;
}

/* The seed among the options of one of its stages, or else the world's. */
uint64_t cr_world_seed_in(const craton_world *world, craton_world_stage id);

/* The finished twin of a stage that runs, or has run. NULL if the world has no local guides. The
 * twin has no shaping stage, so for that it is the twin of the stage before. */
static inline const craton_world *cr_world_unguided(const craton_world *world)
{
    return world->twin;
}

/* The stage's own random stream. */
uint64_t cr_stage_seed(const craton_world *world);

/* On the exported triangles once there are any, and until then on the heightmap's own. */
static inline double cr_world_height_at(const craton_world *world, double x, double z)
{
    return cr_surface_height_at(world->heightmap, world->tin, x, z);
}

/* The world as the algorithms see it. Both are views, of the arrays that it has when asked. */
cr_raster cr_world_raster(const craton_world *world);
cr_features cr_world_features(const craton_world *world);

static inline bool cr_world_has_sea(const craton_world *world)
{
    return world->sea_level != CRATON_AUTO;
}

#endif
