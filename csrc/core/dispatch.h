/* Choosing among the builds of a kernel file.
 *
 * A file named *_kernels.c is compiled once for each SIMD level. It defines one table of functions,
 * `const my_kernels CR_KERNELS(cr_my_kernels) = {...}`. Other files say
 * `CR_DECLARE_KERNELS(my_kernels, cr_my_kernels)` and get a function `cr_my_kernels(context)`. */
#ifndef CR_CORE_DISPATCH_H
#define CR_CORE_DISPATCH_H

#include "craton/context.h"

#include <stdbool.h>

craton_simd cr_best_simd(void);
bool cr_simd_is_available(craton_simd simd);
craton_simd cr_context_simd(const craton_context *context);

#define CR_JOIN_(name, level) name##_##level
#define CR_JOIN(name, level) CR_JOIN_(name, level)
#define CR_KERNELS(name) CR_JOIN(name, CR_SIMD_LEVEL)

#define CR_DECLARE_TWO_LEVELS(type, name, level)                                                   \
    extern const type name##_scalar, name##_##level;                                               \
    static inline const type *name(const craton_context *context)                                  \
    {                                                                                              \
        return cr_context_simd(context) == CRATON_SIMD_SCALAR ? &name##_scalar : &name##_##level;  \
    }

#ifdef __x86_64__
#define CR_DECLARE_KERNELS(type, name)                                                             \
    extern const type name##_scalar, name##_sse2, name##_avx2;                                     \
    static inline const type *name(const craton_context *context)                                  \
    {                                                                                              \
        craton_simd simd = cr_context_simd(context);                                               \
        if (simd == CRATON_SIMD_AVX2)                                                              \
            return &name##_avx2;                                                                   \
        return simd == CRATON_SIMD_SSE2 ? &name##_sse2 : &name##_scalar;                           \
    }
#elif defined(__aarch64__)
#define CR_DECLARE_KERNELS(type, name) CR_DECLARE_TWO_LEVELS(type, name, neon)
#elif defined(__wasm__)
#define CR_DECLARE_KERNELS(type, name) CR_DECLARE_TWO_LEVELS(type, name, wasm)
#else
#define CR_DECLARE_KERNELS(type, name)                                                             \
    extern const type name##_scalar;                                                               \
    static inline const type *name(const craton_context *context)                                  \
    {                                                                                              \
        (void)context;                                                                             \
        return &name##_scalar;                                                                     \
    }
#endif

#endif
