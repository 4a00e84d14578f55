/* What the steps of the water stage share. */
#ifndef CR_WORLD_WATER_H
#define CR_WORLD_WATER_H

#include "core/job.h"
#include "core/list.h"
#include "core/maths.h"
#include "craton/world_water.h"
#include "world/world.h"

/* What the rivers so far have made of a sample. None raises a bed, or cuts a bank but with its own.
 */
enum { CR_BANK = 1, CR_BED = 2 };

typedef struct cr_water {
    craton_world *world;
    const craton_water_options *options;
    const craton_heightmap *ground;
    size_t count; /* Of samples. */
    double cell;  /* The longer spacing. */
    double land;  /* Square metres that are not sea. */
    float *heights;
    uint8_t *kinds;
    float *levels;
    float *distances;
    float *flow;
    const uint32_t *receivers;
    uint32_t *lake_at; /* For a sample of a lake, its index. */
    uint8_t
        *channels; /* CR_BED, CR_BANK or 0. Until the end, `levels` has a bank's least height. */
    cr_list rivers;
    cr_list points;
    cr_list lakes;
    cr_job job;
} cr_water;

/* A point of a river that is being shaped. */
typedef struct cr_bend {
    double x, z; /* First, for `cr_polyline`. */
    double width;
    double level;
    double spare; /* For the step at work. */
} cr_bend;

typedef struct cr_course {
    craton_river river;
    cr_list bends;
    cr_list spare_bends;
    double step; /* Metres between bends. */
} cr_course;

static inline cr_bend cr_bend_from(const craton_waypoint *point)
{
    return (cr_bend){.x = (double)point->position[0],
                     .z = (double)point->position[2],
                     .width = (double)point->width,
                     .level = (double)point->position[1]};
}

/* Half the width of a river's bed. The grid can hold none narrower than two cells. */
static inline double cr_half_bed(const cr_water *water, double width)
{
    return CR_MAX(width / 2, water->cell);
}

/* Lists the samples round one, and returns how many there are. */
static inline size_t cr_samples_round(const craton_heightmap *ground, uint32_t sample,
                                      uint32_t round[8])
{
    uint32_t column = sample % ground->width;
    uint32_t row = sample / ground->width;
    size_t count = 0;
    for (uint32_t z = row - (row > 0); z <= row + 1 && z < ground->height; z++) {
        for (uint32_t x = column - (column > 0); x <= column + 1 && x < ground->width; x++) {
            if (x != column || z != row)
                round[count++] = z * ground->width + x;
        }
    }
    return count;
}

typedef struct cr_samples_box {
    uint32_t left, top, right, bottom; /* All four are in it. */
} cr_samples_box;

/* Holds every sample within `reach` of a place, and the corners of its cell. */
static inline cr_samples_box cr_samples_near(const craton_heightmap *ground, double x, double z,
                                             double reach)
{
    double right = ground->width - 1;
    double bottom = ground->height - 1;
    return (cr_samples_box){(uint32_t)cr_clamp(cr_column_of(ground, x - reach), 0, right),
                            (uint32_t)cr_clamp(cr_row_of(ground, z - reach), 0, bottom),
                            (uint32_t)cr_clamp(cr_column_of(ground, x + reach) + 1, 0, right),
                            (uint32_t)cr_clamp(cr_row_of(ground, z + reach) + 1, 0, bottom)};
}

/* Cuts through low dams, and returns whether the ground may have changed. If so, it has overwritten
 * `filled`. */
bool cr_water_breach(cr_water *water, const uint32_t *order, float *filled);

/* Keeps the best hollows as lakes, and raises the ground in the others to `filled`. */
craton_status cr_water_settle_lakes(cr_water *water, const float *filled, uint32_t *queue,
                                    craton_error *error);

craton_status cr_water_run_rivers(cr_water *water, craton_error *error);

/* Turns a chain of samples into a smooth, winding line with a falling surface, and settles where it
 * ends. It leaves fewer than two bends if nothing of it lies on land. */
craton_status cr_course_shape(const cr_water *water, cr_course *course, craton_error *error);

/* Cuts the bed and banks. `nearness` is a map of zeros, and is left so. */
void cr_course_carve(cr_water *water, const cr_course *course, float *nearness);

/* Fills the distances and levels of dry samples from the wet ones and the rivers. */
craton_status cr_water_measure(cr_water *water, craton_error *error);

craton_status cr_water_show(const craton_world *own, const craton_world *whole, craton_scene *scene,
                            craton_error *error);

#endif
