/* The sea and the uplift of a world that was given none. Both come from its seed and scale. */
#ifndef CR_ENDLESS_DEFAULT_FIELDS_H
#define CR_ENDLESS_DEFAULT_FIELDS_H

#include "craton/endless.h"

craton_status cr_default_sea(craton_context *context, const craton_endless_options *options,
                             const craton_field **sea, craton_error *error);
craton_status cr_default_uplift(craton_context *context, const craton_endless_options *options,
                                const craton_field **uplift, craton_error *error);

#endif
