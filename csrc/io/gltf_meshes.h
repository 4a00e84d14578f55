/* The meshes of a glTF document, with their materials. All are noted before any is written, so
 * that each is written once and they share palettes and materials. */
#ifndef CR_IO_GLTF_MESHES_H
#define CR_IO_GLTF_MESHES_H

#include "io/gltf_palette.h"

/* One for each tenfold of glow, since eight bits cannot hold a faint one beside a fierce one. */
enum { CR_PALETTE_COUNT = 3 };

typedef enum cr_gltf_use { CR_GLTF_DRAWN, CR_GLTF_COLLIDED, CR_GLTF_USE_COUNT } cr_gltf_use;

typedef struct cr_gltf_mesh {
    const craton_mesh *mesh;
    bool uses[CR_GLTF_USE_COUNT];
    cr_palette *palette; /* NULL if every vertex has one finish. */
    cr_painted painted;
    int32_t index;     /* Among the document's meshes, if it is drawn. */
    int32_t positions; /* Two accessors, if it is collided with. */
    int32_t indices;
} cr_gltf_mesh;

typedef struct cr_gltf_meshes {
    cr_gltf *gltf;
    cr_list entries;
    cr_map numbers;
    cr_map materials;
    cr_palette palettes[CR_PALETTE_COUNT];
} cr_gltf_meshes;

cr_gltf_meshes cr_gltf_meshes_begin(cr_gltf *gltf);

/* Only after the document is written, which borrows from it. */
void cr_gltf_meshes_release(cr_gltf_meshes *meshes);

/* The mesh must be finite and have a triangle. */
craton_status cr_gltf_meshes_note(cr_gltf_meshes *meshes, const craton_mesh *mesh, cr_gltf_use use);

craton_status cr_gltf_meshes_write(cr_gltf_meshes *meshes);

/* NULL if it has not been noted. */
cr_gltf_mesh *cr_gltf_meshes_find(const cr_gltf_meshes *meshes, const craton_mesh *mesh);

#endif
