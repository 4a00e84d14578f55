/* A village that a guide has put somewhere. The world settles these when it is made, in order, and
 * keeps the ground that each has taken. So any one can later be laid out alone. */
#ifndef CR_ENDLESS_VILLAGES_PIN_H
#define CR_ENDLESS_VILLAGES_PIN_H

#include "endless/villages/seat.h"
#include "endless/window.h"
#include "settlement/directed.h"

typedef struct cr_village_pin {
    cr_village_seat seat;
    cr_village_brief brief; /* That worked. Its site may not be the guide's. */
    double reach;           /* From that site. */

    /* Before its fields. */
    cr_cell_box box;
    const uint8_t *used; /* A bit for each sample of that. */
    cr_vec2 origin;
    const cr_shape2 *claims; /* From there. */
    size_t claim_count;
} cr_village_pin;

#endif
