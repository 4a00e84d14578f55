/** A graph's recipe as a file. */
#ifndef CRATON_GRAPH_IO_H
#define CRATON_GRAPH_IO_H

#include "graph.h"

/** Writes what `craton_graph_to_json` gives. A failure leaves an existing file as it was. */
CRATON_API craton_status craton_graph_save(const craton_graph *graph, const char *path,
                                           craton_error *error);

/** Reads Craton's JSON, or what Babylon.js's Node Geometry Editor exports. */
CRATON_API craton_status craton_graph_load(craton_context *context, const char *path,
                                           craton_graph **graph, craton_error *error);

#endif
