#include "craton/world_preview.h"
#include "io/gltf_scene.h"
#include "io/godot_colliders.h"
#include "io/png.h"
#include "io/world_export.h"
#include "world/recipe.h"

#include <stdio.h>
#include <string.h>

const char *const cr_engine_names[6] = {"three", "babylon", "playcanvas",
                                        "godot", "unity",   "unreal"};

#define OPTIONS craton_world_save_options
CR_OPTION_TABLE(world_save,
                CR_CHOICE(engine, CRATON_ENGINE_THREE, cr_engine_names),
                CR_INT(preview_size, 1024, 16, 8192))
#undef OPTIONS

/* Of a world with biomes. Unreal has six more. */
enum { USUAL_FILE_COUNT = 12, MAX_MANIFEST_SIZE = 1 << 20 };

craton_status cr_world_export_file(cr_world_export *save, const char *name, craton_buffer *bytes,
                                   craton_error *error)
{
    craton_status status = cr_folder_write(&save->folder, name, bytes->data, bytes->size);
    craton_buffer_release(bytes);
    return status == CRATON_OK ? cr_job_advance(&save->job, 1, error) : status;
}

static craton_status write_glb(cr_world_export *save, craton_error *error)
{
    cr_output *output = NULL;
    CR_TRY(cr_folder_add(&save->folder, "world.glb", &output));
    CR_TRY(craton_world_scene(save->world, &save->scene, error));
    if (save->engine == CRATON_ENGINE_GODOT)
        CR_TRY(cr_name_colliders_for_godot(save->scene, error));
    cr_scene_export job = {.scene = save->scene};
    craton_export_options_init(&job.options, sizeof job.options);
    job.options.instancing = save->engine <= CRATON_ENGINE_PLAYCANVAS;
    CR_TRY(cr_glb_write_scene(&job, (cr_sink){.file = output}, error));
    return cr_job_advance(&save->job, 1, error);
}

static craton_status write_preview(cr_world_export *save, int32_t size, craton_error *error)
{
    craton_world_preview_options options;
    craton_world_preview_options_init(&options, sizeof options);
    options.size = size;
    cr_picture picture = {.channels = 3, .bits = 8};
    craton_buffer *pixels;
    CR_TRY(craton_world_preview(save->world, &options, &picture.width, &picture.height, &pixels,
                                error));
    picture.pixels = pixels->data;
    craton_buffer *png = NULL;
    craton_status status = cr_png_encode(save->job.context, picture, &png, error);
    craton_buffer_release(pixels);
    return status == CRATON_OK ? cr_world_export_file(save, "preview.png", png, error) : status;
}

static craton_status write_grid(const void *data, const void *bytes, size_t size, const char *hash,
                                char name[CR_FILE_NAME_SIZE], craton_error *error)
{
    (void)error;
    (void)snprintf(name, CR_FILE_NAME_SIZE, "recipe.%s.r32", hash);
    return cr_folder_write((cr_folder *)data, name, bytes, size);
}

static craton_status write_recipe(cr_world_export *save, craton_error *error)
{
    const cr_recipe_folder beside = {.data = &save->folder, .save = write_grid};
    craton_buffer *json = NULL;
    CR_TRY(cr_world_to_recipe(save->world, &beside, &json, error));
    return cr_world_export_file(save, "recipe.json", json, error);
}

/* Only some saves have these. A recipe's heights are kept: a copy of the recipe may need them. */
static bool is_stale(const cr_folder *folder, const char *name)
{
    for (size_t i = 0; i < folder->count; i++)
        if (strcmp(name, cr_path_name(folder->files[i].path)) == 0)
            return false;
    bool is_weights = strncmp(name, "weights_", strlen("weights_")) == 0 &&
                      cr_path_ends_with(name, ".png") && !strpbrk(name, "/\\");
    return is_weights || strcmp(name, "heightmap.raw") == 0 || strcmp(name, "heightmap.r16") == 0;
}

/* Lists the paths, each ending in a zero, of the maps that the manifest now in the folder names
 * and this save lacks. A manifest that is absent or unreadable names none. */
static craton_status list_stale(cr_folder *folder, cr_list *paths, craton_error *error)
{
    const char *path = cr_folder_path(folder, "manifest.json");
    if (!path)
        return CRATON_ERROR_MEMORY;
    craton_buffer *text;
    const cr_json *root = NULL;
    craton_status status = cr_file_read(paths->context, path, MAX_MANIFEST_SIZE, &text, NULL);
    if (status == CRATON_OK)
        status = cr_json_parse(text->data, text->size, &folder->work, &root, NULL);
    craton_buffer_release(text);
    if (status == CRATON_OK)
        status = cr_recipe_check(root, "manifest", 1, NULL);
    if (status == CRATON_ERROR_MEMORY)
        return CR_FAIL(error, status, "out of memory for reading %s", path);
    if (status != CRATON_OK)
        return CRATON_OK;
    const cr_json *files = cr_json_find(root, "files");
    for (const cr_json *file = files ? files->first : NULL; file; file = file->next) {
        if (file->type != CR_JSON_STRING || !is_stale(folder, file->string))
            continue;
        path = cr_folder_path(folder, file->string);
        CR_TRY(path ? cr_list_append(paths, path, strlen(path) + 1, error) : CRATON_ERROR_MEMORY);
    }
    return CRATON_OK;
}

static craton_status write_all(cr_world_export *save, const craton_world_save_options *options,
                               craton_error *error)
{
    CR_TRY(write_glb(save, error));
    CR_TRY(cr_world_export_maps(save, error));
    CR_TRY(write_preview(save, options->preview_size, error));
    CR_TRY(write_recipe(save, error));
    return cr_world_export_manifest(save, error);
}

craton_status craton_world_save(const craton_world *world, const char *folder,
                                const craton_world_save_options *options, craton_error *error)
{
    CR_REQUIRE(world, error);
    CR_REQUIRE(folder, error);
    craton_world_save_options settled;
    CR_TRY(cr_options_read(&world_save_table, options, &settled, error));
    craton_context *context = world->object.context;
    uint64_t files = USUAL_FILE_COUNT + (settled.engine == CRATON_ENGINE_UNREAL ? 6 : 0);
    cr_world_export save = {
        .world = world, .engine = settled.engine, .job = cr_job_begin(context, "saving", files)};
    cr_list stale = CR_LIST(context, char);

    craton_status status = cr_folder_open(context, folder, &save.folder, error);
    if (status == CRATON_OK)
        status = write_all(&save, &settled, error);
    if (status == CRATON_OK)
        status = list_stale(&save.folder, &stale, error);
    status = cr_folder_finish(&save.folder, status);
    const char *paths = stale.items;
    for (size_t at = 0; at < stale.count && status == CRATON_OK; at += strlen(paths + at) + 1)
        cr_disk_remove_file(paths + at);
    cr_list_release(&stale);
    craton_scene_release(save.scene);
    return status;
}
