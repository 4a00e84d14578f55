/* The spawn stage. */
#include "core/context.h"
#include "core/maths.h"
#include "craton/world_spawn.h"
#include "mesh/carpenter.h"
#include "world/openings.h"

#define OPTIONS craton_spawn_options
CR_OPTION_TABLE(spawn,
                CR_OPTIONAL_DOUBLE(position, -1e9, 1e9),
                CR_OPTIONAL_DOUBLE(yaw, -1e3, 1e3))
#undef OPTIONS

#define BODY_RADIUS 0.4
#define OUTSIDE_GATE 5.0

static const craton_settlement *largest_village(const craton_world *world)
{
    const craton_settlement *villages = cr_world_items(world, CRATON_WORLD_VILLAGES);
    const craton_settlement *largest = NULL;
    for (size_t i = 0; i < cr_world_count(world, CRATON_WORLD_VILLAGES, sizeof *villages); i++)
        if (!largest || villages[i].houses > largest->houses)
            largest = &villages[i];
    return largest;
}

/* Just outside the higher end of the main street, which has the better view. */
static cr_spot edge_of(const craton_world *world, const craton_settlement *village)
{
    const craton_gate *gate = cr_world_items(world, CRATON_WORLD_GATES);
    if (!gate)
        return (cr_spot){(double)village->position[0], (double)village->position[2]};
    gate += village->first_gate;
    gate += gate[1].position[1] > gate[0].position[1];
    return (cr_spot){(double)gate->position[0] + OUTSIDE_GATE * (double)gate->direction[0],
                     (double)gate->position[2] + OUTSIDE_GATE * (double)gate->direction[1]};
}

static cr_spot summit_of(const craton_heightmap *ground)
{
    size_t highest = 0;
    for (size_t i = 1; i < cr_heightmap_count(ground); i++)
        highest = cr_heights(ground)[i] > cr_heights(ground)[highest] ? i : highest;
    size_t row = highest / ground->width;
    return (cr_spot){cr_x_of(ground, (double)(highest % ground->width)),
                     cr_z_of(ground, (double)row)};
}

static cr_spot choose_spot(const cr_clearance *clearance, const craton_settlement *village)
{
    static const cr_opening wishes[] = {{1.5, 0.25}, {BODY_RADIUS, 0.6}};
    const craton_world *world = clearance->world;
    cr_spot at = village ? edge_of(world, village) : (cr_spot){0};
    for (size_t i = 0; i < CR_COUNT(wishes); i++)
        if (cr_find_opening(clearance, wishes[i], &at))
            return at;
    cr_warn(world->object.context,
            "there is no open, dry, gentle ground for the spawn point, so it is on the highest");
    return summit_of(world->heightmap);
}

static craton_status place_spawn(craton_world *world, const void *given, craton_error *error)
{
    (void)given;
    const craton_spawn_options *options = (const void *)world->options;
    CR_TRY(cr_check_pin(world, options->position, error));
    cr_scratch work = {.context = world->object.context};
    cr_clearance clearance;
    craton_status status = cr_clearance_begin(world, &work, &clearance, error);
    cr_spot at = {options->position[0], options->position[1]};
    if (status == CRATON_OK && at.x == CRATON_AUTO)
        at = choose_spot(&clearance, largest_village(world));
    else if (status == CRATON_OK &&
             !cr_is_clear(&clearance, at.x, at.z, 0, CR_WATER | CR_PLOTS | CR_PLANTS))
        cr_warn(work.context, "the spawn point (%g, %g) is in water, a building or a plant", at.x,
                at.z);
    cr_scratch_release(&work);
    CR_TRY(status);

    double gap;
    const craton_settlement *village = cr_nearest_village(world, at, &gap);
    double spawn[4] = {at.x, cr_world_height_at(world, at.x, at.z), at.z, options->yaw};
    if (options->yaw == CRATON_AUTO)
        spawn[3] = village ? craton_atan2((double)village->position[0] - at.x,
                                          (double)village->position[2] - at.z)
                           : 0;
    return cr_buffer_copy(work.context, spawn, 1, sizeof spawn, &world->arrays[CRATON_WORLD_SPAWN],
                          error);
}

static craton_status show_spawn(const craton_world *own, const craton_world *whole,
                                craton_scene *scene, craton_error *error)
{
    (void)whole;
    const double *spawn = cr_world_items(own, CRATON_WORLD_SPAWN);
    craton_transform place = cr_standing(cr_point_at(spawn, 0), spawn[3]);
    return craton_scene_add(scene, CRATON_ROOT_NODE, "spawn", &place, NULL, NULL, error);
}

static const cr_stage stage = {CRATON_STAGE_SPAWN, "spawn", &spawn_table, .run = place_spawn,
                               .show = show_spawn};

craton_status craton_world_add_spawn(const craton_world *world, const craton_spawn_options *options,
                                     craton_world **result, craton_error *error)
{
    return cr_world_apply(NULL, world, &stage, options, NULL, result, error);
}
