#include "io/gltf_fittings.h"

#include "core/maths.h"
#include "core/options.h"
#include "heightmap/heightmap.h"

#include <stdio.h>

static void put_option(cr_json_writer *json, const craton_option *row, const void *options)
{
    double values[CR_MAX_OPTION_ELEMENTS] = {0};
    for (uint32_t i = 0; i < row->count; i++)
        values[i] = cr_option_get(row, options, i);
    if (row->type == CRATON_OPTION_CHOICE) {
        cr_json_put_string(json, row->name, row->choices[(size_t)values[0]]);
    } else if (row->type == CRATON_OPTION_COLOR) {
        char text[sizeof "#rrggbb"];
        (void)snprintf(text, sizeof text, "#%06x", (unsigned)values[0] & 0xffffffU);
        cr_json_put_string(json, row->name, text);
    } else if (row->count == 1) {
        cr_json_put_double(json, row->name, values[0]);
    } else {
        cr_json_put_doubles(json, row->name, values, row->count);
    }
}

void cr_gltf_put_environment(cr_json_writer *json, const craton_environment_options *environment)
{
    const craton_option_table *table = craton_environment_options_table();
    cr_json_open_object(json, "environment");
    for (const craton_option *row = table->options; row < table->options + table->count; row++) {
        bool is_weather = row->type == CRATON_OPTION_DOUBLE && row->defaults[0] == 0;
        if (!is_weather || cr_option_get(row, environment, 0) != 0)
            put_option(json, row, environment);
    }
    cr_json_close_object(json);
}

static void put_heightfield(cr_json_writer *json, const craton_heightmap *heightmap,
                            int32_t heights)
{
    cr_json_put_integer(json, "columns", heightmap->width);
    cr_json_put_integer(json, "rows", heightmap->height);
    cr_json_put_doubles(json, "spacing",
                        (const double[]){heightmap->spacing_x, heightmap->spacing_z}, 2);
    cr_json_put_integer(json, "heights", heights);
}

void cr_gltf_put_collider(cr_json_writer *json, const cr_collider *collider,
                          const int32_t accessors[2])
{
    static const char *const common[] = {"shape", "offset", "friction", "restitution"};
    static const char *const by_shape[][2] = {[CRATON_COLLIDER_SPHERE] = {"radius"},
                                              [CRATON_COLLIDER_CAPSULE] = {"radius", "height"},
                                              [CRATON_COLLIDER_HEIGHTFIELD] = {"diagonal"}};
    const craton_option_table *table = craton_collider_options_table();
    const char *const *own = by_shape[collider->options.shape];
    cr_json_open_object(json, NULL);
    for (size_t i = 0; i < CR_COUNT(common); i++)
        put_option(json, cr_option_find(table, common[i], NULL), &collider->options);
    for (size_t i = 0; i < 2 && own[i]; i++)
        put_option(json, cr_option_find(table, own[i], NULL), &collider->options);
    if (collider->options.shape == CRATON_COLLIDER_BOX)
        cr_json_put_doubles(json, "size", collider->options.size, 3);
    if (collider->heightmap)
        put_heightfield(json, collider->heightmap, accessors[0]);
    if (collider->mesh) {
        cr_json_put_integer(json, "positions", accessors[0]);
        cr_json_put_integer(json, "indices", accessors[1]);
    }
    cr_json_close_object(json);
}

void cr_gltf_put_transform(cr_json_writer *json, const craton_transform *transform)
{
    const double *position = transform->position;
    const double *scale = transform->scale;
    double rotation[4];
    for (int i = 0; i < 4; i++)
        rotation[i] = cr_clamp(transform->rotation[i], -1, 1);
    if (position[0] != 0 || position[1] != 0 || position[2] != 0)
        cr_json_put_doubles(json, "translation", position, 3);
    if (rotation[0] != 0 || rotation[1] != 0 || rotation[2] != 0)
        cr_json_put_doubles(json, "rotation", rotation, 4);
    if (scale[0] != 1 || scale[1] != 1 || scale[2] != 1)
        cr_json_put_doubles(json, "scale", scale, 3);
}

int32_t cr_gltf_add_light(cr_gltf *gltf, const craton_light_options *light)
{
    float color[3];
    craton_color_to_linear(light->color, color);
    cr_json_writer *json = cr_gltf_open(gltf, CR_GLTF_LIGHTS);
    put_option(json, cr_option_find(craton_light_options_table(), "type", NULL), light);
    cr_json_put_floats(json, "color", color, 3);
    cr_json_put_double(json, "intensity", light->intensity);
    if (light->type != CRATON_LIGHT_DIRECTIONAL && light->range != CRATON_AUTO)
        cr_json_put_double(json, "range", light->range);
    if (light->type == CRATON_LIGHT_SPOT) {
        cr_json_open_object(json, "spot");
        cr_json_put_double(json, "innerConeAngle", light->inner_angle);
        cr_json_put_double(json, "outerConeAngle", light->outer_angle);
        cr_json_close_object(json);
    }
    return cr_gltf_close(gltf, CR_GLTF_LIGHTS);
}

int32_t cr_gltf_add_sun(cr_gltf *gltf, const craton_environment_options *environment)
{
    const craton_light_options light = {.type = CRATON_LIGHT_DIRECTIONAL,
                                        .intensity = CR_PI * environment->sun_intensity,
                                        .color = environment->sun_color};
    craton_transform aim; /* Its +z points at the sun. */
    craton_transform_init(&aim);
    craton_transform_set_angles(&aim, -environment->sun_elevation, CR_PI - environment->sun_azimuth,
                                0);
    cr_json_writer *json = cr_gltf_open(gltf, CR_GLTF_NODES);
    cr_json_put_string(json, "name", "sun");
    cr_gltf_put_transform(json, &aim);
    cr_gltf_open_extension(gltf, json, CR_GLTF_PUNCTUAL_LIGHTS);
    cr_json_put_integer(json, "light", cr_gltf_add_light(gltf, &light));
    cr_gltf_close_extension(json);
    return cr_gltf_close(gltf, CR_GLTF_NODES);
}
