/* GeoJSON (RFC 7946) as a drawing. A ring may run either way round and need not be closed, and a
 * position's height is passed over. */
#include "sketch/geojson.h"

#include "core/context.h"
#include "core/names.h"
#include "options/values.h"
#include "sketch/guides_json.h"
#include "sketch/projection.h"

#include <string.h>

static const char *const unit_names[] = {"auto", "degrees", "metres"};

#define OPTIONS craton_geojson_options
CR_OPTION_TABLE(geojson, CR_CHOICE(units, CRATON_GEOJSON_UNITS_AUTO, unit_names),
                CR_TEXT(kind, 2 * CR_WORD_SIZE), CR_OPTIONAL_DOUBLE(size, 1, 1e7),
                CR_OPTIONAL_DOUBLE(bounds, -CR_MAX_MAGNITUDE, CR_MAX_MAGNITUDE))
#undef OPTIONS

/* How far a line may be moved to drop points that add nothing, in metres on the map. */
static const double tolerance = 0.05;

/* A form, and whether it is a list of them, by the place in this list. */
static const char *const geometry_types[] = {
    "Point",   "MultiPoint",   "LineString",        "MultiLineString",
    "Polygon", "MultiPolygon", "GeometryCollection"};

typedef struct reader {
    cr_scratch work;
    cr_drawing drawing;
    craton_geojson_options options;
    const char *last_kind; /* Looking a biome up is slow, and neighbours often share one. */
    cr_meaning last_meaning;
    size_t empty_count;
    bool is_saved_world;
} reader;

/* Geometry */

static craton_status add_position(reader *file, const cr_json *position, craton_error *error)
{
    const cr_json *east = position->type == CR_JSON_ARRAY ? position->first : NULL;
    const cr_json *north = east ? east->next : NULL;
    if (!north || east->type != CR_JSON_NUMBER || north->type != CR_JSON_NUMBER)
        return CR_FAIL(error, CRATON_ERROR_FORMAT,
                       "a position must be two or three numbers, such as [-6.2, 57.3]; check how "
                       "deeply the coordinates are nested");
    CR_TRY(cr_check_range("a coordinate", CR_MAX(fabs(east->number), fabs(north->number)), 0,
                          CR_MAX_MAGNITUDE, error));
    return cr_drawing_add_point(&file->drawing, (cr_vec2){east->number, north->number}, error);
}

static craton_status add_run(reader *file, const cr_json *positions, bool is_ring,
                             craton_error *error)
{
    CR_TRY(cr_json_expect(positions, CR_JSON_ARRAY, is_ring ? "a ring" : "a line", error));
    CR_TRY(cr_drawing_add_run(&file->drawing, error));
    CR_JSON_EACH (position, positions)
        CR_TRY(add_position(file, position, error));
    cr_point_run run = cr_drawing_last_run(&file->drawing);
    bool is_closed =
        run.count > 1 && cr_vec2_distance(run.points[0], run.points[run.count - 1]) == 0;
    if (run.count < (is_ring ? 3U + is_closed : 2U))
        return CR_FAIL(error, CRATON_ERROR_FORMAT, "%s, and this has %zu",
                       is_ring ? "a ring needs 3 corners" : "a line needs 2 positions",
                       run.count - is_closed);
    return is_ring && !is_closed ? cr_drawing_add_point(&file->drawing, run.points[0], error)
                                 : CRATON_OK;
}

static bool is_closed_line(const cr_drawing *drawing)
{
    cr_point_run line = cr_drawing_last_run(drawing);
    return line.count > 3 && cr_vec2_distance(line.points[0], line.points[line.count - 1]) == 0;
}

/* A closed line may be an outline, an area a place, and a point of a ridge a peak. */
static craton_status check_form(reader *file, craton_error *error)
{
    static const char *const forms[] = {"a point", "an open line", "a polygon"};
    cr_figure *figure = cr_drawing_last_figure(&file->drawing);
    cr_role role = figure->meaning->role;
    if (figure->form == CR_FORM_LINE && !cr_is_line(role) && is_closed_line(&file->drawing))
        figure->form = CR_FORM_AREA;
    bool fits[] = {cr_is_place(role) || role == CR_ROLE_RIDGE,
                   cr_is_line(role) || role == CR_ROLE_WATER, !cr_is_line(role)};
    if (fits[figure->form])
        return CRATON_OK;
    const char *wanted = cr_is_line(role) ? "a line" : forms[CR_FORM_AREA];
    return CR_FAIL(error, CRATON_ERROR_FORMAT, "the kind '%s' needs %s, and this is %s",
                   figure->meaning->word, cr_is_place(role) ? "a point or a polygon" : wanted,
                   forms[figure->form]);
}

static craton_status add_figure(reader *file, cr_figure figure, const cr_json *coordinates,
                                craton_error *error)
{
    CR_TRY(cr_json_expect(coordinates, CR_JSON_ARRAY, "coordinates", error));
    if (coordinates->count == 0)
        return CRATON_OK;
    CR_TRY(cr_drawing_add_figure(&file->drawing, figure, error));
    if (figure.form == CR_FORM_PLACE) {
        CR_TRY(cr_drawing_add_run(&file->drawing, error));
        CR_TRY(add_position(file, coordinates, error));
    } else if (figure.form == CR_FORM_LINE) {
        CR_TRY(add_run(file, coordinates, false, error));
    } else {
        CR_JSON_EACH (ring, coordinates)
            CR_TRY(add_run(file, ring, true, error));
    }
    return check_form(file, error);
}

static craton_status add_geometry(reader *file, const cr_json *geometry, const cr_meaning *meaning,
                                  craton_error *error)
{
    static const cr_form forms[4] = {CR_FORM_PLACE, CR_FORM_LINE, CR_FORM_AREA};
    const cr_json *member;
    int32_t type;
    CR_TRY(cr_json_expect(geometry, CR_JSON_OBJECT, "a geometry", error));
    CR_TRY(cr_json_member(geometry, "type", CR_JSON_STRING, &member, error));
    CR_TRY(cr_choose("a geometry's type", member->string, geometry_types, CR_COUNT(geometry_types),
                     &type, error));
    bool is_collection = (size_t)type + 1 == CR_COUNT(geometry_types);
    CR_TRY(cr_json_member(geometry, is_collection ? "geometries" : "coordinates", CR_JSON_ARRAY,
                          &member, error));
    cr_figure figure = {.meaning = meaning, .form = forms[type / 2]};
    if (!is_collection && type % 2 == 0)
        return add_figure(file, figure, member, error);
    CR_JSON_EACH (part, member)
        CR_TRY(is_collection ? add_geometry(file, part, meaning, error)
                             : add_figure(file, figure, part, error));
    return CRATON_OK;
}

/* Features */

static const char *text_property(const cr_json *properties, const char *key)
{
    const cr_json *value = cr_find_property(properties, key);
    return value && value->type == CR_JSON_STRING && value->count > 0 ? value->string : NULL;
}

static craton_status read_kind(reader *file, const char *kind, craton_error *error)
{
    if (file->last_kind && strcmp(kind, file->last_kind) == 0)
        return CRATON_OK;
    file->last_kind = NULL;
    CR_TRY(cr_read_meaning(file->work.context, kind, &file->last_meaning, error));
    file->last_kind = kind;
    return CRATON_OK;
}

/* A saved world lists doors, lanes and more, of which there are no guides. */
static bool is_only_for_gameplay(const cr_json *properties, const char *kind)
{
    static const char *const guided[] = {"village", "peak", "dungeon", "spawn", "road"};
    const char *layer = text_property(properties, "layer");
    if (!layer || !kind)
        return false;
    for (size_t i = 0; i < CR_COUNT(guided); i++)
        if (strcmp(kind, guided[i]) == 0)
            return strcmp(layer, "node") == 0;
    return strcmp(layer, "node") == 0 || strcmp(layer, "edge") == 0 || strcmp(layer, "place") == 0;
}

/* Leaves it in `last_meaning`. Another program's "kind" yields to the option. */
static craton_status find_meaning(reader *file, const cr_json *properties, craton_error *error)
{
    const char *kind = text_property(properties, "kind");
    const char *fallback = file->options.kind && file->options.kind[0] ? file->options.kind : NULL;
    if (file->is_saved_world && is_only_for_gameplay(properties, kind))
        return read_kind(file, cr_role_words[CR_ROLE_IGNORED], error);
    if (!kind && !fallback)
        return CR_FAIL(error, CRATON_ERROR_FORMAT,
                       "it has no property \"kind\", such as \"land\" or \"river\"; add one, or "
                       "give a kind for the whole file");
    craton_status status = read_kind(file, kind ? kind : fallback, error);
    return status == CRATON_ERROR_ARGUMENT && kind && fallback ? read_kind(file, fallback, error)
                                                               : status;
}

static craton_status add_feature(reader *file, const cr_json *feature, craton_error *error)
{
    CR_TRY(cr_json_expect(feature, CR_JSON_OBJECT, "a feature", error));
    const char *type = text_property(feature, "type");
    bool is_bare = type && !cr_same_name(type, "Feature");
    const cr_json *geometry = is_bare ? feature : cr_find_property(feature, "geometry");
    const cr_json *properties = cr_find_property(feature, "properties");
    size_t before = file->drawing.figures.count;
    if (geometry) {
        CR_TRY(find_meaning(file, properties, error));
        if (file->last_meaning.role == CR_ROLE_IGNORED)
            return CRATON_OK;
        cr_meaning *meaning = cr_scratch_allocate(&file->work, 1, sizeof *meaning, error);
        if (!meaning)
            return CRATON_ERROR_MEMORY;
        *meaning = file->last_meaning;
        meaning->options = properties && properties->type == CR_JSON_OBJECT ? properties : NULL;
        meaning->has_other_keys = true;
        CR_TRY(add_geometry(file, geometry, meaning, error));
    }
    file->empty_count += file->drawing.figures.count == before;
    return CRATON_OK;
}

static craton_status add_features(reader *file, const cr_json *root, craton_error *error)
{
    const char *type = text_property(root, "type");
    if (!type || cr_same_name(type, "Topology"))
        return CR_FAIL(error, CRATON_ERROR_FORMAT,
                       "this is not GeoJSON, which is an object whose \"type\" is "
                       "\"FeatureCollection\", \"Feature\" or a geometry's");
    if (!cr_same_name(type, "FeatureCollection"))
        return add_feature(file, root, error);
    const cr_json *features;
    CR_TRY(cr_json_member(root, "features", CR_JSON_ARRAY, &features, error));
    size_t index = 0;
    CR_JSON_EACH (feature, features) {
        craton_status status = add_feature(file, feature, error);
        if (status != CRATON_OK) {
            const char *name = text_property(cr_find_property(feature, "properties"), "name");
            cr_prefix_error(error, name ? "features[%zu] (\"%.40s\")" : "features[%zu]%s", index,
                            name ? name : "");
            return status;
        }
        index++;
    }
    return CRATON_OK;
}

static craton_status read_file(reader *file, const cr_json *root, craton_buffer **guides,
                               craton_error *error)
{
    const cr_json *system = cr_find_property(cr_find_property(root, "crs"), "properties");
    const char *name = text_property(system, "name");
    file->is_saved_world = name && strstr(name, "\"Craton world\"");
    CR_TRY(add_features(file, root, error));
    if (file->empty_count > 0)
        cr_warn(file->work.context, "%zu of the features %s no geometry, and made no guide",
                file->empty_count, file->empty_count == 1 ? "has" : "have");
    double size = file->options.size;
    if (file->drawing.points.count > 0)
        CR_TRY(cr_place_on_map(&file->drawing, root, &file->options, &size, error));
    return cr_write_drawing(&file->drawing, size, tolerance / file->drawing.scale, guides, error);
}

craton_status cr_read_geojson(craton_context *context, const cr_json *root,
                              const craton_geojson_options *options, craton_buffer **guides,
                              craton_error *error)
{
    reader file = {.work = {.context = context}, .drawing = cr_drawing_begin(context)};
    CR_TRY(cr_options_borrow(&geojson_table, options, &file.options, error));
    craton_status status = read_file(&file, root, guides, error);
    cr_drawing_release(&file.drawing);
    cr_scratch_release(&file.work);
    return status;
}
