/* What the nodes that make whole meshes share. */
#ifndef CR_GRAPH_SOURCES_H
#define CR_GRAPH_SOURCES_H

#include "graph/build.h"

/* Adds a mesh that was just made, and releases it whatever happens. */
craton_status cr_geometry_take(cr_geometry *geometry, craton_mesh *mesh, craton_error *error);

#endif
