/* Files in memory: what is written, and what is read. */
#include "golden.h"

static void meshes(trial *t)
{
    craton_mesh *mesh = sample_ground(t, 19, 14);
    for (craton_mesh_format format = 0; format <= CRATON_MESH_FORMAT_OBJ; format++) {
        craton_buffer *bytes;
        MUST(craton_mesh_encode, mesh, format, &bytes);
        take_buffer(t, bytes);
    }
    craton_mesh_release(mesh);
}

static void take_decoded(trial *t, const void *bytes, size_t size, const char *name,
                         const craton_heightmap_read_options *options)
{
    craton_heightmap *ground;
    MUST(craton_heightmap_decode, t->context, bytes, size, name, options, &ground);
    take_heightmap(t, ground);
}

static void png(trial *t)
{
    uint8_t pixels[23 * 17 * 3];
    for (size_t i = 0; i < COUNT(pixels); i++)
        pixels[i] = (uint8_t)(i / 5 + craton_random_below(&t->random, 4));
    craton_buffer *file;
    MUST(craton_picture_encode, t->context, pixels, 23, 17, 3, &file);
    DEFAULTS(heightmap_read, options);
    for (options.encoding = 0; options.encoding <= CRATON_ENCODING_TERRAIN_RGB; options.encoding++)
        take_decoded(t, craton_buffer_data(file), craton_buffer_size(file), NULL, &options);
    take_buffer(t, file);
}

/* 16 x 16 pixels of colour ramps, with chroma at half size. Decoders often use SIMD on these. */
static void jpeg(trial *t)
{
    static const char file[] =
        "\xff\xd8\xff\xe0\x00\x10\x4a\x46\x49\x46\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00\xff\xdb"
        "\x00\x43\x00\x0d\x09\x0a\x0b\x0a\x08\x0d\x0b\x0a\x0b\x0e\x0e\x0d\x0f\x13\x20\x15\x13\x12"
        "\x12\x13\x27\x1c\x1e\x17\x20\x2e\x29\x31\x30\x2e\x29\x2d\x2c\x33\x3a\x4a\x3e\x33\x36\x46"
        "\x37\x2c\x2d\x40\x57\x41\x46\x4c\x4e\x52\x53\x52\x32\x3e\x5a\x61\x5a\x50\x60\x4a\x51\x52"
        "\x4f\xff\xdb\x00\x43\x01\x0e\x0e\x0e\x13\x11\x13\x26\x15\x15\x26\x4f\x35\x2d\x35\x4f\x4f"
        "\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f"
        "\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f\x4f"
        "\x4f\x4f\x4f\x4f\xff\xc0\x00\x11\x08\x00\x10\x00\x10\x03\x01\x22\x00\x02\x11\x01\x03\x11"
        "\x01\xff\xc4\x00\x15\x00\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"
        "\x05\x06\xff\xc4\x00\x1d\x10\x01\x00\x01\x04\x03\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00"
        "\x00\x01\x02\x00\x04\x05\x11\x12\x21\x31\x22\xff\xc4\x00\x15\x01\x01\x01\x00\x00\x00\x00"
        "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x04\xff\xc4\x00\x1b\x11\x01\x00\x01\x05\x01"
        "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x03\x00\x02\x05\x11\x21\xa1\xff\xda\x00"
        "\x0c\x03\x01\x00\x02\x11\x03\x11\x00\x3f\x00\x91\xb3\xc6\x6f\x5f\x34\xed\xae\x24\x01\x90"
        "\x05\x2d\x61\x8d\x08\xf2\x63\xd1\x4c\xda\xe3\x7c\x9c\xe3\xb5\xf0\xa9\xc9\x63\x23\x2e\xb8"
        "\xda\xf9\x4e\x33\x26\xec\xed\x7f\xff\xd9";
    take_decoded(t, file, sizeof file - 1, NULL, NULL);
}

static void elevation_data(trial *t)
{
    static const char asc[] = "ncols 4\nnrows 3\nxllcorner 8.5\nyllcorner 46.25\n"
                              "cellsize 0.000277777777778\nNODATA_value -9999\n"
                              "1.1 2.25e2 -9999 0.30000001192092896\n"
                              "1e-45 -9999 -9999 16777217\n-0 7.038531e-26 812.4567 -3\n";
    static const char pgm[] = "P2 3 2 1000 0 1 333 500 999 1000\n";
    take_decoded(t, asc, sizeof asc - 1, NULL, NULL);
    take_decoded(t, pgm, sizeof pgm - 1, NULL, NULL);

    uint8_t raw[2 * 11 * 11];
    for (size_t i = 0; i < COUNT(raw); i++)
        raw[i] = (uint8_t)craton_random_next(&t->random);
    take_decoded(t, raw, sizeof raw, "ground.r16", NULL);
    DEFAULTS(heightmap_read, options);
    options.width = 11;
    take_decoded(t, raw, sizeof raw, "N46E008.hgt", &options);
}

static void take_built(trial *t, craton_buffer *json)
{
    DEFAULTS(recipe, options);
    options.size[0] = 20;
    options.size[1] = 12;
    craton_scene *scene;
    MUST(craton_recipe_build, t->context, craton_buffer_data(json), craton_buffer_size(json),
         &options, &scene);
    take_scene(t, scene);
    take_buffer(t, json);
}

static void recipes(trial *t)
{
    craton_field *field;
    craton_terrain *terrain;
    craton_buffer *json;
    MUST(craton_field_dunes, t->context, NULL, &field);
    MUST(craton_field_to_json, field, &json);
    take_buffer(t, json);
    MUST(craton_terrain_create, field, NULL, &terrain);
    MUST(craton_terrain_to_json, terrain, &json);
    take_built(t, json);
    craton_terrain_release(terrain);
    craton_field_release(field);
}

const golden_case format_cases[] = {
    {"formats/meshes", meshes},   {"formats/png", png},
    {"formats/jpeg", jpeg},       {"formats/elevation_data", elevation_data},
    {"formats/recipes", recipes}, {NULL, NULL},
};
