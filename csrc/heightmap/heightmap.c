#include "heightmap/heightmap.h"

#include "core/options.h"

#include <string.h>

craton_status cr_heightmap_deliver(craton_status status, craton_heightmap *made,
                                   craton_heightmap **result)
{
    if (status == CRATON_OK)
        *result = made;
    else
        craton_heightmap_release(made);
    return status;
}

craton_status cr_heightmap_create(craton_context *context, uint64_t width, uint64_t height,
                                  double spacing_x, double spacing_z, craton_heightmap **heightmap,
                                  craton_error *error)
{
    *heightmap = NULL;
    CR_TRY(cr_grid_check_size(width, height, error));
    CR_TRY(cr_check_range("spacing", spacing_x, CR_MIN_SPACING, CR_MAX_SPACING, error));
    CR_TRY(cr_check_range("spacing", spacing_z, CR_MIN_SPACING, CR_MAX_SPACING, error));
    craton_heightmap *made = cr_object_create(context, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    made->width = (uint32_t)width;
    made->height = (uint32_t)height;
    made->spacing_x = spacing_x;
    made->spacing_z = spacing_z;
    craton_status status =
        cr_buffer_create(context, (size_t)(width * height), sizeof(float), &made->heights, error);
    return cr_heightmap_deliver(status, made, heightmap);
}

craton_status craton_heightmap_create(craton_context *context, const float *heights, uint32_t width,
                                      uint32_t height, double spacing_x, double spacing_z,
                                      craton_heightmap **heightmap, craton_error *error)
{
    CR_REQUIRE_RESULT(heightmap, error);
    CR_REQUIRE(context, error);
    CR_TRY(cr_grid_check_size(width, height, error));
    if (heights)
        CR_TRY(cr_grid_check_values((cr_grid){heights, width, height}, "height", error));
    CR_TRY(cr_heightmap_create(context, width, height, spacing_x, spacing_z, heightmap, error));
    if (heights)
        memcpy(cr_heights(*heightmap), heights, (*heightmap)->heights->size);
    else
        memset(cr_heights(*heightmap), 0, (*heightmap)->heights->size);
    return CRATON_OK;
}

void craton_heightmap_retain(const craton_heightmap *heightmap)
{
    cr_object_retain(heightmap);
}

void craton_heightmap_release(const craton_heightmap *heightmap)
{
    if (!cr_object_release(heightmap))
        return;
    craton_buffer_release(heightmap->heights);
    craton_buffer_release(heightmap->voids);
    cr_object_destroy((void *)heightmap);
}

uint32_t craton_heightmap_width(const craton_heightmap *heightmap)
{
    return heightmap ? heightmap->width : 0;
}

uint32_t craton_heightmap_height(const craton_heightmap *heightmap)
{
    return heightmap ? heightmap->height : 0;
}

double craton_heightmap_spacing_x(const craton_heightmap *heightmap)
{
    return heightmap ? heightmap->spacing_x : 0;
}

double craton_heightmap_spacing_z(const craton_heightmap *heightmap)
{
    return heightmap ? heightmap->spacing_z : 0;
}

craton_buffer *craton_heightmap_heights(const craton_heightmap *heightmap)
{
    return heightmap ? heightmap->heights : NULL;
}

craton_buffer *craton_heightmap_voids(const craton_heightmap *heightmap)
{
    return heightmap ? heightmap->voids : NULL;
}

void cr_heightmap_drop_empty_voids(craton_heightmap *heightmap)
{
    if (heightmap->voids && !memchr(heightmap->voids->data, 1, heightmap->voids->size)) {
        craton_buffer_release(heightmap->voids);
        heightmap->voids = NULL;
    }
}

craton_status craton_heightmap_set_voids(craton_heightmap *heightmap, const uint8_t *voids,
                                         craton_error *error)
{
    CR_REQUIRE(heightmap, error);
    craton_buffer *marks = NULL;
    if (voids) {
        size_t count = cr_heightmap_count(heightmap);
        CR_TRY(cr_buffer_create(heightmap->object.context, count, 1, &marks, error));
        uint8_t *marked = marks->data;
        for (size_t i = 0; i < count; i++)
            marked[i] = voids[i] != 0;
    }
    craton_buffer_release(heightmap->voids);
    heightmap->voids = marks;
    cr_heightmap_drop_empty_voids(heightmap);
    return CRATON_OK;
}

craton_bool craton_heightmap_is_elevation(const craton_heightmap *heightmap)
{
    return heightmap && heightmap->is_elevation;
}

void craton_heightmap_set_elevation(craton_heightmap *heightmap, craton_bool is_elevation)
{
    if (heightmap)
        heightmap->is_elevation = is_elevation != 0;
}
