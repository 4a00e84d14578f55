/* An option that holds a list of styles. As with one style, none is read or written here. */
#include "craton/style.h"
#include "options/type.h"

static bool is_empty(const void *member)
{
    return ((const craton_styles *)member)->count == 0;
}

static craton_status check(const craton_option *row, const void *member, craton_error *error)
{
    const craton_styles *styles = member;
    if (styles->count > cr_option_limit(row))
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "%s must have at most %zu styles, got %zu",
                       row->name, cr_option_limit(row), styles->count);
    for (size_t i = 0; i < styles->count; i++)
        if (!styles->items || !styles->items[i])
            return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "%s.items[%zu] must not be NULL",
                           row->name, i);
    return CRATON_OK;
}

static bool equal(const craton_option *row, const void *a, const void *b)
{
    (void)row;
    const craton_styles *one = a;
    const craton_styles *other = b;
    bool is_equal = one->count == other->count;
    for (size_t i = 0; is_equal && i < one->count; i++)
        is_equal = craton_style_equal(one->items[i], other->items[i]);
    return is_equal;
}

static craton_status keep(craton_context *context, const craton_option *row, void *member,
                          craton_error *error)
{
    (void)row;
    craton_styles *styles = member;
    const craton_style **items =
        (const craton_style **)cr_allocate(context, styles->count, sizeof(craton_style *), error);
    if (!items)
        return CRATON_ERROR_MEMORY;
    for (size_t i = 0; i < styles->count; i++)
        craton_style_retain(items[i] = styles->items[i]);
    styles->items = items;
    return CRATON_OK;
}

static void release(void *member)
{
    const craton_styles *styles = member;
    for (size_t i = 0; i < styles->count; i++)
        craton_style_release(styles->items[i]);
    cr_free((void *)styles->items);
}

const cr_option_type cr_styles_option = {
    .is_empty = is_empty,
    .check = check,
    .equal = equal,
    .keep = keep,
    .release = release,
};
