#include "settlement/nodes.h"

#include "core/json_writer.h"
#include "mesh/size.h"
#include "props/boxed_model.h"
#include "settlement/borders.h"
#include "settlement/crops.h"
#include "settlement/doors.h"
#include "settlement/paving.h"
#include "settlement/terraces.h"
#include "settlement/tufts.h"

#include <stdio.h>

/* Metres under the water at which the model of a dock stands. */
#define MODEL_DRAUGHT 0.3

/* One village, on its way into a scene. */
typedef struct village_node {
    const cr_village_layout *village;
    const cr_drape_surface *surface;
    craton_scene *scene;
    craton_node node;
    craton_error *error;
} village_node;

/* A prop that all copies of a design, a model or a fixture's variant share. */
typedef struct shared_prop {
    const void *source;
    size_t variant;
    cr_prop prop;
} shared_prop;

void cr_village_builder_begin(const cr_village_set *set, const cr_drape_surface *surface,
                              const cr_clearance *clearance, int32_t lights,
                              cr_village_builder *builder)
{
    *builder = (cr_village_builder){.set = set,
                                    .surface = surface,
                                    .clearance = clearance,
                                    .lights = lights,
                                    .props = CR_LIST(surface->context, shared_prop),
                                    .instances = CR_LIST(surface->context, craton_instance),
                                    .tufts = CR_LIST(surface->context, cr_fixture)};
}

void cr_village_builder_release(cr_village_builder *builder)
{
    const shared_prop *shared = builder->props.items;
    for (size_t i = 0; i < builder->props.count; i++)
        craton_mesh_release(shared[i].prop.mesh);
    cr_list_release(&builder->props);
    cr_list_release(&builder->instances);
    cr_list_release(&builder->tufts);
}

/* A new one has no mesh yet. It is valid until the next call. */
static craton_status find_prop(cr_village_builder *builder, const void *source, size_t variant,
                               cr_prop **prop)
{
    shared_prop *shared = builder->props.items;
    size_t i = 0;
    while (i < builder->props.count && (shared[i].source != source || shared[i].variant != variant))
        i++;
    if (i == builder->props.count)
        CR_TRY(cr_list_append(&builder->props, &(shared_prop){.source = source, .variant = variant},
                              1, builder->surface->error));
    *prop = &((shared_prop *)builder->props.items)[i].prop;
    return CRATON_OK;
}

static craton_transform standing_at(const cr_drape_surface *surface, cr_vec2 at, double yaw)
{
    double y = cr_raster_height_at(&surface->raster, at.x, at.z);
    return cr_yaw_transform((cr_point){at.x, y, at.z}, yaw);
}

/* The water is that at the plot's back. */
static cr_shore shore_of(const cr_raster *raster, const cr_building *building)
{
    cr_vec2 end = cr_shape2_point(&building->plot, 0, -building->plot.half_depth);
    size_t sample = cr_sample_at(raster->heightmap, end.x, end.z);
    double water = raster->water_level ? (double)raster->water_level[sample] : raster->sea_level;
    return (cr_shore){raster, building->plot, building->level, water};
}

static craton_status get_building(cr_village_builder *builder, const cr_design *design,
                                  const void *source, const cr_shore *shore, cr_prop **prop)
{
    const cr_drape_surface *surface = builder->surface;
    CR_TRY(find_prop(builder, design->model ? design->model : source, 0, prop));
    if ((*prop)->mesh)
        return CRATON_OK;
    if (!design->model)
        return cr_make_building(surface->context, &design->plan, shore, *prop, surface->error);
    (*prop)->kind = CRATON_KIND_BUILDING;
    cr_prop_collider(*prop, CRATON_COLLIDER_MESH);
    return cr_make_model_mesh(surface->context, design->model, 1, &(*prop)->mesh, surface->error);
}

static craton_status get_fixture(cr_village_builder *builder, const cr_style_fixture *fixture,
                                 size_t variant, cr_prop **prop)
{
    CR_TRY(find_prop(builder, fixture, variant, prop));
    if ((*prop)->mesh)
        return CRATON_OK;
    uint64_t seed = cr_seed_at(cr_seed_for(builder->set->seed, fixture->name), variant);
    return cr_make_style_fixture(builder->surface->context, fixture, seed, variant, *prop,
                                 builder->surface->error);
}

craton_status cr_make_shared_village_props(cr_village_builder *builder)
{
    const cr_village_set *set = builder->set;
    cr_prop *prop = NULL;
    for (const cr_design *design = set->designs; design < set->designs + set->design_count;
         design++)
        if (design->model || !cr_is_fitted_to_shore(&design->kind->def))
            CR_TRY(get_building(builder, design, design, &(cr_shore){0}, &prop));
    const cr_style_fixtures *fixtures = set->style->fixtures;
    for (size_t i = 0; i < fixtures->count; i++)
        for (size_t variant = 0; variant < fixtures->items[i].variants; variant++)
            CR_TRY(get_fixture(builder, &fixtures->items[i], variant, &prop));
    return CRATON_OK;
}

craton_status cr_borrow_village_props(cr_village_builder *builder, const cr_village_builder *lender)
{
    const shared_prop *lent = lender->props.items;
    CR_TRY(cr_list_append(&builder->props, lent, lender->props.count, builder->surface->error));
    for (size_t i = 0; i < lender->props.count; i++)
        craton_mesh_retain(lent[i].prop.mesh);
    return CRATON_OK;
}

bool cr_has_village_prop(const cr_village_builder *builder, const craton_mesh *mesh)
{
    const shared_prop *shared = builder->props.items;
    for (size_t i = 0; i < builder->props.count; i++)
        if (shared[i].prop.mesh == mesh)
            return true;
    return false;
}

size_t cr_village_props_size(const cr_village_builder *builder)
{
    const shared_prop *shared = builder->props.items;
    size_t size = builder->props.capacity * sizeof *shared;
    for (size_t i = 0; i < builder->props.count; i++)
        size += cr_mesh_size(shared[i].prop.mesh);
    return size;
}

static craton_status add_building(cr_village_builder *builder, const village_node *parent,
                                  const cr_building *building, const char *name, craton_node *node)
{
    const cr_design *design = &builder->set->designs[building->design];
    const cr_shape2 *plot = &building->plot;
    craton_transform place = standing_at(parent->surface, plot->center, cr_vec2_yaw(plot->facing));
    if (builder->detail != CR_VILLAGE_WHOLE)
        place.position[1] = (double)(float)building->level;
    const void *source = design;
    cr_shore shore = {0};
    if (cr_is_fitted_to_shore(&design->kind->def)) {
        shore = shore_of(&parent->surface->raster, building);
        place.position[1] = design->model ? shore.water_level - MODEL_DRAUGHT : shore.base;
        source = building;
    }
    if (design->model)
        place.scale[0] = place.scale[1] = place.scale[2] = design->model_scale;
    cr_prop *prop = NULL;
    CR_TRY(get_building(builder, design, source, &shore, &prop));
    return cr_prop_add(prop, parent->scene, parent->node, name, &place, node, parent->error);
}

/* A house's node is named by its number, so its extras give its name in the style. */
static craton_status set_type(const village_node *parent, craton_node node, const char *type)
{
    cr_json_writer json = cr_json_begin(parent->surface->context, 0, parent->error);
    cr_json_open_object(&json, NULL);
    cr_json_put_string(&json, "type", type);
    cr_json_close_object(&json);
    craton_buffer *text = NULL;
    CR_TRY(cr_text_finish(&json.text, &text));
    craton_status status = craton_scene_set_extras(parent->scene, node, text->data, parent->error);
    craton_buffer_release(text);
    return status;
}

static craton_status add_buildings(cr_village_builder *builder, const village_node *parent)
{
    const cr_building *buildings = parent->village->buildings.items;
    for (size_t i = 0; i < parent->village->buildings.count; i++) {
        const cr_design *design = &builder->set->designs[buildings[i].design];
        char numbered[32];
        (void)snprintf(numbered, sizeof numbered, "house_%u", (unsigned)buildings[i].number);
        bool is_house = design->role == CR_ROLE_HOUSE;
        const char *type = design->kind->name;
        craton_node node = 0;
        CR_TRY(add_building(builder, parent, &buildings[i], is_house ? numbered : type, &node));
        if (is_house)
            CR_TRY(set_type(parent, node, type));
    }
    return CRATON_OK;
}

/* Adds the prop if `status` says that it was made and it is not empty, and then clears it. */
static craton_status add_layer(const village_node *parent, const char *name, craton_status status,
                               cr_prop *prop)
{
    if (status == CRATON_OK && craton_mesh_triangle_count(prop->mesh) > 0)
        status = cr_prop_add(prop, parent->scene, parent->node, name, NULL, NULL, parent->error);
    craton_mesh_release(prop->mesh);
    *prop = (cr_prop){0};
    return status;
}

static craton_status add_draped_layers(const village_node *parent, cr_village_detail detail)
{
    const cr_drape_surface *surface = parent->surface;
    const cr_village_layout *village = parent->village;
    cr_prop prop = {0};
    if (detail != CR_VILLAGE_FAR)
        CR_TRY(add_layer(parent, "lanes", cr_make_village_paving(surface, village, &prop), &prop));
    CR_TRY(add_layer(parent, "fields", cr_make_village_crops(surface, village, &prop), &prop));
    if (detail == CR_VILLAGE_WHOLE)
        CR_TRY(add_layer(parent, "terraces", cr_make_village_terraces(surface, village, &prop),
                         &prop));
    CR_TRY(add_layer(parent, "hedges", cr_make_village_hedges(surface, village, &prop), &prop));
    if (detail == CR_VILLAGE_FAR)
        return CRATON_OK;
    return add_layer(parent, "fences", cr_make_village_fences(surface, village, &prop), &prop);
}

/* Lists the share of a kind's places that one of its variants takes. What a road has since run over
 * is left out, and so is a lamp at a door. */
static craton_status list_instances(const village_node *parent, const cr_list *fixtures,
                                    cr_fixture_kind kind, size_t variant, size_t variants,
                                    cr_list *instances)
{
    instances->count = 0;
    size_t seen = 0;
    for (size_t i = 0; i < fixtures->count; i++) {
        const cr_fixture *fixture = (const cr_fixture *)fixtures->items + i;
        if (fixture->kind != kind || seen++ % variants != variant ||
            cr_drape_is_on_road(parent->surface, fixture->at, fixture->scale) ||
            (kind == CR_FIXTURE_LAMP && cr_is_at_door(parent->village, fixture->at)))
            continue;
        craton_transform place = standing_at(parent->surface, fixture->at, fixture->yaw);
        float scale = (float)fixture->scale;
        craton_instance instance = {
            .position = {(float)fixture->at.x, (float)place.position[1], (float)fixture->at.z},
            .rotation = {0, (float)place.rotation[1], 0, (float)place.rotation[3]},
            .scale = {scale, scale, scale}};
        CR_TRY(cr_list_append(instances, &instance, 1, parent->error));
    }
    return CRATON_OK;
}

/* The first lamps are those of the square. */
static craton_status add_lights(const village_node *parent, const cr_prop *lamp, int32_t count)
{
    const cr_list *fixtures = &parent->village->fixtures;
    int32_t lit = 0;
    for (size_t i = 0; i < fixtures->count && lit < count; i++) {
        const cr_fixture *fixture = (const cr_fixture *)fixtures->items + i;
        if (fixture->kind != CR_FIXTURE_LAMP || cr_is_at_door(parent->village, fixture->at))
            continue;
        cr_vec2 at = cr_vec2_step(fixture->at, cr_vec2_from_yaw(fixture->yaw),
                                  lamp->light_position.z * fixture->scale);
        craton_transform place = standing_at(parent->surface, at, 0);
        place.position[1] += lamp->light_position.y * fixture->scale;
        craton_node node = 0;
        CR_TRY(craton_scene_add(parent->scene, parent->node, "light", &place, NULL, &node,
                                parent->error));
        CR_TRY(craton_scene_set_light(parent->scene, node, &lamp->light, parent->error));
        lit++;
    }
    return CRATON_OK;
}

/* `turn` counts the variants of all fixtures with its role. */
static craton_status add_variant(cr_village_builder *builder, const village_node *parent,
                                 const cr_style_fixture *fixture, size_t variant, size_t turn)
{
    cr_fixture_kind kind = (cr_fixture_kind)fixture->role;
    const cr_list *places = kind == CR_FIXTURE_TUFT ? &builder->tufts : &parent->village->fixtures;
    cr_list *instances = &builder->instances;
    size_t variants = builder->set->style->fixtures->variants[kind];
    CR_TRY(list_instances(parent, places, kind, turn, variants, instances));
    if (instances->count == 0)
        return CRATON_OK;
    cr_prop *prop = NULL;
    CR_TRY(get_fixture(builder, fixture, variant, &prop));
    cr_prop unlit = *prop;
    unlit.light.struct_size = 0;
    craton_node node = 0;
    CR_TRY(cr_prop_add(&unlit, parent->scene, parent->node, fixture->name, NULL, &node,
                       parent->error));
    CR_TRY(craton_scene_set_instances(parent->scene, node, instances->items, instances->count,
                                      parent->error));
    if (kind == CR_FIXTURE_LAMP && turn == 0 && prop->light.struct_size > 0)
        return add_lights(parent, prop, builder->lights);
    return CRATON_OK;
}

static craton_status add_fixtures(cr_village_builder *builder, const village_node *parent)
{
    const cr_style_fixtures *fixtures = builder->set->style->fixtures;
    builder->tufts.count = 0;
    bool is_whole = builder->detail == CR_VILLAGE_WHOLE;
    if (is_whole && cr_has_fixture(fixtures, CR_FIXTURE_TUFT))
        CR_TRY(cr_scatter_tufts(&parent->surface->raster, builder->clearance, parent->village,
                                &builder->tufts, parent->error));
    size_t turns[CR_FIXTURE_KINDS] = {0};
    for (size_t i = 0; i < fixtures->count; i++) {
        const cr_style_fixture *fixture = &fixtures->items[i];
        if (!is_whole && fixture->role != CR_FIXTURE_TREE)
            continue;
        for (size_t variant = 0; variant < fixture->variants; variant++)
            CR_TRY(add_variant(builder, parent, fixture, variant, turns[fixture->role]++));
    }
    return CRATON_OK;
}

craton_status cr_add_village_nodes(cr_village_builder *builder, const cr_village_layout *village,
                                   craton_scene *scene, craton_node parent)
{
    const cr_drape_surface *surface = builder->surface;
    village_node own = {
        .village = village, .surface = surface, .scene = scene, .error = surface->error};
    CR_TRY(craton_scene_add(scene, parent, village->name, NULL, NULL, &own.node, own.error));
    CR_TRY(add_buildings(builder, &own));
    CR_TRY(add_draped_layers(&own, builder->detail));
    return add_fixtures(builder, &own);
}
