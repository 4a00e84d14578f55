/* A piece of land as rules see it, and the measurements of it from which every input is made. */
#ifndef CR_STYLE_SITE_H
#define CR_STYLE_SITE_H

#include "craton/style.h"
#include "raster/features.h"
#include "raster/raster.h"
#include "style/site_climate.h"
#include "style/site_inputs.h"

typedef uint32_t cr_measure;
enum {
    /* Maps of floats that the site makes when it first needs them. */
    CR_MEASURE_NEAR_MEAN, /* Heights, blurred over a field */
    CR_MEASURE_FAR_MEAN,  /* and over a hill. */
    CR_MEASURE_DRAINAGE,
    CR_MEASURE_TO_SEA,
    CR_MEASURE_TO_FRESH_WATER,
    CR_MEASURE_TO_ROAD,
    CR_MEASURE_TO_WASH,
    CR_MEASURE_HUMIDITY, /* Only a driver makes it, in place of the climate's one number. */
    CR_SITE_MAP_COUNT,

    CR_MEASURE_HEIGHT = CR_SITE_MAP_COUNT,
    CR_MEASURE_TO_WATER,
    CR_MEASURE_WATER_LEVEL,
    CR_MEASURE_EAST_GRADIENT,
    CR_MEASURE_SOUTH_GRADIENT,
    CR_MEASURE_MOISTURE,
    CR_MEASURE_TO_VILLAGE,
    CR_MEASURE_PAINTED,
    CR_MEASURE_MATERIAL,                                           /* Plus a material's index, */
    CR_MEASURE_BIOME = CR_MEASURE_MATERIAL + CRATON_TEXTURE_COUNT, /* or a biome's. */
    CR_MEASURE_COUNT = CR_MEASURE_BIOME + CRATON_MAX_STYLE_BIOMES
};

/* A driver fills in all but `maps`, which may start NULL. Any of the raster's maps and any features
 * may be missing: there is then no such thing, and `moisture` is the climate's. */
typedef struct cr_site {
    cr_raster raster;
    cr_features features;
    cr_climate climate;
    double pattern_scale; /* How much larger patterns are than on an island of 3 km. At least 1. */
    uint64_t seed;        /* Of every noise in a rule. */
    cr_scratch *work;     /* Holds the maps. */
    const uint16_t *painted; /* A map of the `order` of the paint that chose each biome, or NULL. */
    const float *wood_bias;  /* A map that is added to the rule "woods", or NULL. */
    double feature_reach;    /* Metres past which villages, roads and washes count as none, or 0. */
    const float *maps[CR_SITE_MAP_COUNT];
} cr_site;

/* Makes the measure's map, if it needs one that the site lacks. No other thread may use the site
 * meanwhile. */
craton_status cr_site_prepare(cr_site *site, cr_measure measure, craton_error *error);

/* A distance to a village, a road or a wash, as rules see it. */
static inline double cr_within_feature_reach(const cr_site *site, double distance)
{
    return site->feature_reach > 0 && distance > site->feature_reach ? CR_SITE_FAR : distance;
}

/* Metres from a raster's edge within which relief and drainage depend on where that edge is. */
double cr_site_margin(const cr_site *site);

/* Whether water at this level is the sea. */
#define CR_SEA_LEVEL_TOLERANCE 0.3

#endif
