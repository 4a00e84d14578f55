#include "world/clearance.h"

#include "core/maths.h"
#include "craton/world_water.h"

#include <string.h>

#define MOST_BINS_ALONG 512.0
#define LEAST_BIN_SIZE 16.0

/* Ground that is less than this above still water counts as wet. */
#define FREEBOARD 0.1

typedef struct bin_range {
    uint32_t left, top, right, bottom;
} bin_range;

static bin_range bins_under(const cr_clearance *bins, cr_map_area area)
{
    return (bin_range){
        (uint32_t)cr_clamp((area.west - bins->west) / bins->bin_size, 0, bins->columns - 1),
        (uint32_t)cr_clamp((area.north - bins->north) / bins->bin_size, 0, bins->rows - 1),
        (uint32_t)cr_clamp((area.east - bins->west) / bins->bin_size, 0, bins->columns - 1),
        (uint32_t)cr_clamp((area.south - bins->north) / bins->bin_size, 0, bins->rows - 1)};
}

/* Counts each bin's footprints, or, once there are `members`, fills the bins from their ends. */
static void sort_into_bins(const cr_clearance *bins, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bin_range range = bins_under(bins, cr_footprint_area(&bins->footprints[i], 0));
        for (size_t row = range.top; row <= range.bottom; row++) {
            for (size_t column = range.left; column <= range.right; column++) {
                uint32_t *first = &bins->firsts[row * bins->columns + column];
                if (bins->members)
                    bins->members[--*first] = (uint32_t)i;
                else
                    ++*first;
            }
        }
    }
}

static craton_status fill_bins(cr_clearance *bins, const cr_list *footprints, cr_scratch *work,
                               craton_error *error)
{
    cr_footprint *kept = cr_scratch_allocate(work, footprints->count, sizeof *kept, error);
    if (!kept)
        return CRATON_ERROR_MEMORY;
    if (footprints->count > 0)
        memcpy(kept, footprints->items, footprints->count * sizeof *kept);
    bins->footprints = kept;

    size_t bin_count = (size_t)bins->columns * bins->rows;
    bins->firsts = cr_scratch_zeros(work, bin_count + 1, sizeof(uint32_t), error);
    if (!bins->firsts)
        return CRATON_ERROR_MEMORY;
    sort_into_bins(bins, footprints->count);
    for (size_t bin = 0; bin < bin_count; bin++)
        bins->firsts[bin + 1] += bins->firsts[bin];
    bins->members = cr_scratch_allocate(work, bins->firsts[bin_count], sizeof(uint32_t), error);
    if (!bins->members)
        return CRATON_ERROR_MEMORY;
    sort_into_bins(bins, footprints->count);
    return CRATON_OK;
}

craton_status cr_clearance_begin(const craton_world *world, cr_scratch *work,
                                 cr_clearance *clearance, craton_error *error)
{
    double west = cr_x_of(world->heightmap, 0);
    double north = cr_z_of(world->heightmap, 0);
    double size = CR_MAX(LEAST_BIN_SIZE, -2 * CR_MIN(west, north) / MOST_BINS_ALONG);
    *clearance = (cr_clearance){.world = world,
                                .columns = (uint32_t)(-2 * west / size) + 1,
                                .rows = (uint32_t)(-2 * north / size) + 1,
                                .west = west,
                                .north = north,
                                .bin_size = size};
    cr_list footprints = CR_LIST(work->context, cr_footprint);
    craton_status status = cr_list_footprints(world, CR_EVERYTHING, &footprints, error);
    if (status == CRATON_OK)
        status = fill_bins(clearance, &footprints, work, error);
    cr_list_release(&footprints);
    return status;
}

double cr_room_at(const cr_clearance *clearance, double x, double z, double limit, unsigned kinds)
{
    bin_range range =
        bins_under(clearance, (cr_map_area){x - limit, z - limit, x + limit, z + limit});
    for (size_t row = range.top; row <= range.bottom; row++) {
        const uint32_t *firsts = clearance->firsts + row * clearance->columns;
        for (uint32_t i = firsts[range.left]; i < firsts[range.right + 1]; i++) {
            const cr_footprint *print = &clearance->footprints[clearance->members[i]];
            double distance = print->kind & kinds ? cr_footprint_distance(print, x, z) : limit;
            limit = CR_MIN(limit, distance);
        }
    }
    return limit;
}

static bool holds_still_water(const craton_world *world, double x, double z, double radius)
{
    const craton_heightmap *ground = world->heightmap;
    const uint8_t *water = cr_world_items(world, CRATON_WORLD_WATER);
    size_t left = (size_t)ceil(cr_clamp(cr_column_of(ground, x - radius), 0, ground->width - 1));
    size_t top = (size_t)ceil(cr_clamp(cr_row_of(ground, z - radius), 0, ground->height - 1));
    size_t right = (size_t)cr_clamp(cr_column_of(ground, x + radius), 0, ground->width - 1);
    size_t bottom = (size_t)cr_clamp(cr_row_of(ground, z + radius), 0, ground->height - 1);
    for (size_t row = top; row <= bottom; row++) {
        for (size_t column = left; column <= right; column++) {
            size_t i = row * ground->width + column;
            double east = cr_x_of(ground, (double)column) - x;
            double south = cr_z_of(ground, (double)row) - z;
            if (cr_is_submerged(world, water, i) && east * east + south * south <= radius * radius)
                return true;
        }
    }
    return false;
}

static bool is_dry(const craton_world *world, double x, double z, double radius)
{
    static const double probes[9][2] = {{0, 0},        {1, 0},        {-1, 0},
                                        {0, 1},        {0, -1},       {0.71, 0.71},
                                        {0.71, -0.71}, {-0.71, 0.71}, {-0.71, -0.71}};
    const float *distances = cr_world_items(world, CRATON_WORLD_WATER_DISTANCE);
    const craton_heightmap *ground = world->heightmap;
    double doubt = 2 * (ground->spacing_x + ground->spacing_z);
    if (distances && (double)distances[cr_sample_at(ground, x, z)] > radius + doubt)
        return true;
    for (size_t i = 0; i < CR_COUNT(probes); i++) {
        double east = x + radius * probes[i][0];
        double south = z + radius * probes[i][1];
        double level = cr_still_water_at(world, east, south);
        if (level > -HUGE_VAL && cr_world_height_at(world, east, south) < level + FREEBOARD)
            return false;
    }
    return !holds_still_water(world, x, z, radius);
}

bool cr_is_clear(const cr_clearance *clearance, double x, double z, double radius, unsigned kinds)
{
    if (!(fabs(x) + radius <= -clearance->west && fabs(z) + radius <= -clearance->north))
        return false;
    return cr_room_at(clearance, x, z, radius, kinds) >= radius &&
           (!(kinds & CR_WATER) || is_dry(clearance->world, x, z, radius));
}
