/* Saving a world as a folder. Every file is staged under a temporary name without the folder's
 * lock, since that is slow and calls back. The lock is held only for a check beforehand and for the
 * commit, which checks again that nothing of the user's would be replaced and then renames. */
#include "core/context.h"
#include "craton/world_preview.h"
#include "image/png_encode.h"
#include "io/files/error.h"
#include "io/files/hash.h"
#include "io/files/staging.h"
#include "io/files/world_names.h"
#include "io/godot/file.h"
#include "io/model/engine.h"
#include "io/recipe/data_files.h"
#include "io/scene/engine_script.h"
#include "io/world/geojson.h"
#include "io/world/godot_import.h"
#include "io/world/instances.h"
#include "io/world/manifest.h"
#include "io/world/maps.h"
#include "io/world/materials.h"
#include "scene/scene.h"
#include "world/recipe.h"

#include <errno.h>
#include <stdlib.h>

#define OPTIONS craton_world_save_options
CR_OPTION_TABLE(world_save,
                CR_CHOICE(engine, CRATON_ENGINE_THREE, cr_engine_names),
                CR_INT(preview_size, 1024, 16, 8192),
                CR_BOOL(omit_instances, 0))
#undef OPTIONS

#define RECIPE_NAME "recipe.json"

/* Before the recipe, in a world with biomes. Unreal has six more. */
enum { USUAL_FILE_COUNT = 12 };

/* `given` may be NULL. The world's own scene is kept if it is that, or is just like it. */
static craton_status choose_scene(cr_world_export *save, const craton_scene *given,
                                  craton_error *error)
{
    save->is_scene_edited = given && !craton_scene_equal(given, save->scene);
    if (!save->is_scene_edited)
        return CRATON_OK;
    craton_scene_release(save->scene);
    save->scene = NULL;
    return cr_scene_copy(given, &save->scene, error);
}

static craton_status write_scene(cr_world_export *save, craton_error *error)
{
    cr_output *output = NULL;
    CR_TRY(cr_folder_add(&save->folder, "world.glb", &output));
    cr_scene_export job = {.scene = save->scene,
                           .is_beside_tscn = save->engine == CRATON_ENGINE_GODOT};
    craton_export_options_init(&job.options, sizeof job.options);
    job.options.engine = save->engine;
    CR_TRY(cr_glb_write_scene(&job, (cr_sink){.file = output}, error));
    if (job.is_beside_tscn) {
        CR_TRY(cr_folder_add(&save->folder, CR_GODOT_SCENE_NAME, &output));
        CR_TRY(cr_godot_write_file(&job, output, error));
    }
    const cr_engine_script script = cr_engine_script_of(save->engine);
    if (script.world_name)
        CR_TRY(cr_folder_write(&save->folder, script.world_name, script.bytes, script.size));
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

static craton_status name_data(const void *data, const void *bytes, size_t size, const char *tail,
                               char name[CR_FILE_NAME_SIZE], craton_error *error)
{
    (void)data, (void)bytes, (void)size, (void)error;
    cr_data_file_name(RECIPE_NAME, tail, name);
    return CRATON_OK;
}

static craton_status write_data(const void *data, const void *bytes, size_t size, const char *tail,
                                char name[CR_FILE_NAME_SIZE], craton_error *error)
{
    cr_world_export *save = (cr_world_export *)data;
    cr_folder *folder = &save->folder;
    cr_data_file_name(RECIPE_NAME, tail, name);
    if (cr_folder_has(folder, name))
        return CRATON_OK;
    const char *path = cr_folder_path(folder, name);
    if (!path)
        return CRATON_ERROR_MEMORY;
    /* A staged file stays open, and a style may have more files than a process can hold open. */
    if (!cr_path_ends_with(tail, ".r32"))
        CR_TRY(cr_data_file_save(save->recipe_path, tail, bytes, size, &save->created, error));
    else if (!cr_data_file_holds(path, tail))
        return cr_folder_write(folder, name, bytes, size);
    return cr_folder_keep(folder, name, strtoull(tail, NULL, 16));
}

/* Whether the recipe in the folder is this one, or the one that the world was built from. That is
 * left as its author wrote it. */
static bool is_recipe_there(const cr_world_export *save, const craton_buffer *json)
{
    uint64_t found = 0;
    return cr_hash_file(save->recipe_path, true, &found, NULL) == CRATON_OK &&
           (found == save->world->source_hash || found == cr_hash_json(json->data, json->size));
}

/* The hash that the manifest gives a recipe that stays. One that a save wrote, perhaps in an older
 * format, keeps its own. Anyone else's gets that of our text, so it never comes to count as ours.
 */
static uint64_t hash_of_kept_recipe(const cr_world_export *save, const cr_owned_files *owned,
                                    const craton_buffer *json)
{
    uint64_t found = 0;
    bool is_ours = cr_owned_files_may_replace(owned, save->recipe_path) &&
                   cr_hash_file(save->recipe_path, true, &found, NULL) == CRATON_OK;
    return is_ours ? found : cr_hash_json(json->data, json->size);
}

static craton_status write_recipe(cr_world_export *save, const cr_owned_files *owned,
                                  craton_error *error)
{
    const cr_recipe_folder beside = {.data = save, .save = write_data};
    craton_buffer *json = NULL;
    CR_TRY(cr_world_to_recipe(save->world, &beside, &json, error));
    craton_status status =
        is_recipe_there(save, json)
            ? cr_folder_keep(&save->folder, RECIPE_NAME, hash_of_kept_recipe(save, owned, json))
            : cr_folder_write(&save->folder, RECIPE_NAME, json->data, json->size);
    craton_buffer_release(json);
    return status;
}

/* To save a folder's own recipe again, as for another engine, would drop what nothing rebuilds. */
static craton_status check_keeps_scene_edits(cr_world_export *save, const cr_owned_files *owned,
                                             craton_error *error)
{
    uint64_t found = 0;
    if (!owned->has_edited_scene || save->is_scene_edited ||
        cr_hash_file(save->recipe_path, true, &found, NULL) != CRATON_OK ||
        found != save->world->source_hash)
        return CRATON_OK;
    const char *path = cr_folder_path(&save->folder, "world.glb");
    if (!path)
        return CRATON_ERROR_MEMORY;
    cr_entry entry;
    if (cr_disk_examine(path, &entry) != 0)
        return CRATON_OK;
    return CR_FILE_REFUSE(error, EEXIST,
                          "the save would replace %.800s, which has an edited scene that this "
                          "world, built from its recipe, lacks; move or delete it, or choose "
                          "another folder",
                          path);
}

/* Refuses at once what the commit, which checks every file, would refuse after all the work. */
static craton_status precheck(cr_world_export *save, const cr_owned_files *owned,
                              craton_error *error)
{
    const char *names[CR_MAX_FOLDER_FILES] = {
        "world.glb",      "heightmap.png",   "mask_water.png", "mask_roads.png",
        "mask_plots.png", "mask_forest.png", "colors.png",     "preview.png",
        CR_MANIFEST_NAME, CR_INSTANCES_NAME, CR_FEATURES_NAME};
    size_t count = 0;
    while (names[count])
        count++;
    if (save->engine == CRATON_ENGINE_UNITY || save->engine == CRATON_ENGINE_GODOT)
        names[count++] = save->engine == CRATON_ENGINE_UNITY ? "heightmap.raw" : "heightmap.r16";
    if (save->engine == CRATON_ENGINE_GODOT) {
        names[count++] = CR_GODOT_SCENE_NAME;
        names[count++] = CR_REGION_HEIGHTS_NAME;
        names[count++] = CR_REGION_COLORS_NAME;
    }
    const char *script = cr_engine_script_of(save->engine).world_name;
    if (script)
        names[count++] = script;
    craton_buffer *json = NULL;
    CR_TRY(cr_world_to_recipe(save->world, &(cr_recipe_folder){.save = name_data}, &json, error));
    if (!is_recipe_there(save, json))
        names[count++] = RECIPE_NAME;
    craton_buffer_release(json);
    return cr_owned_files_check(owned, names, count);
}

static craton_status commit(cr_world_export *save, const cr_owned_files *owned, craton_error *error)
{
    CR_TRY(check_keeps_scene_edits(save, owned, error));
    if (save->engine == CRATON_ENGINE_GODOT)
        CR_TRY(cr_godot_add_import_settings(owned));
    CR_TRY(write_recipe(save, owned, error));
    CR_TRY(cr_folder_seal(&save->folder));
    craton_buffer *manifest = NULL;
    CR_TRY(cr_world_export_manifest(save, &manifest, error));
    craton_status status = cr_owned_files_commit(owned, manifest);
    craton_buffer_release(manifest);
    if (status == CRATON_OK)
        cr_remove_unused_data_files(save->recipe_path);
    return status;
}

typedef craton_status locked_step(cr_world_export *save, const cr_owned_files *owned,
                                  craton_error *error);

static craton_status with_lock(cr_world_export *save, locked_step *step, craton_error *error)
{
    cr_folder_lock lock = {0};
    CR_TRY(cr_lock_beside(save->recipe_path, &lock, error));
    cr_owned_files owned;
    craton_status status = cr_owned_files_read(&save->folder, &owned);
    if (status == CRATON_OK)
        status = step(save, &owned, error);
    if (status != CRATON_OK)
        cr_remove_created_data_files(&save->created);
    cr_list_release(&save->created);
    cr_owned_files_release(&owned);
    cr_unlock(&lock);
    return status;
}

static craton_status write_all(cr_world_export *save, const craton_scene *scene,
                               const craton_world_save_options *options, craton_error *error)
{
    save->recipe_path = cr_folder_path(&save->folder, RECIPE_NAME);
    if (!save->recipe_path)
        return CRATON_ERROR_MEMORY;
    CR_TRY(with_lock(save, precheck, error));
    cr_staging_sweep(save->recipe_path, SIZE_MAX);
    CR_TRY(craton_world_scene(save->world, &save->scene, error));
    CR_TRY(cr_world_export_features(save, save->scene, error));
    CR_TRY(choose_scene(save, scene, error));
    CR_TRY(cr_world_export_instances(save, error));
    CR_TRY(write_scene(save, error));
    CR_TRY(cr_world_export_maps(save, error));
    CR_TRY(cr_world_export_materials(save, error));
    CR_TRY(write_preview(save, options->preview_size, error));
    CR_TRY(cr_folder_seal(&save->folder));
    return with_lock(save, commit, error);
}

craton_status craton_world_save_with_scene(const craton_world *world, const craton_scene *scene,
                                           const char *folder,
                                           const craton_world_save_options *options,
                                           craton_error *error)
{
    CR_REQUIRE(world, error);
    CR_REQUIRE(folder, error);
    craton_world_save_options settled;
    CR_TRY(cr_options_read(&world_save_table, options, &settled, error));
    craton_context *context = world->object.context;
    uint64_t files = USUAL_FILE_COUNT + (settled.engine == CRATON_ENGINE_UNREAL ? 6 : 0);
    cr_world_export save = {.world = world,
                            .engine = settled.engine,
                            .omits_instances = settled.omit_instances,
                            .created = CR_LIST(context, char),
                            .job = cr_job_begin(context, "saving", files)};

    craton_status status = cr_folder_open(context, folder, &save.folder, error);
    if (status == CRATON_OK)
        status = write_all(&save, scene, &settled, error);
    cr_folder_finish(&save.folder, status);
    craton_scene_release(save.scene);
    if (status == CRATON_OK && save.is_scene_edited)
        cr_warn(context, "world.glb holds the edits to the scene, but the recipe and the maps do "
                         "not, so a world built from recipe.json will lack them");
    return status;
}

craton_status craton_world_save(const craton_world *world, const char *folder,
                                const craton_world_save_options *options, craton_error *error)
{
    return craton_world_save_with_scene(world, NULL, folder, options, error);
}
