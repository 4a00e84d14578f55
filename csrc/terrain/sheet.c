#include "terrain/sheet.h"

#include "core/dispatch.h"
#include "terrain/sheet_kernels.h"

CR_DECLARE_KERNELS(cr_sheet_kernels, cr_sheet_kernels_for)

static size_t vertex_count(cr_patch patch)
{
    return (size_t)patch.columns * patch.rows;
}

static cr_patch with_apron(cr_patch patch)
{
    return (cr_patch){
        {patch.start[0] - 1, patch.start[1] - 1}, patch.columns + 2, patch.rows + 2, patch.lod};
}

size_t cr_sheet_size(const craton_terrain *terrain, cr_patch patch)
{
    return 2 * ((size_t)patch.columns + patch.rows) + vertex_count(with_apron(patch)) +
           terrain->painting.mask_count * vertex_count(patch);
}

cr_sheet cr_sheet_in(const craton_terrain *terrain, cr_patch patch, float *memory)
{
    cr_sheet sheet = {.patch = patch};
    sheet.masks = memory;
    sheet.heights = sheet.masks + terrain->painting.mask_count * vertex_count(patch);
    sheet.offsets[0] = sheet.heights + vertex_count(with_apron(patch));
    sheet.uvs[0] = sheet.offsets[0] + patch.columns;
    sheet.offsets[1] = sheet.uvs[0] + patch.columns;
    sheet.uvs[1] = sheet.offsets[1] + patch.rows;
    return sheet;
}

craton_status cr_sheet_read(const craton_terrain *terrain, uint64_t revision,
                            cr_field_reader *reader, const cr_sheet *sheet, craton_error *error)
{
    cr_patch patch = sheet->patch;
    double step = cr_terrain_step(terrain, patch.lod);
    float *values = sheet->masks;
    for (uint32_t i = 0; i < terrain->painting.layer_count; i++) {
        const craton_field *mask = terrain->painting.layers[i].mask;
        if (!mask)
            continue;
        CR_TRY(cr_field_read_grid(reader, mask, patch.columns, patch.rows, patch.start,
                                  (const double[]){step, step}, values, error));
        values += vertex_count(patch);
    }
    return cr_terrain_read_patch(terrain, revision, reader, with_apron(patch), sheet->heights,
                                 error);
}

void cr_sheet_tile(const cr_sheet *sheet, double texture_size)
{
    for (int axis = 0; axis < 2; axis++) {
        double phase = fmod(sheet->origin[axis], texture_size);
        phase += phase < 0 ? texture_size : 0;
        uint32_t count = axis == 0 ? sheet->patch.columns : sheet->patch.rows;
        for (uint32_t i = 0; i < count; i++)
            sheet->uvs[axis][i] = (float)((phase + (double)sheet->offsets[axis][i]) / texture_size);
    }
}

uint32_t cr_sheet_attributes(const craton_terrain *terrain)
{
    return CR_HAS(POSITION) | CR_HAS(NORMAL) | CR_HAS(UV) |
           (cr_painting_gives_colors(&terrain->painting) ? CR_HAS(COLOR) : 0);
}

static float per_span(const craton_terrain *terrain, uint32_t lod)
{
    return (float)(0.5 / cr_terrain_step(terrain, lod));
}

void cr_sheet_shape(const craton_terrain *terrain, const cr_sheet *sheet, craton_mesh *mesh)
{
    const cr_sheet_kernels *kernels = sheet->patch.columns < CR_MAX_LANES
                                          ? &cr_sheet_kernels_for_scalar
                                          : cr_sheet_kernels_for(terrain->object.context);
    kernels->shape(
        sheet, per_span(terrain, sheet->patch.lod), cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION),
        cr_mesh_values(mesh, CRATON_ATTRIBUTE_NORMAL), cr_mesh_values(mesh, CRATON_ATTRIBUTE_UV));
}

void cr_sheet_paint(const craton_terrain *terrain, const cr_sheet *sheet, craton_mesh *mesh,
                    float *weights)
{
    cr_canvas canvas = {.origin = {sheet->origin[0], sheet->origin[1]},
                        .count = vertex_count(sheet->patch),
                        .positions = cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION),
                        .normals = cr_mesh_values(mesh, CRATON_ATTRIBUTE_NORMAL),
                        .masks = sheet->masks,
                        .colors = cr_mesh_values(mesh, CRATON_ATTRIBUTE_COLOR)};
    canvas.weights = weights;
    cr_paint_canvas(&terrain->painting, &canvas);
}

void cr_sheet_normal(const craton_terrain *terrain, uint32_t lod, const float around[4],
                     float normal[3])
{
    float scale = per_span(terrain, lod);
    vf found[3];
    cr_normals_from_falls(vf_all((around[CRATON_WEST] - around[CRATON_EAST]) * scale),
                          vf_all((around[CRATON_NORTH] - around[CRATON_SOUTH]) * scale), found);
    for (int axis = 0; axis < 3; axis++)
        normal[axis] = found[axis][0];
}
