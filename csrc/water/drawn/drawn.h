/* Lakes and rivers that someone drew: the ground is shaped for them first (basin.h, valleys.h), and
 * what that leaves here is then filled with water (fill.h, routing.h). */
#ifndef CR_WATER_DRAWN_DRAWN_H
#define CR_WATER_DRAWN_DRAWN_H

#include "core/list.h"
#include "raster/raster.h"

/* One connected part of a drawn lake. */
typedef struct cr_dug_lake {
    uint32_t source; /* The caller's number for what was drawn. */
    float level;
    size_t first_sample, sample_count;
} cr_dug_lake;

/* A stretch of a drawn river from source to mouth, which crosses no other and no drawn lake. */
typedef struct cr_course {
    uint32_t source;
    double width;   /* 0 leaves it to the catchment. */
    double meander; /* A share of the most that a drawn river has. */
    size_t first_point, point_count;
    size_t drawn_count; /* The rest of its points lead on downhill, out of a gorge. */
} cr_course;

typedef struct cr_course_point {
    cr_vec2 at;
    double floor; /* The height of its valley. */
} cr_course_point;

typedef struct cr_drawn_water {
    cr_list lakes;        /* cr_dug_lake */
    cr_list lake_samples; /* uint32_t */
    cr_list courses;      /* cr_course, each after the one that it joins. */
    cr_list points;       /* cr_course_point, about a cell apart. */
} cr_drawn_water;

static inline cr_drawn_water cr_drawn_water_begin(craton_context *context)
{
    return (cr_drawn_water){.lakes = CR_LIST(context, cr_dug_lake),
                            .lake_samples = CR_LIST(context, uint32_t),
                            .courses = CR_LIST(context, cr_course),
                            .points = CR_LIST(context, cr_course_point)};
}

static inline void cr_drawn_water_release(cr_drawn_water *drawn)
{
    cr_list_release(&drawn->lakes);
    cr_list_release(&drawn->lake_samples);
    cr_list_release(&drawn->courses);
    cr_list_release(&drawn->points);
}

/* The width for which a course's valley is made, where its own is left to the catchment. */
#define CR_USUAL_COURSE_WIDTH 6.0

static inline double cr_course_width(double given)
{
    return given > 0 ? given : CR_USUAL_COURSE_WIDTH;
}

/* The ground while it is shaped for them. */
typedef struct cr_drawn_ground {
    cr_raster raster; /* With a `water` of its own, which shows the sea and the dug lakes. */
    uint64_t seed;
    float *filled;             /* The heights, with the sea and each hollow filled level. */
    const uint32_t *receivers; /* As in `cr_flow`. */
    float *least;              /* The height that holds a dug lake in, and in one its level. */
    /* Above 0 on ground that has been shaped, and up to 255 as a lake's banks resist another's. */
    uint8_t *kept;
    cr_drawn_water *drawn;
} cr_drawn_ground;

#endif
