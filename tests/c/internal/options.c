/* Options that point to their values, through a table that has every such type. */
#include "../check.h"

#include "options/values.h"

#include <math.h>

typedef struct guide_options {
    uint32_t struct_size;
    int32_t houses;
    const char *title;
    craton_list widths, path, shore;
    const craton_field *mask;
    const craton_heightmap *ground;
} guide_options;

#define OPTIONS guide_options
CR_PRIVATE_OPTION_TABLE(guide,
                        CR_INT(houses, 3, 0, 9),
                        CR_TEXT(title, 16),
                        CR_NUMBERS(widths, 3, 0, 50),
                        CR_POINTS(path, 2),
                        CR_OUTLINE(shore, 5),
                        CR_FIELD(mask),
                        CR_HEIGHTMAP(ground))
#undef OPTIONS

static const double square[] = {0, 0, 4, 0, 4, 4, 0, 4, 0, 0};

static guide_options defaults(void)
{
    guide_options options;
    cr_options_init(&guide_table, &options, sizeof options);
    return options;
}

static guide_options plain_values(void)
{
    static const double widths[] = {1.5, 0.1, 50};
    guide_options options = defaults();
    options.houses = 7;
    options.title = "\"Fj\xc3\xb6rd\"\n";
    options.widths = (craton_list){widths, 3};
    options.path = (craton_list){square + 2, 2};
    options.shore = (craton_list){square, 5};
    return options;
}

static craton_status write_json(craton_context *context, const guide_options *options,
                                uint32_t spread_depth, craton_buffer **text)
{
    cr_json_writer json = cr_json_begin(context, spread_depth, &last_error);
    craton_status status =
        cr_options_to_json(&json, NULL, NULL, &guide_table, options, NULL, &last_error);
    return cr_recipe_finish(&json, status, text, &last_error);
}

/* Release `options` afterwards, whatever the status. */
static craton_status read_json(craton_context *context, const char *text, guide_options *options)
{
    cr_scratch work = {.context = context};
    cr_option_source source = {.context = context};
    *options = defaults();
    craton_status status = cr_json_parse(text, strlen(text), &work, &source.object, &last_error);
    if (status == CRATON_OK)
        status = cr_options_from_json(&source, &guide_table, options, &last_error);
    cr_scratch_release(&work);
    return status;
}

static void test_numbers_are_always_written_and_data_if_set(craton_context *context)
{
    const guide_options cases[] = {defaults(), plain_values()};
    const char *expected[] = {
        "{\"houses\":3}",
        "{\"houses\":7,\"title\":\"\\\"Fj\xc3\xb6rd\\\"\\u000a\",\"widths\":[1.5,0.1,50],"
        "\"path\":[[4,0],[4,4]],\"shore\":[[0,0],[4,0],[4,4],[0,4],[0,0]]}"};
    for (size_t i = 0; i < CR_COUNT(cases); i++) {
        craton_buffer *text;
        CHECK_OK(write_json(context, &cases[i], 0, &text));
        CHECK(strcmp(craton_buffer_data(text), expected[i]) == 0);
        craton_buffer_release(text);
    }
}

static void test_kept_values_are_copies(craton_context *context)
{
    char title[] = "Ashby";
    double widths[] = {1, 2};
    craton_heightmap *ground;
    CHECK_OK(craton_heightmap_create(context, NULL, 2, 2, 1, 1, &ground, &last_error));
    guide_options given = defaults();
    given.title = title;
    given.widths = (craton_list){widths, 2};
    given.ground = ground;
    guide_options kept;
    CHECK_OK(cr_options_keep(context, &guide_table, &given, &kept, &last_error));

    /* Each change makes the two differ, and taking it back makes them equal again. */
    float *heights = craton_buffer_data(craton_heightmap_heights(ground));
    for (int step = 0; step < 6; step++) {
        CHECK(cr_options_same_values(&guide_table, &given, &kept) == (step % 2 == 0));
        if (step / 2 == 0)
            title[0] ^= 1;
        else if (step / 2 == 1)
            widths[1] = 5 - widths[1];
        else
            heights[3] = 1 - heights[3];
    }
    given.widths.count = 1;
    CHECK(!cr_options_same_values(&guide_table, &given, &kept));
    cr_options_release(&guide_table, &kept);
    craton_heightmap_release(ground);
}

static void test_every_way_to_be_empty_is_the_default(craton_context *context)
{
    guide_options usual = defaults();
    guide_options given = defaults();
    given.title = "";
    given.shore.values = square;
    CHECK(cr_options_same_values(&guide_table, &given, &usual));
    guide_options kept;
    CHECK_OK(cr_options_keep(context, &guide_table, &given, &kept, &last_error));
    CHECK(!kept.title && !kept.shore.values);
    CHECK_OK(read_json(context, "{\"title\": null, \"shore\": [], \"mask\": null}", &kept));
    CHECK(cr_options_same_values(&guide_table, &kept, &usual));
}

static void test_an_older_struct_gets_defaults(void)
{
    guide_options given = plain_values();
    guide_options whole;
    given.struct_size = offsetof(guide_options, path) + sizeof(double *);
    CHECK_OK(cr_options_borrow(&guide_table, &given, &whole, &last_error));
    CHECK(whole.widths.count == 3 && !whole.path.values && whole.shore.count == 0);
}

#define CHECK_REFUSED(member, value, words)                                                        \
    do {                                                                                           \
        guide_options given = plain_values();                                                      \
        guide_options kept;                                                                        \
        given.member = value;                                                                      \
        CHECK_FAILS(cr_options_keep(context, &guide_table, &given, &kept, &last_error),            \
                    CRATON_ERROR_ARGUMENT, words);                                                 \
        cr_options_release(&guide_table, &kept);                                                   \
    } while (0)
#define LIST(count, ...) ((craton_list){(const double[]){__VA_ARGS__}, count})

static void test_bad_values_are_named(craton_context *context)
{
    CHECK_REFUSED(houses, 10, "houses must be 0 to 9");
    CHECK_REFUSED(title, "seventeen letters", "title must be at most 16 bytes long, got 17");
    CHECK_REFUSED(title, "\xff", "title must be UTF-8");
    CHECK_REFUSED(widths, LIST(2, 1, 51), "widths[1] must be 0 to 50, got 51");
    CHECK_REFUSED(widths, LIST(1, (double)NAN), "widths[0] must be 0 to 50, got NaN");
    CHECK_REFUSED(widths, LIST(SIZE_MAX, 0), "widths must be a list of at most 3 numbers");
    CHECK_REFUSED(path, ((craton_list){NULL, 1}), "path.values must not be NULL");
    CHECK_REFUSED(path, LIST(2, 0, 0, 1, HUGE_VAL), "path[1] is off the map at (1, infinity)");
    CHECK_REFUSED(shore, LIST(2, 0, 0, 1, 1), "shore must be an outline of at least 3 points");
    CHECK_REFUSED(shore, LIST(4, 0, 0, 4, 0, 0, 4, 4, 4), "shore[1] and shore[3] cross");
}

static void test_bad_recipes_are_named(craton_context *context)
{
    static const char *const cases[][2] = {
        {"{\"titel\": \"a\"}", "did you mean 'title'"},
        {"{\"title\": 3}", "title must be"},
        {"{\"title\": \"a\", \"widths\": [1, \"2\"]}", "widths[1] must be"},
        {"{\"widths\": [1, 2, 3, 4]}", "at most 3 numbers, got 4"},
        {"{\"widths\": [-1]}", "widths[0] must be 0 to 50"},
        {"{\"path\": [[0, 0], [1, 2, 3]]}", "path[1] must be two numbers"},
        {"{\"shore\": [[0, 0], [4, 4], [4, 0], [0, 4]]}", "shore[0] and shore[2] cross"},
        {"{\"mask\": 3}", "mask: "},
        {"{\"spacing\": 3}", "spacing goes with ground"},
        {"{\"ground\": {}}", "ground: "},
    };
    for (size_t i = 0; i < CR_COUNT(cases); i++) {
        guide_options options;
        CHECK(read_json(context, cases[i][0], &options) != CRATON_OK);
        CHECK(strstr(last_error.message, cases[i][1]));
        cr_options_release(&guide_table, &options);
    }
}

/* As a binding does that knows only the numeric types, and sets each option to its default. */
static void test_an_older_binding_passes_over_them(void)
{
    guide_options options = plain_values();
    guide_options expected = plain_values();
    expected.houses = 3;
    CR_EACH_OPTION (row, &guide_table)
        CHECK_OK(craton_options_set(&guide_table, &options, row->name, row->defaults, row->count,
                                    &last_error));
    CHECK(cr_options_same_values(&guide_table, &options, &expected));
    CHECK_FAILS(craton_options_set(&guide_table, &options, "path", square, 2, &last_error),
                CRATON_ERROR_ARGUMENT, "path is not numeric");
    CHECK_FAILS(craton_options_set_text(&guide_table, &options, "title", "a", &last_error),
                CRATON_ERROR_ARGUMENT, "title is not numeric");
}

static craton_status check_round_trip(craton_context *context, const guide_options *kept)
{
    craton_buffer *text = NULL;
    craton_buffer *again = NULL;
    guide_options read = defaults();
    craton_status status = write_json(context, kept, 1, &text);
    if (status == CRATON_OK)
        status = read_json(context, craton_buffer_data(text), &read);
    if (status == CRATON_OK)
        status = write_json(context, &read, 1, &again);
    if (status == CRATON_OK) {
        CHECK(strcmp(craton_buffer_data(text), craton_buffer_data(again)) == 0);
        guide_options same_field = read;
        same_field.mask = kept->mask;
        CHECK(read.mask && cr_options_same_values(&guide_table, &same_field, kept));
    }
    cr_options_release(&guide_table, &read);
    craton_buffer_release(text);
    craton_buffer_release(again);
    return status;
}

static craton_status keep_write_and_read(craton_context *context)
{
    craton_field *mask = NULL;
    craton_heightmap *ground = NULL;
    craton_status status = craton_field_noise(context, NULL, &mask, &last_error);
    if (status == CRATON_OK)
        status = craton_heightmap_create(context, (const float[]){1, 2, 3, 4, 5, 6}, 3, 2, 7, 9,
                                         &ground, &last_error);
    if (status == CRATON_OK)
        status = craton_heightmap_set_voids(ground, (const uint8_t[6]){0, 1}, &last_error);
    guide_options given = plain_values();
    guide_options kept = defaults();
    given.mask = mask;
    given.ground = ground;
    if (status == CRATON_OK)
        status = cr_options_keep(context, &guide_table, &given, &kept, &last_error);
    craton_field_release(mask);
    craton_heightmap_release(ground);
    if (status == CRATON_OK)
        status = check_round_trip(context, &kept);
    cr_options_release(&guide_table, &kept);
    return status;
}

int main(void)
{
    craton_context *context = new_context(1, CRATON_SIMD_AUTO);
    test_numbers_are_always_written_and_data_if_set(context);
    test_kept_values_are_copies(context);
    test_every_way_to_be_empty_is_the_default(context);
    test_an_older_struct_gets_defaults();
    test_bad_values_are_named(context);
    test_bad_recipes_are_named(context);
    test_an_older_binding_passes_over_them();
    finish_context(context);
    check_survives_faults(keep_write_and_read);
    return 0;
}
