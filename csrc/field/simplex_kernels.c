/* Simplex noise: bumps that end at the far side of their triangle or tetrahedron. */
#include "field/simplex.h"

enum { FIRST_ROW = 0, ROW_COUNT = 2 };

/* A little under a triangle's height, so that a point outside the triangle adds exactly 0. */
#define REACH_SQUARED_2D 2.999F
#define REACH_SQUARED_3D 0.5F

CR_INLINE void make_row(lattice_row *row, place along, place plane, vu cell, vu hash,
                        noise_form form)
{
    (void)plane;
    (void)form;
    *row = make_bumps(along, cell, hash, REACH_SQUARED_2D);
}

CR_INLINE vf blend_rows(const lattice_row *const *rows, vf fraction, noise_form form)
{
    (void)form;
    vf first = fraction * ROW_HEIGHT;
    vf second = (fraction - 1.0F) * ROW_HEIGHT;
    return (bump_height(rows[0]->near, first) + bump_height(rows[1]->near, second)) +
           (bump_height(rows[0]->far, first) + bump_height(rows[1]->far, second));
}

/* The same sum without the far bump that is 0. Of the two rows, "left" has a point on the cell's
 * left edge and "right" one on its right edge. */
CR_INLINE vf triangle(place along, place across)
{
    vi odd = is_odd(along.cell + across.cell);
    vf x = along.fraction;
    vf to_left = across.fraction - vf_keep(odd, vf_all(1));
    vf to_right = across.fraction - vf_keep(~odd, vf_all(1));
    vu swap = (hash_of(across, 0) ^ hash_of(across, 1)) & (vu)odd;
    vu left = hash_of(across, 0) ^ swap;
    vu right = hash_of(across, 1) ^ swap;

    vi on_left = vf_abs(to_left) < x;
    to_left *= ROW_HEIGHT;
    to_right *= ROW_HEIGHT;
    bump far = make_bump(vu_select(on_left, left ^ hash_of(along, 2), right ^ hash_of(along, -1)),
                         x - vf_select(on_left, vf_all(2), vf_all(-1)), REACH_SQUARED_2D);
    return (bump_height(make_bump(left ^ hash_of(along, 0), x, REACH_SQUARED_2D), to_left) +
            bump_height(make_bump(right ^ hash_of(along, 1), x - 1.0F, REACH_SQUARED_2D),
                        to_right)) +
           bump_height(far, vf_select(on_left, to_left, to_right));
}

/* Only a cubic lattice's closest two points are in reach. */
CR_INLINE vf closest_two(planes x, planes y, planes z)
{
    vi none = {0};
    vi by_x = vf_abs(x.near) >= vf_max(vf_abs(y.near), vf_abs(z.near));
    vi by_y = ~by_x & (vf_abs(y.near) >= vf_abs(z.near));
    return bump_3d(x, y, z, none, none, none, REACH_SQUARED_3D) +
           bump_3d(x, y, z, by_x, by_y, ~(by_x | by_y), REACH_SQUARED_3D);
}

#define HAS_OWN_POINTS(form) true
CR_INLINE vf own_point(place along, place across, place plane, noise_form form)
{
    if (form.dimensions == 2)
        return triangle(along, across);
    return closest_two(corner_planes(along), corner_planes(across), corner_planes(plane)) +
           closest_two(center_planes(along), center_planes(across), center_planes(plane));
}

#include "field/lattice_rows.h"

static void add_octave(const cr_noise_block *block, const cr_octave *octave, float amplitude,
                       float *sum)
{
    if (block->noise->dimensions == 2)
        add_octave_as(block, octave, amplitude * 0.03128F, sum, (noise_form){2});
    else
        add_at_points(block, octave, amplitude * 107.0F, sum, (noise_form){3});
}

const cr_octave_kernel CR_KERNELS(cr_simplex_kernel) = add_octave;
