/* The noises of patch_noise.h, to the bit, at many places. They are fastest where each place lies
 * near the last. */
#ifndef CR_FIELD_PATCH_KERNELS_H
#define CR_FIELD_PATCH_KERNELS_H

#include "core/dispatch.h"
#include "core/simd.h"

enum { CR_PATCH_BATCH = 256 };

/* Kernels read and write whole vectors, so `cr_pad_places` must come first. */
typedef struct cr_patch_places {
    size_t count;
    double x[CR_PATCH_BATCH], z[CR_PATCH_BATCH];
} cr_patch_places;

/* Sets the count, which is at least 1, and repeats the last place to the end of its vector. */
static inline void cr_pad_places(cr_patch_places *places, size_t count)
{
    places->count = count;
    for (size_t i = count; i % CR_MAX_LANES != 0; i++) {
        places->x[i] = places->x[count - 1];
        places->z[i] = places->z[count - 1];
    }
}

typedef struct cr_patch_kernels {
    /* `cr_patch_noise`, with `shift` added to both coordinates. */
    void (*noise)(uint64_t seed, const cr_patch_places *places, double shift,
                  double values[CR_PATCH_BATCH]);
    /* `cr_patches`. */
    void (*patches)(uint64_t seed, const cr_patch_places *places, double size, int octaves,
                    double values[CR_PATCH_BATCH]);
} cr_patch_kernels;

CR_DECLARE_KERNELS(cr_patch_kernels, cr_patch_noise_kernels)

#endif
