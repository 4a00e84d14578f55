/** Ready-made endless ground, as plain fields of height in metres. `height` stretches one upwards
 *  and `spacing` sideways; change both together to keep its slopes. */
#ifndef CRATON_PRESETS_H
#define CRATON_PRESETS_H

#include "field.h"

typedef struct craton_hills_options {
    uint32_t struct_size;
    uint32_t reserved;
    uint64_t seed;
    double height;  /**< Roughly, of the highest tops. */
    double spacing; /**< Roughly, from one hill to the next. */
} craton_hills_options;

CRATON_API void craton_hills_options_init(craton_hills_options *options, size_t size);
CRATON_API const craton_option_table *craton_hills_options_table(void);

/** Rounded hills with side valleys, above broad vales near y = 0. */
CRATON_API craton_status craton_field_hills(craton_context *context,
                                            const craton_hills_options *options,
                                            craton_field **field, craton_error *error);

typedef struct craton_mountains_options {
    uint32_t struct_size;
    uint32_t reserved;
    uint64_t seed;
    double height;  /**< Roughly, of the highest peaks. */
    double spacing; /**< Roughly, from one range to the next. */
} craton_mountains_options;

CRATON_API void craton_mountains_options_init(craton_mountains_options *options, size_t size);
CRATON_API const craton_option_table *craton_mountains_options_table(void);

/** Ranges with branching spurs and gullies, above smooth valley floors near y = 0. */
CRATON_API craton_status craton_field_mountains(craton_context *context,
                                                const craton_mountains_options *options,
                                                craton_field **field, craton_error *error);

typedef struct craton_dunes_options {
    uint32_t struct_size;
    uint32_t reserved;
    uint64_t seed;
    double height;  /**< Of the tallest dunes above their feet. */
    double spacing; /**< From one crest to the next. */
    double wind;    /**< Where it blows from, in radians clockwise from north (-z). */
} craton_dunes_options;

CRATON_API void craton_dunes_options_init(craton_dunes_options *options, size_t size);
CRATON_API const craton_option_table *craton_dunes_options_table(void);

/** Wandering crests of sand, gentle to windward and steep in the lee. */
CRATON_API craton_status craton_field_dunes(craton_context *context,
                                            const craton_dunes_options *options,
                                            craton_field **field, craton_error *error);

typedef struct craton_archipelago_options {
    uint32_t struct_size;
    uint32_t reserved;
    uint64_t seed;
    double height;  /**< Roughly, of the highest tops. */
    double spacing; /**< Roughly, from one island to the next. */
    double depth;   /**< Of the open sea. */
    double land;    /**< Roughly, the share of the world that is dry. */
} craton_archipelago_options;

CRATON_API void craton_archipelago_options_init(craton_archipelago_options *options, size_t size);
CRATON_API const craton_option_table *craton_archipelago_options_table(void);

/** Islands with beaches and shelves, in a sea whose surface is y = 0. */
CRATON_API craton_status craton_field_archipelago(craton_context *context,
                                                  const craton_archipelago_options *options,
                                                  craton_field **field, craton_error *error);

typedef struct craton_canyons_options {
    uint32_t struct_size;
    uint32_t reserved;
    uint64_t seed;
    double height;  /**< Of the mesas. */
    double spacing; /**< Roughly, from one canyon to the next. */
} craton_canyons_options;

CRATON_API void craton_canyons_options_init(craton_canyons_options *options, size_t size);
CRATON_API const craton_option_table *craton_canyons_options_table(void);

/** Canyons whose floors wind at y = 0, between stepped cliffs and level mesas. */
CRATON_API craton_status craton_field_canyons(craton_context *context,
                                              const craton_canyons_options *options,
                                              craton_field **field, craton_error *error);

#endif
