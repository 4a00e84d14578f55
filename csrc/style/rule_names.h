/* The names that a rule may read: a site's inputs, a style's entries, and its named rules. */
#ifndef CR_STYLE_RULE_NAMES_H
#define CR_STYLE_RULE_NAMES_H

#include "style/rule.h"

/* The coordinates come after the site's inputs. */
enum { CR_NAME_X = CR_INPUT_MATERIAL, CR_NAME_Z, CR_FIXED_NAMES };

extern const char *const cr_fixed_rule_names[CR_FIXED_NAMES];

/* Inputs that name an entry of one of the style's lists. */
typedef struct cr_input_family {
    const char *prefix, *kind, *list;
    cr_site_input first;
    size_t most;
} cr_input_family;

extern const cr_input_family cr_input_families[2];

enum { CR_ENTRY_INPUTS = CRATON_TEXTURE_COUNT + CRATON_MAX_STYLE_BIOMES };

/* The input that becomes known last, of all that a rule reads. */
typedef struct cr_latest_input {
    cr_site_phase phase;
    const char *name;
} cr_latest_input;

typedef struct cr_named_value {
    const cr_json *source; /* Of a named rule. */
    const craton_field *field;
    cr_latest_input latest;
    bool is_being_read, is_used;
} cr_named_value;

/* It is filled as the names are first used. */
typedef struct cr_style_rules {
    const char **names; /* The fixed ones, and then the section's. */
    cr_named_value *values;
    size_t count;
    cr_named_value *entries; /* The families' inputs, from CR_INPUT_MATERIAL on. */
} cr_style_rules;

cr_site_phase cr_input_phase(cr_site_input input);

/* NULL if the name has no family's prefix. */
const cr_input_family *cr_input_family_of(const char *name);

/* `what` is its kind, for the error. */
craton_status cr_find_rule_name(const char *what, const char *name, const char *const *names,
                                size_t count, size_t *index, craton_error *error);

/* The input for a name of that family, such as "biome:beach". */
craton_status cr_find_entry_input(const craton_style *style, const cr_input_family *family,
                                  const char *name, cr_site_input *input, craton_error *error);

#endif
