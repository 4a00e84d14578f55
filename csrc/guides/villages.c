#include "guides/villages.h"

#include "guides/kind.h"

enum { MAX_STREET_POINTS = 2048, MAIN_STREET_HALVES = 2 };

#define OPTIONS craton_village_guide_options
CR_OPTION_TABLE(village_guide,
                CR_GUIDE_NAME,
                CR_GUIDE_PLACE(at),
                CR_OPTIONAL_INT(houses, 1, 200),
                CR_TEXT(form, CRATON_MAX_GUIDE_NAME_BYTES),
                CR_OPTIONAL_INT(harbour, 0, 1),
                CR_OPTIONAL_DOUBLE(yaw, -1e6, 1e6),
                CR_POINTER_OPTION(streets, POINTS, MAX_STREET_POINTS, -CR_MAX_GUIDE_REACH, CR_MAX_GUIDE_REACH),
                CR_INT(dead_ends, 0, 0, CRATON_MAX_VILLAGE_STREETS - MAIN_STREET_HALVES),
                CR_BOOL(approximate, 0),
                CR_OPTIONAL_SEED(seed),
                CR_GUIDE_ID)
#undef OPTIONS

static bool is_same(const double *a, const double *b)
{
    return a[0] == b[0] && a[1] == b[1];
}

/* A point that only repeats the one before it starts nothing. */
static bool starts_street(const craton_village_guide_options *options, size_t index)
{
    const double *points = options->streets.values;
    const double *point = &points[2 * index];
    if (is_same(point, point - 2))
        return false;
    for (size_t i = 0; i < index; i++)
        if (is_same(point, &points[2 * i]))
            return true;
    return false;
}

size_t cr_guide_street_end(const craton_village_guide_options *options, size_t first)
{
    size_t end = first + 1;
    while (end < options->streets.count && !starts_street(options, end))
        end++;
    return end;
}

static craton_status count_streets(const craton_village_guide_options *options, int *count,
                                   craton_error *error)
{
    size_t main_points = 0;
    for (size_t first = 0; first < options->streets.count; ++*count) {
        const double *points = options->streets.values;
        bool is_joined = is_same(&points[2 * first], options->at);
        for (size_t i = 0; i < main_points && *count >= MAIN_STREET_HALVES; i++)
            is_joined |= is_same(&points[2 * first], &points[2 * i]);
        size_t end = cr_guide_street_end(options, first);
        if (!is_joined || end == first + 1)
            return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                           "the street that starts at streets[%zu] must lead somewhere from `at`%s",
                           first,
                           *count < MAIN_STREET_HALVES ? "" : ", or from a point of the first two");
        main_points = *count < MAIN_STREET_HALVES ? end : main_points;
        first = end;
    }
    return CRATON_OK;
}

static craton_status check(const void *given, craton_error *error)
{
    const craton_village_guide_options *options = given;
    int count = 0;
    CR_TRY(count_streets(options, &count, error));
    if (count == 1 || count > CRATON_MAX_VILLAGE_STREETS)
        return CR_FAIL(
            error, CRATON_ERROR_ARGUMENT,
            "streets must hold 2 to %d streets, got %d; each starts by repeating a point",
            CRATON_MAX_VILLAGE_STREETS, count);
    if (count > 0 && options->yaw != CRATON_AUTO)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "give a yaw or streets, not both");
    if (options->dead_ends > CR_MAX(count - MAIN_STREET_HALVES, 0))
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "dead_ends is %d, but streets holds only %d besides the main street",
                       options->dead_ends, CR_MAX(count - MAIN_STREET_HALVES, 0));
    return CRATON_OK;
}

const cr_guide_kind cr_village_guide = {
    .name = "village",
    .table = &village_guide_table,
    .required = {"at"},
    .place_type = CR_PLACE_VILLAGE,
    .most = CRATON_MAX_VILLAGE_GUIDES,
    .check = check,
};
