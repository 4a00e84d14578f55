/* The golden program hashes what every generator makes, and compares that with hashes.inc and
 * worlds.inc. It reads no file and needs no Python, so it runs under any emulator. See
 * docs/contributing.md.
 *
 * A case must be reproducible itself: no libm, and one random draw to a statement. */
#ifndef GOLDEN_H
#define GOLDEN_H

#include <craton/craton.h>
#include <stdbool.h>
#include <string.h>

/* One run of one case. */
typedef struct trial {
    craton_context *context;
    craton_random random;
    uint64_t hash;  /* 64-bit FNV-1a of the bytes since the last part ended. */
    uint64_t parts; /* Stands for the parts that have ended, or is 0. */
} trial;

typedef struct golden_case {
    const char *name;
    void (*run)(trial *t);
} golden_case;

/* Each list ends with a NULL name. */
extern const golden_case core_cases[], field_cases[], shape_cases[], mesh_cases[],
    heightmap_cases[], scene_cases[], tile_cases[], terrain_cases[], graph_cases[],
    graph_recipe_cases[], village_cases[], world_cases[], format_cases[], texture_cases[],
    endless_cases[];

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Declares `craton_<kind>_options name`, set to its defaults. */
#define DEFAULTS(kind, name)                                                                       \
    craton_##kind##_options name;                                                                  \
    craton_##kind##_options_init(&(name), sizeof(name))

/* Calls a function of the library, adding its last argument. A failure ends the program, unless a
 * watcher brought it about and has the call made again. So arguments must have no side effects. */
#define MUST(function, ...)                                                                        \
    do                                                                                             \
        begin_call();                                                                              \
    while (must_repeat(#function, function(__VA_ARGS__, &last_error), RESULT_AMONG(__VA_ARGS__)))

/* The last argument if it is the address of a handle, and otherwise NULL. */
#pragma GCC diagnostic ignored "-Wunused-value"
/* clang-format off */
#define RESULT_AMONG(...) _Generic((__VA_ARGS__), \
    craton_buffer **: (__VA_ARGS__), craton_builder **: (__VA_ARGS__), \
    craton_chunk **: (__VA_ARGS__), craton_deformer **: (__VA_ARGS__), \
    craton_field **: (__VA_ARGS__), craton_graph **: (__VA_ARGS__), \
    craton_grass **: (__VA_ARGS__), craton_heightmap **: (__VA_ARGS__), \
    craton_mesh **: (__VA_ARGS__), craton_path_grid **: (__VA_ARGS__), \
    craton_planner **: (__VA_ARGS__), craton_raycaster **: (__VA_ARGS__), \
    craton_scatter **: (__VA_ARGS__), craton_scene **: (__VA_ARGS__), \
    craton_streamer **: (__VA_ARGS__), craton_terrain **: (__VA_ARGS__), \
    craton_tile_map **: (__VA_ARGS__), craton_window **: (__VA_ARGS__), \
    craton_world **: (__VA_ARGS__), craton_image_texture **: (__VA_ARGS__), \
    craton_pbr_material **: (__VA_ARGS__), craton_style **: (__VA_ARGS__), \
    craton_endless_world **: (__VA_ARGS__), craton_area **: (__VA_ARGS__), \
    default: NULL)
/* clang-format on */

/* running.c */

typedef struct call_watcher {
    void (*begin)(void);
    bool (*repeats)(const char *function, craton_status status, const void *result);
} call_watcher;

extern const call_watcher *watcher; /* NULL if there is none. */
void begin_call(void);
bool must_repeat(const char *function, craton_status status, const void *result);

/* The cases whose names start with a prefix. With none, all but the full-size ones. */
typedef struct selection {
    char **prefixes;
    int count;
} selection;

bool is_full_size(const char *name);
bool is_selected(const char *name, selection chosen);
/* The selected case at `index`, or NULL past the last. */
const golden_case *case_at(size_t index, selection chosen);
/* Ends a part of a case, which has a hash of its own: "<case>/<group>/<part>". */
void end_part(trial *t, const char *group, const char *part);
/* Told of each part's hash, or of the whole case's if it has no parts. NULL if there is none. */
extern void (*on_hash)(const char *name, uint64_t hash);
/* Runs a case, which must leave nothing allocated. */
uint64_t hash_of(const golden_case *entry, craton_context *context);

extern craton_error last_error;
_Noreturn void fail(const char *what);

static inline void require(bool holds, const char *what)
{
    if (!holds)
        fail(what);
}

/* hashing.c. NULL adds nothing. `take_x` is `hash_x`, and then releases it. */

void hash_bytes(trial *t, const void *bytes, size_t size);
#define HASH(t, object) hash_bytes(t, &(object), sizeof(object))

void hash_buffer(trial *t, const craton_buffer *buffer);
void take_buffer(trial *t, craton_buffer *buffer);
void hash_mesh(trial *t, const craton_mesh *mesh);
void take_mesh(trial *t, craton_mesh *mesh);
void hash_heightmap(trial *t, const craton_heightmap *heightmap);
void take_heightmap(trial *t, craton_heightmap *heightmap);
void hash_tile_map(trial *t, const craton_tile_map *map);
void take_scatter(trial *t, craton_scatter *scatter);
/* By its GLB file, which holds all of it. */
void take_scene(trial *t, craton_scene *scene);
/* By a small grid, with `step` metres between samples. */
void take_field(trial *t, craton_field *field, double step);

/* samples.c: inputs that several cases share. The caller releases them. */

/* Fills `values` with numbers within `reach` of `middle`. */
void draw(trial *t, double *values, size_t count, double middle, double reach);
/* Rays that start about `height` above (x, 0, 0). Most point down, and some miss. */
void draw_rays(trial *t, double *origins, double *directions, size_t count, double x,
               double height);
craton_field *sample_noise(trial *t, uint64_t seed, double frequency);
/* From 0 to 30 m high, with 2 m between samples. */
craton_heightmap *sample_heightmap(trial *t, uint32_t width, uint32_t height);
/* A coloured mesh of such a heightmap. */
craton_mesh *sample_ground(trial *t, uint32_t width, uint32_t height);
craton_transform sample_transform(trial *t);

/* sample_style.c */

craton_style *sample_style(trial *t);

#endif
