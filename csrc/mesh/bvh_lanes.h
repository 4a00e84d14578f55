/* Vectors of four lanes, one for each child of a node. Every target has them, so need no dispatch.
 */
#ifndef CR_MESH_BVH_LANES_H
#define CR_MESH_BVH_LANES_H

#ifdef CR_CORE_SIMD_H
#error "include this before core/simd.h"
#endif
#define CR_SIMD_BYTES 16
#include "core/simd.h"

/* One bit for each lane that is set. */
CR_INLINE unsigned cr_lane_bits(vi mask)
{
#ifdef CR_X86
    return (unsigned)_mm_movemask_ps((vf)mask);
#else
    vi bits = mask & (vi){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

#endif
