/* All that makes a world, before any of it is made. */
#ifndef CR_WORLD_PLAN_H
#define CR_WORLD_PLAN_H

#include "world/world.h"

typedef struct cr_planned_stage {
    bool is_off;
    _Alignas(8) unsigned char options[CR_MAX_STAGE_OPTIONS_SIZE];
} cr_planned_stage;

/* It owns nothing that it points to. */
typedef struct cr_world_plan {
    cr_planned_stage stages[CR_STAGE_COUNT];
    craton_field *field; /* The user's land: this, `heights` or neither. */
    craton_heightmap *heights;
    const double *pins;
    size_t pin_count;
} cr_world_plan;

#define CR_STAGE_BIT(stage) (1U << (uint32_t)(stage))

const char *cr_stage_name(craton_world_stage stage);
const craton_option_table *cr_stage_table(craton_world_stage stage);

/* Every stage on, with its defaults. */
void cr_world_plan_init(cr_world_plan *plan);

craton_status cr_world_plan_build(craton_context *context, const cr_world_plan *plan,
                                  craton_world **world, craton_error *error);

/* For a running stage that would work a while before it has allocated all its maps. */
craton_status cr_check_stage_memory(const craton_world *world, craton_error *error);

#endif
