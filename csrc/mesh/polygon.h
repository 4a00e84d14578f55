/* Cutting flat polygons into triangles, in time that is at most quadratic in their corners.
 *
 * They may be concave and wind either way. Corners in a straight line are kept, so the triangles
 * meet their neighbours edge to edge. A corner that repeats the one before it is left out, as is a
 * last one that repeats the first. An outline that crosses or touches itself is an error. */
#ifndef CR_MESH_POLYGON_H
#define CR_MESH_POLYGON_H

#include "core/memory.h"

enum { CR_MAX_POLYGON_CORNERS = 10000 };

/* Its arrays belong to the scratch that it was made with. */
typedef struct cr_polygon {
    uint32_t *indices; /* Three of the caller's corners for each triangle. */
    uint32_t triangle_count;
    uint32_t *next;   /* Each corner's successor, with the inside on the left, or UINT32_MAX. */
    double normal[3]; /* Of unit length. Seen from this side the triangles are counter-clockwise. */
} cr_polygon;

/* `corners` holds x, y, z for each, within 1e15. The triangles wind as the corners do.
 * Corners a little off one plane are cut as they look from the front. */
craton_status cr_triangulate_polygon(cr_scratch *work, const double *corners, size_t corner_count,
                                     cr_polygon *polygon, craton_error *error);

/* `corners` holds x, y for an outline and then for each of its holes, and `ring_sizes` says how
 * many each has. Whichever way they wind, the normal is +z. */
craton_status cr_triangulate_rings(cr_scratch *work, const double *corners,
                                   const uint32_t *ring_sizes, size_t ring_count,
                                   cr_polygon *polygon, craton_error *error);

#endif
