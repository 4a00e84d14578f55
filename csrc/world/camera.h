/* What the views of a world share. */
#ifndef CR_WORLD_CAMERA_H
#define CR_WORLD_CAMERA_H

#include "core/maths.h"
#include "craton/world_camera.h"
#include "mesh/point.h"
#include "world/world.h"

typedef struct cr_viewing {
    const craton_world *world;
    craton_world_camera_options options;
    const craton_plot *plots; /* Those of the village in view. */
    size_t plot_count;
    cr_scratch work;
    craton_error *error;
} cr_viewing;

craton_status cr_view_from_air(cr_viewing *viewing, craton_camera *camera);
craton_status cr_view_over_village(cr_viewing *viewing, craton_camera *camera);
craton_status cr_view_in_street(cr_viewing *viewing, const craton_scene *scene,
                                craton_camera *camera);

/* An even sample of the ground above the sea, or of the sea's surface if that is all. */
cr_point *cr_view_land(cr_viewing *viewing, size_t across, size_t *count);

/* Number `index` of `count` even steps from `first` to `last`. */
static inline double cr_view_step(double first, double last, size_t index, size_t count)
{
    return cr_lerp(first, last, (double)index / (double)(count - 1));
}

static inline cr_point cr_view_towards(double azimuth, double elevation)
{
    double level = craton_cos(elevation);
    return (cr_point){craton_sin(azimuth) * level, craton_sin(elevation),
                      -craton_cos(azimuth) * level};
}

static inline cr_point cr_view_along(cr_point from, cr_point direction, double distance)
{
    return cr_point_add(from, cr_point_scale(direction, distance));
}

static inline cr_point cr_view_on_ground(const craton_world *world, double x, double z)
{
    return (cr_point){x, cr_world_height_at(world, x, z), z};
}

/* Metres from the middle to the east and south edges. */
static inline cr_point cr_view_corner(const craton_world *world)
{
    return (cr_point){-cr_x_of(world->heightmap, 0), 0, -cr_z_of(world->heightmap, 0)};
}

/* The tangent of half the angle. */
static inline double cr_view_slope(double fov)
{
    return craton_sin(fov / 2) / craton_cos(fov / 2);
}

/* Radians from the picture's middle to its side. */
static inline double cr_view_half_width(const cr_viewing *viewing, double fov)
{
    return craton_atan2(cr_view_slope(fov) * viewing->options.aspect, 1);
}

static inline craton_camera cr_view_camera(cr_point eye, cr_point forward, double fov)
{
    cr_point target = cr_view_along(eye, forward, 100);
    return (craton_camera){{eye.x, eye.y, eye.z}, {target.x, target.y, target.z}, fov};
}

#endif
