/* Finding a place for a village that a guide asks for. */
#ifndef CR_ENDLESS_VILLAGES_PINNING_H
#define CR_ENDLESS_VILLAGES_PINNING_H

#include "endless/villages/works.h"

/* `pin` is the one past the world's last, with its brief, and its seat's id, style, name and guide.
 * This fills the rest, in `memory`, and warns of all that is not met. If there is no room anywhere
 * near, it leaves `used` NULL. */
craton_status cr_pin_village(cr_query *query, const cr_village_editor *editor, cr_scratch *memory,
                             cr_village_pin *pin);

#endif
