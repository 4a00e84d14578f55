/* Each point is moved sideways by a sine wave, every half wave of which draws its own length and
 * amplitude. As in nature, a whole wave is a dozen or so widths long. The amplitude fades towards
 * both ends, and shrinks wherever probes to that side leave the valley's floor or meet other water.
 * The offsets are blurred before they are applied, since the probes give them steps. */
#include "water/river_meander.h"

#include "core/draw.h"
#include "water/river_smooth.h"

/* The length of a half wave is the sum of these, times a random stretch. */
static const double half_wave_widths = 5;
static const double half_wave_steps = 7;
static const double min_stretch = 0.65, max_stretch = 1.7;
static const double min_amplitude = 0.1, max_amplitude = 0.42; /* As shares of that length. */

/* The valley's floor lies up to this many metres above the river's ground, or half as far below. */
static const double floor_rise = 1.2;
static const double floor_rise_per_width = 0.15;

static const int probes = 6;

enum { OFFSET_BLUR_PASSES = 4 };

double cr_meander_reach(double width, double step)
{
    return max_amplitude * max_stretch * (half_wave_widths * width + half_wave_steps * step);
}

/* How far a point can move sideways and stay on the valley's floor, up to the signed `wanted`. */
static double limit_to_floor(const cr_raster *raster, const uint8_t *is_blocked,
                             const cr_river_point *point, cr_vec2 tangent, double wanted)
{
    const craton_heightmap *ground = raster->heightmap;
    const float *heights = cr_heights(ground);
    double floor_height = cr_map_at(ground, heights, point->at.x, point->at.z);
    double max_rise = floor_rise + floor_rise_per_width * point->width;
    double to_bank = (wanted < 0 ? -1 : 1) * (point->width + cr_longer_spacing(ground));
    for (int i = 1; i <= probes; i++) {
        double offset = wanted * i / probes;
        cr_vec2 probe = cr_river_beside(point->at, tangent, offset);
        cr_vec2 bank = cr_river_beside(point->at, tangent, offset + to_bank);
        double rise = cr_map_at(ground, heights, probe.x, probe.z) - floor_height;
        if (rise > max_rise || rise < -max_rise / 2 ||
            raster->water[cr_sample_at(ground, bank.x, bank.z)] ||
            (is_blocked && is_blocked[cr_sample_at(ground, probe.x, probe.z)]))
            return wanted * (i - 1) / probes;
    }
    return wanted;
}

/* Leaves each point's offset in its `scratch`. */
static void choose_offsets(const cr_raster *raster, const uint8_t *is_blocked, uint64_t seed,
                           double amount, cr_river *river)
{
    cr_river_point *points = cr_river_points(river);
    size_t count = river->points.count;
    craton_random random = cr_stream(seed, "meander", river->id);
    double side = cr_chance(&random, 0.5) ? 1 : -1;
    double phase = 1; /* In half waves. */
    double stretch = 1;
    double amplitude = 0;
    for (size_t i = 0; i < count; i++) {
        if (phase >= 1) {
            phase -= 1;
            side = -side;
            stretch = cr_between(&random, min_stretch, max_stretch);
            amplitude = cr_between(&random, min_amplitude, max_amplitude) * amount;
        }
        double half_wave =
            stretch * (half_wave_widths * points[i].width + half_wave_steps * river->step);
        double from_end = (double)CR_MIN(i, count - 1 - i) * river->step;
        double wanted = side * amplitude * half_wave * cr_smoothstep(0, half_wave, from_end);
        double allowed =
            limit_to_floor(raster, is_blocked, &points[i], cr_river_tangent(river, i), wanted);
        points[i].scratch = allowed * craton_sin(CR_PI * phase);
        phase += river->step / half_wave;
    }
}

static void apply_offsets(cr_river *river, cr_rect bounds)
{
    cr_river_point *points = cr_river_points(river);
    cr_river_point unmoved = points[0];
    for (size_t i = 1; i + 1 < river->points.count; i++) {
        cr_vec2 tangent = cr_river_direction(&unmoved, &points[i + 1]);
        unmoved = points[i];
        points[i].at = cr_rect_clamp(bounds, cr_river_beside(unmoved.at, tangent, unmoved.scratch));
    }
}

void cr_meander_river(const cr_raster *raster, const uint8_t *is_blocked, uint64_t seed,
                      double amount, cr_river *river)
{
    choose_offsets(raster, is_blocked, seed, amount, river);
    cr_blur_along_river(river, &cr_river_points(river)->scratch, OFFSET_BLUR_PASSES);
    apply_offsets(river, cr_raster_bounds(raster));
}
