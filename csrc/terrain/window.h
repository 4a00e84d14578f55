/* The inside of a moving window. */
#ifndef CR_TERRAIN_WINDOW_H
#define CR_TERRAIN_WINDOW_H

#include "craton/window.h"
#include "mesh/mesh.h"
#include "terrain/terrain.h"

/* The columns or the rows. Each array has an entry for every vertex along the axis. */
typedef struct cr_window_axis {
    uint32_t count;
    double spacing;
    double texture_size;
    uint32_t *limits_over; /* How many LOD limits cover the quad after the vertex. */
    float *shown;          /* Where the mesh's vertices were before the hook, in rising order. */
    double drift;          /* The farthest that the hook moved one from there. */

    /* Of the draft. */
    uint32_t *lods;
    int64_t *samples;
    double *world;
    float *local;
    float *uv;
} cr_window_axis;

typedef struct cr_window_place {
    int64_t center[2]; /* The middle vertex's sample. */
    uint32_t lod;
} cr_window_place;

struct craton_window {
    cr_object object;
    craton_window_options options;

    /* One of these three is the source. */
    const craton_field *field;
    craton_heightmap *heightmap;
    craton_terrain *terrain;

    craton_window_hook hook;
    void *user;

    cr_window_place place;
    double origin[3];
    uint64_t revision; /* Of the terrain's edits. */
    bool has_camera;
    bool is_stale;
    bool is_drawing;

    craton_mesh *mesh;
    craton_mesh *draft; /* Vertices alone. They are copied to the mesh once nothing can fail. */
    cr_window_axis axes[2];
    double *points[2]; /* x and z of every vertex, unless the source is a heightmap. */
    float *heights;
    const cr_painting *painting; /* The terrain's, if it gives colours. */
    float *masks;                /* Of its layers. */
    cr_field_reader reader;
    cr_scratch memory;
};

/* Moves the window and rewrites its mesh, or else changes nothing that shows. */
craton_status cr_window_draw(craton_window *window, cr_window_place place, craton_error *error);

#endif
