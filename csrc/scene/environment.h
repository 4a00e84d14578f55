/* The names of the times of day, for option tables that offer them. */
#ifndef CR_SCENE_ENVIRONMENT_H
#define CR_SCENE_ENVIRONMENT_H

#include "craton/environment.h"

extern const char *const cr_time_names[5];

#endif
