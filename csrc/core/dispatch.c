#include "core/dispatch.h"

#include "core/context.h"

craton_simd cr_best_simd(void)
{
#ifdef __x86_64__
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") ? CRATON_SIMD_AVX2 : CRATON_SIMD_SSE2;
#elif defined(__aarch64__)
    return CRATON_SIMD_NEON;
#elif defined(__wasm__)
    return CRATON_SIMD_WASM;
#else
    return CRATON_SIMD_SCALAR;
#endif
}

bool cr_simd_is_available(craton_simd simd)
{
    craton_simd best = cr_best_simd();
    return simd == CRATON_SIMD_SCALAR || simd == best ||
           (simd == CRATON_SIMD_SSE2 && best == CRATON_SIMD_AVX2);
}

craton_simd cr_context_simd(const craton_context *context)
{
    return atomic_load_explicit(&context->simd, memory_order_relaxed);
}
