/* Making a style: its document is merged over its base, copied, and read section by section. */
#include "style/style.h"

#include "core/shared.h"
#include "style/builtin.h"
#include "style/document.h"
#include "style/files.h"
#include "style/land.h"
#include "style/merge.h"
#include "style/models.h"
#include "style/rule.h"

typedef struct section {
    const char *key;
    cr_json_type type;
    cr_section_reader *read;
} section;

/* In the order of reading, so that each can refer to those before it. */
static const section sections[] = {
    {"rules", CR_JSON_OBJECT, cr_read_style_rules},
    {"models", CR_JSON_OBJECT, cr_read_style_models},
    {"materials", CR_JSON_ARRAY, cr_read_style_materials},
    {"climate", CR_JSON_OBJECT, cr_read_style_climate},
    {"biomes", CR_JSON_ARRAY, cr_read_style_biomes},
    {"paint", CR_JSON_OBJECT, cr_read_style_paint},
    {"water", CR_JSON_OBJECT, cr_read_style_water},
    {"fixtures", CR_JSON_ARRAY, cr_read_style_fixtures},
    {"buildings", CR_JSON_ARRAY, cr_read_style_buildings},
    {"stonework", CR_JSON_OBJECT, cr_read_style_stonework},
    {"farmland", CR_JSON_OBJECT, cr_read_style_farmland},
    {"villages", CR_JSON_OBJECT, cr_read_style_villages},
    {"roads", CR_JSON_OBJECT, cr_read_style_roads},
    {"names", CR_JSON_OBJECT, cr_read_style_names},
    {"plants", CR_JSON_ARRAY, cr_read_style_plants},
    {"props", CR_JSON_ARRAY, cr_read_style_props},
    {"sky", CR_JSON_OBJECT, cr_read_style_sky},
};

static const cr_json empty_list = {.type = CR_JSON_ARRAY};
static const cr_json empty_object = {.type = CR_JSON_OBJECT};

/* Keys that say how to read a document, and so are no part of the style. */
static const char *const envelope_keys[] = {"kind", "version", "base", "files"};

static craton_status check_envelope(const cr_json *document, craton_error *error)
{
    CR_TRY(cr_json_expect(document, CR_JSON_OBJECT, "a style", error));
    CR_TRY(cr_recipe_check_given(document, "style", CR_STYLE_VERSION, error));
    const char *keys[2 + CR_COUNT(envelope_keys) + CR_COUNT(sections)] = {"name", "land"};
    size_t count = 2;
    for (size_t i = 0; i < CR_COUNT(envelope_keys); i++)
        keys[count++] = envelope_keys[i];
    for (size_t i = 0; i < CR_COUNT(sections); i++)
        keys[count++] = sections[i].key;
    CR_TRY(cr_json_check_keys(document, keys, count, error));
    const cr_json *files = cr_recipe_optional(document, "files");
    if (files)
        CR_TRY(cr_json_expect(files, CR_JSON_OBJECT, "files", error));
    return cr_document_check_size(document, error);
}

/* Merges `*document` over its "base", or else over `fallback`, which may be NULL. */
static craton_status merge_with_base(cr_style_reader *reader, const cr_json **document,
                                     const cr_json *fallback)
{
    const cr_json *name = cr_recipe_optional(*document, "base");
    const cr_json *base = fallback ? fallback : &empty_object;
    if (name) {
        cr_embedded_style builtin;
        CR_TRY(cr_json_expect(name, CR_JSON_STRING, "base", reader->error));
        CR_TRY(cr_recipe_within(
            "base", cr_find_builtin_style(name->string, &builtin, reader->error), reader->error));
        if (fallback)
            return CR_FAIL(reader->error, CRATON_ERROR_FORMAT,
                           "base: it would discard the style that is being changed; leave it out, "
                           "or change the style '%.80s' instead",
                           name->string);
        CR_TRY(cr_json_parse((const char *)builtin.json, builtin.size, &reader->work, &base,
                             reader->error));
        CR_TRY(merge_with_base(reader, &base, NULL));
    }
    reader->base_rules = cr_recipe_optional(base, "rules");
    CR_TRY(cr_style_merge(base, *document, &reader->work, document, reader->error));
    return cr_document_check_size(*document, reader->error);
}

static craton_status read_section(cr_style_reader *reader, const section *row)
{
    const cr_json *value = cr_recipe_optional(reader->style->document, row->key);
    if (value) {
        CR_TRY(cr_style_expect(reader, value, row->type));
        return cr_style_at(reader, value, row->read(reader, value));
    }
    craton_status status =
        row->read(reader, row->type == CR_JSON_ARRAY ? &empty_list : &empty_object);
    if (status == CRATON_OK || status == CRATON_ERROR_MEMORY || reader->is_placed)
        return status;
    return CR_FAIL(reader->error, CRATON_ERROR_FORMAT,
                   "the style has no '%s'; give it, or start from a built-in style, as with "
                   "\"base\": \"" CR_DEFAULT_STYLE "\"",
                   row->key);
}

static craton_status read_style(cr_style_reader *reader, const cr_json *document)
{
    craton_style *style = reader->style;
    CR_TRY(check_envelope(document, reader->error));
    reader->inner_files = cr_recipe_optional(document, "files");
    CR_TRY(merge_with_base(reader, &document, reader->base ? reader->base->document : NULL));
    CR_TRY(cr_document_copy(document, envelope_keys, CR_COUNT(envelope_keys), &style->memory,
                            &style->document, reader->error));

    style->name = "unnamed";
    CR_TRY(cr_style_read_name(reader, cr_recipe_optional(style->document, "name"), &style->name));
    CR_TRY(cr_style_read_choice(reader, cr_recipe_optional(style->document, "land"), "land",
                                cr_land_names, CR_COUNT(cr_land_names), &style->land));
    for (size_t i = 0; i < CR_COUNT(sections); i++)
        CR_TRY(read_section(reader, &sections[i]));
    cr_style_warn_of_misspelt_rules(reader);
    return cr_style_check_models_used(reader);
}

craton_status cr_style_create(craton_context *context, const cr_json *document,
                              const craton_style *base, const cr_style_source *source,
                              craton_style **style, craton_error *error)
{
    craton_style *made = cr_object_create(context, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    made->memory.context = context;
    made->handles = CR_LIST(context, cr_style_handle);
    made->files = CR_LIST(context, cr_style_file);

    craton_error cause = {0};
    cr_style_reader reader = {.context = context,
                              .style = made,
                              .error = &cause,
                              .work = {.context = context},
                              .base = base,
                              .source = source,
                              .named_files = CR_LIST(context, cr_named_file),
                              .model_users = CR_LIST(context, const char *)};
    craton_status status = read_style(&reader, document);
    cr_list_release(&reader.named_files);
    cr_list_release(&reader.model_users);
    cr_scratch_release(&reader.work);
    if (status == CRATON_OK) {
        *style = made;
        return CRATON_OK;
    }
    craton_style_release(made);
    if (error)
        *error = cause;
    return cr_recipe_failure(status, error);
}

craton_status cr_style_of_embedded(craton_context *context, const unsigned char *json, size_t size,
                                   craton_style **style, craton_error *error)
{
    *style = cr_shared_find(context, json);
    if (*style)
        return CRATON_OK;
    cr_scratch work = {.context = context};
    const cr_json *document = NULL;
    craton_status status = cr_json_parse((const char *)json, size, &work, &document, error);
    if (status == CRATON_OK)
        status = cr_style_create(context, document, NULL, &(cr_style_source){0}, style, error);
    cr_scratch_release(&work);
    if (status == CRATON_OK)
        cr_shared_add(*style, json);
    return status;
}

craton_status craton_style_builtin(craton_context *context, const char *name, craton_style **style,
                                   craton_error *error)
{
    CR_REQUIRE_RESULT(style, error);
    CR_REQUIRE(context, error);
    CR_REQUIRE(name, error);
    cr_embedded_style builtin;
    CR_TRY(cr_find_builtin_style(name, &builtin, error));
    return cr_style_of_embedded(context, builtin.json, builtin.size, style, error);
}
