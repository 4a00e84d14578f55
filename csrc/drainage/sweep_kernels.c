#include "drainage/sweep_kernels.h"

#include "core/simd.h"
#include "drainage/level.h"

/* The steepest grade that a slope holds is `least + per_uplift * uplift`, up to `most`. */
static const struct {
    float least, per_uplift, most;
} talus = {0.012F, 6, 0.8F};

/* So that every step falls by more than a float rounds. */
static const float least_grade = 5e-4F;

/* Steps and counts have 16 bits, so a vector holds twice as many as of heights. */
typedef uint16_t shorts __attribute__((vector_size(4 * CR_LANES)));
typedef uint16_t half_of_shorts __attribute__((vector_size(2 * CR_LANES)));
CR_VECTOR_BASICS(shorts, uint16_t)

#define EACH_STEP(DO) DO(0) DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7)

CR_INLINE size_t neighbour(size_t cell, size_t stride, int step)
{
    return cell + (size_t)cr_step_z[step] * stride + (size_t)cr_step_x[step];
}

/* Lengths vary by a third either way, or rivers would run straight along the grid. */
CR_INLINE vf rise_along(vf rise, vu jitter, int step)
{
    uint32_t bit = 4 * (uint32_t)step;
    vu moved = bit < 19 ? jitter << (19 - bit) : jitter >> (bit - 19);
    vf from_1_to_2 = (vf)((moved & 0x00780000U) | 0x3f800000U);
    return rise * (cr_step_x[step] && cr_step_z[step] ? 0.963F : 0.681F) * from_1_to_2;
}

static void relax(const cr_sweep *given, const float *from, float *to)
{
    const cr_sweep sweep = *given;
    CR_EACH_SWEPT (sweep, CR_LANES) {
        vf rise = vf_load(sweep.rise + i);
        vu jitter = vu_load(sweep.jitter + i);
        vf least = vf_load(from + i);
#define LOWER(step)                                                                                \
    least = vf_min(                                                                                \
        vf_load(from + neighbour(i, sweep.stride, step)) + rise_along(rise, jitter, step), least);
        EACH_STEP(LOWER)
        vf_store(to + i, least);
    }
}

CR_INLINE void try_step(vf other, vf rise, vf own, int step, vf *least, vu *best)
{
    vi is_better = (other + rise < *least) & (other < own);
    *least = vf_select(is_better, other + rise, *least);
    *best = vu_select(is_better, vu_all((uint32_t)step), *best);
}

static void choose_steps(const cr_sweep *given, const float *heights, uint16_t *steps)
{
    const cr_sweep sweep = *given;
    CR_EACH_SWEPT (sweep, CR_LANES) {
        vf rise = vf_load(sweep.rise + i);
        vu jitter = vu_load(sweep.jitter + i);
        vf own = vf_load(heights + i);
        vf least = vf_all(CR_UNREACHED / 2);
        vu best = vu_all(CR_NO_STEP);
#define TRY(step)                                                                                  \
    try_step(vf_load(heights + neighbour(i, sweep.stride, step)), rise_along(rise, jitter, step),  \
             own, step, &least, &best);
        EACH_STEP(TRY)
        half_of_shorts narrow = __builtin_convertvector(best, half_of_shorts);
        memcpy(steps + i, &narrow, sizeof narrow);
    }
}

CR_INLINE shorts inflow(const uint16_t *steps, const uint16_t *counts, size_t donor, uint16_t step)
{
    return (shorts)(shorts_load(steps + donor) == shorts_all(step)) & shorts_load(counts + donor);
}

static void gather(const cr_sweep *given, const uint16_t *steps, const uint16_t *from, uint16_t *to)
{
    const cr_sweep sweep = *given;
    CR_EACH_SWEPT (sweep, sizeof(shorts) / sizeof *to) {
        shorts total = shorts_all(1);
#define ADD(step) total += inflow(steps, from, neighbour(i, sweep.stride, 7 - (step)), step);
        EACH_STEP(ADD)
        shorts_store(to + i, total);
    }
}

static void set_rises(const cr_sweep *given, const float *pins, const float *uplift,
                      const float *counts, float cell, float *rises)
{
    const cr_sweep sweep = *given;
    CR_EACH_SWEPT (sweep, CR_LANES) {
        vf power = vf_load(uplift + i);
        vf steepest = vf_min(talus.least + talus.per_uplift * power, vf_all(talus.most));
        vf grade = vf_min(power / (vf_sqrt(vf_load(counts + i)) * (cell / 1000)), steepest);
        vf rise = vf_max(grade, vf_all(least_grade)) * cell;
        vf_store(rises + i,
                 vf_select(vf_load(pins + i) < CR_UNREACHED, vf_all(CR_UNREACHED), rise));
    }
}

const cr_sweep_kernels CR_KERNELS(cr_drainage_kernels) = {relax, choose_steps, gather, set_rises};
