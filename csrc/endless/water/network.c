/* The network is the rivers of one coarse level of the pyramid, whose cells are its nodes. At that
 * size a walk over a whole basin is cheap, so these can be exact:
 *
 * - A node has a river if any node upstream drains enough for the style there. So a river that
 *   enters a desert crosses it.
 * - Water lies no higher than the lowest ground upstream. The pyramid always falls, but the land
 *   that is made of it may rise a little along a slow river, which then cuts a gorge.
 *
 * At each node the largest donor is the stem, and the others end there as tributaries. Stems are
 * cut into reaches where a hash is least among its neighbours, so no lattice shows in their ends.
 */
#include "endless/water/network.h"

#include "endless/land.h"
#include "endless/styles.h"
#include "style/water.h"
#include "water/river_profile.h"
#include "water/river_width.h"

enum { BLOCK = 16, BLOCK_NODES = BLOCK * BLOCK };
enum { CUT_STREAM = 1 };

/* A spring drains this many square kilometres, times the style's share, and is so many metres wide.
 */
static const double spring_area = 0.3, spring_width = 2.2;
static const double widest_river = 44;

/* The pyramid's areas are cut short by its sweeps, so a node has the most of this many upstream. */
enum { AREA_STEPS = 4 };

/* Metres at a scale of 1, by which the land is taken to lie below the pyramid at most. This is what
 * ends a walk upstream. */
static const double most_sinking = 32;

/* Finer levels round a valley's floor upwards, by up to this share of the fall to the next node. */
static const double floor_allowance = 0.5;

/* Square kilometres. A river that drains more has longer reaches, to suit its longer meanders. */
static const float large_area = 6;

double cr_spring_area(const craton_style *style)
{
    return spring_area * style->water->rivers.catchment;
}

double cr_stream_width(const craton_style *style, double area)
{
    cr_river_width_params params = {spring_area, spring_width, style->water->rivers.width};
    return CR_MIN(cr_river_width(&params, area), widest_river);
}

/* Making nodes */

static bool is_river_donor(cr_cell_reader *cells, uint32_t depth, cr_cell cell, int step)
{
    cr_cell_values other = cr_read_cell(cells, depth, cr_cell_step(cell, step));
    return other.kind == CR_CELL_RIVER && other.step == cr_step_back(step);
}

static uint8_t stream_at(cr_cell_reader *cells, cr_cell cell)
{
    const craton_endless_world *world = cells->query->world;
    uint32_t depth = cr_node_depth(world);
    const craton_style *style = world->style;
    if (cr_style_count(world) > 1)
        style = cr_ruling_style(world, cr_cell_place(world, depth, cell));
    double area = (double)cr_read_cell(cells, depth, cell).area;
    if (area >= cr_spring_area(style))
        return CR_NODE_RIVER;
    double wash_area = spring_area * style->water->washes.catchment;
    uint8_t stream = wash_area > 0 && area >= wash_area ? CR_NODE_WASH : CR_NODE_EMPTY;
    for (int step = 0; step < CR_STEP_COUNT && stream != CR_NODE_RIVER; step++) {
        if (is_river_donor(cells, depth, cell, step)) {
            uint8_t above = stream_at(cells, cr_cell_step(cell, step));
            stream = CR_MAX(stream, above);
        }
    }
    return stream;
}

static float area_at(cr_cell_reader *cells, uint32_t depth, cr_cell cell)
{
    float area = cr_read_cell(cells, depth, cell).area;
    for (int i = 0; i < AREA_STEPS && cr_find_largest_donor(cells, depth, cell, &cell); i++) {
        float above = cr_read_cell(cells, depth, cell).area;
        area = CR_MAX(area, above);
    }
    return area;
}

static cr_stream_node make_node(cr_cell_reader *cells, cr_cell cell)
{
    const craton_endless_world *world = cells->query->world;
    uint32_t depth = cr_node_depth(world);
    cr_cell_values own = cr_read_cell(cells, depth, cell);
    cr_stream_node node = {.step = CR_NO_STEP};
    if (own.kind == CR_CELL_RIVER)
        node.stream = stream_at(cells, cell);
    if (node.stream == CR_NODE_EMPTY)
        return node;
    cr_vec2 at = cr_cell_place(world, depth, cell);
    node.step = own.step;
    node.height = own.height;
    node.area = area_at(cells, depth, cell);
    node.width = (float)cr_stream_width(cr_ruling_style(world, at), (double)node.area);
    double height = (double)own.height;
    double below = (double)cr_read_cell(cells, depth, cr_cell_step(cell, own.step)).height;
    double ground =
        cr_land_height(world, at, height + floor_allowance * (height - CR_MAX(below, 0)));
    node.highest = (float)(ground - cr_river_freeboard((double)node.width));
    return node;
}

static craton_status make_block(void *user, cr_cache_key key, cr_cache_value *value)
{
    cr_cell_reader *cells = user;
    cr_stream_node *nodes =
        cr_allocate(cells->query->context, BLOCK_NODES, sizeof *nodes, cells->query->error);
    if (!nodes)
        return CRATON_ERROR_MEMORY;
    *value = (cr_cache_value){nodes, BLOCK_NODES * sizeof *nodes, cr_free};
    cr_cell_box box = {key.x * BLOCK, key.z * BLOCK, BLOCK, BLOCK};
    for (size_t i = 0; i < BLOCK_NODES; i++)
        nodes[i] = make_node(cells, cr_box_cell(box, i));
    return cells->status;
}

cr_stream_node cr_read_node(cr_stream_network *network, cr_cell cell)
{
    cr_cell_reader *cells = &network->cells;
    cr_cache_key key = {cr_floor_divide(cell.x, BLOCK), cr_floor_divide(cell.z, BLOCK),
                        CR_LAYER_RIVER_NETWORK, 0};
    if (cells->status == CRATON_OK &&
        (!network->block || key.x != network->key.x || key.z != network->key.z)) {
        const void *block = NULL;
        cells->status = cr_cache_get(&cells->query->cache, key, make_block, cells, &block);
        network->block = block;
        network->key = key;
    }
    if (cells->status != CRATON_OK)
        return (cr_stream_node){.step = CR_NO_STEP};
    return network->block[(cell.z - key.z * BLOCK) * BLOCK + cell.x - key.x * BLOCK];
}

/* Walking them */

static bool is_larger(cr_stream_node a, cr_stream_node b)
{
    return a.stream != b.stream ? a.stream > b.stream : a.area > b.area;
}

size_t cr_list_donors(cr_stream_network *network, cr_cell cell, cr_cell donors[CR_STEP_COUNT])
{
    size_t count = 0;
    for (int step = 0; step < CR_STEP_COUNT; step++) {
        cr_stream_node node = cr_read_node(network, cr_cell_step(cell, step));
        if (node.step != cr_step_back(step))
            continue;
        size_t at = count++;
        for (; at > 0 && is_larger(node, cr_read_node(network, donors[at - 1])); at--)
            donors[at] = donors[at - 1];
        donors[at] = cr_cell_step(cell, step);
    }
    return count;
}

bool cr_is_stem(cr_stream_network *network, cr_cell cell)
{
    cr_cell donors[CR_STEP_COUNT];
    cr_cell receiver = cr_receiver_of(network, cell);
    return cr_read_node(network, receiver).stream != CR_NODE_EMPTY &&
           cr_list_donors(network, receiver, donors) > 0 && cr_is_same_cell(donors[0], cell);
}

/* Moves to the stem above, if it has one with the same kind of stream. */
static bool climb(cr_stream_network *network, cr_cell *cell)
{
    cr_cell donors[CR_STEP_COUNT];
    if (cr_list_donors(network, *cell, donors) == 0 ||
        cr_read_node(network, donors[0]).stream != cr_read_node(network, *cell).stream)
        return false;
    *cell = donors[0];
    return true;
}

/* It has two nodes of its stem on either side, so that no reach is a stub. */
bool cr_is_cut(cr_stream_network *network, cr_cell cell)
{
    cr_stream_node node = cr_read_node(network, cell);
    uint64_t own = cr_cell_hash(network->world, CUT_STREAM, cell);
    cr_cell above = cell;
    cr_cell below = cell;
    for (int i = 0; i < 2; i++) {
        if (!cr_is_stem(network, below) || !climb(network, &above))
            return false;
        below = cr_receiver_of(network, below);
        if ((i == 0 || node.area > large_area) &&
            (cr_cell_hash(network->world, CUT_STREAM, above) <= own ||
             cr_cell_hash(network->world, CUT_STREAM, below) <= own))
            return false;
    }
    return true;
}

bool cr_is_head(cr_stream_network *network, cr_cell cell)
{
    cr_cell above = cell;
    return !climb(network, &above) || cr_is_cut(network, cell);
}

cr_cell cr_head_of(cr_stream_network *network, cr_cell cell)
{
    for (bool has_more = true; has_more;)
        has_more = !cr_is_cut(network, cell) && climb(network, &cell);
    return cell;
}

static double least_upstream(cr_stream_network *network, cr_cell cell, uint8_t stream, double least)
{
    cr_stream_node node = cr_read_node(network, cell);
    double lowest = CR_MAX((double)node.height - most_sinking * network->world->options.scale, 0);
    if (node.stream < stream || lowest >= least)
        return least;
    least = cr_clamp((double)node.highest, lowest, least);
    for (int step = 0; step < CR_STEP_COUNT; step++)
        if (cr_read_node(network, cr_cell_step(cell, step)).step == cr_step_back(step))
            least = least_upstream(network, cr_cell_step(cell, step), stream, least);
    return least;
}

double cr_highest_level(cr_stream_network *network, cr_cell cell)
{
    uint8_t stream = cr_read_node(network, cell).stream;
    return stream == CR_NODE_EMPTY ? 0 : least_upstream(network, cell, stream, HUGE_VAL);
}
