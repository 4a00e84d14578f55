/* Builds any recipe, and prints the hash of its GLB file. */
#include "hash.h"

#include <craton/craton.h>
#include <inttypes.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: build_recipe RECIPE\n", stderr);
        return 2;
    }

    craton_context *context = NULL;
    craton_scene *scene = NULL;
    craton_buffer *glb = NULL;
    craton_error error;
    int failed = craton_context_create(NULL, NULL, &context, &error) ||
                 craton_recipe_build_file(context, argv[1], NULL, &scene, &error) ||
                 craton_scene_encode(scene, CRATON_MESH_FORMAT_GLB, NULL, &glb, &error);
    if (failed) {
        fprintf(stderr, "%s\n", error.message);
    } else {
        uint64_t hash = EMPTY_HASH;
        hash_add(&hash, craton_buffer_data(glb), craton_buffer_size(glb));
        printf("%016" PRIx64 "\n", hash);
    }

    craton_buffer_release(glb);
    craton_scene_release(scene);
    craton_context_release(context);
    return failed;
}
