/* They are found in the scene, so that the list follows a user's edits: a node in a stage's group
 * whose name, or "type" in its extras, is that of one of the style's entries. Nodes that share an
 * entry and a mesh make one batch. */
#include "io/world/instances.h"

#include "core/context.h"
#include "core/recipe.h"
#include "craton/mesh_operations.h"
#include "scene/scene.h"
#include "style/reader.h"
#include "world/excerpt.h"

#include <string.h>

/* For each of the style's lists, the group of the scene that holds its things. */
static const struct {
    const char *list, *category, *group;
} sources[] = {{"buildings", "building", "villages"},
               {"fixtures", "fixture", "villages"},
               {"plants", "plant", "forests"},
               {"props", "prop", "props"}};

typedef struct listed_node {
    craton_node node;
    const char *name; /* The style's own text, so its address tells entries apart. */
    const char *category;
    const craton_mesh *mesh;
    bool is_written;
} listed_node;

/* Finding */

static bool find_in_style(const craton_style *style, const char *group, const char *name,
                          listed_node *found)
{
    for (size_t i = 0; i < CR_COUNT(sources); i++) {
        const cr_json *list = cr_recipe_optional(style->document, sources[i].list);
        if (!list || strcmp(sources[i].group, group) != 0)
            continue;
        CR_JSON_EACH (entry, list) {
            if (strcmp(cr_style_name_of(entry), name) == 0) {
                found->name = cr_style_name_of(entry);
                found->category = sources[i].category;
                return true;
            }
        }
    }
    return false;
}

static bool find_entry(const craton_world *world, const char *group, const char *name,
                       listed_node *found)
{
    for (size_t i = 0; world->excerpt && i < world->excerpt->style_count; i++)
        if (find_in_style(world->excerpt->styles[i], group, name, found))
            return true;
    return find_in_style(world->style, group, name, found);
}

/* Leaves the name NULL for a node that is none of the style's things. */
static craton_status identify(const cr_world_export *save, const char *group, listed_node *listed,
                              craton_error *error)
{
    const craton_world *world = save->world;
    const craton_buffer *extras = cr_node_at(save->scene, listed->node)->extras;
    cr_scratch work = {.context = save->job.context};
    const cr_json *root = NULL;
    craton_status status =
        extras ? cr_json_parse(extras->data, extras->size, &work, &root, error) : CRATON_OK;
    const cr_json *type = extras && status == CRATON_OK ? cr_json_find(root, "type") : NULL;
    if (!type || type->type != CR_JSON_STRING || !find_entry(world, group, type->string, listed))
        (void)find_entry(world, group, craton_scene_name(save->scene, listed->node), listed);
    cr_scratch_release(&work);
    return status;
}

static craton_status find_nodes(const cr_world_export *save, craton_node group, cr_list *found,
                                craton_error *error)
{
    const craton_scene *scene = save->scene;
    const char *group_name = craton_scene_name(scene, group);
    for (craton_node at = group; at != CRATON_NO_NODE; at = craton_scene_next(scene, group, at)) {
        const cr_scene_node *node = cr_node_at(scene, at);
        /* A mesh that stands nowhere is a layer of the map, such as a village's lanes. */
        if (!node->mesh || (!node->instances && cr_transform_is_identity(&node->transform)))
            continue;
        listed_node listed = {.node = at, .mesh = node->mesh};
        CR_TRY(identify(save, group_name, &listed, error));
        if (listed.name)
            CR_TRY(cr_list_append(found, &listed, 1, error));
    }
    return CRATON_OK;
}

/* Writing */

typedef struct list_writer {
    const craton_scene *scene;
    cr_json_writer json;
    cr_output *output;
} list_writer;

enum { SPREAD_DEPTH = 3, TRANSFORMS_DEPTH = 4, FLUSH_SIZE = 1 << 16 };

static void flush(list_writer *out)
{
    cr_output_write(out->output, out->json.text.bytes.items, out->json.text.bytes.count);
    out->json.text.bytes.count = 0;
}

static void put_transform(list_writer *out, const craton_instance *instance)
{
    float numbers[sizeof *instance / sizeof(float)];
    memcpy(numbers, instance, sizeof numbers);
    for (size_t i = 0; i < CR_COUNT(numbers); i++) {
        out->json.spread_depth = i == 0 ? TRANSFORMS_DEPTH : SPREAD_DEPTH;
        cr_json_put_float(&out->json, NULL, numbers[i]);
    }
    if (out->json.text.bytes.count >= FLUSH_SIZE)
        flush(out);
}

static craton_status put_transforms(list_writer *out, craton_node number, craton_error *error)
{
    static const craton_instance alone = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    const cr_scene_node *node = cr_node_at(out->scene, number);
    double matrix[16];
    CR_TRY(craton_scene_world_matrix(out->scene, number, matrix, error));
    CR_TRY(cr_node_check_instances(out->scene, number, error));
    cr_affine to_world;
    memcpy(to_world.rows, matrix, sizeof to_world.rows);
    bool is_moved = !cr_affine_is_identity(&to_world);
    size_t sheared = 0;
    for (size_t i = 0; i < cr_node_copies(node); i++) {
        craton_instance instance =
            node->instances ? ((const craton_instance *)node->instances->data)[i] : alone;
        if (is_moved) {
            craton_transform own = cr_transform_of_instance(&instance);
            cr_affine inner = cr_affine_of(&own);
            cr_affine whole = cr_affine_compose(&to_world, &inner);
            if (!cr_affine_as_instance(&whole, &instance)) {
                sheared++;
                continue;
            }
        }
        put_transform(out, &instance);
    }
    if (sheared > 0)
        cr_warn(out->scene->object.context,
                CR_INSTANCES_NAME " lacks %zu of '%.200s', which an edit to the scene shears",
                sheared, craton_scene_name(out->scene, number));
    return CRATON_OK;
}

/* Writes the first of `nodes` with all later ones that are like it. */
static craton_status put_batch(list_writer *out, listed_node *nodes, size_t count,
                               craton_error *error)
{
    cr_json_writer *json = &out->json;
    float bounds[6];
    CR_TRY(craton_mesh_bounds(nodes->mesh, bounds, error));
    cr_json_open_object(json, NULL);
    cr_json_put_string(json, "name", nodes->name);
    cr_json_put_string(json, "category", nodes->category);
    cr_json_put_floats(json, "bounds", bounds, CR_COUNT(bounds));
    cr_json_open_array(json, "transforms");
    for (listed_node *like = nodes; like < nodes + count; like++) {
        if (like->name == nodes->name && like->mesh == nodes->mesh) {
            CR_TRY(put_transforms(out, like->node, error));
            like->is_written = true;
        }
    }
    cr_json_close_array(json);
    cr_json_close_object(json);
    return CRATON_OK;
}

static craton_status put_document(list_writer *out, const cr_list *found, craton_error *error)
{
    listed_node *nodes = found->items;
    cr_recipe_begin(&out->json, "instances", 1);
    cr_json_open_array(&out->json, "batches");
    for (size_t i = 0; i < found->count; i++)
        if (!nodes[i].is_written)
            CR_TRY(put_batch(out, nodes + i, found->count - i, error));
    cr_json_close_array(&out->json);
    cr_json_close_object(&out->json);
    flush(out);
    return out->json.text.status;
}

static craton_status list_and_omit(cr_world_export *save, list_writer *out, cr_list *found,
                                   craton_error *error)
{
    for (craton_node group = craton_scene_first_child(save->scene, CRATON_ROOT_NODE);
         group != CRATON_NO_NODE; group = craton_scene_next_sibling(save->scene, group))
        CR_TRY(find_nodes(save, group, found, error));
    CR_TRY(cr_folder_add(&save->folder, CR_INSTANCES_NAME, &out->output));
    CR_TRY(put_document(out, found, error));
    const listed_node *nodes = found->items;
    for (size_t i = 0; save->omits_instances && i < found->count; i++)
        if (craton_scene_has(save->scene, nodes[i].node))
            CR_TRY(craton_scene_remove(save->scene, nodes[i].node, error));
    return cr_job_advance(&save->job, 1, error);
}

craton_status cr_world_export_instances(cr_world_export *save, craton_error *error)
{
    craton_context *context = save->job.context;
    cr_list found = CR_LIST(context, listed_node);
    list_writer out = {save->scene, cr_json_begin(context, SPREAD_DEPTH, error), NULL};
    craton_status status = list_and_omit(save, &out, &found, error);
    cr_text_release(&out.json.text);
    cr_list_release(&found);
    return status;
}
