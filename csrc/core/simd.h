/* Vectors of the native width, and the few operations that C's operators do not spell.
 *
 * The build defines CR_SIMD_BYTES for a *_kernels.c file; elsewhere a vector has one lane.
 * Each operation gives the same bits at every width, for NaN and signed zeros too. */
#ifndef CR_CORE_SIMD_H
#define CR_CORE_SIMD_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define CR_INLINE static inline __attribute__((always_inline))

/* Pad arrays to a multiple of this, and kernels need no loop for the remainder. */
#define CR_MAX_LANES 8

#ifdef CR_SIMD_BYTES
#define CR_LANES (CR_SIMD_BYTES / 4)
#define CR_DOUBLE_LANES (CR_SIMD_BYTES / 8)
#else
#define CR_LANES 1
#define CR_DOUBLE_LANES 1
#endif

#if CR_LANES == 8 && defined(__AVX2__)
#include <immintrin.h>
#define CR_X86(name) _mm256_##name
#elif CR_LANES == 4 && defined(__SSE2__)
#include <emmintrin.h>
#define CR_X86(name) _mm_##name
#elif CR_LANES == 4 && defined(__aarch64__)
#include <arm_neon.h>
#define CR_NEON
#elif CR_LANES == 4 && defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define CR_WASM
#endif

/* Comparing vf gives a vi mask and comparing vd a vl mask: all ones where true. */
typedef float vf __attribute__((vector_size(4 * CR_LANES)));
typedef int32_t vi __attribute__((vector_size(4 * CR_LANES)));
typedef uint32_t vu __attribute__((vector_size(4 * CR_LANES)));
typedef double vd __attribute__((vector_size(8 * CR_DOUBLE_LANES)));
typedef uint64_t vw __attribute__((vector_size(8 * CR_DOUBLE_LANES)));
typedef __typeof__((vd){0} < (vd){1}) vl;

#define CR_VECTOR_BASICS(vector, element)                                                          \
    CR_INLINE vector vector##_load(const element *from)                                            \
    {                                                                                              \
        vector loaded;                                                                             \
        memcpy(&loaded, from, sizeof loaded);                                                      \
        return loaded;                                                                             \
    }                                                                                              \
    CR_INLINE void vector##_store(element to[], vector value)                                      \
    {                                                                                              \
        memcpy(to, &value, sizeof value);                                                          \
    }                                                                                              \
    CR_INLINE vector vector##_all(element value)                                                   \
    {                                                                                              \
        return value - (vector){0};                                                                \
    }

CR_VECTOR_BASICS(vf, float)
CR_VECTOR_BASICS(vu, uint32_t)
CR_VECTOR_BASICS(vd, double)

CR_INLINE vu vu_select(vi mask, vu chosen, vu otherwise)
{
#if CR_LANES == 8
    return (vu)_mm256_blendv_ps((vf)otherwise, (vf)chosen, (vf)mask);
#else
    return ((vu)mask & chosen) | (~(vu)mask & otherwise);
#endif
}

CR_INLINE vf vf_select(vi mask, vf chosen, vf otherwise)
{
    return (vf)vu_select(mask, (vu)chosen, (vu)otherwise);
}

CR_INLINE vd vd_select(vl mask, vd chosen, vd otherwise)
{
    return (vd)(((vw)mask & (vw)chosen) | (~(vw)mask & (vw)otherwise));
}

/* `value` where the mask is set, otherwise 0. */
CR_INLINE vf vf_keep(vi mask, vf value)
{
    return (vf)(mask & (vi)value);
}

/* Minima and maxima give `b` on a tie or a NaN, as x86 does. */
#ifdef CR_X86
#define CR_EXTREME(vector, name, order, suffix)                                                    \
    CR_INLINE vector vector##_##name(vector a, vector b)                                           \
    {                                                                                              \
        return CR_X86(name##_##suffix)(a, b);                                                      \
    }
#elif defined(CR_WASM)
#define CR_WASM_ps(name) wasm_f32x4_p##name
#define CR_WASM_pd(name) wasm_f64x2_p##name
#define CR_EXTREME(vector, name, order, suffix)                                                    \
    CR_INLINE vector vector##_##name(vector a, vector b)                                           \
    {                                                                                              \
        return (vector)CR_WASM_##suffix(name)((v128_t)b, (v128_t)a);                               \
    }
#else
#define CR_EXTREME(vector, name, order, suffix)                                                    \
    CR_INLINE vector vector##_##name(vector a, vector b)                                           \
    {                                                                                              \
        return vector##_select(a order b, a, b);                                                   \
    }
#endif

CR_EXTREME(vf, min, <, ps)
CR_EXTREME(vf, max, >, ps)
CR_EXTREME(vd, min, <, pd)
CR_EXTREME(vd, max, >, pd)

CR_INLINE vf vf_clamp(vf value, float low, float high)
{
    return vf_min(vf_max(value, vf_all(low)), vf_all(high));
}

CR_INLINE vd vd_clamp(vd value, double low, double high)
{
    return vd_min(vd_max(value, vd_all(low)), vd_all(high));
}

CR_INLINE vf vf_abs(vf value)
{
    return (vf)((vu)value & 0x7fffffffU);
}

CR_INLINE vd vd_abs(vd value)
{
    return (vd)((vw)value & 0x7fffffffffffffffU);
}

/* Negates the lanes in which `bits` has its top bit set. */
CR_INLINE vf vf_flip(vf value, vu bits)
{
    return (vf)((vu)value ^ (bits & 0x80000000U));
}

CR_INLINE vf vf_from_int(vi value)
{
    return __builtin_convertvector(value, vf);
}

CR_INLINE vf vf_sqrt(vf value)
{
#ifdef CR_X86
    return CR_X86(sqrt_ps)(value);
#elif defined(CR_NEON)
    return vsqrtq_f32(value);
#elif defined(CR_WASM)
    return (vf)wasm_f32x4_sqrt((v128_t)value);
#else
    for (int lane = 0; lane < CR_LANES; lane++)
        value[lane] = sqrtf(value[lane]);
    return value;
#endif
}

CR_INLINE vd vd_sqrt(vd value)
{
#ifdef CR_X86
    return CR_X86(sqrt_pd)(value);
#elif defined(CR_NEON)
    return vsqrtq_f64(value);
#elif defined(CR_WASM)
    return (vd)wasm_f64x2_sqrt((v128_t)value);
#else
    for (int lane = 0; lane < CR_DOUBLE_LANES; lane++)
        value[lane] = sqrt(value[lane]);
    return value;
#endif
}

/* Adding this rounds a double below 2^51 to an integer, which then lies in the sum's low bits. */
#define CR_ROUNDER 0x1.8p52

CR_INLINE vd vd_floor(vd value)
{
#if CR_LANES == 8
    return _mm256_floor_pd(value) + 0.0;
#elif defined(CR_NEON)
    return vrndmq_f64(value) + 0.0;
#elif defined(CR_WASM)
    return (vd)wasm_f64x2_floor((v128_t)value) + 0.0;
#else
    vd size = vd_abs(value);
    vd rounded = vd_select(size < 0x1p52, (size + 0x1p52) - 0x1p52, size);
    rounded = vd_select(value < 0.0, -rounded, rounded);
    return vd_select(rounded > value, rounded - 1.0, rounded) + 0.0;
#endif
}

/* `table[index % 8]` for each lane. */
CR_INLINE vf vf_lookup(const float table[8], vu index)
{
#if CR_LANES == 8
    return _mm256_permutevar8x32_ps(vf_load(table), (__m256i)index);
#elif defined(CR_NEON) || defined(CR_WASM)
    vu bytes = (index & 7) * 0x04040404U + 0x03020100U;
#ifdef CR_NEON
    uint8x16x2_t halves = {{(uint8x16_t)vf_load(table), (uint8x16_t)vf_load(table + 4)}};
    return (vf)vqtbl2q_u8(halves, (uint8x16_t)bytes);
#else
    /* A swizzle gives 0 for a byte that is not in its half. */
    return (vf)(wasm_i8x16_swizzle((v128_t)vf_load(table), (v128_t)bytes) |
                wasm_i8x16_swizzle((v128_t)vf_load(table + 4), (v128_t)(bytes ^ 0x10101010U)));
#endif
#else
    vf found = {0};
    for (int lane = 0; lane < CR_LANES; lane++)
        found[lane] = table[index[lane] & 7];
    return found;
#endif
}

/* The two halves of a vf's worth of doubles. With one lane, both are that lane. */
enum { CR_SECOND_HALF = CR_LANES - CR_DOUBLE_LANES };

CR_INLINE vf vf_narrow(vd first, vd second)
{
#if CR_LANES == 8
    return _mm256_set_m128(_mm256_cvtpd_ps(second), _mm256_cvtpd_ps(first));
#elif defined(CR_X86)
    return _mm_movelh_ps(_mm_cvtpd_ps(first), _mm_cvtpd_ps(second));
#elif defined(CR_NEON)
    return vcvt_high_f32_f64(vcvt_f32_f64(first), second);
#elif defined(CR_WASM)
    return (vf)wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero((v128_t)first),
                                  wasm_f32x4_demote_f64x2_zero((v128_t)second), 0, 2);
#else
    vf narrow = {0};
    for (int lane = 0; lane < CR_DOUBLE_LANES; lane++) {
        narrow[lane] = (float)first[lane];
        narrow[CR_SECOND_HALF + lane] = (float)second[lane];
    }
    return narrow;
#endif
}

/* A vu's worth of doubles, in whichever order makes it cheapest to take their words apart. */
typedef struct vd_pair {
    vd halves[2];
} vd_pair;

CR_INLINE vd_pair vd_pair_load(const double *from)
{
#if CR_LANES == 8
    return (vd_pair){
        {_mm256_loadu2_m128d(from + 4, from), _mm256_loadu2_m128d(from + 6, from + 2)}};
#else
    return (vd_pair){{vd_load(from), vd_load(from + CR_SECOND_HALF)}};
#endif
}

/* The low or the high 32 bits of each double, in the order of memory. */
CR_INLINE vu vu_words(vd_pair pair, bool high)
{
    vd a = pair.halves[0];
    vd b = pair.halves[1];
#ifdef CR_X86
    return (vu)(high ? CR_X86(shuffle_ps)((vf)a, (vf)b, 0xdd)
                     : CR_X86(shuffle_ps)((vf)a, (vf)b, 0x88));
#elif defined(CR_NEON)
    return high ? vuzp2q_u32((vu)a, (vu)b) : vuzp1q_u32((vu)a, (vu)b);
#elif defined(CR_WASM)
    return (vu)(high ? wasm_i32x4_shuffle((v128_t)a, (v128_t)b, 1, 3, 5, 7)
                     : wasm_i32x4_shuffle((v128_t)a, (v128_t)b, 0, 2, 4, 6));
#else
    vu words = {0};
    for (int lane = 0; lane < CR_DOUBLE_LANES; lane++) {
        words[lane] = (uint32_t)(((vw)a)[lane] >> (high ? 32 : 0));
        words[CR_SECOND_HALF + lane] = (uint32_t)(((vw)b)[lane] >> (high ? 32 : 0));
    }
    return words;
#endif
}

/* The low words of two vectors that were loaded one after the other. */
CR_INLINE vu vu_low_words(vd first, vd second)
{
    vu words = vu_words((vd_pair){{first, second}}, false);
#if CR_LANES == 8
    return (vu)_mm256_permute4x64_pd((vd)words, 0xd8);
#else
    return words;
#endif
}

CR_INLINE vd vd_load_floats(const float *from)
{
#if CR_LANES == 8
    return _mm256_cvtps_pd(_mm_loadu_ps(from));
#elif defined(CR_NEON)
    return vcvt_f64_f32(vld1_f32(from));
#elif defined(CR_WASM)
    return (vd)wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(from));
#else
    vd wide = {0};
    for (int lane = 0; lane < CR_DOUBLE_LANES; lane++)
        wide[lane] = (double)from[lane];
    return wide;
#endif
}

CR_INLINE bool vi_any(vi mask)
{
#ifdef CR_X86
    return CR_X86(movemask_ps)((vf)mask) != 0;
#elif defined(CR_NEON)
    return vmaxvq_u32((vu)mask) != 0;
#elif defined(CR_WASM)
    return wasm_v128_any_true((v128_t)mask);
#else
    int32_t any = 0;
    for (int lane = 0; lane < CR_LANES; lane++)
        any |= mask[lane];
    return any != 0;
#endif
}

#endif
