/** Files in and out. */
#ifndef CRATON_IO_H
#define CRATON_IO_H

#include "heightmap.h"
#include "mesh.h"

#endif
