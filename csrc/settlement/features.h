/* A village as the public features that roads and users read. */
#ifndef CR_SETTLEMENT_FEATURES_H
#define CR_SETTLEMENT_FEATURES_H

#include "raster/features.h"
#include "raster/raster.h"
#include "settlement/layout.h"

typedef struct cr_village_features {
    cr_list villages; /* craton_settlement */
    cr_list plots;    /* craton_plot */
    cr_list gates;    /* craton_gate */
} cr_village_features;

cr_village_features cr_village_features_begin(craton_context *context);
void cr_village_features_release(cr_village_features *features);

/* Points the villages, plots and gates of `view` at them. */
void cr_point_at_village_features(const cr_village_features *features, cr_features *view);

/* Adds the village, a plot for each building and a gate at each lane's open end. Positions are
 * metres from the origin of `raster`, which it was laid out on. */
craton_status cr_list_village_features(const cr_raster *raster, const cr_village_layout *village,
                                       cr_village_features *features, craton_error *error);

#endif
