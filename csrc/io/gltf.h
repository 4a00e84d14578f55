/* A glTF document being put together. It keeps JSON for each top-level array and borrows the binary
 * data, which must last until it is written. The first failure is remembered and reported by
 * `cr_gltf_finish_json`, so that callers read straight through. */
#ifndef CR_IO_GLTF_H
#define CR_IO_GLTF_H

#include "core/json_writer.h"
#include "mesh/mesh.h"

#define CR_GLTF_NONE (-1)

typedef enum cr_gltf_section {
    CR_GLTF_SCENES,
    CR_GLTF_NODES,
    CR_GLTF_MESHES,
    CR_GLTF_MATERIALS,
    CR_GLTF_ACCESSORS,
    CR_GLTF_VIEWS,
    CR_GLTF_BUFFERS,
    CR_GLTF_SECTION_COUNT
} cr_gltf_section;

typedef enum cr_gltf_encoding {
    CR_GLTF_AS_IS,
    CR_GLTF_NORMALS,      /* Written at unit length. */
    CR_GLTF_COLORS,       /* Written within 0 to 1. */
    CR_GLTF_SHORT_INDICES /* Read as 32 bits and written as 16. */
} cr_gltf_encoding;

/* The bytes behind one buffer view. In the file each is padded to a multiple of four. */
typedef struct cr_gltf_view {
    const void *items;
    size_t count;
    size_t item_size; /* As written. */
    cr_gltf_encoding encoding;
} cr_gltf_view;

typedef struct cr_gltf {
    craton_context *context;
    craton_error *error;
    craton_status status;
    cr_json_writer sections[CR_GLTF_SECTION_COUNT];
    int32_t counts[CR_GLTF_SECTION_COUNT];
    cr_list views;
    uint64_t binary_size;
} cr_gltf;

cr_gltf cr_gltf_begin(craton_context *context, craton_error *error);
void cr_gltf_release(cr_gltf *gltf);

/* Starts an object in a section, for the caller to fill. Closing it gives its index. */
cr_json_writer *cr_gltf_open(cr_gltf *gltf, cr_gltf_section section);
int32_t cr_gltf_close(cr_gltf *gltf, cr_gltf_section section);

/* The rest return the index of what they add. */

typedef enum cr_gltf_target {
    CR_GLTF_NO_TARGET = 0,
    CR_GLTF_VERTICES = 34962,
    CR_GLTF_INDICES = 34963
} cr_gltf_target;

int32_t cr_gltf_add_view(cr_gltf *gltf, cr_gltf_view view, cr_gltf_target target);

typedef struct cr_gltf_material {
    float color[4]; /* Linear. It multiplies the vertex colours. */
    float roughness;
} cr_gltf_material;

int32_t cr_gltf_add_material(cr_gltf *gltf, const cr_gltf_material *material);

/* The mesh must be finite and have a triangle. */
int32_t cr_gltf_add_mesh(cr_gltf *gltf, const craton_mesh *mesh, int32_t material);

/* `mesh` may be CR_GLTF_NONE. */
int32_t cr_gltf_add_node(cr_gltf *gltf, const char *name, int32_t mesh);

/* The first scene is the one that viewers show. */
int32_t cr_gltf_add_scene(cr_gltf *gltf, const int32_t *roots, size_t root_count);

/* The whole document's JSON. Add nothing afterwards. */
craton_status cr_gltf_finish_json(cr_gltf *gltf, craton_buffer **json);

#endif
