#include "core/maths.h"
#include "core/simd_maths.h"
#include "mesh/angles.h"
#include "mesh/point.h"

static void fill(cr_angles *angles, size_t corner)
{
    const craton_mesh *mesh = angles->mesh;
    angles->first = corner / 3 * 3;
    angles->count = CR_MIN(3 * (size_t)mesh->triangle_count - angles->first, CR_ANGLES_PER_BLOCK);
    const float *positions = cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION);
    const uint32_t *indices = cr_mesh_indices(mesh) + angles->first;

    double squared_sines[CR_ANGLES_PER_BLOCK] = {0};
    double cosines[CR_ANGLES_PER_BLOCK] = {0};
    for (size_t i = 0; i < angles->count; i += 3) {
        for (size_t j = 0; j < 3; j++) {
            cr_point at = cr_point_in(positions, indices[i + j]);
            cr_point a = cr_point_sub(cr_point_in(positions, indices[i + (j + 1) % 3]), at);
            cr_point b = cr_point_sub(cr_point_in(positions, indices[i + (j + 2) % 3]), at);
            cr_point cross = cr_point_cross(a, b);
            squared_sines[i + j] = cr_point_dot(cross, cross);
            cosines[i + j] = cr_point_dot(a, b);
        }
    }
    for (size_t i = 0; i < angles->count; i += CR_DOUBLE_LANES)
        vd_store(angles->block + i,
                 vd_atan2(vd_sqrt(vd_load(squared_sines + i)), vd_load(cosines + i)));
}

const cr_angles_kernels CR_KERNELS(cr_angles_kernel_set) = {fill};
