/* A polygon's rings as linked corners on a fine integer grid, where every test of side is exact. */
#ifndef CR_MESH_POLYGON_RINGS_H
#define CR_MESH_POLYGON_RINGS_H

#include "mesh/polygon.h"

/* The grid has up to 2^CR_GRID_BITS steps across, so that `cr_side` cannot overflow. */
enum { CR_GRID_BITS = 30 };

typedef struct cr_corner {
    int64_t x, y;
    struct cr_corner *previous, *next; /* The inside is on the left. */
    double ear_score;
    uint32_t index; /* Among the caller's corners. */
    uint32_t ring;
} cr_corner;

typedef struct cr_rings {
    cr_corner *corners; /* With room for two more for each hole. */
    uint32_t corner_count;
    cr_corner **rightmost; /* One for each ring, the outline first. */
    uint32_t ring_count;
    bool was_clockwise; /* The outline, as it was given. */
} cr_rings;

/* Twice the triangle's area: positive if c is to the left of the way from a to b. */
static inline int64_t cr_side(const cr_corner *a, const cr_corner *b, const cr_corner *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static inline bool cr_same_place(const cr_corner *a, const cr_corner *b)
{
    return a->x == b->x && a->y == b->y;
}

/* Links finite corners, and checks that no edges meet and that each hole is in solid polygon. */
craton_status cr_rings_read(cr_scratch *work, const double *corners, const uint32_t *ring_sizes,
                            uint32_t ring_count, uint32_t corner_count, cr_rings *rings,
                            craton_error *error);

/* Makes one ring of them all, by cutting a slit to each hole. False if one could not be reached. */
bool cr_rings_join(cr_rings *rings);

#endif
