/* Strokes are filed in square grids whose cells double from level to level. Each goes in the finest
 * grid whose cells are as wide as it is, under every cell that it overlaps. The lock guards only
 * those grids: a stroke never moves or changes, so a patch is brushed with the lock open. */
#include "terrain/edits.h"

#include "core/list.h"
#include "core/map.h"
#include "core/maths.h"
#include "core/platform.h"
#include "terrain/edits_profile.h"

#include <string.h>

enum {
    PAGE_STROKES = 256,
    PAGES = CRATON_MAX_STROKES / PAGE_STROKES + 1,
    LEVELS = 20,
    FINEST_CELL = 16, /* Metres. */
    BATCH_STROKES = 1 << 15
};

typedef struct box {
    double low[2];
    double high[2];
} box;

/* Each cell has a chain of its strokes, oldest first. */
typedef struct chain {
    uint32_t first;
    uint32_t last;
} chain;

typedef struct chain_link {
    uint32_t stroke;
    uint32_t next;
} chain_link;

struct cr_edits {
    craton_context *context;
    atomic_uint count;
    cr_stroke *pages[PAGES];
    cr_monitor lock;
    cr_map cells[LEVELS];
    cr_list chains;
    cr_list links;
};

craton_status cr_edits_create(craton_context *context, cr_edits **edits, craton_error *error)
{
    cr_edits *made = *edits = cr_allocate(context, 1, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    *made = (cr_edits){.context = context,
                       .chains = CR_LIST(context, chain),
                       .links = CR_LIST(context, chain_link)};
    for (int level = 0; level < LEVELS; level++)
        made->cells[level].context = context;
    cr_monitor_init(&made->lock);
    return CRATON_OK;
}

void cr_edits_free(cr_edits *edits)
{
    if (!edits)
        return;
    for (int page = 0; page < PAGES; page++)
        cr_free(edits->pages[page]);
    for (int level = 0; level < LEVELS; level++)
        cr_map_release(&edits->cells[level]);
    cr_list_release(&edits->chains);
    cr_list_release(&edits->links);
    cr_monitor_destroy(&edits->lock);
    cr_free(edits);
}

uint64_t cr_edits_revision(const cr_edits *edits)
{
    return atomic_load(&((cr_edits *)edits)->count);
}

const cr_stroke *cr_edits_stroke(const cr_edits *edits, size_t index)
{
    return &edits->pages[index / PAGE_STROKES][index % PAGE_STROKES];
}

static cr_monitor *lock_of(const cr_edits *edits)
{
    return (cr_monitor *)&edits->lock;
}

/* The grids */

typedef struct cell_range {
    int64_t low[2];
    int64_t high[2];
} cell_range;

static double cell_size(int level)
{
    return (double)(FINEST_CELL << level);
}

static int64_t cell_of(double coordinate, int level)
{
    return (int64_t)floor(cr_clamp(coordinate / cell_size(level), -1e15, 1e15));
}

static cell_range cells_under(box area, int level)
{
    return (cell_range){{cell_of(area.low[0], level), cell_of(area.low[1], level)},
                        {cell_of(area.high[0], level), cell_of(area.high[1], level)}};
}

static box box_of(const cr_stroke *stroke)
{
    double x = stroke->center[0], z = stroke->center[1], radius = stroke->options.radius;
    return (box){{x - radius, z - radius}, {x + radius, z + radius}};
}

static int level_of(const cr_stroke *stroke)
{
    int level = 0;
    while (level + 1 < LEVELS && cell_size(level) < 2 * stroke->options.radius)
        level++;
    return level;
}

static uint32_t chain_index(const cr_edits *edits, int level, int64_t x, int64_t z)
{
    return cr_map_find(&edits->cells[level], (uint64_t)x, (uint64_t)z);
}

static const chain_link *link_at(const cr_edits *edits, uint32_t index)
{
    const chain_link *links = edits->links.items;
    return links && index != CR_ABSENT ? &links[index] : NULL;
}

static const chain_link *first_link(const cr_edits *edits, int level, int64_t x, int64_t z)
{
    uint32_t index = chain_index(edits, level, x, z);
    const chain *chains = edits->chains.items;
    return index == CR_ABSENT ? NULL : link_at(edits, chains[index].first);
}

/* Adding */

/* Gives each of the stroke's cells a chain. An empty one is harmless if the call fails later. */
static craton_status open_cells(cr_edits *edits, const cr_stroke *stroke, size_t *link_count,
                                craton_error *error)
{
    int level = level_of(stroke);
    cell_range range = cells_under(box_of(stroke), level);
    for (int64_t z = range.low[1]; z <= range.high[1]; z++)
        for (int64_t x = range.low[0]; x <= range.high[0]; x++) {
            ++*link_count;
            if (chain_index(edits, level, x, z) != CR_ABSENT)
                continue;
            uint32_t index = (uint32_t)edits->chains.count;
            CR_TRY(cr_list_append(&edits->chains, &(chain){CR_ABSENT, CR_ABSENT}, 1, error));
            CR_TRY(cr_map_put(&edits->cells[level], (uint64_t)x, (uint64_t)z, index, error));
        }
    return CRATON_OK;
}

static craton_status make_room(cr_edits *edits, size_t first, const cr_stroke *strokes,
                               size_t count, craton_error *error)
{
    if (count > CRATON_MAX_STROKES - first)
        return CR_FAIL(error, CRATON_ERROR_LIMIT,
                       "a terrain holds at most %d strokes: it has %zu, and got %zu more",
                       CRATON_MAX_STROKES, first, count);
    size_t link_count = 0;
    for (size_t i = 0; i < count; i++) {
        cr_stroke **page = &edits->pages[(first + i) / PAGE_STROKES];
        if (!*page)
            *page = cr_allocate(edits->context, PAGE_STROKES, sizeof **page, error);
        if (!*page)
            return CRATON_ERROR_MEMORY;
        CR_TRY(open_cells(edits, &strokes[i], &link_count, error));
    }
    return cr_list_reserve(&edits->links, link_count, error);
}

static void file_stroke(cr_edits *edits, uint32_t index, const cr_stroke *stroke)
{
    edits->pages[index / PAGE_STROKES][index % PAGE_STROKES] = *stroke;
    chain_link *links = edits->links.items;
    int level = level_of(stroke);
    cell_range range = cells_under(box_of(stroke), level);
    for (int64_t z = range.low[1]; z <= range.high[1]; z++)
        for (int64_t x = range.low[0]; x <= range.high[0]; x++) {
            chain *cell = (chain *)edits->chains.items + chain_index(edits, level, x, z);
            uint32_t added = (uint32_t)edits->links.count++;
            links[added] = (chain_link){index, CR_ABSENT};
            *(cell->last == CR_ABSENT ? &cell->first : &links[cell->last].next) = added;
            cell->last = added;
        }
}

craton_status cr_edits_add(cr_edits *edits, const cr_stroke *strokes, size_t count,
                           craton_error *error)
{
    cr_monitor_lock(&edits->lock);
    uint32_t first = atomic_load(&edits->count);
    craton_status status = make_room(edits, first, strokes, count, error);
    if (status == CRATON_OK) {
        for (uint32_t i = 0; i < count; i++)
            file_stroke(edits, first + i, &strokes[i]);
        atomic_store(&edits->count, first + (uint32_t)count);
    }
    cr_monitor_unlock(&edits->lock);
    return status;
}

/* Finding */

/* A bit for each of the strokes from `first` up to `end`. Reading the bits in order puts the
 * strokes of many cells back in order, each once, with nothing allocated. */
typedef struct batch {
    uint64_t first;
    uint64_t end;
    uint64_t bits[BATCH_STROKES / 64];
} batch;

static bool reaches(const cr_stroke *stroke, box area)
{
    const double *center = stroke->center;
    double dx = cr_clamp(center[0], area.low[0], area.high[0]) - center[0];
    double dz = cr_clamp(center[1], area.low[1], area.high[1]) - center[1];
    return dx * dx + dz * dz < stroke->options.radius * stroke->options.radius;
}

static bool mark(const cr_edits *edits, uint64_t index, box area, batch *found)
{
    if (index < found->first || !reaches(cr_edits_stroke(edits, (size_t)index), area))
        return false;
    uint64_t bit = index - found->first;
    found->bits[bit / 64] |= (uint64_t)1 << bit % 64;
    return true;
}

static double count_cells(const cr_edits *edits, box area)
{
    double count = 0;
    for (int level = 0; level < LEVELS; level++)
        if (edits->cells[level].count > 0) {
            cell_range range = cells_under(area, level);
            count += (double)(range.high[0] - range.low[0] + 1) *
                     (double)(range.high[1] - range.low[1] + 1);
        }
    return count;
}

static bool mark_level(const cr_edits *edits, int level, box area, batch *found)
{
    bool any = false;
    cell_range range = cells_under(area, level);
    for (int64_t z = range.low[1]; z <= range.high[1]; z++)
        for (int64_t x = range.low[0]; x <= range.high[0]; x++)
            for (const chain_link *link = first_link(edits, level, x, z);
                 link && link->stroke < found->end; link = link_at(edits, link->next))
                any |= mark(edits, link->stroke, area, found);
    return any;
}

/* Marks those of the next batch that reach into the area, and says whether any does. */
static bool find(const cr_edits *edits, uint64_t first, uint64_t revision, box area, batch *found)
{
    found->first = first;
    found->end = CR_MIN(first + BATCH_STROKES, revision);
    size_t count = (size_t)(found->end - first);
    memset(found->bits, 0, cr_divide_up(count, 64) * sizeof *found->bits);

    bool any = false;
    cr_monitor_lock(lock_of(edits));
    bool has_fewer_cells = count_cells(edits, area) < (double)count;
    for (int level = 0; has_fewer_cells && level < LEVELS; level++)
        if (edits->cells[level].count > 0)
            any |= mark_level(edits, level, area, found);
    cr_monitor_unlock(lock_of(edits));
    for (uint64_t index = first; !has_fewer_cells && index < found->end; index++)
        any |= mark(edits, index, area, found);
    return any;
}

bool cr_edits_touch(const cr_edits *edits, uint64_t since, const double low[2],
                    const double high[2])
{
    box area = {{low[0], low[1]}, {high[0], high[1]}};
    uint64_t revision = cr_edits_revision(edits);
    batch found;
    for (uint64_t first = since; first < revision; first += BATCH_STROKES)
        if (find(edits, first, revision, area, &found))
            return true;
    return false;
}

/* Applying */

static double place_of(int64_t start, uint32_t index, double spacing)
{
    return (double)(start + index) * spacing;
}

static uint32_t index_near(double coordinate, int64_t start, uint32_t count, double spacing,
                           double margin)
{
    return (uint32_t)cr_clamp(coordinate / spacing - (double)start + margin, 0, count);
}

static void brush_patch(const cr_stroke *stroke, cr_patch patch, double spacing, float *heights)
{
    box area = box_of(stroke);
    uint32_t left = index_near(area.low[0], patch.start[0], patch.columns, spacing, -1);
    uint32_t right = index_near(area.high[0], patch.start[0], patch.columns, spacing, 2);
    uint32_t top = index_near(area.low[1], patch.start[1], patch.rows, spacing, -1);
    uint32_t bottom = index_near(area.high[1], patch.start[1], patch.rows, spacing, 2);
    for (uint32_t row = top; row < bottom; row++) {
        double z = place_of(patch.start[1], row, spacing);
        float *line = heights + (size_t)row * patch.columns;
        for (uint32_t column = left; column < right; column++)
            line[column] =
                cr_brushed(stroke, place_of(patch.start[0], column, spacing), z, line[column]);
    }
}

void cr_edits_apply_to_patch(const cr_edits *edits, uint64_t revision, cr_patch patch, double step,
                             float *heights)
{
    double spacing = step * (double)((uint64_t)1 << patch.lod);
    box area = {{place_of(patch.start[0], 0, spacing), place_of(patch.start[1], 0, spacing)},
                {place_of(patch.start[0] - 1, patch.columns, spacing),
                 place_of(patch.start[1] - 1, patch.rows, spacing)}};
    batch found;
    for (uint64_t first = 0; first < revision; first += BATCH_STROKES) {
        if (!find(edits, first, revision, area, &found))
            continue;
        for (size_t word = 0; first + word * 64 < found.end; word++)
            for (uint64_t bits = found.bits[word]; bits; bits &= bits - 1) {
                size_t index = (size_t)first + word * 64 + (size_t)__builtin_ctzll(bits);
                brush_patch(cr_edits_stroke(edits, index), patch, spacing, heights);
            }
    }
}

/* A point lies in one cell of each grid, so its strokes are those few chains merged. */
static float brush_point(const cr_edits *edits, uint64_t revision, double x, double z, float height)
{
    const chain_link *heads[LEVELS];
    int count = 0;
    for (int level = 0; level < LEVELS; level++)
        if (edits->cells[level].count > 0) {
            const chain_link *head = first_link(edits, level, cell_of(x, level), cell_of(z, level));
            if (head)
                heads[count++] = head;
        }
    while (count > 0) {
        int oldest = 0;
        for (int i = 1; i < count; i++)
            if (heads[i]->stroke < heads[oldest]->stroke)
                oldest = i;
        const chain_link *link = heads[oldest];
        if (link->stroke >= revision)
            break;
        height = cr_brushed(cr_edits_stroke(edits, link->stroke), x, z, height);
        link = link_at(edits, link->next);
        heads[oldest] = link ? link : heads[--count];
    }
    return height;
}

void cr_edits_apply_to_samples(const cr_edits *edits, uint64_t revision, const double *x,
                               const double *z, size_t count, float *heights)
{
    for (size_t i = 0; revision > 0 && i < count; i++) {
        cr_monitor_lock(lock_of(edits));
        heights[i] = brush_point(edits, revision, x[i], z[i], heights[i]);
        cr_monitor_unlock(lock_of(edits));
    }
}
