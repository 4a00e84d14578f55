#include "terrain/streaming/area.h"

#include "core/maths.h"
#include "core/number.h"
#include "core/options.h"

static const char *const shape_names[] = {"round", "square"};

/* Both margins pass the square root of 2, so that circling a corner builds nothing either. */
#define UNLOAD_MARGIN 2

#define OPTIONS craton_streamer_options
CR_OPTION_TABLE(streamer, CR_CHOICE(shape, CRATON_STREAM_ROUND, shape_names),
                CR_DOUBLE(load_radius, 8, 0, CRATON_MAX_STREAM_RADIUS),
                CR_OPTIONAL_DOUBLE(unload_radius, 0, CRATON_MAX_STREAM_RADIUS + UNLOAD_MARGIN),
                CR_DOUBLE(lod_hysteresis, 1.5, 0, CRATON_MAX_STREAM_RADIUS), CR_BOOL(background, 0))
#undef OPTIONS

double cr_area_distance(const cr_area *area, int64_t x, int64_t z)
{
    if (area->options.shape == CRATON_STREAM_SQUARE)
        return CR_MAX(fabs((double)x), fabs((double)z));
    return cr_norm((double)x, (double)z);
}

uint32_t cr_area_lod(const cr_area *area, double distance)
{
    uint32_t lod = 0;
    while (lod < area->lod_count && distance > area->lod_distances[lod])
        lod++;
    return lod;
}

uint32_t cr_area_next_lod(const cr_area *area, double distance, uint32_t lod)
{
    uint32_t coarsest = cr_area_lod(area, distance);
    uint32_t finest = cr_area_lod(area, distance - area->options.lod_hysteresis);
    return lod < finest ? finest : CR_MIN(lod, coarsest);
}

static craton_status read_options(cr_area *area, const craton_streamer_options *given,
                                  craton_error *error)
{
    craton_streamer_options *options = &area->options;
    CR_TRY(cr_options_read(&streamer_table, given, options, error));
    if (options->unload_radius == CRATON_AUTO)
        options->unload_radius = options->load_radius + UNLOAD_MARGIN;
    if (options->unload_radius < options->load_radius)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "unload_radius (%s) must not be below load_radius (%s)",
                       cr_format_double(options->unload_radius).text,
                       cr_format_double(options->load_radius).text);
    return CRATON_OK;
}

static craton_status read_lod_distances(cr_area *area, const cr_lattice *lattice,
                                        const double *lod_distances, size_t count,
                                        craton_error *error)
{
    if (count > 0)
        CR_REQUIRE(lod_distances, error);
    if (count > lattice->max_lod)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "lod_distances asks for LOD %zu, which cannot divide a resolution of %u "
                       "(its coarsest LOD is %u)",
                       count, lattice->resolution, lattice->max_lod);
    for (size_t i = 0; i < count; i++) {
        CR_TRY(
            cr_check_range("lod_distances", lod_distances[i], 0, CRATON_MAX_STREAM_RADIUS, error));
        if (i > 0 && lod_distances[i] <= lod_distances[i - 1])
            return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "lod_distances must rise, got %s after %s",
                           cr_format_double(lod_distances[i]).text,
                           cr_format_double(lod_distances[i - 1]).text);
        area->lod_distances[i] = lod_distances[i];
    }
    area->lod_count = (uint32_t)count;
    return CRATON_OK;
}

/* One pass of a counting sort by squared distance. Without `sorted`, it only counts. */
static void bucket_offsets(const cr_area *area, uint32_t *places, cr_offset *sorted)
{
    int32_t reach = (int32_t)area->options.unload_radius;
    for (int32_t z = -reach; z <= reach; z++)
        for (int32_t x = -reach; x <= reach; x++) {
            if (cr_area_distance(area, x, z) > area->options.unload_radius)
                continue;
            uint32_t place = places[x * x + z * z]++;
            if (sorted)
                sorted[place] = (cr_offset){(int16_t)x, (int16_t)z};
        }
}

static craton_status list_offsets(cr_area *area, cr_scratch *memory, craton_error *error)
{
    size_t reach = (size_t)area->options.unload_radius;
    size_t rings = 2 * reach * reach + 1;
    cr_scratch work = {.context = memory->context};
    uint32_t *places = cr_scratch_zeros(&work, rings, sizeof *places, error);
    if (!places)
        return CRATON_ERROR_MEMORY;
    bucket_offsets(area, places, NULL);
    for (size_t ring = 0; ring < rings; ring++) {
        uint32_t in_ring = places[ring];
        places[ring] = area->count;
        area->count += in_ring;
    }
    area->offsets = cr_scratch_allocate(memory, area->count, sizeof(cr_offset), error);
    if (area->offsets)
        bucket_offsets(area, places, area->offsets);
    cr_scratch_release(&work);
    return area->offsets ? CRATON_OK : CRATON_ERROR_MEMORY;
}

/* Between the player's chunk and one that is x and z chunks on. */
static double gap_to(int32_t x, int32_t z)
{
    return cr_norm(CR_MAX(x - 1, 0), CR_MAX(z - 1, 0));
}

double cr_radius_to_see(double distance)
{
    double radius = 0;
    for (int32_t z = 0; gap_to(0, z) < distance; z++)
        for (int32_t x = 0; gap_to(x, z) < distance; x++)
            radius = CR_MAX(radius, cr_norm(x, z));
    return radius;
}

/* The least gap to a chunk that is not loaded. */
static double gap_to_edge(const cr_area *area)
{
    double gap = HUGE_VAL;
    int32_t beyond = (int32_t)area->options.load_radius + 1;
    for (int32_t z = 0; z <= beyond; z++)
        for (int32_t x = 0; x <= beyond; x++)
            if (cr_area_distance(area, x, z) > area->options.load_radius) {
                double found = gap_to(x, z);
                gap = CR_MIN(gap, found);
            }
    return gap;
}

craton_status cr_area_init(cr_area *area, const cr_lattice *lattice,
                           const craton_streamer_options *options, const double *lod_distances,
                           size_t lod_count, cr_scratch *memory, craton_error *error)
{
    *area = (cr_area){0};
    CR_TRY(read_options(area, options, error));
    CR_TRY(read_lod_distances(area, lattice, lod_distances, lod_count, error));
    area->fog_distance = gap_to_edge(area) * lattice->chunk_size;
    return list_offsets(area, memory, error);
}
