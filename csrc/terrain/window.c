/* Making a moving window, and deciding when and where it moves. */
#include "terrain/window.h"

#include "core/maths.h"
#include "core/number.h"
#include "core/options.h"
#include "field/field.h"
#include "heightmap/heightmap.h"
#include "heightmap/meshing_rows.h"
#include "terrain/edits/edits.h"

#include <string.h>

enum { MAX_SUBDIVISIONS = 4096, SAMPLES_PER_TEXTURE = 64 };

#define OPTIONS craton_window_options
CR_OPTION_TABLE(window, CR_INT(lod, 1, 1, CRATON_MAX_WINDOW_LOD),
                CR_INT(subdivisions, 60, 2, MAX_SUBDIVISIONS),
                CR_INT(tolerance, 1, 1, MAX_SUBDIVISIONS),
                CR_DOUBLE(lod_altitude, 50, 1e-3, HUGE_VAL), CR_OPTIONAL_DOUBLE(spacing, 1e-3, 1e6),
                CR_OPTIONAL_DOUBLE(texture_size, 1e-3, 1e12),
                CR_CHOICE(edge, CRATON_EDGE_CLAMP, cr_edge_names),
                CR_CHOICE(diagonal, CRATON_DIAGONAL_NORTHEAST, cr_diagonal_names),
                CR_BOOL(normals, 1), CR_BOOL(colors, 0))
#undef OPTIONS

static craton_status measure_axis(craton_window *window, int index, craton_error *error)
{
    const craton_window_options *options = &window->options;
    const craton_heightmap *map = window->heightmap;
    cr_window_axis *axis = &window->axes[index];
    if (options->tolerance[index] > options->subdivisions[index] / 2)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "a tolerance of %d lets the camera leave a window of %d subdivisions; the"
                       " most is %d",
                       options->tolerance[index], options->subdivisions[index],
                       options->subdivisions[index] / 2);
    axis->count = (uint32_t)options->subdivisions[index] + 1;

    double own_spacing = window->terrain ? window->terrain->lattice.step : 1;
    double texture_samples = SAMPLES_PER_TEXTURE;
    if (map) {
        own_spacing = index == 0 ? map->spacing_x : map->spacing_z;
        texture_samples = index == 0 ? map->width : map->height;
        if (options->edge == CRATON_EDGE_CLAMP)
            texture_samples = CR_MAX(texture_samples - 1, 1);
    }
    axis->spacing = options->spacing[index] == CRATON_AUTO ? own_spacing : options->spacing[index];
    if (window->terrain && axis->spacing != own_spacing)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                       "the terrain's samples are %s m apart, so leave spacing out; lod makes a"
                       " window coarser",
                       cr_format_double(own_spacing).text);
    bool has_texture_size = options->texture_size[index] != CRATON_AUTO;
    axis->texture_size =
        has_texture_size ? options->texture_size[index] : texture_samples * axis->spacing;
    return CRATON_OK;
}

static bool allocate_axis(cr_window_axis *axis, cr_scratch *memory, craton_error *error)
{
    axis->limits_over = cr_scratch_zeros(memory, axis->count, sizeof(uint32_t), error);
    axis->lods = cr_scratch_allocate(memory, axis->count, sizeof(uint32_t), error);
    axis->samples = cr_scratch_allocate(memory, axis->count, sizeof(int64_t), error);
    axis->world = cr_scratch_allocate(memory, axis->count, sizeof(double), error);
    axis->shown = cr_scratch_allocate(memory, axis->count, sizeof(float), error);
    axis->local = cr_scratch_allocate(memory, axis->count, sizeof(float), error);
    axis->uv = cr_scratch_allocate(memory, axis->count, sizeof(float), error);
    return axis->limits_over && axis->lods && axis->samples && axis->world && axis->shown &&
           axis->local && axis->uv;
}

static craton_status allocate(craton_window *window, craton_error *error)
{
    uint32_t columns = window->axes[0].count;
    uint32_t rows = window->axes[1].count;
    size_t count = (size_t)columns * rows;
    window->heights = cr_scratch_allocate(&window->memory, count, sizeof(float), error);
    size_t masks = window->painting ? window->painting->mask_count : 0;
    window->masks = cr_scratch_allocate(&window->memory, masks * count, sizeof(float), error);
    if (!window->heights || !window->masks)
        return CRATON_ERROR_MEMORY;
    for (int i = 0; i < 2; i++) {
        size_t points = window->heightmap ? 0 : count;
        window->points[i] = cr_scratch_allocate(&window->memory, points, sizeof(double), error);
        if (!window->points[i] || !allocate_axis(&window->axes[i], &window->memory, error))
            return CRATON_ERROR_MEMORY;
    }

    craton_context *context = window->object.context;
    uint32_t drafted = CR_HAS(UV) | (window->options.colors ? CR_HAS(COLOR) : 0);
    uint32_t shown = drafted | (window->options.normals ? CR_HAS(NORMAL) : 0);
    drafted |= window->painting ? CR_HAS(NORMAL) : 0;
    size_t row_triangles = 2 * (size_t)(columns - 1);
    CR_TRY(cr_mesh_create(context, count, 0, drafted, &window->draft, error));
    CR_TRY(cr_mesh_create(context, count, row_triangles * (rows - 1), shown, &window->mesh, error));
    for (uint32_t row = 0; row + 1 < rows; row++)
        cr_ground_indices(columns, row, window->options.diagonal,
                          cr_mesh_indices(window->mesh) + 3 * row_triangles * row);
    return CRATON_OK;
}

static void take_after(craton_window *window, craton_terrain *terrain)
{
    window->options.diagonal = terrain->options.diagonal;
    double repeat = terrain->options.texture_size;
    for (int axis = 0; axis < 2; axis++)
        if (window->options.texture_size[axis] == CRATON_AUTO)
            window->options.texture_size[axis] =
                repeat == CRATON_AUTO ? terrain->options.chunk_size : repeat;
    atomic_store(&terrain->has_built, true);
    if (cr_painting_gives_colors(&terrain->painting)) {
        window->painting = &terrain->painting;
        window->options.colors = 1;
    }
}

static craton_status set_up(craton_window *window, const craton_window_options *options,
                            craton_error *error)
{
    window->memory.context = window->object.context;
    CR_TRY(cr_options_read(&window_table, options, &window->options, error));
    if (window->terrain)
        take_after(window, window->terrain);
    CR_TRY(measure_axis(window, 0, error));
    CR_TRY(measure_axis(window, 1, error));
    CR_TRY(allocate(window, error));
    return cr_window_draw(window, (cr_window_place){.lod = (uint32_t)window->options.lod}, error);
}

/* `source` is the one of the three that is not NULL. */
static craton_status create(const cr_object *source, const craton_field *field,
                            craton_heightmap *heightmap, craton_terrain *terrain,
                            const craton_window_options *options, craton_window **window,
                            craton_error *error)
{
    craton_window *made = cr_object_create(source->context, sizeof *made, error);
    if (!made)
        return CRATON_ERROR_MEMORY;
    cr_object_retain(source);
    made->field = field;
    made->heightmap = heightmap;
    made->terrain = terrain;
    craton_status status = set_up(made, options, error);
    if (status == CRATON_OK)
        *window = made;
    else
        craton_window_release(made);
    return status;
}

craton_status craton_window_from_field(const craton_field *field,
                                       const craton_window_options *options, craton_window **window,
                                       craton_error *error)
{
    CR_REQUIRE_RESULT(window, error);
    CR_REQUIRE(field, error);
    return create(&field->object, field, NULL, NULL, options, window, error);
}

craton_status craton_window_from_heightmap(craton_heightmap *heightmap,
                                           const craton_window_options *options,
                                           craton_window **window, craton_error *error)
{
    CR_REQUIRE_RESULT(window, error);
    CR_TRY(cr_heightmap_check(heightmap, error));
    return create(&heightmap->object, NULL, heightmap, NULL, options, window, error);
}

craton_status craton_window_from_terrain(craton_terrain *terrain,
                                         const craton_window_options *options,
                                         craton_window **window, craton_error *error)
{
    CR_REQUIRE_RESULT(window, error);
    CR_REQUIRE(terrain, error);
    return create(&terrain->object, NULL, NULL, terrain, options, window, error);
}

void craton_window_retain(craton_window *window)
{
    cr_object_retain(window);
}

void craton_window_release(craton_window *window)
{
    if (!cr_object_release(window))
        return;
    craton_field_release(window->field);
    craton_heightmap_release(window->heightmap);
    craton_terrain_release(window->terrain);
    craton_mesh_release(window->mesh);
    craton_mesh_release(window->draft);
    cr_field_reader_release(&window->reader);
    cr_scratch_release(&window->memory);
    cr_object_destroy(window);
}

static craton_status check_idle(const craton_window *window, craton_error *error)
{
    CR_REQUIRE(window, error);
    if (window->is_drawing)
        return CR_FAIL(error, CRATON_ERROR_ARGUMENT, "a window's hook cannot change that window");
    return CRATON_OK;
}

craton_status craton_window_set_lod_limits(craton_window *window, const uint32_t *limits,
                                           size_t count, craton_error *error)
{
    CR_TRY(check_idle(window, error));
    if (count > 0)
        CR_REQUIRE(limits, error);
    CR_TRY(cr_check_range("the number of LOD limits", (double)count, 0, MAX_SUBDIVISIONS, error));
    uint32_t most = (CR_MIN(window->axes[0].count, window->axes[1].count) - 1) / 2;
    for (size_t i = 0; i < count; i++)
        if (limits[i] > most)
            return CR_FAIL(error, CRATON_ERROR_ARGUMENT,
                           "a LOD limit of %u reaches past the window's middle; the most is %u,"
                           " half of the subdivisions",
                           limits[i], most);
    for (int index = 0; index < 2; index++) {
        cr_window_axis *axis = &window->axes[index];
        uint32_t quads = axis->count - 1;
        memset(axis->limits_over, 0, axis->count * sizeof *axis->limits_over);
        for (size_t i = 0; i < count; i++)
            for (uint32_t quad = 0; quad < limits[i]; quad++) {
                axis->limits_over[quad]++;
                axis->limits_over[quads - 1 - quad]++;
            }
        axis->limits_over[quads] = axis->limits_over[quads - 1];
    }
    window->is_stale = true;
    return CRATON_OK;
}

void craton_window_set_hook(craton_window *window, craton_window_hook hook, void *user)
{
    if (!window)
        return;
    window->hook = hook;
    window->user = user;
    window->is_stale = true;
}

/* The middle stays on whole strides, so the inner quads show the same samples wherever the window
 * stands. It moves only once the camera is a whole stride away, so dithering moves nothing. */
static craton_status follow(const craton_window *window, int axis, double camera,
                            cr_window_place *place, craton_error *error)
{
    double spacing = window->axes[axis].spacing;
    double sample = camera / spacing;
    if (fabs(sample) > CR_MAX_MAGNITUDE)
        return CR_FAIL(error, CRATON_ERROR_LIMIT, "%s is more than 1e15 samples of %s m away",
                       cr_format_double(camera).text, cr_format_double(spacing).text);
    int64_t stride = (int64_t)window->options.tolerance[axis] * place->lod;
    int64_t *center = &place->center[axis];
    if (window->has_camera && place->lod == window->place.lod)
        *center += stride * (int64_t)((sample - (double)*center) / (double)stride);
    else
        *center = stride * (int64_t)floor(sample / (double)stride + 0.5);
    return CRATON_OK;
}

static bool misses_an_edit(const craton_window *window)
{
    if (!window->terrain)
        return false;
    double low[2];
    double high[2];
    for (size_t i = 0; i < 2; i++) {
        const cr_window_axis *axis = &window->axes[i];
        low[i] = window->origin[2 * i] + (double)axis->shown[0] - axis->spacing;
        high[i] = window->origin[2 * i] + (double)axis->shown[axis->count - 1] + axis->spacing;
    }
    return cr_edits_touch(window->terrain->edits, window->revision, low, high);
}

craton_status craton_window_update(craton_window *window, double x, double y, double z,
                                   int32_t camera_lod, craton_bool *changed, craton_error *error)
{
    if (changed)
        *changed = 0;
    CR_TRY(check_idle(window, error));
    CR_TRY(cr_terrain_check_position(x, z, error));
    CR_TRY(cr_check_range("y", y, -CR_MAX_MAGNITUDE, CR_MAX_MAGNITUDE, error));
    double term = CR_MAX(floor(y / window->options.lod_altitude), 0);
    if (camera_lod != CRATON_LOD_BY_ALTITUDE) {
        term = camera_lod;
        CR_TRY(cr_check_range("camera_lod", term, 0, CRATON_MAX_WINDOW_LOD, error));
    }

    cr_window_place place = window->place;
    place.lod = (uint32_t)CR_MIN(window->options.lod + term, CRATON_MAX_WINDOW_LOD);
    CR_TRY(follow(window, 0, x, &place, error));
    CR_TRY(follow(window, 1, z, &place, error));
    bool moves = place.lod != window->place.lod || place.center[0] != window->place.center[0] ||
                 place.center[1] != window->place.center[1];
    if (moves || window->is_stale || misses_an_edit(window)) {
        CR_TRY(cr_window_draw(window, place, error));
        if (changed)
            *changed = 1;
    }
    window->has_camera = true;
    return CRATON_OK;
}

craton_status craton_window_refresh(craton_window *window, craton_error *error)
{
    CR_TRY(check_idle(window, error));
    return cr_window_draw(window, window->place, error);
}

craton_mesh *craton_window_mesh(const craton_window *window)
{
    return window ? window->mesh : NULL;
}

const double *craton_window_origin(const craton_window *window)
{
    return window ? window->origin : NULL;
}

uint32_t craton_window_lod(const craton_window *window)
{
    return window ? window->place.lod : 0;
}
