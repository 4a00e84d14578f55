/* An endless world's villages, and the sites that its guides keep clear. Their nodes stand on the
 * finished ground, and so are apart, in endless/villages/scene.h. */
#ifndef CR_ENDLESS_VILLAGES_H
#define CR_ENDLESS_VILLAGES_H

#include "endless/villages/ground.h"
#include "endless/villages/seats.h"
#include "endless/villages/stored.h"
#include "endless/villages/village.h"

#endif
