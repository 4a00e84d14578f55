/* The network's levels never rise, but they are coarse. The true ground is exact, but it may rise.
 * So a joint takes the highest of the true ground at the next few nodes, and of the network's level
 * just beyond them. That still never rises, and it is nearly always the joint's own ground. */
#include "endless/water/joints.h"

#include "endless/water/shaping.h"
#include "water/river_profile.h"

enum { NODES_AHEAD = 3 };

/* A joint's place is a mean of the finest cells, from two upstream to two downstream. */
enum { REACH = 2 };
static const double weights[2 * REACH + 1] = {1.0 / 16, 4.0 / 16, 6.0 / 16, 4.0 / 16, 1.0 / 16};

static cr_joint place_joint(cr_stream_network *network, cr_cell node)
{
    cr_cell_reader *cells = &network->cells;
    uint32_t depth = network->world->finest_depth;
    cr_cell path[2 * REACH + 1];
    path[REACH] = cr_pinned_cell(cells, cr_node_depth(network->world), node);
    for (int i = 1; i <= REACH; i++) {
        cr_cell last = path[REACH + i - 1];
        path[REACH + i] = cr_cell_step(last, cr_read_cell(cells, depth, last).step);
        path[REACH - i] = path[REACH - i + 1];
        (void)cr_find_largest_donor(cells, depth, path[REACH - i], &path[REACH - i]);
    }
    cr_vec2 places[2 * REACH + 1];
    for (size_t i = 0; i < CR_COUNT(path); i++)
        places[i] = cr_cell_place(network->world, depth, path[i]);
    cr_joint joint = {.at = places[REACH],
                      .heading = cr_vec2_direction(places[0], places[CR_COUNT(path) - 1])};
    for (size_t i = 0; i < CR_COUNT(path); i++)
        joint.at = cr_vec2_step(joint.at, cr_vec2_sub(places[i], places[REACH]), weights[i]);
    joint.ground = cr_read_land_at(cells, joint.at);
    return joint;
}

cr_joint cr_joint_at(cr_stream_network *network, cr_cell node)
{
    cr_joint joint = place_joint(network, node);
    double width = (double)cr_read_node(network, node).width;
    if (network->cells.status == CRATON_OK)
        network->cells.status = cr_leave_sites(network->cells.query, width, &joint.at);
    for (int i = 0; i <= NODES_AHEAD; i++) {
        double highest = cr_highest_level(network, node);
        if (highest <= joint.level)
            break;
        if (i < NODES_AHEAD) {
            double ground = i == 0 ? joint.ground : place_joint(network, node).ground;
            double freeboard = cr_river_freeboard((double)cr_read_node(network, node).width);
            highest = CR_MIN(highest, ground - freeboard);
        }
        joint.level = CR_MAX(joint.level, highest);
        node = cr_receiver_of(network, node);
    }
    joint.level = (double)(float)joint.level; /* As the map of a lake there holds it. */
    joint.is_drowned = joint.level == 0 && joint.ground < 0;
    return joint;
}
