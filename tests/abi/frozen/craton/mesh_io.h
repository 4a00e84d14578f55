/** Meshes as files. Values may have been written in place, so they are checked on the way out: NaN
 *  and infinity are refused, normals are written at unit length and colours within 0 to 1. */
#ifndef CRATON_MESH_IO_H
#define CRATON_MESH_IO_H

#include "mesh.h"

typedef int32_t craton_mesh_format;
enum {
    CRATON_MESH_FORMAT_GLB = 0, /**< Binary glTF 2.0, of less than 4 GiB. */
    CRATON_MESH_FORMAT_OBJ = 1  /**< Wavefront text, with any colours in sRGB after the position. */
};

/** Writes the format that `path` ends in, ".glb" or ".obj" in any case, without copying the mesh.
 *  ".png" is a picture, as craton_mesh_render makes it by default.
 *  The file takes its name only once it is whole, so a failure leaves an older one as it was. */
CRATON_API craton_status craton_mesh_save(const craton_mesh *mesh, const char *path,
                                          craton_error *error);

/** The same bytes in memory. */
CRATON_API craton_status craton_mesh_encode(const craton_mesh *mesh, craton_mesh_format format,
                                            craton_buffer **bytes, craton_error *error);

#endif
