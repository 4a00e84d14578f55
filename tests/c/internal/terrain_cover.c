/* A style's cover on a terrain. */
#include "../check.h"

static craton_status cover_a_shore(craton_context *context)
{
    craton_field *field = NULL;
    craton_terrain *terrain = NULL;
    craton_chunk *chunk = NULL;
    craton_cover *cover = NULL;
    craton_scene *scene = NULL;
    craton_cover_options options;
    craton_cover_options_init(&options, sizeof options);
    options.sea = true;
    options.base = 20;
    TRY(craton_field_distance(context, (double[]){0, 0}, 1, 2, &field, &last_error));
    craton_status status = craton_terrain_create(field, NULL, &terrain, &last_error);
    if (status == CRATON_OK)
        status = craton_terrain_chunk(terrain, &(craton_chunk_spec){.lod = 2}, &chunk, &last_error);
    if (status == CRATON_OK)
        status = craton_cover_create(terrain, &options, &cover, &last_error);
    if (status == CRATON_OK)
        status = craton_cover_chunk(cover, chunk, 2, &scene, &last_error);
    craton_scene_release(scene);
    craton_cover_release(cover);
    craton_chunk_release(chunk);
    craton_terrain_release(terrain);
    craton_field_release(field);
    return status;
}

int main(void)
{
    check_survives_some_faults(cover_a_shore, 20);
    return 0;
}
