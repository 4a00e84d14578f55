/** Where a thing stands: it is scaled, then rotated, then moved. NULL means as it is. */
#ifndef CRATON_TRANSFORM_H
#define CRATON_TRANSFORM_H

#include "base.h"

typedef struct craton_transform {
    double position[3]; /**< Within 1e15. */
    double rotation[4]; /**< A quaternion x, y, z, w, of any length but 0. */
    double scale[3];    /**< 1e-9 to 1e9 in size. A negative one mirrors. */
} craton_transform;

/** No move, no turn, and a scale of 1. */
CRATON_API void craton_transform_init(craton_transform *transform);

/** Sets the rotation from angles about the axes. It turns about z first, then x, then y, each
 *  counter-clockwise as seen from the axis's positive end. */
CRATON_API void craton_transform_set_angles(craton_transform *transform, double x, double y,
                                            double z);

/** The same in floats, for one of many copies of a mesh. */
typedef struct craton_instance {
    float position[3];
    float rotation[4];
    float scale[3];
} craton_instance;

#endif
