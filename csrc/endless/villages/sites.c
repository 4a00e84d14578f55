#include "endless/villages/sites.h"

#include "craton/guides_sites.h"
#include "endless/guides.h"
#include "world/guided/site_shape.h"

/* In world metres, so that no sample depends on its window. */
static craton_status mark_site(const cr_query *query, const cr_guide *guide, cr_window window,
                               cr_scratch *work, uint8_t *fixed_ground)
{
    cr_platform platform;
    CR_TRY(cr_shape_site(guide, cr_endless_edit(query->world, guide->id), (cr_vec2){0}, work,
                         &platform, query->error));
    bool is_flat = ((const craton_site_guide_options *)guide->options)->flat;
    uint8_t bits = CRATON_GROUND_KEPT_CLEAR | (is_flat ? CRATON_GROUND_KEPT_LEVEL : 0);
    double spacing = cr_lod_spacing(window.lod);
    double diagonal = cr_norm(spacing, spacing);
    cr_cell_box own =
        cr_window_over(cr_rect_expand(cr_site_bounds(&platform), diagonal), window.lod).box;
    cr_cell_box box = window.box;
    int64_t right = CR_MIN(box.left + box.columns, own.left + own.columns);
    int64_t bottom = CR_MIN(box.top + box.rows, own.top + own.rows);
    for (int64_t z = CR_MAX(box.top, own.top); z < bottom; z++) {
        for (int64_t x = CR_MAX(box.left, own.left); x < right; x++) {
            cr_vec2 at = {(double)x * spacing, (double)z * spacing};
            if (cr_platform_distance(&platform, at, 2 * diagonal) < diagonal)
                fixed_ground[cr_box_index(box, x, z)] |= bits;
        }
    }
    return CRATON_OK;
}

craton_status cr_mark_sites(const cr_query *query, cr_window window, const cr_raster *raster)
{
    cr_rect area = cr_rect_expand(cr_window_bounds(window), 2 * cr_lod_spacing(window.lod));
    cr_scratch work = {.context = query->context};
    cr_list guides;
    craton_status status = cr_find_guides(query, CRATON_GUIDE_SITE, area, &guides);
    for (size_t i = 0; i < guides.count && status == CRATON_OK; i++)
        status = mark_site(query, cr_guide_at(&guides, i), window, &work, raster->fixed_ground);
    cr_list_release(&guides);
    cr_scratch_release(&work);
    return status;
}

craton_status cr_is_on_site(const cr_query *query, cr_vec2 at, bool *is_on)
{
    *is_on = false;
    cr_scratch work = {.context = query->context};
    cr_list guides;
    craton_status status = cr_find_guides(query, CRATON_GUIDE_SITE, cr_rect_around(at, 0), &guides);
    for (size_t i = 0; i < guides.count && status == CRATON_OK; i++) {
        const cr_guide *guide = cr_guide_at(&guides, i);
        cr_platform platform;
        status = cr_shape_site(guide, cr_endless_edit(query->world, guide->id), (cr_vec2){0}, &work,
                               &platform, query->error);
        *is_on |= status == CRATON_OK && cr_platform_distance(&platform, at, HUGE_VAL) <= 0;
    }
    cr_list_release(&guides);
    cr_scratch_release(&work);
    return status;
}
