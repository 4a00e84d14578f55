/* Telling caves apart by joining runs of floor, of which there are far fewer than cells. */
#include "core/sets.h"
#include "tiles/caves.h"

/* The bits at which a row turns from wall to floor or back. */
static uint64_t changes_in(const uint64_t *row, size_t word)
{
    return row[word] ^ (row[word] << 1 | (word > 0 ? row[word - 1] >> 63 : 1));
}

static uint32_t list_row(cr_wall_bits walls, size_t y, cr_floor_run *runs)
{
    uint32_t changes = 0;
    for (size_t word = 0; word < walls.stride; word++) {
        for (uint64_t bits = changes_in(walls.words + y * walls.stride, word); bits != 0;
             bits &= bits - 1, changes++) {
            uint16_t x = (uint16_t)(64 * word + (size_t)__builtin_ctzll(bits));
            cr_floor_run *run = &runs[changes / 2];
            run->y = (uint16_t)y;
            *(changes % 2 ? &run->end : &run->start) = x;
        }
    }
    return changes / 2;
}

/* Joins the runs from `above` to those from `below` that lie under them. */
static void join_rows(cr_cave_runs *found, uint32_t above, uint32_t below)
{
    const cr_floor_run *runs = found->runs;
    for (uint32_t above_end = below; above < above_end && below < found->count;) {
        if (runs[above].start < runs[below].end && runs[below].start < runs[above].end)
            cr_sets_join(found->caves, above, below);
        bool above_ends_first = runs[above].end < runs[below].end;
        above += above_ends_first;
        below += !above_ends_first;
    }
}

craton_status cr_find_caves(cr_wall_bits walls, cr_scratch *work, cr_cave_runs *found,
                            craton_error *error)
{
    size_t changes = 0;
    for (size_t y = 0; y < walls.height; y++)
        for (size_t word = 0; word < walls.stride; word++)
            changes +=
                (size_t)__builtin_popcountll(changes_in(walls.words + y * walls.stride, word));
    *found = (cr_cave_runs){0};
    found->runs = cr_scratch_allocate(work, changes / 2, sizeof *found->runs, error);
    if (found->runs)
        found->caves = cr_scratch_allocate(work, changes / 2, sizeof *found->caves, error);
    if (!found->caves)
        return CRATON_ERROR_MEMORY;

    uint32_t above = 0;
    for (size_t y = 0; y < walls.height; y++) {
        uint32_t first = found->count;
        found->count += list_row(walls, y, found->runs + first);
        for (uint32_t i = first; i < found->count; i++)
            found->caves[i] = i;
        join_rows(found, above, first);
        above = first;
    }
    /* A parent comes before its children, so one pass takes each to its root. */
    for (uint32_t i = 0; i < found->count; i++)
        found->caves[i] = found->caves[found->caves[i]];
    return CRATON_OK;
}
