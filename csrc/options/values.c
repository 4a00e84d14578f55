#include "options/values.h"

#include "core/maths.h"

#include <string.h>

static const cr_option_type *const types[] = {
    [CRATON_OPTION_TEXT] = &cr_text_option,   [CRATON_OPTION_NUMBERS] = &cr_list_option,
    [CRATON_OPTION_POINTS] = &cr_list_option, [CRATON_OPTION_OUTLINE] = &cr_list_option,
    [CRATON_OPTION_FIELD] = &cr_field_option, [CRATON_OPTION_HEIGHTMAP] = &cr_heightmap_option,
    [CRATON_OPTION_STYLE] = &cr_style_option, [CRATON_OPTION_GUIDES] = &cr_guides_option,
    [CRATON_OPTION_RINGS] = &cr_rings_option, [CRATON_OPTION_MASK] = &cr_mask_option,
    [CRATON_OPTION_MODEL] = &cr_model_option, [CRATON_OPTION_STYLES] = &cr_styles_option,
};

/* NULL for a numeric option. */
static const cr_option_type *type_of(const craton_option *row)
{
    return types[row->type];
}

static const void *member_of(const craton_option *row, const void *options)
{
    return (const char *)options + row->offset;
}

static void *place_of(const craton_option *row, void *options)
{
    return (char *)options + row->offset;
}

/* Whether it has a value behind a pointer. */
static bool has_value(const craton_option *row, const void *options)
{
    return type_of(row) && !type_of(row)->is_empty(member_of(row, options));
}

craton_status cr_options_borrow(const craton_option_table *table, const void *given, void *options,
                                craton_error *error)
{
    CR_TRY(cr_options_read(table, given, options, error));
    CR_EACH_OPTION (row, table)
        if (has_value(row, options) && type_of(row)->check)
            CR_TRY(type_of(row)->check(row, member_of(row, options), error));
    return CRATON_OK;
}

craton_status cr_options_keep(craton_context *context, const craton_option_table *table,
                              const void *given, void *options, craton_error *error)
{
    craton_status status = cr_options_borrow(table, given, options, error);
    CR_EACH_OPTION (row, table) {
        bool is_kept = false;
        if (status == CRATON_OK && has_value(row, options)) {
            status = type_of(row)->keep(context, row, place_of(row, options), error);
            is_kept = status == CRATON_OK;
        }
        /* What is still borrowed must never be released. */
        if (type_of(row) && !is_kept)
            cr_option_reset(row, options);
    }
    return status;
}

void cr_options_release(const craton_option_table *table, void *options)
{
    CR_EACH_OPTION (row, table) {
        if (type_of(row)) {
            type_of(row)->release(place_of(row, options));
            cr_option_reset(row, options);
        }
    }
}

static bool is_same_value(const craton_option *row, const void *a, const void *b)
{
    if (!type_of(row))
        return memcmp(member_of(row, a), member_of(row, b), cr_option_size(row)) == 0;
    if (has_value(row, a) && has_value(row, b))
        return type_of(row)->equal(row, member_of(row, a), member_of(row, b));
    return has_value(row, a) == has_value(row, b);
}

bool cr_options_same_values(const craton_option_table *table, const void *a, const void *b)
{
    CR_EACH_OPTION (row, table)
        if (!is_same_value(row, a, b))
            return false;
    return true;
}

bool cr_option_is_set(const craton_option *row, const void *options)
{
    return type_of(row) ? has_value(row, options) : !cr_option_is_default(row, options);
}

/* Recipes */

static craton_option_table table_of_row(const craton_option_table *table, const craton_option *row)
{
    return (craton_option_table){table->size, 1, table->name, row};
}

craton_status cr_options_to_json(cr_json_writer *json, const char *key, const char *kind,
                                 const craton_option_table *table, const void *options,
                                 const cr_recipe_folder *folder, craton_error *error)
{
    uint32_t usual_depth = json->spread_depth;
    CR_EACH_OPTION (row, table)
        if (has_value(row, options))
            json->spread_depth =
                CR_MAX(json->spread_depth, usual_depth + type_of(row)->spread_depth);

    cr_json_open_object(json, key);
    if (kind)
        cr_json_put_string(json, "kind", kind);
    CR_EACH_OPTION (row, table) {
        if (!type_of(row))
            cr_recipe_put_option(json, row, options);
        else if (has_value(row, options))
            CR_TRY(type_of(row)->put(json, row, member_of(row, options), folder, error));
    }
    cr_json_close_object(json);
    json->spread_depth = usual_depth;
    return CRATON_OK;
}

static craton_status check_keys(const cr_option_source *source, const craton_option_table *table,
                                craton_error *error)
{
    const char *keys[CR_MAX_OPTIONS * (1 + CR_MAX_COMPANION_KEYS) + 1];
    size_t count = cr_recipe_add_keys(table, keys, 0);
    CR_EACH_OPTION (row, table)
        for (size_t i = 0; type_of(row) && i < CR_MAX_COMPANION_KEYS; i++)
            if (type_of(row)->companion_keys[i])
                keys[count++] = type_of(row)->companion_keys[i];
    if (source->other_key)
        keys[count++] = source->other_key;
    return cr_json_check_keys(source->object, keys, count, error);
}

craton_status cr_options_from_json(const cr_option_source *source, const craton_option_table *table,
                                   void *options, craton_error *error)
{
    CR_TRY(cr_json_expect(source->object, CR_JSON_OBJECT, "it", error));
    CR_TRY(check_keys(source, table, error));
    CR_EACH_OPTION (row, table) {
        craton_option_table alone = table_of_row(table, row);
        CR_TRY(type_of(row) ? type_of(row)->get(source, row, place_of(row, options), error)
                            : cr_recipe_get_options(source->object, &alone, options, error));
    }
    return CRATON_OK;
}
