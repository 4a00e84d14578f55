/* A style's rules: fields over a site's inputs, in the forms of field/expression.h.
 * rule_set.h runs them. */
#ifndef CR_STYLE_RULE_H
#define CR_STYLE_RULE_H

#include "craton/field.h"
#include "style/reader.h"
#include "style/site_inputs.h"

/* It owns nothing, and lasts as long as its style. Zeroed, it is the number 0. */
typedef struct cr_rule {
    const craton_field *field; /* NULL for a number. */
    double number;
    const cr_json *document; /* With `source`, these say where it was written. */
    const cr_json *source;
    /* For a field from outside a style. Its inputs are found here by name, must be known in
     * `phase`, and its noise keeps its own seed. */
    const craton_style *scope;
    cr_site_phase phase;
} cr_rule;

/* What a name in such a field stands for: one of the style's rules, or if that is NULL an input. */
typedef struct cr_rule_name {
    const craton_field *rule;
    cr_site_input input;
} cr_rule_name;

craton_status cr_rule_find_name(const cr_rule *rule, const char *name, cr_rule_name *found,
                                craton_error *error);

static inline bool cr_rule_is_zero(const cr_rule *rule)
{
    return !rule->field && rule->number == 0;
}

/* Reads `value` for a stage that knows no more than `phase`. NULL leaves `rule` as it is. */
craton_status cr_style_read_rule_value(cr_style_reader *reader, const cr_json *value,
                                       cr_site_phase phase, cr_rule *rule);

/* The same for a member, which is the number `fallback` if it is left out. */
craton_status cr_style_read_rule(cr_style_reader *reader, const cr_json *object, const char *key,
                                 cr_site_phase phase, double fallback, cr_rule *rule);

/* Once every section is read: of each new rule that none uses, and whose name is near an old one.
 */
void cr_style_warn_of_misspelt_rules(const cr_style_reader *reader);

#endif
