/* A request for a camera, and the geometry that the views share. */
#ifndef CR_WORLD_CAMERA_VIEW_H
#define CR_WORLD_CAMERA_VIEW_H

#include "core/maths.h"
#include "craton/world_camera.h"
#include "mesh/point.h"
#include "world/world.h"

typedef struct cr_view {
    const craton_world *world;
    craton_world_camera_options options;
    const craton_plot *plots; /* Those of the village in view. */
    size_t plot_count;
    cr_scratch work;
    craton_error *error;
} cr_view;

/* An even sample of the ground above the sea, or of the sea's surface if that is all. */
cr_point *cr_view_sample_land(cr_view *view, size_t across, size_t *count);

/* The largest dot product of a point with `direction`. */
double cr_farthest_along(const cr_point *points, size_t count, cr_point direction);

/* The nearest eye that has every point in its frame. */
cr_point cr_view_fit(const cr_view *view, const cr_point *points, size_t count, cr_point forward,
                     double fov);

/* Number `index` of `count` even steps from `first` to `last`. */
static inline double cr_view_step(double first, double last, size_t index, size_t count)
{
    return cr_lerp(first, last, (double)index / (double)(count - 1));
}

/* An azimuth of 0 is north, and a quarter turn east. */
static inline cr_point cr_view_direction(double azimuth, double elevation)
{
    double level = craton_cos(elevation);
    return (cr_point){craton_sin(azimuth) * level, craton_sin(elevation),
                      -craton_cos(azimuth) * level};
}

/* The way that an eye looks when it stands on that side. */
static inline cr_point cr_view_looking_from(double azimuth, double elevation)
{
    return cr_point_scale(cr_view_direction(azimuth, elevation), -1);
}

/* Evenly spaced sides to look from. */
typedef struct cr_azimuths {
    double first, last;
    size_t count;
} cr_azimuths;

/* The caller's one, or else `usual`, which should never face the sun. */
static inline cr_azimuths cr_view_azimuths(const cr_view *view, cr_azimuths usual)
{
    double given = view->options.azimuth;
    return given == CRATON_AUTO ? usual : (cr_azimuths){given, given, 1};
}

static inline double cr_azimuth_at(cr_azimuths tried, size_t index)
{
    return index == 0 ? tried.first : cr_view_step(tried.first, tried.last, index, tried.count);
}

static inline cr_point cr_view_advance(cr_point from, cr_point direction, double distance)
{
    return cr_point_add(from, cr_point_scale(direction, distance));
}

static inline cr_point cr_view_on_ground(const craton_world *world, double x, double z)
{
    return (cr_point){x, cr_world_height_at(world, x, z), z};
}

/* Metres from the middle to the east and south edges. */
static inline cr_point cr_view_half_extent(const craton_world *world)
{
    cr_rect bounds = cr_grid_bounds(world->heightmap);
    return (cr_point){bounds.east, 0, bounds.south};
}

/* The tangent of half the angle. */
static inline double cr_view_tan_half(double fov)
{
    return craton_sin(fov / 2) / craton_cos(fov / 2);
}

/* Radians from the picture's middle to its side. */
static inline double cr_view_half_angle(const cr_view *view, double fov)
{
    return craton_atan2(cr_view_tan_half(fov) * view->options.aspect, 1);
}

static inline craton_camera cr_view_look(cr_point eye, cr_point forward, double fov)
{
    cr_point target = cr_view_advance(eye, forward, 100);
    return (craton_camera){{eye.x, eye.y, eye.z}, {target.x, target.y, target.z}, fov};
}

#endif
