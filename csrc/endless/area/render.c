/* Pictures with a far horizon. Round a middle window lie rings, each of the next LOD and twice as
 * wide, as in a geometry clipmap. Of their pieces, only those in the camera's wedge are made. The
 * middle is the area, or for an eye too low for that, a finer window before the eye. */
#include "core/maths.h"
#include "core/options.h"
#include "endless/area/maps.h"
#include "endless/area/pieces.h"
#include "endless/area/scene.h"
#include "endless/cover.h"
#include "endless/roads/road.h"
#include "endless/styles.h"
#include "scene/scene.h"
#include "world/light.h"

/* The last ring with trees is wider, since their end shows. */
enum { RING_CELLS = 96, LAST_WOODED_RING_CELLS = 200, MIDDLE_CELLS = 256 };

/* The eye's height over the ground, in cells: from which an area's own ground will do, and from
 * which a middle window's will. */
static const double area_height_cells = 30, middle_height_cells = 50;

static const double middle_lead_cells = 48; /* From the eye to the middle of such a window. */
static const double usual_fov = 0.9;
/* Metres beside the wedge, for ground that shades what is in it, or is mirrored there. */
static const double wedge_margin = 120;

typedef struct wedge {
    cr_vec2 eye; /* In world metres. */
    cr_vec2 forward;
    cr_vec2 outward[2]; /* From its sides. They are 0 if it looks so steeply that it has none. */
    double reach;       /* Metres within which all its rays have come down to the sea's level. */
} wedge;

static wedge wedge_of(const craton_render_options *view, cr_vec2 origin)
{
    const double *eye = view->position;
    cr_vec2 ahead = {view->target[0] - eye[0], view->target[2] - eye[2]};
    wedge seen = {.eye = {origin.x + eye[0], origin.z + eye[2]}, .reach = HUGE_VAL};
    double run = cr_norm(ahead.x, ahead.z);
    double distance = cr_norm(run, view->target[1] - eye[1]);
    if (!(distance > 0))
        return seen;
    /* Of the picture's corners, with its middle a metre from the eye. */
    double level = run / distance;
    double fall = (eye[1] - view->target[1]) / distance;
    double half = (view->fov == CRATON_AUTO ? usual_fov : view->fov) / 2;
    double up = craton_sin(half) / craton_cos(half) / view->zoom;
    double aside = up * view->width / view->height;
    if (fall > up * level)
        seen.reach = fabs(eye[1]) * cr_norm(level + up * fall, aside) / (fall - up * level);
    double along = level - up * fabs(fall);
    if (!(along > 0))
        return seen;
    seen.forward = (cr_vec2){ahead.x / run, ahead.z / run};
    double length = cr_norm(along, aside);
    for (int side = 0; side < 2; side++)
        seen.outward[side] =
            cr_vec2_step(cr_vec2_step((cr_vec2){0, 0}, seen.forward, -aside / length),
                         cr_vec2_perpendicular(seen.forward), (side ? along : -along) / length);
    return seen;
}

static bool is_in_wedge(const wedge *seen, cr_rect bounds)
{
    if (cr_vec2_distance(cr_rect_clamp(bounds, seen->eye), seen->eye) > seen->reach + wedge_margin)
        return false;
    for (int side = 0; side < 2; side++) {
        cr_vec2 out = seen->outward[side];
        cr_vec2 corner = {out.x > 0 ? bounds.west : bounds.east,
                          out.z > 0 ? bounds.north : bounds.south};
        if (cr_vec2_dot(cr_vec2_sub(corner, seen->eye), out) > wedge_margin)
            return false;
    }
    return true;
}

static int64_t even_below(int64_t sample)
{
    return sample - (sample % 2 != 0);
}

/* Adds the ring round `*inner`, and makes that the window of both. */
static craton_status add_ring(cr_window *inner, cr_list *pieces, craton_error *error)
{
    cr_cell_box hole = {inner->box.left / 2, inner->box.top / 2, inner->box.columns / 2 + 1,
                        inner->box.rows / 2 + 1};
    uint32_t lod = inner->lod + 1;
    int64_t width = lod == CR_LAST_PLANT_LOD ? LAST_WOODED_RING_CELLS : RING_CELLS;
    const int64_t xs[4] = {even_below(hole.left - width), hole.left, hole.left + hole.columns - 1,
                           even_below(hole.left + hole.columns + width)};
    const int64_t zs[4] = {even_below(hole.top - width), hole.top, hole.top + hole.rows - 1,
                           even_below(hole.top + hole.rows + width)};
    for (size_t part = 0; part < 9; part++) {
        const int64_t *x = &xs[part % 3];
        const int64_t *z = &zs[part / 3];
        cr_cell_box box = {x[0], z[0], (uint32_t)(x[1] - x[0] + 1), (uint32_t)(z[1] - z[0] + 1)};
        if (part != 4)
            CR_TRY(cr_cut_window((cr_window){box, lod}, pieces, error));
    }
    *inner = (cr_window){
        {xs[0], zs[0], (uint32_t)(xs[3] - xs[0] + 1), (uint32_t)(zs[3] - zs[0] + 1)}, lod};
    return CRATON_OK;
}

static double metres_to_edge(cr_window window, cr_vec2 at)
{
    cr_rect bounds = cr_window_bounds(window);
    return CR_MIN(CR_MIN(at.x - bounds.west, bounds.east - at.x),
                  CR_MIN(at.z - bounds.north, bounds.south - at.z));
}

/* Out to the end of the fog, which is brought in if even the last LOD's ring ends short of it. */
static craton_status list_pieces(cr_window middle, const wedge *seen,
                                 craton_environment_options *light, cr_list *pieces,
                                 craton_error *error)
{
    double horizon = light->fog_end > 0 ? light->fog_end : HUGE_VAL;
    horizon = CR_MIN(horizon, seen->reach + wedge_margin);
    while (middle.lod < CR_LAST_AREA_LOD && metres_to_edge(middle, seen->eye) < horizon)
        CR_TRY(add_ring(&middle, pieces, error));
    double reach = metres_to_edge(middle, seen->eye);
    if (reach > 0 && reach < horizon && light->fog_end > 0) {
        light->fog_start *= reach / light->fog_end;
        light->fog_end = reach;
    }
    cr_window *all = pieces->items;
    size_t kept = 0;
    for (size_t i = 0; i < pieces->count; i++)
        if (is_in_wedge(seen, cr_window_bounds(all[i])))
            all[kept++] = all[i];
    pieces->count = kept;
    return CRATON_OK;
}

static craton_status choose_middle(const craton_area *area, const wedge *seen, double eye_y,
                                   cr_window *middle, craton_error *error)
{
    *middle = area->window;
    bool is_over_area = cr_rect_contains(cr_window_bounds(area->window), seen->eye);
    if (middle->lod == 0 && is_over_area)
        return CRATON_OK;
    craton_heightmap *below = NULL;
    double cell = CR_MAX(area->grid.spacing, cr_lod_spacing(CR_LAST_ROAD_LOD + 1));
    CR_TRY(craton_endless_world_heightmap(area->world, seen->eye.x, seen->eye.z, cell, 2, &below,
                                          error));
    double height = eye_y - CR_MAX((double)cr_heights(below)[0], 0);
    craton_heightmap_release(below);
    if (height >= area_height_cells * area->grid.spacing)
        return CRATON_OK;
    uint32_t lod = 0;
    while (height >= middle_height_cells * cr_lod_spacing(lod + 1))
        lod++;
    double spacing = cr_lod_spacing(lod);
    *middle = cr_area_window(cr_vec2_step(seen->eye, seen->forward, middle_lead_cells * spacing),
                             (double)MIDDLE_CELLS * spacing, lod);
    return CRATON_OK;
}

typedef struct picture {
    const craton_area *area;
    craton_render_options view;
    craton_environment_options light;
    craton_scene *scene;
    cr_list pieces;
    craton_error *error;
} picture;

/* Haze and fog that are still the area's own are drawn in, to suit a smaller middle. */
static craton_status suit_light(picture *work, double side)
{
    craton_environment_options own;
    craton_environment_options_init(&own, sizeof own);
    craton_environment_options *light = &work->light;
    CR_TRY(craton_area_environment(work->area, light->time, &own, work->error));
    if (light->haze != own.haze || light->fog_start != own.fog_start ||
        light->fog_end != own.fog_end)
        return CRATON_OK;
    CR_TRY(cr_light_for_map(cr_ruling_style(work->area->world, work->area->origin), side, true,
                            light->time, &own, work->error));
    light->haze = own.haze;
    light->fog_start = own.fog_start;
    light->fog_end = own.fog_end;
    return CRATON_OK;
}

/* The scene is measured from the middle window's own middle, so the view moves with it. */
static craton_status compose(picture *work, const craton_scene *given)
{
    const craton_area *area = work->area;
    wedge seen = wedge_of(&work->view, area->origin);
    CR_TRY(cr_check_endless_square(seen.eye, area->grid.spacing, work->error));
    cr_window middle = area->window;
    if (given) {
        CR_TRY(cr_scene_copy(given, &work->scene, work->error));
    } else {
        CR_TRY(craton_scene_create(area->object.context, &work->scene, work->error));
        CR_TRY(choose_middle(area, &seen, work->view.position[1], &middle, work->error));
        CR_TRY(cr_cut_window(middle, &work->pieces, work->error));
    }
    cr_rect bounds = cr_window_bounds(middle);
    cr_vec2 origin = {(bounds.west + bounds.east) / 2, (bounds.north + bounds.south) / 2};
    cr_vec2 shift = cr_vec2_sub(area->origin, origin);
    double *points[] = {work->view.position, work->view.target};
    for (size_t i = 0; i < CR_COUNT(points); i++) {
        points[i][0] += shift.x;
        points[i][2] += shift.z;
    }
    CR_TRY(suit_light(work, cr_rect_width(bounds)));
    CR_TRY(list_pieces(middle, &seen, &work->light, &work->pieces, work->error));
    return cr_add_backdrop(area->world, &work->pieces, origin, work->scene, work->error);
}

static craton_status set_up(picture *work, const craton_scene *scene,
                            const craton_environment_options *environment)
{
    const craton_area *area = work->area;
    CR_TRY(cr_options_read(craton_environment_options_table(), environment, &work->light,
                           work->error));
    if (!environment && scene)
        craton_scene_get_environment(scene, &work->light);
    else if (!environment)
        CR_TRY(craton_area_environment(area, CRATON_TIME_NOON, &work->light, work->error));
    if (work->view.position[0] == CRATON_AUTO)
        return scene ? cr_scene_copy(scene, &work->scene, work->error)
                     : craton_area_scene(area, &work->scene, work->error);
    if (work->view.target[0] == CRATON_AUTO) {
        const craton_world *maps = NULL;
        CR_TRY(cr_area_maps(area, &maps, work->error));
        work->view.target[0] = work->view.target[2] = 0;
        work->view.target[1] = CR_MAX(cr_world_height_at(maps, 0, 0), 0);
    }
    return compose(work, scene);
}

craton_status craton_area_render(const craton_area *area, const craton_scene *scene,
                                 const craton_render_options *options,
                                 const craton_environment_options *environment,
                                 craton_buffer **pixels, craton_error *error)
{
    CR_REQUIRE_RESULT(pixels, error);
    CR_REQUIRE(area, error);
    picture work = {area, .pieces = CR_LIST(area->object.context, cr_window), .error = error};
    CR_TRY(cr_options_read(craton_render_options_table(), options, &work.view, error));
    craton_status status = set_up(&work, scene, environment);
    if (status == CRATON_OK)
        status = craton_scene_render(work.scene, &work.view, &work.light, pixels, error);
    craton_scene_release(work.scene);
    cr_list_release(&work.pieces);
    return status;
}
