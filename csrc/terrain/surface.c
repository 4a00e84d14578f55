/* The drawn triangle under a position. */
#include "core/count.h"
#include "core/job.h"
#include "core/maths.h"
#include "heightmap/meshing_rows.h"
#include "mesh/mesh.h"
#include "terrain/chunk.h"
#include "terrain/edits/edits.h"
#include "terrain/stitching.h"

enum { BATCH = 128 };

/* A coordinate along one axis of its chunk. */
typedef struct place {
    int64_t chunk;
    uint32_t cell;
    double offset;
    double ends[2]; /* The offsets at which its cell's sides are drawn. */
} place;

static place locate(const cr_lattice *lattice, int64_t chunk, uint32_t lod, double coordinate)
{
    uint32_t cells = lattice->resolution >> lod;
    place at = {.chunk = chunk, .offset = coordinate - cr_chunk_corner(lattice, chunk)};
    at.cell = (uint32_t)cr_clamp(at.offset / cr_lattice_step(lattice, lod), 0, cells - 1);
    for (uint32_t i = 0; i < 2; i++)
        at.ends[i] = (double)cr_chunk_offset(lattice, chunk, (at.cell + i) << lod);
    at.offset = cr_clamp(at.offset, at.ends[0], at.ends[1]);
    return at;
}

/* Which of a cell's corners (bit 0 east, bit 1 south) make the triangle that holds the place. */
static void pick_triangle(craton_diagonal diagonal, const place at[2], uint32_t corners[3])
{
    double east = (at[0].offset - at[0].ends[0]) * (at[1].ends[1] - at[1].ends[0]);
    double south = (at[1].offset - at[1].ends[0]) * (at[0].ends[1] - at[0].ends[0]);
    double whole = (at[0].ends[1] - at[0].ends[0]) * (at[1].ends[1] - at[1].ends[0]);
    bool is_second = diagonal == CRATON_DIAGONAL_NORTHEAST ? east + south > whole : east > south;
    uint32_t both[6];
    cr_ground_indices(2, 0, diagonal, both);
    for (int i = 0; i < 3; i++)
        corners[i] = both[is_second ? 3 + i : i];
}

typedef struct triangle {
    double x[3];
    double y[3];
    double z[3];
} triangle;

/* Each corner's weight at the place, and twice the area as seen from above. */
static double barycentric(const triangle *t, const place at[2], double weights[3])
{
    double area = 0;
    for (int i = 0; i < 3; i++) {
        int b = (i + 1) % 3;
        int c = (i + 2) % 3;
        weights[i] = (t->z[b] - at[1].offset) * (t->x[c] - at[0].offset) -
                     (t->x[b] - at[0].offset) * (t->z[c] - at[1].offset);
        area += weights[i];
    }
    for (int i = 0; i < 3; i++)
        weights[i] /= area;
    return area;
}

static void surface_on(const triangle *t, const place at[2], double *height, double *normal)
{
    double weights[3];
    double area = barycentric(t, at, weights);
    /* From the nearest corner, so that vertices and level ground come out exact. */
    int nearest = weights[1] > weights[0];
    nearest = weights[2] > weights[nearest] ? 2 : nearest;
    double rise = 0;
    for (int i = 0; i < 3; i++)
        rise += weights[i] * (t->y[i] - t->y[nearest]);
    if (height)
        *height = t->y[nearest] + rise;
    if (!normal)
        return;
    double rises[2] = {t->y[1] - t->y[0], t->y[2] - t->y[0]};
    double x = rises[0] * (t->z[2] - t->z[0]) - rises[1] * (t->z[1] - t->z[0]);
    double z = rises[1] * (t->x[1] - t->x[0]) - rises[0] * (t->x[2] - t->x[0]);
    double length = sqrt(x * x + area * area + z * z);
    normal[0] = x / length + 0.0; /* Never -0. */
    normal[1] = area / length;
    normal[2] = z / length + 0.0;
}

typedef struct query {
    const craton_terrain *terrain;
    uint64_t revision;
    uint32_t lod;
    const double *coordinates[2];
    double *heights;
    double *normals;
} query;

static craton_status query_batch(const query *asked, size_t first, size_t count,
                                 cr_field_reader *reader, craton_error *error)
{
    const craton_terrain *terrain = asked->terrain;
    place places[BATCH][2];
    uint32_t corners[BATCH][3];
    double samples[2][3 * BATCH];
    float heights[3 * BATCH];
    if (count == 0)
        return CRATON_OK;
    for (size_t i = 0; i < count; i++) {
        const double world[2] = {asked->coordinates[0][first + i],
                                 asked->coordinates[1][first + i]};
        for (int axis = 0; axis < 2; axis++)
            places[i][axis] =
                locate(&terrain->lattice, cr_chunk_index(&terrain->lattice, world[axis]),
                       asked->lod, world[axis]);
        pick_triangle(terrain->options.diagonal, places[i], corners[i]);
        for (size_t k = 0; k < 3; k++) {
            for (int axis = 0; axis < 2; axis++) {
                const place *at = &places[i][axis];
                uint32_t local = (at->cell + (corners[i][k] >> axis & 1)) << asked->lod;
                samples[axis][3 * i + k] =
                    (double)(at->chunk * terrain->options.resolution + local) *
                    terrain->lattice.step;
            }
        }
    }
    CR_TRY(cr_terrain_read_samples(terrain, asked->revision, reader, samples[0], samples[1],
                                   3 * count, heights, error));
    for (size_t i = 0; i < count; i++) {
        triangle under;
        for (size_t k = 0; k < 3; k++) {
            under.x[k] = places[i][0].ends[corners[i][k] & 1];
            under.y[k] = (double)heights[3 * i + k];
            under.z[k] = places[i][1].ends[corners[i][k] >> 1];
        }
        surface_on(&under, places[i], asked->heights ? asked->heights + first + i : NULL,
                   asked->normals ? asked->normals + 3 * (first + i) : NULL);
    }
    return CRATON_OK;
}

craton_status cr_terrain_read_surface(const craton_terrain *terrain, uint64_t revision,
                                      cr_field_reader *reader, const double *x, const double *z,
                                      size_t count, uint32_t lod, double *heights, double *normals,
                                      craton_error *error)
{
    query asked = {terrain, revision, lod, {x, z}, NULL, NULL};
    asked.heights = heights;
    asked.normals = normals;
    for (size_t first = 0; first < count; first += BATCH)
        CR_TRY(query_batch(&asked, first, CR_MIN(count - first, (size_t)BATCH), reader, error));
    return CRATON_OK;
}

craton_status craton_terrain_surface(const craton_terrain *terrain, const double *x,
                                     const double *z, size_t count, uint32_t lod, double *heights,
                                     double *normals, craton_error *error)
{
    CR_REQUIRE(terrain, error);
    CR_TRY(cr_terrain_check_lod(terrain, lod, error));
    CR_REQUIRE_COUNT(count, error);
    if (count == 0)
        return CRATON_OK;
    CR_REQUIRE(x, error);
    CR_REQUIRE(z, error);
    for (size_t i = 0; i < count; i++)
        CR_TRY(cr_terrain_check_position(x[i], z[i], error));
    query asked = {terrain, cr_edits_revision(terrain->edits), lod, {x, z}, NULL, NULL};
    asked.heights = heights;
    asked.normals = normals;
    cr_field_reader reader = {.is_alone = true};
    craton_status status = query_batch(&asked, 0, CR_MIN(count, (size_t)BATCH), &reader, error);
    if (count > BATCH) {
        cr_job job =
            cr_job_begin(terrain->object.context, "finding the ground", (count - 1) / BATCH);
        for (size_t first = BATCH; status == CRATON_OK && first < count; first += BATCH) {
            status =
                query_batch(&asked, first, CR_MIN(count - first, (size_t)BATCH), &reader, error);
            if (status == CRATON_OK)
                status = cr_job_advance(&job, 1, error);
        }
    }
    cr_field_reader_release(&reader);
    return status;
}

/* Only heights come from the mesh: its owner may have moved the vertices anywhere. */
static triangle triangle_of(const craton_chunk *chunk, const uint32_t vertices[3])
{
    const craton_chunk_spec *spec = &chunk->spec;
    const float *positions = cr_mesh_values(chunk->mesh, CRATON_ATTRIBUTE_POSITION);
    uint32_t side = (chunk->lattice.resolution >> spec->lod) + 1;
    triangle t;
    for (int k = 0; k < 3; k++) {
        t.x[k] = (double)cr_chunk_offset(&chunk->lattice, spec->x, vertices[k] % side << spec->lod);
        t.y[k] = (double)positions[3 * vertices[k] + 1];
        t.z[k] = (double)cr_chunk_offset(&chunk->lattice, spec->z, vertices[k] / side << spec->lod);
    }
    return t;
}

/* A search for the triangle that a place is deepest inside. */
typedef struct search {
    const craton_chunk *chunk;
    cr_stitching stitching;
    place at[2];
    triangle best;
    double depth;
} search;

static void search_cell(search *state, uint32_t column, uint32_t row)
{
    uint32_t indices[6];
    size_t count = cr_stitch_cell(&state->stitching, column, row, indices);
    for (size_t i = 0; i < count; i++) {
        triangle t = triangle_of(state->chunk, indices + 3 * i);
        double weights[3];
        barycentric(&t, state->at, weights);
        double depth = CR_MIN(weights[0], weights[1]);
        depth = CR_MIN(depth, weights[2]);
        if (depth > state->depth) {
            state->depth = depth;
            state->best = t;
        }
    }
}

/* A stitched edge's triangles stay in its own strip of cells, and within one of its spans. */
static bool search_edge(search *state, int side)
{
    uint32_t cells = state->stitching.cells;
    uint32_t stride = state->stitching.strides[side];
    int axis = cr_runs_along_x(side) ? 0 : 1;
    uint32_t strip = side == CRATON_NORTH || side == CRATON_WEST ? 0 : cells - 1;
    if (stride == 1 || state->at[1 - axis].cell != strip)
        return false;
    uint32_t first = state->at[axis].cell / stride * stride;
    uint32_t end = CR_MIN(first + stride + 1, cells);
    for (uint32_t along = first - (first > 0); along < end; along++)
        search_cell(state, axis == 0 ? along : strip, axis == 0 ? strip : along);
    return true;
}

void cr_chunk_surface(const craton_chunk *chunk, double x, double z, double *height,
                      double normal[3])
{
    const craton_chunk_spec *spec = &chunk->spec;
    search state = {.chunk = chunk,
                    .stitching = cr_stitching_for(&chunk->lattice, spec),
                    .at = {locate(&chunk->lattice, spec->x, spec->lod, x),
                           locate(&chunk->lattice, spec->z, spec->lod, z)},
                    .depth = -HUGE_VAL};
    bool is_stitched = false;
    for (int side = 0; side < 4; side++)
        is_stitched |= search_edge(&state, side);
    if (!is_stitched) {
        uint32_t corners[3];
        pick_triangle(chunk->lattice.diagonal, state.at, corners);
        for (int k = 0; k < 3; k++)
            corners[k] = (state.at[1].cell + corners[k] / 2) * (state.stitching.cells + 1) +
                         state.at[0].cell + corners[k] % 2;
        state.best = triangle_of(chunk, corners);
    }
    surface_on(&state.best, state.at, height, normal);
}
