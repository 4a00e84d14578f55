/* What a ray finds where it lands. */
#ifndef CR_SCENE_RENDER_SURFACE_H
#define CR_SCENE_RENDER_SURFACE_H

#include "scene/raycaster.h"
#include "scene/render_color.h"

typedef struct cr_surface {
    double point[3]; /* Just clear of it, where further rays can start. */
    double distance;
    cr_vec3 face;   /* The triangle's normal, on the ray's side. */
    cr_vec3 normal; /* The vertices', on the same side. */
    cr_rgb color;
    float gloss, glow;
    float alpha_draw; /* For the rays that leave it. */
} cr_surface;

/* False if the ray meets nothing. */
bool cr_surface_find(const craton_raycaster *subject, const cr_ray *ray, cr_surface *surface);

static inline cr_vec3 cr_ray_direction(const cr_ray *ray)
{
    return cr_vec((float)ray->direction[0], (float)ray->direction[1], (float)ray->direction[2]);
}

static inline cr_ray cr_ray_leaving(const cr_surface *surface, cr_vec3 direction)
{
    return (cr_ray){.origin = {surface->point[0], surface->point[1], surface->point[2]},
                    .direction = {(double)direction.x, (double)direction.y, (double)direction.z},
                    .limit = HUGE_VAL,
                    .alpha_draw = surface->alpha_draw};
}

#endif
