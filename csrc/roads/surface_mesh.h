/* A road's visible surface. It lies so close on the ground that it needs no collider. */
#ifndef CR_ROADS_SURFACE_MESH_H
#define CR_ROADS_SURFACE_MESH_H

#include "craton/mesh.h"
#include "craton/random.h"
#include "raster/features.h"
#include "raster/raster.h"
#include "style/roads.h"

/* How a road meets another at a waypoint, if not as a side road does. */
typedef enum cr_road_joint {
    CR_JOINT_NONE,
    CR_JOINT_BUTT, /* It ends there, and the other goes straight on. */
    CR_JOINT_OVER  /* It crosses the other or shares its gate, and lies on top. */
} cr_road_joint;

typedef struct cr_road_surface {
    const cr_raster *raster;
    const uint8_t *ground_colors; /* Three sRGB bytes for each sample, which the verges fade to. */
    const cr_features *roads;
    double max_grade;
    const cr_style_roads *style;
    const uint8_t *joints; /* If given, a cr_road_joint for each waypoint. */
    /* Unless 0, it keys a random stream for each row, so that stretches of one road fit together.
     */
    uint64_t row_seed;
} cr_road_surface;

/* The mesh of one road but for its bridges, in metres from the raster's origin. */
craton_status cr_road_surface_mesh(const cr_road_surface *surface, size_t road,
                                   craton_random random, craton_mesh **mesh, craton_error *error);

#endif
