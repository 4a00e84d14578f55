/* A style's textures, which all of an endless world's scenes share. */
#ifndef CR_ENDLESS_MATERIALS_H
#define CR_ENDLESS_MATERIALS_H

#include "endless/endless.h"
#include "style/materials.h"

typedef struct cr_endless_materials {
    const cr_style_materials *style;
    craton_pbr_material *ground;                      /* With its layers, and no map. */
    craton_pbr_material *of_use[CR_GROUND_USE_COUNT]; /* NULL where the style has none. */
} cr_endless_materials;

/* They are made when first asked for, and last as long as the world. */
craton_status cr_get_materials(const cr_query *query, uint32_t style,
                               const cr_endless_materials **materials);
void cr_endless_materials_free(cr_endless_materials *materials);

#endif
