/* When the player enters another chunk, one pass over the area, nearest first, queues a request for
 * each chunk that is missing or at the wrong LOD. Nothing else is planned until the next border.
 *
 * An update drafts as many requests as its budget allows. Each shared edge takes the coarser LOD of
 * its two chunks, and a loaded neighbour whose edge changes is drafted too, as is any chunk that a
 * new edit touches. Where a source's LODs differ in height, each corner likewise takes the coarsest
 * LOD round it. Those cost no budget, since putting them off would open a crack. The draft is
 * committed whole or not at all, so the ground is watertight after every update, even a failed
 * one. */
#include "terrain/streaming/planner.h"

#include "core/maths.h"
#include "terrain/chunk.h"
#include "terrain/edits/edits.h"
#include "terrain/stitching.h"

enum { SIDES = 4 };

static const cr_offset towards[SIDES] = {[CRATON_NORTH] = {0, -1},
                                         [CRATON_EAST] = {1, 0},
                                         [CRATON_SOUTH] = {0, 1},
                                         [CRATON_WEST] = {-1, 0}};

static craton_status make_set(cr_plan *plan, cr_chunk_set *set, craton_error *error)
{
    set->places.context = plan->memory.context;
    set->entries =
        cr_scratch_allocate(&plan->memory, plan->area.count, sizeof *set->entries, error);
    return set->entries ? cr_map_reserve(&set->places, plan->area.count, error)
                        : CRATON_ERROR_MEMORY;
}

static craton_chunk_entry *find(const cr_chunk_set *set, int64_t x, int64_t z)
{
    uint32_t place = cr_map_find(&set->places, (uint64_t)x, (uint64_t)z);
    return place == CR_ABSENT ? NULL : &set->entries[place];
}

static craton_chunk_entry *put(cr_chunk_set *set, uint32_t place, craton_chunk_entry entry)
{
    (void)cr_map_put(&set->places, (uint64_t)entry.spec.x, (uint64_t)entry.spec.z, place, NULL);
    set->entries[place] = entry;
    return &set->entries[place];
}

static craton_chunk_entry *add(cr_chunk_set *set, craton_chunk_spec spec, craton_chunk *chunk)
{
    return put(set, set->count++, (craton_chunk_entry){spec, chunk});
}

/* The last entry takes its place. */
static void remove_at(cr_chunk_set *set, uint32_t place)
{
    const craton_chunk_spec *spec = &set->entries[place].spec;
    cr_map_remove(&set->places, (uint64_t)spec->x, (uint64_t)spec->z);
    if (place < --set->count)
        put(set, place, set->entries[set->count]);
}

craton_status cr_plan_init(cr_plan *plan, const cr_chunk_source *source,
                           const craton_streamer_options *options, const double *lod_distances,
                           size_t lod_count, craton_error *error)
{
    cr_object_retain(source->owner);
    plan->source = *source;
    plan->memory.context = source->owner->context;
    CR_TRY(cr_area_init(&plan->area, &source->lattice, options, lod_distances, lod_count,
                        &plan->memory, error));
    CR_TRY(make_set(plan, &plan->loaded, error));
    CR_TRY(make_set(plan, &plan->draft, error));
    size_t count = plan->area.count;
    plan->requests = cr_scratch_allocate(&plan->memory, count, sizeof *plan->requests, error);
    if (plan->requests)
        plan->report = cr_scratch_allocate(&plan->memory, 2 * count, sizeof *plan->report, error);
    return plan->report ? CRATON_OK : CRATON_ERROR_MEMORY;
}

void cr_plan_release(cr_plan *plan)
{
    cr_map_release(&plan->loaded.places);
    cr_map_release(&plan->draft.places);
    cr_scratch_release(&plan->memory);
    plan->source.release(plan->source.owner);
}

const craton_chunk_entry *cr_plan_find(const cr_plan *plan, int64_t x, int64_t z)
{
    return find(&plan->loaded, x, z);
}

static bool is_out_of_range(const cr_plan *plan, const craton_chunk_spec *spec)
{
    return cr_area_distance(&plan->area, spec->x - plan->center[0], spec->z - plan->center[1]) >
           plan->area.options.unload_radius;
}

static void list_requests(cr_plan *plan)
{
    const cr_area *area = &plan->area;
    plan->request_count = plan->committed = plan->in_draft = 0;
    for (uint32_t i = 0; i < area->count; i++) {
        cr_offset offset = area->offsets[i];
        double distance = cr_area_distance(area, offset.x, offset.z);
        const craton_chunk_entry *entry =
            cr_plan_find(plan, plan->center[0] + offset.x, plan->center[1] + offset.z);
        uint32_t lod =
            entry ? cr_area_next_lod(area, distance, entry->spec.lod) : cr_area_lod(area, distance);
        if (entry ? lod != entry->spec.lod : distance <= area->options.load_radius)
            plan->requests[plan->request_count++] = (cr_chunk_request){offset, lod};
    }
}

craton_status cr_plan_recenter(cr_plan *plan, double x, double z, craton_error *error)
{
    CR_TRY(cr_check_lattice_position(plan->source.name, x, z, error));
    int64_t center_x = cr_chunk_index(&plan->source.lattice, x);
    int64_t center_z = cr_chunk_index(&plan->source.lattice, z);
    if (plan->has_center && center_x == plan->center[0] && center_z == plan->center[1])
        return CRATON_OK;
    plan->has_center = plan->may_unload = true;
    plan->center[0] = center_x;
    plan->center[1] = center_z;
    list_requests(plan);
    return CRATON_OK;
}

/* What will be shown there after the commit, or NULL. */
static const craton_chunk_spec *find_next(const cr_plan *plan, int64_t x, int64_t z)
{
    const craton_chunk_entry *entry = find(&plan->draft, x, z);
    entry = entry ? entry : cr_plan_find(plan, x, z);
    return entry && !is_out_of_range(plan, &entry->spec) ? &entry->spec : NULL;
}

/* Drafts a chunk if it is not yet, so that its spec may be changed. */
static craton_chunk_spec *redraft(cr_plan *plan, const craton_chunk_spec *spec)
{
    craton_chunk_entry *drafted = find(&plan->draft, spec->x, spec->z);
    return &(drafted ? drafted : add(&plan->draft, *spec, NULL))->spec;
}

/* Makes a drafted chunk and its neighbour agree on their edge. An edge with nothing beyond it is
 * left as it is, so that dropping a chunk builds nothing. */
static void stitch(cr_plan *plan, craton_chunk_spec *spec, uint32_t side)
{
    const craton_chunk_spec *neighbor =
        find_next(plan, spec->x + towards[side].x, spec->z + towards[side].z);
    if (!neighbor)
        return;
    uint32_t opposite = (side + 2) % SIDES;
    uint32_t lod = CR_MAX(spec->lod, neighbor->lod);
    spec->neighbor_lods[side] = lod;
    if (neighbor->neighbor_lods[opposite] != lod)
        redraft(plan, neighbor)->neighbor_lods[opposite] = lod;
}

/* Gives the chunks round the north-west corner of (x, z) the coarsest LOD of their edges there. */
static void join_corner(cr_plan *plan, int64_t x, int64_t z)
{
    const craton_chunk_spec *around[SIDES];
    uint32_t lod = 0;
    for (int corner = 0; corner < SIDES; corner++) {
        around[corner] = find_next(plan, x - cr_corner_x(corner), z - cr_corner_z(corner));
        if (around[corner])
            lod = CR_MAX(lod, cr_least_corner_lod(around[corner], corner));
    }
    for (int corner = 0; corner < SIDES; corner++)
        if (around[corner] && around[corner]->corner_lods[corner] != lod)
            redraft(plan, around[corner])->corner_lods[corner] = (uint8_t)lod;
}

uint32_t cr_plan_budget_for(const cr_plan *plan, uint32_t budget, uint64_t cells)
{
    uint32_t most = CR_MIN(budget, plan->request_count - plan->committed);
    uint32_t count = 0;
    for (uint64_t sum = 0; count < most && sum < cells; count++) {
        uint64_t side =
            plan->source.lattice.resolution >> plan->requests[plan->committed + count].lod;
        sum += side * side;
    }
    return count;
}

void cr_plan_draft_requests(cr_plan *plan, uint32_t budget)
{
    plan->in_draft = CR_MIN(budget, plan->request_count - plan->committed);
    for (uint32_t i = 0; i < plan->in_draft; i++) {
        cr_chunk_request request = plan->requests[plan->committed + i];
        craton_chunk_spec spec = {
            .x = plan->center[0] + request.offset.x,
            .z = plan->center[1] + request.offset.z,
            .lod = request.lod,
            .neighbor_lods = {request.lod, request.lod, request.lod, request.lod}};
        add(&plan->draft, spec, NULL);
    }
    for (uint32_t i = 0; i < plan->in_draft; i++)
        for (uint32_t side = 0; side < SIDES; side++)
            stitch(plan, &plan->draft.entries[i].spec, side);
    for (uint32_t i = 0; plan->source.needs_corner_lods && i < plan->in_draft; i++) {
        const craton_chunk_spec *spec = &plan->draft.entries[i].spec;
        for (int corner = 0; corner < SIDES; corner++)
            join_corner(plan, spec->x + cr_corner_x(corner), spec->z + cr_corner_z(corner));
    }
}

bool cr_plan_draft_again(cr_plan *plan, const craton_chunk_entry *entry)
{
    if (is_out_of_range(plan, &entry->spec))
        return false;
    add(&plan->draft, entry->spec, entry->chunk);
    return true;
}

static bool is_edited(const cr_plan *plan, const craton_chunk_spec *spec)
{
    /* A planner has no chunks, so it asks about one that has no mesh. */
    craton_chunk outline = {
        .spec = *spec, .lattice = plan->source.lattice, .revision = plan->revision};
    return cr_chunk_is_stale(plan->source.edits, &outline);
}

void cr_plan_draft_edits(cr_plan *plan)
{
    plan->draft_revision = plan->source.edits ? cr_edits_revision(plan->source.edits) : 0;
    if (plan->draft_revision == plan->revision)
        return;
    for (uint32_t i = 0; i < plan->loaded.count; i++) {
        const craton_chunk_spec *spec = &plan->loaded.entries[i].spec;
        if (!is_out_of_range(plan, spec) && !find(&plan->draft, spec->x, spec->z) &&
            is_edited(plan, spec))
            add(&plan->draft, *spec, NULL);
    }
}

void cr_plan_clear_draft(cr_plan *plan)
{
    while (plan->draft.count > 0)
        remove_at(&plan->draft, plan->draft.count - 1);
}

static uint32_t most_drops(const cr_plan *plan)
{
    return plan->area.options.background ? plan->source.background_drops : UINT32_MAX;
}

bool cr_plan_has_backlog(const cr_plan *plan)
{
    uint32_t most = most_drops(plan);
    if (!plan->may_unload || plan->loaded.count <= most)
        return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->loaded.count && count <= most; i++)
        count += is_out_of_range(plan, &plan->loaded.entries[i].spec);
    return count > most;
}

static uint32_t unload_far_chunks(cr_plan *plan, craton_chunk_entry *removed, cr_retire retire,
                                  void *data)
{
    uint32_t count = 0;
    for (uint32_t i = plan->may_unload ? plan->loaded.count : 0; i-- > 0;) {
        const craton_chunk_entry *entry = &plan->loaded.entries[i];
        if (!is_out_of_range(plan, &entry->spec))
            continue;
        if (count == most_drops(plan))
            return count;
        removed[count++] = (craton_chunk_entry){.spec = entry->spec};
        if (retire)
            retire(data, entry->chunk);
        remove_at(&plan->loaded, i);
    }
    plan->may_unload = false;
    return count;
}

void cr_plan_commit(cr_plan *plan, bool has_requests, cr_retire retire, void *data)
{
    craton_chunk_entry *updated = plan->report;
    craton_chunk_entry *removed = plan->report + plan->area.count;
    uint32_t removed_count = unload_far_chunks(plan, removed, retire, data);
    uint32_t kept = plan->loaded.count;
    uint32_t updated_count = 0;
    for (uint32_t i = 0; i < plan->draft.count; i++) {
        craton_chunk_entry entry = plan->draft.entries[i];
        craton_chunk_entry *old = find(&plan->loaded, entry.spec.x, entry.spec.z);
        if (!old) {
            add(&plan->loaded, entry.spec, entry.chunk);
            continue;
        }
        if (retire)
            retire(data, old->chunk);
        *old = updated[updated_count++] = entry;
    }

    if (has_requests && plan->in_draft == 0 && plan->draft.count > 0)
        list_requests(plan); /* They were drafted round another center. */
    else if (has_requests)
        plan->committed += plan->in_draft;
    cr_plan_clear_draft(plan);
    plan->revision = plan->draft_revision;
    plan->changes = (craton_changes){.added = plan->loaded.entries + kept,
                                     .updated = updated,
                                     .removed = removed,
                                     .added_count = plan->loaded.count - kept,
                                     .updated_count = updated_count,
                                     .removed_count = removed_count,
                                     .pending = plan->request_count - plan->committed};
    plan->changes.pending = CR_MAX(plan->changes.pending, (uint32_t)plan->may_unload);
}
