/* Voids are base64 of a bit for each sample, row after row, lowest bit first. */
#include "world/landform_recipe.h"

#include "core/base64.h"

#include <string.h>

static size_t packed_size(const craton_heightmap *heights)
{
    return (cr_heightmap_count(heights) + 7) / 8;
}

craton_status cr_landform_put_marks(cr_json_writer *json, const craton_heightmap *heights,
                                    craton_error *error)
{
    if (heights->is_elevation)
        cr_json_put_bool(json, "elevation", true);
    if (!heights->voids)
        return CRATON_OK;
    size_t size = packed_size(heights);
    uint8_t *bits = cr_allocate(heights->object.context, size, 1, error);
    if (!bits)
        return CRATON_ERROR_MEMORY;
    memset(bits, 0, size);
    const uint8_t *voids = heights->voids->data;
    for (size_t i = 0; i < cr_heightmap_count(heights); i++)
        bits[i / 8] |= (uint8_t)((voids[i] != 0) << i % 8);
    cr_json_put_base64(json, "voids", bits, size);
    cr_free(bits);
    return CRATON_OK;
}

static craton_status get_voids(const cr_json *text, craton_heightmap *heights, craton_error *error)
{
    size_t size = packed_size(heights);
    size_t count = cr_heightmap_count(heights);
    CR_TRY(cr_json_expect(text, CR_JSON_STRING, "voids", error));
    if (text->count != cr_base64_length(size))
        return CR_FAIL(error, CRATON_ERROR_FORMAT, "voids has %u characters, and needs %zu",
                       text->count, cr_base64_length(size));
    CR_TRY(cr_buffer_create(heights->object.context, count, 1, &heights->voids, error));
    uint8_t *voids = heights->voids->data;
    if (!cr_base64_decode(text->string, voids, size))
        return CR_FAIL(error, CRATON_ERROR_FORMAT, "voids holds a character foreign to base64");
    /* Unpacked in place, and so from the end. */
    for (size_t i = count; i-- > 0;)
        voids[i] = voids[i / 8] >> i % 8 & 1;
    cr_heightmap_drop_empty_voids(heights);
    return CRATON_OK;
}

craton_status cr_landform_get_marks(const cr_json *landform, craton_heightmap *heights,
                                    craton_error *error)
{
    const cr_json *elevation = cr_recipe_optional(landform, "elevation");
    const cr_json *voids = cr_recipe_optional(landform, "voids");
    if (!elevation && !voids)
        return CRATON_OK;
    if (!heights)
        return CR_FAIL(error, CRATON_ERROR_FORMAT, "elevation and voids go with heights");
    if (elevation) {
        CR_TRY(cr_json_expect(elevation, CR_JSON_BOOL, "elevation", error));
        heights->is_elevation = elevation->number != 0;
    }
    return voids ? get_voids(voids, heights, error) : CRATON_OK;
}
