#include "endless/water/cells.h"

#include "core/hash.h"
#include "drainage/pins.h"
#include "endless/land.h"

/* Cells along a block that is read at once. Smaller ones would each pay for the pyramid's halo. */
enum { BLOCK = 64 };

cr_cell_reader cr_cell_reader_begin(cr_query *query)
{
    return (cr_cell_reader){.query = query,
                            .memory = {.context = query->context},
                            .blocks = CR_LIST(query->context, cr_drainage_level),
                            .places = {.context = query->context}};
}

craton_status cr_cell_reader_end(cr_cell_reader *reader, craton_status status)
{
    cr_scratch_release(&reader->memory);
    cr_list_release(&reader->blocks);
    cr_map_release(&reader->places);
    return reader->status != CRATON_OK ? reader->status : status;
}

static craton_status find_block(cr_cell_reader *reader, uint32_t depth, cr_cell cell,
                                uint32_t *index)
{
    cr_query *query = reader->query;
    cr_cell_box box = {cr_floor_divide(cell.x, BLOCK) * BLOCK,
                       cr_floor_divide(cell.z, BLOCK) * BLOCK, BLOCK, BLOCK};
    uint64_t key = (uint64_t)box.left + depth;
    *index = cr_map_find(&reader->places, key, (uint64_t)box.top);
    if (*index != CR_ABSENT)
        return CRATON_OK;
    cr_drainage_level level;
    CR_TRY(cr_read_pyramid(&query->world->pyramid, &query->cache, depth, box, &reader->memory,
                           &level));
    *index = (uint32_t)reader->blocks.count;
    CR_TRY(cr_list_append(&reader->blocks, &level, 1, query->error));
    return cr_map_put(&reader->places, key, (uint64_t)box.top, *index, query->error);
}

craton_status cr_prepare_cells(cr_query *query, uint32_t depth, cr_cell_box box)
{
    cr_cell_box blocks = cr_box_coarsened(box, BLOCK);
    box = (cr_cell_box){blocks.left * BLOCK, blocks.top * BLOCK, blocks.columns * BLOCK,
                        blocks.rows * BLOCK};
    cr_scratch work = {.context = query->context};
    cr_drainage_level level;
    craton_status status =
        cr_read_pyramid(&query->world->pyramid, &query->cache, depth, box, &work, &level);
    cr_scratch_release(&work);
    return status;
}

cr_cell_values cr_read_cell(cr_cell_reader *reader, uint32_t depth, cr_cell cell)
{
    uint32_t block = 0;
    if (reader->status == CRATON_OK)
        reader->status = find_block(reader, depth, cell, &block);
    if (reader->status != CRATON_OK)
        return (cr_cell_values){.step = CR_NO_STEP, .kind = CR_CELL_SEA};
    const cr_drainage_level *level = (const cr_drainage_level *)reader->blocks.items + block;
    size_t i = cr_box_index(level->box, cell.x, cell.z);
    return (cr_cell_values){level->height[i], level->area[i], level->step[i], level->kind[i]};
}

uint64_t cr_cell_hash(const craton_endless_world *world, uint64_t stream, cr_cell cell)
{
    return cr_seed_at(cr_seed_at(world->pyramid.params.seed ^ cr_mix(stream), (uint64_t)cell.x),
                      (uint64_t)cell.z);
}

cr_vec2 cr_cell_place(const craton_endless_world *world, uint32_t depth, cr_cell cell)
{
    double size = cr_drainage_cell(&world->pyramid.params, depth);
    return cr_from_pyramid(world,
                           (cr_vec2){((double)cell.x + 0.5) * size, ((double)cell.z + 0.5) * size});
}

cr_cell cr_cell_at(const craton_endless_world *world, uint32_t depth, cr_vec2 at)
{
    double size = cr_drainage_cell(&world->pyramid.params, depth);
    at = cr_to_pyramid(world, at);
    return (cr_cell){(int64_t)floor(at.x / size), (int64_t)floor(at.z / size)};
}

/* The warp never folds, so the rectangle's outline bounds it all. */
cr_cell_box cr_cells_under(const craton_endless_world *world, uint32_t depth, cr_rect area,
                           uint32_t margin)
{
    double side = CR_MAX(cr_rect_width(area), cr_rect_depth(area));
    uint32_t steps = (uint32_t)(2 * side / cr_drainage_cell(&world->pyramid.params, depth)) + 1;
    cr_cell low = {INT64_MAX, INT64_MAX};
    cr_cell high = {INT64_MIN, INT64_MIN};
    for (uint32_t i = 0; i <= steps; i++) {
        double x = cr_lerp(area.west, area.east, (double)i / steps);
        double z = cr_lerp(area.north, area.south, (double)i / steps);
        const cr_vec2 places[] = {{x, area.north}, {x, area.south}, {area.west, z}, {area.east, z}};
        for (size_t j = 0; j < CR_COUNT(places); j++) {
            cr_cell cell = cr_cell_at(world, depth, places[j]);
            low = (cr_cell){CR_MIN(low.x, cell.x), CR_MIN(low.z, cell.z)};
            high = (cr_cell){CR_MAX(high.x, cell.x), CR_MAX(high.z, cell.z)};
        }
    }
    return cr_box_grown(
        (cr_cell_box){low.x, low.z, (uint32_t)(high.x - low.x + 1), (uint32_t)(high.z - low.z + 1)},
        margin);
}

bool cr_find_largest_donor(cr_cell_reader *reader, uint32_t depth, cr_cell cell, cr_cell *donor)
{
    float most = -1;
    for (int step = 0; step < CR_STEP_COUNT; step++) {
        cr_cell_values other = cr_read_cell(reader, depth, cr_cell_step(cell, step));
        if (other.step == cr_step_back(step) && other.area > most) {
            most = other.area;
            *donor = cr_cell_step(cell, step);
        }
    }
    return most >= 0;
}

cr_cell cr_pinned_cell(cr_cell_reader *reader, uint32_t depth, cr_cell cell)
{
    const craton_endless_world *world = reader->query->world;
    for (; depth < world->finest_depth; depth++) {
        int child = cr_pinned_child(&world->pyramid.params, depth + 1, cell.x, cell.z,
                                    cr_read_cell(reader, depth, cell).step);
        cell = (cr_cell){2 * cell.x + child % 2, 2 * cell.z + child / 2};
    }
    return cell;
}

double cr_read_land_at(cr_cell_reader *reader, cr_vec2 at)
{
    float height = 0;
    if (reader->status == CRATON_OK)
        reader->status = cr_read_land_grid(reader->query, at, CR_GROUND_SPACING, 1, 1, &height);
    return reader->status == CRATON_OK ? (double)height : 0;
}
