#include "field/patch_kernels.h"

#include "core/hash.h"

/* The cell of the lattice that each lane was last in. */
typedef struct cells {
    vd column, row;
    vd corners[4];
} cells;

/* Of whole numbers below 2^51. */
CR_INLINE vw to_integers(vd whole)
{
    return (vw)(whole + CR_ROUNDER) - (vw)vd_all(CR_ROUNDER);
}

CR_INLINE vd corner_at(vw key)
{
    key = (key ^ key >> 32) * 0xbf58476d1ce4e5b9U;
    vd whole = (vd)((key >> 40) + (vw)vd_all(CR_ROUNDER)) - CR_ROUNDER;
    return whole * (2.0 / 0xffffff) - 1.0;
}

CR_INLINE cells cells_at(uint64_t seed, vd column, vd row)
{
    const uint64_t down = 0xd1b54a32d192ed03U;
    vw key = seed + to_integers(column) * CR_GOLDEN_GAMMA + to_integers(row) * down;
    return (cells){column,
                   row,
                   {corner_at(key), corner_at(key + CR_GOLDEN_GAMMA), corner_at(key + down),
                    corner_at(key + down + CR_GOLDEN_GAMMA)}};
}

CR_INLINE vd blend(vd a, vd b, vd t)
{
    return a + (b - a) * t;
}

static void noise(uint64_t seed, const cr_patch_places *places, double shift,
                  double values[CR_PATCH_BATCH])
{
    cells last = {.column = vd_all(2e15)}; /* Far from every place. */
    for (size_t i = 0, count = places->count; i < count; i += CR_DOUBLE_LANES) {
        vd x = vd_clamp(vd_load(places->x + i) + shift + 1e9, -1e15, 1e15);
        vd z = vd_clamp(vd_load(places->z + i) + shift + 1e9, -1e15, 1e15);
        vd off_middle = vd_max(vd_abs(x - last.column - 0.5), vd_abs(z - last.row - 0.5));
        if (vi_any(vf_narrow(off_middle, off_middle) >= 0.5F))
            last = cells_at(seed, vd_floor(x), vd_floor(z));
        vd east = x - last.column;
        vd south = z - last.row;
        east *= east * (3.0 - 2.0 * east);
        south *= south * (3.0 - 2.0 * south);
        vd_store(values + i, blend(blend(last.corners[0], last.corners[1], east),
                                   blend(last.corners[2], last.corners[3], east), south));
    }
}

static void patches(uint64_t seed, const cr_patch_places *places, double size, int octaves,
                    double values[CR_PATCH_BATCH])
{
    size_t count = places->count;
    cr_patch_places turned;
    turned.count = count;
    double strength = 0.8;
    double step = 1 / size;
    for (size_t i = 0; i < count; i += CR_DOUBLE_LANES)
        vd_store(values + i, vd_all(0));
    for (int octave = 0; octave < octaves; octave++, places = &turned) {
        for (size_t i = 0; i < count; i += CR_DOUBLE_LANES) {
            vd x = vd_load(places->x + i);
            vd z = vd_load(places->z + i);
            vd_store(turned.x + i, (0.8 * x + 0.6 * z) * step + 0.61);
            vd_store(turned.z + i, (0.8 * z - 0.6 * x) * step + 0.37);
        }
        double own[CR_PATCH_BATCH];
        seed = seed * CR_GOLDEN_GAMMA + 1;
        noise(seed, &turned, 0, own);
        for (size_t i = 0; i < count; i += CR_DOUBLE_LANES)
            vd_store(values + i, vd_load(values + i) + strength * vd_load(own + i));
        strength *= 0.55;
        step = 2.3;
    }
}

const cr_patch_kernels CR_KERNELS(cr_patch_noise_kernels) = {noise, patches};
