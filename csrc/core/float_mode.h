/* The CPU's floating-point mode. Engines flush denormal numbers to zero, and a host may round
 * another way or trap on a division by zero. The same bits need the default: round to nearest,
 * denormals kept and no traps. Every exported function (cmake/EntryPoints.cmake) and every task on
 * another thread runs between a reset and a restore, which only read a mode that is the default. */
#ifndef CR_CORE_FLOAT_MODE_H
#define CR_CORE_FLOAT_MODE_H

#include <stdbool.h>
#include <stdint.h>

#if defined(__x86_64__)

/* The C library's strtod and printf take their rounding from the x87 unit. */
typedef struct cr_float_mode {
    uint32_t sse;
    uint16_t x87;
} cr_float_mode;

enum {
    CR_SSE_DEFAULT = 0x1f80,
    CR_SSE_FLAGS = 0x3f, /* What has happened, which is no part of the mode. */
    CR_X87_ROUNDING = 0xc00,
    CR_X87_TRAPS_OFF = 0x3f
};

static inline bool cr_float_mode_is_default(cr_float_mode mode)
{
    return (mode.sse & ~(uint32_t)CR_SSE_FLAGS) == CR_SSE_DEFAULT &&
           (mode.x87 & (CR_X87_ROUNDING | CR_X87_TRAPS_OFF)) == CR_X87_TRAPS_OFF;
}

/* A flag left over in the x87 unit would trap as soon as its trap was turned on. */
static inline void cr_float_mode_set(cr_float_mode mode)
{
    __asm__ volatile("ldmxcsr %0; fnclex; fldcw %1" : : "m"(mode.sse), "m"(mode.x87) : "memory");
}

static inline cr_float_mode cr_float_mode_reset(void)
{
    cr_float_mode before;
    __asm__ volatile("stmxcsr %0; fnstcw %1" : "=m"(before.sse), "=m"(before.x87));
    uint16_t x87 = (uint16_t)((before.x87 & ~CR_X87_ROUNDING) | CR_X87_TRAPS_OFF);
    if (!cr_float_mode_is_default(before))
        cr_float_mode_set((cr_float_mode){CR_SSE_DEFAULT, x87});
    return before;
}

static inline void cr_float_mode_restore(cr_float_mode before)
{
    if (!cr_float_mode_is_default(before))
        cr_float_mode_set(before);
}

#elif defined(__aarch64__)

typedef uint64_t cr_float_mode; /* FPCR, which is 0 by default. */

static inline cr_float_mode cr_float_mode_reset(void)
{
    cr_float_mode before;
    __asm__ volatile("mrs %0, fpcr" : "=r"(before));
    if (before != 0)
        __asm__ volatile("msr fpcr, xzr" : : : "memory");
    return before;
}

static inline void cr_float_mode_restore(cr_float_mode before)
{
    if (before != 0)
        __asm__ volatile("msr fpcr, %0" : : "r"(before) : "memory");
}

#elif defined(__wasm__)

typedef int cr_float_mode; /* It has only the one. */

static inline cr_float_mode cr_float_mode_reset(void)
{
    return 0;
}

static inline void cr_float_mode_restore(cr_float_mode before)
{
    (void)before;
}

#else
#include <fenv.h>

typedef fenv_t cr_float_mode;

static inline cr_float_mode cr_float_mode_reset(void)
{
    cr_float_mode before;
    (void)fegetenv(&before);
    (void)fesetenv(FE_DFL_ENV);
    return before;
}

static inline void cr_float_mode_restore(cr_float_mode before)
{
    (void)fesetenv(&before);
}

#endif

#endif
