/* The top level reads the sea's field at every cell. Each level below reads it only along its
 * parent's shores, so a coast gains detail but moves by no more than a cell. Every cell of water
 * keeps a child of water, so that no outlet is ever lost. */
#include "drainage/outlets.h"

#include "core/hash.h"
#include "core/list.h"
#include "drainage/cells.h"
#include "field/patch_noise.h"

/* Of the top level's cells: below the sea and a lake, as a share of their width. */
static const float sea_depth = 0.06F, lake_depth = 0.02F;

/* In those cells. */
static const struct {
    double radius, roughness, pattern;
} lake_shape = {0.62, 0.45, 0.9};

/* Cells of a row that are passed over together where all is dry. Their parents fill a vector. */
enum { RUN = 28 };

static void lake_cell_of(const cr_drainage_params *params, int64_t block_x, int64_t block_z,
                         int64_t cell[2])
{
    const uint64_t choices = CR_LAKE_BLOCK - 2 * CR_LAKE_MARGIN;
    uint64_t hash = cr_seed_at(cr_seed_at(cr_seed_for(params->seed, "lakes"), (uint64_t)block_x),
                               (uint64_t)block_z);
    cell[0] = block_x * CR_LAKE_BLOCK + CR_LAKE_MARGIN + (int64_t)(hash % choices);
    cell[1] = block_z * CR_LAKE_BLOCK + CR_LAKE_MARGIN + (int64_t)((hash >> 32) % choices);
}

cr_vec2 cr_outlet_lake_near(const cr_drainage_params *params, cr_vec2 at)
{
    double block = (double)CR_LAKE_BLOCK * params->top_cell;
    int64_t cell[2];
    lake_cell_of(params, (int64_t)floor(at.x / block), (int64_t)floor(at.z / block), cell);
    return (cr_vec2){((double)cell[0] + 0.5) * params->top_cell,
                     ((double)cell[1] + 0.5) * params->top_cell};
}

static bool is_in_lake(const cr_drainage_params *params, cr_vec2 at)
{
    double noise = cr_patches(params->seed, at.x, at.z, lake_shape.pattern * params->top_cell, 4);
    return cr_vec2_distance(at, cr_outlet_lake_near(params, at)) <
           params->top_cell * (lake_shape.radius + lake_shape.roughness * noise);
}

static void set_cell(const cr_drainage_level *level, size_t index, uint8_t kind, float bed)
{
    level->kind[index] = kind;
    level->height[index] = bed;
    level->area[index] = 0;
    level->step[index] = CR_NO_STEP;
}

static bool has_sea_near(const float *sea, cr_cell_box box, const int64_t cell[2])
{
    for (int64_t z = cell[1] - CR_LAKE_SEA_GAP; z <= cell[1] + CR_LAKE_SEA_GAP; z++)
        for (int64_t x = cell[0] - CR_LAKE_SEA_GAP; x <= cell[0] + CR_LAKE_SEA_GAP; x++)
            if (sea[cr_box_index(box, x, z)] > 0)
                return true;
    return false;
}

craton_status cr_place_outlets(const cr_drainage_params *params, const cr_drainage_level *top,
                               cr_scratch *work, craton_error *error)
{
    cr_cell_box box = top->box;
    cr_cell_box wide = cr_box_grown(box, CR_LAKE_SEA_GAP);
    float *sea = cr_scratch_allocate(work, cr_box_count(wide), sizeof *sea, error);
    if (!sea)
        return CRATON_ERROR_MEMORY;
    CR_TRY(cr_read_cells(params, params->sea, 0, wide, NULL, cr_box_count(wide), sea, error));
    float cell_size = (float)params->top_cell;
    for (int64_t z = box.top; z < box.top + box.rows; z++)
        for (int64_t x = box.left; x < box.left + box.columns; x++)
            set_cell(top, cr_box_index(box, x, z),
                     sea[cr_box_index(wide, x, z)] > 0 ? CR_CELL_SEA : CR_CELL_LAND,
                     -sea_depth * cell_size);

    cr_cell_box blocks = cr_box_coarsened(box, CR_LAKE_BLOCK);
    for (size_t i = 0; i < cr_box_count(blocks); i++) {
        int64_t cell[2];
        lake_cell_of(params, blocks.left + (int64_t)(i % blocks.columns),
                     blocks.top + (int64_t)(i / blocks.columns), cell);
        if (cell[0] >= box.left && cell[0] < box.left + box.columns && cell[1] >= box.top &&
            cell[1] < box.top + box.rows && !has_sea_near(sea, wide, cell))
            set_cell(top, cr_box_index(box, cell[0], cell[1]), CR_CELL_LAKE,
                     -lake_depth * cell_size);
    }
    return CRATON_OK;
}

static float bed_of(const cr_drainage_level *parent, size_t index)
{
    return CR_MIN(parent->height[index], 0.0F);
}

static void set_all_to_land(const cr_drainage_level *level)
{
    size_t count = cr_box_count(level->box);
    memset(level->kind, CR_CELL_LAND, count);
    memset(level->height, 0, count * sizeof *level->height);
    memset(level->area, 0, count * sizeof *level->area);
    memset(level->step, CR_NO_STEP, count);
}

/* Among the parents of a row's cells from `first` up to `end`, which are both even. */
static bool has_water_above(const cr_drainage_level *parent, uint32_t row, uint32_t first,
                            uint32_t end)
{
    cr_parents at = cr_parents_of(parent->box, first, row);
    uint8_t wettest = CR_CELL_LAND;
    for (size_t i = 0; i < (end - first) / 2 + 2; i++) {
        uint8_t kind = CR_MAX(parent->kind[at.across + i], parent->kind[at.diagonal + i]);
        wettest = CR_MAX(wettest, kind);
    }
    return cr_is_water_cell(wettest);
}

/* Gives each cell the water of its parents, and lists those that also have one on land. */
static craton_status inherit_run(const cr_drainage_level *parent, const cr_drainage_level *level,
                                 uint32_t row, uint32_t first, uint32_t end, cr_list *shore,
                                 craton_error *error)
{
    const uint8_t *kinds = parent->kind;
    for (uint32_t column = first; column < end; column++) {
        cr_parents at = cr_parents_of(parent->box, column, row);
        uint8_t wettest = CR_MAX(CR_MAX(kinds[at.own], kinds[at.across]),
                                 CR_MAX(kinds[at.down], kinds[at.diagonal]));
        if (!cr_is_water_cell(wettest))
            continue;
        uint32_t index = row * level->box.columns + column;
        level->kind[index] = wettest;
        level->height[index] =
            cr_blend_parents(bed_of(parent, at.own), bed_of(parent, at.across),
                             bed_of(parent, at.down), bed_of(parent, at.diagonal));
        if (!cr_is_water_cell(CR_MIN(CR_MIN(kinds[at.own], kinds[at.across]),
                                     CR_MIN(kinds[at.down], kinds[at.diagonal]))))
            CR_TRY(cr_list_append(shore, &index, 1, error));
    }
    return CRATON_OK;
}

static craton_status inherit(const cr_drainage_level *parent, const cr_drainage_level *level,
                             cr_list *shore, craton_error *error)
{
    set_all_to_land(level);
    for (uint32_t row = 0; row < level->box.rows; row++) {
        for (uint32_t first = 0; first < level->box.columns; first += RUN) {
            uint32_t end = CR_MIN(first + RUN, level->box.columns);
            if (has_water_above(parent, row, first, end))
                CR_TRY(inherit_run(parent, level, row, first, end, shore, error));
        }
    }
    return CRATON_OK;
}

static void keep_a_child_of_water(const cr_drainage_level *parent, const cr_drainage_level *level,
                                  uint32_t index)
{
    uint32_t columns = level->box.columns;
    uint32_t column = index % columns / 2 * 2;
    uint32_t row = index / columns / 2 * 2;
    uint8_t kind = parent->kind[cr_parents_of(parent->box, column, row).own];
    size_t deepest = (size_t)row * columns + column;
    for (size_t i = 0, first = deepest; i < 4; i++) {
        size_t child = first + i / 2 * columns + i % 2;
        if (!cr_is_water_cell(kind) || cr_is_water_cell(level->kind[child]))
            return;
        deepest = level->height[child] < level->height[deepest] ? child : deepest;
    }
    level->kind[deepest] = kind;
}

static craton_status settle_shore(const cr_drainage_params *params, const cr_drainage_level *parent,
                                  const cr_drainage_level *level, const cr_list *shore,
                                  cr_scratch *work, craton_error *error)
{
    const uint32_t *cells = shore->items;
    float *sea = cr_scratch_allocate(work, shore->count, sizeof *sea, error);
    if (!sea)
        return CRATON_ERROR_MEMORY;
    CR_TRY(cr_read_cells(params, params->sea, level->depth, level->box, cells, shore->count, sea,
                         error));
    for (size_t i = 0; i < shore->count; i++) {
        bool is_water =
            level->kind[cells[i]] == CR_CELL_SEA
                ? sea[i] > 0
                : is_in_lake(params, cr_cell_middle(params, level->depth, level->box, cells[i]));
        if (!is_water)
            level->kind[cells[i]] = CR_CELL_LAND;
    }
    for (size_t i = 0; i < shore->count; i++)
        keep_a_child_of_water(parent, level, cells[i]);
    return CRATON_OK;
}

craton_status cr_refine_outlets(const cr_drainage_params *params, const cr_drainage_level *parent,
                                const cr_drainage_level *level, cr_scratch *work,
                                craton_error *error)
{
    cr_list shore = CR_LIST(work->context, uint32_t);
    craton_status status = inherit(parent, level, &shore, error);
    if (status == CRATON_OK)
        status = settle_shore(params, parent, level, &shore, work, error);
    cr_list_release(&shore);
    return status;
}
