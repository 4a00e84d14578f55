/* The view of the whole land. */
#ifndef CR_WORLD_CAMERA_AIR_H
#define CR_WORLD_CAMERA_AIR_H

#include "world/camera/view.h"

craton_status cr_air_camera(cr_view *view, craton_camera *camera);
craton_camera cr_summit_camera(const cr_view *view);

#endif
