/* Samples by their index, row after row. */
#ifndef CR_HEIGHTMAP_NEIGHBORS_H
#define CR_HEIGHTMAP_NEIGHBORS_H

#include "heightmap/heightmap.h"

/* Lists the samples round one, and returns how many there are. */
static inline size_t cr_samples_round(const craton_heightmap *ground, uint32_t sample,
                                      uint32_t round[8])
{
    uint32_t column = sample % ground->width;
    uint32_t row = sample / ground->width;
    size_t count = 0;
    for (uint32_t z = row - (row > 0); z <= row + 1 && z < ground->height; z++) {
        for (uint32_t x = column - (column > 0); x <= column + 1 && x < ground->width; x++) {
            if (x != column || z != row)
                round[count++] = z * ground->width + x;
        }
    }
    return count;
}

typedef struct cr_samples_box {
    uint32_t left, top, right, bottom; /* All four are in it. */
} cr_samples_box;

/* The samples of the map's edge, of a map at least 2 x 2. */
static inline size_t cr_edge_length(const craton_heightmap *ground)
{
    return 2 * ((size_t)ground->width + ground->height - 2);
}

/* They run counter-clockwise, seen from above, from the north-west corner, and round again. */
static inline uint32_t cr_edge_sample(const craton_heightmap *ground, size_t step)
{
    uint32_t across = ground->width - 1;
    uint32_t down = ground->height - 1;
    uint32_t along = (uint32_t)(step % cr_edge_length(ground));
    bool is_second_half = along >= across + down;
    along -= is_second_half ? across + down : 0;
    uint32_t sample = along < down ? along * ground->width : down * ground->width + along - down;
    return is_second_half ? ground->width * ground->height - 1 - sample : sample;
}

#endif
