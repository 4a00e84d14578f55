#include "graph/babylon_block.h"

const cr_block_kind cr_babylon_instances[] = {
    {0},
};
