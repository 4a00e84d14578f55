/* What all noise kernels start from: a position's place in the lattice, and the random values and
 * gradients at lattice points. */
#ifndef CR_FIELD_LATTICE_H
#define CR_FIELD_LATTICE_H

#include "field/noise.h"

#define CR_UNROLL _Pragma("GCC unroll 9")

/* Where samples lie along one axis. */
typedef struct place {
    vu cell;
    vf fraction;  /* 0 to 1. */
    vu hashes[4]; /* Of the cells from one before to two after. A point's is the XOR of its axes'.
                   */
} place;

CR_INLINE vu hash_of(place at, int cells_on)
{
    return at.hashes[cells_on + 1];
}

CR_INLINE void hash_wrapped(place *at, uint32_t period, uint32_t multiplier, uint32_t salt)
{
    /* The position was wrapped already, so the cell is within one of [0, period]. */
    vu cell = at->cell - 1;
    for (int i = 0; i < 2; i++)
        cell += (vu)((vi)cell < 0) & period;
    cell -= (vu)((vi)cell >= (int32_t)period) & period;
    CR_UNROLL
    for (int i = 0; i < 4; i++) {
        at->hashes[i] = cell * multiplier + salt;
        cell = (cell + 1) & (vu)(cell + 1 != period);
    }
}

/* Splits doubles into an integer cell and a float fraction, so that distance from the origin costs
 * no precision. `period` is in metres. */
CR_INLINE place locate(const double *coordinates, cr_lattice_axis lattice, int axis, double period)
{
    static const uint32_t multipliers[3] = {0x9d2c5a6bU, 0x6c8e9cf5U, 0xb5297a4dU};
    vd halves[2] = {vd_load(coordinates), vd_load(coordinates + CR_SECOND_HALF)};
    vd rounded[2];
    CR_UNROLL
    for (int i = 0; i < 2; i++) {
        if (__builtin_expect(lattice.period != 0, 0))
            halves[i] -= vd_floor(halves[i] / period) * period;
        halves[i] = halves[i] * lattice.frequency + lattice.offset;
        rounded[i] = halves[i] + CR_ROUNDER;
        halves[i] -= rounded[i] - CR_ROUNDER;
    }
    place at = {.cell = vu_low_words(rounded[0], rounded[1]),
                .fraction = vf_narrow(halves[0], halves[1]) + 0.5F};
    if (__builtin_expect(lattice.period != 0, 0)) {
        hash_wrapped(&at, lattice.period, multipliers[axis], lattice.salt);
    } else {
        vu product = at.cell * multipliers[axis];
        CR_UNROLL
        for (int i = 0; i < 4; i++)
            at.hashes[i] = product + (lattice.salt + (uint32_t)(i - 1) * multipliers[axis]);
    }
    return at;
}

/* Only the top few bits are well mixed, which is all that picking a gradient needs. */
CR_INLINE vu mix_top(vu hash)
{
    return hash * 0x7a3d94c7U;
}

CR_INLINE vu mix_all(vu hash)
{
    hash = mix_top(hash);
    hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
    return hash ^ hash >> 14;
}

/* The top bits as a number from -1 to 1. */
CR_INLINE vf signed_unit(vu bits)
{
    return vf_from_int((vi)bits) * 0x1p-31F;
}

typedef struct gradient {
    vf along;
    vf across;
    vf plane;
} gradient;

/* One of 16 evenly spaced directions, none of them on an axis. */
CR_INLINE gradient gradient_2d(vu hash)
{
    static const float cosines[8] = {0.98078528F,  0.83146961F,  0.55557023F,  0.19509032F,
                                     -0.19509032F, -0.55557023F, -0.83146961F, -0.98078528F};
    static const float sines[8] = {0.19509032F, 0.55557023F, 0.83146961F, 0.98078528F,
                                   0.98078528F, 0.83146961F, 0.55557023F, 0.19509032F};
    vu bits = mix_top(hash);
    return (gradient){.along = vf_flip(vf_lookup(cosines, bits >> 28), bits),
                      .across = vf_flip(vf_lookup(sines, bits >> 28), bits)};
}

/* One of 56 directions: seven in each octant, with its diagonal taken twice. */
CR_INLINE gradient gradient_3d(vu hash)
{
    static const float xs[8] = {0.16F, 0.16F, 0.48F, 0.48F, 0.8626F, 0.8626F, 0.57735F, 0.57735F};
    static const float ys[8] = {0.48F, 0.8626F, 0.16F, 0.8626F, 0.16F, 0.48F, 0.57735F, 0.57735F};
    static const float zs[8] = {0.8626F, 0.48F, 0.8626F, 0.16F, 0.48F, 0.16F, 0.57735F, 0.57735F};
    vu bits = mix_top(hash);
    return (gradient){vf_flip(vf_lookup(xs, bits >> 26), bits),
                      vf_flip(vf_lookup(ys, bits >> 26), bits << 1),
                      vf_flip(vf_lookup(zs, bits >> 26), bits << 2)};
}

CR_INLINE vf lerp(vf a, vf b, vf t)
{
    return a + (b - a) * t;
}

/* Perlin's quintic, whose slope and curvature are 0 at both ends. */
CR_INLINE vf fade(vf t)
{
    return t * t * t * (t * (t * 6.0F - 15.0F) + 10.0F);
}

#endif
