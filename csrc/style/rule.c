/* A name in a rule is resolved as it is read. One of the section "rules" is replaced by its field,
 * which is read on first use, so their order is free and a cycle shows as a rule that is still
 * being read. A site's input becomes a node that carries the input's number. */
#include "style/rule.h"

#include "core/context.h"
#include "core/names.h"
#include "field/compile.h"
#include "field/expression.h"
#include "style/rule_names.h"

#include <string.h>

typedef struct rule_reader {
    cr_style_reader *style;
    const cr_style_rules *rules;
    cr_expression_reader expressions;
    cr_latest_input latest;
    bool lacks_entry; /* It failed on a biome or a material that the style does not have. */
} rule_reader;

static void release_field(void *field)
{
    craton_field_release(field);
}

static craton_status make_leaf(cr_style_reader *reader, const cr_node *node, cr_named_value *value)
{
    craton_field *field = NULL;
    CR_TRY(cr_field_create(reader->context, node, &field, reader->error));
    CR_TRY(cr_style_keep(reader, field, release_field));
    value->field = field;
    return CRATON_OK;
}

static craton_status make_input(cr_style_reader *reader, cr_site_input input, const char *name,
                                cr_named_value *value)
{
    cr_node node = cr_node_of(CR_NODE_INPUT);
    node.input_id = input;
    CR_TRY(cr_node_set_name(reader->context, &node, name, reader->error));
    craton_status status = make_leaf(reader, &node, value);
    if (status == CRATON_OK)
        value->latest = (cr_latest_input){cr_input_phase(input), node.data->data};
    craton_buffer_release(node.data);
    return status;
}

static craton_status read_field(rule_reader *in, const cr_json *source, const craton_field **field)
{
    cr_style_reader *reader = in->style;
    const craton_field *made = NULL;
    craton_status status = cr_expression_read(&in->expressions, source, &made, reader->error);
    CR_TRY(cr_style_at(reader, source, status));
    CR_TRY(cr_style_keep(reader, (craton_field *)made, release_field));
    *field = made;
    return CRATON_OK;
}

static craton_status read_named_rule(rule_reader *in, cr_named_value *value)
{
    if (value->is_being_read)
        return CR_FAIL(in->style->error, CRATON_ERROR_FORMAT,
                       "it uses '%.80s', which leads back to it; rules cannot form a cycle",
                       value->source->key);
    cr_latest_input outer = in->latest;
    in->latest = (cr_latest_input){0};
    value->is_being_read = true;
    craton_status status = read_field(in, value->source, &value->field);
    value->is_being_read = false;
    CR_TRY(status);
    value->latest = in->latest;
    in->latest = outer;
    return CRATON_OK;
}

/* The list may be read later, and then refuses whatever this passes over. */
static craton_status find_entry(rule_reader *in, const cr_input_family *family, const char *name,
                                cr_named_value **value)
{
    cr_site_input input = 0;
    in->lacks_entry =
        cr_find_entry_input(in->style->style, family, name, &input, in->style->error) != CRATON_OK;
    if (in->lacks_entry)
        return CRATON_ERROR_FORMAT;
    *value = &in->rules->entries[input - CR_INPUT_MATERIAL];
    return (*value)->field ? CRATON_OK : make_input(in->style, input, name, *value);
}

/* Improves on the error for an unknown name, if it is a biome's, a material's or a formula. */
static craton_status explain_unknown(const cr_style_reader *reader, const char *name)
{
    for (const cr_input_family *family = cr_input_families;
         family < cr_input_families + CR_COUNT(cr_input_families); family++) {
        const cr_json *list = cr_recipe_optional(reader->style->document, family->list);
        for (const cr_json *entry = list ? list->first : NULL; entry; entry = entry->next) {
            const cr_json *text = cr_json_find(entry, "name");
            if (text && text->type == CR_JSON_STRING && strcmp(text->string, name) == 0)
                return CR_FAIL(reader->error, CRATON_ERROR_FORMAT,
                               "unknown input or rule '%.80s'; did you mean '%s%.80s'?", name,
                               family->prefix, name);
        }
    }
    if (!strpbrk(name, "<>=+*/("))
        return CRATON_ERROR_FORMAT;
    return CR_FAIL(reader->error, CRATON_ERROR_FORMAT,
                   "'%.80s' is no input or rule; write a formula as a list, such as "
                   "[\"less\", \"slope\", 0.2]",
                   name);
}

static craton_status find_value(rule_reader *in, const char *name, cr_named_value **value)
{
    const cr_style_rules *rules = in->rules;
    size_t index = 0;
    if (cr_find_rule_name("input or rule", name, rules->names, rules->count, &index,
                          in->style->error) != CRATON_OK)
        return explain_unknown(in->style, name);
    *value = &rules->values[index];
    (*value)->is_used = true;
    if ((*value)->field)
        return CRATON_OK;
    if (index >= CR_FIXED_NAMES)
        return read_named_rule(in, *value);
    if (index < CR_NAME_X)
        return make_input(in->style, (cr_site_input)index, name, *value);
    cr_node coordinate = cr_node_of(CR_NODE_COORDINATE);
    coordinate.settings.axis = index == CR_NAME_X ? CRATON_AXIS_X : CRATON_AXIS_Z;
    return make_leaf(in->style, &coordinate, *value);
}

static craton_status find(void *data, const char *name, const craton_field **field,
                          craton_error *error)
{
    (void)error; /* It is the style reader's. */
    rule_reader *in = data;
    cr_named_value *value = NULL;
    const cr_input_family *family = cr_input_family_of(name);
    CR_TRY(family ? find_entry(in, family, name, &value) : find_value(in, name, &value));
    if (value->latest.phase > in->latest.phase)
        in->latest = value->latest;
    *field = value->field;
    return CRATON_OK;
}

static void begin(cr_style_reader *reader, rule_reader *in)
{
    *in = (rule_reader){.style = reader,
                        .rules = reader->style->rules,
                        .expressions = {.context = reader->context, .names = {find, in}}};
}

static uint32_t emit_any_input(void *data, cr_assembler *code, uint32_t input, const char *name)
{
    (void)data;
    (void)input;
    (void)name;
    return cr_emit_input(code, CR_BY_COLUMN);
}

/* Only compiling tells, since a part under a warp counts again. */
static craton_status check_size(cr_style_reader *reader, const craton_field *field)
{
    cr_field_scope scope = {.most_steps = CRATON_MAX_STYLE_RULE_STEPS,
                            .emit_input = emit_any_input};
    cr_assembler code = cr_assembler_begin(reader->context, reader->error);
    code.scope = &scope;
    uint32_t axes[3];
    for (int axis = 0; axis < 3; axis++)
        axes[axis] = cr_emit_input(&code, CR_BY_COLUMN);
    uint32_t result = cr_emit_field(&code, field, 2, axes);
    cr_program *program = NULL;
    craton_status status = cr_assembler_finish(&code, &result, 1, &program);
    cr_program_free(program);
    return status;
}

craton_status cr_style_read_rule_value(cr_style_reader *reader, const cr_json *value,
                                       cr_site_phase phase, cr_rule *rule)
{
    if (!value)
        return CRATON_OK;
    *rule = (cr_rule){.document = reader->style->document, .source = value};
    if (value->type == CR_JSON_NUMBER) {
        rule->number = value->number;
        return CRATON_OK;
    }
    rule_reader in;
    begin(reader, &in);
    CR_TRY(read_field(&in, value, &rule->field));
    if (in.latest.phase > phase)
        return CR_STYLE_FAIL(reader, value,
                             "it reads '%.80s', which is not known yet when this rule runs",
                             in.latest.name);
    if (rule->field->node.kind != CR_NODE_CONSTANT)
        return cr_style_at(reader, value, check_size(reader, rule->field));
    rule->number = rule->field->node.settings.value;
    rule->field = NULL;
    return CRATON_OK;
}

craton_status cr_style_read_rule(cr_style_reader *reader, const cr_json *object, const char *key,
                                 cr_site_phase phase, double fallback, cr_rule *rule)
{
    *rule = (cr_rule){.number = fallback};
    return cr_style_read_rule_value(reader, object ? cr_recipe_optional(object, key) : NULL, phase,
                                    rule);
}

static craton_status add_name(cr_style_reader *reader, const cr_json *member, cr_style_rules *rules)
{
    const cr_input_family *family = cr_input_family_of(member->key);
    if (family)
        return CR_STYLE_FAIL(reader, member, "a rule's name cannot start with '%s'",
                             family->prefix);
    for (size_t i = 0; i < rules->count; i++)
        if (strcmp(member->key, rules->names[i]) == 0)
            return CR_STYLE_FAIL(reader, member, "%s has that name already; choose another",
                                 i < CR_FIXED_NAMES ? "an input" : "an earlier rule");
    rules->values[rules->count].source = member;
    rules->names[rules->count++] = member->key;
    return CRATON_OK;
}

/* A style with biomes of its own inherits rules about its base's. Those fail only if it uses them.
 */
static craton_status check_named_rule(cr_style_reader *reader, cr_named_value *value)
{
    rule_reader in;
    begin(reader, &in);
    craton_status status = read_named_rule(&in, value);
    if (!in.lacks_entry)
        return status;
    reader->is_placed = false;
    return CRATON_OK;
}

craton_status cr_read_style_rules(cr_style_reader *reader, const cr_json *section)
{
    if (section->count > CRATON_MAX_STYLE_RULES)
        return cr_style_at(reader, section,
                           CR_FAIL(reader->error, CRATON_ERROR_LIMIT,
                                   "%u named rules is past the limit of %d", section->count,
                                   CRATON_MAX_STYLE_RULES));
    size_t most = CR_FIXED_NAMES + section->count;
    cr_style_rules *rules = cr_style_allocate(reader, 1, sizeof *rules);
    const char **names = rules ? cr_style_allocate(reader, most, sizeof *names) : NULL;
    cr_named_value *values =
        names ? cr_style_allocate(reader, most + CR_ENTRY_INPUTS, sizeof *values) : NULL;
    if (!values)
        return CRATON_ERROR_MEMORY;
    *rules = (cr_style_rules){names, values, CR_FIXED_NAMES, values + most};
    memcpy((void *)names, (const void *)cr_fixed_rule_names, sizeof cr_fixed_rule_names);
    CR_JSON_EACH (member, section)
        if (member->type != CR_JSON_NULL)
            CR_TRY(add_name(reader, member, rules));
    reader->style->rules = rules;

    for (size_t i = CR_FIXED_NAMES; i < rules->count; i++)
        if (!values[i].field)
            CR_TRY(check_named_rule(reader, &values[i]));
    return CRATON_OK;
}

/* A paint's field may read a rule that the style does not, so this is no error. */
void cr_style_warn_of_misspelt_rules(const cr_style_reader *reader)
{
    const cr_style_rules *rules = reader->style->rules;
    const char *old_names[CRATON_MAX_STYLE_RULES];
    size_t old_count = 0;
    for (size_t i = CR_FIXED_NAMES; reader->base_rules && i < rules->count; i++)
        if (cr_json_find(reader->base_rules, rules->names[i]))
            old_names[old_count++] = rules->names[i];
    for (size_t i = CR_FIXED_NAMES; old_count > 0 && i < rules->count; i++) {
        const char *name = rules->names[i];
        if (rules->values[i].is_used || cr_json_find(reader->base_rules, name))
            continue;
        const char *meant = cr_nearest_name(name, old_names, old_count);
        if (meant)
            cr_warn(reader->context,
                    "rules: '%.80s' is new, and nothing in the style uses it; did you mean to "
                    "change '%.80s'?",
                    name, meant);
    }
}
