/* What the readers of a style's sections share.
 *
 * A section's reader fills memory from `cr_style_allocate`, and points its member of
 * `reader->style` at it. It may use the sections before its own, and may keep pointers into the
 * document. It frees nothing, even on failure: the style owns all that it made.
 *
 * An error starts with the path to a value, which is found from the value's address, as in
 * `plants[3] "palm".shape.height: ...`. Everything here does that itself. Pass the status of any
 * other call through `cr_style_at`. A member that is null counts as left out.
 *
 *     static craton_status read_crop(cr_style_reader *reader, const cr_json *entry, void *item)
 *     {
 *         cr_crop *crop = item;
 *         static const char *const others[] = {"name", "colors"};
 *         crop->name = cr_style_name_of(entry);
 *         CR_TRY(cr_style_read_object(reader, entry, &crop_table, others, CR_COUNT(others), crop));
 *         const cr_json *colors = NULL;
 *         CR_TRY(cr_style_require(reader, entry, "colors", &colors));
 *         return cr_style_read_colors(reader, colors, MAX_COLORS, &crop->colors);
 *     }
 */
#ifndef CR_STYLE_READER_H
#define CR_STYLE_READER_H

#include "core/options.h"
#include "core/recipe.h"
#include "style/style.h"

typedef struct cr_style_reader {
    craton_context *context;
    craton_style *style;
    craton_error *error; /* Never NULL. */
    cr_scratch work;     /* Released when the reading ends. */

    /* The rest is not for the readers of sections. */
    bool is_placed; /* The error has its path. */
    const craton_style *base;
    const cr_json *base_rules; /* The section of the style that it changes, or NULL. */
    const cr_style_source *source;
    const cr_json *inner_files; /* The document's "files", or NULL. */
    cr_list named_files;        /* Of `cr_named_file`s. */
    cr_list model_users;        /* The names that `cr_style_models_for` was asked. */
} cr_style_reader;

/* `section` has the type that its row in style.c gives, and is empty if it was left out. */
typedef craton_status cr_section_reader(cr_style_reader *reader, const cr_json *section);
cr_section_reader cr_read_style_rules, cr_read_style_models, cr_read_style_materials,
    cr_read_style_climate, cr_read_style_biomes, cr_read_style_paint, cr_read_style_water,
    cr_read_style_fixtures, cr_read_style_buildings, cr_read_style_stonework,
    cr_read_style_villages, cr_read_style_farmland, cr_read_style_roads, cr_read_style_names,
    cr_read_style_plants, cr_read_style_props, cr_read_style_sky;

/* Errors */

/* Puts the path to `value` before the error's message. False if it is not in the document. */
bool cr_style_prefix_path(const cr_json *document, const cr_json *value, craton_error *error);

/* The same, unless the message has a path already. */
void cr_style_place_error(cr_style_reader *reader, const cr_json *value);

/* Passes `status` on, and does that if it is a failure. */
static inline craton_status cr_style_at(cr_style_reader *reader, const cr_json *value,
                                        craton_status status)
{
    if (status != CRATON_OK)
        cr_style_place_error(reader, value);
    return status;
}

#define CR_STYLE_FAIL(reader, value, ...)                                                          \
    cr_style_at(reader, value, CR_FAIL((reader)->error, CRATON_ERROR_FORMAT, __VA_ARGS__))

/* What the style owns */

/* Zeros that last as long as the style. NULL when out of memory. */
void *cr_style_allocate(cr_style_reader *reader, size_t count, size_t item_size);

/* Has the style call `release` at its end, newest first and before its memory goes. If this fails,
 * it has called it already. */
craton_status cr_style_keep(cr_style_reader *reader, void *handle, void (*release)(void *handle));

/* Objects */

craton_status cr_style_expect(cr_style_reader *reader, const cr_json *value, cr_json_type type);

/* A member that must be there. `cr_recipe_optional` gives one that need not be. */
craton_status cr_style_require(cr_style_reader *reader, const cr_json *object, const char *key,
                               const cr_json **member);

/* Refuses what is no object, and a key that is given twice or is neither among `other_keys` nor a
 * row of `table`. Either may be NULL. */
craton_status cr_style_check_keys(cr_style_reader *reader, const cr_json *object,
                                  const craton_option_table *table, const char *const *other_keys,
                                  size_t other_count);

/* These take a CR_PRIVATE_OPTION_TABLE of numeric rows, whose members are doubles and 32-bit
 * integers. They write no other member, and the struct needs no `struct_size`. */
void cr_style_set_defaults(const craton_option_table *table, void *result);

/* Sets the members that `object` names, leaves the rest, and does not judge its other keys. */
craton_status cr_style_read_options(cr_style_reader *reader, const cr_json *object,
                                    const craton_option_table *table, void *result);

/* All three: checks the keys, sets the defaults and reads. A NULL `object` gives the defaults. */
craton_status cr_style_read_object(cr_style_reader *reader, const cr_json *object,
                                   const craton_option_table *table, const char *const *other_keys,
                                   size_t other_count, void *result);

/* Values. A NULL `value` leaves the result as it is, so each may follow `cr_recipe_optional`. */

craton_status cr_style_read_number(cr_style_reader *reader, const cr_json *value, double min,
                                   double max, double *number);

/* Text of 1 to CRATON_MAX_STYLE_NAME_BYTES bytes. It may hold any character. */
craton_status cr_style_read_name(cr_style_reader *reader, const cr_json *value, const char **name);

/* One of `names`, exactly. `what` is its kind, as in "unknown biome 'x'; did you mean ...". */
craton_status cr_style_read_choice(cr_style_reader *reader, const cr_json *value, const char *what,
                                   const char *const *names, size_t count, int32_t *index);

/* sRGB, as 0xRRGGBB. */
craton_status cr_style_read_color(cr_style_reader *reader, const cr_json *value, uint32_t *color);

/* Lists, for which the same holds. A list past `most` is CRATON_ERROR_LIMIT. */

typedef struct cr_color_list {
    const uint32_t *colors;
    size_t count;
} cr_color_list;

typedef struct cr_name_list {
    const char *const *names;
    size_t count;
} cr_name_list;

/* One, or a list of 1 to `most`. */
craton_status cr_style_read_colors(cr_style_reader *reader, const cr_json *value, size_t most,
                                   cr_color_list *list);
craton_status cr_style_read_names(cr_style_reader *reader, const cr_json *value, size_t most,
                                  cr_name_list *list);

typedef struct cr_style_list {
    void *items;
    const char *const *names; /* NULL unless the list is a named one. */
    size_t count;
} cr_style_list;

/* Fills one zeroed item. */
typedef craton_status cr_item_reader(cr_style_reader *reader, const cr_json *entry, void *item);

/* A list of `least` to `most` entries of any type. */
craton_status cr_style_read_list(cr_style_reader *reader, const cr_json *value, size_t least,
                                 size_t most, size_t item_size, cr_item_reader *read,
                                 cr_style_list *list);

/* One entry that is not a list, or a list of 1 to `most`. */
craton_status cr_style_read_one_or_list(cr_style_reader *reader, const cr_json *value, size_t most,
                                        size_t item_size, cr_item_reader *read,
                                        cr_style_list *list);

/* A list of objects that each have a "name" of their own. All of `list` is set before the first
 * is read, so that entries can refer to each other. */
craton_status cr_style_read_named_list(cr_style_reader *reader, const cr_json *value, size_t least,
                                       size_t most, size_t item_size, cr_item_reader *read,
                                       cr_style_list *list);

/* Of an entry of a named list. */
static inline const char *cr_style_name_of(const cr_json *entry)
{
    return cr_json_find(entry, "name")->string;
}

/* The user's files, which the style keeps, saves and releases. A NULL `value` is as above. The
 * document comes to name a file by its hash, so let nothing depend on a file's name. */

/* One file's name, or a list of 1 to CRATON_MAX_STYLE_VARIANTS. */
craton_status cr_style_read_models(cr_style_reader *reader, const cr_json *value,
                                   cr_model_list *models);

/* The name of a PNG or a JPEG. Its texture repeats. */
craton_status cr_style_read_picture(cr_style_reader *reader, const cr_json *value,
                                    craton_image_texture **texture);

/* Sets `models` if the section "models" has this name, and otherwise leaves it. Ask for every
 * plant, prop, building and fixture, since a name there that nothing asks for is an error. */
craton_status cr_style_models_for(cr_style_reader *reader, const char *name, cr_model_list *models);

#endif
