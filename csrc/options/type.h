/* What describes a type of option that points to its value. Numeric types are core/options.h's. */
#ifndef CR_OPTIONS_TYPE_H
#define CR_OPTIONS_TYPE_H

#include "core/options.h"
#include "core/recipe.h"

struct craton_guides;
struct cr_style_source;

enum { CR_MAX_COMPANION_KEYS = 3 };

/* Where a recipe's options are read from. */
typedef struct cr_option_source {
    craton_context *context;
    const cr_json *object;
    const cr_recipe_folder *folder;      /* May be NULL. */
    const struct cr_style_source *files; /* Reads models. A table with none needs none. */
    const char *other_key;               /* A key of the object that is no option, or NULL. */
} cr_option_source;

/* `member` is the option's place in its struct. It is all zeros for the default, which is empty. */
typedef struct cr_option_type {
    bool (*is_empty)(const void *member);

    /* These are never called on an empty member. `check` may be NULL. */
    craton_status (*check)(const craton_option *row, const void *member, craton_error *error);
    bool (*equal)(const craton_option *row, const void *a, const void *b);
    /* Makes a borrowed value an owned one, in place. */
    craton_status (*keep)(craton_context *context, const craton_option *row, void *member,
                          craton_error *error);
    craton_status (*put)(cr_json_writer *json, const craton_option *row, const void *member,
                         const cr_recipe_folder *folder, craton_error *error);

    /* Gives an empty member an owned value, if the source has one. */
    craton_status (*get)(const cr_option_source *source, const craton_option *row, void *member,
                         craton_error *error);
    void (*release)(void *member);

    /* Keys that a recipe has beside the option's own. */
    const char *companion_keys[CR_MAX_COMPANION_KEYS];
    /* How many levels below its object get a line for each value. */
    uint32_t spread_depth;
} cr_option_type;

/* The start of a `craton_guides`. Guides hold options, so this is how an option can hold them. */
typedef struct cr_guides_head {
    cr_object object;
    void (*release)(const struct craton_guides *guides);
    bool (*equal)(const struct craton_guides *a, const struct craton_guides *b);
} cr_guides_head;

/* Each is in the file of its name, but the three lists share list.c. */
extern const cr_option_type cr_text_option, cr_list_option, cr_field_option, cr_heightmap_option,
    cr_style_option, cr_guides_option, cr_rings_option, cr_mask_option, cr_model_option,
    cr_styles_option;

#endif
