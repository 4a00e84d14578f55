/* The surfaces of rivers: ribbons four vertices across, whose outer edges are tucked into the
 * ground. At each end a ribbon takes on the colour of the water there, and slips beneath it. */
#include "core/hash.h"
#include "world/water_mesh.h"

enum { ACROSS = 4 };

static const double lift = 0.04; /* Above the sea or a lake, until the ribbon dives. */
static const double dive = 0.1;

typedef struct ribbon {
    const craton_world *own;
    const craton_world *whole;
    craton_river river;
    const craton_waypoint *points;
} ribbon;

static cr_bend point_at(const ribbon *work, size_t i)
{
    return cr_bend_from(&work->points[CR_MIN(i, work->river.point_count - 1)]);
}

static bool ends_still(const ribbon *work)
{
    return work->river.end == CRATON_RIVER_ENDS_IN_SEA ||
           work->river.end == CRATON_RIVER_ENDS_IN_LAKE;
}

static double surface_at(const ribbon *work, size_t i)
{
    size_t last = work->river.point_count - 1;
    cr_bend at = point_at(work, i);
    if ((i == last && ends_still(work)) || (i == 0 && work->river.out_of >= 0))
        return at.level - dive;
    double surface = at.level + lift;
    if (work->river.end == CRATON_RIVER_ENDS_IN_RIVER) {
        if (i == last)
            return at.level;
        surface += lift * cr_smoothstep(16, 8, (double)(last - i));
    }
    /* The ground's triangles may stray a little from the bed. More than that is a later stage's. */
    double bed = cr_world_height_at(work->whole, at.x, at.z);
    double cell = work->own->heightmap->spacing_x;
    return cr_clamp(bed + CR_MAX(lift, 0.008 * cell), surface, surface + 0.5 + 0.06 * cell);
}

/* Foam comes in patches, where the surface falls steeply. */
static cr_tint tint_at(const ribbon *work, size_t i, size_t across, double x, double z)
{
    size_t last = work->river.point_count - 1;
    cr_bend at = point_at(work, i);
    cr_bend before = point_at(work, i - (i > 0));
    double run = CR_MAX(cr_norm(at.x - before.x, at.z - before.z), 1e-9);
    double fall = (before.level - at.level) / run;
    bool is_edge = across == 0 || across == ACROSS - 1;
    double depth = is_edge ? 0.3 : 1.2;
    if (work->river.end == CRATON_RIVER_ENDS_IN_RIVER)
        depth = cr_lerp(1.2, depth, cr_smoothstep(2, 8, (double)(last - i)));
    cr_tint tint = cr_still_tint(CRATON_WATER_LAKE, depth);
    uint64_t bits = cr_seed_at(work->own->seed, (work->river.first_point + i) * ACROSS + across);
    double chance = (double)(bits >> 40) * 0x1p-24;
    tint = cr_tint_mix(tint, cr_foam_tint(),
                       cr_smoothstep(0.07, 0.5, fall) * (0.1 + 0.75 * chance * chance));

    const craton_heightmap *ground = work->own->heightmap;
    double under = at.level - cr_map_at(ground, cr_heights(ground), x, z);
    if (work->river.out_of >= 0)
        tint = cr_tint_mix(cr_still_tint(CRATON_WATER_LAKE, under), tint,
                           cr_smoothstep(1.5, 4, (double)i * run / (at.width + 2 * run)));
    if (!ends_still(work))
        return tint;
    cr_bend mouth = point_at(work, last);
    bool is_sea = work->river.end == CRATON_RIVER_ENDS_IN_SEA;
    double away = cr_norm(at.x - mouth.x, at.z - mouth.z) / (mouth.width + ground->spacing_x);
    craton_water_kind kind = is_sea ? CRATON_WATER_SEA : CRATON_WATER_LAKE;
    cr_tint surf = cr_sample_tint(work->own, kind, cr_sample_at(ground, x, z), (float)at.level);
    cr_tint still = cr_tint_mix(surf, cr_still_tint(kind, under), cr_smoothstep(0.8, 1.8, away));
    return cr_tint_mix(still, tint, cr_smoothstep(1, 6, away));
}

static void fill_row(const ribbon *work, size_t i, cr_water_vertex row[ACROSS])
{
    const craton_heightmap *ground = work->own->heightmap;
    double east = -cr_x_of(ground, 0);
    double south = -cr_z_of(ground, 0);
    cr_bend at = point_at(work, i);
    cr_bend before = point_at(work, i - (i > 0));
    cr_bend after = point_at(work, i + 1);
    double run = CR_MAX(cr_norm(after.x - before.x, after.z - before.z), 1e-9);
    double half = at.width / 2;
    if (work->river.out_of < 0)
        half *= CR_MIN(0.15 + 0.17 * (double)i, 1);
    double offsets[ACROSS] = {-1.35 * half, -0.7 * half, 0.7 * half, 1.35 * half};
    double surface = surface_at(work, i);
    for (size_t j = 0; j < ACROSS; j++) {
        double x = cr_clamp(at.x - (after.z - before.z) / run * offsets[j], -east, east);
        double z = cr_clamp(at.z + (after.x - before.x) / run * offsets[j], -south, south);
        double y = surface;
        if (j == 0 || j == ACROSS - 1) {
            double bank = cr_world_height_at(work->whole, x, z);
            y = CR_MIN(y, bank - lift);
        }
        row[j] = (cr_water_vertex){{(float)x, (float)y, (float)z}, tint_at(work, i, j, x, z)};
    }
}

craton_status cr_water_lay_ribbons(const craton_world *own, const craton_world *whole,
                                   cr_water_mesh *mesh, craton_error *error)
{
    const craton_river *rivers = cr_world_items(own, CRATON_WORLD_RIVERS);
    const craton_waypoint *points = cr_world_items(own, CRATON_WORLD_RIVER_POINTS);
    size_t count = cr_world_count(own, CRATON_WORLD_RIVERS, sizeof *rivers);
    for (size_t index = 0; index < count; index++) {
        ribbon work = {own, whole, rivers[index], points + rivers[index].first_point};
        for (size_t i = 0; i < work.river.point_count; i++) {
            uint32_t first = (uint32_t)mesh->vertices.count;
            cr_water_vertex *row = cr_list_grow(&mesh->vertices, ACROSS, error);
            if (!row)
                return CRATON_ERROR_MEMORY;
            fill_row(&work, i, row);
            for (uint32_t j = first; i > 0 && j + 1 < first + ACROSS; j++)
                CR_TRY(cr_water_quad(mesh, j - ACROSS, j - ACROSS + 1, j + 1, j, error));
        }
    }
    return CRATON_OK;
}
