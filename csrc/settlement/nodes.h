/* Villages as nodes of a scene, in metres from the raster's origin. */
#ifndef CR_SETTLEMENT_NODES_H
#define CR_SETTLEMENT_NODES_H

#include "raster/clearance.h"
#include "settlement/drape.h"
#include "settlement/fixtures.h"
#include "settlement/village_set.h"

typedef enum cr_village_detail {
    CR_VILLAGE_WHOLE,
    CR_VILLAGE_DISTANT, /* On coarser ground. It has no terraces, and no fixtures but trees, */
    CR_VILLAGE_FAR      /* and this no lanes or fences either. */
} cr_village_detail;

/* Keeps the meshes that the villages of a set share. Each is made when it is first needed. */
typedef struct cr_village_builder {
    const cr_village_set *set;
    const cr_drape_surface *surface;
    const cr_clearance *clearance; /* Of all that stands on the surface, the villages too. */
    int32_t lights;                /* How many lamps in each village cast light. */
    cr_village_detail detail;      /* Only a whole village reads `clearance`. */
    cr_list props;                 /* Those that are made so far. */
    cr_list instances;             /* Scratch. */
    cr_list tufts;                 /* Scratch. */
} cr_village_builder;

/* It borrows all three, and reports errors where `surface` does. */
void cr_village_builder_begin(const cr_village_set *set, const cr_drape_surface *surface,
                              const cr_clearance *clearance, int32_t lights,
                              cr_village_builder *builder);
void cr_village_builder_release(cr_village_builder *builder);

/* Makes now all that villages can share, so that other builders with that set may borrow it. */
craton_status cr_make_shared_village_props(cr_village_builder *builder);
craton_status cr_borrow_village_props(cr_village_builder *builder,
                                      const cr_village_builder *lender);

bool cr_has_village_prop(const cr_village_builder *builder, const craton_mesh *mesh);

/* The bytes of their meshes. */
size_t cr_village_props_size(const cr_village_builder *builder);

/* Adds a node with the village's name under `parent`. Its children are a node for each building,
 * the draped `lanes`, `fields`, `terraces`, `hedges` and `fences`, and instances of the fixtures.
 */
craton_status cr_add_village_nodes(cr_village_builder *builder, const cr_village_layout *village,
                                   craton_scene *scene, craton_node parent);

#endif
