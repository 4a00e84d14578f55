/** A moving window: one mesh of a fixed number of vertices that follows a camera over a map of
 *  heights, and is rewritten in place. Sample (i, j) of the map lies at (i, j) * spacing.
 *  Threads may query one window together; a call that changes one needs it to itself. */
#ifndef CRATON_WINDOW_H
#define CRATON_WINDOW_H

#include "terrain.h"

/** A window's LOD is the number of the map's quads that one of its own spans. */
#define CRATON_MAX_WINDOW_LOD 65536

typedef struct craton_window craton_window;

typedef struct craton_window_options {
    uint32_t struct_size;
    int32_t lod;             /**< Before the camera's term is added. */
    int32_t subdivisions[2]; /**< Quads along x and z. */
    int32_t tolerance[2];    /**< Quads that the camera crosses before the window follows. */
    double lod_altitude;     /**< The LOD rises by 1 for each so many metres of the camera's y. */
    /** Metres between samples. CRATON_AUTO is a heightmap's own, and 1 for a field. A terrain
     *  takes no other than its own. */
    double spacing[2];
    /** Metres after which UVs repeat. CRATON_AUTO is as on a terrain's chunks, a whole heightmap,
     *  or 64 samples of a field. */
    double texture_size[2];
    craton_edge edge;         /**< What lies past a heightmap. */
    craton_diagonal diagonal; /**< A terrain's own is used instead. */
    craton_bool normals;
    craton_bool colors; /**< White, for a hook to paint. A painted terrain gives its own. */
} craton_window_options;

CRATON_API void craton_window_options_init(craton_window_options *options, size_t size);
CRATON_API const craton_option_table *craton_window_options_table(void);

/** A new window shows the ground round (0, 0), and retains its source. A heightmap is shared, not
 *  copied: after writing to it, refresh the window. A terrain's edits show at the next update,
 *  and its painting is fixed from here on. */
CRATON_API craton_status craton_window_from_field(const craton_field *field,
                                                  const craton_window_options *options,
                                                  craton_window **window, craton_error *error);
CRATON_API craton_status craton_window_from_heightmap(craton_heightmap *heightmap,
                                                      const craton_window_options *options,
                                                      craton_window **window, craton_error *error);
CRATON_API craton_status craton_window_from_terrain(craton_terrain *terrain,
                                                    const craton_window_options *options,
                                                    craton_window **window, craton_error *error);
CRATON_API void craton_window_retain(craton_window *window);
CRATON_API void craton_window_release(craton_window *window);

/** Each limit n adds 1 to the LOD of the outer n quads on every side, so it is at most half of the
 *  subdivisions. They replace any before, from the next update or refresh on. */
CRATON_API craton_status craton_window_set_lod_limits(craton_window *window, const uint32_t *limits,
                                                      size_t count, craton_error *error);

/** What a window is about to show. Vertices run west to east within a row, and rows north to
 *  south. The arrays named for x have an entry for each column, and those for z for each row. */
typedef struct craton_window_vertices {
    uint32_t columns;
    uint32_t rows;
    double origin[3]; /**< What the positions are relative to. */
    const double *x;  /**< In the world. */
    const double *z;
    const int64_t *map_x; /**< The sample shown: within a heightmap, after wrapping or clamping. */
    const int64_t *map_z;
    const uint32_t *lod_x; /**< Of the quad that follows the vertex, or at the end the last. */
    const uint32_t *lod_z;
    craton_buffer *positions; /**< These three are the hook's to write, laid out as in a mesh. */
    craton_buffer *uvs;
    craton_buffer *colors; /**< NULL if the mesh has none. */
} craton_window_vertices;

/** Called once for each rewrite, on the caller's thread, before normals are worked out. It always
 *  starts from fresh values. Returning 0 cancels. */
typedef craton_bool (*craton_window_hook)(void *user, const craton_window_vertices *vertices);

/** Used from the next update or refresh on. NULL is none. */
CRATON_API void craton_window_set_hook(craton_window *window, craton_window_hook hook, void *user);

enum { CRATON_LOD_BY_ALTITUDE = -1 };

/** Follows a camera. `camera_lod` is added to the options' LOD: 0 or more, or
 *  CRATON_LOD_BY_ALTITUDE. `changed`, which may be NULL, says whether the mesh was rewritten.
 *  It allocates nothing, and if it fails the window shows what it did before. */
CRATON_API craton_status craton_window_update(craton_window *window, double x, double y, double z,
                                              int32_t camera_lod, craton_bool *changed,
                                              craton_error *error);

/** Rewrites the mesh where it stands, as an update would. */
CRATON_API craton_status craton_window_refresh(craton_window *window, craton_error *error);

/** Always the same mesh, with the same buffers and indices. */
CRATON_API craton_mesh *craton_window_mesh(const craton_window *window);

/** x, y and z of the middle vertex's sample, at y = 0. The vertices are relative to that. */
CRATON_API const double *craton_window_origin(const craton_window *window);

/** Of the quads inside every limit. */
CRATON_API uint32_t craton_window_lod(const craton_window *window);

/** The highest triangle now shown at each (x, z) of the world, as the hook left it: a height, and
 *  its upward unit normal as x, y, z. Outside the window they are NaN. Either may be NULL. */
CRATON_API craton_status craton_window_surface(const craton_window *window, const double *x,
                                               const double *z, size_t count, double *heights,
                                               double *normals, craton_error *error);

#endif
