/* The guides for what covers the ground, the dungeon and the spawn point. */
#include "craton/guides_cover.h"
#include "guides/kind.h"

#define OPTIONS craton_paint_guide_options
CR_OPTION_TABLE(paint_guide, CR_GUIDE_NAME, CR_GUIDE_AREA, CR_OPTIONAL_DOUBLE(density, 0, 8),
                CR_OPTIONAL_DOUBLE(roughness, 0, 1e4), CR_OPTIONAL_DOUBLE(softness, 0, 1e5),
                CR_TEXT(fallback, CRATON_MAX_GUIDE_NAME_BYTES))
#undef OPTIONS

static craton_status check_paint(const void *options, craton_error *error)
{
    const craton_paint_guide_options *paint = options;
    if (paint->field && paint->softness != CRATON_AUTO)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "softness is for an outline or a mask; soften a field with smoothstep");
    return cr_check_guide_area(CR_AREA_OF(paint), error);
}

const cr_guide_kind cr_paint_guide = {
    .name = "paint",
    .table = &paint_guide_table,
    .required = {"name"},
    .check = check_paint,
};

#define OPTIONS craton_dungeon_guide_options
CR_OPTION_TABLE(dungeon_guide, CR_GUIDE_PLACE(at), CR_OPTIONAL_DOUBLE(yaw, -1e3, 1e3), CR_BOOL(approximate, 0))
#undef OPTIONS

const cr_guide_kind cr_dungeon_guide = {
    .name = "dungeon",
    .table = &dungeon_guide_table,
    .required = {"at"},
    .place_type = CR_PLACE_DUNGEON,
};

#define OPTIONS craton_spawn_guide_options
CR_OPTION_TABLE(spawn_guide, CR_GUIDE_PLACE(at), CR_OPTIONAL_DOUBLE(yaw, -1e3, 1e3), CR_BOOL(approximate, 0))
#undef OPTIONS

const cr_guide_kind cr_spawn_guide = {
    .name = "spawn",
    .table = &spawn_guide_table,
    .required = {"at"},
    .place_type = CR_PLACE_SPAWN,
};
