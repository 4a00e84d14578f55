#include "style/props.h"

#include "core/maths.h"
#include "style/plants.h"

#include <string.h>

static const char *const facing_names[] = {"random", "downhill", "water", "road", "village"};

/* A prop's name is its kind among the places. */
static const char *const other_places[] = {"village", "door", "well",    "bridge", "peak",
                                           "lake",    "site", "dungeon", "spawn"};

#define OPTIONS cr_prop_kind
CR_PRIVATE_OPTION_TABLE(prop, CR_DOUBLE(spacing, 400, 1, 1e6), CR_DOUBLE(clear, 0, 0, 1000),
                        CR_DOUBLE(max_slope, 0.25, 0, CR_PI / 2),
                        CR_DOUBLES(scale_range, 0.01, 100, 1, 1),
                        CR_OPTIONAL_DOUBLE(slope_alignment, 0, 1))
#undef OPTIONS

static craton_status read_facing(cr_style_reader *reader, const cr_json *value, cr_prop_kind *kind)
{
    if (!value || value->type != CR_JSON_NUMBER)
        return cr_style_read_choice(reader, value, "way of facing", facing_names,
                                    CR_COUNT(facing_names), &kind->facing);
    kind->facing = CR_FACING_YAW;
    return cr_style_read_number(reader, value, -1e3, 1e3, &kind->yaw);
}

static craton_status check_name(cr_style_reader *reader, const cr_json *entry, const char *name)
{
    for (size_t i = 0; i < CR_COUNT(other_places); i++)
        if (strcmp(name, other_places[i]) == 0)
            return CR_STYLE_FAIL(
                reader, entry,
                "a world's places have that kind already; choose another name, such as 'old_%s'",
                name);
    return CRATON_OK;
}

static craton_status read_kind(cr_style_reader *reader, const cr_json *entry, void *item)
{
    static const char *const others[] = {"name", "shape", "where", "scale", "facing"};
    cr_prop_kind *kind = item;
    kind->name = cr_style_name_of(entry);
    CR_TRY(check_name(reader, entry, kind->name));
    CR_TRY(cr_style_read_object(reader, entry, &prop_table, others, CR_COUNT(others), kind));
    CR_TRY(cr_style_check_scale_range(reader, entry, kind->scale_range));
    const cr_json *shape = NULL;
    CR_TRY(cr_style_require(reader, entry, "shape", &shape));
    CR_TRY(cr_style_read_shape(reader, shape, kind->name, &kind->shape));
    /* A tower would look as if it were falling, and an upright camp would be half buried. */
    if (kind->slope_alignment == CRATON_AUTO)
        kind->slope_alignment = kind->shape.radius > kind->shape.height ? 1 : 0;
    CR_TRY(read_facing(reader, cr_recipe_optional(entry, "facing"), kind));
    CR_TRY(cr_style_read_rule(reader, entry, "where", CR_SITE_ROADS, 1, &kind->where));
    return cr_style_read_rule(reader, entry, "scale", CR_SITE_ROADS, 1, &kind->scale);
}

craton_status cr_read_style_props(cr_style_reader *reader, const cr_json *section)
{
    cr_style_props *props = cr_style_allocate(reader, 1, sizeof *props);
    if (!props)
        return CRATON_ERROR_MEMORY;
    cr_style_list list = {0};
    CR_TRY(cr_style_read_named_list(reader, section, 0, CRATON_MAX_STYLE_PROPS,
                                    sizeof(cr_prop_kind), read_kind, &list));
    *props = (cr_style_props){.kinds = list.items, .count = list.count};
    reader->style->props = props;
    return CRATON_OK;
}
