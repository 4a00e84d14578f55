#include "heightmap/meshing_rows.h"

#include "core/maths.h"

#include <string.h>

const char *const cr_diagonal_names[2] = {"northeast", "northwest"};

/* Values are worked out side by side in blocks, where the loops vectorise, then interleaved. */
enum { BLOCK = 128 };

void cr_ground_positions(const cr_ground *ground, uint32_t row, float *positions)
{
    const float *heights = ground->heights + row * ground->stride;
    float z = (float)((ground->first[1] + row) * ground->step[1]);
    for (int32_t first = 0; first < (int32_t)ground->columns; first += BLOCK) {
        int32_t count = CR_MIN(BLOCK, (int32_t)ground->columns - first);
        float x[BLOCK];
        float y[BLOCK];
        for (int32_t i = 0; i < count; i++) {
            x[i] = (float)((ground->first[0] + (first + i)) * ground->step[0]);
            y[i] = (float)(ground->base + (double)heights[first + i] * ground->scale);
        }
        for (int32_t i = 0; i < count; i++, positions += 3) {
            positions[0] = x[i];
            positions[1] = y[i];
            positions[2] = z;
        }
    }
}

/* Turns falls of y per metre into unit normals. */
static void put_normals(float *fall_x, float *fall_z, size_t count, float *normals)
{
    /* Upright for every purpose, yet its square is finite. */
    const float steepest = 1e18F;
    for (size_t i = 0; i < count; i++) {
        fall_x[i] = copysignf(CR_MIN(fabsf(fall_x[i]), steepest), fall_x[i]);
        fall_z[i] = copysignf(CR_MIN(fabsf(fall_z[i]), steepest), fall_z[i]);
    }
    float up[BLOCK];
    for (size_t i = 0; i < count; i++) {
        up[i] = 1 / sqrtf(fall_x[i] * fall_x[i] + fall_z[i] * fall_z[i] + 1);
        fall_x[i] *= up[i];
        fall_z[i] *= up[i];
    }
    for (size_t i = 0; i < count; i++, normals += 3) {
        normals[0] = fall_x[i];
        normals[1] = up[i];
        normals[2] = fall_z[i];
    }
}

/* Central differences, and one-sided ones at an edge with no apron. */
void cr_ground_normals(const cr_ground *ground, uint32_t row, float *normals)
{
    bool has_north = ground->has_apron || row > 0;
    bool has_south = ground->has_apron || row + 1 < ground->rows;
    const float *middle = ground->heights + row * ground->stride;
    const float *north = has_north ? middle - ground->stride : middle;
    const float *south = has_south ? middle + ground->stride : middle;
    float per_x = (float)(ground->scale / (2 * ground->step[0]));
    float per_z = (float)(ground->scale / ((has_north && has_south ? 2 : 1) * ground->step[1]));

    for (size_t first = 0; first < ground->columns; first += BLOCK) {
        size_t count = CR_MIN(BLOCK, ground->columns - first);
        const float *here = middle + first;
        float line[BLOCK + 2]; /* This block's heights, and one more each way. */
        memcpy(line + 1, here, count * sizeof *line);
        bool lacks_west = !ground->has_apron && first == 0;
        bool lacks_east = !ground->has_apron && first + count == ground->columns;
        const float *last = here + count - 1;
        line[0] = lacks_west ? here[0] : here[-1];
        line[count + 1] = lacks_east ? last[0] : last[1];

        float fall_x[BLOCK];
        float fall_z[BLOCK];
        for (size_t i = 0; i < count; i++) {
            fall_x[i] = (line[i] - line[i + 2]) * per_x;
            fall_z[i] = (north[first + i] - south[first + i]) * per_z;
        }
        if (lacks_west)
            fall_x[0] = (here[0] - here[1]) * 2 * per_x;
        if (lacks_east)
            fall_x[count - 1] = (last[-1] - last[0]) * 2 * per_x;
        put_normals(fall_x, fall_z, count, normals + 3 * first);
    }
}

void cr_ground_uvs(const cr_ground *ground, uint32_t row, float *uvs)
{
    int32_t last = (int32_t)ground->columns - 1;
    float v = (float)row / (float)(ground->rows - 1);
    for (int32_t i = 0; i <= last; i++, uvs += 2) {
        uvs[0] = (float)i / (float)last;
        uvs[1] = v;
    }
}

void cr_ground_indices(uint32_t columns, uint32_t row, craton_diagonal diagonal, uint32_t *indices)
{
    const uint32_t corners[2][6] = {
        [CRATON_DIAGONAL_NORTHEAST] = {0, columns, 1, 1, columns, columns + 1},
        [CRATON_DIAGONAL_NORTHWEST] = {0, columns, columns + 1, 0, columns + 1, 1},
    };
    /* Two cells at a time are a whole number of vectors. */
    uint32_t pair[12];
    for (uint32_t i = 0; i < 12; i++)
        pair[i] = corners[diagonal][i % 6] + i / 6;
    uint32_t corner = row * columns;
    uint32_t cells = columns - 1;
    for (; cells >= 2; cells -= 2, corner += 2, indices += 12)
        for (int i = 0; i < 12; i++)
            indices[i] = corner + pair[i];
    for (uint32_t i = 0; i < 6 * cells; i++)
        indices[i] = corner + pair[i];
}
