/* Method. A style says what share of the land is wooded, which is a quantile of its rule "woods".
 * Here that is taken over a small made-up country of plains, hills and rivers, so it costs the same
 * anywhere and holds at every LOD. Slow noise then moves the share and the humidity, and so makes
 * forests, open farmland, heaths and marshes, each a short walk across. A far slower one
 * makes whole regions wetter and more wooded, or drier and more open. */
#include "endless/cover/climate.h"

#include "endless/styles.h"
#include "field/patch_noise.h"
#include "style/climate.h"
#include "style/rule_compile.h"
#include "vegetation/cover.h"

#include <float.h>

/* Metres at a scale of 1, of which a style's tree line and snow line are shares. */
static const double usual_relief = 600;

/* Plains lie far lower than that relief, and would be bare even in a style of snow. So a snow line
 * falls to the style's least as its share falls from the first of these to the second. */
static const double cold_shares[2] = {0.5, 0.1};

/* Patches of `size` metres move the humidity by up to about `swing`. */
static const struct {
    double usual, swing, size;
} humidity = {0.5, 0.24, 1300};

/* In patches of `size` metres, woods have from `open` of their usual share, up to that and `wooded`
 * of the rest. They follow the humidity by `moisture_gain`. */
static const struct {
    double open, wooded, size, gain, moisture_gain;
} woods = {0.04, 0.88, 1200, 2.2, 4};

/* Regions are `size` metres across at a scale of 1, and move those two by up to about this much. */
static const struct {
    double size, humidity, woods;
} regions = {26000, 0.08, 1.6};

/* The made-up country. Lengths are metres, and its rivers lie at up to a share of the relief. */
enum { TRIAL_SAMPLES = 96 };
static const struct {
    double spacing, river_size, valley_width, hill_size, least_level, level_share, grades[2];
} trial = {56, 700, 550, 1900, 6, 0.2, {0.03, 0.5}};

cr_site cr_bare_site(const craton_endless_world *world, uint32_t style, cr_scratch *work)
{
    const cr_style_climate *usual = cr_endless_style(world, style)->climate;
    double relief = usual_relief * world->options.scale;
    double tree_line = CR_MAX(usual->tree_line_share * relief, usual->least_tree_line);
    double alpine = CR_MAX(usual->alpine_share * relief, usual->least_alpine);
    double cold =
        cr_smoothstep(cold_shares[0], cold_shares[1], usual->tree_line_share + usual->alpine_share);
    double snow_line =
        cr_lerp(tree_line + alpine, usual->least_tree_line + usual->least_alpine, cold);
    return (cr_site){.climate = {humidity.usual, 0, tree_line, snow_line},
                     .pattern_scale = 1,
                     .seed = cr_seed_for(world->options.seed, "rules"),
                     .work = work,
                     .feature_reach = CR_RULE_REACH};
}

enum { HUMIDITY_NOISE = 1, WOOD_NOISE, REGION_NOISE };

static double slow_noise(const craton_endless_world *world, uint64_t which, cr_vec2 at, double size)
{
    return cr_patches(cr_seed_at(world->options.seed, which), at.x, at.z, size, 2);
}

static double region_at(const craton_endless_world *world, cr_vec2 at)
{
    return slow_noise(world, REGION_NOISE, at, regions.size * world->options.scale);
}

double cr_humidity_at(const craton_endless_world *world, cr_vec2 at)
{
    return humidity.usual + humidity.swing * slow_noise(world, HUMIDITY_NOISE, at, humidity.size) +
           regions.humidity * region_at(world, at);
}

double cr_wood_bias_at(const craton_endless_world *world, const cr_style_numbers *numbers,
                       cr_vec2 at, double moisture)
{
    double lean = woods.gain * slow_noise(world, WOOD_NOISE, at, woods.size) +
                  regions.woods * region_at(world, at) +
                  woods.moisture_gain * CR_MIN(moisture - humidity.usual, 0);
    return cr_clamp(lean, -1, 1) * (lean < 0 ? numbers->open_rise : numbers->wooded_fall);
}

static craton_status make_trial_land(const cr_query *query, cr_site *site)
{
    cr_raster *raster = &site->raster;
    CR_TRY(cr_heightmap_create(query->context, TRIAL_SAMPLES, TRIAL_SAMPLES, trial.spacing,
                               trial.spacing, &raster->heightmap, query->error));
    size_t count = cr_heightmap_count(raster->heightmap);
    float *maps = cr_scratch_zeros(site->work, count, 2 * sizeof *maps + 1, query->error);
    if (!maps)
        return CRATON_ERROR_MEMORY;
    site->maps[CR_MEASURE_TO_FRESH_WATER] = raster->water_distance = maps;
    raster->water_level = maps + count;
    raster->water = (uint8_t *)(maps + 2 * count);
    double highest = trial.level_share * usual_relief * query->world->options.scale;
    for (size_t i = 0; i < count; i++) {
        cr_vec2 at = cr_sample_position(raster->heightmap, i);
        double away = trial.valley_width * fabs(cr_patches(1, at.x, at.z, trial.river_size, 1));
        double hills = cr_smoothstep(-0.5, 0.7, cr_patches(2, at.x, at.z, trial.hill_size, 1));
        double level = trial.least_level + highest * hills * hills;
        raster->water_distance[i] = (float)away;
        raster->water_level[i] = (float)level;
        cr_heights(raster->heightmap)[i] =
            (float)(level + away * cr_lerp(trial.grades[0], trial.grades[1], hills));
    }
    return CRATON_OK;
}

static craton_status find_thresholds(const cr_query *query, const craton_style *style,
                                     cr_site *site, cr_style_numbers *numbers)
{
    CR_TRY(make_trial_land(query, site));
    double share = style->climate->forest_share;
    CR_TRY(cr_wood_threshold_for_share(site, style, share, &numbers->wood_threshold, query->error));
    if (fabs(numbers->wood_threshold) == DBL_MAX) /* There are no woods, or nothing else. */
        return CRATON_OK;
    double open;
    double wooded;
    CR_TRY(cr_wood_threshold_for_share(site, style, woods.open * share, &open, query->error));
    CR_TRY(cr_wood_threshold_for_share(site, style, cr_lerp(share, 1, woods.wooded), &wooded,
                                       query->error));
    numbers->open_rise = CR_MIN(open - numbers->wood_threshold, (double)FLT_MAX);
    numbers->wooded_fall = CR_MIN(numbers->wood_threshold - wooded, (double)FLT_MAX);
    return CRATON_OK;
}

static craton_status note_roads(const cr_site *site, const cr_rule *rules, size_t count,
                                bool *reads_roads, craton_error *error)
{
    cr_rule_program code;
    CR_TRY(cr_rules_compile(site, rules, count, (cr_rule_options){0}, &code, error));
    for (size_t i = 0; i < code.measure_count; i++)
        *reads_roads |= code.measures[i] == CR_MEASURE_TO_ROAD;
    cr_program_free(code.program);
    return CRATON_OK;
}

/* Roads are slow to route, so those beyond a tile are found only for rules that ask. */
static craton_status find_road_readers(const craton_style *style, cr_site site,
                                       cr_style_numbers *numbers, craton_error *error)
{
    site.features.road_point_count = 1; /* With none, the distance compiles to a number. */
    cr_rule rules[3 * CRATON_MAX_STYLE_PLANTS + 2 * CRATON_MAX_STYLE_PROPS] = {{0}};
    size_t count = 0;
    for (size_t i = 0; i < style->plants->count; i++) {
        rules[count++] = style->plants->species[i].density;
        rules[count++] = style->plants->species[i].hedge;
        rules[count++] = style->plants->species[i].scale;
    }
    if (count > 0)
        CR_TRY(note_roads(&site, rules, count, &numbers->plants_read_roads, error));
    count = 0;
    for (size_t i = 0; i < style->props->count; i++) {
        rules[count++] = style->props->kinds[i].where;
        rules[count++] = style->props->kinds[i].scale;
    }
    return count > 0 ? note_roads(&site, rules, count, &numbers->props_read_roads, error)
                     : CRATON_OK;
}

static craton_status make_numbers(void *user, cr_cache_key key, cr_cache_value *value)
{
    const cr_query *query = user;
    cr_style_numbers *numbers = cr_allocate(query->context, 1, sizeof *numbers, query->error);
    if (!numbers)
        return CRATON_ERROR_MEMORY;
    *numbers = (cr_style_numbers){0};
    *value = (cr_cache_value){numbers, sizeof *numbers, cr_free};
    const craton_style *style = cr_endless_style(query->world, key.part);
    cr_scratch work = {.context = query->context};
    cr_site site = cr_bare_site(query->world, key.part, &work);
    craton_status status = find_thresholds(query, style, &site, numbers);
    if (status == CRATON_OK)
        status = find_road_readers(style, site, numbers, query->error);
    craton_heightmap_release(site.raster.heightmap);
    cr_scratch_release(&work);
    return status;
}

craton_status cr_get_style_numbers(cr_query *query, uint32_t style,
                                   const cr_style_numbers **numbers)
{
    cr_cache_key key = {.layer = CR_LAYER_STYLE_NUMBERS, .part = (uint8_t)style};
    return cr_cache_get(&query->cache, key, make_numbers, query, (const void **)numbers);
}
