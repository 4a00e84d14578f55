/* A stretch of terrain as one mesh. */
#include "core/maths.h"
#include "core/number.h"
#include "core/options.h"
#include "heightmap/meshing_rows.h"
#include "terrain/edits/edits.h"
#include "terrain/vertex_grid.h"

static craton_status cover(const craton_terrain *terrain, const double center[2],
                           const double size[2], cr_patch *patch, craton_error *error)
{
    const double most_cells = CRATON_MAX_GRID_SIDE - 3;
    const double slack = 1e-6; /* So that rounding adds no row of cells. */
    double step = cr_terrain_step(terrain, patch->lod);
    uint32_t counts[2];
    for (int axis = 0; axis < 2; axis++) {
        const char *name = axis == 0 ? "width" : "depth";
        CR_TRY(cr_check_range(name, size[axis], 1e-3, 1e9, error));
        double first = floor((center[axis] - size[axis] / 2) / step + slack);
        double cells = ceil((center[axis] + size[axis] / 2) / step - slack) - first;
        if (cells > most_cells)
            return CR_FAIL(error, CRATON_ERROR_LIMIT,
                           "a %s of %s is past the limit of %s cells; take a coarser LOD", name,
                           cr_format_double(size[axis]).text, cr_format_double(most_cells).text);
        patch->start[axis] = (int64_t)first;
        counts[axis] = (uint32_t)CR_MAX(cells, 1) + 1;
    }
    patch->columns = counts[0];
    patch->rows = counts[1];
    return CRATON_OK;
}

static void assemble(const craton_terrain *terrain, const cr_vertex_grid *grid, craton_mesh *mesh)
{
    cr_patch patch = grid->patch;
    double step = cr_terrain_step(terrain, patch.lod);
    for (int axis = 0; axis < 2; axis++)
        for (uint32_t i = 0; i < (axis == 0 ? patch.columns : patch.rows); i++)
            grid->offsets[axis][i] =
                (float)((double)(patch.start[axis] + i) * step - grid->origin[axis]);
    const craton_terrain_options *options = &terrain->options;
    cr_vertex_grid_tile_uvs(grid, options->texture_size == CRATON_AUTO ? options->chunk_size
                                                                       : options->texture_size);
    cr_vertex_grid_write(&terrain->lattice, grid, mesh);
    cr_vertex_grid_paint(terrain, grid, mesh, NULL);
    for (uint32_t row = 0; row + 1 < patch.rows; row++)
        cr_ground_indices(patch.columns, row, options->diagonal,
                          cr_mesh_indices(mesh) + (size_t)6 * row * (patch.columns - 1));
}

static craton_status fill(const craton_terrain *terrain, cr_patch patch, const double center[2],
                          craton_mesh *mesh, craton_error *error)
{
    float *memory = cr_allocate(terrain->object.context, cr_vertex_grid_size(terrain, patch),
                                sizeof *memory, error);
    if (!memory)
        return CRATON_ERROR_MEMORY;
    cr_vertex_grid grid = cr_vertex_grid_in(terrain, patch, memory);
    grid.origin[0] = center[0];
    grid.origin[1] = center[1];
    cr_field_reader reader = {0};
    craton_status status =
        cr_vertex_grid_read(terrain, cr_edits_revision(terrain->edits), &reader, &grid, error);
    cr_field_reader_release(&reader);
    if (status == CRATON_OK)
        assemble(terrain, &grid, mesh);
    cr_free(memory);
    return status;
}

craton_status craton_terrain_to_mesh(const craton_terrain *terrain, double x, double z,
                                     double width, double depth, uint32_t lod, craton_mesh **mesh,
                                     craton_error *error)
{
    CR_REQUIRE_RESULT(mesh, error);
    CR_REQUIRE(terrain, error);
    CR_TRY(cr_terrain_check_position(x, z, error));
    CR_TRY(cr_terrain_check_lod(terrain, lod, error));
    const double center[2] = {x, z};
    cr_patch patch = {.lod = lod};
    CR_TRY(cover(terrain, center, (const double[]){width, depth}, &patch, error));
    uint64_t columns = patch.columns;
    uint64_t rows = patch.rows;
    craton_mesh *made = NULL;
    CR_TRY(cr_mesh_create(terrain->object.context, columns * rows, 2 * (columns - 1) * (rows - 1),
                          cr_vertex_grid_attributes(terrain), &made, error));
    return cr_mesh_hand_over(fill(terrain, patch, center, made, error), made, mesh);
}
