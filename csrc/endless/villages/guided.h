/* Meeting the guides that bear on villages. */
#ifndef CR_ENDLESS_VILLAGES_GUIDED_H
#define CR_ENDLESS_VILLAGES_GUIDED_H

#include "endless/endless.h"

/* For a new world whose guides are indexed. It settles the villages that they pin or move, and
 * checks their edits. Until it has, nothing may ask for seats. */
craton_status cr_meet_village_guides(craton_endless_world *world, craton_error *error);

#endif
