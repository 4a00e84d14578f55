#include "endless/roads/works.h"

#include <string.h>

cr_roadworks *cr_roadworks_create(craton_context *context, craton_error *error)
{
    cr_roadworks *works = cr_allocate(context, 1, sizeof *works, error);
    if (works)
        *works = (cr_roadworks){
            .bounds = CR_NO_RECT, .size = sizeof *works, .memory = {.context = context}};
    return works;
}

void cr_roadworks_free(void *works)
{
    if (works)
        cr_scratch_release(&((cr_roadworks *)works)->memory);
    cr_free(works);
}

void *cr_roadworks_keep(cr_roadworks *works, const cr_list *list, craton_error *error)
{
    void *copy = cr_scratch_allocate(&works->memory, list->count, list->item_size, error);
    if (copy && list->count > 0)
        memcpy(copy, list->items, list->count * list->item_size);
    works->size += list->count * list->item_size + 2 * (size_t)CR_ALIGNMENT;
    return copy;
}

craton_status cr_add_roadworks(cr_list *list, const cr_roadworks *works, cr_rect area,
                               craton_error *error)
{
    if (!cr_rect_touches(works->bounds, area))
        return CRATON_OK;
    return cr_list_append(list, (const void *)&works, 1, error);
}

static void apply_patch(const cr_road_patch *patch, cr_window window, const cr_raster *raster)
{
    int64_t stride = (int64_t)1 << window.lod;
    int64_t side = CR_ROAD_PATCH_SIDE / stride;
    cr_cell_box own = {patch->left, patch->top, CR_ROAD_PATCH_SIDE, CR_ROAD_PATCH_SIDE};
    cr_cell_box box = window.box;
    int64_t right = CR_MIN(box.left + box.columns, own.left / stride + side);
    int64_t bottom = CR_MIN(box.top + box.rows, own.top / stride + side);
    for (int64_t z = CR_MAX(box.top, own.top / stride); z < bottom; z++) {
        for (int64_t x = CR_MAX(box.left, own.left / stride); x < right; x++) {
            size_t from = cr_box_index(own, x * stride, z * stride);
            size_t sample = cr_box_index(box, x, z);
            if (patch->rises[from] != 0)
                cr_heights(raster->heightmap)[sample] += patch->rises[from];
            if (raster->road_mask)
                raster->road_mask[sample] = CR_MAX(raster->road_mask[sample], patch->mask[from]);
        }
    }
}

void cr_apply_roadworks(const cr_roadworks *works, cr_window window, const cr_raster *raster)
{
    for (size_t i = 0; i < works->patch_count; i++)
        apply_patch(&works->patches[i], window, raster);
}
