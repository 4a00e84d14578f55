/* The true ground round one village while it is laid out, and the steps of that. */
#ifndef CR_ENDLESS_VILLAGES_WORKS_H
#define CR_ENDLESS_VILLAGES_WORKS_H

#include "endless/villages/pin.h"
#include "endless/villages/survey.h"
#include "world/guided/village_edits.h"

/* It points into itself, and so cannot be moved. */
typedef struct cr_village_works {
    cr_query *query;
    const cr_village_seat *seat;
    cr_scratch memory;
    cr_survey survey;
    cr_site site;         /* For the rules of its forms and its fields. */
    const float *natural; /* The heights as they were. */
    cr_village_set set;
    cr_job job;
    cr_village_planner planner;
    cr_rule_set form_weights;
    cr_village_layout *village; /* Once it is planned, unless nothing fits. */
} cr_village_works;

/* Reads the ground and plans the village, clear of sites, drawn roads and earlier pins. Release
 * `works` even if this fails. */
craton_status cr_village_works_begin(cr_query *query, const cr_village_seat *seat,
                                     cr_village_works *works);
void cr_village_works_release(cr_village_works *works);

/* Edits a planned village, levels its ground and furnishes it. */
craton_status cr_build_village(cr_village_works *works, const cr_village_editor *editor);

/* The last step, which needs all of the world's pins. */
craton_status cr_farm_round_village(cr_village_works *works);

/* Whether the village has changed a sample's height or its use. */
static inline bool cr_is_sample_used(const cr_village_works *works, size_t sample)
{
    const cr_raster *raster = &works->survey.raster;
    return raster->land_use[sample] != CRATON_LAND_USE_WILD ||
           cr_heights(raster->heightmap)[sample] != works->natural[sample];
}

#endif
