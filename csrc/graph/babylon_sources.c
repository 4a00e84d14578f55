/* Babylon.js's source blocks, and those that rework a whole mesh. */
#include "graph/babylon_block.h"
#include "mesh/mesh.h"

#include <math.h>

/* JavaScript's `a || b`, by which Babylon.js reads 0 as "not given". */
static cr_term either(cr_block *block, cr_term a, cr_term b)
{
    const double *known = a ? craton_graph_values(a) : NULL;
    if (known)
        return known[0] != 0 ? a : b;
    return CR_CALL(block, "where", a, a, b);
}

/* An input that takes `usual` where it is left out or 0. */
static cr_term setting(cr_block *block, const char *port, double usual)
{
    return either(block, cr_block_number(block, port, usual), CR_VALUE(block, usual));
}

/* An input that takes `general` where it is left out or 0. */
static cr_term refined(cr_block *block, const char *port, cr_term general)
{
    return either(block, cr_block_number(block, port, 0), general);
}

/* The vector of two or three such inputs. `z` may be NULL. */
static cr_term by_axis(cr_block *block, const char *x, const char *y, const char *z,
                       cr_term general)
{
    cr_term along_x = refined(block, x, general);
    cr_term along_y = refined(block, y, general);
    cr_term along_z = z ? refined(block, z, general) : NULL;
    return CR_CALL(block, "vector", along_x, along_y, along_z);
}

static cr_term with(cr_block *block, const char *operation, cr_term value, double number)
{
    return CR_CALL(block, operation, value, CR_VALUE(block, number));
}

static cr_term half(cr_block *block, cr_term value)
{
    return with(block, "multiply", value, 0.5);
}

/* One that is not above 0 and at most 1 is the whole. */
static cr_term share(cr_block *block, const char *port)
{
    cr_term given = with(block, "min", cr_block_number(block, port, 1), 1);
    cr_term whole = CR_VALUE(block, 1);
    return either(block, with(block, "max", given, 0), whole);
}

#define GIVE_SHAPE(block, shape, ...)                                                              \
    do {                                                                                           \
        cr_term layout = cr_block_text(block, "babylon");                                          \
        cr_block_give(block, "geometry", CR_NODE(block, shape, {"layout", layout}, __VA_ARGS__));  \
    } while (0)

static void box(cr_block *block)
{
    cr_term extent = by_axis(block, "width", "height", "depth", setting(block, "size", 1));
    cr_term steps = by_axis(block, "subdivisionsX", "subdivisionsY", "subdivisionsZ",
                            setting(block, "subdivisions", 1));
    GIVE_SHAPE(block, "box", {"size", extent}, {"subdivisions", steps});
}

static void grid(cr_block *block)
{
    cr_term extent = by_axis(block, "width", "height", NULL, CR_VALUE(block, 1));
    cr_term steps =
        by_axis(block, "subdivisionsX", "subdivisionsY", NULL, setting(block, "subdivisions", 1));
    GIVE_SHAPE(block, "grid", {"size", extent}, {"subdivisions", steps});
}

/* It is a grid stood on its side, so that its width runs along y. */
static void plane(cr_block *block)
{
    cr_term extent = by_axis(block, "height", "width", NULL, setting(block, "size", 1));
    cr_term steps =
        by_axis(block, "subdivisionsY", "subdivisionsX", NULL, setting(block, "subdivisions", 1));
    GIVE_SHAPE(block, "plane", {"size", extent}, {"subdivisions", steps});
}

static void capsule(cr_block *block)
{
    cr_term radius = setting(block, "radius", 0.25);
    cr_term height = setting(block, "height", 1);
    cr_term segments = with(block, "max", setting(block, "tessellation", 16), 3);
    cr_term rings = with(block, "max", setting(block, "subdivisions", 2), 1);
    cr_term cap_rings = CR_VALUE(block, 6);
    GIVE_SHAPE(block, "capsule", {"radius", radius}, {"height", height}, {"segments", segments},
               {"rings", rings}, {"cap_rings", cap_rings});
}

/* A diameter of -1 is not given, and a tip keeps a tiny cap. */
static cr_term end_radius(cr_block *block, const char *port)
{
    cr_term general = cr_block_number(block, "diameter", 1);
    cr_term own = cr_block_number(block, port, -1);
    cr_term diameter = CR_CALL(block, "where", with(block, "add", own, 1), own, general);
    return half(block, either(block, diameter, CR_VALUE(block, 1e-5)));
}

static void cylinder(cr_block *block)
{
    cr_term height = cr_block_number(block, "height", 25);
    height = either(block, height, CR_VALUE(block, 2));
    cr_term bottom = end_radius(block, "diameterBottom");
    cr_term top = end_radius(block, "diameterTop");
    cr_term segments = setting(block, "tessellation", 24);
    cr_term rings = setting(block, "subdivisions", 1);
    cr_term arc = share(block, "arc");
    GIVE_SHAPE(block, "cylinder", {"radius", bottom}, {"top_radius", top}, {"height", height},
               {"segments", segments}, {"rings", rings}, {"arc", arc});
}

/* Its tessellation counts the points on the rim, which for an arc is one more than the steps. */
static void disc(cr_block *block)
{
    cr_term radius = setting(block, "radius", 0.5);
    cr_term points = setting(block, "tessellation", 64);
    cr_term arc = share(block, "arc");
    cr_term segments = CR_CALL(block, "subtract", points, with(block, "less", arc, 1));
    GIVE_SHAPE(block, "disc", {"radius", radius}, {"segments", segments}, {"arc", arc});
}

static void icosphere(cr_block *block)
{
    cr_term radius = by_axis(block, "radiusX", "radiusY", "radiusZ", setting(block, "radius", 1));
    cr_term steps = setting(block, "subdivisions", 4);
    cr_term flat = CR_VALUE(block, 1);
    GIVE_SHAPE(block, "icosphere", {"radius", radius}, {"subdivisions", steps}, {"flat", flat});
}

static void sphere(cr_block *block)
{
    cr_term radius = half(block, by_axis(block, "diameterX", "diameterY", "diameterZ",
                                         setting(block, "diameter", 1)));
    cr_term rings = with(block, "add", CR_CALL(block, "floor", setting(block, "segments", 32)), 2);
    cr_term segments = with(block, "multiply", rings, 2);
    cr_term arc = share(block, "arc");
    cr_term slice = with(block, "max", cr_block_number(block, "slice", 1), 0);
    slice = either(block, slice, CR_VALUE(block, 1));
    GIVE_SHAPE(block, "sphere", {"radius", radius}, {"segments", segments}, {"rings", rings},
               {"arc", arc}, {"slice", slice});
}

static void torus(cr_block *block)
{
    cr_term radius = half(block, setting(block, "diameter", 1));
    cr_term tube_radius = half(block, setting(block, "thickness", 0.5));
    cr_term segments = setting(block, "tessellation", 16);
    GIVE_SHAPE(block, "torus", {"radius", radius}, {"tube_radius", tube_radius},
               {"segments", segments}, {"tube_segments", segments});
}

/* Subtracting from zero gives no -0. */
static void mirror(float *values, size_t count, size_t width)
{
    for (size_t i = 2; i < count; i += width)
        values[i] = 0.0F - values[i];
}

static void point_list(cr_block *block)
{
    cr_import *import = block->import;
    const cr_json *list = cr_block_member(block, block->json, "points", CR_JSON_ARRAY);
    if (!list || list->count == 0) {
        cr_block_give(block, "geometry", cr_block_nothing(block));
        return;
    }
    float *points =
        cr_scratch_allocate(&import->work, list->count, 3 * sizeof *points, import->error);
    if (!points) {
        cr_block_try(block, CRATON_ERROR_MEMORY);
        return;
    }
    size_t count = 0;
    CR_JSON_EACH (point, list) {
        size_t start = count;
        if (point->type == CR_JSON_ARRAY && point->count == 3)
            for (const cr_json *item = point->first; item && item->type == CR_JSON_NUMBER;
                 item = item->next)
                points[count++] = (float)item->number;
        if (count != start + 3) {
            CR_BLOCK_FAIL(block, "its point %zu must be a list of 3 numbers", start / 3);
            return;
        }
    }
    mirror(points, count, 3);
    craton_graph *node = NULL;
    craton_status status =
        craton_graph_points(import->context, points, list->count, &node, import->error);
    cr_block_give(block, "geometry",
                  CR_CALL(block, "point_list", cr_block_keep(block, status, &node)));
}

/* Babylon.js's colours may lack alpha. */
static float *with_alpha(cr_block *block, const float *colors, size_t count)
{
    float *full =
        cr_scratch_allocate(&block->import->work, count, 4 * sizeof *full, block->import->error);
    if (!full)
        cr_block_try(block, CRATON_ERROR_MEMORY);
    for (size_t i = 0; full && i < 4 * count; i++)
        full[i] = i % 4 < 3 ? colors[i - i / 4] : 1;
    return full;
}

static void read_attribute(cr_block *block, const cr_json *data, const char *key,
                           craton_attribute attribute, craton_mesh *mesh)
{
    size_t count = 0;
    float *values = cr_block_floats(block, data, key, &count);
    size_t vertices = mesh->vertex_count;
    size_t width = craton_attribute_width(attribute);
    if (!values || count == 0)
        return;
    if (attribute == CRATON_ATTRIBUTE_COLOR && count == 3 * vertices)
        values = with_alpha(block, values, vertices);
    else if (count != width * vertices)
        CR_BLOCK_FAIL(block, "its %s must have %zu numbers for %zu vertices, not %zu", key,
                      width * vertices, vertices, count);
    if (!cr_block_ok(block))
        return;
    if (attribute == CRATON_ATTRIBUTE_NORMAL || attribute == CRATON_ATTRIBUTE_TANGENT)
        mirror(values, count, width);
    for (size_t i = 1; attribute == CRATON_ATTRIBUTE_UV && i < count; i += 2)
        values[i] = 1 - values[i];
    cr_block_try(
        block, craton_mesh_set_attribute(mesh, attribute, values, vertices, block->import->error));
}

/* NULL if it has none. */
static uint32_t *read_indices(cr_block *block, const cr_json *data, size_t *count)
{
    /* From here on, a float no longer holds every whole number. */
    const float limit = 16777216;
    const float *numbers = cr_block_floats(block, data, "indices", count);
    if (!numbers || *count == 0)
        return NULL;
    uint32_t *indices =
        cr_scratch_allocate(&block->import->work, *count, sizeof *indices, block->import->error);
    if (!indices)
        cr_block_try(block, CRATON_ERROR_MEMORY);
    for (size_t i = 0; indices && i < *count; i++) {
        if (!(numbers[i] >= 0 && numbers[i] < limit && numbers[i] == floorf(numbers[i]))) {
            CR_BLOCK_FAIL(block, "its indices must be whole numbers from 0 to %.0f, not %g",
                          (double)limit - 1, (double)numbers[i]);
            return NULL;
        }
        indices[i] = (uint32_t)numbers[i];
    }
    return indices;
}

static cr_term read_mesh(cr_block *block, const cr_json *data, bool rewinds)
{
    cr_import *import = block->import;
    size_t count = 0;
    size_t index_count = 0;
    float *positions = cr_block_floats(block, data, "positions", &count);
    const uint32_t *indices = read_indices(block, data, &index_count);
    if (!positions || count % 3 != 0)
        CR_BLOCK_FAIL(block, "its positions must be a list of 3 numbers for each vertex");
    if (!positions || !cr_block_ok(block))
        return NULL;
    mirror(positions, count, 3);
    /* With no indices, it is a soup of triangles if it can be, and otherwise points. */
    const uint32_t none = 0;
    if (!indices && count % 9 != 0)
        indices = &none;
    craton_mesh *mesh = NULL;
    if (!cr_block_try(block, craton_mesh_create(import->context, positions, count / 3, indices,
                                                index_count, &mesh, import->error)))
        return NULL;
    read_attribute(block, data, "normals", CRATON_ATTRIBUTE_NORMAL, mesh);
    read_attribute(block, data, "uvs", CRATON_ATTRIBUTE_UV, mesh);
    read_attribute(block, data, "colors", CRATON_ATTRIBUTE_COLOR, mesh);
    read_attribute(block, data, "tangents", CRATON_ATTRIBUTE_TANGENT, mesh);
    if (rewinds)
        cr_babylon_rewind(mesh);
    craton_graph *node = NULL;
    cr_term constant =
        cr_block_ok(block)
            ? cr_block_keep(block, craton_graph_mesh(mesh, &node, import->error), &node)
            : NULL;
    craton_mesh_release(mesh);
    return constant;
}

/* A parameter, whose default is the mesh that the file holds. Babylon.js rewinds only a mesh that
 * the host gives, so the default is rewound beforehand to come out as it was. */
static void mesh(cr_block *block)
{
    const cr_json *data = cr_block_member(block, block->json, "cachedVertexData", CR_JSON_OBJECT);
    bool rewinds = cr_block_flag(block, "reverseWindingOrder", false);
    cr_term stored = data ? read_mesh(block, data, rewinds) : NULL;
    if (!cr_block_ok(block))
        return;
    craton_graph *node = NULL;
    const char *name = block->parameter_name[0] ? block->parameter_name : "Mesh";
    craton_status status = craton_graph_parameter(
        block->import->context, name, CRATON_GRAPH_GEOMETRY, stored, &node, block->import->error);
    cr_term given = cr_block_keep(block, status, &node);
    cr_block_give(block, "geometry", rewinds ? CR_CALL(block, "babylon_rewind", given) : given);
}

static void null(cr_block *block)
{
    cr_block_give(block, "geometry", cr_block_nothing(block));
    cr_term is_null = CR_VALUE(block, 1);
    cr_block_give(block, "vector", CR_VALUE(block, 0, 0, 0))->is_null = is_null;
}

static cr_term geometry_of(cr_block *block)
{
    return cr_block_required(block, "geometry", CR_TAKES(GEOMETRY));
}

static void compute_normals(cr_block *block)
{
    cr_term geometry = geometry_of(block);
    cr_term weighting = cr_block_text(block, "equal");
    cr_block_give(block, "output", CR_CALL(block, "compute_normals", geometry, weighting));
}

static void optimize(cr_block *block)
{
    cr_term geometry = geometry_of(block);
    cr_term tolerance = CR_VALUE(block, cr_block_property(block, "epsilon", 1e-3));
    cr_term tidy_faces = CR_VALUE(block, cr_block_flag(block, "optimizeFaces", false));
    cr_term selector = cr_block_linked(block, "selector", CR_TAKES(NUMBER));
    cr_block_give(block, "output",
                  CR_CALL(block, "babylon_weld", geometry, tolerance, tidy_faces, selector));
}

static void subdivide(cr_block *block)
{
    cr_term geometry = geometry_of(block);
    cr_term levels =
        with(block, "max", CR_CALL(block, "ceil", cr_block_number(block, "level", 1)), 0);
    cr_term smooth = CR_VALUE(block, !cr_block_flag(block, "flatOnly", false));
    cr_term weight = CR_VALUE(block, cr_block_property(block, "loopWeight", 1));
    cr_block_give(block, "output",
                  CR_CALL(block, "babylon_subdivide", geometry, levels, smooth, weight));
}

static void clean(cr_block *block)
{
    cr_block_give(block, "output", CR_CALL(block, "babylon_clean", geometry_of(block)));
}

const cr_block_kind cr_babylon_sources[] = {
    {"BoxBlock", box, CR_BLOCK_ONCE},
    {"CapsuleBlock", capsule, CR_BLOCK_ONCE},
    {"CylinderBlock", cylinder, CR_BLOCK_ONCE},
    {"DiscBlock", disc, CR_BLOCK_ONCE},
    {"GridBlock", grid, CR_BLOCK_ONCE},
    {"IcoSphereBlock", icosphere, CR_BLOCK_ONCE},
    {"PlaneBlock", plane, CR_BLOCK_ONCE},
    {"SphereBlock", sphere, CR_BLOCK_ONCE},
    {"TorusBlock", torus, CR_BLOCK_ONCE},
    {"PointListBlock", point_list, CR_BLOCK_ALWAYS},
    {"MeshBlock", mesh, CR_BLOCK_ALWAYS},
    {"NullBlock", null, CR_BLOCK_ALWAYS},
    {"ComputeNormalsBlock", compute_normals, CR_BLOCK_ALWAYS},
    {"GeometryOptimizeBlock", optimize, CR_BLOCK_EACH_TIME},
    {"SubdivideBlock", subdivide, CR_BLOCK_ALWAYS},
    {"CleanGeometryBlock", clean, CR_BLOCK_EACH_TIME},
    {0},
};
