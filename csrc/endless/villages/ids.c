/* An id's 48 free bits are a square's column and row, each with two bits that are 0, through a
 * Feistel network that is keyed by the seed. So another world's id seldom decodes. Beyond the
 * squares that can be numbered, it is a hash with one of those bits set. */
#include "endless/villages/ids.h"

#include "raster/place_id.h"

enum {
    HALF_BITS = (CR_PLACE_ID_BITS - CR_PLACE_TYPE_BITS) / 2,
    HALF_MASK = (1 << HALF_BITS) - 1,
    CELLS = 1 << (HALF_BITS - 2),
    ROUNDS = 4
};

static void mix(const craton_endless_world *world, uint64_t halves[2], uint64_t round)
{
    uint64_t key = cr_seed_at(cr_seed_for(world->options.seed, "village ids"), round);
    halves[round % 2] ^= cr_seed_at(key, halves[1 - round % 2]) & HALF_MASK;
}

uint64_t cr_village_id(const craton_endless_world *world, cr_vec2 at)
{
    uint64_t halves[2] = {(uint64_t)((int64_t)floor(at.x / CR_VILLAGE_ID_CELL) + CELLS / 2),
                          (uint64_t)((int64_t)floor(at.z / CR_VILLAGE_ID_CELL) + CELLS / 2)};
    if (halves[0] >= CELLS || halves[1] >= CELLS) {
        uint64_t hash = cr_seed_at(cr_seed_at(0, halves[0]), halves[1]);
        halves[0] = (hash & HALF_MASK) | CELLS;
        halves[1] = hash >> HALF_BITS & HALF_MASK;
    }
    for (uint64_t round = 0; round < ROUNDS; round++)
        mix(world, halves, round);
    return (halves[0] << HALF_BITS | halves[1]) << CR_PLACE_TYPE_BITS | CR_PLACE_VILLAGE;
}

cr_rect cr_village_id_area(const craton_endless_world *world, uint64_t id)
{
    uint64_t bits = id >> CR_PLACE_TYPE_BITS;
    uint64_t halves[2] = {bits >> HALF_BITS & HALF_MASK, bits & HALF_MASK};
    for (uint64_t round = ROUNDS; round-- > 0;)
        mix(world, halves, round);
    if (cr_place_type_of(id) != CR_PLACE_VILLAGE || halves[0] >= CELLS || halves[1] >= CELLS)
        return CR_NO_RECT;
    double west = ((double)halves[0] - (double)CELLS / 2) * CR_VILLAGE_ID_CELL;
    double north = ((double)halves[1] - (double)CELLS / 2) * CR_VILLAGE_ID_CELL;
    return (cr_rect){west, north, west + CR_VILLAGE_ID_CELL, north + CR_VILLAGE_ID_CELL};
}
