/* The materials that draw a raster's ground with a style's textures. */
#ifndef CR_VEGETATION_GROUND_LAYERS_H
#define CR_VEGETATION_GROUND_LAYERS_H

#include "raster/raster.h"
#include "style/biomes.h"
#include "style/materials.h"

/* A layer for each of `materials`, laid by the raster's weights, land use and roads over UVs that
 * run from 0 to 1 across it. `colors` has three sRGB bytes for each sample. */
craton_status cr_make_ground_material(const cr_raster *raster, const uint8_t *colors,
                                      const cr_style_materials *materials,
                                      craton_pbr_material **ground, craton_error *error);

/* The same in two steps, for rasters that must match. The layers have their biomes' colours, and
 * no map. Each raster's material shares their textures. */
craton_status cr_make_ground_layers(craton_context *context, const cr_style_materials *materials,
                                    const cr_style_biomes *biomes, craton_pbr_material **layers,
                                    craton_error *error);
craton_status cr_map_ground_layers(const cr_raster *raster, const cr_style_materials *materials,
                                   const craton_pbr_material *layers, craton_pbr_material **ground,
                                   craton_error *error);

/* Such a material's layer for a use, alone, or NULL if the style has none. Crops and rocks keep
 * their colours. */
craton_status cr_make_use_material(const craton_pbr_material *ground,
                                   const cr_style_materials *materials, cr_ground_use use,
                                   craton_pbr_material **material, craton_error *error);

#endif
