/* Where the props of one kind stand. Whether one does depends only on what lies within the kind's
 * spacing of it. */
#ifndef CR_VEGETATION_PROP_PLACEMENT_H
#define CR_VEGETATION_PROP_PLACEMENT_H

#include "raster/clearance.h"
#include "style/props.h"
#include "style/site.h"

typedef struct cr_placed_prop {
    craton_instance instance; /* In metres from the raster's origin. */
    cr_vec2 drawn;            /* Where it was first placed, in world metres and not rounded. */
    double yaw, scale;
    double clearing; /* Its radius in metres. */
    uint64_t key;    /* A hash of its position in the world. */
    uint64_t id;     /* From where it was first placed. */
    uint32_t kind;   /* Its index in the style. */
} cr_placed_prop;

typedef struct cr_prop_placer {
    cr_site *site;
    const cr_style_props *props;
    const cr_clearance *clearance; /* With the clearings of the kinds that were placed before. */
    uint64_t seed;
    double density;      /* Scales how many there are, through each kind's spacing. */
    double finest_step;  /* The least metres between the places that are tried. */
    const cr_rect *area; /* Where they are tried, in metres from the origin. NULL is everywhere. */
} cr_prop_placer;

/* Adds to a list of cr_placed_prop, in an order of which any first part is evenly spread. */
craton_status cr_place_props(const cr_prop_placer *placer, uint32_t kind, cr_list *props,
                             craton_error *error);

/* Whether a prop would have room at a place, which is in metres from the raster's origin. */
bool cr_prop_has_room(const cr_prop_placer *placer, const cr_placed_prop *prop, cr_vec2 at);

/* Stands it on the ground there. A `yaw` of CRATON_AUTO turns it as its kind faces. */
void cr_stand_prop(const cr_prop_placer *placer, cr_vec2 at, double yaw, cr_placed_prop *prop);

cr_footprint cr_prop_clearing(const cr_placed_prop *prop);

/* Without the open ground round it. */
cr_footprint cr_prop_body(const cr_style_props *props, const cr_placed_prop *prop);

#endif
