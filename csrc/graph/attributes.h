/* A mesh's vertices as the elements of a loop. */
#ifndef CR_GRAPH_ATTRIBUTES_H
#define CR_GRAPH_ATTRIBUTES_H

#include "graph/expression.h"

#define CR_ATTRIBUTE_PARTS                                                                         \
    (CR_PART(POSITION) | CR_PART(NORMAL) | CR_PART(UV) | CR_PART(COLOR) | CR_PART(TANGENT))
#define CR_VERTEX_PARTS (CR_ATTRIBUTE_PARTS | CR_PART(VERTEX_ID) | CR_PART(LOOP_ID) | CR_PART(KEY))

/* The attribute behind each of the parts up to CR_ELEMENT_TANGENT. */
static inline craton_attribute cr_attribute_of_part(cr_element_part part)
{
    return part == CR_ELEMENT_TANGENT ? CRATON_ATTRIBUTE_TANGENT : (craton_attribute)part;
}

/* They have CR_VERTEX_PARTS, less the attributes that the mesh lacks. */
cr_elements cr_vertex_elements(const craton_mesh *mesh, const cr_scope *scope);

/* The scope without what a loop provides, so that a part which its elements lack is missed rather
 * than taken from a loop further out. */
static inline cr_scope cr_scope_without(const cr_scope *scope, uint32_t provided)
{
    cr_scope rest = *scope;
    rest.parts &= ~provided;
    return rest;
}

#endif
