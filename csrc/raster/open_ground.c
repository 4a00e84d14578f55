#include "raster/open_ground.h"

/* Each step of the search goes out by this share of its radius, on top of its usual step. */
static const double thinning = 0.0005;

bool cr_is_gentle_ground(const cr_raster *raster, cr_vec2 at, cr_open_ground wanted)
{
    static const double directions[8][2] = {
        {1, 0},  {0.7071, 0.7071},   {0, 1},  {-0.7071, 0.7071},
        {-1, 0}, {-0.7071, -0.7071}, {0, -1}, {0.7071, -0.7071}};
    double height = cr_raster_height_at(raster, at.x, at.z);
    for (size_t i = 0; i < CR_COUNT(directions); i++) {
        double rim = cr_raster_height_at(raster, at.x + wanted.radius * directions[i][0],
                                         at.z + wanted.radius * directions[i][1]);
        if (fabs(rim - height) > wanted.max_grade * wanted.radius)
            return false;
    }
    return true;
}

bool cr_is_open_ground(const cr_clearance *clearance, cr_vec2 at, cr_open_ground wanted)
{
    return cr_is_gentle_ground(&clearance->raster, at, wanted) &&
           cr_is_clear(clearance, at.x, at.z, wanted.radius, CR_FOOTPRINT_ALL);
}

/* Tries the points of a sunflower spiral, which cover the ground evenly, a few square metres each.
 * The spiral thins out with distance, so a search of any raster ends soon. */
bool cr_find_place(cr_place_test *test, const void *data, double farthest, cr_vec2 *at)
{
    double out = 0;
    for (int i = 0; out <= farthest; i++) {
        cr_vec2 tried = cr_vec2_step(*at, cr_vec2_from_yaw(CR_GOLDEN_ANGLE * i), out);
        if (test(data, tried)) {
            *at = tried;
            return true;
        }
        out += thinning * out + 1 / (1 + out);
    }
    return false;
}

typedef struct open_search {
    const cr_clearance *clearance;
    cr_open_ground wanted;
} open_search;

static bool is_open(const void *data, cr_vec2 at)
{
    const open_search *search = data;
    return cr_is_open_ground(search->clearance, at, search->wanted);
}

bool cr_find_open_ground(const cr_clearance *clearance, cr_open_ground wanted, cr_vec2 *at)
{
    double farthest = cr_rect_width(clearance->bounds) + cr_rect_depth(clearance->bounds);
    return cr_find_place(is_open, &(open_search){clearance, wanted}, farthest, at);
}
