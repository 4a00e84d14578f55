#include "terrain/vertex_grid.h"

#include "core/dispatch.h"
#include "terrain/vertex_grid_kernels.h"

CR_DECLARE_KERNELS(cr_vertex_grid_kernels, cr_vertex_grid_kernels_for)

static size_t vertex_count(cr_patch patch)
{
    return (size_t)patch.columns * patch.rows;
}

static cr_patch with_apron(cr_patch patch)
{
    return (cr_patch){
        {patch.start[0] - 1, patch.start[1] - 1}, patch.columns + 2, patch.rows + 2, patch.lod};
}

size_t cr_vertex_grid_size(const craton_terrain *terrain, cr_patch patch)
{
    return 2 * ((size_t)patch.columns + patch.rows) + vertex_count(with_apron(patch)) +
           terrain->painting.mask_count * vertex_count(patch);
}

cr_vertex_grid cr_vertex_grid_in(const craton_terrain *terrain, cr_patch patch, float *memory)
{
    cr_vertex_grid grid = {.patch = patch};
    grid.masks = memory;
    grid.heights = grid.masks + terrain->painting.mask_count * vertex_count(patch);
    grid.offsets[0] = grid.heights + vertex_count(with_apron(patch));
    grid.uvs[0] = grid.offsets[0] + patch.columns;
    grid.offsets[1] = grid.uvs[0] + patch.columns;
    grid.uvs[1] = grid.offsets[1] + patch.rows;
    return grid;
}

craton_status cr_vertex_grid_read(const craton_terrain *terrain, uint64_t revision,
                                  cr_field_reader *reader, const cr_vertex_grid *grid,
                                  craton_error *error)
{
    cr_patch patch = grid->patch;
    double step = cr_terrain_step(terrain, patch.lod);
    float *values = grid->masks;
    for (uint32_t i = 0; i < terrain->painting.layer_count; i++) {
        const craton_field *mask = terrain->painting.layers[i].mask;
        if (!mask)
            continue;
        CR_TRY(cr_field_read_grid(reader, mask, patch.columns, patch.rows, patch.start,
                                  (const double[]){step, step}, values, error));
        values += vertex_count(patch);
    }
    return cr_terrain_read_patch(terrain, revision, reader, with_apron(patch), grid->heights,
                                 error);
}

void cr_vertex_grid_tile_uvs(const cr_vertex_grid *grid, double texture_size)
{
    for (int axis = 0; axis < 2; axis++) {
        double phase = fmod(grid->origin[axis], texture_size);
        phase += phase < 0 ? texture_size : 0;
        uint32_t count = axis == 0 ? grid->patch.columns : grid->patch.rows;
        for (uint32_t i = 0; i < count; i++)
            grid->uvs[axis][i] = (float)((phase + (double)grid->offsets[axis][i]) / texture_size);
    }
}

uint32_t cr_vertex_grid_attributes(const craton_terrain *terrain)
{
    return CR_HAS(POSITION) | CR_HAS(NORMAL) | CR_HAS(UV) |
           (cr_painting_gives_colors(&terrain->painting) ? CR_HAS(COLOR) : 0);
}

static float per_span(const cr_lattice *lattice, uint32_t lod)
{
    return (float)(0.5 / cr_lattice_step(lattice, lod));
}

void cr_vertex_grid_write(const cr_lattice *lattice, const cr_vertex_grid *grid, craton_mesh *mesh)
{
    const cr_vertex_grid_kernels *kernels = grid->patch.columns < CR_MAX_LANES
                                                ? &cr_vertex_grid_kernels_for_scalar
                                                : cr_vertex_grid_kernels_for(mesh->object.context);
    kernels->shape(
        grid, per_span(lattice, grid->patch.lod), cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION),
        cr_mesh_values(mesh, CRATON_ATTRIBUTE_NORMAL), cr_mesh_values(mesh, CRATON_ATTRIBUTE_UV));
}

void cr_vertex_grid_paint(const craton_terrain *terrain, const cr_vertex_grid *grid,
                          craton_mesh *mesh, float *weights)
{
    cr_paint_batch batch = {.origin = {grid->origin[0], grid->origin[1]},
                            .count = vertex_count(grid->patch),
                            .positions = cr_mesh_values(mesh, CRATON_ATTRIBUTE_POSITION),
                            .normals = cr_mesh_values(mesh, CRATON_ATTRIBUTE_NORMAL),
                            .masks = grid->masks,
                            .colors = cr_mesh_values(mesh, CRATON_ATTRIBUTE_COLOR)};
    batch.weights = weights;
    cr_paint_vertices(&terrain->painting, &batch);
}

void cr_vertex_grid_normal(const cr_lattice *lattice, uint32_t lod, const float around[4],
                           float normal[3])
{
    float scale = per_span(lattice, lod);
    vf found[3];
    cr_normals_from_slopes(vf_all((around[CRATON_WEST] - around[CRATON_EAST]) * scale),
                           vf_all((around[CRATON_NORTH] - around[CRATON_SOUTH]) * scale), found);
    for (int axis = 0; axis < 3; axis++)
        normal[axis] = found[axis][0];
}
