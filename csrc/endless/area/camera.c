/* A finite world's cameras choose the views. Those near the ground choose on a small area of the
 * true ground round their subject, however coarse the whole area is. */
#include "core/maths.h"
#include "endless/area/maps.h"
#include "endless/area/world.h"
#include "endless/villages.h"
#include "world/villages.h"

static const double search_reach = 3000; /* Metres from the middle, for the largest village. */
static const double surroundings = 170;  /* Metres round a subject. */

/* A summit is sought again in a square of so many cells, so many LODs finer. */
static const double summit_cells = 6;
enum { SUMMIT_LOD_STEP = 3 };

typedef struct subject {
    uint64_t village; /* Its id, or 0. */
    cr_vec2 at;
    double radius;
} subject;

static craton_status find_listed_village(const craton_area *area, int32_t index, subject *found,
                                         craton_error *error)
{
    craton_buffer *list = NULL;
    CR_TRY(craton_area_features(area, CRATON_AREA_VILLAGES, &list, error));
    const craton_area_village *villages = list->data;
    bool is_listed = (size_t)index < list->size / sizeof *villages;
    if (is_listed)
        *found = (subject){villages[index].id,
                           {villages[index].position[0], villages[index].position[2]},
                           villages[index].radius};
    craton_buffer_release(list);
    return is_listed ? CRATON_OK
                     : CR_FAIL(error, CRATON_ERROR_ARGUMENT, "this area has no village %d", index);
}

/* Only a seat that asks for more houses than the best so far has is laid out. */
static craton_status choose_seat(cr_query *query, const cr_list *seats, cr_rect searched,
                                 subject *found)
{
    uint32_t most = 0;
    for (size_t i = 0; i < seats->count; i++) {
        const cr_village_seat *seat = cr_seat_at(seats, i);
        const cr_endless_village *village = NULL;
        if (seat->houses > most && cr_rect_contains(searched, seat->at))
            CR_TRY(cr_get_village(query, seat, &village));
        if (village && village->layout.houses > most) {
            most = village->layout.houses;
            *found = (subject){village->layout.id, village->middle, village->layout.radius};
        }
    }
    return CRATON_OK;
}

static craton_status find_largest_village(const craton_area *area, subject *found,
                                          craton_error *error)
{
    cr_query query = cr_query_begin(area->world, error);
    craton_status status = CRATON_OK;
    double half = cr_rect_width(area->square) / 2;
    for (double reach = search_reach; status == CRATON_OK && !found->village;) {
        cr_rect searched = cr_rect_around(area->origin, CR_MIN(reach, half));
        cr_list seats;
        status = cr_find_seats(&query, searched, &seats);
        if (status == CRATON_OK)
            status = choose_seat(&query, &seats, searched, found);
        cr_list_release(&seats);
        if (reach >= half || 4 * reach > CRATON_MAX_AREA_FEATURES_SIZE)
            break;
        reach *= 2;
    }
    cr_query_end(&query);
    return status;
}

static void shift_camera(craton_camera *camera, cr_vec2 by)
{
    camera->position[0] += by.x;
    camera->position[2] += by.z;
    camera->target[0] += by.x;
    camera->target[2] += by.z;
}

static craton_status close_up(const craton_area *area, subject seen,
                              craton_world_camera_options options, craton_camera *camera,
                              craton_error *error)
{
    craton_area *close = NULL;
    CR_TRY(
        cr_create_area(area->world, seen.at, 2 * (seen.radius + surroundings), 0, &close, error));
    const craton_world *world = NULL;
    craton_status status = cr_area_world(close, &world, error);
    if (status == CRATON_OK) {
        options.village = seen.village ? (int32_t)cr_world_village_index(world, seen.village) : -1;
        status = craton_world_camera(world, NULL, &options, camera, error);
    }
    shift_camera(camera, cr_vec2_sub(close->origin, area->origin));
    craton_area_release(close);
    return status;
}

/* A coarse summit is found again on ever finer ground, facing the same way. */
static craton_status choose_far_view(const craton_area *area, craton_world_camera_options options,
                                     craton_camera *camera, craton_error *error)
{
    const craton_world *maps = NULL;
    CR_TRY(cr_area_maps(area, &maps, error));
    CR_TRY(craton_world_camera(maps, NULL, &options, camera, error));
    uint32_t lod = area->window.lod;
    if (options.view == CRATON_VIEW_AIR || lod == 0)
        return CRATON_OK;
    const double *eye = camera->position;
    options.azimuth = craton_atan2(eye[0] - camera->target[0], camera->target[2] - eye[2]);
    craton_area *close = NULL;
    CR_TRY(cr_create_area(area->world, (cr_vec2){area->origin.x + eye[0], area->origin.z + eye[2]},
                          summit_cells * area->grid.spacing,
                          lod - CR_MIN(lod, (uint32_t)SUMMIT_LOD_STEP), &close, error));
    craton_status status = choose_far_view(close, options, camera, error);
    shift_camera(camera, cr_vec2_sub(close->origin, area->origin));
    craton_area_release(close);
    return status;
}

static craton_status choose(const craton_area *area, craton_world_camera_options options,
                            craton_camera *camera, craton_error *error)
{
    if (options.view == CRATON_VIEW_AIR || options.view == CRATON_VIEW_SUMMIT)
        return choose_far_view(area, options, camera, error);
    subject seen = {.at = area->origin};
    if (options.village >= 0)
        CR_TRY(find_listed_village(area, options.village, &seen, error));
    else
        CR_TRY(find_largest_village(area, &seen, error));
    if (!seen.village && options.view == CRATON_VIEW_VILLAGE)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "this area has no village to look at; try a larger one, or the view 'air'");
    return close_up(area, seen, options, camera, error);
}

craton_status craton_area_camera(const craton_area *area,
                                 const craton_world_camera_options *options, craton_camera *camera,
                                 craton_error *error)
{
    CR_REQUIRE(area, error);
    CR_REQUIRE(camera, error);
    craton_world_camera_options chosen;
    CR_TRY(cr_options_read(craton_world_camera_options_table(), options, &chosen, error));
    craton_camera found = {0};
    CR_TRY(choose(area, chosen, &found, error));
    *camera = found;
    return CRATON_OK;
}
