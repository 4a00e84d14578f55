#include "endless/materials.h"

#include "endless/styles.h"
#include "vegetation/ground_layers.h"

static craton_status make(const cr_query *query, const craton_style *style,
                          cr_endless_materials *made)
{
    CR_TRY(cr_make_ground_layers(query->context, style->materials, style->biomes, &made->ground,
                                 query->error));
    for (cr_ground_use use = CR_GROUND_FIELD; use < CR_GROUND_USE_COUNT; use++)
        CR_TRY(cr_make_use_material(made->ground, style->materials, use, &made->of_use[use],
                                    query->error));
    return CRATON_OK;
}

/* Threads that ask together each make them, and all take the first that are finished. */
craton_status cr_get_materials(const cr_query *query, uint32_t style,
                               const cr_endless_materials **materials)
{
    cr_endless_materials *_Atomic *kept = &((craton_endless_world *)query->world)->materials[style];
    *materials = atomic_load(kept);
    if (*materials)
        return CRATON_OK;
    cr_endless_materials *made = cr_allocate(query->context, 1, sizeof *made, query->error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    const craton_style *own = cr_endless_style(query->world, style);
    *made = (cr_endless_materials){.style = own->materials};
    craton_status status = make(query, own, made);
    cr_endless_materials *none = NULL;
    if (status != CRATON_OK || !atomic_compare_exchange_strong(kept, &none, made))
        cr_endless_materials_free(made);
    *materials = atomic_load(kept);
    return status;
}

void cr_endless_materials_free(cr_endless_materials *materials)
{
    if (!materials)
        return;
    craton_pbr_material_release(materials->ground);
    for (size_t use = 0; use < CR_GROUND_USE_COUNT; use++)
        craton_pbr_material_release(materials->of_use[use]);
    cr_free(materials);
}
