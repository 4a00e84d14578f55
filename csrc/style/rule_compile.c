/* Each input is a few instructions over the site's measures, so it is worked out with SIMD, once
 * for all the rules, and only if one reads it. What the whole site shares is a constant.
 *
 * C leaves the order of arguments open, and that would only renumber registers: no value changes.
 */
#include "style/rule_compile.h"

#include "field/compile.h"

/* Metres below the mean, at a pattern scale of 1, at which each index is 0.71. */
static const double hollow_depth = 2.5, valley_depth = 16;
/* The grade at which northness is half of its most. */
static const double half_aspect_grade = 0.2;

typedef struct compiler {
    cr_assembler code;
    const cr_site *site;
    cr_rule_options options;
    cr_rule_program *result;
    cr_field_scope scope;
    const cr_rule *outside; /* The rule that is being emitted, if it is from outside its style. */
    uint32_t axes[3];
    uint32_t registers[CR_MEASURE_COUNT]; /* Of `result->measures`. */
} compiler;

static uint32_t number(compiler *to, double value)
{
    return cr_emit_constant(&to->code, value);
}

static uint32_t measured(compiler *to, cr_measure measure)
{
    cr_rule_program *result = to->result;
    for (size_t i = 0; i < result->measure_count; i++)
        if (result->measures[i] == measure)
            return to->registers[i];
    uint32_t shape = to->options.is_for_tiles ? CR_BY_COLUMN | CR_BY_ROW : CR_BY_COLUMN;
    result->measures[result->measure_count] = measure;
    return to->registers[result->measure_count++] = cr_emit_input(&to->code, shape);
}

static uint32_t emit_rule(compiler *to, const cr_rule *rule)
{
    if (!rule->field)
        return number(to, rule->number);
    const cr_rule *outer = to->outside;
    to->outside = rule->scope ? rule : NULL;
    to->scope.keeps_seeds = to->outside != NULL;
    uint32_t value = cr_emit_field(&to->code, rule->field, 2, to->axes);
    to->outside = outer;
    to->scope.keeps_seeds = outer != NULL;
    return value;
}

static uint32_t height_over(compiler *to, uint32_t level)
{
    return CR_EMIT(&to->code, SUBTRACT, measured(to, CR_MEASURE_HEIGHT), level);
}

static uint32_t length_of(compiler *to, uint32_t a, uint32_t b)
{
    cr_assembler *code = &to->code;
    uint32_t a_squared = CR_EMIT(code, MULTIPLY, a, a);
    return CR_EMIT(code, SQRT, CR_EMIT(code, ADD, a_squared, CR_EMIT(code, MULTIPLY, b, b)));
}

static uint32_t grade(compiler *to)
{
    uint32_t east = measured(to, CR_MEASURE_EAST_GRADIENT);
    return length_of(to, east, measured(to, CR_MEASURE_SOUTH_GRADIENT));
}

static void arctangent(const void *data, const cr_values *inputs, cr_extent extent, double *out)
{
    (void)data;
    for (size_t row = 0; row < extent.rows; row++)
        for (size_t column = 0; column < extent.columns; column++)
            *out++ = craton_atan2(*cr_value_at(inputs[0], row, column), 1);
}

/* From -1 to 1. */
static uint32_t position_index(compiler *to, cr_measure mean, double typical_depth)
{
    uint32_t rise = height_over(to, measured(to, mean));
    uint32_t ratio = CR_EMIT(&to->code, MULTIPLY, rise,
                             number(to, -1 / (typical_depth * to->site->pattern_scale)));
    return CR_EMIT(&to->code, DIVIDE, ratio, length_of(to, ratio, number(to, 1)));
}

static uint32_t above_sea(compiler *to)
{
    const cr_raster *raster = &to->site->raster;
    return cr_raster_has_sea(raster) ? height_over(to, number(to, raster->sea_level))
                                     : number(to, CR_SITE_FAR);
}

static uint32_t by_sea(compiler *to)
{
    cr_assembler *code = &to->code;
    uint32_t level = measured(to, CR_MEASURE_WATER_LEVEL);
    uint32_t gap = CR_EMIT(code, SUBTRACT, level, number(to, to->site->raster.sea_level));
    return CR_EMIT(code, LESS, CR_EMIT(code, ABS, gap), number(to, CR_SEA_LEVEL_TOLERANCE));
}

/* A raster with no maps of water has only its sea. */
static uint32_t water_input(compiler *to, cr_site_input input)
{
    const cr_raster *raster = &to->site->raster;
    bool has_sea = cr_raster_has_sea(raster);
    bool has_maps = raster->water && raster->water_level && raster->water_distance;
    if (input == CR_INPUT_ABOVE_WATER)
        return has_maps ? height_over(to, measured(to, CR_MEASURE_WATER_LEVEL)) : above_sea(to);
    if (input == CR_INPUT_BY_SEA)
        return has_maps && has_sea ? by_sea(to) : number(to, has_sea);
    if (input == CR_INPUT_TO_FRESH_WATER)
        return has_maps ? measured(to, CR_MEASURE_TO_FRESH_WATER) : number(to, CR_SITE_FAR);
    if (input == CR_INPUT_TO_WATER && has_maps)
        return measured(to, CR_MEASURE_TO_WATER);
    return has_sea ? measured(to, CR_MEASURE_TO_SEA) : number(to, CR_SITE_FAR);
}

static uint32_t moisture(compiler *to)
{
    if (!to->options.moisture)
        return to->site->raster.moisture ? measured(to, CR_MEASURE_MOISTURE)
                                         : number(to, to->site->climate.moisture);
    uint32_t value = emit_rule(to, to->options.moisture);
    return CR_EMIT(&to->code, CLAMP, value, number(to, 0), number(to, 1));
}

static uint32_t relief_input(compiler *to, cr_site_input input)
{
    cr_assembler *code = &to->code;
    switch (input) {
    case CR_INPUT_SLOPE:
        return cr_emit(code, (cr_instruction){.kind = CR_STEP_KERNEL,
                                              .kernel = arctangent,
                                              .input_count = 1,
                                              .inputs = {grade(to)}});
    case CR_INPUT_GRADE:
        return grade(to);
    case CR_INPUT_NORTHNESS: {
        uint32_t steepness = CR_EMIT(code, ADD, grade(to), number(to, half_aspect_grade));
        return CR_EMIT(code, DIVIDE, measured(to, CR_MEASURE_SOUTH_GRADIENT), steepness);
    }
    case CR_INPUT_PROMINENCE:
        return height_over(to, measured(to, CR_MEASURE_FAR_MEAN));
    case CR_INPUT_HOLLOW:
        return position_index(to, CR_MEASURE_NEAR_MEAN, hollow_depth);
    case CR_INPUT_VALLEY:
        return position_index(to, CR_MEASURE_FAR_MEAN, valley_depth);
    default:
        return measured(to, CR_MEASURE_DRAINAGE);
    }
}

static uint32_t altitude(compiler *to)
{
    const cr_climate *climate = &to->site->climate;
    double span = cr_altitude_span(climate);
    uint32_t rise = height_over(to, number(to, climate->tree_line - span));
    return CR_EMIT(&to->code, MULTIPLY, rise, number(to, 1 / span));
}

static uint32_t measured_or(compiler *to, bool is_there, cr_measure measure, double otherwise)
{
    return is_there ? measured(to, measure) : number(to, otherwise);
}

static uint32_t site_input(compiler *to, cr_site_input input)
{
    const cr_site *site = to->site;
    if (input >= CR_INPUT_BIOME)
        return measured_or(to, site->raster.biomes, CR_MEASURE_BIOME + input - CR_INPUT_BIOME, 0);
    if (input >= CR_INPUT_MATERIAL)
        return measured_or(to, site->raster.weights,
                           CR_MEASURE_MATERIAL + input - CR_INPUT_MATERIAL, 0);
    if (input >= CR_INPUT_SLOPE && input <= CR_INPUT_DRAINAGE)
        return relief_input(to, input);
    switch (input) {
    case CR_INPUT_HEIGHT:
        return measured(to, CR_MEASURE_HEIGHT);
    case CR_INPUT_ABOVE_SEA:
        return above_sea(to);
    case CR_INPUT_ALTITUDE:
        return altitude(to);
    case CR_INPUT_ABOVE_SNOW:
        return height_over(to, number(to, site->climate.snow_line));
    case CR_INPUT_HUMIDITY:
        return measured_or(to, site->maps[CR_MEASURE_HUMIDITY], CR_MEASURE_HUMIDITY,
                           site->climate.moisture);
    case CR_INPUT_PATTERN_SCALE:
        return number(to, site->pattern_scale);
    case CR_INPUT_CELL_SIZE:
        return number(to, cr_longer_spacing(site->raster.heightmap));
    case CR_INPUT_MOISTURE:
        return moisture(to);
    case CR_INPUT_TO_VILLAGE:
        return measured(to, CR_MEASURE_TO_VILLAGE);
    case CR_INPUT_PAINTED:
        return measured_or(to, site->painted, CR_MEASURE_PAINTED, 0);
    case CR_INPUT_TO_WASH:
        return measured_or(to, site->features.wash_count > 0 || site->maps[CR_MEASURE_TO_WASH],
                           CR_MEASURE_TO_WASH, CR_SITE_FAR);
    case CR_INPUT_TO_ROAD:
        return measured_or(to, site->features.road_point_count > 0, CR_MEASURE_TO_ROAD,
                           CR_SITE_FAR);
    default:
        return water_input(to, input);
    }
}

static uint32_t emit_input(void *data, cr_assembler *code, uint32_t input, const char *name)
{
    compiler *to = data;
    cr_rule_name found = {.input = input};
    if (to->outside && code->status == CRATON_OK)
        code->status = cr_rule_find_name(to->outside, name, &found, code->error);
    if (code->status != CRATON_OK)
        return 0;
    return found.rule ? emit_rule(to, &(cr_rule){.field = found.rule})
                      : site_input(to, found.input);
}

craton_status cr_rules_compile(const cr_site *site, const cr_rule *rules, size_t count,
                               cr_rule_options options, cr_rule_program *result,
                               craton_error *error)
{
    *result = (cr_rule_program){0};
    craton_context *context = site->work->context;
    uint32_t *results = cr_allocate(context, count, sizeof *results, error);
    if (!results)
        return CRATON_ERROR_MEMORY;
    compiler to = {.code = cr_assembler_begin(context, error),
                   .site = site,
                   .options = options,
                   .result = result};
    to.scope = (cr_field_scope){site->seed, CRATON_MAX_FIELD_NODES, emit_input, &to, false};
    to.code.scope = &to.scope;
    to.axes[0] = cr_emit_input(&to.code, CR_BY_COLUMN);
    to.axes[2] = cr_emit_input(&to.code, options.is_for_tiles ? CR_BY_ROW : CR_BY_COLUMN);
    to.axes[1] = number(&to, 0);
    for (size_t i = 0; i < count; i++)
        results[i] = emit_rule(&to, &rules[i]);
    craton_status status = cr_assembler_finish(&to.code, results, count, &result->program);
    cr_free(results);
    return status;
}
