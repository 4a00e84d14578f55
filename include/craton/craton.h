/** Craton: a seed in, a game-ready world out. This header includes all the others. */
#ifndef CRATON_H
#define CRATON_H

#include "base.h"
#include "buffer.h"
#include "builder.h"
#include "context.h"
#include "deform.h"
#include "environment.h"
#include "field.h"
#include "field_file.h"
#include "grid.h"
#include "heightmap.h"
#include "io.h"
#include "material.h"
#include "maths.h"
#include "mesh.h"
#include "mesh_io.h"
#include "mesh_operations.h"
#include "meshing.h"
#include "noise.h"
#include "options.h"
#include "prefabs.h"
#include "random.h"
#include "raycast.h"
#include "render.h"
#include "scene.h"
#include "scene_io.h"
#include "shapes.h"
#include "transform.h"
#include "village.h"

#endif
