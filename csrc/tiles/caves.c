/* The automaton works on 64 cells at a time, with each bit of their counts in a word of its own. */
#include "tiles/caves.h"

#include "core/context.h"
#include "core/draw.h"
#include "core/maths.h"
#include "core/options.h"

enum { CHANCE_BITS = 16, SMALL_MAP_CELLS = 400 };

#define OPTIONS craton_caves_options
CR_OPTION_TABLE(caves,
                CR_INT(steps, 5, 0, 1000),
                CR_SEED(seed),
                CR_DOUBLE(fill_chance, 0.45, 0, 0.99),
                CR_INT(birth_limit, 4, 0, 8),
                CR_INT(death_limit, 4, 0, 8),
                CR_BOOL(keep_largest, 1),
                CR_BOOL(tunnel, 0))
#undef OPTIONS

static void wall_the_ends(uint64_t *row, size_t stride, uint32_t width)
{
    row[0] |= 1;
    row[stride - 1] |= UINT64_MAX << (width - 1) % 64;
}

/* Each bit of the chance, lowest first, halves the odds so far and perhaps adds a half. */
static uint64_t random_walls(uint64_t seed, uint32_t chance)
{
    uint64_t walls = 0;
    for (uint32_t bit = 0; bit < CHANCE_BITS; bit++) {
        uint64_t coin = cr_mix(seed + bit * CR_GOLDEN_GAMMA);
        walls = chance >> bit & 1 ? walls | coin : walls & coin;
    }
    return walls;
}

static void scatter_walls(cr_wall_bits walls, uint32_t width, const craton_caves_options *options)
{
    uint32_t chance = (uint32_t)(options->fill_chance * (1 << CHANCE_BITS) + 0.5);
    uint64_t seed = cr_seed_for(options->seed, "caves");
    for (size_t y = 1; y + 1 < walls.height; y++) {
        uint64_t *row = walls.words + y * walls.stride;
        for (size_t i = 0; i < walls.stride; i++)
            row[i] = random_walls(cr_seed_at(seed, (uint64_t)y << 32 | i), chance);
        wall_the_ends(row, walls.stride, width);
    }
}

typedef struct pair {
    uint64_t low;
    uint64_t carry;
} pair;

static pair add_three(uint64_t a, uint64_t b, uint64_t c)
{
    return (pair){a ^ b ^ c, (a & b) | (c & (a ^ b))};
}

/* Adds `middle` to each cell's west and east neighbours. The words on either side of a row's are
 * read too, but they reach only border cells, which are set afterwards. */
static pair add_across(const uint64_t *word, uint64_t middle)
{
    return add_three(word[0] << 1 | word[-1] >> 63, middle, word[0] >> 1 | word[1] << 63);
}

static uint64_t at_least(const uint64_t count[4], int32_t limit)
{
    uint64_t enough = UINT64_MAX;
    for (int bit = 0; bit < 4; bit++)
        enough = limit >> bit & 1 ? enough & count[bit] : enough | count[bit];
    return enough;
}

static void smooth(cr_wall_bits from, uint64_t *to, uint32_t width,
                   const craton_caves_options *options)
{
    int32_t to_be_born = options->birth_limit + 1;
    int32_t to_live = options->death_limit;
    for (size_t y = 1; y + 1 < from.height; y++) {
        const uint64_t *word = from.words + y * from.stride;
        uint64_t *row = to + y * from.stride;
        for (size_t i = 0; i < from.stride; i++, word++) {
            pair above = add_across(word - from.stride, *(word - from.stride));
            pair beside = add_across(word, 0);
            pair below = add_across(word + from.stride, word[from.stride]);
            pair ones = add_three(above.low, beside.low, below.low);
            pair twos = add_three(above.carry, beside.carry, below.carry);
            uint64_t four = twos.low & ones.carry;
            const uint64_t count[4] = {ones.low, twos.low ^ ones.carry, twos.carry ^ four,
                                       twos.carry & four};
            row[i] = (*word & at_least(count, to_live)) | (~*word & at_least(count, to_be_born));
        }
        wall_the_ends(row, from.stride, width);
    }
}

static craton_status grow_walls(const craton_tile_map *map, const craton_caves_options *options,
                                cr_scratch *work, cr_wall_bits *walls, craton_error *error)
{
    uint32_t width = (uint32_t)map->width;
    *walls = (cr_wall_bits){.stride = cr_divide_up(width, 64), .height = (size_t)map->height};
    size_t count = walls->stride * walls->height;
    uint64_t *words = cr_scratch_allocate(work, 2 * count + 2, sizeof *words, error);
    if (!words)
        return CRATON_ERROR_MEMORY;
    memset(words, 0xff, (2 * count + 2) * sizeof *words);
    walls->words = words + 1;
    uint64_t *spare = walls->words + count;

    scatter_walls(*walls, width, options);
    cr_job job = cr_job_begin(work->context, "growing the caves", (uint64_t)options->steps);
    for (int32_t step = 0; step < options->steps; step++) {
        smooth(*walls, spare, width, options);
        uint64_t *done = spare;
        spare = walls->words;
        walls->words = done;
        CR_TRY(cr_job_advance(&job, 1, error));
    }
    return CRATON_OK;
}

/* Of equal caves, the first. */
static craton_status find_largest(const cr_cave_runs *found, cr_scratch *work, uint32_t *largest,
                                  craton_error *error)
{
    uint32_t *areas = cr_scratch_zeros(work, found->count, sizeof *areas, error);
    if (!areas)
        return CRATON_ERROR_MEMORY;
    for (uint32_t i = 0; i < found->count; i++)
        areas[found->caves[i]] += (uint32_t)(found->runs[i].end - found->runs[i].start);
    *largest = 0;
    for (uint32_t i = 1; i < found->count; i++)
        *largest = areas[i] > areas[*largest] ? i : *largest;
    return CRATON_OK;
}

static craton_status dig(craton_tile_map *map, const craton_caves_options *options,
                         cr_scratch *work, craton_error *error)
{
    cr_wall_bits walls;
    cr_cave_runs found;
    CR_TRY(grow_walls(map, options, work, &walls, error));
    CR_TRY(cr_find_caves(walls, work, &found, error));
    if (found.count == 0) {
        cr_tiles(map)[cr_tile_index(map, map->width / 2, map->height / 2)] = CRATON_TILE_FLOOR;
        if (CR_MIN(map->width, 20) * CR_MIN(map->height, 20) >= SMALL_MAP_CELLS)
            cr_warn(work->context,
                    "the caves closed up, so only one cell is open; lower fill_chance "
                    "or raise birth_limit");
        return CRATON_OK;
    }

    bool keeps_all = options->tunnel || !options->keep_largest;
    uint32_t largest = 0;
    if (!keeps_all)
        CR_TRY(find_largest(&found, work, &largest, error));
    for (uint32_t i = 0; i < found.count; i++) {
        cr_floor_run run = found.runs[i];
        if (keeps_all || found.caves[i] == largest)
            memset(cr_tiles(map) + cr_tile_index(map, run.start, run.y), CRATON_TILE_FLOOR,
                   (size_t)(run.end - run.start));
    }
    return options->tunnel ? cr_tunnel_caves(map, &found, options->seed, work, error) : CRATON_OK;
}

craton_status craton_caves(craton_context *context, uint32_t width, uint32_t height,
                           const craton_caves_options *options, craton_tile_map **map,
                           craton_error *error)
{
    CR_REQUIRE_RESULT(map, error);
    craton_caves_options chosen;
    CR_TRY(cr_options_read(&caves_table, options, &chosen, error));
    if (width < 3 || height < 3)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "caves need 3 x 3 cells, for a floor inside its border, got %u x %u", width,
                       height);
    craton_tile_map *made = NULL;
    CR_TRY(craton_tile_map_create(context, NULL, width, height, &made, error));
    made->is_cave = true;
    cr_scratch work = {.context = context};
    craton_status status = dig(made, &chosen, &work, error);
    cr_scratch_release(&work);
    return cr_tile_map_hand_over(status, made, map);
}
